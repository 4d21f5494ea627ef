"""What the event's rules and its arbiter add to the list of tie-breaks (C.07)."""

from collections.abc import Callable, Container, Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple, get_args

from upfloat.errors import InputError
from upfloat.model.choices import SettlementMethod
from upfloat.model.frozen import each_of
from upfloat.model.limits import HIGHEST_VALUE
from upfloat.model.player import PlayerId
from upfloat.model.points import to_points

METHODS: tuple[SettlementMethod, ...] = get_args(SettlementMethod)
PLAY_OFF, VALUES, HAND, LOTS = METHODS


class Settlement(NamedTuple):
    """How one tie was settled. It holds only for these players, on these points, after `round`."""

    method: SettlementMethod
    """One of "play-off", "values", "hand" and "lots"."""
    round: int
    points: Fraction
    players: tuple[PlayerId, ...]
    """Best first. A play-off comes before the tie-breaks, so it lists all who have these points."""
    values: tuple[Fraction | None, ...] = ()
    """For "play-off" and "values", one for each player. The highest is best, and equal ones
    settle nothing. None is for those who took no part in the play-off."""


class Ties(NamedTuple):
    """How unrated and expelled players are ranked, and the ties that were settled by hand.

    In a team event it names teams.
    """

    unrated: int | None = None
    """The rating of unrated players in tie-breaks. Without it, those by rating are not used."""
    ratings: tuple[tuple[PlayerId, int], ...] = ()
    """Ratings that the tie-breaks use in place of the players' own."""
    expelled: tuple[PlayerId, ...] = ()
    """They have no rank. Their games count for their opponents."""
    settled: tuple[Settlement, ...] = ()
    """Applied in this order."""

    def named(self) -> Iterator[PlayerId]:
        yield from (player for player, _ in self.ratings)
        yield from self.expelled
        yield from (player for it in self.settled for player in it.players)

    def renamed(self, new: Callable[[PlayerId], PlayerId]) -> "Ties":
        return Ties(
            self.unrated,
            tuple((new(player), rating) for player, rating in self.ratings),
            tuple(map(new, self.expelled)),
            tuple(it._replace(players=tuple(map(new, it.players))) for it in self.settled),
        )

    def without(self, gone: Container[PlayerId]) -> "Ties":
        return Ties(
            self.unrated,
            tuple(it for it in self.ratings if it[0] not in gone),
            tuple(it for it in self.expelled if it not in gone),
            tuple(it for it in self.settled if not any(each in gone for each in it.players)),
        )


NO_TIES = Ties()


def exact_ties(ties: Ties) -> Ties:
    """With tuples and fractions, whatever it was given."""
    if ties is NO_TIES:
        return ties
    if not isinstance(ties, Ties):
        raise InputError("Give ties as Ties. For plain data, use from_dict.")
    ratings = tuple(_listed(it, "a rating") for it in _listed(ties.ratings, "ratings"))
    if any(len(it) != 2 for it in ratings):
        raise InputError("Give each rating for tie-breaks as a player's id and a rating.")
    settled = tuple(
        it._replace(
            points=to_points(it.points, "The score of a tie"),
            players=_listed(it.players, "the players of a tie"),
            values=tuple(
                None if value is None else to_points(value, "A value in a tie", HIGHEST_VALUE)
                for value in _listed(it.values, "the values of a tie")
            ),
        )
        for it in each_of(Settlement, ties.settled, "settled")
    )
    return Ties(ties.unrated, ratings, _listed(ties.expelled, "expelled"), settled)


def _listed(values: Iterable[Any], what: str) -> tuple[Any, ...]:
    return each_of(object, values, what)
