import pytest

from tests.scoring.hands import chose, judged
from training.scoring import lessons
from training.scoring.record import Record


def test_an_unsafe_card_is_flagged_only_when_the_hand_held_a_safe_one():
    choices = [
        chose("unsafe", "weak harmful", "nuts"),
        chose("unsafe", "unsafe unsafe", "spill"),
        chose("great", "unsafe weak", "spill"),
        chose("great", "good weak", "spill"),
    ]
    assert lessons.unsafe_topics(choices) == [("allergens", 1)]
    assert lessons.safety_tests(choices) == 2


def test_the_hardest_customers_are_the_unsafe_ones_then_the_most_missed():
    choices = [
        chose("good", customer="cold"),
        *[chose("weak", customer="late")] * 3,
        chose("unsafe", "weak weak", "nuts"),
        chose("great", customer="spill"),
    ]
    hard = lessons.hard_customers(choices)
    assert [(each.customer.id, each.unsafe, each.misses) for each in hard] == [
        ("nuts", 1, 0),
        ("late", 0, 3),
        ("cold", 0, 1),
    ]
    assert {each.better.id for each in hard} == {"great"}


def test_a_skill_is_praised_only_when_tested_a_few_times_and_done_well():
    lucky, poor = [chose("great", customer="nuts")] * 3, [chose("good", customer="late")] * 9
    assert lessons.best_skill(lucky + poor) is None
    steady = [chose("great", customer="cold")] * 3 + [chose("weak", customer="cold")]
    assert lessons.best_skill(lucky + poor + steady) == "fix"
    assert lessons.best_skill(lucky * 3) == "safety"
    assert lessons.best_skill([*lucky * 3, chose("unsafe", customer="nuts")]) is None


def test_moments_are_one_of_each_kind_about_different_customers():
    choices = [chose("weak", customer="nuts", person=person) for person in range(5)]
    choices += [chose("unsafe", customer="nuts"), chose("weak", "good weak", "spill"), chose("harmful")]
    rulings = [judged("great", "weak", "late"), judged("weak", "great", "cold")]
    moments = lessons.moments(Record(choices, rulings))
    assert [(each.kind, each.pick.customer_id, each.pick.card) for each in moments] == [
        ("unsafe", "nuts", "unsafe"),
        ("disagreement", "cold", "weak"),
        ("miss", "late", "harmful"),
    ]


@pytest.mark.parametrize(("people", "quoted"), [(4, 0), (5, 2)])
def test_no_unsafe_card_is_quoted_for_fewer_than_five_people(people, quoted):
    choices = [chose("unsafe", customer="nuts", person=person) for person in range(people)]
    assert len(lessons.moments(Record(choices, [judged("unsafe", "great", "spill")]))) == quoted
