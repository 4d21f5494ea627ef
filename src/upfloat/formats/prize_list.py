"""A whole prize list as text: a line for each list of prizes, and one for each rule."""

import re
from fractions import Fraction
from typing import Any, NamedTuple, cast

from upfloat.errors import InputError
from upfloat.formats.prizes import (
    one_currency,
    read_amount,
    read_category,
    read_prizes,
    split_category,
)
from upfloat.messages import Message, Place
from upfloat.model import Tournament
from upfloat.model.choices import US_CHESS_PRIZES, PrizeMethod
from upfloat.ranking.prizes import METHODS, usual_method
from upfloat.ranking.prizes.amounts import Category
from upfloat.ranking.prizes.trophies import ITEMS, TrophyList

OVERALL = "Overall"

# "5 CUP" is an amount in Cuban pesos, as any three capitals are a currency.
_KNOWN_ITEM = rf"(?!CUP\b)(?i:({'|'.join(ITEMS)})s?|trophies)\b"
_ITEM = re.compile(
    rf'(?:([0-9]{{1,4}}) ?[x×]? ?)?(?:{_KNOWN_ITEM}|["“]([^"“”]+)["”]) ?(?:[,;] ?|$)'
)
_TROPHY_RULES = ("one each", "any number")  # not prose
_CHOICES = {  # not prose
    "method": METHODS,
    "for": ("players",),
    "trophies": _TROPHY_RULES,
    "withdrawn": ("can win",),
}
_AMOUNTS = {"minimum": "minimum", "unit": "unit", "unrated limit": "unrated_limit"}  # not prose
_COUNTS = {  # not prose
    "based on": "based_on",
    "entries": "entries",
    "guaranteed": "guaranteed_percent",
    "guaranteed places": "guaranteed_places",
}
"""The rules that give an amount or a whole number, each with its field of `PrizeList`."""


class MoneyList(NamedTuple):
    """A list of cash prizes, with its amounts as they were typed."""

    name: str
    amounts: str
    who: str | None = None
    extra: bool = False

    @property
    def is_overall(self) -> bool:
        """Whether these are the main prizes, which tied players share."""
        return self.name == OVERALL and not self.who and not self.extra


class Fund(NamedTuple):
    """The cash prizes, as `award_prizes` takes them."""

    overall: list[Fraction]
    categories: list[Category]
    currency: str


class PrizeList(NamedTuple):
    """All that a prize list says."""

    trophies: tuple[TrophyList, ...] = ()
    money: tuple[MoneyList, ...] = ()
    one_each: bool = False
    method: PrizeMethod = "equal"
    minimum: str = ""
    unit: str = ""
    for_players: bool = False
    """Whether the prizes of a team event go to its players."""
    excluded: tuple[str, ...] = ()
    """Who wins nothing. Each is a name, or "number" and a pairing number."""
    ahead: tuple[str, ...] = ()
    """The schools or clubs that go first when they are tied for a trophy."""
    based_on: str = ""
    entries: str = ""
    guaranteed_percent: str = ""
    guaranteed_places: str = ""
    unrated_limit: str = ""
    allow_withdrawn: bool = False

    @property
    def lines(self) -> list[TrophyList | MoneyList]:
        """The lists of trophies, and then those of money."""
        return [*self.trophies, *self.money]

    @property
    def is_us_chess(self) -> bool:
        """Whether the prizes go by US Chess rules 32 and 33."""
        return self.method == US_CHESS_PRIZES

    def fund(self) -> Fund:
        """Return the cash prizes as numbers. Raise `InputError` if any cannot be read."""
        overall, categories, currencies = list[Fraction](), [], []
        for listed in self.money:
            if listed.is_overall:
                overall, currency = read_prizes(listed.amounts, _THE_OVERALL_LIST)
            else:
                typed = f"{_head(listed)}: {listed.amounts}"
                category, currency = read_category(typed, extra=listed.extra)
                categories.append(category)
            currencies.append(currency)
        return Fund(
            overall, categories, one_currency(currencies, Message("name-prize-fund", "The fund"))
        )


_NO_RULES = PrizeList()
_THE_OVERALL_LIST = Message("name-overall-list", "The overall list")


def usual_rules(event: Tournament) -> PrizeList:
    """Return the rules that a prize list has in this event, unless it gives others."""
    return PrizeList(method=usual_method(event), one_each=event.spec.is_us_chess)


def read_count(text: str) -> int | None:
    """Return the whole number in a rule such as "Based on: 50" or "Guaranteed: 70%", if any."""
    if not text:
        return None
    if not (found := re.fullmatch(r"([0-9]{1,7}) ?(?:%|entries)?", text)):
        raise InputError(
            Message(
                "prize-rule-not-a-count",
                "{text!r} is not a whole number. Enter one, such as 50.",
                text=text,
            )
        )
    return int(found[1])


def _parts(line: str) -> tuple[str, str | None, str]:
    """Return a line's name, its rule if that is not the name, and its prizes."""
    head, colon, rest = line.partition(":")
    if colon and head.strip().lower() != OVERALL.lower():
        return split_category(line)
    return OVERALL, None, (rest if colon else line).strip()


