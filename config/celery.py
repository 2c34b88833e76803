"""The report worker and its queue. The web process imports this only when a report is first asked for."""

import os
import ssl

from celery import Celery
from django.conf import settings
from sqlalchemy import URL, NullPool

QUEUE_FILE = settings.DATA_DIR / "queue.sqlite3"
"""A laptop's queue. Disposable: the worker starts a new one and fills it from the unfinished reports."""

# Celery puts these before its own settings, and they may have been set for another app.
for variable in ("BROKER_URL", "BROKER_READ_URL", "BROKER_WRITE_URL", "RESULT_BACKEND"):
    os.environ.pop(f"CELERY_{variable}", None)

app = Celery("tableside", include=["training.tasks"])
app.conf.update(
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_default_queue="tableside",  # Another app on the same Redis would empty a queue called "celery".
    task_ignore_result=True,
    task_publish_retry=False,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
)
if settings.SERVER_MODE:
    app.conf.broker_url = settings.REDIS_URL
    # Whoever asks for a report must not wait for Redis: the report's row gets it queued again later.
    app.conf.broker_transport_options = {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 5}
    if settings.REDIS_URL.startswith("rediss:"):  # Left alone, Celery accepts any certificate.
        app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
else:
    app.conf.broker_url = f"sqla+{URL.create('sqlite', database=str(QUEUE_FILE))}"
    # A pooled connection would go on writing to a file that the worker has replaced.
    app.conf.broker_transport_options = {"poolclass": NullPool}
