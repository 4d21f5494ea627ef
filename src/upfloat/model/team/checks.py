"""What makes teams and their matches sound, and what an arbiter should be warned of."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from upfloat.messages import Message, template
from upfloat.model import checks
from upfloat.model.limits import HIGHEST_STRENGTH
from upfloat.model.matches import round_title
from upfloat.model.player import PlayerId, is_id
from upfloat.model.player_checks import player_problems
from upfloat.model.points import in_parts, show_parts
from upfloat.model.record import TournamentRecord
from upfloat.model.round import Match, Outcome, Round, TeamId
from upfloat.model.team.scores import Scorer, Tally

_MOST_DOUBTS = 10
_FORFEITS = (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS)


def require_sound(event: TournamentRecord) -> None:
    """Raise `InputError` unless the rosters, line-ups and scores agree with each other.

    It checks in stages, since each takes the one before it for granted.
    """
    checks.require(_roster_problems(event))
    if event.team_rules is None:
        if event.team_adjustments or any(
            this_round.matches or this_round.team_byes for this_round in event.rounds
        ):
            checks.require(
                [
                    Message(
                        "matches-without-team-rules",
                        "Only a team event has matches and team byes. Give team_rules.",
                    )
                ]
            )
        return
    numbers = range(1, len(event.rounds) + 1)
    checks.require(problem for number in numbers for problem in _round_problems(event, number))
    scorer = Scorer(event)
    checks.require(
        problem
        for number in numbers
        if any(match.score or match.forfeit for match in event.round(number).matches)
        for tally in scorer.tallies(number)
        for problem in _score_problems(event, number, scorer, tally)
    )


def team_problems(event: TournamentRecord) -> Iterator[Message]:
    """Yield what is wrong with the list of teams."""
    as_players = [team.as_player() for team in event.teams]
    yield from player_problems(as_players, is_team=True)
    for place, team in enumerate(event.teams, 1):
        if not checks.is_plain_text(team.nickname):
            yield from checks.text_problems(
                team.nickname,
                Message("name-team-nickname", "The nickname of team {number}", number=place),
            )
        if team.strength is not None and not checks.is_whole(team.strength, 0, HIGHEST_STRENGTH):
            yield Message(
                "bad-team-strength",
                "Team {number} ({name}) has the strength {value!r}. Give a whole number from 0 to "
                "{highest}, or none.",
                number=place,
                name=team.name,
                value=team.strength,
                highest=HIGHEST_STRENGTH,
            )


def _roster_problems(event: TournamentRecord) -> Iterator[Message]:
    players = {player.id for player in event.players}
    home: dict[PlayerId, TeamId] = {}
    for team in event.teams:
        if not all(is_id(player) and player in players for player in team.players):
            yield from checks.unknown_ids(team.players, players, event.named_team(team.id))
            continue
        for player in team.players:
            if player in home:
                yield Message(
                    "player-on-two-rosters",
                    template("{player} is twice in {team}. Keep only one entry.")
                    if home[player] == team.id
                    else template(
                        "{player} is in both {first_team} and {team}. Keep only one entry."
                    ),
                    player=event.named(player),
                    first_team=event.named_team(home[player]),
                    team=event.named_team(team.id),
                )
            home[player] = team.id
    teams = {team.id for team in event.teams}
    for change in event.team_adjustments:
        yield from checks.unknown_ids([change.team], teams, checks.AN_ADJUSTMENT, is_team=True)
        yield from checks.adjustment_round_problems(change.round)


def _round_problems(event: TournamentRecord, number: int) -> Iterator[Message]:
    this_round, teams = event.round(number), {team.id for team in event.teams}
    listed = [team for match in this_round.matches for team in match.sides]
    listed += [bye.player for bye in this_round.team_byes]
    if not all(is_id(team) and team in teams for team in listed):
        yield from checks.unknown_ids(listed, teams, round_title(None, number), is_team=True)
        return
    for team in [team for team, times in Counter(listed).items() if times > 1]:
        yield Message(
            "team-twice-in-round",
            "Round {round} has {team} more than once. A team has one match or one bye in a round: "
            "remove the other.",
            round=number,
            team=event.named_team(team),
        )
    yield from _board_problems(event, number)


def _board_problems(event: TournamentRecord, number: int) -> Iterator[Message]:
    """Yield what is wrong with a round's line-ups, and where its games do not follow them."""
    this_round = event.round(number)
    opponents: dict[PlayerId | None, PlayerId] = {
        game.white: game.black for game in this_round.games
    }
    opponents |= {game.black: game.white for game in this_round.games}
    for match in this_round.matches:
        problems = [
            problem
            for team, lineup in match.lineups
            for problem in _lineup_problems(event, number, team, lineup)
        ]
        yield from problems
        boards = () if problems else zip(match.white_lineup, match.black_lineup, strict=False)
        for board, (one, other) in enumerate(boards, 1):
            due = (None, None) if None in (one, other) else (other, one)
            if (opponents.get(one), opponents.get(other)) != due:
                yield Message(
                    "games-differ-from-lineups",
                    "Round {round}: in the match {white} against {black}, the games do not agree "
                    "with the line-ups on board {board}. Correct one or the other.",
                    board=board,
                    **_match_params(event, number, match),
                )


