"""What unplayed rounds are worth in Buchholz and Sonneborn-Berger (C.07 15.2 and 16)."""

from upfloat.ranking.editions import LATEST, VIRTUAL
from upfloat.ranking.marks import NOBODY, Entry
from upfloat.ranking.sheet import Sheet


def adjusted_score(sheet: Sheet, place: int) -> int:
    """Return what a player is worth to opponents: closing byes count as draws (16.3).

    Only requested byes do, after the last round in which the player was available.
    """
    score, entries = sheet.earned[place], sheet.entries[place]
    if sheet.predetermined:
        return score
    if sheet.edition == VIRTUAL:
        return score + sum(sheet.draw - mark.points for _, _, mark in entries if mark.unplayed)
    for _, opponent, mark in reversed(entries):
        if not mark.voluntary:
            break
        if opponent == NOBODY:
            score += sheet.draw - mark.points
    return score


def meets_dummy(sheet: Sheet, entry: Entry, forfeits_count: bool) -> bool:
    """Return whether a round counts as a game against an imaginary opponent (16.4)."""
    _, opponent, mark = entry
    return mark.unplayed and not sheet.predetermined and (opponent == NOBODY or not forfeits_count)


def dummy_score(sheet: Sheet, place: int, entry: Entry) -> int:
    """Return the score of the opponent who is imagined for an unplayed round."""
    if sheet.edition == VIRTUAL:
        return _virtual_score(sheet, place, entry)
    own = sheet.scores[place]
    if sheet.edition != LATEST:
        return own
    _, opponent, _ = entry
    cap = sheet.draw * sheet.after if opponent == NOBODY else sheet.column(adjusted_score)[opponent]
    return min(own, cap)  # 16.4


def _virtual_score(sheet: Sheet, place: int, entry: Entry) -> int:
    """Return the score of the virtual opponent of the rules before September 2023.

    It is level with the player before the round, has the opposite result in it, and then draws.
    """
    number, _, mark = entry
    before = sum(earlier.points for _, _, earlier in sheet.entries[place][: number - 1])
    opposite = sheet.draw if mark.points == sheet.draw else max(0, sheet.win - mark.points)
    return before + opposite + sheet.draw * (sheet.after - number)
