import socket
import subprocess
from pathlib import Path

from django.core.management import call_command

from tests.builders import make_workshop
from tests.old_database import restore_without_upgrading
from tests.server.clients import eventually, get
from tests.servers import free_port
from tests.serving import PATIENCE_SECONDS, TABLESIDE, environment, serving
from training.models import Report


def children(server):
    pids = Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split()
    return [Path(f"/proc/{pid}/cmdline").read_text() for pid in pids]


def is_closed(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def test_workers_serve_together_and_go_with_their_parent(folder, server_env):
    with serving(folder, env=server_env, args=["--workers", "2"]) as server:
        assert sum("spawn_main" in command for command in children(server)) == 2
        assert get(server, "/join/")[0] == 200
        server.process.kill()
        eventually(lambda: is_closed(server.port))


def test_workers_refuse_a_nul_character_and_stop_cleanly(folder, server_env):
    with serving(folder, env=server_env, args=["--workers", "2"]) as server:
        for path in ("/welcome/a%00/", "/join/?code=a%00"):
            status, text = get(server, path)
            assert (status, "NUL" in text) == (400, True)
        server.process.terminate()
        assert server.process.wait(PATIENCE_SECONDS) == 0
        assert "Traceback" not in server.output


def test_a_report_asked_for_while_redis_is_down_is_made_by_a_worker_run_apart(folder, server_env, redis):
    workshop = make_workshop(0)
    env = environment(folder) | server_env
    ask = (
        "from training.services import reports; from training.models import Workshop; "
        "reports.request(Workshop.objects.get(), 'run_sheet')"
    )
    redis.stop()
    asked = subprocess.run(
        [*TABLESIDE, "shell", "-c", ask], env=env, capture_output=True, text=True, timeout=PATIENCE_SECONDS
    )
    assert asked.returncode == 0
    assert "could not be queued" in asked.stderr
    redis.start()
    with subprocess.Popen([*TABLESIDE, "worker"], env=env) as worker:
        try:
            report = eventually(lambda: Report.objects.exclude(status__in=Report.UNFINISHED).first())
        finally:
            worker.kill()
    assert (report.workshop, report.status) == (workshop, Report.Status.DONE)
    assert (folder / "reports" / report.file.name).read_bytes().startswith(b"%PDF")


def test_a_worker_that_starts_before_the_upgrade_waits_and_then_makes_what_was_queued(
    folder, server_env, settings
):
    settings.MEDIA_ROOT, env = folder / "reports", environment(folder) | server_env
    restore_without_upgrading()
    with subprocess.Popen([*TABLESIDE, "worker"], env=env, stderr=subprocess.PIPE, text=True) as worker:
        try:
            first_line = worker.stderr.readline()
            call_command("migrate", verbosity=0)
            assert "Waiting for `tableside serve`" in first_line
            eventually(lambda: not Report.objects.filter(status__in=Report.UNFINISHED).exists())
        finally:
            worker.kill()
        assert "Traceback" not in worker.stderr.read()
    assert set(Report.objects.values_list("kind", "status")) == {("debrief", "done"), ("poster", "done")}


def test_a_database_that_is_not_there_gets_one_line(folder, server_env):
    env = environment(folder) | server_env | {"DATABASE_URL": f"postgres://127.0.0.1:{free_port()}/none"}
    command = [*TABLESIDE, "serve", "--host", "127.0.0.1", "--port", "0"]
    [line] = subprocess.run(command, env=env, capture_output=True, text=True).stderr.splitlines()
    assert "DATABASE_URL" in line


def test_the_deployment_check_is_clean(folder, server_env):
    env = environment(folder) | server_env | {"TABLESIDE_PUBLIC_URL": "https://training.example.com"}
    command = [*TABLESIDE, "check", "--deploy", "--fail-level", "WARNING"]
    result = subprocess.run(command, env=env, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