def _lineup_problems(
    event: TournamentRecord, number: int, team: TeamId, lineup: tuple[PlayerId | None, ...]
) -> Iterator[Message]:
    boards = event.team_rules.boards if event.team_rules else 0
    if lineup and len(lineup) != boards:
        yield Message(
            "lineup-wrong-length",
            "Round {round}: the line-up of {team} has {given} boards, but a match has {boards}.",
            round=number,
            team=event.named_team(team),
            given=len(lineup),
            boards=boards,
        )
        return
    named, roster = [player for player in lineup if player is not None], event.team(team).players
    if strays := [player for player in named if player not in roster]:
        is_known = any(strays[0] == player.id for player in event.players)
        who = event.named(strays[0]) if is_known else repr(strays[0])
        yield Message(
            "lineup-not-on-roster",
            "Round {round}: the line-up of {team} has {player}, who is not on its roster. Add the "
            "player to it.",
            round=number,
            team=event.named_team(team),
            player=who,
        )
    elif len(set(named)) < len(named):
        yield Message(
            "lineup-player-twice",
            "Round {round}: the line-up of {team} has {player} on two boards.",
            round=number,
            team=event.named_team(team),
            player=event.named(max(named, key=named.count)),
        )


def _score_problems(
    event: TournamentRecord, number: int, scorer: Scorer, tally: Tally
) -> Iterator[Message]:
    match, outcomes = tally.match, {board[0].outcome for board in tally.boards}
    sums = [sum(board[team].points for board in tally.boards) for team in (0, 1)]
    if match.forfeit and not outcomes <= set(_FORFEITS):
        yield Message(
            "forfeited-match-has-games",
            "Round {round}: the match {white} against {black} is marked as forfeited, but has "
            "games. Remove the forfeit, or mark the games as forfeited too.",
            **_match_params(event, number, match),
        )
    elif match.forfeit and any(
        board[team].outcome is Outcome.FORFEIT_WIN
        for team, outcome in enumerate(match.forfeit.outcomes)
        for board in tally.boards
        if outcome is Outcome.FORFEIT_LOSS
    ):
        yield Message(
            "forfeiting-team-won-board",
            "Round {round}: the match {white} against {black} is given as forfeited by a team "
            "that won a board. Correct one or the other.",
            **_match_params(event, number, match),
        )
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
    if not tally.boards:
        text = template(
            "Round {round}: the match {white} against {black} has the score {score}, which is "
            "impossible on {boards} boards. Correct the score, or the number of boards."
        )
    elif still_open:
        text = template(
            "Round {round}: the match {white} against {black} has the score {score}, but its "
            "boards add up to {total}, with {boards} still to finish. Correct the score or the "
            "boards."
        )
    else:
        text = template(
            "Round {round}: the match {white} against {black} has the score {score}, but its "
            "boards add up to {total}. Correct the score or the boards."
        )
    yield Message(
        "score-differs-from-boards",
        text,
        score=_shown(stated),
        total=_shown(sums),
        boards=left,
        **_match_params(event, number, match),
    )


def _shown(parts: list[int] | tuple[int, int]) -> str:
    return "-".join(map(show_parts, parts))


def _match_params(event: TournamentRecord, number: int, match: Match) -> dict[str, Any]:
    """Return the parameters by which a message names a match."""
    white, black = map(event.named_team, match.sides)
    return {"round": number, "white": white, "black": black}


def doubts(event: TournamentRecord) -> list[Message]:
    """Return warnings of what is allowed, but may be a slip or break the event's rules."""
    found = [
        doubt
        for number, this_round in enumerate(event.rounds if event.team_rules else (), 1)
        for doubt in _round_doubts(event, number, this_round)
    ]
    more = len(found) - _MOST_DOUBTS
    if more <= 0:
        return found
    return [
        *found[:_MOST_DOUBTS],
        Message("more-team-warnings", "... and {count} more such warnings.", count=more),
    ]


def _round_doubts(event: TournamentRecord, number: int, this_round: Round) -> Iterator[Message]:
    seated: set[PlayerId | None] = set()
    for match in this_round.matches:
        for team, lineup in match.lineups:
            seated.update(lineup)
            yield from lineup_doubts(event, number, team, lineup)
    for game in this_round.games:
        if game.white not in seated:
            yield Message(
                "game-on-no-board",
                "Round {round}: the game {white} against {black} is not part of any match, so it "
                "does not count for a team.",
                round=number,
                white=event.named(game.white),
                black=event.named(game.black),
            )


def lineup_doubts(
    event: TournamentRecord, number: int, team: TeamId, lineup: tuple[PlayerId | None, ...]
) -> Iterator[Message]:
    """Yield a warning if a line-up is not in the order of the team's roster."""
    rank = event.team(team).players.index
    named = [player for player in lineup if player is not None]
    for upper, lower in pairwise(named):
        if rank(upper) > rank(lower):
            yield Message(
                "lineup-out-of-order",
                "Round {round}: the line-up of {team} is out of roster order, with {upper} above "
                "{lower}.",
                round=number,
                team=event.named_team(team),
                upper=event.named(upper),
                lower=event.named(lower),
            )
            return
