import subprocess
import sys

from config.server_mode import EXAMPLES, REDIS
from tests.serving import environment


def connection_gives(expression, folder, variables):
    """Celery connects only when it is first used, so this reaches nothing."""
    program = f"from config.celery import app; queue = app.connection_for_write(); print({expression})"
    env = environment(folder) | variables
    return subprocess.check_output([sys.executable, "-c", program], env=env, text=True).strip()


def test_a_laptops_queue_is_in_its_data_folder_whatever_the_shell_says(tmp_path):
    folder = tmp_path / "100%25 sample?"
    connection_gives("app.send_task('sample')", folder, {"CELERY_BROKER_URL": "memory://"})
    assert (folder / "queue.sqlite3").exists()


def test_redis_over_tls_must_prove_who_it_is(tmp_path):
    variables = EXAMPLES | {REDIS: "rediss://127.0.0.1/0"}
    assert connection_gives("queue.ssl['ssl_cert_reqs'].name", tmp_path, variables) == "CERT_REQUIRED"
