"""The matches and team byes of each round, from the games and from what the records state.

Contradictions are mostly passed on: the model's checks name the team and the round.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from upfloat.formats.trf.sheet import TrfSheet
from upfloat.formats.trf.teams.boards import RoundBoards, seats_of
from upfloat.formats.trf.teams.results import Cell, Lineup, Stated
from upfloat.messages import Message, Remedy, template
from upfloat.model import (
    Bye,
    ByeKind,
    Match,
    Outcome,
    Result,
    Round,
    Scoring,
    Team,
    TeamId,
    TeamRules,
)


class Fixtures:
    """The rounds of the teams while they are being read."""

    def __init__(
        self,
        sheet: TrfSheet,
        stated: Stated,
        teams: Sequence[Team],
        rules: TeamRules,
        scoring: Scoring,
        rounds: Sequence[Round],
    ) -> None:
        self.matches: dict[int, dict[TeamId, Match]] = {}
        """The matches by round, and then by each of the two teams."""
        self.byes: dict[int, dict[TeamId, ByeKind]] = {}
        self.rosters = {team.id: team.players for team in teams}
        self.boards: dict[int, RoundBoards] = {}
        self.rules = rules
        self._sheet, self._stated, self._scoring, self._rounds = sheet, stated, scoring, rounds
        self._seats = seats_of(teams)
        for number in range(1, max(len(rounds), stated.last_round) + 1):
            self.open(number)
            for pair in self._pairs(number):
                match = self._match(number, *pair)
                self.matches[number] |= dict.fromkeys(pair, match)
        played = max((number for number, matches in self.matches.items() if matches), default=0)
        for number in self.byes:
            self._add_byes(number, is_to_come=number > played)

    def open(self, number: int) -> None:
        """Make room for a round, and those before it."""
        for new in range(len(self.matches) + 1, number + 1):
            self.matches[new], self.byes[new] = {}, dict(self._stated.byes[new])
            self.boards[new] = RoundBoards(self._round(new), self._seats)

    def _round(self, number: int) -> Round:
        return self._rounds[number - 1] if number <= len(self._rounds) else Round()

    def rounds(self) -> Iterator[Round]:
        """Yield each round with its matches and team byes."""
        for number, by_team in self.matches.items():
            played, byes = self._round(number), self.byes[number]
            matches = [match for team, match in by_team.items() if team == match.white]
            matches.sort(key=lambda match: min(int(match.white), int(match.black)))
            yield Round(played.games, played.byes, matches, map(Bye, byes, byes.values()))

    def _pairs(self, number: int) -> Iterator[tuple[TeamId, TeamId]]:
        """Yield who met whom: by records 300 and 330, then by the games, and only then by 802."""
        stated, cells = self._stated.opponents[number], self._stated.cells[number]
        yield from (pair for pair in stated.items() if int(pair[0]) < int(pair[1]))
        yield from self.boards[number].meetings(stated)
        busy = self.matches[number]
        for team, cell in cells.items():
            if (other := cell.opponent) is None or team in busy:
                continue
            if other in busy or (other in cells and cells[other].opponent != team):
                text = template(
                    "In round {round}, {team} meets {opponent}, but that team's record does not "
                    "show the match."
                )
                self._refuse(number, team, other, text, Remedy("Make the two agree."))
            else:
                yield team, other

    def _refuse(self, number: int, team: TeamId, other: TeamId, text: str, remedy: Remedy) -> None:
        """Record that two records 802 disagree. The template is given the round and both teams."""
        named = self._sheet.named_team
        problem = Message(
            "trf-802-disagree",
            text,
            round=number,
            team=named(team),
            opponent=named(other),
            remedy=remedy,
        )
        self._sheet.refuse(self._stated.lines[team], problem)

    def _match(self, number: int, one: TeamId, other: TeamId) -> Match:
        forfeits = self._stated.forfeits[number]
        first, second = self._lineups(number, one, other)
        if other in forfeits or (
            one not in forfeits and not self._is_white(number, one, other, first)
        ):
            one, other, first, second = other, one, second, first
        match = Match(one, other, None, forfeits.get(one), first, second)
        if match.forfeit:
            return self._as_forfeited(number, match)
        return match if first and second else self._with_result(number, match)

    def _lineups(self, number: int, one: TeamId, other: TeamId) -> tuple[Lineup, Lineup]:
        given, boards = self._stated.lineups[number], self.boards[number]
        first, second = self._full(given.get(one, ())), self._full(given.get(other, ()))
        if not first and not second:
            first, second = boards.in_roster_order(one, other)
            return self._full(first), self._full(second)
        if not first:
            return boards.facing(second, other, one), second
        return first, second or boards.facing(first, one, other)

    def _full(self, lineup: Lineup) -> Lineup:
        return lineup and lineup + (None,) * (self.rules.boards - len(lineup))

    def _is_white(self, number: int, one: TeamId, other: TeamId, lineup: Lineup) -> bool:
        games = self.boards[number].games
        for player, colour in zip(lineup, self.rules.colours, strict=False):
            if (game := games.get(player)) and game.colours_known:
                return (game.white == player) == (colour == "W")
        cells = self._stated.cells[number]
        if one in cells and cells[one].opponent == other:
            return cells[one].is_white
        return other not in cells or not cells[other].is_white

    def _as_forfeited(self, number: int, match: Match) -> Match:
        """Return a forfeited match. An absent team loses it all, however many of the other came."""
        boards, given = self.boards[number], self._stated.lineups[number]
        if match.forfeit is Result.DOUBLE_FORFEIT or (match.white, match.black) in boards.between:
            return match
        white_won = match.forfeit is Result.WHITE_WINS_BY_FORFEIT
        winner, loser = (match.white, match.black) if white_won else (match.black, match.white)
        due = self.rules.worth(Outcome.FORFEIT_WIN, self._scoring)[1]
        earned = len(boards.unopposed(winner)) * self._scoring.forfeit_win
        if loser in given or boards.unopposed(loser) or earned == due:
            return match
        return match._replace(black_lineup=()) if white_won else match._replace(white_lineup=())

    def _with_result(self, number: int, match: Match) -> Match:
        """Return a match that has no boards with the result that record 802 gives it."""
        cells, blank = self._stated.cells[number], Cell(None, False, None, None)
        white, black = (
            cell if (cell := cells.get(team, blank)).opponent == other else blank
            for team, other in ((match.white, match.black), (match.black, match.white))
        )
        if white.opponent and black.opponent and white.is_white == black.is_white:
            text = template(
                "In round {round}, {team} meets {opponent}, and both have the same colour."
            )
            self._refuse(number, match.white, match.black, text, Remedy("Give a w and a b."))
        if white.points is None or black.points is None:
            if white.points is not None or black.points is not None:
                team, other = (
                    (match.white, match.black)
                    if black.points is None
                    else (match.black, match.white)
                )
                text = template(
                    "In round {round}, {team} meets {opponent}, whose 802 has no game points for "
                    "it."
                )
                self._refuse(number, team, other, text, Remedy("Add them."))
            return match
        score: tuple[Fraction, Fraction] = white.points, black.points
        if white.forfeited or black.forfeited:
            signs = "+-" if score[0] > score[1] else "-+" if score[0] < score[1] else "--"
            return match._replace(forfeit=Result(signs))
        return match._replace(score=score) if any(score) else match

    def _add_byes(self, number: int, is_to_come: bool) -> None:
        """Add the byes that 240 and 320 leave out: by 802, or else by what the players were given.

        In a round that is over, a zero-point bye is the same as an absence.
        """
        byes, cells, found = self.byes[number], self._stated.cells[number], {}
        for team in self.rosters.keys() - self.matches[number].keys() - byes.keys():
            kind = cells[team].bye if team in cells else self._players_bye(number, team)
            if kind and (is_to_come or kind is not ByeKind.ZERO_POINT):
                found[team] = kind
        is_padding = len(found) == len(self.rosters) and {*found.values()} == {ByeKind.ZERO_POINT}
        byes.update({} if is_padding else sorted(found.items()))

    def _players_bye(self, number: int, team: TeamId) -> ByeKind | None:
        given, size = list(self.boards[number].byes.get(team, {}).values()), len(self.rosters[team])
        for kind in ByeKind.PAIRING_ALLOCATED, ByeKind.FULL_POINT, ByeKind.HALF_POINT:
            if 2 * given.count(kind) > min(size, self.rules.boards):
                return kind
        return ByeKind.ZERO_POINT if 0 < size == given.count(ByeKind.ZERO_POINT) else None
