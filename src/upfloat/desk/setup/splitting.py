"""Sorting a section's entrants into groups by rating, grade, age or another column."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count
from typing import Literal, NamedTuple

from upfloat.desk.event import Event, Section
from upfloat.desk.fide import mode
from upfloat.errors import InputError
from upfloat.language import _
from upfloat.messages import Message, Remedy
from upfloat.model import Player
from upfloat.model.grades import grade_number, grade_order
from upfloat.model.letters import plain_letters
from upfloat.pairing import quads
from upfloat.ranking.norms.rules import is_woman

Criterion = Literal["rating", "grade", "age", "category", "club", "sex", "federation"]

_TWO_GRADES = re.compile(r"(?i)(\bk|\d)\D*\W\d")


class SplitGroup(NamedTuple):
    """Entrants who go to one section together."""

    key: str
    """What a request names the group by. It is empty for those who lack the value."""
    label: str
    """Who is in it, in the reader's language."""
    name: str
    """The name of its section, unless the organiser gives another."""
    players: Sequence[Player]


def criterion_titles() -> dict[Criterion, str]:
    """Return the label of everything that a section can be split by."""
    return {
        "grade": _("Grade"),
        "rating": _("Rating"),
        "age": _("Age"),
        "category": _("Category"),
        "club": _("Club or school"),
        "sex": _("Sex"),
        "federation": _("Federation"),
    }


def shown_value(player: Player, by: Criterion) -> str:
    """Return an entrant's value as text, which is empty if they have none. Age is a birth year."""
    if by == "sex" and (is_woman(player) or player.sex == "m"):
        return _("Female") if is_woman(player) else _("Male")
    value = player.born.year if by == "age" else getattr(player, by)
    return " ".join(str(value or "").split())


def groups(section: Section, by: Criterion, limits: str = "") -> list[SplitGroup]:
    """Return the groups that have entrants, in the order of their sections.

    `limits` are separated by commas: ratings that sections stay under, or the highest grade or age
    of each. Without them every grade is a group. Entrants who lack the value come last. By default
    they stay in the section, but the unrated join the lowest group.
    """
    players = section.tournament.entrants.players
    known = [player for player in players if shown_value(player, by)]
    if by == "rating":
        found = _by_rating(known, _numbers(limits, "1200, 1600"))
    elif by == "age":
        found = _by_age(known, _numbers(limits, "8, 10, 12"), _year(section))
    elif by == "grade" and limits.strip():
        found = _by_grade(known, _grade_ranges(limits))
    elif by == "grade":
        years = {grade_number(player.grade) or 0 for player in known}
        found = _by_grade(known, {year: [] for year in sorted(years)})
    else:
        found = _by_value(known, by)
    name = found[-1].name if by == "rating" else section.name
    lacking = [player for player in players if not shown_value(player, by)]
    label = _("Unrated") if by == "rating" else _("Not given")
    return [group for group in (*found, SplitGroup("", label, name, lacking)) if group.players]


def quad_groups(event: Event, section: Section) -> list[SplitGroup]:
    """Return the section's quads and any small Swiss, under names that no other section has."""
    if mode.is_on(section):
        raise InputError(
            Message("quads-in-fide-mode", "Quads follow US Chess rules. Leave FIDE mode first.")
        )
    taken = {other.name.casefold() for other in event.sections if other is not section}

    def free(names: Iterable[str]) -> Iterator[str]:
        return (name for name in names if name.casefold() not in taken)

    quad_names = free(_("Quad {number}").format(number=number) for number in count(1))
    later_swiss_names = (_("Swiss {number}").format(number=number) for number in count(2))
    swiss_names = free(chain([_("Swiss")], later_swiss_names))
    found = []
    for players in quads.quad_groups(section.tournament, section.spare):
        name = next(quad_names if len(players) == quads.QUAD else swiss_names)
        found.append(SplitGroup(name, name, name, players))
    return found


def _unreadable(example: str) -> InputError:
    return InputError(
        Message(
            "split-limits-unreadable",
            "Enter the limits with commas between them, such as {example}.",
            example=example,
        )
    )


def _numbers(limits: str, example: str) -> list[int]:
    """Return the limits from the lowest up. "U1200" is read as 1200."""
    items = [item.lstrip("Uu") for item in limits.replace(",", " ").replace(";", " ").split()]
    if not items or not all(re.fullmatch("[1-9][0-9]{0,3}", item) for item in items):
        raise _unreadable(example)
    return sorted({int(item) for item in items})


