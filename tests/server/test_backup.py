import json
import subprocess
from zipfile import ZipFile

import pytest
from django.conf import global_settings
from django.core.files.base import ContentFile
from django.core.management import call_command

from tests.builders import PASSWORD, make_user, played_workshop
from tests.servers import postgres, redis
from tests.serving import TABLESIDE, environment
from training.models import Report

USE_THE_DATA = """
from django.db import connection
from training.models import Site, User
print(connection.vendor, User.objects.get().check_password({password!r}), Site.objects.create(name="New").pk)
"""


def run(env, *arguments):
    return subprocess.run(
        [*TABLESIDE, *arguments], env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )


def tableside(env, *arguments):
    result = run(env, *arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


def contents(file):
    """PostgreSQL keeps a JSON object's keys in an order of its own, so rows are compared as values."""
    with ZipFile(file) as zipped:
        entries = {name: zipped.read(name) for name in zipped.namelist() if name != "manifest.json"}
    return {
        name: [json.loads(line) for line in data.splitlines()] if name.endswith(".jsonl") else data
        for name, data in entries.items()
    }


@pytest.mark.django_db(transaction=True)
def test_a_laptops_data_moves_to_a_server_and_back(tmp_path, settings):
    settings.MEDIA_ROOT = tmp_path / "reports"
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    workshop = played_workshop(["D'Arcy", "李明", "🌮"])
    make_user("manager", workshop.site)
    report = Report.objects.create(workshop=workshop, kind="debrief", status="done")
    report.file.save(report.stored_name, ContentFile(b"%PDF sample"))
    first, from_server, back, spoiled = (tmp_path / f"{number}.zip" for number in range(4))
    call_command("backup", first)
    with ZipFile(first) as whole, ZipFile(spoiled, "w") as zipped:
        for name in whole.namelist():
            zipped.writestr(name, b"" if "training_seat" in name else whole.read(name))

    with postgres() as database, redis() as queue:
        server = environment(tmp_path / "server") | {
            "DATABASE_URL": database.url,
            "REDIS_URL": queue.url,
            "TABLESIDE_PUBLIC_URL": "https://127.0.0.1",
        }
        tableside(server, "restore", first)
        assert "damaged" in run(server, "restore", spoiled, "--yes").stderr
        tableside(server, "backup", from_server)
        used = tableside(server, "shell", "-v0", "-c", USE_THE_DATA.format(password=PASSWORD))
        assert used.split() == ["postgresql", "True", str(workshop.site_id + 1)]

    laptop = environment(tmp_path / "laptop")
    tableside(laptop, "restore", from_server)
    tableside(laptop, "backup", back)
    assert contents(first) == contents(from_server) == contents(back)
    assert (tmp_path / "laptop" / "reports" / report.stored_name).read_bytes() == b"%PDF sample"
