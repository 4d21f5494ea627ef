"""A team event as an event of its players, so that they can be ranked in one table."""

from collections.abc import Iterator

from upfloat.errors import InputError
from upfloat.model import Round, Tournament
from upfloat.model.player import counted
from upfloat.model.team.entry import with_forfeits_seated
from upfloat.model.team.players import TeamPlayers


def as_individuals(event: Tournament, unrated: int | None) -> Tournament:
    """Without what is the teams'. The players met as their teams did, so Buchholz would not do."""
    is_rated = unrated or all(player.rating for player in event.players)
    return TeamPlayers(
        event.players,
        [Round(held.games, held.byes) for held in with_forfeits_seated(event)],
        name=event.name,
        total_rounds=event.total_rounds,
        scoring=event.scoring.replace(full_point_bye=event.scoring.forfeit_win),
        adjustments=event.adjustments,
        tiebreaks=("TPR", "WON") if is_rated else ("WON",),
        details=event.details,
        teams=event.teams,
        notes=event.notes,
    )


def missing_boards(event: Tournament, after: int) -> Iterator[str]:
    """A note on the matches that have only a score; an error if there are no others."""
    rounds = event.rounds[:after]
    bare = sum(
        bool(match.score) and not (match.white_lineup and match.black_lineup)
        for held in rounds
        for match in held.matches
    )
    if not event.players or (bare and not any(held.games for held in rounds)):
        raise InputError(
            "The results are by match only, so the players cannot be ranked. "
            "Give the teams' rosters, and the result of each board."
        )
    if bare:
        yield f"Left out: {counted(bare, 'match')} with a score and no results of boards."
