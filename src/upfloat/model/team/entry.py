"""Entering line-ups and the results of matches."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model.frozen import each_of
from upfloat.model.player import PlayerId
from upfloat.model.points import in_parts, show_points, to_points
from upfloat.model.record import MatchResult, TournamentRecord
from upfloat.model.round import (
    A_RESULT,
    Bye,
    ByeKind,
    Game,
    Match,
    Outcome,
    Result,
    Round,
    TeamId,
    one_of,
)
from upfloat.model.team import TeamRules

Lineup = tuple[PlayerId | None, ...]

_BY_OUTCOMES = {result.outcomes: result for result in Result}
_RESULT_TEXTS = {result.value for result in Result}


def turned(result: Result) -> Result:
    """Return a result as it reads from the other side of the board."""
    white, black = result.outcomes
    return _BY_OUTCOMES[black, white]


def default_lineup(event: TournamentRecord, number: int, team: TeamId, boards: int) -> Lineup:
    """Return the first players of the roster who take part in this round."""
    present = [
        player for player in event.team(team).players if event.player(player).takes_part_in(number)
    ]
    return (*present, *[None] * boards)[:boards]


def with_forfeits_seated(event: TournamentRecord) -> list[Round]:
    """Return the rounds, with the usual line-ups in each forfeited match that was given none.

    The players then score alike, whether or not the arbiter entered the line-ups first.
    """
    rounds = []
    for number, this_round in enumerate(event.rounds, 1):
        unseated = [
            team
            for match in this_round.matches
            for team, lineup in match.lineups
            if match.forfeit and not lineup
        ]
        if not unseated:
            rounds.append(this_round)
            continue
        cards = MatchCards(event, number)
        playing = {player for game in this_round.games for player in (game.white, game.black)}
        for team in unseated:
            if playing.isdisjoint(event.team(team).players):  # a game may be on no match's board
                cards.line_up(team, None)
        rounds.append(cards.round())
    return rounds


class MatchCards:
    """One round of a team event while it is being changed."""

    def __init__(self, event: TournamentRecord, number: int) -> None:
        if event.team_rules is None:
            raise InputError(
                Message(
                    "not-a-team-event",
                    "This is not a team event, so it has no matches or line-ups. Enter the results "
                    "of its games.",
                )
            )
        self._event, self._number = event, number
        self._rules: TeamRules = event.team_rules
        self._round = this_round = event.round(number)
        self._matches = {match.white: match for match in this_round.matches}
        self._white_of = {team: match.white for match in this_round.matches for team in match.sides}
        self._games = {player: game for game in this_round.games for player in game.sides}
        self._byes = {bye.player: bye for bye in this_round.byes}
        self._unrated: set[int] = set()  # the boards, of the match last cleared

    def round(self) -> Round:
        """Return the round with the changes made so far."""
        return self._round.replace(
            games=dict.fromkeys(self._games.values()),
            byes=self._byes.values(),
            matches=self._matches.values(),
        )

    def _params(self, team: TeamId) -> dict[str, Any]:
        """Return the parameters by which a message names this round and a team."""
        return {"round": self._number, "team": self._event.named_team(team)}

    def line_up(self, team: TeamId, players: Iterable[PlayerId | None] | None) -> Lineup:
        """Give a team its line-up. Results stay on their boards, so a wrong name can be fixed."""
        if self._event.team(team).id not in self._white_of:
            raise InputError(
                Message(
                    "team-has-no-match",
                    "Round {round}: {team} has no match, and so no line-up.",
                    **self._params(team),
                )
            )
        boards, match = self._rules.boards, self._matches[self._white_of[team]]
        if players is None:
            players = default_lineup(self._event, self._number, team, boards)
        lineup: tuple[Any, ...] = each_of(object, players, "lineup")
        lineup += (None,) * (boards - len(lineup))
        results = self._clear(match)
        white, black = (lineup if side == team else given for side, given in match.lineups)
        self._seat(match._replace(white_lineup=white, black_lineup=black), results)
        return lineup

    def enter(self, results: Mapping[TeamId, MatchResult]) -> None:
        """Enter the results of matches, each named by its White team."""
        for team, result in results.items():
            if team not in self._matches:
                raise InputError(
                    Message(
                        "team-lacks-white",
                        "Round {round}: {team} does not have White. Name each match by its White "
                        "team.",
                        **self._params(team),
                    )
                )
            match = self._without_forfeit(self._matches[team])
            if isinstance(result, str) and result in _RESULT_TEXTS and Result(result).is_forfeit:
                self._forfeit(match._replace(score=None, forfeit=Result(result)))
            elif result == Result.PENDING:
                self._matches[team] = match._replace(score=None)
            elif isinstance(result, list | tuple) and all(
                text in _RESULT_TEXTS for text in map(str, result)
            ):
                self._by_board(match._replace(score=None), result)
            else:
                self._matches[team] = match._replace(score=self._score(team, result))

    def _without_forfeit(self, match: Match) -> Match:
        """Return the match without its forfeit, and reopen the boards that the forfeit decided."""
        if stated := match.forfeit:
            results = [None if result is stated else result for result in self._clear(match)]
            match = match._replace(forfeit=None)
            self._seat(match, results)
        return match

    def _score(self, team: TeamId, given: MatchResult) -> tuple[Fraction, Fraction]:
        both = given.split("-") if isinstance(given, str) else given
        if not isinstance(both, list | tuple) or len(both) != 2:
            raise InputError(
                Message(
                    "bad-match-result",
                    "Round {round}: {team} has the result {value!r}. Give a score such as "
                    '"2.5-1.5", a forfeit such as "+-", or a list with the result of each board.',
                    value=given,
                    **self._params(team),
                )
            )
        what = Message(
            "name-score-in-match",
            "In round {round}, a score in the match of {team}",
            **self._params(team),
        )
        score = to_points(both[0], what), to_points(both[1], what)
        if not self._possible_points.issuperset(map(in_parts, score)):
            raise InputError(
                Message.plural(
                    "impossible-match-score",
                    "Round {round}: {team} is given the score {score}, which is impossible on "
                    "{count} board. Check the score.",
                    "Round {round}: {team} is given the score {score}, which is impossible on "
                    "{count} boards. Check the score.",
                    count=self._rules.boards,
                    score="-".join(map(show_points, score)),
                    **self._params(team),
                )
            )
        return score

    @cached_property
    def _possible_points(self) -> set[int]:
        """Return every total, in parts, that a team's boards can add up to."""
        games = self._event.scoring.games_in_parts
        on_one_board = {points for both in games.values() for points in both}
        totals = {0}
        for _board in range(self._rules.boards):
            totals = {total + points for total in totals for points in on_one_board}
        return totals

    def _forfeit(self, match: Match) -> None:
        results = self._clear(match)
        self._seat(
            match, [match.forfeit if result is Result.PENDING else result for result in results]
        )

    def _by_board(self, match: Match, given: Sequence[object]) -> None:
        boards = self._rules.boards
        if len(given) != boards:
            raise InputError(
                Message(
                    "wrong-number-of-board-results",
                    "Round {round}: {team} has {given} results for {boards} boards.",
                    given=len(given),
                    boards=boards,
                    **self._params(match.white),
                )
            )
        for team in match.sides:
            if not self._event.team(team).players:
                raise InputError(
                    Message(
                        "team-has-no-roster",
                        "Round {round}: {team} has no roster. Give the score of the match instead.",
                        **self._params(team),
                    )
                )
        self._clear(match)
        white, black = (
            lineup or default_lineup(self._event, self._number, team, boards)
            for team, lineup in match.lineups
        )
        results = [one_of(Result, str(result), A_RESULT) for result in given]
        self._seat(match._replace(white_lineup=white, black_lineup=black), results)

    def _clear(self, match: Match) -> list[Result | None]:
        """Remove the match's games. Return each board's result, from the White team's side."""
        results: list[Result | None] = []
        self._unrated.clear()
        for board, players in enumerate(zip(match.white_lineup, match.black_lineup, strict=False)):
            game = None
            for player in (player for player in players if player is not None):
                game = self._games.pop(player, None)
                self._byes.pop(player, None)
            if game and not game.rated:
                self._unrated.add(board)
            if game is None:
                results.append(None)
            else:
                results.append(game.result if game.white == players[0] else turned(game.result))
        return results

    def _seat(self, match: Match, results: Sequence[Result | None]) -> None:
        """Store a match, and make the games and byes of its boards.

        A player who faces an empty board wins by forfeit, unless a result says otherwise.
        """
        self._matches[match.white] = match
        boards = zip(match.white_lineup, match.black_lineup, self._rules.colours, strict=False)
        for board, (one, other, colour) in enumerate(boards):
            result = (results[board] if results else None) or match.forfeit or Result.PENDING
            if one is not None and other is not None:
                game = (
                    Game(one, other, result) if colour == "W" else Game(other, one, turned(result))
                )
                game = game._replace(rated=board not in self._unrated)
                for player in one, other:
                    self._games[player] = game
                    self._byes.pop(player, None)
                continue
            if result is not Result.PENDING and not result.is_forfeit:
                team = match.white if one is None else match.black
                raise InputError(
                    Message(
                        "result-on-empty-board",
                        "Round {round}: {team} has nobody on board {board}, so its result cannot "
                        "be {result}.",
                        board=board + 1,
                        result=result.value,
                        **self._params(team),
                    )
                )
            for present, outcome in zip((one, other), result.outcomes, strict=True):
                if present is not None and outcome is not Outcome.FORFEIT_LOSS:
                    self._byes[present] = Bye(present, ByeKind.FULL_POINT)
