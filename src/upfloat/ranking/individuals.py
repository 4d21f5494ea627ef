"""The players of a team event, ranked board by board for the board prizes."""

from collections import Counter
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy
from upfloat.model import Player, PlayerId, Team, Tournament
from upfloat.model.checks import is_whole
from upfloat.model.choices import BoardOrder
from upfloat.model.limits import MOST_ROUNDS
from upfloat.model.team.entry import with_forfeits_seated
from upfloat.ranking.encounter import by_score
from upfloat.ranking.games import HALVES
from upfloat.ranking.order import ranks
from upfloat.ranking.standings import Standings, standings

ORDERS = ("points", "performance")


class BoardStanding(NamedTuple):
    """One row of the ranking of a team event's players on one board."""

    board: int
    rank: int | None
    """Among the players of that board. None for one who has too few games."""
    player: Player
    team: Team
    points: Fraction
    """The player's points on all boards, forfeit wins included."""
    games: int
    """Played over the board."""
    performance: int | None
    """None without a game, or after one against an unrated player."""


def board_standings(
    tournament: Tournament,
    by: BoardOrder = "points",
    *,
    min_games: int = 0,
    after: int | None = None,
    unrated: int | None = None,
) -> tuple[BoardStanding, ...]:
    """Rank a team event's players board by board, `by` "points" or "performance".

    A player's board is the one sat at most often; at an Olympiad, the place on the roster.
    `after` and `unrated` are as for `standings`.
    """
    _check_request(tournament, by, min_games)
    unrated = tournament.ties.unrated if unrated is None else unrated
    # Any rating will do for the unrated, since a performance that rests on it is not shown.
    table = standings(tournament, "TPR", after=after, unrated=unrated or 1, individual=True)
    boards = _boards(tournament, table.after)
    teams = {player: team for team in tournament.teams for player in team.players}
    rows = []
    in_list_order = sorted(table, key=lambda row: tournament.number(row.player.id))
    for _, player, points, (rating,) in in_list_order:
        if player.id in boards:
            met = _opponents(table, player.id)
            all_rated = unrated or all(opponent and opponent.rating for opponent in met)
            performance = int(rating) if rating is not None and all_rated else None
            board, team = boards[player.id], teams[player.id]
            rows.append(BoardStanding(board, None, player, team, points, len(met), performance))
    is_rated = all(row.performance is not None for row in rows if row.games >= max(1, min_games))
    if by == "performance" and not is_rated:
        raise InputError(
            Message(
                "board-performance-unrated",
                "A performance needs every opponent's rating, and some have none.",
                remedy=Remedy(
                    "Give unrated players a rating, or rank by points.", setting="unrated"
                ),
            )
        )
    rows.sort(key=lambda row: row.board)
    return tuple(
        row
        for _, own in groupby(rows, lambda row: row.board)
        for row in _ranked(list(own), by, min_games, is_rated)
    )


def _opponents(table: Standings, player: PlayerId) -> list[Player | None]:
    """Return the opponent of each game that was played over the board, and is not annulled."""
    rounds = table.card(player)
    return [game.opponent for game in rounds if game.outcome in HALVES and not game.annulled]


def _check_request(tournament: Tournament, by: str, min_games: int) -> None:
    """Raise if the boards cannot be ranked as asked."""
    if tournament.team_rules is None:
        raise InputError(
            Message(
                "board-standings-without-teams",
                "Standings by board are only for team events.",
            )
        )
    if by not in ORDERS:
        raise InputError(
            Message(
                "unknown-board-order",
                "The boards cannot be ranked by {by!r}. Use {orders:or}.",
                by=by,
                orders=ORDERS,
            )
        )
    if not is_whole(min_games, 0, MOST_ROUNDS):
        raise InputError(
            Message(
                "least-games-out-of-range",
                "The minimum number of games is {given!r}. Give a whole number from 0 to {most}.",
                given=min_games,
                most=MOST_ROUNDS,
            )
        )


def _boards(event: Tournament, after: int) -> dict[PlayerId, int]:
    """Return the board of everybody who has been in a line-up.

    It is the one sat at most often, and of several such the top one.
    """
    seats: dict[PlayerId, Counter[int]] = {}
    for this_round in with_forfeits_seated(event)[:after]:
        for _, lineup in (side for match in this_round.matches for side in match.lineups):
            for board, player in enumerate(lineup, 1):
                if player is not None:
                    seats.setdefault(player, Counter())[board] += 1
    if event.spec.boards_by_roster:
        listed = (enumerate(team.players, 1) for team in event.teams)
        return {player: board for own in listed for board, player in own if player in seats}
    return {player: max(sorted(sat), key=sat.__getitem__) for player, sat in seats.items()}


def moved_between_boards(before: Tournament, after: Tournament) -> dict[PlayerId, tuple[int, int]]:
    """Return the old and the new board of each player who competes for another board prize."""
    rounds = min(before.rounds_paired, after.rounds_paired)
    old, new = _boards(before, rounds), _boards(after, rounds)
    return {
        player: (board, new[player])
        for player, board in old.items()
        if new.get(player, board) != board
    }


def _ranked(
    rows: list[BoardStanding], by: str, min_games: int, is_rated: bool
) -> list[BoardStanding]:
    def merit(row: BoardStanding) -> tuple[object, ...]:
        performance = (row.performance is not None, row.performance or 0)
        if by == "performance":
            return performance, row.games
        return row.points, is_rated and performance

    def best_first(qualified: bool) -> list[list[int]]:
        return by_score(
            {n: merit(row) for n, row in enumerate(rows) if (row.games >= min_games) is qualified}
        )

    ranked = [rows[n]._replace(rank=rank) for rank, n in ranks(best_first(True))]
    return ranked + [rows[n] for level in best_first(False) for n in level]
