from django.db import models

from training.models.workshops import Activity, Participant, Workshop


class DebriefMaterial(models.Model):
    """The figures and moments of one debrief, fixed as it begins so that no slide shifts under a vote."""

    activity = models.OneToOneField(Activity, models.CASCADE, related_name="material")
    data = models.JSONField()

    def __str__(self) -> str:
        return str(self.activity)


class DebriefAnswer(models.Model):
    """A feeling, a vote or a personal plan."""

    activity = models.ForeignKey(Activity, models.CASCADE, related_name="answers")
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="debrief_answers")
    question = models.CharField(max_length=24)
    value = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["activity", "participant", "question"], name="one_answer_each")
        ]

    def __str__(self) -> str:
        return self.question


class TeamAction(models.Model):
    """The one thing that the team agreed to do."""

    workshop = models.OneToOneField(Workshop, models.CASCADE, related_name="team_action")
    text = models.CharField(max_length=200)
    owner = models.CharField(max_length=80)
    due = models.DateField()
    done_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.text
