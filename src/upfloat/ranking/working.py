"""A player's tie-break values opened into their terms, so that anybody can check them by hand."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from upfloat.model import ByeKind, Outcome, Player
from upfloat.model.points import PARTS, show_parts, show_points
from upfloat.ranking import opponents, opposition
from upfloat.ranking import team_tiebreaks as teams
from upfloat.ranking.descriptors import SCORES, Descriptor
from upfloat.ranking.editions import VIRTUAL
from upfloat.ranking.elements import Element, added, cut, half_up, mean, rounded_mean
from upfloat.ranking.elo import rating_difference
from upfloat.ranking.encounter import encounters
from upfloat.ranking.marks import NOBODY, Entry
from upfloat.ranking.order import Step
from upfloat.ranking.selection import why_dropped
from upfloat.ranking.sheet import GP, MP, Sheet
from upfloat.ranking.tiebreaks import Family, Measure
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
    """How one tie-break of one player is worked out, round by round."""

    tiebreak: str
    value: Fraction | int | None
    terms: tuple[Term, ...]
    remark: str
    """For people: how the terms that are not cut give the value."""


def working(sheet: Sheet, place: int, step: Step) -> Working:
    descriptor, rule = step.descriptor, step.descriptor.tiebreak.rule
    if place in sheet.annulled:
        whose = "team's matches" if sheet.score else "player's games"
        return Working(descriptor.text, None, (), f"The {whose} count for nobody (C.05 6.6).")
    if reason := why_dropped(sheet, descriptor):
        return Working(descriptor.text, None, (), reason)
    if place in sheet.unranked and (not isinstance(rule, Measure) or rule.applies):
        return Working(
            descriptor.text, step.values[place], (), "Expelled, and so tied with nobody."
        )
    sheet = sheet.on(descriptor.score)
    if not isinstance(rule, Measure):
        explain = _boards if descriptor.tiebreak.family is Family.BOARDS else _encounter
        return explain(sheet, place, step)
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
    if rule.applies and not rule.applies(sheet, _tied_with(place, step)):
        summary += " It is not used here, since the tied teams differ in game points."
    return Working(descriptor.text, step.values[place], terms, summary)


def _term(
    sheet: Sheet, entry: Entry, value: Fraction | int, is_cut: bool = False, remark: str = ""
) -> Term:
    number, opponent, mark = entry
    player = None if opponent == NOBODY else sheet.tournament.players[opponent]
    return Term(number, player, mark.kind, value, is_cut, remark)


def _tied_with(place: int, step: Step) -> list[int]:
    return next(group for group in step.tied if place in group)


def _encounter(sheet: Sheet, place: int, step: Step) -> Working:
    descriptor, tied = step.descriptor, _tied_with(place, step)

    def also(number: int) -> str:
        """What the extended forms go on to."""
        if not descriptor.tiebreak.only_for:
            return ""
        other = teams.of_teams(sheet).other
        boards = descriptor.tiebreak.boards and _by_board(sheet, place, number)
        scored = f"{show_parts(other.chart[place][number - 1][2].points)} {other.score}"
        return f"{scored}; {boards}" if boards else scored

    forfeits = descriptor.modifiers.forfeits or sheet.predetermined
    terms = tuple(
        _term(sheet, entry, Fraction(entry[2].points, PARTS), remark=also(entry[0]))
        for entry in encounters(sheet, place, tied, forfeits)
    )
    how = f"The {'matches' if sheet.score else 'games'} between them give"
    remark = _place_among(sheet, place, step, how, "Direct encounter does")
    return Working(descriptor.text, step.values[place], terms, remark)


def _boards(sheet: Sheet, place: int, step: Step) -> Working:
    terms = tuple(
        _term(
            sheet,
            sheet.chart[place][number - 1],
            Fraction(sum(mark.points for mark in marks), PARTS),
            remark=_by_board(sheet, place, number),
        )
        for number, marks in sheet.boards(place)
    )
    [rule] = step.descriptor.tiebreak.boards
    compared = ", then ".join(map(show_parts, rule(teams.points_by_board(sheet, place))))
    remark = _place_among(sheet, place, step, "The boards give", "The boards do")
    remark = f"Compared by {compared or 'nothing'}. {remark}"
    return Working(step.descriptor.text, step.values[place], terms, remark)


def _by_board(sheet: Sheet, place: int, number: int) -> str:
    marks = dict(sheet.boards(place))[number]
    return "by board: " * bool(marks) + ", ".join(show_parts(mark.points) for mark in marks)


def _place_among(sheet: Sheet, place: int, step: Step, gives: str, does: str) -> str:
    event, tied = sheet.tournament, _tied_with(place, step)
    rivals = [event.label(event.players[other].id) for other in sorted(tied) if other != place]
    named = ", ".join(rivals) if len(rivals) <= _MOST_RIVALS_NAMED else f"{len(rivals)} others"
    if not rivals:
        return "Nobody else was still tied."
    if value := step.values[place]:
        return f"Tied with {named}. {gives} place {value} of {len(tied)}."
    return f"Tied with {named}. {does} not separate them."


def _score(sheet: Sheet, place: int, element: Element, descriptor: Descriptor) -> str:
    """Why an element of Buchholz is not simply the opponent's points."""
    score, _, number, _ = element
    basis = sheet.fore if descriptor.acronym == "FB" or descriptor.modifiers.fore else sheet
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
        return f"has {show_parts(sheet.scores[opponent])}, but {show_parts(score)} with {why}"
    if sheet.edition == VIRTUAL:
        return "virtual opponent: level before this round, the opposite result, then draws"
    own = f"dummy: own score of {show_parts(basis.scores[place])}"
    if score == basis.scores[place]:
        return own
    return f"{own}, capped at {'a draw a round' if opponent == NOBODY else 'that of the opponent'}"


