"""What each person takes away on their own phone."""

from dataclasses import dataclass

from training.models import DebriefAnswer, Table, Workshop
from training.scoring.people import PersonalResult, personal_results
from training.services.content import DECK_GAME


@dataclass(frozen=True)
class Farewell:
    result: PersonalResult
    plan: dict[str, str] | None
    """Their own words from the debrief, under "if" and "will"."""
    team_game_only: bool
    """They played, but only a game whose result belongs to the team."""


def farewells(workshop: Workshop) -> dict[int, Farewell]:
    answers = DebriefAnswer.objects.filter(activity__workshop=workshop, question="plan").order_by("pk")
    plans = dict(answers.values_list("participant", "value"))
    played = set(
        Table.objects.filter(activity__workshop=workshop).values_list("seats__participant", "game_key")
    )
    players = {person for person, _ in played}
    return {
        person: Farewell(
            result,
            plans.get(person),
            team_game_only=person in players and (person, DECK_GAME.key) not in played,
        )
        for person, result in personal_results(workshop).items()
    }
