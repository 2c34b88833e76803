"""Prints the time and size of the company's pages with 500 sites, 10,000 staff and a programme at each.

Run `python -m bench.company`. Times are the server's CPU time, for an owner, with no network and no browser.
"""

import datetime as dt
import json
import tempfile
import time
from pathlib import Path

from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from bench.office import median_ms
from bench.rooms import use_data_folder

SITES, REGIONS, STAFF_EACH, WORKSHOPS_EACH, ATTENDEES, ROUNDS_EACH = 500, 12, 20, 5, 10, 10


def fill() -> None:
    from bench import crowd  # Models can be imported only once Django is set up.
    from training.models import Region, User

    owner = User.objects.create(username="owner", name="Sample owner", role=User.Role.OWNER)
    with transaction.atomic():
        regions = [Region.objects.create(name=f"Sample region {number}") for number in range(REGIONS)]
        for number in range(SITES):
            name = f"Sample site {number:03}"
            site = crowd.add_site(name, STAFF_EACH, WORKSHOPS_EACH, ATTENDEES, owner, with_deck=False)
            regions[number % REGIONS].sites.add(site)
            crowd.add_practice(site, ROUNDS_EACH, every=2, days=(3,))


def measure() -> dict[str, object]:
    from training.models import Programme, User

    browser = Client()
    browser.force_login(User.objects.get(username="owner"), "django.contrib.auth.backends.ModelBackend")
    form = {
        "title": "Sample",
        "due": timezone.localdate() + dt.timedelta(weeks=8),
        "scope": "all",
        "agenda": "45",
    }
    started = time.process_time()
    browser.post(reverse("new_programme"), form)
    planning = time.process_time() - started
    pages = {
        "overview": reverse("sites"),
        "programme": reverse("programme", args=[Programme.objects.get().pk]),
        "home": reverse("home"),
        "board_report": reverse("board_report_page"),
        "completions": reverse("completion_file", args=["csv"]),
    }
    return {
        "planned_workshops": Programme.objects.get().workshops.count(),
        "planning_ms": round(1000 * planning),
        "median_ms": {name: median_ms(browser, page, time.process_time) for name, page in pages.items()},
        "kB_uncompressed": {name: len(browser.get(page).content) // 1000 for name, page in pages.items()},
    }


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="tableside-bench-") as folder:
        use_data_folder(Path(folder))
        call_command("collectstatic", interactive=False, verbosity=0)
        fill()
        print(json.dumps(measure(), indent=2))


if __name__ == "__main__":
    main()
