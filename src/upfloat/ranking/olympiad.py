"""The Olympiad's own tie-breaks (its regulations, Appendix 2), on a table of match points."""

from upfloat.model import ByeKind, Outcome
from upfloat.ranking.elements import Element, Modifiers
from upfloat.ranking.result_table import GP, ResultTable
from upfloat.ranking.round_entry import NOBODY

_UNPAIRED = (ByeKind.ZERO_POINT, ByeKind.HALF_POINT)
_CUT_FIRST = -(10**12)  # below any score


def _credit(table: ResultTable, place: int) -> int:
    """Return what a team gains if each round in which it was not paired is a drawn match."""
    return sum(
        [table.draw - mark.points for _, _, mark in table.entries[place] if mark.kind in _UNPAIRED]
    )


def opponents_match_points(table: ResultTable, place: int, _: Modifiers) -> list[Element]:
    """Return the opponents' match points (TB3).

    A bye adds nothing, and is the round that is cut. An absence is no element.
    """
    credits, elements = table.column(_credit), []
    for number, opponent, mark in table.entries[place]:
        if opponent == NOBODY:
            if mark.kind is not ByeKind.ZERO_POINT:
                elements.append((_CUT_FIRST, 0, number, False))
            continue
        score = table.earned[opponent]
        if mark.kind is Outcome.FORFEIT_WIN:
            rest = [theirs for later, _, theirs in table.entries[opponent] if later >= number]
            if all(theirs.unplayed for theirs in rest):  # it played no more, and keeps what it had
                score -= sum([theirs.points for theirs in rest if theirs.kind not in _UNPAIRED])
        score += credits[opponent]
        elements.append((score, score, number, False))
    return elements


def sonneborn_berger(table: ResultTable, place: int, modifiers: Modifiers) -> list[Element]:
    """Return each opponent's match points times the game points scored (TB1).

    The values are in thousandths squared. An unplayed loss adds nothing.
    """
    rounds, elements = table.on(GP).chart[place], []
    for significance, score, number, _ in opponents_match_points(table, place, modifiers):
        _, _, mark = rounds[number - 1]
        elements.append((significance, 0 if mark.voluntary else score * mark.points, number, False))
    return elements
