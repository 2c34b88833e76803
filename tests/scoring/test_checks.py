from random import Random

import pytest

from training.scoring.checks import BeforeAfter, Tally


def compared(*pairs):
    return BeforeAfter.of([(Tally(before, 6), Tally(after, 6)) for before, after in pairs])


def test_the_interval_is_a_paired_t_interval():
    result = compared((1, 5), (2, 4), (3, 3), (2, 5), (4, 5))
    assert (result.people, result.asked, result.before, result.after) == (5, 30, 12, 22)
    # The changes are 4, 2, 0, 3 and 1 answers of 6: mean 2, standard error √0.5, and t is 2.776.
    assert (result.low, result.change, result.high) == pytest.approx((0.6, 33.3, 66.0), abs=0.1)


@pytest.mark.parametrize(
    ("pair", "people", "verdict"),
    [((3, 4), 3, "too_few"), ((3, 4), 12, "gain"), ((4, 3), 12, "fall"), ((6, 6), 200, "no_clear_change")],
)
def test_people_who_change_alike_are_a_gain_only_when_there_are_enough(pair, people, verdict):
    assert compared(*[pair] * people).verdict == verdict


@pytest.mark.parametrize("people", [3, 8, 30])
def test_luck_is_rarely_called_a_change(people):
    rng, rooms = Random(1), 1000

    def unchanged_person():
        ability = rng.uniform(0.3, 0.9)
        return [sum(rng.random() < ability for _ in range(6)) for _ in range(2)]

    verdicts = [compared(*(unchanged_person() for _ in range(people))).verdict for _ in range(rooms)]
    assert verdicts.count("gain") + verdicts.count("fall") <= 0.065 * rooms
