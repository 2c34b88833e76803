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
    """In a game. A phone that lags may still be telling its owner where to sit."""
    return phone.locator("#play .your-move").count() > 0


def confirm(phone, button):
    """The second tap of a move. Returns once the server has answered and the screen has changed."""
    expect(button).to_be_visible()  # On a phone that lags, the guard starts late too.
    expect(phone.locator("#screen")).not_to_have_attribute("aria-busy", "true")
    phone.wait_for_timeout(DOUBLE_TAP_GUARD_MS)
    before = phone.locator("#screen").inner_html()
    button.click()
    expect(phone.locator("#screen")).to_have_attribute("aria-busy", "false")
    expect(phone.locator("#screen")).not_to_have_js_property("innerHTML", before)


def tipping_point_move(phone, rng, on_selected=lambda: None):
    prompt = phone.locator("[data-prompt]").get_attribute("data-prompt")
    choices = phone.locator("label.response, .card.playable").all()
    rng.choice(choices).click()
    on_selected()
    confirm(phone, phone.locator(".button.go:visible"))
    # Someone else's move can change the screen first, and leave this move on offer for a moment longer.
    expect(phone.locator(f'#screen:has([data-prompt="{prompt}"]):has(.your-move)')).to_have_count(0)
