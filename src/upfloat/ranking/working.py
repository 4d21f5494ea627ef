"""A player's tie-break values opened into their terms, so that anybody can check them by hand."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from upfloat.model import ByeKind, Outcome, Player
from upfloat.model.points import PARTS, show_points
from upfloat.ranking import opponents, opposition
from upfloat.ranking.descriptors import Descriptor
from upfloat.ranking.editions import VIRTUAL
from upfloat.ranking.elements import Element, added, cut, half_up, mean, rounded_mean
from upfloat.ranking.elo import rating_difference
from upfloat.ranking.encounter import encounters
from upfloat.ranking.marks import NOBODY, Entry
from upfloat.ranking.order import Step
from upfloat.ranking.selection import why_dropped
from upfloat.ranking.sheet import Sheet
from upfloat.ranking.tiebreaks import Measure
from upfloat.ranking.unplayed import meets_dummy

_MOST_RIVALS_NAMED = 8


class Term(NamedTuple):
    """What one round gives to a tie-break."""

    round: int
    opponent: Player | None
    outcome: Outcome | ByeKind
    value: Fraction | int
    cut: bool
    remark: str
    """For people: where the value comes from, if that is not plain."""


class Working(NamedTuple):
    """One tie-break of one player."""

    tiebreak: str
    value: Fraction | int | None
    terms: tuple[Term, ...]
    remark: str
    """For people: how the terms that are not cut give the value."""


def working(sheet: Sheet, place: int, step: Step) -> Working:
    descriptor, rule = step.descriptor, step.descriptor.tiebreak.rule
    if place in sheet.annulled:
        return Working(descriptor.text, None, (), "The player's games count for nobody (C.05 6.6).")
    if reason := why_dropped(sheet, descriptor):
        return Working(descriptor.text, None, (), reason)
    if not isinstance(rule, Measure):
        return _encounter(sheet, place, step)
    elements = rule.elements(sheet, place, descriptor.modifiers)
    kept = cut(elements, descriptor.modifiers)
    remark = _REMARKS.get(descriptor.acronym)
    terms = tuple(
        _term(
            sheet,
            sheet.chart[place][element[2] - 1],
            element[1] if rule.unit == 1 else Fraction(element[1], rule.unit),
            element not in kept,
            remark(sheet, place, element, descriptor) if remark else "",
        )
        for element in elements
    )
    summary = _summary(sheet, place, rule, kept, descriptor)
    return Working(descriptor.text, step.values[place], terms, summary)


def _term(
    sheet: Sheet, entry: Entry, value: Fraction | int, is_cut: bool = False, remark: str = ""
) -> Term:
    number, opponent, mark = entry
    player = None if opponent == NOBODY else sheet.tournament.players[opponent]
    return Term(number, player, mark.kind, value, is_cut, remark)


def _encounter(sheet: Sheet, place: int, step: Step) -> Working:
    tied = next(group for group in step.tied if place in group)
    forfeits = step.descriptor.modifiers.forfeits or sheet.predetermined
    terms = tuple(
        _term(sheet, entry, Fraction(entry[2].points, PARTS))
        for entry in encounters(sheet, place, tied, forfeits)
    )
    event = sheet.tournament
    rivals = [event.label(event.players[other].id) for other in sorted(tied) if other != place]
    named = ", ".join(rivals) if len(rivals) <= _MOST_RIVALS_NAMED else f"{len(rivals)} others"
    value = step.values[place]
    if not rivals:
        remark = "Nobody else was still tied."
    elif value:
        remark = f"Tied with {named}. The games between them give place {value} of {len(tied)}."
    else:
        remark = f"Tied with {named}. Direct encounter does not separate them."
    return Working(step.descriptor.text, value, terms, remark)


def _shown(parts: int) -> str:
    return show_points(Fraction(parts, PARTS))


def _score(sheet: Sheet, place: int, element: Element, descriptor: Descriptor) -> str:
    """Why an element of Buchholz is not simply the opponent's points."""
    score, _, number, _ = element
    basis = sheet.fore if descriptor.acronym == "FB" else sheet
    entry = basis.chart[place][number - 1]
    opponent = entry[1]
    if not meets_dummy(basis, entry, descriptor.modifiers.forfeits):
        if score == sheet.scores[opponent]:
            return ""
        why = "unplayed rounds as draws"
        if basis.scores[opponent] != sheet.scores[opponent]:
            why = "the final round as a draw" + (f", and {why}" * (score != basis.earned[opponent]))
        elif score == sheet.earned[opponent]:
            why = "no bonus or penalty"
        return f"has {_shown(sheet.scores[opponent])}, but {_shown(score)} with {why}"
    if sheet.edition == VIRTUAL:
        return "virtual opponent: level before this round, the opposite result, then draws"
    own = f"dummy: own score of {_shown(basis.scores[place])}"
    if score == basis.scores[place]:
        return own
    return f"{own}, capped at {'a draw a round' if opponent == NOBODY else 'that of the opponent'}"


def _product(sheet: Sheet, place: int, element: Element, _: Descriptor) -> str:
    return f"{_shown(element[0])} × {_shown(sheet.chart[place][element[2] - 1][2].points)}"


def _adjusted_product(sheet: Sheet, place: int, element: Element, descriptor: Descriptor) -> str:
    parts = (remark(sheet, place, element, descriptor) for remark in (_product, _score))
    return "; ".join(filter(None, parts))


def _against_limit(sheet: Sheet, _: int, element: Element, descriptor: Descriptor) -> str:
    least = opponents.koya_threshold(sheet, descriptor.modifiers)
    return f"has {_shown(element[0])}" + (f", below {_shown(least)}" if element[0] < least else "")


_REMARKS: dict[str, Callable[[Sheet, int, Element, Descriptor], str]] = {
    "BH": _score,
    "FB": _score,
    "SB": _adjusted_product,
    "KS": _against_limit,
    "OTHER_PLAIN_SB": _product,
}


def _summary(
    sheet: Sheet, place: int, rule: Measure, kept: list[Element], descriptor: Descriptor
) -> str:
    left = " that are not cut" if descriptor.modifiers.low_cuts else ""
    if rule.total is added:
        return f"The sum of the terms{left}."
    if rule.total(sheet, place, kept) is None:
        return "There is no game to work from, so this ranks last."
    if rule.total in (mean, rounded_mean):
        return f"The mean of the terms{left}{', rounded' if rule.total is rounded_mean else ''}."
    scored = opposition.hundredths_scored(sheet, place)
    result = f"{show_points(Fraction(scored, 100))} of {len(kept)}"
    if rule.total is opposition.performance:
        percent = half_up(scored, len(kept))
        return (
            f"The mean rating is {rounded_mean(sheet, place, kept)}; {result} is {percent}%, "
            f"which gives {rating_difference(percent):+}."
        )
    if rule.total is opposition.perfect_performance:
        return f"The lowest rating that expects {result} against these ratings."
    return "The score." if kept else "It does not depend on the results."
