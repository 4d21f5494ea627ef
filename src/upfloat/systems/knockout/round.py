"""A knockout: the next game of every match that is still undecided."""

from collections.abc import Iterator

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy, template
from upfloat.model import Board, Pairing, Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.model.tournament import present_in
from upfloat.pairing import idle
from upfloat.schedules.knockout import KnockoutBracket, KnockoutMatch

_STAGES = {
    1: template("Stage: the final."),
    2: template("Stage: the semi-finals."),
    4: template("Stage: the quarter-finals."),
}


def pair_round(tournament: Tournament, pins: Pins = NO_PINS) -> Pairing:
    """Return the next game of each undecided match. Colours alternate within a match."""
    number = tournament.rounds_paired + 1
    bracket = KnockoutBracket(tournament, number - 1)
    matches = _current_matches(tournament, bracket)
    present = present_in(tournament, number)
    reasons = {player.id: idle.KNOCKED_OUT for player in tournament.players if player.id in present}
    boards: list[Board] = []
    replays = []
    for match in matches:
        higher, lower = match.players
        if match.winner is not None:
            reasons[match.winner] = idle.IS_THROUGH if match.games else idle.WALKOVER
        elif lower is None or not present.issuperset((higher, lower)):
            reasons |= {
                player: idle.OPPONENT_ABSENT for player in match.players if player is not None
            }
        else:
            white = match.games[-1].black if match.games else higher
            boards.append(Board(len(boards) + 1, white, lower if white == higher else higher))
            del reasons[higher], reasons[lower]
            if match.games:
                replays.append(match)
    return Pairing(
        tournament.spec.name,
        number,
        tuple(boards),
        None,
        notes=tuple(_notes(bracket, replays)),
        idle=tuple((player, why) for player, why in reasons.items() if player in present),
    )


def _current_matches(tournament: Tournament, bracket: KnockoutBracket) -> list[KnockoutMatch]:
    """Return the latest stage, with any open match for third place. Raise if none is left."""
    if not bracket.stages:
        raise InputError(
            Message(
                "knockout-needs-two",
                "A knockout needs at least two players.",
                remedy=Remedy("Add more players."),
            )
        )
    bracket.check()
    stage, third = bracket.stages[-1], bracket.third_place
    if third and third.games and third.winner is None:
        return [*stage, third]
    if len(stage) == 1 and (winner := stage[0].winner) is not None:
        raise InputError(
            Message(
                "knockout-is-over",
                "The knockout is over: {winner} has won the final.",
                winner=tournament.named(winner),
            )
        )
    return stage


def _notes(bracket: KnockoutBracket, replays: list[KnockoutMatch]) -> Iterator[Message]:
    """Yield the name of the stage, and who plays again or may play for third place."""
    matches = len(bracket.stages[-1])
    stage = _STAGES.get(matches, template("Stage: the round of {places}."))
    yield Message("knockout-stage", stage, places=2 * matches)
    yield from map(bracket.still_level, replays)
    if (third := bracket.third_place) and not third.games and third.winner is None:
        yield Message(
            "may-play-for-third",
            "{players} may play for third place.",
            players=bracket.names(third),
        )
