"""A team event laid out for the tie-breaks, with a match in place of a game (C.07 13)."""

from collections.abc import Iterator
from functools import cached_property

from upfloat.model import ByeKind, Colour, Game, Outcome, PlayerId, Result, Round, Tournament
from upfloat.model.points import in_parts
from upfloat.model.team import MATCH_POINTS
from upfloat.model.team.scores import Scorer, Tally
from upfloat.ranking.marks import Entry, Mark, bye_mark, game_mark, game_marks, wall_chart
from upfloat.ranking.sheet import GP, MP, Sheet


class Matches:
    """What the sheets of the two scores have in common."""

    def __init__(self, event: Tournament) -> None:
        self.event, self.scorer = event, Scorer(event)
        self.primary = MP if self.scorer.rules.primary == MATCH_POINTS else GP
        self.tallies = [self.scorer.tallies(n) for n in range(1, len(event.rounds) + 1)]
        rounds = tuple(
            Round([Game(*tally.match[:2], tally.result) for tally in tallies], held.team_byes)
            for tallies, held in zip(self.tallies, event.rounds, strict=True)
        )
        table = event.entrants
        self.table = table if rounds == table.rounds else table.replace(rounds=rounds)
        """Here an open match has no result, though it counts as drawn for pairing."""
        self._sides = {
            (number, team): (tally, side)
            for number, tallies in enumerate(self.tallies, 1)
            for tally in tallies
            for side, team in enumerate(tally.match[:2])
        }

    def side(self, team: PlayerId, number: int, mark: Mark) -> tuple[Tally, int] | None:
        """A team's match and its side of it; not one that a round robin owes or has forfeited."""
        found = self._sides.get((number, team))
        return found if found and (found[0].result.is_forfeit or not mark.unplayed) else None


class TeamSheet(Sheet):
    """In one of the two scores. `on` gives the sheet of the other."""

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
        super().__init__(matches.table, after, edition, unrated, chart)
        if self.score == GP:
            boards = matches.scorer.rules.boards
            self.counted_win, self.counted_draw = self.win // boards, self.draw // boards

    def on(self, score: str) -> "TeamSheet":
        return self.other if score and score != self.score else self

    @cached_property
    def other(self) -> "TeamSheet":
        score = GP if self.score == MP else MP
        other = TeamSheet(self.matches, self.after, self.edition, self._unrated, score)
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
        white, black = (game_mark(Outcome.DRAW, it, self.draw, self.draw) for it in Colour)
        return white, black

    def _with_chart(self, chart: list[list[Entry]]) -> "TeamSheet":
        return TeamSheet(self.matches, self.after, self.edition, score=self.score, chart=chart)

    def unfinished(self, number: int) -> list[Game]:
        """A match that an adjourned game may still turn has a score, but is not over."""
        return super().unfinished(number) + [
            Game(*tally.match[:2], Result.ADJOURNED)
            for tally in self.matches.tallies[number - 1]
            if tally.result is not Result.PENDING
            and any(board[0].outcome is Outcome.ADJOURNED for board in tally.boards)
        ]

    def boards(self, place: int) -> list[tuple[int, list[Mark]]]:
        """The team's rounds, each board by board. A match with nothing but a score has none."""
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
        """The result of the round is that of every board, but the allocated bye is a win (12)."""
        scoring = self.matches.event.scoring
        marks = {it.kind: it for it in game_marks(scoring, Result.WHITE_WINS_BY_FORFEIT)}
        byes = {**scoring.byes_in_parts, ByeKind.PAIRING_ALLOCATED: in_parts(scoring.win)}
        return marks | {kind: bye_mark(kind, points) for kind, points in byes.items()}

    @cached_property
    def without_boards(self) -> str:
        """The first match, in words, that has a score and not the results of its boards."""
        label = self.tournament.label
        for number, tallies in enumerate(self.matches.tallies[: self.after], 1):
            for match, result, _, _, boards in tallies:
                is_open = not boards or any(it[0].outcome is Outcome.PENDING for it in boards)
                if match.score and is_open and not result.is_forfeit:
                    return f"{label(match.white)} against {label(match.black)} in round {number}"
        return ""
