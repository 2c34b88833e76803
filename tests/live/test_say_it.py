"""Say It through the real services and templates."""

import pytest

from tests.builders import make_workshop, play_until, start_game
from tests.live.screens import phone_html, projector_html
from tests.reports.test_say_it import type_and_tick_all_but_the_first

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("topic", "is_cheered"), [("allergens", False), ("waiting", True)])
def test_nobody_is_cheered_for_outvoting_a_safety_answer(topic, is_cheered):
    workshop = make_workshop(3, "say_it", focus_topics=(topic,))
    play_until(
        start_game(workshop)[0], lambda state: state.phase == "reveal", type_and_tick_all_but_the_first
    )
    projector = projector_html(workshop)
    assert ('data-cue="win"' in projector) == is_cheered
    for html in projector, phone_html(workshop.phones.first()):
        assert ("beat the model answer!" in html) == is_cheered
        assert ("At work, follow the model answer." in html) != is_cheered
