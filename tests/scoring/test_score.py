import pytest

from tests.scoring.hands import chose
from training.scoring.score import Band, Evidence, Score


def score(credit=0, choices=12, people=3, customers=3):
    return Score(credit, choices, 0, people, customers)


@pytest.mark.parametrize(
    ("card", "others", "credit"),
    [
        ("great", "good weak", 1),
        ("good", "weak harmful", 1),
        ("good", "great weak", 0.5),
        ("weak", "good harmful", 0),
        ("harmful", "great good", 0),
        ("unsafe", "great good", 0),
    ],
)
def test_credit_depends_on_what_else_was_in_the_hand(card, others, credit):
    earned = Score.of([chose(card, others)])
    assert (earned.credit, earned.choices) == (credit, 1)


def test_a_hand_that_is_all_good_or_all_poor_does_not_count():
    assert Score.of([chose("good", "great great"), chose("weak", "harmful unsafe")]).choices == 0


def test_nine_and_a_half_from_twelve_is_79_with_a_range_of_61_to_90():
    earned = Score.of([chose("great")] * 9 + [chose("good")] + [chose("weak")] * 2)
    assert (earned.credit, earned.value, earned.range) == (9.5, 79, (61, 90))
    assert earned.spans_bands


def test_the_range_stays_on_the_scale():
    assert (score(0).range, score(12).range) == ((0, 12), (88, 100))


def test_blind_guessing_is_the_average_card_of_the_same_hands():
    assert Score.of([chose("weak", "great good")]).blind == 50
    assert Score.of([chose("weak", "great good"), chose("good", "weak weak")]).blind == 42


@pytest.mark.parametrize(
    ("credit", "band"),
    [(64, Band.PRACTISE), (64.5, Band.ON_TRACK), (84, Band.ON_TRACK), (84.5, Band.STRONG)],
)
def test_the_band_follows_the_rounded_score_and_halves_go_up(credit, band):
    assert score(credit, 100).band == band


@pytest.mark.parametrize(
    ("choices", "people", "evidence"),
    [(11, 9, "counts"), (12, 9, "early"), (35, 9, "early"), (36, 2, "early"), (36, 3, "enough")],
)
def test_a_team_band_needs_three_people_and_36_choices(choices, people, evidence):
    assert score(choices=choices, people=people).team_evidence == Evidence(evidence)


@pytest.mark.parametrize(
    ("choices", "workshops", "evidence"),
    [(11, 2, "counts"), (12, 2, "early"), (23, 2, "early"), (24, 1, "early"), (24, 2, "enough")],
)
def test_a_personal_band_needs_two_workshops_and_24_choices(choices, workshops, evidence):
    assert score(choices=choices).person_evidence(workshops) == Evidence(evidence)


@pytest.mark.parametrize(("choices", "customers", "enough"), [(19, 9, False), (20, 2, False), (20, 3, True)])
def test_a_skill_score_needs_20_choices_over_three_customers(choices, customers, enough):
    assert score(choices=choices, customers=customers).is_enough_for_a_skill is enough
