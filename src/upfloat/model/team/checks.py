"""What makes teams and their matches sound, and what an arbiter should be warned of."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from upfloat.model import checks
from upfloat.model.limits import HIGHEST_STRENGTH, MOST_ROUNDS
from upfloat.model.player import PlayerId
from upfloat.model.points import in_parts, show_parts
from upfloat.model.record import TournamentRecord
from upfloat.model.round import Match, Outcome, Round, TeamId
from upfloat.model.team.scores import Scorer, Tally

_MOST_DOUBTS = 10
_FORFEITS = (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS)


def require_sound(event: TournamentRecord) -> None:
    """In stages, since each takes the one before it for granted."""
    checks.require(_roster_problems(event))
    if event.team_rules is None:
        if event.team_adjustments or any(it.matches or it.team_byes for it in event.rounds):
            checks.require(["Only a team event has matches and team byes. Give team_rules."])
        return
    numbers = range(1, len(event.rounds) + 1)
    checks.require(problem for number in numbers for problem in _round_problems(event, number))
    scorer = Scorer(event)
    checks.require(
        f"Round {number}: {_versus(event, tally.match)} {problem}"
        for number in numbers
        if any(match.score or match.forfeit for match in event.round(number).matches)
        for tally in scorer.tallies(number)
        for problem in _score_problems(event, scorer, tally)
    )


def team_problems(event: TournamentRecord) -> Iterator[str]:
    as_players = [team.as_player() for team in event.teams]
    yield from checks.player_problems(as_players, "team")
    for place, team in enumerate(event.teams, 1):
        yield from checks.text_problems(team.nickname, f"The nickname of team {place}")
        if team.strength is not None and not checks.is_whole(team.strength, 0, HIGHEST_STRENGTH):
            yield (
                f"Team {place} ({team.name}) has the strength {team.strength!r}. "
                f"Give a whole number from 0 to {HIGHEST_STRENGTH}, or none."
            )


def _roster_problems(event: TournamentRecord) -> Iterator[str]:
    players = {player.id for player in event.players}
    home: dict[PlayerId, TeamId] = {}
    for team in event.teams:
        name = event.team_label(team.id)
        if strays := list(checks.unknown_players(team.players, players, f"Team {name}")):
            yield from strays
            continue
        for player in team.players:
            if player in home:
                first = event.team_label(home[player])
                where = f"twice in team {name}" if first == name else f"in teams {first} and {name}"
                yield f"Player {event.label(player)} is {where}. Keep only one entry."
            home[player] = team.id
    teams = {team.id for team in event.teams}
    for change in event.team_adjustments:
        yield from checks.unknown_players([change.team], teams, "An adjustment", "team")
        if not checks.is_whole(change.round, 0, MOST_ROUNDS):
            yield f"An adjustment is for round {change.round!r}. Give a round, or 0."


def _round_problems(event: TournamentRecord, number: int) -> Iterator[str]:
    held, teams = event.round(number), {team.id for team in event.teams}
    listed = [team for match in held.matches for team in match[:2]]
    listed += [bye.player for bye in held.team_byes]
    if strays := list(checks.unknown_players(listed, teams, f"Round {number}", "team")):
        yield from strays
        return
    for team in [team for team, times in Counter(listed).items() if times > 1]:
        yield (
            f"Round {number} has team {event.team_label(team)} more than once. "
            "A team has one match or one bye in a round: remove the other."
        )
    opponents: dict[PlayerId | None, PlayerId] = {game.white: game.black for game in held.games}
    opponents |= {game.black: game.white for game in held.games}
    for match in held.matches:
        problems = [
            f"Round {number}: the line-up of team {event.team_label(team)} {problem}"
            for team, lineup in match.lineups
            for problem in _lineup_problems(event, team, lineup)
        ]
        yield from problems
        boards = () if problems else zip(match.white_lineup, match.black_lineup, strict=False)
        for board, (one, other) in enumerate(boards, 1):
            due = (None, None) if None in (one, other) else (other, one)
            if (opponents.get(one), opponents.get(other)) != due:
                yield (
                    f"Round {number}: in {_versus(event, match)}, the games do not agree with the "
                    f"line-ups on board {board}. Mend one or the other."
                )


def _lineup_problems(
    event: TournamentRecord, team: TeamId, lineup: tuple[PlayerId | None, ...]
) -> Iterator[str]:
    boards = event.team_rules.boards if event.team_rules else 0
    if lineup and len(lineup) != boards:
        yield f"has {len(lineup)} boards, but a match has {boards}."
        return
    named, roster = [it for it in lineup if it is not None], event.team(team).players
    if strays := [player for player in named if player not in roster]:
        is_known = any(strays[0] == player.id for player in event.players)
        who = event.label(strays[0]) if is_known else repr(strays[0])
        yield f"has player {who}, who is not on its roster. Add the player to it."
    elif len(set(named)) < len(named):
        yield f"has {event.label(max(named, key=named.count))} on two boards."


def _score_problems(event: TournamentRecord, scorer: Scorer, tally: Tally) -> Iterator[str]:
    match, outcomes = tally.match, {board[0].outcome for board in tally.boards}
    sums = [sum(board[team].points for board in tally.boards) for team in (0, 1)]
    if match.forfeit and not outcomes <= set(_FORFEITS):
        yield "is given as forfeited, but has games. Take back the forfeit, or forfeit them too."
    elif match.forfeit and any(
        board[team].outcome is Outcome.FORFEIT_WIN
        for team, outcome in enumerate(match.forfeit.outcomes)
        for board in tally.boards
        if outcome is Outcome.FORFEIT_LOSS
    ):
        yield "is given as forfeited by a team that won a board. Mend one or the other."
    if not match.score:
        return
    scoring, stated = event.scoring, tally.game_points
    most = max(map(sum, scoring.games_in_parts.values()))
    best = in_parts(max(scoring.win, scoring.black_win, scoring.forfeit_win))
    still_open = sum(board[0].outcome is Outcome.PENDING for board in tally.boards)
    left = still_open if tally.boards else scorer.rules.boards
    owed = [said - known for said, known in zip(stated, sums, strict=True)]
    if min(owed) >= 0 and max(owed) <= left * best and sum(owed) <= left * most:
        return
    if tally.boards:
        so_far = f", with {still_open} to finish" if still_open else ""
        yield (
            f"is given as {_shown(stated)}, but its boards come to {_shown(sums)}{so_far}. "
            "Mend one or the other."
        )
    else:
        yield (
            f"is given as {_shown(stated)}, which {left} boards cannot make. "
            "Mend the score, or the number of boards."
        )


def _shown(parts: list[int] | tuple[int, int]) -> str:
    return "-".join(map(show_parts, parts))


def _versus(event: TournamentRecord, match: Match) -> str:
    return f"the match {event.team_label(match.white)} against {event.team_label(match.black)}"


def doubts(event: TournamentRecord) -> list[str]:
    """What is allowed, since it happens, but may be a slip or break the event's rules."""
    found = [
        doubt
        for number, held in enumerate(event.rounds if event.team_rules else (), 1)
        for doubt in _round_doubts(event, number, held)
    ]
    more = len(found) - _MOST_DOUBTS
    return [*found[:_MOST_DOUBTS], f"... and {more} more such warnings."] if more > 0 else found


def _round_doubts(event: TournamentRecord, number: int, held: Round) -> Iterator[str]:
    seated: set[PlayerId | None] = set()
    for match in held.matches:
        for team, lineup in match.lineups:
            seated.update(lineup)
            yield from lineup_doubts(event, number, team, lineup)
    for game in held.games:
        if game.white not in seated:
            yield (
                f"Round {number}: the game {event.label(game.white)} against "
                f"{event.label(game.black)} is on no board of a match, and counts for no team."
            )


def lineup_doubts(
    event: TournamentRecord, number: int, team: TeamId, lineup: tuple[PlayerId | None, ...]
) -> Iterator[str]:
    rank = event.team(team).players.index
    named = [player for player in lineup if player is not None]
    for upper, lower in pairwise(named):
        if rank(upper) > rank(lower):
            yield (
                f"Round {number}: the line-up of team {event.team_label(team)} is out of roster "
                f"order, with {event.label(upper)} above {event.label(lower)}."
            )
            return
