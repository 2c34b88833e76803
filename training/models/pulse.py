from django.db import models


class Pulse(models.Model):
    """One row, which every web process renews. A gap in it is an outage, whatever the cause."""

    alive_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.alive_at.isoformat()
