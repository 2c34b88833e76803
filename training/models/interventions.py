from django.db import models

from training.models.workshops import Workshop


class Intervention(models.Model):
    workshop = models.ForeignKey(Workshop, models.CASCADE, related_name="interventions")

    def __str__(self) -> str:
        return str(self.workshop)
