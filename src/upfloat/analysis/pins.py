"""Whether the arbiter's pins can be seated at all."""

from collections import Counter
from collections.abc import Iterable, Iterator

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy, template
from upfloat.model import ByeKind, Pairing, PlayerId, Tournament
from upfloat.model.checks import require
from upfloat.model.pairing import Pins
from upfloat.model.system import system_named
from upfloat.model.tournament import present_in

Pair = tuple[PlayerId, PlayerId]


_HAS_BYE = {
    ByeKind.PAIRING_ALLOCATED: template("{player} has a pairing-allocated bye in round {round}."),
    ByeKind.FULL_POINT: template("{player} has a full-point bye in round {round}."),
    ByeKind.HALF_POINT: template("{player} has a half-point bye in round {round}."),
    ByeKind.ZERO_POINT: template("{player} has a zero-point bye in round {round}."),
}


def checked_pins(position: Tournament, boards: Iterable[Pair], bye: PlayerId | None) -> Pins:
    """Return the pins without repeats. Raise if they cannot be seated in the next round."""
    if not isinstance(position, Tournament):
        raise InputError(
            Message(
                "pins-need-tournament", "Give a Tournament. Make one with read, loads or from_dict."
            )
        )
    position, boards = position.entrants, list(boards)
    if not all(isinstance(board, tuple | list) and len(board) == 2 for board in boards):
        raise InputError(
            Message("bad-pin", "Give each pin as the ids of White and Black, as in pins=[(3, 7)].")
        )
    number = position.rounds_paired + 1
    if (bye, ByeKind.PAIRING_ALLOCATED) in position.round(number).byes:
        bye = None  # it is so already
    pins = Pins(tuple(dict.fromkeys((white, black) for white, black in boards)), bye)
    require(_problems(position, number, pins))
    return pins


def _problems(position: Tournament, number: int, pins: Pins) -> Iterator[Message]:
    present = present_in(position, number)
    booked = {bye.player: bye.kind for bye in position.round(number).byes}
    named = Counter(player for pair in pins.pairs for player in pair)
    named.update([] if pins.bye is None else [pins.bye])
    for player, times in named.items():
        who = position.named(player)
        if times > 1:
            yield Message(
                "pinned-twice",
                "{player} is pinned {count} times, but can have only one game or bye in a round.",
                player=who,
                count=times,
            )
        elif player in booked:
            yield Message(
                "pinned-player-has-bye",
                _HAS_BYE[booked[player]],
                player=who,
                round=number,
                remedy=Remedy("Remove it, or the pin."),
            )
        elif player not in present:
            yield Message(
                "pinned-player-not-in-round",
                "{player} does not take part in round {round}.",
                player=who,
                round=number,
                remedy=Remedy("Remove the pin."),
            )
    if pins.bye in present and len(present) % 2 == 0 and system_named(position.system).is_swiss:
        yield Message(
            "no-bye-to-pin",
            template(
                "Round {round} has {count} teams to pair, an even number, so there is no bye to "
                "pin."
            )
            if position.entrant == "team"
            else template(
                "Round {round} has {count} players to pair, an even number, so there is no bye to "
                "pin."
            ),
            round=number,
            count=len(present),
            remedy=Remedy("To let one of them sit out, enter a requested bye."),
        )


def off_schedule(position: Tournament, pins: Pins, scheduled: Pairing) -> Iterator[Message]:
    """Yield each reason why a round robin or a knockout cannot take these pins."""
    title, named = system_named(position.system).title, position.named
    boards = {player: board for board in scheduled.boards for player in (board.white, board.black)}
    for white, black in pins.pairs:
        board = boards.get(white)
        if board and (board.white, board.black) == (white, black):
            continue
        yield Message(
            "pin-off-schedule",
            template(
                "{white} against {black} cannot be pinned: a {system} follows its schedule, and in "
                "round {round} {due_white} has White against {due_black}."
            )
            if board
            else template(
                "{white} against {black} cannot be pinned: a {system} follows its schedule, and in "
                "round {round} {white} has no game."
            ),
            white=named(white),
            black=named(black),
            system=title,
            round=scheduled.round,
            due_white=named(board.white) if board else None,
            due_black=named(board.black) if board else None,
        )
    if pins.bye is not None:
        yield Message(
            "schedule-has-no-bye-to-pin",
            "A {system} has no bye to pin, because its schedule decides who has no game.",
            system=title,
        )
