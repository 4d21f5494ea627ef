"""Who gets how much of the prize fund, and who gets the trophies."""

from collections.abc import Iterable, Mapping, Sequence, Set
from decimal import Decimal
from fractions import Fraction
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple, get_args

from upfloat.errors import InputError, LimitError
from upfloat.messages import Message, Remedy, sentences, template
from upfloat.model import PlayerId, Tournament
from upfloat.model.choices import PrizeMethod
from upfloat.model.limits import MOST_PRIZES
from upfloat.ranking.games import last_round_of, open_games
from upfloat.ranking.prizes.categories import Eligibility, eligibility, left_out_notes
from upfloat.ranking.prizes.fairness import fair_pots
from upfloat.ranking.prizes.pots import OVERALL, Contender, Pot, Prize, total, unclaimed
from upfloat.ranking.prizes.rounding import rounded_shares
from upfloat.ranking.prizes.sharing import Sharing
from upfloat.ranking.prizes.trophies import Trophies, TrophyList, give_trophies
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
    """The awards, in the order of the standings. Only an extra category gives a player a second
    one."""
    unawarded: tuple[Prize, ...]
    """The prizes for which no eligible player was left."""
    fund: Fraction
    method: PrizeMethod
    provisional: bool
    notes: tuple[str, ...]
    ranking: Standings
    """The standings by which the prizes were shared out."""
    trophies: Trophies
    """The prizes that cannot be split. They do not affect the money."""


def award_prizes(
    tournament: Tournament,
    prizes: Sequence[Amount] = (),
    categories: Sequence[Category] = (),
    *,
    method: PrizeMethod = "equal",
    minimum: Amount | None = None,
    unit: Amount = _CENT,
    exclude: Iterable[PlayerId] = (),
    ranking: Standings | None = None,
    date: str | None = None,
    provisional: bool = False,
    trophies: Sequence[TrophyList] = (),
    one_trophy_each: bool = False,
    ahead: Sequence[str] = (),
) -> Prizes:
    """Share out the overall `prizes`, the largest first, and those of the `categories`.

    `method` is "equal", "hort", "tiebreak" or "pool". No share is below `minimum` if leaving out
    the last of the tied players can prevent it. Shares are rounded to a multiple of `unit`.
    `ranking` is by default `standings(tournament)`, so that a team event's prizes go to teams.
    Ages go by the year of `date` or the event. Nobody gets less than a lower-ranked player whose
    prizes were all open to them.

    The `trophies` are given out list by list, by the tie-breaks. With `one_trophy_each`, a player
    who has one is passed over in later lists. A trophy that depends on a tie has no winner, only
    candidates: settle the tie in the event's `ties`, or for schools and clubs name in `ahead`
    those that go first among equals.

    Raises `InputError` if the event is not over, unless `provisional` is true.
    """
    sharing = _sharing(method, minimum)
    step = _money(unit, Message("name-prize-unit", "The unit"))
    _require_some(prizes, categories, trophies)
    lists = _prize_lists([Category(OVERALL, prizes), *categories], step)
    ranking = standings(tournament) if ranking is None else ranking
    if tournament.team_rules:
        tournament = ranking.entrants
    unfinished = _unfinished(tournament, ranking)
    if unfinished and not provisional:
        raise InputError(
            Message(
                "prizes-before-the-end",
                "{reason}",
                reason=unfinished,
                remedy=Remedy(
                    "Finish the event, or ask for provisional prizes.", setting="provisional"
                ),
            )
        )
    start = tournament.details.start_month(date)
    year = start[0] if start else tournament.details.start.year
    barred = {tournament.player(player).id for player in exclude}
    rules = {
        category.name: eligibility(tournament, category.who or category.name, year)
        for category in categories
    }
    contenders = _contenders(ranking, rules, barred)
    notes = [unfinished] if unfinished else []
    notes += [
        _category_note(category, rules[category.name], contenders, ranking)
        for category in categories
    ]
    everything = [prize for listed in lists.values() for prize in listed]
    by_rank = method == "tiebreak" or tournament.spec.is_knockout
    groups = [
        list(tied) for _, tied in groupby(contenders, attrgetter("rank" if by_rank else "points"))
    ]
    competitions = [
        list(fair_pots(groups, competing, sharing)) for competing in _competing(lists, categories)
    ]
    return Prizes(
        _awards(competitions, contenders, step),
        tuple(unclaimed(everything, chain(*competitions))),
        total(everything),
        method,
        bool(unfinished),
        tuple(notes),
        ranking,
        give_trophies(trophies, ranking, barred, year, one_each=one_trophy_each, ahead=ahead),
    )


def _require_some(
    prizes: Sequence[Amount], categories: Sequence[Category], trophies: Sequence[TrophyList]
) -> None:
    if not (prizes or trophies or any(category.prizes for category in categories)):
        remedy = Remedy("Give their amounts.", setting="prizes", set_to="500,300,100")
        raise InputError(Message("no-prizes", "There are no prizes.", remedy=remedy))


