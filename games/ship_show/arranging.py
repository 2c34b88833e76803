"""Placing, rotating and pointing at tiles. Whose move it may be is settled in `legal`."""

from msgspec.structs import replace

from games.core.contract import NOT_ALLOWED, Refusal
from games.ship_show import forklift
from games.ship_show.state import State
from games.ship_show.terms import Phase
from games.ship_show.warehouse import CELLS, ROTATIONS, Tile


def put(state: State, product: str, cell: int) -> State | Refusal:
    if cell not in CELLS:
        return NOT_ALLOWED
    if state.lift:
        if product != state.face_down[state.lift.cell]:
            return NOT_ALLOWED
        return Refusal("cell_taken") if cell in state.tile_at else forklift.drop(state, cell)
    is_new = product in state.tray
    tile = Tile(product, cell, 0, face_up=state.phase is Phase.SETUP) if is_new else state.tile_of(product)
    if tile is None:
        return NOT_ALLOWED
    if state.tile_at.get(cell, tile).product != product:
        return Refusal("cell_taken")
    return state.with_tiles([replace(tile, cell=cell)])


def rotate(state: State, product: str, rotation: int) -> State | Refusal:
    tile = state.tile_of(product)
    if tile is None or rotation not in ROTATIONS:
        return NOT_ALLOWED
    return state.with_tiles([replace(tile, rotation=rotation)])


def point(state: State, seat: int, cell: int) -> State | Refusal:
    if cell not in CELLS:
        return NOT_ALLOWED
    pointers = dict(state.pointers)
    if pointers.pop(seat, None) != cell:
        pointers[seat] = cell
    return replace(state, pointers=pointers)
