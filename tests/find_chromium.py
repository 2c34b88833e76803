"""Exits with one line unless a Chromium starts: the one on PATH, or else Playwright's own."""

import shutil
import sys

from playwright.sync_api import Error, sync_playwright


def launch(playwright, *flags):
    # The headless shell opens no window furniture for each phone, which saves much of a journey's time.
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=path, args=["--disable-background-networking", *flags])


if __name__ == "__main__":
    try:
        with sync_playwright() as playwright:
            launch(playwright).close()
    except Error:
        sys.exit("No Chromium, so no browser journeys. To get one: .venv/bin/playwright install chromium")
