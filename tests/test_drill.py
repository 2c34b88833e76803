"""The drill takes minutes, so these show only that its sums notice each kind of damage to real records."""

import subprocess
import sys

import pytest
from django.db.models import F

from bench.drill import records
from bench.drill.faults import lay_table
from bench.drill.ledger import Ledger
from tests.practice import learner_at, practise
from training.models import LoggedMove, PracticeRound, Site, Table
from training.services.play import table_moves
from training.services.practice import rounds

pytestmark = pytest.mark.django_db

AGAIN = {"id": None, "sequence": 99, "move_id": "again"}


def acknowledging(*entries):
    ledger = Ledger()
    for entry in entries:
        ledger.note_sent(entry)
        ledger.note_answer(entry, is_accepted=True)
    return ledger


def harm(ledger, stored):
    tally = ledger.tally(stored)
    return tally["lost"], tally["extra"]


def test_only_a_move_that_is_still_unanswered_may_be_stored_or_not():
    ledger = Ledger()
    ledger.note_sent("a")
    ledger.note_sent("a")
    assert [harm(ledger, ["a"] * times) for times in range(3)] == [(0, 0), (0, 0), (0, 1)]
    ledger.note_answer("a", is_accepted=False)
    assert ledger.tally(["a"]) == {"acknowledged": 0, "lost": 0, "extra": 1, "resent": 1}


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (lambda log: None, (0, 0)),
        (lambda log: log.delete(), (1, 0)),
        (lambda log: log.update(events_json="[]"), (1, 1)),
        (lambda log: LoggedMove.objects.create(**log.values().get() | AGAIN), (0, 1)),
    ],
    ids=["whole", "lost", "words lost", "doubled"],
)
def test_a_typed_reply_must_be_logged_once_with_its_words(damage, expected):
    person = lay_table("say_it").tables[0][0].participant_id
    table = Table.objects.get()
    prompt = table.game.prompt(table.load_state())
    assert table_moves.play(table.pk, person, "a", prompt, {"type": "Say", "words": "Hello"}) is None
    damage(table.log.filter(participant=person))
    assert harm(acknowledging(f"{person}:a Hello"), records.stored_moves({person})) == expected


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (lambda dealt: None, (0, 0)),
        (lambda dealt: dealt.delete(), (4, 0)),
        (lambda dealt: PracticeRound.objects.update(answered=F("answered") + 1), (0, 1)),
        (lambda dealt: rounds.start(dealt.learner), (0, 1)),
    ],
    ids=["whole", "lost", "counted twice", "dealt twice"],
)
def test_a_round_of_practice_must_be_stored_once_with_its_answers(damage, expected):
    dealt = practise(learner_at(Site.objects.create(name="Sample Street"), "Ana"))
    answers = [f"{dealt.pk}/{place} {item.card}" for place, item in enumerate(dealt.items)]
    damage(dealt)
    ledger = acknowledging("Ana signed in", "Ana began round 0", *answers)
    assert harm(ledger, records.stored_practice()) == expected


def test_it_needs_at_least_one_kill(settings):
    command = [sys.executable, "-m", "bench.drill", "--kills", "0"]
    done = subprocess.run(command, cwd=settings.BASE_DIR, capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert "--kills must be 1 or more" in done.stderr
