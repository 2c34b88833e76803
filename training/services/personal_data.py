"""All that is stored about one person, to hand to them. It holds what they chose, and no score."""

from typing import Any

import msgspec

from games.core.text import in_language
from games.tipping_point.events import Responded
from training.models import LoggedMove, Participant, StaffMember
from training.scoring.choices import Choice
from training.scoring.record import choice_of

FORMAT_VERSION = 1


def export(member: StaffMember) -> bytes:
    visits = member.attendances.select_related("workshop").order_by("workshop__date")
    data = {
        "format_version": FORMAT_VERSION,
        "name": member.name,
        "staff_number": member.number,
        "role": member.role,
        "site": member.site.name,
        "added_on": member.added_on,
        "workshops": [_visit(visit) for visit in visits],
    }
    return msgspec.json.format(msgspec.json.encode(data))


def _visit(visit: Participant) -> dict[str, Any]:
    moves = list(visit.moves.filter(source=LoggedMove.Source.PLAYER).select_related("table").order_by("pk"))
    responses = [
        Choice(move.table.content, event.customer, event.hand, event.card, visit.pk)
        for move in moves
        for event in move.events(move.table.game)
        if isinstance(event, Responded)
    ]
    return {
        "title": visit.workshop.title,
        "date": visit.workshop.date,
        "name_used": visit.name,
        "joined_at": visit.joined_at,
        "shared_a_phone": visit.has_shared,
        "responses": [_choice(choice) for choice in responses],
        "check_answers": [
            _choice(choice_of(item)) for item in visit.check_items.exclude(card="").order_by("pk")
        ],
        "debrief_answers": dict(visit.debrief_answers.values_list("question", "value")),
        "moves": [
            {"game": move.table.game_key, "at": move.made_at, "move": msgspec.Raw(move.move_json)}
            for move in moves
        ],
    }


def _choice(choice: Choice) -> dict[str, Any]:
    return {
        "customer": in_language(choice.customer.text, "en"),
        "options": [in_language(choice.deck.response[card].text, "en") for card in choice.options],
        "chosen": in_language(choice.response.text, "en"),
    }
