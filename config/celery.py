"""The report worker and its queue. The web process imports this only when a report is first asked for."""

from celery import Celery
from django.conf import settings
from sqlalchemy.pool import NullPool

QUEUE_FILE = settings.DATA_DIR / "queue.sqlite3"
"""Disposable: the worker starts a new one and fills it from the unfinished reports."""

app = Celery("tableside", include=["training.tasks"])
app.conf.update(
    broker_url=f"sqla+sqlite:///{QUEUE_FILE}",
    # A pooled connection would go on writing to a file that the worker has replaced.
    broker_transport_options={"poolclass": NullPool},
    broker_connection_retry_on_startup=True,
    task_ignore_result=True,
    task_publish_retry=False,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
)
