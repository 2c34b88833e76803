"""What a person does with a phone."""

import datetime as dt

from django.utils import timezone
from playwright.sync_api import expect

DOUBLE_TAP_GUARD_MS = 380


def staying(workshop):
    """Or the server would count its people as gone while a long scene is set, and the game would stall."""
    workshop.participants.update(seen_at=timezone.now() + dt.timedelta(hours=1))
    return workshop


def has_move(phone):
    return phone.locator(".your-move").count() > 0


def confirm(phone, button):
    """The second tap of a move. Returns once the server has answered and the screen has changed."""
    before = phone.locator("#screen").inner_html()
    phone.wait_for_timeout(DOUBLE_TAP_GUARD_MS)
    button.click()
    expect(phone.locator("#screen")).to_have_attribute("aria-busy", "false")
    expect(phone.locator("#screen")).not_to_have_js_property("innerHTML", before)


def tipping_point_move(phone, rng, on_selected=lambda: None):
    choices = phone.locator("label.response, .card.playable").all()
    rng.choice(choices).click()
    on_selected()
    confirm(phone, phone.locator(".button.go:visible"))
