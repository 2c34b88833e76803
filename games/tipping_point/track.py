"""The service track. Complete is always empty, so it has no squares."""

from collections.abc import Iterator

from games.core.data import Frozen

WELCOME, PROCESS, WRAP_UP = range(3)
ROWS = 4
SAFE_ROW = 0


class Piece(Frozen, frozen=True):
    customer: str
    owner: int


Column = tuple[Piece | None, ...]
Track = tuple[Column, ...]

EMPTY: Track = ((None,) * ROWS,) * 3


def pieces(track: Track) -> Iterator[tuple[int, int, Piece]]:
    """Each piece with its column and row."""
    for column, squares in enumerate(track):
        for row, piece in enumerate(squares):
            if piece:
                yield column, row, piece


def locate(track: Track, customer: str) -> tuple[int, Piece]:
    return next((column, piece) for column, _, piece in pieces(track) if piece.customer == customer)


def about_to_fall(track: Track, column: int) -> Piece | None:
    """Who would be pushed into the Red Zone if a customer entered this column."""
    return None if None in track[column] else track[column][-1]


def enter(track: Track, column: int, piece: Piece) -> Track:
    """Puts a piece on the top square, pushing others down as far as the first gap."""
    squares = track[column]
    gap = squares.index(None) if None in squares else ROWS - 1
    return (*track[:column], (piece, *squares[:gap], *squares[gap + 1 :]), *track[column + 1 :])


def remove(track: Track, piece: Piece) -> Track:
    return tuple(tuple(None if square == piece else square for square in column) for column in track)
