"""Browsers of the right sizes around one server."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.builders import PASSWORD, cookie_of
from training.live.viewers import PHONE_COOKIE

# Not localhost, which browsers trust: a phone reaches the laptop over plain HTTP with no secure context.
SHOP_HOST = "shop.test"
PHONE = {"width": 360, "height": 640}
LAPTOP = {"width": 1366, "height": 768}
PROJECTOR = {"width": 1280, "height": 720}
BIG_PROJECTOR = {"width": 1920, "height": 1080}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}

AXE = Axe().axe_script
SPILLS = Path(__file__).with_name("spills.js").read_text()
# A live screen must not change under the check.
HOLD_UPDATES = """() => {
    const held = Promise.withResolvers(), swap = window.htmx?.swap;
    if (swap) htmx.swap = (...given) => held.promise.then(() => swap.apply(htmx, given));
    window.releaseUpdates = () => { if (swap) htmx.swap = swap; held.resolve(); };
}"""
# Holds up about one message in seven, and those behind it.
LAG = """(ms) => document.addEventListener("htmx:ws:before:message:incoming", ({ detail }) => {
    if (Math.random() < 0.15) detail.waitUntil(new Promise((resume) => setTimeout(resume, ms)));
})"""
# A fade in progress reads as poor contrast. What comes in turn, such as a podium, is shown whole.
STILL = """() => document.fonts.ready.then(() => Promise.all(document.getAnimations()
    .map((each) => (each.effect.getComputedTiming().fill === "backwards" && each.finish(), each))
    .filter((each) => each.effect.getComputedTiming().endTime < 2000)
    .map((each) => each.finished.catch(() => {}))))"""


class Venue:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.url = f"http://{SHOP_HOST}:{server.port}"
        self.contexts, self.errors, self.seen = [], [], set()

    def __enter__(self):
        self.earlier_output = len(self.server.output)
        return self

    def __exit__(self, failure, *_):
        for context in self.contexts:
            context.close()
        print(self.server.output[self.earlier_output :], *self.errors, sep="\n")
        if not failure:
            assert self.errors == []
            assert "Traceback" not in self.server.output[self.earlier_output :]

    def device(self, size):
        context = self.browser.new_context(viewport=size, reduced_motion="reduce" if size == PHONE else None)
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.on("console", self._note_policy_violation)
        context.on("dialog", lambda dialog: dialog.accept())
        if ms := os.environ.get("TABLESIDE_LAG_MS"):
            context.add_init_script(f"({LAG})({ms})")
        self.contexts.append(context)
        return context

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def open(self, path, size, device=None):
        page = (device or self.device(size)).new_page()
        assert page.goto(self.url + path).ok
        return page

    def join(self, code, name, device=None):
        phone = self.open(f"/join/{code}/?another", PHONE, device)
        phone.get_by_label("Your name").fill(name)
        phone.get_by_role("button", name="Join").click()
        expect(phone.locator("#screen")).to_be_visible()
        phone.wait_for_load_state()
        return phone

    def phone_of(self, participant, device=None):
        """For someone whom the builders joined."""
        device = device or self.device(PHONE)
        device.add_cookies([{"name": PHONE_COOKIE, "value": cookie_of(participant.name), "url": self.url}])
        return self.open(f"/play/{participant.key}/", PHONE, device)

    def projector(self, workshop, device=None):
        return self.open(f"/projector/{workshop.projector_key}/", PROJECTOR, device)

    def sign_in(self, user, path="/", size=LAPTOP):
        page = self.open(path, size)
        page.get_by_label("Username").fill(user.username)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_label("Username")).to_be_hidden()
        page.wait_for_load_state()  # A button does nothing until the page's scripts have run.
        return page

    def check_accessibility(self, page, name, *other_sizes):
        """Runs axe and the overflow check. Saves a picture in TABLESIDE_SCREENSHOTS, if that is set."""
        self.seen.add(name)
        page.evaluate(HOLD_UPDATES)
        self.errors += [
            f"{name}: {fault}" for fault in faults(page, name, (*other_sizes, page.viewport_size))
        ]
        page.evaluate("window.releaseUpdates()")


def faults(page, name, sizes):
    found = []
    for size in sizes:
        page.set_viewport_size(size)
        page.evaluate(STILL)
        if folder := os.environ.get("TABLESIDE_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}-{size['width']}.png"))
        found += page.evaluate(SPILLS)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    violations = page.evaluate("async (rules) => (await axe.run(rules)).violations", WCAG)
    return found + [f"{each['id']}: {each['nodes'][0]['html'][:150]}" for each in violations]
