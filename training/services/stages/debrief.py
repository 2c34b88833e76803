"""The guided debrief. `view().slide` is where the trainer stands, and its `prompt` is what phones answer.

| Step | Prompt | Move |
|---|---|---|
| feel | feeling | {"feeling": one of `discussion.Feeling`} |
| figures, if anyone played | | |
| vote, for a customer that is moment N, from 0 | vote-N | {"option": an index into `view().moment.options`} |
| talk | | |
| revote | revote-N | as for the vote |
| reveal | | |
| miss, for a game's own moment | | |
| went_well or story, if there is no moment | | |
| work | | |
| plan | plan | {"if": text, "will": text} |
| action | plan | the same, so that a slow writer can finish |

An answer can be changed for as long as its prompt is up. Once a moment is revealed, its votes never reopen.
The trainer types the team's action: `agree_action`.
"""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import Any, ClassVar

import msgspec
from django.db import transaction

from games.core.contract import Refusal
from games.core.text import one_line
from training import hub
from training.models import Activity, DebriefMaterial, Participant, TeamAction, Workshop
from training.scoring import discussion, lessons, talking_points
from training.scoring.checks import GROUP_PEOPLE
from training.scoring.discussion import FEELING, PLAN, Feeling, Vote
from training.scoring.talking_points import AnyMoment, Dilemma, TalkingPoints
from training.services.common.locks import lock_workshop
from training.services.stages.base import Stage, StageView

SHORT_MOMENTS = 1
USUAL_TIME_TO_ACT = dt.timedelta(days=7)
PLAN_LENGTH = 120
"""Of each half, in characters."""


class Step(StrEnum):
    FEEL = "feel"
    FIGURES = "figures"
    VOTE = "vote"
    TALK = "talk"
    REVOTE = "revote"
    REVEAL = "reveal"
    MISS = "miss"
    WENT_WELL = "went_well"
    STORY = "story"
    WORK = "work"
    PLAN = "plan"
    ACTION = "action"


@dataclass(frozen=True)
class Slide:
    step: Step
    prompt: str = ""
    moment: int | None = None


@dataclass(frozen=True)
class DebriefView(StageView):
    slide: Slide
    is_short: bool
    points: TalkingPoints
    moment: AnyMoment | None
    answers: dict[int, Any]
    """Each participant's answer to this slide's prompt, or to the vote that it follows."""
    phones: list[int]
    feelings: dict[Feeling, int]
    vote: Vote | None
    action: TeamAction | None
    usual_due: dt.date
    after_moments: int
    """The slide that a trainer who is short of time skips to."""
    withheld: bool = False
    """It is team-only, and so few were scored that the room's figures would be a person's."""
    skipped: frozenset[int] = frozenset()
    """The slides of other moments whose answer the room has not seen."""

    plan_length: ClassVar[int] = PLAN_LENGTH

    def before(self, slide: int) -> int | None:
        return max(set(range(slide)) - self.closed - self.skipped, default=None)

    @property
    def game(self) -> str | None:
        """The key of the game whose own moment is showing."""
        return None if self.moment is None or isinstance(self.moment, Dilemma) else self.moment.game_key

    @property
    def awaited(self) -> list[int]:
        return [person for person in self.phones if person not in self.answers]

    @property
    def answered(self) -> int:
        return len(self.phones) - len(self.awaited)


