"""Virtual points: Baku acceleration (C.04.7), the classic kind, or any that the organiser lists."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy
from upfloat.model import ByeKind, PlayerId, Tournament, VirtualPoints
from upfloat.model.matches import games_a_match
from upfloat.model.tournament import present_in
from upfloat.pairing.round_counts import GIVE_ROUNDS


def virtual_points(tournament: Tournament) -> tuple[VirtualPoints, ...]:
    """Return the virtual points in force. Listed points replace a named method, as in a TRF."""
    if tournament.virtual_points or tournament.acceleration is None:
        return tournament.virtual_points
    return by_method(tournament)


def by_method(tournament: Tournament) -> tuple[VirtualPoints, ...]:
    """Return the virtual points that the event's method of acceleration gives."""
    return classic(tournament) if tournament.acceleration == "classic" else baku(tournament)


def classic(tournament: Tournament) -> tuple[VirtualPoints, ...]:
    """Return the points of a win for the top half, while rounds 1 and 2 are paired."""
    top_half = _top(tournament, lambda starters: starters // 2)
    return (_stage(tournament, top_half, tournament.scoring.win, 1, 2),) if top_half else ()


def baku(tournament: Tournament) -> tuple[VirtualPoints, ...]:
    """Return the virtual points of Baku acceleration (C.04.7).

    Raise if the event cannot have it.
    """
    scoring = tournament.scoring
    if scoring.win != 2 * scoring.draw or scoring.loss:
        raise InputError(
            Message(
                "baku-needs-usual-scoring",
                "Baku acceleration can only be used if a win is worth two draws and a loss is "
                "worth nothing (C.04.7 1.1).",
                remedy=Remedy("Change the scoring, or list the virtual points yourself."),
            )
        )
    if tournament.total_rounds is None:
        raise InputError(
            Message(
                "baku-needs-rounds",
                "Baku acceleration needs the number of rounds.",
                remedy=GIVE_ROUNDS,
            )
        )
    accelerated = ceil(tournament.total_rounds / games_a_match(tournament.system) / 2)  # 1.4
    in_full = ceil(accelerated / 2)
    group_a = _top(tournament, lambda starters: min(2 * ceil(starters / 4), starters))  # 1.2
    stages = (
        _stage(tournament, group_a, scoring.win, 1, in_full),
        _stage(tournament, group_a, scoring.draw, in_full + 1, accelerated),
    )
    return tuple(stage for stage in stages if group_a and stage.first_round <= stage.last_round)


def _stage(
    tournament: Tournament, players: tuple[PlayerId, ...], points: Fraction, first: int, last: int
) -> VirtualPoints:
    """Return virtual points for a span of the Handbook's rounds.

    Where such a round is a match, it spans all its games, and is worth the points of them all.
    """
    games = games_a_match(tournament.system)
    return VirtualPoints(players, games * points, games * (first - 1) + 1, games * last)


def _top(tournament: Tournament, share: Callable[[int], int]) -> tuple[PlayerId, ...]:
    """Return a share of round 1's field, and the late entries who rank among them (C.04.7 1.3)."""
    first = tournament.round(1)
    starters = {bye.player for bye in first.byes if bye.kind is ByeKind.PAIRING_ALLOCATED}
    if first.games:
        starters.update(player for game in first.games for player in (game.white, game.black))
    else:
        starters.update(present_in(tournament, 1))
    places = [place for place, player in enumerate(tournament.players) if player.id in starters]
    top = places[: share(len(places))]
    return tuple(player.id for player in tournament.players[: top[-1] + 1]) if top else ()
