"""An owner sets the company's name and logo, and a lobby that is open shows them."""

import pytest
from playwright.sync_api import expect

from tests.builders import make_user, make_workshop
from tests.journeys.venue import PHONE
from tests.logos import LONGEST_NAME, samples
from training.services.branding import changes

CROWDS = {
    "empty": [],
    "few": [f"Player {number}" for number in range(6)],
    "some": [f"Player {number}" for number in range(15)],
    "many": [f"Player {number}" for number in range(34)],
    "packed": [f"Wilhelmina Weymou {number}" for number in range(50)],
}
IS_DRAWN = "() => document.querySelector('.company img').naturalWidth > 0"


@pytest.fixture
def owner(venue, run_in_db):
    yield venue.sign_in(run_in_db(make_user, "owner"))
    run_in_db(changes.change, "", b"")


def save(page, logo=None):
    if logo:
        page.get_by_label("Logo", exact=True).set_input_files(
            {"name": "logo.png", "mimeType": "image/png", "buffer": logo}
        )
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()


def test_an_open_lobby_shows_each_logo_and_still_fits(venue, run_in_db, owner):
    lobbies = {name: venue.projector(run_in_db(make_workshop, people)) for name, people in CROWDS.items()}
    owner.locator(".me summary").click()
    owner.get_by_role("link", name="Settings").click()
    owner.get_by_label("Company name").fill(LONGEST_NAME)
    save(owner, b"not a picture")
    expect(owner.get_by_role("alert")).to_contain_text("not a PNG or a JPEG")
    expect(owner.get_by_label("Company name")).to_have_value(LONGEST_NAME)
    shapes = samples()
    for (crowd, lobby), shape in zip(lobbies.items(), [*shapes, "wide"], strict=True):
        save(owner, shapes[shape])
        address = owner.get_by_alt_text("The present logo").get_attribute("src")
        expect(lobby.locator(".company img")).to_have_attribute("src", address)
        expect(lobby.locator(".company")).to_have_text(LONGEST_NAME)
        lobby.wait_for_function(IS_DRAWN)
        venue.check_accessibility(lobby, f"lobby-{crowd}-{shape}")
    venue.check_accessibility(owner, "name-and-logo", PHONE)
    owner.get_by_label("Company name").fill("")
    owner.get_by_label("Remove the logo").check()
    save(owner)
    expect(lobbies["empty"].locator(".company")).to_have_count(0)
