"""On a laptop, an owner sees what waits for a learning system that is down."""

import socket

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.builders import make_site, make_user
from tests.completions import HOME, hire, on_paper
from tests.journeys.venue import PHONE
from tests.serving import PATIENCE_SECONDS, serving


@pytest.fixture
def server(run_in_db):
    run_in_db(set_scene)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        env = {
            "TABLESIDE_XAPI_URL": f"http://127.0.0.1:{closed.getsockname()[1]}/xapi",
            "TABLESIDE_XAPI_KEY": "sample",
            "TABLESIDE_XAPI_SECRET": "sample",
            "TABLESIDE_XAPI_HOME": HOME,
            "no_proxy": "127.0.0.1",
        }
        with serving(settings.DATA_DIR, env=env) as running:
            yield running


def set_scene():
    quay, hill = make_site("Sample Quay"), make_site("Sample Hill")
    on_paper(hire("Ana Ruiz", "Q1", quay), hire("Ben Ito", "", quay), hire("Cy Dunn", "Q3", quay))
    on_paper(hire("Di Moss", "Q3", hill))


def test_each_reason_is_shown_with_its_people(venue, run_in_db):
    page = venue.sign_in(run_in_db(make_user, "owner"))
    page.locator(".me summary").click()
    page.get_by_role("link", name="Settings").click()
    venue.check_accessibility(page, "settings", PHONE)
    page.get_by_role("link", name="See what has been sent").click()
    for _ in range(PATIENCE_SECONDS):
        if page.get_by_role("button", name="Try again now").count():
            break
        page.wait_for_timeout(1000)
        page.reload()
    for reason in "cannot be reached", "no staff number", "the same staff number":
        expect(page.get_by_role("heading", name=reason)).to_be_visible()
    expect(page.locator("main")).to_contain_text("Di Moss (Q3, Sample Hill)")
    venue.check_accessibility(page, "learning-system", PHONE)
    page.get_by_role("button", name="Try again now").click()
    expect(page.get_by_role("status")).to_contain_text("tried again")