class GuidedDebrief(Stage):
    @property
    def is_short(self) -> bool:
        return self.activity.kind == Activity.Kind.SHORT_DEBRIEF

    def begin(self, rng: Random) -> None:
        most = SHORT_MOMENTS if self.is_short else lessons.MOMENTS
        self._keep(talking_points.choose(self.activity.workshop, most, rng))

    def slide_count(self) -> int:
        return len(self._slides)

    def turn_to(self, slide: int) -> int:
        asked, points = self._slides[slide], self._points
        if slide in self._closed:
            return self._slides.index(Slide(Step.REVEAL, moment=asked.moment))
        if asked.step == Step.REVEAL and asked.moment not in points.revealed:
            if slide < self.activity.slide:  # Going back reveals nothing.
                return [each.moment for each in self._slides].index(asked.moment)
            self._keep(msgspec.structs.replace(points, revealed=(*points.revealed, asked.moment)))
        return slide

    def view(self) -> DebriefView:
        slide, moment, answers = self._slide, self._moment, discussion.answers_in(self.activity)
        question, vote = slide.prompt, None
        if isinstance(moment, Dilemma) and slide.moment is not None:
            first, second = discussion.vote_questions(slide.moment)
            question = first if slide.step in (Step.VOTE, Step.TALK) else second
            vote = discussion.count_votes(moment, slide.moment, answers)
            if slide.step == Step.REVEAL:
                answers[second] = answers[first] | answers[second]  # A first vote stands until it is changed.
        return DebriefView(
            template="debrief.html",
            slides=self.slide_count(),
            closed=self._closed,
            slide=slide,
            is_short=self.is_short,
            points=self._points.without_score() if self._withheld else self._points,
            moment=moment,
            answers=answers[question],
            phones=list(self.activity.workshop.phones.values_list("pk", flat=True)),
            feelings=discussion.count_feelings(answers[FEELING]),
            vote=vote,
            action=discussion.action_of(self.activity.workshop),
            usual_due=self.activity.workshop.site.today() + USUAL_TIME_TO_ACT,
            after_moments=self._slides.index(Slide(Step.WORK)),
            withheld=self._withheld,
            skipped=self._skipped,
        )

    def answer(self, participant: Participant, prompt: str, move: Mapping[str, Any]) -> Refusal | None:
        if not prompt or prompt != self._slide.prompt:
            return Refusal("too_late")
        if (value := self._read(move)) is None:
            return Refusal("not_understood")
        self.activity.answers.update_or_create(
            participant=participant, question=prompt, defaults={"value": value}
        )
        return None

    def _read(self, move: Mapping[str, Any]) -> object:
        """What to store, or None if the move is no answer to this slide."""
        if isinstance(self._moment, Dilemma):
            option = move.get("option")
            return option if type(option) is int and 0 <= option < len(self._moment.options) else None
        if self._slide.prompt == FEELING:
            return move["feeling"] if move.get("feeling") in list(Feeling) else None
        plan = {
            half: one_line(text) if isinstance(text := move.get(half), str) else "" for half in ("if", "will")
        }
        return plan if all(0 < len(text) <= PLAN_LENGTH for text in plan.values()) else None

    def _keep(self, points: TalkingPoints) -> None:
        DebriefMaterial.objects.update_or_create(
            activity=self.activity, defaults={"data": msgspec.to_builtins(points)}
        )

    @cached_property
    def _points(self) -> TalkingPoints:
        return TalkingPoints.fixed_for(self.activity)

    @cached_property
    def _withheld(self) -> bool:
        workshop = self.activity.workshop
        is_few = 0 < self._points.score.people < GROUP_PEOPLE
        return is_few and workshop.team_only and not workshop.is_rehearsal

    @cached_property
    def _slides(self) -> list[Slide]:
        points = self._points
        moments = [slide for number, each in enumerate(points.moments) for slide in _slides_of(each, number)]
        return [
            Slide(Step.FEEL, FEELING),
            *([Slide(Step.FIGURES)] if points.has_figures else []),
            *(
                moments
                or [Slide(Step.WENT_WELL if points.has_figures and not self._withheld else Step.STORY)]
            ),
            Slide(Step.WORK),
            Slide(Step.PLAN, PLAN),
            Slide(Step.ACTION, PLAN),
        ]

    @property
    def _closed(self) -> frozenset[int]:
        return frozenset(
            number
            for number, slide in enumerate(self._slides)
            if slide.moment in self._points.revealed and slide.step != Step.REVEAL
        )

    @property
    def _skipped(self) -> frozenset[int]:
        seen = {None, self._slide.moment, *self._points.revealed}
        return frozenset(
            number
            for number, slide in enumerate(self._slides)
            if slide.moment not in seen and slide.step != Step.MISS
        )

    @property
    def _slide(self) -> Slide:
        return self._slides[self.activity.slide]

    @property
    def _moment(self) -> AnyMoment | None:
        return None if self._slide.moment is None else self._points.moments[self._slide.moment]


@transaction.atomic
def agree_action(workshop: Workshop, text: str, owner: str, due: dt.date) -> None:
    """A team has one action, so this replaces any other. It can be corrected after the end."""
    lock_workshop(workshop.pk, even_if_ended=True)
    action = discussion.action_of(workshop) or TeamAction(workshop=workshop)
    action.text, action.due = text, due
    if owner != action.owner:
        action.owner = owner
    action.save()
    hub.room_changed(workshop.pk)


def _slides_of(moment: AnyMoment, number: int) -> list[Slide]:
    if not isinstance(moment, Dilemma):
        return [Slide(Step.MISS, moment=number)]
    first, second = discussion.vote_questions(number)
    prompts = {Step.VOTE: first, Step.TALK: "", Step.REVOTE: second, Step.REVEAL: ""}
    return [Slide(step, prompt, number) for step, prompt in prompts.items()]
