"""The work of a forecast, in batches that any process can do in any order."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from operator import add
from random import Random
from typing import NamedTuple

from upfloat.analysis.constraints import Constraints
from upfloat.analysis.forecast.model import RESULTS, Model
from upfloat.analysis.forecast.play_out import PlayOut
from upfloat.analysis.steering import pair_around
from upfloat.errors import NoLegalPairingError
from upfloat.model import Game, Pairing, PlayerId, Result, Round, Tournament
from upfloat.model.round import UNFINISHED
from upfloat.ranking.descriptors import parse
from upfloat.ranking.order import leaders
from upfloat.ranking.result_table import ResultTable
from upfloat.ranking.round_entry import wall_chart
from upfloat.schedules.knockout import KnockoutBracket
from upfloat.systems import pair

MOST_RUNS = 1_000_000
_FEW_OPEN_GAMES = 6

OpenGames = Sequence[tuple[int, Game]]
Seat = tuple[PlayerId, PlayerId | None]
"""White and Black, or who has the bye and None."""


class RunCounts:
    """The counts from some runs, or from some combinations of results."""

    def __init__(self) -> None:
        self.cases = 0
        self.dead_ends = 0
        self.seen: Counter[Seat] = Counter()
        """The number of cases in which the next round had each seat."""
        self.weights: defaultdict[Seat, float] = defaultdict(float)
        """The chance of those cases, where it is known."""
        self.places: Counter[tuple[PlayerId, int, int]] = Counter()
        """How often a player had a rank, and how many had it."""

    def add(self, other: "RunCounts") -> None:
        """Add another batch's counts to these."""
        self.cases += other.cases
        self.dead_ends += other.dead_ends
        self.seen.update(other.seen)
        self.places.update(other.places)
        for seat, weight in other.weights.items():
            self.weights[seat] += weight


class TopPlaces(NamedTuple):
    """How a run is ranked, and how many of its top places are counted."""

    top: int
    tiebreaks: tuple[str, ...]
    edition: str
    unrated: int | None


class Combinations(NamedTuple):
    """The next round after every way in which these games can end."""

    event: PlayOut
    games: OpenGames
    model: Model
    wishes: Constraints

    def tally(self, indexes: range) -> RunCounts:
        """Pair the next round after each of these combinations, and count its seats."""
        tally = RunCounts()
        odds = [self.model.odds(game) for _, game in self.games]
        for index in indexes:
            weight, results = 1.0, []
            for chances in odds:
                index, digit = divmod(index, len(RESULTS))
                weight *= chances[digit]
                results.append(RESULTS[digit])
            event = self.event.with_rounds(rounds_with(self.event, self.games, results))
            pairing = None if is_over(event) else _next_round(event, self.wishes)
            tally.cases += 1
            tally.dead_ends += pairing is None and not is_over(event)
            for seat in _seats(pairing) if pairing else ():
                tally.seen[seat] += 1
                tally.weights[seat] += weight
        return tally


