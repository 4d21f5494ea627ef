"""The next round of a round robin (C.05 Annex 1). Results never change its schedule."""

from upfloat.errors import InputError
from upfloat.model import Board, Game, Pairing, Tournament, remedies
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.model.round import by_forfeit
from upfloat.model.tournament import present_in
from upfloat.schedules.berger import cycle_length, fixtures, scheduled_rounds, table_rounds


def pair_round(tournament: Tournament, pins: Pins = NO_PINS) -> Pairing:
    number, total = tournament.rounds_paired + 1, scheduled_rounds(tournament)
    if len(tournament.players) < 2:
        raise InputError("A round robin needs at least two players. Add more.")
    if number > total:
        raise InputError(
            f"All {total} rounds of the round robin have been paired, so the next would begin "
            f"cycle {total // cycle_length(tournament) + 1}. " + remedies.ANOTHER_CYCLE
        )
    for played, game, due in table_rounds(tournament):
        if due >= number:
            raise InputError(
                f"{tournament.label(game.white)} and {tournament.label(game.black)} met in round "
                f"{played}, but the Berger table has that game in round {due}. List the same "
                "players in the same order as when round 1 was paired: a round robin cannot take "
                f"a late entry. {remedies.SAME_DRAW}"
            )
    excused = {bye.player for bye in tournament.round(number).byes}
    present = present_in(tournament, number)
    boards: list[Board] = []
    idle, forfeits = [], []
    for white, black in fixtures(tournament, number):
        here = [player for player in (white, black) if player is not None and player in present]
        if white is None or black is None:
            idle += [(player, "rests this round") for player in here]
        elif len(here) == 2:
            boards.append(Board(len(boards) + 1, white, black))
        elif excused.intersection((white, black)) or any(
            number < tournament.player(player).first_round for player in (white, black)
        ):
            idle += [(player, "opponent is absent") for player in here]
        else:  # C.05 6.6
            forfeits.append(Game(white, black, by_forfeit(white in here, black in here)))
            idle += [(player, "wins by forfeit") for player in here]
    return Pairing(
        tournament.spec.name,
        number,
        tuple(boards),
        None,
        idle=tuple(idle),
        forfeits=tuple(forfeits),
    )
