"""`python -m tests.released.freeze` writes this version's sample to tests/released/<version>/.

Run it once, as a version is released. Never make a released version's folder again.
"""

import json
import tempfile
import tomllib
from pathlib import Path

from django.core.management import call_command
from django.test import Client

from bench.rooms import use_data_folder
from tests.released.public_names import public_names

HERE = Path(__file__).parent


def main():
    version = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text())["project"]["version"]
    if (out := HERE / version).exists():
        raise SystemExit(f"{out} exists. Set the new version in pyproject.toml first.")
    out.mkdir()
    (HERE / "names" / f"{version}.txt").write_text("\n".join(public_names(HERE.parents[1])) + "\n", "utf-8")
    with tempfile.TemporaryDirectory() as folder:
        use_data_folder(Path(folder))
        write_sample(out)


def write_sample(out):
    """It fills the database, which must be empty."""
    # Models can be imported only once Django is set up.
    from tests.released import figures, sample_company, sample_data

    ended = sample_data.make()
    call_command("backup", out / "backup.zip")
    browser = Client()
    browser.force_login(ended.trainer, "django.contrib.auth.backends.ModelBackend")
    for ending in ("xlsx", "csv"):
        (out / f"deck.{ending}").write_bytes(browser.get(f"/decks/{ended.deck_id}/export.{ending}").content)
    (out / "roster.csv").write_text(sample_data.ROSTER, "utf-8")
    (out / "staff-list.csv").write_text(sample_company.LATEST_STAFF_LIST, "utf-8")
    said = json.dumps(figures.of_everything(browser), ensure_ascii=False)
    (out / "figures.json").write_text(said + "\n", "utf-8")


if __name__ == "__main__":
    main()