def _sharing(method: PrizeMethod, minimum: Amount | None) -> Sharing:
    """Return how tied players share, or raise if the method and the minimum do not go together."""
    if method not in METHODS:
        raise InputError(
            Message(
                "unknown-prize-method",
                "The method is {method!r}. Use one of {methods:commas}.",
                method=method,
                methods=METHODS,
            )
        )
    if minimum is None:
        return Sharing(method)
    if method not in ("equal", "hort"):
        raise InputError(
            Message(
                "minimum-share-with-other-method",
                "A minimum share can only be used with the methods equal and hort. Leave it out.",
            )
        )
    return Sharing(method, _money(minimum, Message("name-minimum-share", "The minimum share")))


def _competing(
    lists: Mapping[str, list[Prize]], categories: Sequence[Category]
) -> list[list[Prize]]:
    """Return the lists of prizes from each of which a player wins at most one."""
    extras = [category.name for category in categories if category.extra]
    usual = [prize for name, listed in lists.items() if name not in extras for prize in listed]
    return [usual, *(lists[name] for name in extras)]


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


def _category_note(
    category: Category, rule: Eligibility, contenders: Sequence[Contender], ranking: Standings
) -> str:
    """Say what a category's rule means, and how many it admits."""
    count = sum(category.name in contender.categories for contender in contenders)
    text = template("{category}: {rule}; {count} eligible.")
    if category.extra:
        text = template("{category}: {rule}; {count} eligible; paid on top of other prizes.")
    note = Message("prize-category", text, category=category.name, rule=rule.meaning, count=count)
    return sentences(note, *left_out_notes(rule.lacking, ranking))


def _money(value: Amount, what: Message) -> Fraction:
    """Return an amount of money exactly, or raise an error that calls it `what`."""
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
        Message(
            "not-an-amount",
            "{what} is {text!r}. Give an amount above 0 with at most two decimals.",
            what=what,
            text=str(value)[:40],
        )
    )


def _prize_lists(categories: Sequence[Category], unit: Fraction) -> dict[str, list[Prize]]:
    """Return the prizes of each category, or raise if they are wrong. The first is the overall."""
    count = sum(len(category.prizes) for category in categories)
    if count > MOST_PRIZES or len(categories) - 1 > _MOST_CATEGORIES:
        raise LimitError(
            Message(
                "too-many-prizes",
                "The limit is {prizes} prizes, in {categories} categories.",
                prizes=MOST_PRIZES,
                categories=_MOST_CATEGORIES,
            )
        )
    lists: dict[str, list[Prize]] = {}
    for category in categories:
        if lists and (category.name in lists or not category.prizes):
            raise InputError(
                Message(
                    "prize-category-incomplete",
                    "Give the category {name!r} a unique name and at least one prize.",
                    name=category.name,
                )
            )
        lists[category.name] = _prize_list(category, unit)
    return lists


def _prize_list(category: Category, unit: Fraction) -> list[Prize]:
    name = category.name
    if name == OVERALL:
        as_text = template(
            "The prizes of the overall list are text. Give a list, such as [500, 300]."
        )
        label = template("Prize {number} of the overall list")
    else:
        as_text = template(
            "The prizes of the category {name!r} are text. Give a list, such as [500, 300]."
        )
        label = template("Prize {number} of the category {name!r}")
    if isinstance(category.prizes, str):
        raise InputError(Message("prizes-are-text", as_text, name=name))
    prizes: list[Prize] = []
    for place, given in enumerate(category.prizes, 1):
        prize = Message("name-listed-prize", label, number=place, name=name)
        amount = _money(given, prize)
        if prizes and amount > prizes[-1].amount:
            raise InputError(
                Message(
                    "prizes-out-of-order",
                    "{prize} is larger than the one before. List the prizes from the largest down.",
                    prize=prize,
                )
            )
        if amount % unit:
            raise InputError(
                Message(
                    "prize-not-in-units",
                    "{prize} is not a multiple of the unit. Give a smaller unit.",
                    prize=prize,
                )
            )
        prizes.append(Prize(name, place, amount))
    return prizes


def _unfinished(tournament: Tournament, ranking: Standings) -> str:
    """Say why the event is not over, or return "" if it is."""
    if ranking.open_games and ranking.primary:
        count, (first, _) = len(ranking.open_games), ranking.open_games[0]
        return Message.plural(
            "prizes-open-matches",
            "There is no result for {count} match, from round {round} on.",
            "There is no result for {count} matches, from round {round} on.",
            count=count,
            round=first,
        )
    if ranking.open_games:
        return open_games(tournament, ranking.after)
    if not ranking.after:
        return Message("prizes-no-round-played", "No round has been played.")
    if tournament.spec.is_knockout:
        if is_won(tournament, ranking.after):
            return ""
        return Message("prizes-knockout-not-won", "The knockout has no winner yet.")
    if ranking.after < (rounds := last_round_of(tournament)):
        return Message(
            "prizes-rounds-to-come",
            "This is only after round {round} of {rounds}.",
            round=ranking.after,
            rounds=rounds,
        )
    return ""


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
