"""Tie-breaks from the opponents' results (C.07 8 and 9), and their plain club forms."""

from upfloat.model.points import PARTS
from upfloat.ranking.editions import VIRTUAL
from upfloat.ranking.elements import UNMODIFIED, Element, Modifiers, added
from upfloat.ranking.result_table import ResultTable
from upfloat.ranking.round_entry import NOBODY
from upfloat.ranking.unplayed import adjusted_score, dummy_score, meets_dummy


def buchholz(table: ResultTable, place: int, modifiers: Modifiers) -> list[Element]:
    """Return the opponents' adjusted scores, with a dummy for each unplayed round (8.1)."""
    adjusted = table.column(adjusted_score)
    elements = []
    for entry in table.entries[place]:
        number, opponent, mark = entry
        if mark.unplayed and meets_dummy(table, entry, modifiers.forfeits):
            score = dummy_score(table, place, entry)
            elements.append((score, score, number, mark.voluntary and table.edition != VIRTUAL))
        elif opponent != NOBODY:
            elements.append((adjusted[opponent], adjusted[opponent], number, False))
    return elements


def fore_buchholz(table: ResultTable, place: int, modifiers: Modifiers) -> list[Element]:
    """Return the elements of Buchholz as if the final round had been drawn (8.3)."""
    return buchholz(table.fore, place, modifiers)


def opponents_buchholz(table: ResultTable, place: int, modifiers: Modifiers) -> list[Element]:
    """Return the Buchholz of each opponent who was met over the board (8.2)."""
    totals = (table.fore if modifiers.fore else table).column(_whole_buchholz)
    return [
        (totals[opponent], totals[opponent], number, False)
        for number, opponent, mark in table.entries[place]
        if not mark.unplayed
    ]


def _whole_buchholz(table: ResultTable, place: int) -> int:
    return added(table, place, buchholz(table, place, UNMODIFIED))


def sonneborn_berger(table: ResultTable, place: int, modifiers: Modifiers) -> list[Element]:
    """Return each opponent's score times the points scored, in thousandths squared (9.1)."""
    return times_points(table, place, buchholz(table, place, modifiers))


def times_points(table: ResultTable, place: int, scores: list[Element]) -> list[Element]:
    """Multiply each opponent's score by the player's points in that round."""
    points = [mark.points for _, _, mark in table.chart[place]]
    return [
        (score, score * points[number - 1], number, voluntary)
        for score, _, number, voluntary in scores
    ]


def koya(table: ResultTable, place: int, modifiers: Modifiers) -> list[Element]:
    """Return the points against those who have at least half of the possible score (9.2)."""
    least = koya_threshold(table, modifiers)
    scores = table.scores
    return [
        (scores[opponent], mark.points if scores[opponent] >= least else 0, number, False)
        for number, opponent, mark in table.entries[place]
        if opponent != NOBODY
    ]


def koya_threshold(table: ResultTable, modifiers: Modifiers) -> int:
    """Return the score that an opponent needs to count in the Koya system."""
    games = table.scheduled_games if table.predetermined else table.after
    return (table.win * games + modifiers.limit * PARTS) // 2


def plain_buchholz(table: ResultTable, place: int, _: Modifiers) -> list[Element]:
    """Return the opponents' points as they stand. A bye adds nothing."""
    return [
        (table.scores[opponent], table.scores[opponent], number, False)
        for number, opponent, _ in table.entries[place]
        if opponent != NOBODY
    ]


def plain_sonneborn_berger(table: ResultTable, place: int, modifiers: Modifiers) -> list[Element]:
    """Return each opponent's points as they stand, times the points scored."""
    return times_points(table, place, plain_buchholz(table, place, modifiers))
