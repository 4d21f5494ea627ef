"""Tie-breaks from the opponents' results (C.07 8 and 9), and their plain club forms."""

from upfloat.model.points import PARTS
from upfloat.ranking.editions import VIRTUAL
from upfloat.ranking.elements import UNMODIFIED, Element, Modifiers, added
from upfloat.ranking.marks import NOBODY
from upfloat.ranking.sheet import Sheet
from upfloat.ranking.unplayed import adjusted_score, dummy_score, meets_dummy


def buchholz(sheet: Sheet, place: int, modifiers: Modifiers) -> list[Element]:
    """Return the opponents' adjusted scores, with a dummy for each unplayed round (8.1)."""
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
    """Return the elements of Buchholz as if the final round had been drawn (8.3)."""
    return buchholz(sheet.fore, place, modifiers)


def opponents_buchholz(sheet: Sheet, place: int, modifiers: Modifiers) -> list[Element]:
    """Return the Buchholz of each opponent who was met over the board (8.2)."""
    totals = (sheet.fore if modifiers.fore else sheet).column(_whole_buchholz)
    return [
        (totals[opponent], totals[opponent], number, False)
        for number, opponent, mark in sheet.entries[place]
        if not mark.unplayed
    ]


def _whole_buchholz(sheet: Sheet, place: int) -> int:
    return added(sheet, place, buchholz(sheet, place, UNMODIFIED))


def sonneborn_berger(sheet: Sheet, place: int, modifiers: Modifiers) -> list[Element]:
    """Return each opponent's score times the points scored, in thousandths squared (9.1)."""
    return times_points(sheet, place, buchholz(sheet, place, modifiers))


def times_points(sheet: Sheet, place: int, scores: list[Element]) -> list[Element]:
    """Multiply each opponent's score by the player's points in that round."""
    points = [mark.points for _, _, mark in sheet.chart[place]]
    return [
        (score, score * points[number - 1], number, voluntary)
        for score, _, number, voluntary in scores
    ]


def koya(sheet: Sheet, place: int, modifiers: Modifiers) -> list[Element]:
    """Return the points against those who have at least half of the possible score (9.2)."""
    least = koya_threshold(sheet, modifiers)
    scores = sheet.scores
    return [
        (scores[opponent], mark.points if scores[opponent] >= least else 0, number, False)
        for number, opponent, mark in sheet.entries[place]
        if opponent != NOBODY
    ]


def koya_threshold(sheet: Sheet, modifiers: Modifiers) -> int:
    """Return the score that an opponent needs to count in the Koya system."""
    games = sheet.scheduled_games if sheet.predetermined else sheet.after
    return (sheet.win * games + modifiers.limit * PARTS) // 2


def plain_buchholz(sheet: Sheet, place: int, _: Modifiers) -> list[Element]:
    """Return the opponents' points as they stand. A bye adds nothing."""
    return [
        (sheet.scores[opponent], sheet.scores[opponent], number, False)
        for number, opponent, _ in sheet.entries[place]
        if opponent != NOBODY
    ]


def plain_sonneborn_berger(sheet: Sheet, place: int, modifiers: Modifiers) -> list[Element]:
    """Return each opponent's points as they stand, times the points scored."""
    return times_points(sheet, place, plain_buchholz(sheet, place, modifiers))
