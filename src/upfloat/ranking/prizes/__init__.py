"""Who gets how much of the prize fund."""

from collections.abc import Iterable, Mapping, Sequence, Set
from decimal import Decimal
from fractions import Fraction
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple, get_args

from upfloat.errors import InputError, LimitError
from upfloat.model import PlayerId, Tournament, remedies
from upfloat.model.choices import PrizeMethod
from upfloat.model.limits import MOST_PRIZES
from upfloat.model.player import counted
from upfloat.ranking.games import last_round_of, open_games
from upfloat.ranking.prizes.categories import Eligibility, eligibility
from upfloat.ranking.prizes.fairness import fair_pots
from upfloat.ranking.prizes.pots import OVERALL, Contender, Pot, Prize, total, unclaimed
from upfloat.ranking.prizes.rounding import rounded_shares
from upfloat.ranking.prizes.sharing import Sharing
from upfloat.ranking.standings import Standings, standings
from upfloat.schedules.knockout import is_won

METHODS: tuple[PrizeMethod, ...] = get_args(PrizeMethod)
_MOST_CATEGORIES = 100
_LARGEST_AMOUNT = 10**12
_CENT = Decimal("0.01")

Amount = Fraction | Decimal | int | float | str


class Category(NamedTuple):
    """Prizes for some of the players, who are ranked as in the overall standings."""

    name: str
    prizes: Sequence[Amount]
    who: str | None = None
    """A rule such as "U1800 or unrated", "U14 girls" or "club Rathmines"; by default the name."""
    extra: bool = False
    """Whether it is paid on top of any other prize."""


class Award(NamedTuple):
    """The money that one player or team wins, and the prizes that it comes from."""

    player: PlayerId
    rank: int
    points: Fraction
    amount: Fraction
    prizes: tuple[Prize, ...]
    """What the amount is, or is a share of."""
    shared_by: int


class Prizes(NamedTuple):
    """A prize fund, shared out. The awards and the unawarded prizes add up to it exactly."""

    awards: tuple[Award, ...]
    """In the order of the standings. Only an extra category gives a player a second one."""
    unawarded: tuple[Prize, ...]
    """Those for which no eligible player was left."""
    fund: Fraction
    method: PrizeMethod
    provisional: bool
    notes: tuple[str, ...]
    ranking: Standings
    """The standings by which the prizes were shared out."""


def award_prizes(
    tournament: Tournament,
    prizes: Sequence[Amount],
    categories: Sequence[Category] = (),
    *,
    method: PrizeMethod = "equal",
    minimum: Amount | None = None,
    unit: Amount = _CENT,
    exclude: Iterable[PlayerId] = (),
    ranking: Standings | None = None,
    date: str | None = None,
    provisional: bool = False,
) -> Prizes:
    """Share out the overall `prizes`, the largest first, and those of the `categories`.

    `method` is "equal", "hort", "tiebreak" or "pool". No share is below `minimum` if leaving out
    the last of the tied players can prevent it. Shares are rounded to a multiple of `unit`.
    `ranking` is by default `standings(tournament)`, so that a team event's prizes go to teams.
    Ages go by the year of `date` or the event. Nobody gets less than a lower-ranked player whose
    prizes were all open to them.

    Raises `InputError` if the event is not over, unless `provisional` is true.
    """
    if method not in METHODS:
        raise InputError(f"The method is {method!r}. Use one of {', '.join(METHODS)}.")
    if minimum is not None and method not in ("equal", "hort"):
        raise InputError("A minimum share goes with the methods equal and hort. Leave it out.")
    least = Fraction(0) if minimum is None else _money(minimum, "The minimum share")
    step = _money(unit, "The unit")
    lists = _prize_lists([Category(OVERALL, prizes), *categories], step)
    ranking = standings(tournament) if ranking is None else ranking
    if tournament.team_rules:
        tournament = ranking.entrants
    unfinished = _unfinished(tournament, ranking)
    if unfinished and not provisional:
        raise InputError(f"{unfinished} {remedies.FINISH_EVENT}")
    start = tournament.details.start_month(date)
    year = start[0] if start else tournament.details.start.year
    barred = {tournament.player(player).id for player in exclude}
    rules = {
        category.name: eligibility(tournament, category.who or category.name, year)
        for category in categories
    }
    contenders = _contenders(ranking, rules, barred)
    notes = [unfinished] if unfinished else []
    notes += [_category_note(category, rules[category.name], contenders) for category in categories]
    extras = [category.name for category in categories if category.extra]
    everything = [prize for listed in lists.values() for prize in listed]
    one_each = [prize for prize in everything if prize.category not in extras]
    by_rank = method == "tiebreak" or tournament.spec.is_knockout
    groups = [
        list(tied) for _, tied in groupby(contenders, attrgetter("rank" if by_rank else "points"))
    ]
    competitions = [
        list(fair_pots(groups, competing, Sharing(method, least)))
        for competing in (one_each, *(lists[name] for name in extras))
    ]
    return Prizes(
        _awards(competitions, contenders, step),
        tuple(unclaimed(everything, chain(*competitions))),
        total(everything),
        method,
        bool(unfinished),
        tuple(notes),
        ranking,
    )


