"""These tests start real processes. Run them with `python -m tests.on_servers tests/server`."""

import os

import pytest
from django.db import connection

from tests import servers


@pytest.fixture
def redis():
    with servers.redis() as service:
        yield service


@pytest.fixture
def server_env(transactional_db, redis):
    """For processes that share the test's own database."""
    assert connection.vendor == "postgresql", __doc__
    postgres = os.environ["TABLESIDE_TEST_POSTGRES"].rpartition("/")[0]
    return {
        "DATABASE_URL": f"{postgres}/{connection.settings_dict['NAME']}",
        "REDIS_URL": redis.url,
        "TABLESIDE_PUBLIC_URL": "http://127.0.0.1",
    }


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """One data folder, so that the static files are collected once."""
    return tmp_path_factory.mktemp("data")
