"""The players of an event in order, by points and then by tie-breaks (C.07)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, cast, overload

from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model import Game, Player, PlayerId, Settlement, Tournament
from upfloat.model.checks import is_whole
from upfloat.model.choices import TiebreakEdition
from upfloat.model.letters import without_accents
from upfloat.model.limits import HIGHEST_RATING
from upfloat.model.points import PARTS
from upfloat.ranking import editions, playoffs, round_robin, selection
from upfloat.ranking.encounter import Group
from upfloat.ranking.order import order, ranks
from upfloat.ranking.progress import last_round_begun
from upfloat.ranking.result_table import GP, MP, ResultTable
from upfloat.ranking.standings_notes import (
    on_keizer,
    on_knockout,
    on_open_games,
    on_percentages,
    on_ratings,
    on_round_robin_as_swiss,
    on_unclear_date,
    on_unranked,
)

if TYPE_CHECKING:
    from upfloat.ranking.breakdown import Working
    from upfloat.ranking.card import CardRound
    from upfloat.ranking.keizer import KeizerSeason
    from upfloat.ranking.percentages import GamesPlayed


class Standing(NamedTuple):
    """One row of the standings: a player's rank, points and tie-break values."""

    rank: int | None
    """1, 2, 2, 4. None for a player who is expelled, or whose round-robin games are annulled."""
    player: Player
    """The player, or in a team event the team, with its id, name and rating."""
    points: Fraction
    """A team's primary score, and in the Keizer system the Keizer score."""
    values: tuple[Fraction | int | None, ...]
    """One for each tie-break, or None where it is undefined or not used. That of a direct
    encounter is the place among the tied players, or 0 if it did not separate them."""


class Standings(Sequence[Standing]):
    """The standings, as a sequence of rows with the best first. `standings()` makes one."""

    tiebreaks: tuple[str, ...]
    """The descriptors, as they were given."""
    edition: TiebreakEdition
    after: int
    open_games: tuple[tuple[int, Game], ...]
    """Each with its round. While there are any, the standings are provisional."""
    notes: tuple[Message, ...]
    entrants: Tournament
    """The event whose `players` are the rows. It has their numbers and labels."""
    primary: str
    """The score that teams are ranked by, "MP" or "GP". It is empty if the rows are players."""
    team_scores: Mapping[PlayerId, tuple[Fraction, Fraction]]
    """Each team's match points and game points."""
    keizer: "KeizerSeason | None"
    """The values and the terms of each score, if the system is Keizer's."""
    settled: tuple[Settlement, ...]
    """The settlements in the event's `ties.settled` that these ranks follow."""
    lapsed: tuple[Settlement, ...]
    """The settlements made after this round for a tie that is not there now."""

    def __init__(
        self,
        entrants: Tournament,
        table: ResultTable,
        given: str | Iterable[str] | None,
        notes: list[Message],
    ) -> None:
        descriptors, remarks = selection.chosen(table, given)
        settled, self._steps = order(table, descriptors)
        groups, self.settled, self.lapsed = settled
        self.entrants, self._table, self.primary = entrants, table, table.score
        self.keizer = table.keizer
        self.team_scores = _team_scores(table) if table.score else {}
        self.tiebreaks = tuple(descriptor.text for descriptor in descriptors)
        self.edition, self.after = cast(TiebreakEdition, table.edition), table.after
        self.open_games = tuple(_open_games(table))
        self.notes = (
            *on_open_games(table.tournament, self.open_games),
            *notes,
            *on_knockout(table.tournament, self.tiebreaks),
            *remarks,
            *filter(None, (selection.caveat(table, descriptor) for descriptor in descriptors)),
            *on_ratings(table, descriptors),
            *playoffs.notes(table.tournament, settled),
            *on_unranked(table),
            *on_keizer(table),
            *on_percentages(table),
        )
        players = table.tournament.players
        scores, unit = (table.scores, PARTS)
        if self.keizer:
            scores, unit = self.keizer.levels, self.keizer.unit
        points = {score: Fraction(score, unit) for score in set(scores)}
        values = list(zip(*[step.values for step in self._steps], strict=True))
        expelled = [(None, place) for place in sorted(table.unranked - table.annulled)]
        self._rows = [
            Standing(rank, players[place], points[scores[place]], values[place] if values else ())
            for rank, place in (*ranks(_listed(table, groups)), *expelled)
        ] + [
            Standing(None, players[place], Fraction(0), (None,) * len(descriptors))
            for place in sorted(table.annulled)
        ]

    def card(self, player: PlayerId, score: str = "") -> tuple["CardRound", ...]:
        """Return a player's rounds, from the first. Everybody's make the crosstable.

        A team's points are in the `score` "MP" or "GP", by default the primary one.
        """
        from upfloat.ranking.card import card

        if score not in ("", MP, GP):
            raise InputError(
                Message(
                    "unknown-team-score", 'The score is {score!r}. Use "MP" or "GP".', score=score
                )
            )
        return card(self._table.on(score), self._place(player))

    @property
    def has_percentages(self) -> bool:
        """Whether the event's `SeasonTableOptions` ask for games played and percentages."""
        return self._table.percentages is not None

    @property
    def is_by_percentage(self) -> bool:
        """Whether the rows are ranked by percentage, and not by their points."""
        return bool(self._table.percentages and self._table.percentages.ranks)

    def played(self, player: PlayerId) -> "GamesPlayed | None":
        """Return a player's `games` and `percentage`, or None unless `has_percentages`."""
        percentages = self._table.percentages
        return percentages.played[self._place(player)] if percentages else None

    def explain(self, player: PlayerId) -> tuple["Working", ...]:
        """Return each of a player's values with its terms, round by round."""
        from upfloat.ranking.breakdown import working

        place = self._place(player)
        return tuple(working(self._table, place, step) for step in self._steps)

    def by(self, tiebreaks: Iterable[str]) -> "Standings":
        """Return the standings after the same round, by other tie-breaks."""
        return Standings(self.entrants, self._table, tiebreaks, [])

    def _place(self, player: PlayerId) -> int:
        return self._table.places[self._table.tournament.player(player).id]

    @overload
    def __getitem__(self, index: int) -> Standing: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Standing]: ...
    def __getitem__(self, index: int | slice) -> Standing | Sequence[Standing]:
        return self._rows[index]

    def __iter__(self) -> Iterator[Standing]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        return (  # not prose
            f"<Standings of {len(self)} {self.entrants.entrant}s after round {self.after}: "
            f"{', '.join(('points', *self.tiebreaks))}; edition {self.edition}>"
        )