def _grade_ranges(limits: str) -> dict[int, list[int]]:
    """Return the grades that were typed for each section, by its highest, from the lowest up."""
    ranges = {}
    for item in filter(str.strip, re.split("[,;]", limits)):
        ends = [end.strip() for end in re.split(r"(?i)(?<!pre)[-–—]|\bto\b", item)]
        grades = [grade for grade in map(grade_number, ends) if grade is not None]
        is_run_together = any(_TWO_GRADES.search(end) for end in ends)
        if len(grades) != len(ends) or len(ends) > 2 or is_run_together:
            raise _unreadable("K-1, 2-3, 4-5")
        ranges[max(grades)] = grades
    if not ranges:
        raise _unreadable("K-1, 2-3, 4-5")
    return dict(sorted(ranges.items()))


def _year(section: Section) -> int:
    """Return the year by which ages are counted, as they are for prizes."""
    if year := section.tournament.details.start.year:
        return year
    raise InputError(
        Message(
            "split-needs-date",
            "Ages are counted from the year of the event, and the event has no date.",
            remedy=Remedy("Enter the first day of the event.", setting="date"),
        )
    )


def _bands(
    players: Sequence[Player], highest: Sequence[int], measure: Callable[[Player], int]
) -> list[list[Player]]:
    """Return those up to each limit and above the one before, and then those above all limits."""
    bands: list[list[Player]] = [[] for _band in range(len(highest) + 1)]
    for player in players:
        bands[sum(measure(player) > limit for limit in highest)].append(player)
    return bands


def _by_rating(players: Sequence[Player], limits: list[int]) -> list[SplitGroup]:
    *lower, top = _bands(players, [limit - 1 for limit in limits], lambda one: one.rating or 0)
    found = [
        SplitGroup(
            str(limit),
            _("Rated below {rating}").format(rating=limit),
            _("Under {limit}").format(limit=limit),
            band,
        )
        for limit, band in zip(limits, lower, strict=True)
    ]
    label = _("Rated {rating} or more").format(rating=limits[-1])
    return [SplitGroup("above", label, _("Open"), top), *reversed(found)]


def _by_age(players: Sequence[Player], limits: list[int], year: int) -> list[SplitGroup]:
    *younger, oldest = _bands(players, limits, lambda player: year - (player.born.year or 0))
    found = [
        SplitGroup(
            str(limit),
            _("Born in {year} or later").format(year=year - limit),
            _("Under {limit}").format(limit=limit),
            band,
        )
        for limit, band in zip(limits, younger, strict=True)
    ]
    label = _("Born before {year}").format(year=year - limits[-1])
    return [*found, SplitGroup("above", label, _("Open"), oldest)]


def _by_grade(players: Sequence[Player], ranges: dict[int, list[int]]) -> list[SplitGroup]:
    """Return a group for each range of grades, and one for each text that names no grade.

    A group is named for its whole typed range, even if nobody has entered from one end of it.
    """
    limits = list(ranges)
    numbered = [player for player in players if grade_number(player.grade) is not None]
    others = [player for player in players if grade_number(player.grade) is None]
    bands = _bands(numbered, limits, lambda player: grade_number(player.grade) or 0)
    found = []
    for place, (key, band) in enumerate(zip([*map(str, limits), "above"], bands, strict=True)):
        if band:
            typed = ranges[limits[place]] if key != "above" else []
            if len(typed) == 1:  # a limit alone is no range
                typed = []
            elif place:  # "K-3, K-5" gives grades 4 and 5 to the second
                typed = [max(grade, limits[place - 1] + 1) for grade in typed]
            grades = sorted({*typed, *(grade_number(player.grade) or 0 for player in band)})
            text = _("Grades {first}–{last}") if len(grades) > 1 else _("Grade {first}")
            name = text.format(first=_grade_name(grades[0]), last=_grade_name(grades[-1]))
            found.append(SplitGroup(key, name, name, band))
    return [*found, *_by_value(others, "grade")]


def _grade_name(grade: int) -> str:
    return {-1: _("Pre-K"), 0: _("K")}.get(grade, str(grade))


def _by_value(players: Sequence[Player], by: Criterion) -> list[SplitGroup]:
    """Return a group for each value, with U8 before U10. Capitals and accents do not count."""
    by_key: dict[str, list[Player]] = {}
    for player in players:
        by_key.setdefault(plain_letters(shown_value(player, by)), []).append(player)
    found = []
    for key in sorted(by_key, key=grade_order if by in ("grade", "category") else str):
        value = shown_value(by_key[key][0], by)
        is_bare_grade = by == "grade" and len(value) < 4
        name = _("Grade {first}").format(first=value) if is_bare_grade else value
        found.append(SplitGroup(key, name, name, by_key[key]))
    return found
