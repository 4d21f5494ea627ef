"""A team event laid out for the tie-breaks, with a match in place of a game (C.07 13)."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from upfloat.messages import Named
from upfloat.model import ByeKind, Colour, Game, Outcome, PlayerId, Result, Round, Tournament
from upfloat.model.points import in_parts
from upfloat.model.team import MATCH_POINTS
from upfloat.model.team.scores import Scorer, Tally
from upfloat.ranking.result_table import GP, MP, ResultTable
from upfloat.ranking.round_entry import Entry, Mark, bye_mark, game_mark, game_marks, wall_chart


class BareMatch(NamedTuple):
    """A match that has a score, and not the results of its boards."""

    round: int
    white: Named
    black: Named


class Matches:
    """An event's matches with their scores, which the tables of both scores share."""

    def __init__(self, event: Tournament) -> None:
        self.event, self.scorer = event, Scorer(event)
        self.primary = MP if self.scorer.rules.primary == MATCH_POINTS else GP
        self.tallies = [self.scorer.tallies(n) for n in range(1, len(event.rounds) + 1)]
        rounds = tuple(
            Round(
                [Game(tally.match.white, tally.match.black, tally.result) for tally in tallies],
                played.team_byes,
            )
            for tallies, played in zip(self.tallies, event.rounds, strict=True)
        )
        entrants = event.entrants
        self.entrants = entrants if rounds == entrants.rounds else entrants.replace(rounds=rounds)
        """Here an open match has no result, though it counts as drawn for pairing."""
        self._sides = {
            (number, team): (tally, side)
            for number, tallies in enumerate(self.tallies, 1)
            for tally in tallies
            for side, team in enumerate((tally.match.white, tally.match.black))
        }

    def side(self, team: PlayerId, number: int, mark: Mark) -> tuple[Tally, int] | None:
        """Return a team's match and its side, unless a round robin owes or has forfeited it."""
        found = self._sides.get((number, team))
        return found if found and (found[0].result.is_forfeit or not mark.unplayed) else None


class TeamResultTable(ResultTable):
    """Each team's matches, in one of the two scores. `on` gives the table of the other."""

    def __init__(
        self,
        matches: Matches,
        after: int,
        edition: str,
        unrated: int | None = None,
        score: str = "",
        chart: list[list[Entry]] | None = None,
    ) -> None:
        self.matches, self.score, self._unrated = matches, score or matches.primary, unrated
        self._index = int(self.score == GP)
        super().__init__(matches.entrants, after, edition, unrated, chart)
        if self.score == GP:
            boards = matches.scorer.rules.boards
            self.counted_win, self.counted_draw = self.win // boards, self.draw // boards

    def on(self, score: str) -> "TeamResultTable":
        return self.other if score and score != self.score else self

    @cached_property
    def other(self) -> "TeamResultTable":
        """The same event in the other score."""
        score = GP if self.score == MP else MP
        other = TeamResultTable(self.matches, self.after, self.edition, self._unrated, score)
        other.__dict__["other"] = self
        return other

    def _worths(self) -> tuple[int, int]:
        rules, games = self.matches.scorer.rules, self.matches.event.scoring
        if self.score == MP:
            return in_parts(rules.win), in_parts(rules.draw)
        return rules.boards * in_parts(games.win), rules.boards * in_parts(games.draw)

    def _wall_chart(self) -> list[list[Entry]]:
        unplayed, index = self.matches.scorer.unplayed, self._index

        def valued(team: PlayerId, number: int, mark: Mark) -> Mark:
            if found := self.matches.side(team, number, mark):
                tally, side = found
                both = tally.game_points if index else tally.match_points
                return Mark(mark.kind, mark.colour, both[side], both[1 - side], *mark[4:])
            return mark._replace(points=unplayed[mark.kind][index] if mark.unplayed else 0)

        chart = wall_chart(self.tournament, self.after)
        return [
            [(number, opponent, valued(team.id, number, mark)) for number, opponent, mark in own]
            for team, own in zip(self.tournament.players, chart, strict=True)
        ]

    def _adjustments(self) -> Iterator[tuple[PlayerId, int, int]]:
        for team, match, game, number in self.matches.event.team_adjustments:
            yield team, in_parts(game if self._index else match), number

    def _drawn(self) -> tuple[Mark, Mark]:
        white, black = (game_mark(Outcome.DRAW, side, self.draw, self.draw) for side in Colour)
        return white, black

    def _with_chart(self, chart: list[list[Entry]]) -> "TeamResultTable":
        return TeamResultTable(
            self.matches, self.after, self.edition, score=self.score, chart=chart
        )

    def unfinished(self, number: int) -> list[Game]:
        """Return the open matches, with any that an adjourned game may still turn."""
        return super().unfinished(number) + [
            Game(tally.match.white, tally.match.black, Result.ADJOURNED)
            for tally in self.matches.tallies[number - 1]
            if tally.result is not Result.PENDING
            and any(board[0].outcome is Outcome.ADJOURNED for board in tally.boards)
        ]

    def boards(self, place: int) -> list[tuple[int, list[Mark]]]:
        """Return the team's rounds, board by board. A match with only a score has no boards."""
        team, rounds = self.tournament.players[place].id, []
        for number, _, mark in self.entries[place]:
            found = self.matches.side(team, number, mark)
            if found and found[0].boards:
                rounds.append((number, self._board_marks(*found)))
            else:
                marks = [self._unplayed_boards[mark.kind]] if mark.unplayed else []
                rounds.append((number, marks * self.matches.scorer.rules.boards))
        return rounds

    def _board_marks(self, tally: Tally, side: int) -> list[Mark]:
        return [
            game_mark(
                board[side].outcome,
                Colour.WHITE if colour == "WB"[side] else Colour.BLACK,
                board[side].points,
                board[1 - side].points,
            )
            for board, colour in zip(tally.boards, self.matches.scorer.rules.colours, strict=True)
        ]

    @cached_property
    def _unplayed_boards(self) -> dict[Outcome | ByeKind, Mark]:
        """The mark of each board in an unplayed round. The allocated bye is a win (12)."""
        scoring = self.matches.event.scoring
        marks = {mark.kind: mark for mark in game_marks(scoring, Result.WHITE_WINS_BY_FORFEIT)}
        byes = {**scoring.byes_in_parts, ByeKind.PAIRING_ALLOCATED: in_parts(scoring.win)}
        return marks | {kind: bye_mark(kind, points) for kind, points in byes.items()}

    @cached_property
    def without_boards(self) -> BareMatch | None:
        """The first match that has a score and not the results of its boards."""
        named = self.matches.event.named_team
        for number, tallies in enumerate(self.matches.tallies[: self.after], 1):
            for match, result, _, _, boards in tallies:
                is_open = not boards or any(board[0].outcome is Outcome.PENDING for board in boards)
                if match.score and is_open and not result.is_forfeit:
                    return BareMatch(
                        number, named(match.white).number_first(), named(match.black).number_first()
                    )
        return None