def _contenders(
    ranking: Standings, rules: Mapping[str, Eligibility], barred: Set[PlayerId]
) -> list[Contender]:
    """Return those who may win a prize, the best first, with the categories that admit them."""
    contenders = []
    for row in ranking:
        if row.rank is not None and row.player.id not in barred:
            own = [name for name, rule in rules.items() if row.player.id in rule.players]
            categories = frozenset([OVERALL, *own])
            contenders.append(Contender(row.player.id, row.rank, row.points, categories))
    return contenders


def _category_note(category: Category, rule: Eligibility, contenders: Sequence[Contender]) -> str:
    """Say what a category's rule means, and how many it admits."""
    count = sum(category.name in contender.categories for contender in contenders)
    on_top = "; paid on top of other prizes" if category.extra else ""
    return " ".join((f"{category.name}: {rule.meaning}; {count} eligible{on_top}.", *rule.notes))


def _money(value: Amount, what: str) -> Fraction:
    try:
        if isinstance(value, Fraction):
            number = Decimal(value.numerator) / value.denominator
        else:
            number = Decimal(str(value))
        # "1.000" is more likely a thousand than one.
        plain = not isinstance(value, str) or len(value.partition(".")[2]) <= 2
        if plain and 0 < number <= _LARGEST_AMOUNT and number == number.quantize(_CENT):
            return Fraction(number)
    except ArithmeticError:
        pass
    raise InputError(
        f"{what} is {str(value)[:40]!r}. Give an amount above 0 with at most two decimals."
    )


def _prize_lists(categories: Sequence[Category], unit: Fraction) -> dict[str, list[Prize]]:
    count = sum(len(category.prizes) for category in categories)
    if not count:
        raise InputError(f"There are no prizes. {remedies.GIVE_PRIZES}")
    if count > MOST_PRIZES or len(categories) - 1 > _MOST_CATEGORIES:
        raise LimitError(f"The limit is {MOST_PRIZES} prizes, in {_MOST_CATEGORIES} categories.")
    lists: dict[str, list[Prize]] = {}
    for name, given, *_ in categories:
        where = f"the category {name!r}" if lists else "the overall list"
        if lists and (name in lists or not given):
            raise InputError(f"Give {where} a name of its own and at least one prize.")
        if isinstance(given, str):
            raise InputError(f"The prizes of {where} are text. Give a list, such as [500, 300].")
        amounts = [_money(it, f"Prize {place} of {where}") for place, it in enumerate(given, 1)]
        for place, amount in enumerate(amounts, 1):
            if place > 1 and amount > amounts[place - 2]:
                raise InputError(
                    f"Prize {place} of {where} is larger than the one before. "
                    "List the prizes from the largest down."
                )
            if amount % unit:
                raise InputError(
                    f"Prize {place} of {where} is not a multiple of the unit. Give a smaller unit."
                )
        lists[name] = [Prize(name, place, amount) for place, amount in enumerate(amounts, 1)]
    return lists


def _unfinished(tournament: Tournament, ranking: Standings) -> str:
    if ranking.open_games and ranking.primary:
        count, (first, _) = len(ranking.open_games), ranking.open_games[0]
        return f"There is no result for {counted(count, 'match')}, from round {first} on."
    if ranking.open_games:
        return open_games(tournament, ranking.after)
    if not ranking.after:
        return "No round has been played."
    if tournament.spec.is_knockout:
        return "" if is_won(tournament, ranking.after) else "The knockout has no winner yet."
    rounds = last_round_of(tournament)
    return f"This is after round {ranking.after} of {rounds}." if ranking.after < rounds else ""


def _awards(
    competitions: Sequence[Sequence[Pot]], contenders: Sequence[Contender], unit: Fraction
) -> tuple[Award, ...]:
    """Return what each player is paid from each pot, in ranking order."""
    order = {contender.player: index for index, contender in enumerate(contenders)}
    awards = []
    for pots in competitions:
        amounts = rounded_shares(pots, order, unit)
        for pot in pots:
            for player in filter(amounts.get, pot.shares):
                winner, amount = contenders[order[player]], amounts[player]
                awards.append(
                    Award(player, winner.rank, winner.points, amount, pot.prizes, len(pot.shares))
                )
    return tuple(sorted(awards, key=lambda award: order[award.player]))
