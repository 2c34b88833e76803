"""Works out the least that brings a socket's screen up to date."""

from training.live.rendering import render
from training.live.room import Room
from training.live.screens import Phone, Screen

PLAY = '<div id="play"'
"""Opens phone/play.html."""


class Updates:
    __slots__ = ("_drawn_around", "_screen", "_sent")

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._drawn_around: tuple[Room, int] | None = None
        self._sent: int | None = None  # A hash, since a copy of each screen adds up over a thousand phones.

    def next(self, room: Room) -> dict[str, str] | None:
        """The fields of a message for htmx, or None if nothing has changed."""
        update = self._draw(room)
        before, self._sent = self._sent, hash(update["content"])
        return None if before == self._sent else update

    def _draw(self, room: Room) -> dict[str, str]:
        screen = self._screen
        if not isinstance(screen, Phone) or not room.is_seated(screen.participant_id):
            self._drawn_around = None
            return {"content": screen.draw(room)}
        table, seat = room.place_of(screen.participant_id)
        assert table
        # A move leaves the room the same object. Any other change replaces it.
        if self._drawn_around == (room, table.level):
            me = room.people[screen.participant_id]
            play = render("phone/play.html", room=room, me=me, table=table, seat=seat)
            return {"content": play, "target": "#play", "swap": "outerMorph"}
        whole = screen.draw(room)
        self._drawn_around = (room, table.level) if PLAY in whole else None
        return {"content": whole}
