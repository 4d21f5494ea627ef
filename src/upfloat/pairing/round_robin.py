"""Round robins by the Berger tables (C.05, Annex 1), of any number of cycles."""

from collections import Counter

from upfloat.errors import InputError
from upfloat.model import Board, Game, Pairing, PlayerId, Result, Tournament
from upfloat.pairing.lots import in_drawn_order
from upfloat.ranking.round_robin import cycle_length, scheduled_rounds

NAME = "round-robin"
UNSWAPPED = "berger-round-robin"


def berger_round(places: int, number: int) -> list[tuple[int, int]]:
    """One round of the table for an even number of places. Places and rounds count from 1."""
    circle = places - 1
    pivot = (number - 1) * (places // 2) % circle
    boards = [(pivot + 1, places) if number % 2 else (places, pivot + 1)]
    for step in range(1, places // 2):
        boards.append(((pivot + step) % circle + 1, (pivot - step) % circle + 1))
    return boards


def pair_round(tournament: Tournament) -> Pairing:
    name = UNSWAPPED if (tournament.system or "").strip().lower() == UNSWAPPED else NAME
    number, length = tournament.rounds_paired + 1, cycle_length(tournament)
    total = scheduled_rounds(tournament)
    if len(tournament.players) < 2:
        raise InputError("A round robin needs at least two players. Add more.")
    if number > total:
        raise InputError(
            f"All {total} rounds of the round robin have been paired. "
            f"To play another cycle, give --cycles {total // length + 1}."
        )
    cycle, row = divmod(number - 1, length)
    if name == NAME and -(-total // length) == 2 and cycle == 0 and row >= length - 2 > 0:
        # FIDE's advice for a double: or two players would have one colour three times running.
        row = 2 * length - 3 - row
    drawn: list[PlayerId | None] = [
        *in_drawn_order([player.id for player in tournament.players], tournament.lots),
        None,
    ]
    games = [
        (drawn[white - 1], drawn[black - 1]) for white, black in berger_round(length + 1, row + 1)
    ]
    if cycle % 2:
        games = [(black, white) for white, black in games]
    return _seat(tournament, Pairing(name, number, (), None), games, cycle)


def _seat(
    tournament: Tournament,
    pairing: Pairing,
    games: list[tuple[PlayerId | None, PlayerId | None]],
    cycle: int,
) -> Pairing:
    """The schedule is never redrawn: a withdrawn player's games are forfeited (C.05 6.6)."""
    number = pairing.round
    excused = {bye.player for bye in tournament.round(number).byes}
    present = {tournament.players[place].id for place in tournament.to_be_paired(number)}
    meetings = Counter(frozenset(game[:2]) for held in tournament.rounds for game in held.games)
    boards: list[Board] = []
    idle, forfeits = [], []
    for white, black in games:
        here = [player for player in (white, black) if player is not None and player in present]
        if white is None or black is None:
            idle += [(player, "rests this round") for player in here]
        elif meetings[frozenset((white, black))] > cycle:
            raise InputError(
                f"The Berger table pairs {tournament.label(white)} with {tournament.label(black)} "
                f"in round {number}, but they have met already, so the earlier rounds followed "
                "another schedule. List the players in the order that was drawn, with the same "
                "--cycles and --lots as before."
            )
        elif len(here) == 2:
            boards.append(Board(len(boards) + 1, white, black))
        elif excused.intersection((white, black)) or any(
            number < tournament.player(player).first_round for player in (white, black)
        ):
            idle += [(player, "opponent is absent") for player in here]
        elif here:
            won = Result.WHITE_WINS_BY_FORFEIT if here == [white] else Result.BLACK_WINS_BY_FORFEIT
            forfeits.append(Game(white, black, won))
            idle.append((here[0], "wins by forfeit"))
        else:
            forfeits.append(Game(white, black, Result.DOUBLE_FORFEIT))
    return pairing._replace(boards=tuple(boards), idle=tuple(idle), forfeits=tuple(forfeits))
