"""A filter that leaked into `make test-all` would leave journeys out of CI, and nothing would fail."""

import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize(("target", "is_filtered"), [("test", True), ("test-all", False)])
def test_only_the_quick_target_picks_among_the_journeys(target, is_filtered):
    commands = subprocess.check_output(
        ["make", "--dry-run", target], cwd=Path(__file__).parents[1], text=True
    )
    [journeys] = [line for line in commands.splitlines() if " tests/journeys" in line]
    assert ("-m whole_game" in journeys) == is_filtered
