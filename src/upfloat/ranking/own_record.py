"""Tie-breaks from a player's own results (C.07 7)."""

from collections.abc import Callable
from itertools import accumulate

from upfloat.model import Colour, Outcome
from upfloat.model.points import PARTS
from upfloat.ranking.editions import LATEST
from upfloat.ranking.elements import Element, Modifiers
from upfloat.ranking.result_table import GP, ResultTable
from upfloat.ranking.round_entry import Mark


def _per_round(table: ResultTable, place: int, value: Callable[[Mark], int]) -> list[Element]:
    """Return each round's value. A count's True becomes 1, since the terms are shown."""
    return [(number, int(value(mark)), number, False) for number, _, mark in table.entries[place]]


def _count(table: ResultTable, place: int, value: Callable[[Mark], int]) -> list[Element]:
    """Count a player's rounds. Of a team, count its matches, or on game points its games."""
    if table.score != GP:
        return _per_round(table, place, value)
    return [
        (number, sum(map(value, marks)), number, False) for number, marks in table.boards(place)
    ]


def points(table: ResultTable, place: int, _: Modifiers) -> list[Element]:
    """Return the points of each round."""
    return _per_round(table, place, lambda mark: mark.points)


def score(table: ResultTable, place: int, _: list[Element]) -> int:
    """Return the player's score, with any bonus or penalty."""
    return table.scores[place]


def wins(table: ResultTable, place: int, _: Modifiers) -> list[Element]:
    """Count the rounds with a win's points, played or not (7.1)."""
    win = table.counted_win
    return _count(table, place, lambda mark: mark.kind is Outcome.WIN or mark.points >= win)


def _is_game(table: ResultTable, mark: Mark) -> bool:
    """Say whether a round counts as a game over the board.

    With pairings that are fixed beforehand, a forfeit win does and a forfeit loss does not (15.2).
    """
    if mark.kind is Outcome.FORFEIT_WIN:
        return table.predetermined and table.edition == LATEST
    return not mark.unplayed


def _is_game_won(table: ResultTable, mark: Mark) -> bool:
    return mark.kind in (Outcome.WIN, Outcome.FORFEIT_WIN) and _is_game(table, mark)


def games_won(table: ResultTable, place: int, _: Modifiers) -> list[Element]:
    """Count the games won (7.2)."""
    return _count(table, place, lambda mark: _is_game_won(table, mark))


def games_with_black(table: ResultTable, place: int, _: Modifiers) -> list[Element]:
    """Count the games played with Black (7.3)."""
    return _count(table, place, lambda mark: mark.colour is Colour.BLACK and _is_game(table, mark))


def games_won_with_black(table: ResultTable, place: int, _: Modifiers) -> list[Element]:
    """Count the games won with Black (7.4)."""
    return _count(
        table, place, lambda mark: mark.colour is Colour.BLACK and _is_game_won(table, mark)
    )


def progressive_scores(table: ResultTable, place: int, _: Modifiers) -> list[Element]:
    """Return the score after every round, even a rest. The earliest are cut first (7.5)."""
    points = [0] * table.after
    for number, _opponent, mark in table.entries[place]:
        points[number - 1] = mark.points
    return [(number, total, number, False) for number, total in enumerate(accumulate(points), 1)]


def rounds_elected_to_play(table: ResultTable, place: int, _: Modifiers) -> list[Element]:
    """Count the rounds that were neither a requested bye nor a forfeit loss (7.6)."""
    return _count(table, place, lambda mark: not mark.voluntary)


def standard_points(table: ResultTable, place: int, _: Modifiers) -> list[Element]:
    """Return 1, ½ or 0 for scoring more than the opponent or, if unplayed, a draw (7.7)."""

    def standard(mark: Mark) -> int:
        if mark.kind is Outcome.PENDING:
            return 0
        other = table.counted_draw if mark.unplayed else mark.against
        return PARTS if mark.points > other else PARTS // 2 if mark.points == other else 0

    return _count(table, place, standard)


def no_rounds(_table: ResultTable, _place: int, _: Modifiers) -> list[Element]:
    """Return no elements, for a tie-break that does not depend on the rounds."""
    return []


def pairing_number(table: ResultTable, place: int, _: list[Element]) -> int:
    """Return the player's pairing number (7.8)."""
    return table.tournament.players[place].number or place + 1