def standings(
    tournament: Tournament,
    tiebreaks: str | Iterable[str] | None = None,
    *,
    after: int | None = None,
    edition: TiebreakEdition | None = None,
    unrated: int | None = None,
    individual: bool = False,
) -> Standings:
    """Rank the players, or a team event's teams, after a round: by default the latest.

    A round counts from its first result, so one that has only been paired is left out.
    `tiebreaks` are descriptors such as "BH/C1"; by default the event's own, or its system's.
    `edition` is "2026", "2024", "2023" or "virtual"; by default the one in force on the event's
    first day. `unrated` is the rating that unrated players are given in tie-breaks; by
    default that in the event's `ties`, whose play-offs, lots and expulsions are applied too.
    `individual` ranks the players of a team event.

    Raises `InputError` for a tie-break, round, edition or rating that does not exist.
    """
    _check_request(tournament, after, unrated)
    unrated = unrated or tournament.ties.unrated
    details = tournament.details
    chosen = editions.edition_of(details) if edition is None else editions.edition_named(edition)
    notes = [] if chosen else list(on_unclear_date(details))
    begun = last_round_begun(tournament)
    if after is not None and after > begun:
        notes.append(
            Message(
                "round-not-begun",
                "Round {round} has no results yet, so it does not count here.",
                round=after,
            )
        )
    basis = begun if after is None else min(after, begun), chosen or editions.LATEST, unrated
    if tournament.team_rules and individual:
        from upfloat.ranking.as_individuals import annulled_seats, as_individuals, missing_boards

        event = as_individuals(tournament, unrated)
        notes += missing_boards(tournament, basis[0])
        void, reasons = annulled_seats(tournament, basis[0])
        return Standings(event, ResultTable(event, *basis, void=void), tiebreaks, notes + reasons)
    if tournament.system is None and round_robin.looks_like_one(tournament):
        notes.append(on_round_robin_as_swiss(tournament))
    if tournament.team_rules:
        from upfloat.ranking.team_result_table import Matches, TeamResultTable

        table = TeamResultTable(Matches(tournament), *basis)
        return Standings(tournament.entrants, table, tiebreaks, notes)
    return Standings(tournament, ResultTable(tournament, *basis), tiebreaks, notes)


def _check_request(tournament: Tournament, after: int | None, unrated: int | None) -> None:
    """Raise if the round or the rating for unrated players is out of range."""
    paired = tournament.rounds_paired
    if after is not None and not is_whole(after, 0, paired):
        raise InputError(
            Message(
                "no-standings-after-round",
                "There are no standings after round {after!r}. Give a round from 0 to {paired}, "
                "the last one paired.",
                after=after,
                paired=paired,
            )
        )
    if unrated is not None and not is_whole(unrated, 1, HIGHEST_RATING):
        raise InputError(
            Message(
                "unrated-rating-out-of-range",
                "The rating for unrated players is {rating!r}. "
                "Give a whole number from 1 to {highest}.",
                rating=unrated,
                highest=HIGHEST_RATING,
            )
        )


def _team_scores(table: ResultTable) -> dict[PlayerId, tuple[Fraction, Fraction]]:
    both = zip(table.tournament.players, table.on(MP).scores, table.on(GP).scores, strict=True)
    return {team.id: (Fraction(mp, PARTS), Fraction(gp, PARTS)) for team, mp, gp in both}


def _listed(table: ResultTable, groups: list[Group]) -> list[Group]:
    """Order those who share a rank: as in the list, but in the simple system by name."""
    players = table.tournament.players
    if table.tournament.spec.ranks_by_name and any(table.earned):
        return [
            sorted(group, key=lambda place: without_accents(players[place].name))
            for group in groups
        ]
    return [sorted(group) for group in groups]


def _open_games(table: ResultTable) -> list[tuple[int, Game]]:
    return [
        (number, game)
        for number in range(1, table.after + 1)
        for game in table.unfinished(number)
        if table.annulled.isdisjoint((table.places[game.white], table.places[game.black]))
    ]
