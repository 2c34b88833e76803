"""A stage is an activity that the whole room does together, away from the tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from games.core.contract import Refusal
from training.models import Activity, Participant


@dataclass(frozen=True)
class StageView:
    """All that the screens need. They draw from it with no query."""

    template: str
    """Its name in the stages folder of the phone, the projector and the console."""
    slides: int
    closed: frozenset[int] = field(default=frozenset(), kw_only=True)
    """Slides that cannot be shown again."""

    def before(self, slide: int) -> int | None:
        """Where Back leads."""
        return max(set(range(slide)) - self.closed, default=None)


class Stage:
    def __init__(self, activity: Activity) -> None:
        self.activity = activity

    def begin(self, rng: Random) -> None:
        """Prepares whatever must stay the same for as long as the stage lasts."""

    def welcome(self, participant: Participant) -> None:
        """Takes in someone who joins after it has begun."""

    def slide_count(self) -> int:
        return 1

    def turn_to(self, slide: int) -> int:
        """Returns the slide to show when the trainer asks for this one."""
        return slide

    def view(self) -> StageView:
        raise NotImplementedError

    def answer(self, participant: Participant, prompt: str, move: Mapping[str, Any]) -> Refusal | None:
        """The same answer sent twice counts once."""
        return Refusal("not_allowed")
