"""Virtual points: Baku acceleration (C.04.7), or any that the organiser lists."""

from upfloat.errors import InputError
from upfloat.model import ByeKind, PlayerId, Tournament, VirtualPoints


def virtual_points(tournament: Tournament) -> tuple[VirtualPoints, ...]:
    """Those in force. Listed points take the place of a named method, as in a TRF."""
    if tournament.virtual_points or tournament.acceleration is None:
        return tournament.virtual_points
    return baku(tournament)


def baku(tournament: Tournament) -> tuple[VirtualPoints, ...]:
    scoring = tournament.scoring
    if scoring.win != 2 * scoring.draw or scoring.loss:
        raise InputError(
            "Baku acceleration needs a win worth two draws and a loss worth nothing "
            "(C.04.7 1.1). Change the scoring, or list the virtual points yourself."
        )
    if tournament.total_rounds is None:
        raise InputError("Baku acceleration needs the number of rounds. Give it with --rounds.")
    accelerated = -(-tournament.total_rounds // 2)  # 1.4
    in_full = -(-accelerated // 2)
    group_a = _group_a(tournament)
    stages = (
        VirtualPoints(group_a, scoring.win, 1, in_full),
        VirtualPoints(group_a, scoring.draw, in_full + 1, accelerated),
    )
    return tuple(stage for stage in stages if group_a and stage.first_round <= stage.last_round)


def _group_a(tournament: Tournament) -> tuple[PlayerId, ...]:
    """The top half of round 1's field (1.2), and late entries who rank among them (1.3)."""
    first = tournament.round(1)
    starters = {bye.player for bye in first.byes if bye.kind is ByeKind.PAIRING_ALLOCATED}
    if first.games:
        starters.update(player for game in first.games for player in (game.white, game.black))
    else:
        starters.update(tournament.players[place].id for place in tournament.to_be_paired(1))
    places = [place for place, player in enumerate(tournament.players) if player.id in starters]
    if not places:
        return ()
    last = places[min(2 * -(-len(places) // 4), len(places)) - 1]
    return tuple(player.id for player in tournament.players[: last + 1])