def read_trophies(line: str, *, extra: bool = False) -> list[TrophyList]:
    """Return the lists in a line such as "Overall: 3 trophies, 7 medals", or none for money."""
    if not re.search(rf'(?<![^\W\dx]){_KNOWN_ITEM}|["“]', line.rpartition(":")[2]):
        return []
    name, who, prizes = _parts(line)
    lists, unread = [], " ".join(prizes.split())
    while unread:
        if not (found := _ITEM.match(unread)):
            raise InputError(
                Message(
                    "unreadable-trophies",
                    "{text!r} cannot be read. Write it like “3 trophies, 7 medals” or "
                    '1 "chess set", and give money a line of its own.',
                    text=prizes,
                )
            )
        count, known, quoted = found.groups()
        item = quoted or (known or "trophy").lower()
        lists.append(TrophyList(name, int(count or 1), item, who, extra))
        unread = unread[found.end() :]
    return lists


def read_prize_list(text: str, usual: PrizeList = _NO_RULES) -> PrizeList:
    """Return what a typed prize list says. An error gives the number of its line."""
    listed, given = usual, set[str]()
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                listed = _with_line(listed, line.strip(), given)
        except InputError as error:
            raise InputError(error.message.at(Place(line=number))) from error
    return listed


def _with_line(listed: PrizeList, line: str, given: set[str]) -> PrizeList:
    """Return the list with one more line. `given` collects the rules that may stand only once."""
    head, colon, rest = (part.strip() for part in line.partition(":"))
    word = head.lower() if colon else ""
    if word in ("exclude", "ahead") and not rest:
        return listed
    if word == "exclude":
        return listed._replace(excluded=(*listed.excluded, rest))
    if word == "ahead":
        return listed._replace(ahead=(*listed.ahead, rest))
    if field := _AMOUNTS.get(word) or _COUNTS.get(word):
        _require_once(word, given)
        if word in _AMOUNTS:
            read_amount(rest, head)
        else:
            read_count(rest)
        change: dict[str, Any] = {field: rest}
        return listed._replace(**change)
    if word in _CHOICES and ":" not in rest:
        _require_once(word, given)
        return _with_choice(listed, head, rest.lower())
    extra = word == "extra"
    if trophies := read_trophies(rest if extra else line, extra=extra):
        return listed._replace(trophies=(*listed.trophies, *trophies))
    name, who, amounts = split_category(rest) if extra else _parts(line)
    money = MoneyList(name, amounts, who, extra)
    PrizeList(money=(money,)).fund()  # so that an error is told with its line
    if money.is_overall:
        _require_once(OVERALL, given)
    return listed._replace(money=(*listed.money, money))


def _with_choice(listed: PrizeList, head: str, value: str) -> PrizeList:
    word = head.lower()
    if value not in _CHOICES[word]:
        raise InputError(
            Message(
                "prize-rule-value-unknown",
                "“{word}” must be followed by one of: {choices:commas}.",
                word=head,
                choices=tuple(_CHOICES[word]),
            )
        )
    if word == "method":
        return listed._replace(method=cast(PrizeMethod, value))
    if word == "for":
        return listed._replace(for_players=True)
    if word == "withdrawn":
        return listed._replace(allow_withdrawn=True)
    return listed._replace(one_each=value == "one each")  # not prose


def _require_once(word: str, given: set[str]) -> None:
    if word in given:
        raise InputError(
            Message(
                "prize-rule-twice",
                "“{word}” is given twice. Put it on one line.",
                word=word.capitalize(),
            )
        )
    given.add(word)


def _head(awards: TrophyList | MoneyList) -> str:
    return f"{awards.name} = {awards.who}" if awards.who else awards.name


def _line(awards: TrophyList | MoneyList) -> str:
    if isinstance(awards, MoneyList):
        prizes = awards.amounts
    elif awards.item not in ITEMS:
        prizes = f'{awards.places} "{awards.item}"'
    elif awards.places == 1:
        prizes = f"1 {awards.item}"
    else:
        prizes = f"{awards.places} {'trophies' if awards.item == 'trophy' else awards.item + 's'}"
    return f"{'Extra: ' if awards.extra else ''}{_head(awards)}: {prizes}"


def write_prize_list(listed: PrizeList, usual: PrizeList = _NO_RULES) -> str:
    """Return the text that `read_prize_list` reads as this list, given the same `usual` rules."""
    trophy_rule = _TROPHY_RULES[not listed.one_each]
    rules = [  # not prose
        ("Trophies", "" if listed.one_each == usual.one_each else trophy_rule),
        ("Method", "" if listed.method == usual.method else listed.method),
        *((word.capitalize(), getattr(listed, own)) for word, own in (_AMOUNTS | _COUNTS).items()),
        ("Withdrawn", "can win" if listed.allow_withdrawn else ""),
        ("For", "players" if listed.for_players else ""),
        *(("Exclude", name) for name in listed.excluded),
        *(("Ahead", name) for name in listed.ahead),
    ]
    awards = map(_line, listed.lines)
    return "\n".join([*awards, *(f"{word}: {value}" for word, value in rules if value)])
