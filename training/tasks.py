from typing import Any

from celery.signals import worker_ready

from config.celery import app
from training.services import reports

make_report = app.task(reports.make, name=reports.MAKE_TASK)


def _catch_up(**_signal: Any) -> None:
    reports.queue_unfinished()


worker_ready.connect(_catch_up)
