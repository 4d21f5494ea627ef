"""Tie-breaks from the opponents' results (C.07 8 and 9), and their plain club forms."""

from upfloat.model.points import PARTS
from upfloat.ranking.editions import VIRTUAL
from upfloat.ranking.elements import UNMODIFIED, Element, Modifiers, added
from upfloat.ranking.marks import NOBODY
from upfloat.ranking.sheet import Sheet
from upfloat.ranking.unplayed import adjusted_score, dummy_score, meets_dummy


def buchholz(sheet: Sheet, place: int, modifiers: Modifiers) -> list[Element]:
    """8.1: the opponents' adjusted scores, with a dummy for each unplayed round."""
    adjusted = sheet.column(adjusted_score)
    elements = []
    for entry in sheet.entries[place]:
        number, opponent, mark = entry
        if mark.unplayed and meets_dummy(sheet, entry, modifiers.forfeits):
            score = dummy_score(sheet, place, entry)
            elements.append((score, score, number, mark.voluntary and sheet.edition != VIRTUAL))
        elif opponent != NOBODY:
            elements.append((adjusted[opponent], adjusted[opponent], number, False))
    return elements


def fore_buchholz(sheet: Sheet, place: int, modifiers: Modifiers) -> list[Element]:
    """8.3."""
    return buchholz(sheet.fore, place, modifiers)


def opponents_buchholz(sheet: Sheet, place: int, modifiers: Modifiers) -> list[Element]:
    """8.2: only of the opponents met over the board."""
    totals = (sheet.fore if modifiers.fore else sheet).column(_whole_buchholz)
    return [
        (totals[opponent], totals[opponent], number, False)
        for number, opponent, mark in sheet.entries[place]
        if not mark.unplayed
    ]


def _whole_buchholz(sheet: Sheet, place: int) -> int:
    return added(sheet, place, buchholz(sheet, place, UNMODIFIED))


def sonneborn_berger(sheet: Sheet, place: int, modifiers: Modifiers) -> list[Element]:
    """9.1, in parts squared."""
    return times_points(sheet, place, buchholz(sheet, place, modifiers))


def times_points(sheet: Sheet, place: int, scores: list[Element]) -> list[Element]:
    rounds = sheet.chart[place]
    return [
        (score, score * rounds[number - 1][2].points, number, voluntary)
        for score, _, number, voluntary in scores
    ]


def koya(sheet: Sheet, place: int, modifiers: Modifiers) -> list[Element]:
    """9.2: points against those who have at least half of the possible score."""
    least = koya_threshold(sheet, modifiers)
    return [
        (sheet.scores[opponent], mark.points * (sheet.scores[opponent] >= least), number, False)
        for number, opponent, mark in sheet.entries[place]
        if opponent != NOBODY
    ]


def koya_threshold(sheet: Sheet, modifiers: Modifiers) -> int:
    games = sheet.scheduled_games if sheet.predetermined else sheet.after
    return (sheet.win * games + modifiers.limit * PARTS) // 2


def plain_buchholz(sheet: Sheet, place: int, _: Modifiers) -> list[Element]:
    """The opponents' points as they stand. A bye adds nothing."""
    return [
        (sheet.scores[opponent], sheet.scores[opponent], number, False)
        for number, opponent, _ in sheet.entries[place]
        if opponent != NOBODY
    ]


def plain_sonneborn_berger(sheet: Sheet, place: int, modifiers: Modifiers) -> list[Element]:
    return times_points(sheet, place, plain_buchholz(sheet, place, modifiers))
