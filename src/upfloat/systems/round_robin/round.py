"""The next round of a round robin (C.05 Annex 1). Results never change its schedule."""

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy
from upfloat.model import Board, Game, Pairing, Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.model.round import by_forfeit
from upfloat.model.tournament import present_in
from upfloat.pairing import idle
from upfloat.schedules.berger import cycle_length, fixtures, scheduled_rounds, table_rounds


def _require_next_round(tournament: Tournament, number: int) -> None:
    """Raise if the schedule has no such round, or if the games so far do not follow it."""
    total = scheduled_rounds(tournament)
    if len(tournament.players) < 2:
        raise InputError(
            Message(
                "round-robin-needs-two",
                "A round robin needs at least two players.",
                remedy=Remedy("Add more players."),
            )
        )
    if number > total:
        raise InputError(
            Message(
                "round-robin-is-over",
                "All {total} rounds of the round robin have been paired, so the next would begin "
                "cycle {cycle}.",
                total=total,
                cycle=total // cycle_length(tournament) + 1,
                remedy=Remedy(
                    "To play another cycle, give a larger number of cycles.", setting="cycles"
                ),
            )
        )
    for played, game, due in table_rounds(tournament):
        if due >= number:
            raise InputError(
                Message(
                    "game-not-in-berger-round",
                    "{white} and {black} met in round {played}, but the Berger table has that game "
                    "in "
                    "round {due}.",
                    white=tournament.named(game.white),
                    black=tournament.named(game.black),
                    played=played,
                    due=due,
                    remedy=Remedy(
                        "List the same players in the same order as when round 1 was paired, "
                        "because a round robin cannot take a late entry. Also keep the same "
                        "number of cycles and the same drawing of lots."
                    ),
                )
            )


def pair_round(tournament: Tournament, pins: Pins = NO_PINS) -> Pairing:
    """Return the table's next round. A game against a withdrawn player is won by forfeit."""
    number = tournament.rounds_paired + 1
    _require_next_round(tournament, number)
    excused = {bye.player for bye in tournament.round(number).byes}
    present = present_in(tournament, number)
    boards: list[Board] = []
    reasons, forfeits = [], []
    for white, black in fixtures(tournament, number):
        here = [player for player in (white, black) if player is not None and player in present]
        if white is None or black is None:
            reasons += [(player, idle.RESTS) for player in here]
        elif len(here) == 2:
            boards.append(Board(len(boards) + 1, white, black))
        elif excused.intersection((white, black)) or any(
            number < tournament.player(player).first_round for player in (white, black)
        ):
            reasons += [(player, idle.OPPONENT_ABSENT) for player in here]
        else:  # C.05 6.6
            forfeits.append(Game(white, black, by_forfeit(white in here, black in here)))
            reasons += [(player, idle.WINS_BY_FORFEIT) for player in here]
    return Pairing(
        tournament.spec.name,
        number,
        tuple(boards),
        None,
        idle=tuple(reasons),
        forfeits=tuple(forfeits),
    )
