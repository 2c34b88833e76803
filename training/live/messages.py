"""What a phone sends and what a screen receives, the same by socket and by HTTP."""

import time
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from games.core.contract import Refusal
from games.core.data import Frozen
from games.registry import GAMES
from training.live.rendering import render
from training.live.screens import Phone
from training.services import play
from training.services.stages import registry as stages

MAX_MESSAGE_BYTES = 4096

_encoder = msgspec.json.Encoder(enc_hook=str)  # Markup is text, but not a type that msgspec knows.

RowId = Annotated[int, Meta(ge=0, lt=2**31)]


class Answer(Frozen, frozen=True):
    id: Annotated[str, Meta(pattern=r"\A[\w-]{1,20}\Z")]
    prompt: str
    move: dict[str, Any]
    table: RowId = 0
    activity: RowId = 0
    """For a check or a debrief, in place of a table."""


def read(data: str | bytes) -> Answer | None:
    if len(data) > MAX_MESSAGE_BYTES:
        return None
    try:
        return msgspec.json.decode(data, type=Answer, strict=False)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def submit(phone: Phone, answer: Answer) -> Refusal | None:
    if answer.activity:
        return stages.answer(answer.activity, phone.participant_id, answer.prompt, answer.move)
    return play.play(answer.table, phone.participant_id, answer.id, answer.prompt, answer.move)


def receipt(answer: Answer | None, refusal: Refusal | None) -> dict[str, str]:
    """Sent only after the move is committed, so an acknowledged move is never lost."""
    fields = {"ack": answer.id} if answer else {}
    if refusal:
        notice = render("phone/refusal.html", code=refusal.code, games=GAMES).striptags()
        fields |= {"refused": refusal.code, "notice": notice}
    return fields


def now() -> float:
    return round(time.time(), 2)


def envelope(**fields: str) -> str:
    """Every message carries the server's time, so that countdowns ignore a phone's own clock."""
    return _encoder.encode({"now": now(), **fields}).decode()
