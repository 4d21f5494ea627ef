"""A knockout: the next game of every match that is still undecided."""

from upfloat.errors import InputError
from upfloat.model import Board, Pairing, PlayerId, Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.model.tournament import present_in
from upfloat.schedules.knockout import KnockoutBracket


def pair_round(tournament: Tournament, pins: Pins = NO_PINS) -> Pairing:
    number = tournament.rounds_paired + 1
    bracket = KnockoutBracket(tournament, number - 1)
    if not bracket.stages:
        raise InputError("A knockout needs at least two players. Add more.")
    stage = bracket.stages[-1]
    bracket.check()
    third = bracket.third_place
    matches = [*stage, third] if third and third.games and third.winner is None else stage
    winners = [match.winner for match in matches if match.winner is not None]
    if len(stage) == 1 and len(winners) == len(matches):
        raise InputError(f"The knockout is over: {tournament.label(winners[0])} has won the final.")

    present = present_in(tournament, number)
    idle: dict[PlayerId, str] = {
        player.id: "knocked out" for player in tournament.players if player.id in present
    }
    boards: list[Board] = []
    notes = [f"Stage: {_stage_name(len(stage))}."]
    for match in matches:
        higher, lower = match.players
        if match.winner is not None:
            idle[match.winner] = "is through" if match.games else "goes on without a match"
        elif lower is None or not present.issuperset((higher, lower)):
            idle |= {player: "opponent is absent" for player in match.players if player is not None}
        else:
            white = match.games[-1].black if match.games else higher
            boards.append(Board(len(boards) + 1, white, lower if white == higher else higher))
            del idle[higher], idle[lower]
            notes += [bracket.still_level(match)] if match.games else []
    if third and not third.games and third.winner is None:
        notes.append(f"{bracket.both(third)} may play for third place.")
    reasons = tuple((player, why) for player, why in idle.items() if player in present)
    return Pairing(
        tournament.spec.name, number, tuple(boards), None, notes=tuple(notes), idle=reasons
    )


def _stage_name(matches: int) -> str:
    names = {1: "the final", 2: "the semi-finals", 4: "the quarter-finals"}
    return names.get(matches, f"the round of {2 * matches}")
