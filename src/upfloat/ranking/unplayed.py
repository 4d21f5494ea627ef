"""What unplayed rounds are worth in Buchholz and Sonneborn-Berger (C.07 15.2 and 16)."""

from upfloat.ranking.editions import LATEST, VIRTUAL
from upfloat.ranking.result_table import ResultTable
from upfloat.ranking.round_entry import NOBODY, Entry


def adjusted_score(table: ResultTable, place: int) -> int:
    """Return what a player is worth to opponents: closing byes count as draws (16.3).

    Only requested byes do, after the last round in which the player was available.
    """
    score, entries = table.earned[place], table.entries[place]
    if table.predetermined:
        return score
    if table.edition == VIRTUAL:
        return score + sum(table.draw - mark.points for _, _, mark in entries if mark.unplayed)
    for _, opponent, mark in reversed(entries):
        if not mark.voluntary:
            break
        if opponent == NOBODY:
            score += table.draw - mark.points
    return score


def meets_dummy(table: ResultTable, entry: Entry, forfeits_count: bool) -> bool:
    """Return whether a round counts as a game against an imaginary opponent (16.4)."""
    _, opponent, mark = entry
    return mark.unplayed and not table.predetermined and (opponent == NOBODY or not forfeits_count)


def dummy_score(table: ResultTable, place: int, entry: Entry) -> int:
    """Return the score of the opponent who is imagined for an unplayed round."""
    if table.edition == VIRTUAL:
        return _virtual_score(table, place, entry)
    own = table.scores[place]
    if table.edition != LATEST:
        return own
    _, opponent, _ = entry
    cap = table.draw * table.after if opponent == NOBODY else table.column(adjusted_score)[opponent]
    return min(own, cap)  # 16.4


def _virtual_score(table: ResultTable, place: int, entry: Entry) -> int:
    """Return the score of the virtual opponent of the rules before September 2023.

    It is level with the player before the round, has the opposite result in it, and then draws.
    """
    number, _, mark = entry
    before = sum(earlier.points for _, _, earlier in table.entries[place][: number - 1])
    opposite = table.draw if mark.points == table.draw else max(0, table.win - mark.points)
    return before + opposite + table.draw * (table.after - number)
