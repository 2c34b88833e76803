from tests.scoring.hands import chose
from training.scoring.people import PersonalResult


def test_an_unsafe_response_is_practised_first_and_praise_goes_to_another_skill():
    unsafe = chose("unsafe", customer="nuts")
    result = PersonalResult.of(
        [chose("harmful"), unsafe, chose("great", customer="spill"), chose("great"), chose("weak")]
    )
    assert (result.practise, result.practise.better.id) == (unsafe, "great")
    assert result.did_well.skill == "honest"
    assert result.unsafe_topics == [("allergens", 1)]


def test_neither_praise_nor_blame_is_made_up():
    assert PersonalResult.of([chose("weak")]).did_well is None
    assert PersonalResult.of([chose("great")]).practise is None
    for result in PersonalResult.of([]), PersonalResult.of([chose("weak", others="harmful")]):
        assert (result.did_well, result.practise, result.evidence) == (None, None, "counts")


def test_one_workshop_is_never_more_than_an_early_indication():
    evidence = [PersonalResult.of([chose("great")] * count).evidence for count in (11, 12, 40)]
    assert evidence == ["counts", "early", "early"]


def test_safety_is_not_praised_after_an_unsafe_card():
    safe, fixed = chose("great", customer="nuts"), chose("great", customer="cold")
    result = PersonalResult.of([safe, safe, fixed, chose("unsafe", customer="late")])
    assert result.did_well.example == fixed
