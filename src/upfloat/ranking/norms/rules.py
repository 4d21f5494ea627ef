"""What a set of games must show to be a title norm (FIDE Title Regulations, B.01 1.4)."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from upfloat.model import Player, PlayerId
from upfloat.ranking import elo
from upfloat.ranking.elements import half_up

UNRATED = 1400  # 1.4.6
TITLED = ("GM", "IM", "WGM", "FM", "WIM", "WFM")  # 1.4.5: not CM or WCM
NO_FEDERATION = "FID"
NO_MEMBER = "NON"  # 1.4.2: FIDE's list has it for a player who belongs to no federation
LEAST_GAMES = 9  # 1.4.1
_MOST_USEFUL_FIRST = ("GM", "IM", "WGM", "WIM", "FM", "WFM", "CM", "WCM")
OF_THE_FIELD = "field_"
MOST_GAMES = 13  # 1.4.1
_LEAST_PERCENT = 35  # 1.4.8
_LEAST_IN_DOUBLE_ROUND_ROBIN = 6  # 1.4.5


class Title(NamedTuple):
    """A title, with the performance, average, rating floor and opponents that its norm needs."""

    name: str
    performance: int
    average: int
    floor: int
    key_titles: tuple[str, ...]


TITLES = (
    Title("GM", 2600, 2380, 2200, ("GM",)),
    Title("IM", 2450, 2230, 2050, ("GM", "IM")),
    Title("WGM", 2400, 2180, 2000, ("GM", "IM", "WGM")),
    Title("WIM", 2250, 2030, 1850, ("GM", "IM", "WGM", "WIM")),
)


class NormGame(NamedTuple):
    """A game that counts towards a title norm, with the opponent's details."""

    round: int
    opponent: PlayerId
    rating: int
    """The opponent's. An unrated one counts as 1400."""
    title: str
    """The one of the opponent's two titles that does more for a norm."""
    federation: str
    halves: int
    """The player's score in half points."""

    @property
    def score(self) -> Fraction:
        """The player's score in points."""
        return Fraction(self.halves, 2)


class NormCondition(NamedTuple):
    """One requirement: `value` must reach `limit`, or with `at_most` must not pass it."""

    name: str
    article: str
    value: int | Fraction
    limit: int | Fraction
    at_most: bool = False
    waived: bool = False

    @property
    def met(self) -> bool:
        """Whether the requirement is met or waived."""
        return self.waived or (
            self.value <= self.limit if self.at_most else self.value >= self.limit
        )

    def __bool__(self) -> bool:
        """Say whether the requirement is met."""
        return self.met


class Bid(NamedTuple):
    """All that a norm depends on, apart from the games."""

    title: Title
    federation: str
    least_games: int = LEAST_GAMES
    exempt: bool = False
    """Whether the player is exempt from the rules on federations (1.4.3)."""
    double_round_robin_of: int | None = None
    """The number of players, if the event is one."""
    unmet_by_field: tuple[NormCondition, ...] = ()
    """What the whole field of a round robin lacks. No choice of games can mend that (1.4.1)."""


def federation_code(text: str) -> str:
    """Return the text as a federation's code, or "" if it is none.

    Otherwise "Germany" beside "GER" would pass for two federations.
    """
    code = text.strip().upper()
    return code if len(code) == 3 and code.isascii() and code.isalpha() else ""


def is_woman(player: Player) -> bool:
    """Return whether the player's sex or title shows that she is a woman."""
    has_womens_title = {"WGM", "WIM", "WFM", "WCM"}.intersection(player.titles)
    return player.sex.lower() in ("w", "f") or bool(has_womens_title)


def norm_title(player: Player) -> str:
    """Return the player's title that does most for a norm. It does all that any other does."""
    titles = player.titles
    return next((title for title in _MOST_USEFUL_FIRST if title in titles), player.title.upper())