def _schedule(sheet: Sheet, place: int, element: Element, descriptor: Descriptor) -> str:
    _, score, number, voluntary = element
    return _score(sheet, place, (score, score, number, voluntary), descriptor)


def _product(sheet: Sheet, place: int, element: Element, _: Descriptor) -> str:
    return f"{show_parts(element[0])} × {show_parts(sheet.chart[place][element[2] - 1][2].points)}"


def _adjusted_product(
    scored: str, sheet: Sheet, place: int, element: Element, descriptor: Descriptor
) -> str:
    product = _product(sheet.on(scored), place, element, descriptor)
    return "; ".join(filter(None, (product, _score(sheet, place, element, descriptor))))


def _credited(sheet: Sheet, place: int, element: Element, _: Descriptor) -> str:
    """Why the Olympiad does not simply count the opponent's match points."""
    opponent = sheet.chart[place][element[2] - 1][1]
    if opponent == NOBODY:
        return "no opponent"
    has, counts = sheet.scores[opponent], element[0]
    return (
        "" if has == counts else f"has {show_parts(has)}, but {show_parts(counts)} for tie-breaks"
    )


def _credited_product(sheet: Sheet, place: int, element: Element, descriptor: Descriptor) -> str:
    is_paired = sheet.chart[place][element[2] - 1][1] != NOBODY
    product = _product(sheet.on(GP), place, element, descriptor) if is_paired else ""
    return "; ".join(filter(None, (product, _credited(sheet, place, element, descriptor))))


def _against_limit(sheet: Sheet, _: int, element: Element, descriptor: Descriptor) -> str:
    least = opponents.koya_threshold(sheet, descriptor.modifiers)
    return f"has {show_parts(element[0])}" + (
        f", below {show_parts(least)}" if element[0] < least else ""
    )


_REMARKS: dict[str, Callable[[Sheet, int, Element, Descriptor], str]] = {
    "BH": _score,
    "FB": _score,
    "SSSC": _schedule,
    "SB": partial(_adjusted_product, ""),
    "EMMSB": partial(_adjusted_product, MP),
    "EMGSB": partial(_adjusted_product, GP),
    "EGMSB": partial(_adjusted_product, MP),
    "EGGSB": partial(_adjusted_product, GP),
    "BC": lambda sheet, place, element, _: _by_board(sheet, place, element[2]),
    "OTHER_OLYMPIAD_SB": _credited_product,
    "OTHER_OLYMPIAD_MP": _credited,
    "KS": _against_limit,
    "OTHER_PLAIN_SB": _product,
}


def _summary(
    sheet: Sheet, place: int, rule: Measure, kept: list[Element], descriptor: Descriptor
) -> str:
    left = " that are not cut" if descriptor.modifiers.low_cuts else ""
    if rule.total is added:
        return f"The sum of the terms{left}."
    if rule.total in (teams.secondary_score, teams.plus_secondary_score):
        other = teams.of_teams(sheet).other
        score = f"The {show_parts(other.scores[place])} {SCORES[other.score]}"
        if rule.total is teams.secondary_score:
            return f"{score} in all."
        divisor = teams.divisor(sheet, descriptor.modifiers)
        return f"{score}, plus the sum of the terms divided by {divisor}."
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
