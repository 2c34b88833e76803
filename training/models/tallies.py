from django.db import models

from training.models.workshops import Workshop


class WorkshopTally(models.Model):
    workshop = models.OneToOneField(Workshop, models.CASCADE, related_name="tally")

    def __str__(self) -> str:
        return str(self.workshop)
