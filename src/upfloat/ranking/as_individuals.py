"""A team event as an event of its players, so that they can be ranked in one table."""

from collections.abc import Iterator

from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model import Game, PlayerId, Result, Round, Tournament
from upfloat.model.team.entry import with_forfeits_seated
from upfloat.model.team.players import TeamPlayers
from upfloat.ranking.editions import LATEST
from upfloat.ranking.standings_notes import on_unranked
from upfloat.ranking.team_result_table import Matches, TeamResultTable


def as_individuals(event: Tournament, unrated: int | None) -> Tournament:
    """Return the event without its matches, to be ranked by performance and wins.

    The players met as their teams did, so Buchholz would not do.
    """
    is_rated = unrated or all(player.rating for player in event.players)
    return TeamPlayers(
        event.players,
        [
            Round(_counted_games(this_round), this_round.byes)
            for this_round in with_forfeits_seated(event)
        ],
        name=event.name,
        total_rounds=event.total_rounds,
        scoring=event.scoring.replace(full_point_bye=event.scoring.forfeit_win),
        adjustments=event.adjustments,
        tiebreaks=("TPR", "WON") if is_rated else ("WON",),
        details=event.details,
        teams=event.teams,
        notes=event.notes,
    )


def _counted_games(this_round: Round) -> list[Game]:
    """Return the games, without the boards that are left blank in a match that has its score."""
    decided = {
        player
        for match in this_round.matches
        if match.score
        for player in (*match.white_lineup, *match.black_lineup)
    }
    return [
        game
        for game in this_round.games
        if game.result is not Result.PENDING or game.white not in decided
    ]


def annulled_seats(
    event: Tournament, after: int
) -> tuple[set[tuple[int, PlayerId]], list[Message]]:
    """Return the round and the player of each seat in an annulled match, and notes that say why.

    The matches of a team that leaves a round robin early count for nobody (C.05 6.6).
    """
    if not event.spec.is_predetermined:
        return set(), []
    table = TeamResultTable(Matches(event), after, LATEST)
    gone = {table.tournament.players[place].id for place in table.annulled}
    seats = {
        (number, player)
        for number, this_round in enumerate(with_forfeits_seated(event), 1)
        for match in this_round.matches
        if not gone.isdisjoint((match.white, match.black))
        for player in (*match.white_lineup, *match.black_lineup)
        if player is not None
    }
    return seats, [note for note in on_unranked(table) if note.code == "standings-annulled"]


def missing_boards(event: Tournament, after: int) -> Iterator[Message]:
    """Yield a note on the matches that have only a score, or raise if there are no others."""
    rounds = event.rounds[:after]
    bare = 0
    for this_round in rounds:
        playing = {player for game in _counted_games(this_round) for player in game.sides}
        bare += sum(
            bool(match.score) and playing.isdisjoint(match.white_lineup)
            for match in this_round.matches
        )
    if not event.players or (bare and not any(this_round.games for this_round in rounds)):
        raise InputError(
            Message(
                "no-board-results",
                "Only match scores were entered, so the players cannot be ranked. Enter the "
                "players of each team, and the result of each board.",
            )
        )
    if bare:
        yield Message.plural(
            "matches-without-boards",
            "{count} match is left out, because it has a score but no results for its boards.",
            "{count} matches are left out, because they have a score but no results for their "
            "boards.",
            count=bare,
        )
