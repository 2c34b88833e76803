import pytest
from django.core.cache import cache
from django.test import Client

from tests.builders import make_user


@pytest.fixture(autouse=True)
def empty_cache():
    cache.clear()


@pytest.fixture
def signed_in(db):
    """Makes a browser that is signed in with a role, and for a manager, their sites."""

    def browser(role, *sites):
        client = Client()
        client.force_login(make_user(role, *sites), "django.contrib.auth.backends.ModelBackend")
        return client

    return browser
