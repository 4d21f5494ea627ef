"""Whether the arbiter's pins can be seated at all."""

from collections import Counter
from collections.abc import Iterable, Iterator

from upfloat.errors import InputError
from upfloat.explaining.words import name
from upfloat.model import ByeKind, Pairing, PlayerId, Tournament
from upfloat.model.checks import require
from upfloat.model.pairing import Pins
from upfloat.model.system import system_named
from upfloat.model.tournament import present_in

Pair = tuple[PlayerId, PlayerId]


def checked_pins(position: Tournament, boards: Iterable[Pair], bye: PlayerId | None) -> Pins:
    if not isinstance(position, Tournament):
        raise InputError("Give a Tournament. Make one with read, loads or from_dict.")
    position, boards = position.entrants, list(boards)
    if not all(isinstance(board, tuple | list) and len(board) == 2 for board in boards):
        raise InputError("Give each pin as the ids of White and Black, as in pins=[(3, 7)].")
    number = position.rounds_paired + 1
    if (bye, ByeKind.PAIRING_ALLOCATED) in position.round(number).byes:
        bye = None  # it is so already
    pins = Pins(tuple(dict.fromkeys((white, black) for white, black in boards)), bye)
    require(_problems(position, number, pins))
    return pins


def _problems(position: Tournament, number: int, pins: Pins) -> Iterator[str]:
    present = present_in(position, number)
    booked = {bye.player: bye.kind for bye in position.round(number).byes}
    named = Counter(player for pair in pins.pairs for player in pair)
    named.update([] if pins.bye is None else [pins.bye])
    for player, times in named.items():
        who = name(position, player)
        if times > 1:
            yield f"The pins name {who} {times} times. A player has one place in a round."
        elif player in booked:
            yield f"{who} has a {booked[player]} bye in round {number}. Remove it, or the pin."
        elif player not in present:
            yield f"{who} does not take part in round {number}. Remove the pin."
    if pins.bye in present and len(present) % 2 == 0 and system_named(position.system).is_swiss:
        yield (
            f"Round {number} has {len(present)} {position.entrant}s to pair, an even number, so "
            "there is no bye to pin. To let one sit out, enter a requested bye."
        )


def off_schedule(position: Tournament, pins: Pins, scheduled: Pairing) -> Iterator[str]:
    """Why a round robin or a knockout cannot take these pins."""
    title = system_named(position.system).title
    boards = {player: it for it in scheduled.boards for player in (it.white, it.black)}
    for white, black in pins.pairs:
        board = boards.get(white)
        if board and (board.white, board.black) == (white, black):
            continue
        instead = (
            f"{name(position, board.white)} has White against {name(position, board.black)}"
            if board
            else f"{name(position, white)} has no game"
        )
        yield (
            f"{name(position, white)} against {name(position, black)} cannot be pinned: a {title} "
            f"follows its schedule, and in round {scheduled.round} {instead}."
        )
    if pins.bye is not None:
        yield f"A {title} has no bye to pin: its schedule says who has no game."
