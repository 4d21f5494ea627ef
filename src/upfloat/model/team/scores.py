"""What a team event's matches come to. All points are in parts."""

from fractions import Fraction
from typing import NamedTuple

from upfloat.model.player import PlayerId
from upfloat.model.points import PARTS, in_parts
from upfloat.model.record import TournamentRecord
from upfloat.model.round import ByeKind, Match, Outcome, Result, Round, TeamId, by_forfeit
from upfloat.model.team import TeamRules

Both = tuple[int, int]

_BY_LEAD = {1: Result.WHITE_WINS, 0: Result.DRAW, -1: Result.BLACK_WINS}


class Side(NamedTuple):
    """One team's side of one board. An empty board is a forfeit loss."""

    player: PlayerId | None
    outcome: Outcome
    points: int


class Tally(NamedTuple):
    """A match worked out. Each pair of values has the White team's first."""

    match: Match
    result: Result
    """The result as if the teams were two players. It is pending while any board is."""
    match_points: Both
    game_points: Both
    boards: tuple[tuple[Side, Side], ...]
    """Empty unless both teams have given their line-ups."""


class Scorer:
    """Works out the matches of a team event.

    With `as_drawn`, boards that have no result count as drawn, as they do for pairing.
    """

    def __init__(self, event: TournamentRecord, *, as_drawn: bool = False) -> None:
        self._event, self._as_drawn = event, as_drawn
        self.rules = rules = event.team_rules or TeamRules()
        kinds: list[ByeKind | Outcome] = [*ByeKind, Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS]
        self.unplayed: dict[ByeKind | Outcome, Both] = {}
        """Match points and game points."""
        for kind in kinds:
            match, game = rules.worth(kind, event.scoring)
            self.unplayed[kind] = in_parts(match), in_parts(game)
        self._match_points = {outcome: worth[0] for outcome, worth in self.unplayed.items()} | {
            Outcome.WIN: in_parts(rules.win),
            Outcome.DRAW: in_parts(rules.draw),
            Outcome.LOSS: in_parts(rules.loss),
            Outcome.PENDING: 0,
        }
        self._games = dict(event.scoring.games_in_parts)
        if as_drawn:
            self._games[Result.PENDING] = self._games[Result.ADJOURNED]

    def tallies(self, number: int) -> list[Tally]:
        """Return the matches of a round worked out, in their order.

        They are cached on the round, since each change makes a new event but keeps its rounds.
        """
        this_round = self._event.round(number)
        terms, found = this_round.__dict__.get("_tallies", (None, ()))
        if terms != (self.rules, self._event.scoring):
            terms, found = (self.rules, self._event.scoring), self._work_out(this_round)
            is_open = any(game.result is Result.PENDING for game in this_round.games) or not all(
                tally.boards or tally.match.score or tally.match.forfeit for tally in found
            )
            if not is_open:  # then `as_drawn` makes no difference
                this_round._set(_tallies=(terms, found))
        return list(found)

    def _work_out(self, this_round: Round) -> list[Tally]:
        won, lost = self._games[Result.WHITE_WINS_BY_FORFEIT]
        sides: dict[PlayerId | None, Side] = {
            bye.player: Side(bye.player, Outcome.FORFEIT_WIN, won)
            for bye in this_round.byes
            if bye.kind is ByeKind.FULL_POINT
        }
        outcomes = {result: result.outcomes for result in Result}
        for white, black, result, _, _ in this_round.games:
            points, ends = self._games[result], outcomes[result]
            sides[white] = Side(white, ends[0], points[0])
            sides[black] = Side(black, ends[1], points[1])

        def side(player: PlayerId | None) -> Side:
            return sides.get(player) or Side(player, Outcome.FORFEIT_LOSS, lost)

        found = []
        for match in this_round.matches:
            lineups = map(side, match.white_lineup), map(side, match.black_lineup)
            found.append(self._tally(match, tuple(zip(*lineups, strict=False))))
        return found

    def _tally(self, match: Match, boards: tuple[tuple[Side, Side], ...]) -> Tally:
        outcomes = [{board[team].outcome for board in boards} for team in (0, 1)]
        result = match.forfeit
        if match.score:
            white, black = map(in_parts, match.score)
        elif result and not boards:
            white, black = (self.unplayed[outcome][1] for outcome in result.outcomes)
        else:
            white, black = (sum([board[team].points for board in boards]) for team in (0, 1))
        if not result and not match.score:
            if not boards and self._as_drawn:
                white = black = self.rules.boards * self._games[Result.DRAW][0]
            elif not boards or (Outcome.PENDING in outcomes[0] and not self._as_drawn):
                result = Result.PENDING
        if not result and boards:
            result = _forfeit_by_boards(*outcomes)
        result = result or _BY_LEAD[(white > black) - (white < black)]
        first, second = result.outcomes
        points = self._match_points[first], self._match_points[second]
        return Tally(match, result, points, (white, black), boards)

    def earned(self, number: int, tallies: list[Tally]) -> dict[TeamId, Both]:
        """Return each team's match points and game points from one round, without adjustments."""
        teams = (team.id for team in self._event.teams)
        earned = dict.fromkeys(teams, self.unplayed[ByeKind.ZERO_POINT])
        for team, kind in self._event.round(number).team_byes:
            earned[team] = self.unplayed[kind]
        for tally in tallies:
            for side, team in enumerate(tally.match.sides):
                earned[team] = tally.match_points[side], tally.game_points[side]
        return earned

    def totals(self, earned: list[dict[TeamId, Both]]) -> dict[TeamId, Both]:
        """Return each team's match points and game points after these rounds, with adjustments."""
        totals = {}
        for team in self._event.teams:
            own = [in_round[team.id] for in_round in earned]
            totals[team.id] = sum([match for match, _ in own]), sum([game for _, game in own])
        for team_id, match, game, number in self._event.team_adjustments:
            if number <= len(earned):
                before = totals[team_id]
                totals[team_id] = before[0] + in_parts(match), before[1] + in_parts(game)
        return totals


def _forfeit_by_boards(white: set[Outcome], black: set[Outcome]) -> Result | None:
    """Return the forfeit of a match whose outcomes show that a whole team did not come."""
    if not white <= {Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS}:
        return None
    came = Outcome.FORFEIT_WIN in white, Outcome.FORFEIT_WIN in black
    return None if all(came) else by_forfeit(*came)


def scores_after(event: TournamentRecord, after: int) -> dict[TeamId, tuple[Fraction, Fraction]]:
    """Return each team's match points and game points after a round, as fractions."""
    scorer = Scorer(event)
    totals = scorer.totals([scorer.earned(n, scorer.tallies(n)) for n in range(1, after + 1)])
    return {team: (Fraction(mp, PARTS), Fraction(gp, PARTS)) for team, (mp, gp) in totals.items()}
