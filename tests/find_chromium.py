"""Exits with one line unless a Chromium starts: the one on PATH, or else Playwright's own."""

import shutil
import sys

from playwright.sync_api import Error, sync_playwright

if __name__ == "__main__":
    try:
        with sync_playwright() as playwright:
            playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
            ).close()
    except Error:
        sys.exit("No Chromium, so no browser journeys. To get one: .venv/bin/playwright install chromium")
