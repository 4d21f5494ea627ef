"""Entering line-ups and the results of matches."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from upfloat.errors import InputError
from upfloat.model.frozen import each_of
from upfloat.model.player import PlayerId, counted
from upfloat.model.points import in_parts, show_points, to_points
from upfloat.model.record import MatchResult, TournamentRecord
from upfloat.model.round import Bye, ByeKind, Game, Match, Outcome, Result, Round, TeamId, one_of
from upfloat.model.team import TeamRules

Lineup = tuple[PlayerId | None, ...]

_BY_OUTCOMES = {result.outcomes: result for result in Result}
_TOLD = {result.value for result in Result}


def turned(result: Result) -> Result:
    """From the other side of the board."""
    white, black = result.outcomes
    return _BY_OUTCOMES[black, white]


def default_lineup(event: TournamentRecord, number: int, team: TeamId, boards: int) -> Lineup:
    """The first of the roster who take part in this round."""
    present = [it for it in event.team(team).players if event.player(it).takes_part_in(number)]
    return (*present, *[None] * boards)[:boards]


def with_forfeits_seated(event: TournamentRecord) -> list[Round]:
    """Return the rounds, with the usual line-ups in each forfeited match that was given none.

    The players then score alike, whether or not the arbiter entered the line-ups first.
    """
    rounds = []
    for number, held in enumerate(event.rounds, 1):
        unseated = [
            team
            for match in held.matches
            for team, lineup in match.lineups
            if match.forfeit and not lineup
        ]
        if not unseated:
            rounds.append(held)
            continue
        cards = MatchCards(event, number)
        playing = {player for game in held.games for player in (game.white, game.black)}
        for team in unseated:
            if playing.isdisjoint(event.team(team).players):  # a game may be on no match's board
                cards.line_up(team, None)
        rounds.append(cards.round())
    return rounds


class MatchCards:
    """One round of a team event while it is being changed."""

    def __init__(self, event: TournamentRecord, number: int) -> None:
        if event.team_rules is None:
            raise InputError("This is no team event. Enter its games with with_results.")
        self._event, self._number = event, number
        self._rules: TeamRules = event.team_rules
        self._held = held = event.round(number)
        self._matches = {match.white: match for match in held.matches}
        self._white_of = {team: match.white for match in held.matches for team in match[:2]}
        self._games = {player: game for game in held.games for player in game[:2]}
        self._byes = {bye.player: bye for bye in held.byes}
        self._unrated: set[int] = set()  # the boards, of the match last cleared

    def round(self) -> Round:
        return self._held.replace(
            games=dict.fromkeys(self._games.values()),
            byes=self._byes.values(),
            matches=self._matches.values(),
        )

    def _refuse(self, team: TeamId, problem: str) -> InputError:
        return InputError(f"Round {self._number}: team {self._event.team_label(team)} {problem}")

    def line_up(self, team: TeamId, players: Iterable[PlayerId | None] | None) -> Lineup:
        """Results stay on their boards, so that a wrong name can be mended."""
        if self._event.team(team).id not in self._white_of:
            raise self._refuse(team, "has no match, and so no line-up.")
        boards, match = self._rules.boards, self._matches[self._white_of[team]]
        if players is None:
            players = default_lineup(self._event, self._number, team, boards)
        lineup: tuple[Any, ...] = each_of(object, players, "a line-up")
        lineup += (None,) * (boards - len(lineup))
        results = self._clear(match)
        white, black = (lineup if side == team else given for side, given in match.lineups)
        self._seat(match._replace(white_lineup=white, black_lineup=black), results)
        return lineup

    def enter(self, results: Mapping[TeamId, MatchResult]) -> None:
        for team, result in results.items():
            if team not in self._matches:
                raise self._refuse(team, "does not have White. Name each match by its White team.")
            match = self._without_forfeit(self._matches[team])
            if isinstance(result, str) and result in _TOLD and Result(result).is_forfeit:
                self._forfeit(match._replace(score=None, forfeit=Result(result)))
            elif result == Result.PENDING:
                self._matches[team] = match._replace(score=None)
            elif isinstance(result, list | tuple) and all(it in _TOLD for it in map(str, result)):
                self._by_board(match._replace(score=None), result)
            else:
                self._matches[team] = match._replace(score=self._score(team, result))

    def _without_forfeit(self, match: Match) -> Match:
        """The boards that a stated forfeit decided are open again."""
        if stated := match.forfeit:
            results = [None if it is stated else it for it in self._clear(match)]
            match = match._replace(forfeit=None)
            self._seat(match, results)
        return match

    def _score(self, team: TeamId, given: MatchResult) -> tuple[Fraction, Fraction]:
        both = given.split("-") if isinstance(given, str) else given
        if not isinstance(both, list | tuple) or len(both) != 2:
            raise self._refuse(
                team,
                f'has the result {given!r}. Give a score such as "2.5-1.5", a forfeit such as '
                '"+-", or a list with the result of each board.',
            )
        what = f"In round {self._number}, a score in the match of {self._event.team_label(team)}"
        score = to_points(both[0], what), to_points(both[1], what)
        if not self._possible_points.issuperset(map(in_parts, score)):
            raise self._refuse(
                team,
                f"is given the score {'-'.join(map(show_points, score))}, which "
                f"{counted(self._rules.boards, 'board')} cannot make. Check the score.",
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
        self._seat(match, [match.forfeit if it is Result.PENDING else it for it in results])

    def _by_board(self, match: Match, given: Sequence[object]) -> None:
        boards = self._rules.boards
        if len(given) != boards:
            raise self._refuse(match.white, f"has {len(given)} results for {boards} boards.")
        for team in match[:2]:
            if not self._event.team(team).players:
                raise self._refuse(team, "has no roster. Give the score of the match instead.")
        self._clear(match)
        white, black = (
            lineup or default_lineup(self._event, self._number, team, boards)
            for team, lineup in match.lineups
        )
        results = [one_of(Result, str(result), "A result") for result in given]
        self._seat(match._replace(white_lineup=white, black_lineup=black), results)

    def _clear(self, match: Match) -> list[Result | None]:
        """Take the match's games away. Their results, from the White team's side, by board."""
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
        """A player who faces an empty board wins by forfeit, unless a result says otherwise."""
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
                raise self._refuse(
                    team, f"has nobody on board {board + 1}, so its result cannot be {result}."
                )
            for present, outcome in zip((one, other), result.outcomes, strict=True):
                if present is not None and outcome is not Outcome.FORFEIT_LOSS:
                    self._byes[present] = Bye(present, ByeKind.FULL_POINT)