def conditions(bid: Bid, games: Sequence[NormGame]) -> tuple[NormCondition, ...]:
    """Return every requirement of 1.4, for one game or more."""
    count, halves = len(games), sum(game.halves for game in games)
    ratings = adjusted_ratings(bid.title, games)
    least_halves = _ceiling(2 * _LEAST_PERCENT * count, 100)
    return (
        NormCondition("games", "1.4.1", count, bid.least_games),
        NormCondition("score", "1.4.8", Fraction(halves, 2), Fraction(least_halves, 2)),
        NormCondition("average", "1.4.7", half_up(sum(ratings), count), bid.title.average),
        NormCondition(
            "performance", "1.4.8", elo.performance(ratings, halves), bid.title.performance
        ),
        *_titles(bid, games),
        *_federations(bid, games),
        *bid.unmet_by_field,
    )


def unmet_by_field(bid: Bid, field: Sequence[NormGame]) -> tuple[NormCondition, ...]:
    """Return the conditions on titles and federations that a whole round robin fails (1.4.1)."""
    return tuple(
        condition._replace(name=OF_THE_FIELD + condition.name, article="1.4.1")
        for condition in (*_titles(bid, field), *_federations(bid, field))
        if not condition.met and condition.name != "players"
    )


def is_norm(bid: Bid, games: Sequence[NormGame]) -> bool:
    """Return whether these games meet every requirement."""
    return all(condition.met for condition in conditions(bid, games))


def adjusted_ratings(title: Title, games: Sequence[NormGame]) -> list[int]:
    """Return the opponents' ratings, with only the lowest raised to the floor (1.4.6)."""
    lowest = min(games, key=lambda game: game.rating).opponent
    return [
        max(game.rating, title.floor) if game.opponent == lowest else game.rating for game in games
    ]


def spare_points(bid: Bid, games: Sequence[NormGame]) -> int:
    """Return the full points by which a norm is exceeded. Each counts as a game (1.4.1)."""
    return (sum(game.halves for game in games) - halves_needed(bid.title, games)) // 2


def halves_needed(title: Title, games: Sequence[NormGame]) -> int:
    """Return the least score, in half points, with which a norm that is made would still stand."""
    ratings, most = adjusted_ratings(title, games), 2 * len(games)
    return next(
        halves
        for halves in range(_ceiling(_LEAST_PERCENT * most, 100), most + 1)
        if elo.performance(ratings, halves) >= title.performance
    )


def _titles(bid: Bid, games: Sequence[NormGame]) -> list[NormCondition]:
    count = len(games)
    titled = sum(game.title in TITLED for game in games)
    holders = {game.opponent for game in games if game.title in bid.title.key_titles}
    least = max(3, _ceiling(count, 3))
    field = bid.double_round_robin_of
    found = [
        NormCondition("titled", "1.4.5", titled, _ceiling(count, 2)),
        NormCondition("key_titles", "1.4.5", len(holders), _ceiling(least, 2) if field else least),
    ]
    if field:
        found.append(NormCondition("players", "1.4.5", field, _LEAST_IN_DOUBLE_ROUND_ROBIN))
    return found


def _federations(bid: Bid, games: Sequence[NormGame]) -> list[NormCondition]:
    # Where a federation is not given, the worst is assumed: that it is the player's own.
    met = Counter(bid.federation and (game.federation or bid.federation) for game in games)
    met.pop(NO_FEDERATION, None)
    count, own, commonest = len(games), met[bid.federation], max(met.values(), default=0)
    # For the limit on any one federation, the worst is that it is the commonest.
    known = Counter(game.federation for game in games if game.federation != NO_FEDERATION)
    commonest = max(commonest, known.pop("", 0) + max(known.values(), default=0))
    foreign = len(met.keys() - {bid.federation})
    return [
        NormCondition("federations", "1.4.3", foreign, 2, False, bid.exempt),
        NormCondition("own_federation", "1.4.4", own, 3 * count // 5, True, bid.exempt),
        NormCondition("one_federation", "1.4.4", commonest, 2 * count // 3, True, bid.exempt),
    ]


def _ceiling(numerator: int, denominator: int) -> int:
    return -(-numerator // denominator)
