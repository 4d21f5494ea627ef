"""An event after one round, laid out for the tie-breaks. Players go by their place in the list."""

from collections.abc import Callable, Iterator, Set
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from upfloat.model import Colour, Game, PlayerId, Result, Tournament
from upfloat.model.matches import games_a_match
from upfloat.model.points import in_parts
from upfloat.model.round import UNFINISHED
from upfloat.ranking import round_robin
from upfloat.ranking.double_swiss import as_matches
from upfloat.ranking.round_entry import NOBODY, Entry, Mark, game_marks, wall_chart

if TYPE_CHECKING:  # the other systems start faster without it
    from upfloat.ranking.keizer import KeizerSeason
    from upfloat.ranking.percentages import Percentages

_Value = TypeVar("_Value")

MP, GP = "MP", "GP"


class ResultTable:
    """Each player's rounds, as the tie-breaks read them. Points are in thousandths."""

    score = ""
    """The score that a table of teams holds: MP or GP."""

    def __init__(
        self,
        tournament: Tournament,
        after: int,
        edition: str,
        unrated: int | None = None,
        chart: list[list[Entry]] | None = None,
        void: Set[tuple[int, PlayerId]] = frozenset(),
    ) -> None:
        self._void = void
        """The round and the player of each seat in a team match that counts for nobody."""
        self.predetermined = tournament.spec.is_predetermined
        if self.predetermined:
            tournament = round_robin.with_games_owed(tournament)
        self.tournament, self.after, self.edition = tournament, after, edition
        self.win, self.draw = self._worths()
        self.counted_win, self.counted_draw = self.win, self.draw
        """A win and a draw, for the tie-breaks that count results. On game points they count
        boards."""
        other, unrated = dict(tournament.ties.ratings), unrated or tournament.ties.unrated
        self.ratings = [
            other.get(player.id, player.rating) or unrated or 0 for player in tournament.players
        ]
        self.chart = self._wall_chart() if chart is None else chart
        """All that happened."""
        self.entries = self.chart
        """All that counts."""
        self.annulled: frozenset[int] = frozenset()
        if self.predetermined:
            self.annulled = round_robin.annulled(tournament, self.chart, after)
            self.entries = round_robin.counted(self.chart, self.annulled)
        elif games_a_match(tournament.system) > 1:
            self.entries = as_matches(tournament, self.chart, after)
        elif void:
            self.entries = [
                [entry for entry in own if (entry[0], player.id) not in void]
                for player, own in zip(tournament.players, self.chart, strict=True)
            ]
        self.earned = [sum([mark.points for _, _, mark in own]) for own in self.entries]
        """Each player's points without the arbiter's bonuses and penalties."""
        self.scores = self.earned.copy()
        for player, points, number in self._adjustments():
            if number <= after:
                self.scores[self.places[player]] += points
        self._columns: dict[object, list[Any]] = {}

    def _worths(self) -> tuple[int, int]:
        return in_parts(self.tournament.scoring.win), in_parts(self.tournament.scoring.draw)

    def _wall_chart(self) -> list[list[Entry]]:
        return wall_chart(self.tournament, self.after)

    def _adjustments(self) -> Iterator[tuple[PlayerId, int, int]]:
        return (
            (change.player, in_parts(change.points), change.round)
            for change in self.tournament.adjustments
        )

    def _drawn(self) -> tuple[Mark, Mark]:
        return game_marks(self.tournament.scoring, Result.DRAW)

    def _with_chart(self, chart: list[list[Entry]]) -> "ResultTable":
        return ResultTable(self.tournament, self.after, self.edition, chart=chart, void=self._void)

    def on(self, score: str) -> "ResultTable":
        """Return a team event's table of match points or game points. Players have one table."""
        return self

    def boards(self, place: int) -> list[tuple[int, list[Mark]]]:
        """Return each round's number, with the entrant's result on each board in that round."""
        return [(number, [mark]) for number, _, mark in self.entries[place]]

    def unfinished(self, number: int) -> list[Game]:
        """Return the games of a round that are not over."""
        return [
            game
            for game in self.tournament.round(number).games
            if game.result in UNFINISHED and (number, game.white) not in self._void
        ]

    @cached_property
    def scheduled_games(self) -> int:
        """The most games that anybody in a round robin can have had so far.

        Annulled games fall in another round for each player, so then the rest are counted.
        """
        if self.annulled:
            return max(
                sum(opponent != NOBODY for _, opponent, _ in entries) for entries in self.entries
            )
        rounds = min(self.after, round_robin.planned_rounds(self.tournament))
        return round_robin.most_games(self.tournament, rounds)

    @cached_property
    def keizer(self) -> "KeizerSeason | None":
        """The Keizer scores, if the event is ranked by them. The tie-breaks still read `scores`."""
        if not self.tournament.spec.has_place_values:
            return None
        from upfloat.ranking.keizer import KeizerSeason

        return KeizerSeason(self.tournament, self.after)

    @cached_property
    def percentages(self) -> "Percentages | None":
        """Everybody's games and percentage, if the event's options ask for them."""
        if not self.tournament.options:
            return None
        from upfloat.ranking.percentages import percentages

        return percentages(self.tournament, self.entries)

    @cached_property
    def unranked(self) -> frozenset[int]:
        """The places of those who are expelled, annulled, or out of a Keizer season."""
        expelled = {self.places[player] for player in self.tournament.ties.expelled}
        return self.annulled | expelled | (self.keizer.unranked() if self.keizer else set())

    @cached_property
    def places(self) -> dict[PlayerId, int]:
        """Each player's place in the list, by id."""
        return {player.id: place for place, player in enumerate(self.tournament.players)}

    def column(self, value: Callable[["ResultTable", int], _Value]) -> list[_Value]:
        """Return everybody's value. It is worked out once, since each opponent asks for it."""
        if value not in self._columns:
            self._columns[value] = [value(self, place) for place in range(len(self.entries))]
        return self._columns[value]

    @cached_property
    def fore(self) -> "ResultTable":
        """The event as if every game of its final round had been drawn (C.07 8.3)."""
        if self.after < (self.tournament.total_rounds or 1):
            return self
        white, black = self._drawn()
        chart = [entries.copy() for entries in self.chart]
        for entries in chart:
            for number, opponent, mark in entries[-games_a_match(self.tournament.system) :]:
                if opponent != NOBODY:
                    drawn = black if mark.colour is Colour.BLACK else white
                    entries[number - 1] = number, opponent, drawn
        return self._with_chart(chart)