class PlayOuts:
    """The event played to its end. A run depends on the seed and its index alone."""

    def __init__(
        self,
        event: Tournament,
        model: Model,
        seed: int,
        top_places: TopPlaces,
        watched: int | None,
        wishes: Constraints,
    ) -> None:
        """Prepare what all runs share. `watched` is the round whose boards are counted."""
        self._event = PlayOut.of(paired_ahead(event, wishes))
        self._model, self._seed, self._wishes = model, seed, wishes
        self._top_places, self._watched = top_places, watched
        self._games = open_games(self._event)
        self._settled = self._games[0][0] - 1 if self._games else self._event.rounds_paired
        """The number of rounds that are the same in every run."""
        self._first_pairings: dict[tuple[Result, ...], Pairing | None] = {}

    def tally(self, indexes: range) -> RunCounts:
        """Play these runs, and count who takes the top places."""
        tally = RunCounts()
        top, tiebreaks, edition, unrated = self._top_places
        descriptors = [parse(text) for text in tiebreaks]
        settled_chart = wall_chart(self._event, self._settled)
        for index in indexes:
            event = self._play(Random(self._seed * MOST_RUNS + index), tally)
            after = event.rounds_paired
            chart = None  # a schedule has games that are owed, which the table adds
            if not event.spec.is_predetermined:
                chart = list(map(add, settled_chart, wall_chart(event, after, self._settled + 1)))
            results = ResultTable(event, after, edition, unrated, chart)
            for rank, level in leaders(results, descriptors, top):
                tally.places.update((event.players[place].id, rank, len(level)) for place in level)
            tally.cases += 1
        return tally

    def _play(self, rng: Random, tally: RunCounts) -> Tournament:
        results = self._model.play([game for _, game in self._games], rng)
        event = start = self._event.with_rounds(rounds_with(self._event, self._games, results))
        while not is_over(event):
            pairing = (
                self._first_pairing(event, results)
                if event is start
                else _next_round(event, self._wishes)
            )
            if pairing is None:
                tally.dead_ends += 1
                break
            if pairing.round == self._watched:
                tally.seen.update(_seats(pairing))
            event = event.with_played(pairing, self._model.play(pairing.boards, rng))
        return event

    def _first_pairing(self, event: Tournament, results: list[Result]) -> Pairing | None:
        """Return the round after these results of the open games. A few games often end alike."""
        if len(results) > _FEW_OPEN_GAMES:
            return _next_round(event, self._wishes)
        if (key := tuple(results)) not in self._first_pairings:
            self._first_pairings[key] = _next_round(event, self._wishes)
        return self._first_pairings[key]


def open_games(event: Tournament) -> OpenGames:
    """Return each unfinished game with its round, in an order that the boards do not affect."""
    games = [
        (number, game)
        for number, recorded in enumerate(event.rounds, 1)
        for game in recorded.games
        if game.result in UNFINISHED
    ]
    return sorted(games, key=lambda found: (found[0], event.number(found[1].white)))


def rounds_with(event: Tournament, games: OpenGames, results: Sequence[Result]) -> list[Round]:
    """Return the event's rounds with these results for these games."""
    ended: defaultdict[int, dict[PlayerId, Game]] = defaultdict(dict)
    for (number, game), result in zip(games, results, strict=True):
        ended[number][game.white] = Game(game.white, game.black, result, game.rated)
    rounds = list(event.rounds)
    for number, own in ended.items():
        recorded = rounds[number - 1]
        rounds[number - 1] = recorded.replace(
            games=[own.get(game.white, game) for game in recorded.games]
        )
    return rounds


def is_over(event: Tournament) -> bool:
    """Return whether no round is left to pair. Only a knockout has no number of rounds here."""
    if event.total_rounds is not None:
        return event.rounds_paired >= event.total_rounds
    bracket = KnockoutBracket(event, event.rounds_paired)
    third = bracket.third_place
    matches = [*bracket.stages[-1], *([third] if third and third.games else [])]
    return all(match.winner is not None for match in matches)


def paired_ahead(event: Tournament, wishes: Constraints) -> Tournament:
    """Return the event with the rounds that no result can change, to save the runs pairing them."""
    while not is_over(event):
        if not event.spec.is_predetermined and open_games(event):
            break
        if (pairing := _next_round(event, wishes)) is None:
            break
        event = event.with_pairing(pairing)
    return event


def _next_round(event: Tournament, wishes: Constraints) -> Pairing | None:
    """Return the next round, or None if the rules allow none or nobody who is there can play."""
    if not event.to_be_paired(event.rounds_paired + 1):
        return None
    try:
        pairing = pair_around(event, wishes).pairing if wishes.apart else pair(event)
    except NoLegalPairingError:
        return None
    return pairing if pairing.boards or pairing.forfeits or pairing.bye is not None else None


def _seats(pairing: Pairing) -> Iterator[Seat]:
    for board in pairing.boards:
        yield board.white, board.black
    if pairing.bye is not None:
        yield pairing.bye, None
