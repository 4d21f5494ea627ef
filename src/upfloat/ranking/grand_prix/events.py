"""One event of a grand prix: who took part, their places, and the points for them."""

from collections.abc import Container, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model import ByeKind, Outcome, Player, PlayerId, Tournament
from upfloat.model.grand_prix import GrandPrixRules
from upfloat.model.reentries import abandoned_entries
from upfloat.ranking.games import HALVES, last_round_of
from upfloat.ranking.standings import Standing, Standings, standings
from upfloat.schedules.knockout import is_won

Entry = tuple[int, PlayerId]
"""A player of an event: the place of their section in `sections`, from 0, and their id there."""


class GrandPrixEvent(NamedTuple):
    """An event that counts. Each of its sections gives places of its own."""

    name: str
    sections: Sequence[Tournament]
    weight: Fraction | int | str = 1
    people: Mapping[Entry, Player] | None = None
    """Who each player is, under an id that is the same in every event. Anybody else is a guest.

    If no event has this, the players are matched by their details.
    """
    is_finished: bool | None = None
    """By default it is finished if every round has been played."""


class EventResult(NamedTuple):
    """What one player earned in one event."""

    place: int
    shared_by: int
    """How many players share the place. It is 1 for a place that is the player's alone."""
    score: Fraction
    wins: int
    """The games won, without forfeits."""
    points: Fraction
    """The points for the grand prix, with the event's weight."""
    counts: bool = True
    """It is false for a result that is dropped."""


class Finisher(NamedTuple):
    """Somebody who took part in a section, in the order of its standings."""

    entry: PlayerId
    level: object
    """It is equal for those who share a place."""
    score: Fraction
    games: tuple[tuple[PlayerId, int], ...]
    """The opponent and the half points of each game that was played."""


def rankings_of(event: GrandPrixEvent) -> list[Standings]:
    """Return the standings of each section's players. Raise `InputError` if there are none."""
    try:
        return [standings(section, individual=True) for section in event.sections]
    except InputError as error:
        raise InputError(*(about(event, problem) for problem in error.problems)) from None


def about(event: GrandPrixEvent, text: str) -> Message:
    """Return a message with the name of the event that it is about in front."""
    return Message("in-event", "{event}: {text}", event=event.name, text=text)


def is_over(tournament: Tournament) -> bool:
    """Return whether every round has been played, and every game has its result."""
    paired, entrants = tournament.rounds_paired, tournament.entrants
    if not paired or any(entrants.unfinished(number) for number in range(1, paired + 1)):
        return False
    if tournament.spec.is_knockout:
        return is_won(entrants, paired)
    return paired >= last_round_of(entrants)


def finishers(section: Tournament, ranking: Standings, rules: GrandPrixRules) -> list[Finisher]:
    """Return those who are ranked, and came to play. A house player takes no place."""
    event = ranking.entrants
    games: dict[PlayerId, list[tuple[PlayerId, int]]] = {player.id: [] for player in event.players}
    came, annulled = set(), _annulled_games(ranking)
    for number, this_round in enumerate(event.rounds[: ranking.after], 1):
        came |= {bye.player for bye in this_round.byes if bye.kind is ByeKind.PAIRING_ALLOCATED}
        for game in this_round.games:
            sides = zip(game.sides, reversed(game.sides), game.result.outcomes, strict=True)
            for player, opponent, outcome in sides:
                if outcome is not Outcome.FORFEIT_LOSS:
                    came.add(player)
                if outcome in HALVES and (number, player) not in annulled:
                    games[player].append((opponent, HALVES[outcome]))
    came -= abandoned_entries(section)
    # The standings' points are not game points in the Keizer system.
    scores = event.scores(ranking.after) if ranking.keizer else {}
    return [
        Finisher(
            row.player.id,
            _level(row, ranking) if rules.shares_places else row.rank,
            scores.get(row.player.id, row.points),
            tuple(games[row.player.id]),
        )
        for row in ranking
        if row.rank and row.player.id in came and not row.player.is_house
    ]


def _annulled_games(ranking: Standings) -> set[tuple[int, PlayerId]]:
    """Return the round and each player of the games that a round robin does not count."""
    if not any(note.code == "standings-annulled" for note in ranking.notes):
        return set()
    players = (row.player.id for row in ranking)
    return {
        (own.round, player) for player in players for own in ranking.card(player) if own.annulled
    }


def _level(row: Standing, ranking: Standings) -> object:
    """Return what ranks a player before any tie-break."""
    if ranking.entrants.spec.is_knockout:
        return row.rank
    played = ranking.played(row.player.id) if ranking.is_by_percentage else None
    return played.level if played else row.points


def results_in(
    field: Sequence[Finisher],
    rules: GrandPrixRules,
    weight: Fraction,
    among: Container[PlayerId] | None = None,
) -> Iterator[tuple[PlayerId, EventResult]]:
    """Yield each finisher's result. With `among`, places are counted among those entries alone."""
    field = [finisher for finisher in field if among is None or finisher.entry in among]
    place = 1
    for _level, equal in groupby(field, lambda finisher: finisher.level):
        group = list(equal)
        places = range(place, place + len(group))
        share = Fraction(sum(_for_place(own, len(field), rules) for own in places), len(group))
        for finisher in group:
            points = share + rules.for_taking_part
            points += finisher.score if rules.points == "score" else 0
            wins = sum(halves == HALVES[Outcome.WIN] for _opponent, halves in finisher.games)
            result = EventResult(place, len(group), finisher.score, wins, points * weight)
            yield finisher.entry, result
        place += len(group)


def _for_place(place: int, field: int, rules: GrandPrixRules) -> Fraction | int:
    bonus = _listed(rules.bonus, place)
    match rules.points:
        case "table":
            return bonus + _listed(rules.table, place)
        case "count-down":
            return bonus + field - place + 1
        case "scaled":
            return bonus + (Fraction(field - place, field - 1) if field > 1 else 1)
        case "score":
            return bonus


def _listed(points: Sequence[Fraction | int], place: int) -> Fraction | int:
    return points[place - 1] if place <= len(points) else 0
