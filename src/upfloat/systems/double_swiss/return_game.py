"""Game 2 of a Double-Swiss match: the same boards, with colours reversed (C.04.5 4.4)."""

from collections.abc import Container

from upfloat.errors import InputError
from upfloat.model import Board, Bye, ByeKind, Game, Pairing, PlayerId, Tournament
from upfloat.model.checks import require
from upfloat.model.matches import allocated_byes, second_bye
from upfloat.model.pairing import Pins
from upfloat.model.round import by_forfeit
from upfloat.model.tournament import present_in
from upfloat.pairing.cards import deal_cards
from upfloat.pairing.colours import initial_colour


def second_game(system: str, event: Tournament, pins: Pins) -> Pairing:
    """Whoever has withdrawn since game 1, or is entered as absent, loses by forfeit."""
    number = event.rounds_paired + 1
    first, booked = event.round(number - 1), dict(event.round(number).byes)
    present = present_in(event, number)
    boards: list[Board] = []
    forfeits, idle = [], {}
    for game in _in_board_order(event, number - 1):
        white, black = game.black, game.white
        if white in present and black in present:
            boards.append(Board(len(boards) + 1, white, black))
        elif white in present or black in present:
            stays, left = (white, black) if white in present else (black, white)
            forfeits.append(Game(white, black, by_forfeit(white in present, black in present)))
            idle[stays] = f"wins by forfeit against {event.label(left)}"
    refuse_half_byes(event, number, {player for game in forfeits for player in game[:2]})

    seated = {player for game in first.games for player in game[:2]}
    had = {bye.player: second_bye(event, bye) for bye in first.byes}
    taker = next(iter(allocated_byes(event, number - 1)), None)
    byes = []
    for player in (it.id for it in event.players if it.id not in seated and it.id not in booked):
        if player in present or player == taker:
            byes.append(bye := had.get(player, Bye(player, ByeKind.ZERO_POINT)))
            if player != taker:
                why = "absent" if bye.kind is ByeKind.ZERO_POINT else f"{bye.kind} bye"
                idle[player] = why if player in had else "enters with the next match"
    if not (boards or forfeits or byes):
        raise InputError(f"Nobody is left to pair in round {number}. Add or readmit players.")

    due = {frozenset(board[1:]) for board in boards}
    if pins.bye not in (None, taker) or not due.issuperset(map(frozenset, pins.pairs)):
        raise InputError(
            f"Round {number} is game 2 of a match, and has the boards of round {number - 1} with "
            "colours reversed (C.04.5 4.4). Leave out the pins, or give them for game 1."
        )
    lot, others = initial_colour(event), tuple(idle.items())
    return Pairing(system, number, tuple(boards), taker, lot, (), others, (*forfeits,), (*byes,))


def _in_board_order(event: Tournament, number: int) -> list[Game]:
    """C.04.2 3.6, since a file need not keep the order of a round's games."""
    ranks = {card.id: (-card.score, card.place) for card in deal_cards(event, number)}

    def order(game: Game) -> tuple[int, int, int]:
        higher, lower = sorted((ranks[game.white], ranks[game.black]))
        return higher[0], lower[0], higher[1]

    return sorted(event.round(number).games, key=order)


def refuse_half_byes(event: Tournament, number: int, playing: Container[PlayerId]) -> None:
    """`number` is a game 2, and `playing` have an opponent in its match."""
    require(
        f"{event.label(player)} has a {kind} bye in round {number}, which is game 2 of match "
        f"{number // 2}, but a bye is for a whole match. Give it for game 1 of a match, which is "
        "an odd round, or enter the player as absent, to forfeit this game."
        for player, kind in event.round(number).byes
        if player in playing and kind is not ByeKind.ZERO_POINT
    )
