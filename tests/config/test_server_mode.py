import subprocess
import sys

import environ
import pytest

from config import server_mode
from config.cache import RedisOrLocalCache
from config.server_mode import DATABASE, EXAMPLES, PUBLIC, REDIS
from tests.servers import free_port
from tests.serving import TABLESIDE, environment


@pytest.fixture
def read(monkeypatch):
    def with_variables(variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return server_mode.read(environ.Env())

    return with_variables


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_missing_variable_names_itself(read, name):
    with pytest.raises(SystemExit, match=f"needs {name} as well"):
        read(EXAMPLES | {name: ""})


@pytest.mark.parametrize(
    ("name", "value"),
    [
        (DATABASE, "mysql://me:secret@localhost/tableside"),
        (DATABASE, "postgres://me:secret@localhost"),
        (DATABASE, "postgres://me:12/secret@localhost/tableside"),
        (REDIS, "redis://me:12#secret@localhost/0"),
        (REDIS, "localhost:6379"),
        (REDIS, "redis://localhost:port"),
        (PUBLIC, "training.example.com"),
        (PUBLIC, "https://example.com/training"),
        (PUBLIC, "https://[oops"),
    ],
)
def test_a_wrong_variable_names_itself_and_shows_no_password(read, name, value):
    with pytest.raises(SystemExit, match=f"^{name} is not") as refusal:
        read(EXAMPLES | {name: value})
    assert "secret" not in str(refusal.value)


def test_the_public_address_may_stand_alone_and_is_read_as_a_browser_writes_it(read):
    assert read({PUBLIC: " https://Training.Example.com:443/"}) == ("", "", "https://training.example.com")


def test_guesses_are_still_counted_while_redis_is_down():
    cache = RedisOrLocalCache(f"redis://127.0.0.1:{free_port()}", {})
    cache.add("misses", 0)
    cache.incr("misses")
    assert cache.get("misses") == 1


def test_a_laptop_refuses_several_workers(tmp_path):
    command = [*TABLESIDE, "serve", "--host", "127.0.0.1", "--port", "0", "--workers", "2"]
    result = subprocess.run(command, env=environment(tmp_path), capture_output=True, text=True)
    [line] = result.stderr.splitlines()
    assert "REDIS_URL" in line


def test_a_laptop_starts_without_libraries_that_it_may_never_need(tmp_path):
    unwanted = {"redis", "psycopg", "requests", "PIL"}
    code = f"import sys, config.asgi, config.urls; print({unwanted} & set(sys.modules))"
    loaded = subprocess.check_output([sys.executable, "-c", code], env=environment(tmp_path), text=True)
    assert loaded == "set()\n"


def test_pages_allow_nothing_inline_and_nothing_from_elsewhere(client, db):
    policy = client.get("/join/").headers["Content-Security-Policy"]
    assert {"default-src 'self'", "frame-ancestors 'self'"} <= set(policy.split("; "))
    assert "unsafe" not in policy
