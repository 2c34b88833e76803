from typing import Any

from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from training.models.workshops import Workshop


class Report(models.Model):
    """A PDF that was asked for. This row is the truth: a message in the queue is only a reminder of it."""

    class Kind(models.TextChoices):
        DEBRIEF = "debrief"
        COACHING_SHEETS = "coaching_sheets"
        RUN_SHEET = "run_sheet"
        POSTER = "poster"
        KIT = "kit"

    class Status(models.TextChoices):
        QUEUED = "queued"
        WORKING = "working"
        DONE = "done"
        FAILED = "failed"

    class Problem(models.TextChoices):
        NO_WORKER = (
            "no_worker",
            _("The report worker is not answering. Restart Tableside, then retry."),
        )
        NO_PANGO = (
            "no_pango",
            _(
                "PDFs need Pango: install it (Debian or Ubuntu: apt install libpangoft2-1.0-0; "
                "macOS: brew install pango; Windows: from MSYS2), then restart Tableside."
            ),
        )
        ERROR = (
            "error",
            _("Something went wrong. The details are in the window where Tableside runs."),
        )

    UNFINISHED = (Status.QUEUED, Status.WORKING)
    RESULTS = (Kind.DEBRIEF, Kind.COACHING_SHEETS)
    """What came of a workshop, for trainers and its site's managers."""
    PRINTABLES = (Kind.RUN_SHEET, Kind.POSTER, Kind.KIT)
    """What a trainer takes into the room."""

    workshop = models.ForeignKey(Workshop, models.CASCADE, related_name="reports")
    kind = models.CharField(max_length=16, choices=Kind)
    origin = models.CharField(max_length=300, blank=True, help_text="Where phones reach the app")
    status = models.CharField(max_length=8, choices=Status, default=Status.QUEUED, db_index=True)
    progress = models.PositiveSmallIntegerField(default=0, help_text="Out of 100")
    attempts = models.PositiveSmallIntegerField(default=1, help_text="How often it has been queued")
    problem = models.CharField(max_length=12, choices=Problem, blank=True)
    file = models.FileField(blank=True)
    is_partial = models.BooleanField(default=False, help_text="Results from before the workshop ended")
    missing_characters = models.TextField(blank=True, help_text="Those that no installed font could draw")
    changed_at = models.DateTimeField(default=timezone.now, help_text="The last sign of life")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.download_name

    @property
    def is_unfinished(self) -> bool:
        return self.status in self.UNFINISHED

    @property
    def download_name(self) -> str:
        workshop = self.workshop
        words = f"{self.kind} {workshop.site.name[:40]} {workshop.date} {'partial' * self.is_partial}"
        return f"{slugify(words.replace('_', ' '), allow_unicode=True)}.pdf"


@receiver(post_delete, sender=Report)
def _delete_file(instance: Report, **_signal: Any) -> None:
    transaction.on_commit(lambda: instance.file.delete(save=False))
