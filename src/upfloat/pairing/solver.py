"""What a system's solver must do, and the checks that come before any solver is called."""

from typing import TYPE_CHECKING, Protocol

from upfloat.errors import InputError
from upfloat.model import Pairing, Result, Tournament, remedies
from upfloat.model.matches import is_second_game
from upfloat.model.pairing import Pins
from upfloat.model.player import counted

if TYPE_CHECKING:  # a round robin or a knockout starts faster without them
    from upfloat.pairing.graph import PairingGraph
    from upfloat.pairing.round_input import RoundInput


class Solver(Protocol):
    """The half of an engine that pairs. In a team event it is given `Tournament.entrants`."""

    def pair_round(self, tournament: Tournament, pins: Pins) -> Pairing:
        """Return the next round. Only a Swiss system is ever given pins."""

    def prepare_round(
        self, tournament: Tournament, pins: Pins
    ) -> "tuple[RoundInput, PairingGraph]":
        """Return who plays in a Swiss round, and which of the unpinned players may meet."""


def pair_with(solver: Solver, tournament: Tournament, pins: Pins, adjourn: bool) -> Pairing:
    """Check that the event is ready for its next round, and then have the solver pair it."""
    tournament = tournament.entrants
    chosen = tournament.spec
    if chosen.for_teams and tournament.entrant != "team":
        raise InputError(
            f"The system {tournament.system_key} pairs teams, and this is no team event. "
            "Choose another, or give the teams: as a TRF's 310 records, or one team a line."
        )
    number = tournament.rounds_paired + 1
    if tournament.total_rounds is not None and number > tournament.total_rounds:
        raise InputError(
            f"Round {number - 1} has been paired already, and the event ends with round "
            f"{tournament.total_rounds}. {remedies.PLAY_ON}"
        )
    if (tournament.acceleration or tournament.virtual_points) and not chosen.accelerates:
        raise InputError(
            f"The event is accelerated, which its system does not allow ({chosen.title}). "
            + remedies.NO_ACCELERATION
        )
    notes = _unfinished_games(tournament, adjourn) if waits_for_results(tournament, number) else []
    pairing = solver.pair_round(tournament, pins)
    return pairing._replace(notes=(*notes, *pairing.notes))


def waits_for_results(tournament: Tournament, number: int) -> bool:
    """Whether the pairing of this round depends on the results before it."""
    return not (tournament.spec.is_predetermined or is_second_game(tournament.system, number))


def _unfinished_games(tournament: Tournament, adjourn: bool) -> list[str]:
    problems, notes = [], []
    for number in range(1, len(tournament.rounds) + 1):
        games, noun = tournament.unfinished(number), tournament.encounter
        if games:
            count = counted(len(games), f"unfinished {noun}")
            by_board = " on each open board" * (noun == "match")
            notes.append(f"Round {number} has {count}, paired as drawn{by_board} (C.04.2 3.1).")
        problems += [
            f"Round {number}: {tournament.label(game.white)} against "
            f"{tournament.label(game.black)} has no result. {remedies.ADJOURN}"
            for game in games
            if game.result is Result.PENDING and not adjourn
        ]
    if problems:
        raise InputError(*problems)
    return notes
