"""Blanks a person's name in what other people typed: actions, plans, messages and Ship Show's labels."""

import re
from collections.abc import Callable, Iterable

import msgspec
from django.db.models import Model, Q, QuerySet
from msgspec.structs import replace

from games.ship_show.events import Labelled
from games.ship_show.moves import Suggest
from training.models import DebriefAnswer, Table, TeamAction, Workshop
from training.models.tables import to_json
from training.scoring.discussion import PLAN
from training.services import agendas, names

BLANK = "…"

Blanker = Callable[[str], str]


def blanker(erased: Iterable[str], spared: Iterable[str] = (), *, any_case: bool = True) -> Blanker:
    """Blanks whole words, with their accents or without. A spared "Sam Patel" outlives an erased "Sam"."""
    doomed = {form for name in erased if name for form in (name, names.without_accents(name))}
    if not doomed:
        return str
    whole_names = {name for name in spared if " " in name}
    kept = {name.casefold() for name in whole_names} - {name.casefold() for name in doomed}
    longest_first = sorted(doomed | whole_names, key=len, reverse=True)
    pattern = re.compile(
        rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)", re.IGNORECASE if any_case else 0
    )
    return lambda text: pattern.sub(lambda found: found[0] if found[0].casefold() in kept else BLANK, text)


def blank(workshops: QuerySet[Workshop], blanked: Blanker) -> set[int]:
    """Returns the ids of the workshops in which anything changed."""
    changed = set()
    for action in TeamAction.objects.filter(workshop__in=workshops):
        if _rewrite(action, text=blanked(action.text), owner=blanked(action.owner)):
            changed.add(action.workshop_id)
    plans = DebriefAnswer.objects.filter(question=PLAN, activity__workshop__in=workshops)
    for plan in plans.select_related("activity"):
        if _rewrite(plan, value={part: blanked(words) for part, words in plan.value.items()}):
            changed.add(plan.activity.workshop_id)
    for workshop in workshops.exclude(message=""):
        if _rewrite(workshop, message=blanked(workshop.message)):
            changed.add(workshop.pk)
    return changed


def blank_labels(workshop_id: int, blanked: Blanker) -> None:
    """A word is stored in the table's state, in the moves that suggested it, and in its printing's event."""
    tables = Table.objects.filter(activity__workshop=workshop_id, game_key=agendas.SHIP_SHOW)
    worded = Q(move_json__contains=Suggest.__name__) | Q(events_json__contains=Labelled.__name__)
    for table in tables.select_for_update(of=["self"]):
        state = table.load_state()
        state = replace(
            state,
            labels=tuple(replace(label, word=blanked(label.word)) for label in state.labels),
            suggestions={seat: blanked(word) for seat, word in state.suggestions.items()},
        )
        _rewrite(table, state_json=to_json(state))
        for logged in table.log.filter(worded):
            move, *events = (
                each | {"word": blanked(each["word"])} if "word" in each else each
                for each in (msgspec.json.decode(logged.move_json), *msgspec.json.decode(logged.events_json))
            )
            _rewrite(logged, move_json=to_json(move), events_json=to_json(events))


def _rewrite(row: Model, **values: object) -> bool:
    """Returns whether anything differed."""
    if differing := [name for name, value in values.items() if getattr(row, name) != value]:
        for name in differing:
            setattr(row, name, values[name])
        row.save(update_fields=differing)
    return bool(differing)
