"""What each person takes away on their own phone."""

from dataclasses import dataclass

from training.models import DebriefAnswer, Table, Workshop
from training.scoring.discussion import PLAN
from training.scoring.people import PersonalResult, personal_results
from training.services.agendas import SHIP_SHOW, TIPPING_POINT


@dataclass(frozen=True)
class Farewell:
    result: PersonalResult
    plan: dict[str, str] | None
    """Their own words from the debrief, under "if" and "will"."""
    team_game_only: bool
    """They played Ship Show, whose result belongs to the team, and no game that scores them."""


def farewells(workshop: Workshop) -> dict[int, Farewell]:
    answers = DebriefAnswer.objects.filter(activity__workshop=workshop, question=PLAN).order_by("pk")
    plans = dict(answers.values_list("participant", "value"))
    played = set(
        Table.objects.filter(activity__workshop=workshop).values_list("seats__participant", "game_key")
    )
    return {
        person: Farewell(
            result,
            plans.get(person),
            team_game_only=(person, SHIP_SHOW) in played and (person, TIPPING_POINT) not in played,
        )
        for person, result in personal_results(workshop).items()
    }
