"""Where Gacrux reads the tie-break rules otherwise than Upfloat does (docs/rule-readings.md).

Each reading was found from Gacrux's answers. A difference is explained only if, with these
readings, every value and rank is Gacrux's. A reading changes what one of our rules is given or
gives, and never replaces the rule, since that would excuse any fault in it.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from fractions import Fraction
from typing import Any, NamedTuple, cast
from unittest.mock import patch

from upfloat import Outcome, TeamRules, Tournament
from upfloat.formats.trf.ranks import with_withdrawals_counted
from upfloat.model.points import PARTS
from upfloat.model.team import MATCH_POINTS
from upfloat.model.team.scores import Tally
from upfloat.ranking import own_record, round_robin, score_tiebreaks, team_tiebreaks
from upfloat.ranking.elements import Element, Modifiers, Total, half_up
from upfloat.ranking.encounter import Group
from upfloat.ranking.result_table import GP, ResultTable
from upfloat.ranking.round_entry import NOBODY, Entry, Mark
from upfloat.ranking.team_result_table import TeamResultTable
from upfloat.ranking.tiebreaks import TIEBREAKS, Measure

Change = AbstractContextManager[object]
_COUNT, _IS_GAME, _DIVISOR = own_record._count, own_record._is_game, team_tiebreaks.divisor
_KOYA_THRESHOLD = score_tiebreaks.koya_threshold
_BOARD_MARKS, _WITH_CHART = TeamResultTable._board_marks, TeamResultTable._with_chart


class Reading(NamedTuple):
    name: str
    article: str
    change: Callable[[], Change]


def rounded(acronym: str, value: Total, rounds: int) -> Total:
    """Return a value with as many decimals as Gacrux gives it."""
    if value is None or acronym not in ("AOB", "SSSC"):
        return value
    scale = 1000 if acronym == "AOB" and rounds > 8 else 100
    return Fraction(half_up(value.numerator * scale, value.denominator), scale)


def _measure(acronym: str) -> Measure:
    return cast(Measure, TIEBREAKS[acronym].rule)


def _with_measure(acronym: str, **fields: Any) -> Change:
    row = TIEBREAKS[acronym]._replace(rule=_measure(acronym)._replace(**fields))
    return patch.dict(TIEBREAKS, {acronym: row})


def _ranked_when_rounded(acronym: str) -> Change:
    exact = _measure(acronym).total

    def total(table: ResultTable, place: int, elements: list[Element]) -> Total:
        parts = exact(table, place, elements)
        points = parts and rounded(acronym, Fraction(parts, PARTS), table.after)
        return points and points * PARTS

    return _with_measure(acronym, total=total)


def _is_game_over_the_board(table: ResultTable, mark: Mark) -> bool:
    return mark.kind is not Outcome.FORFEIT_WIN and _IS_GAME(table, mark)


def _against_a_draw(table: ResultTable, place: int, modifiers: Modifiers) -> list[Element]:
    """Return the standard points as if every opponent had scored a draw."""

    def count(table: ResultTable, place: int, value: Callable[[Mark], int]) -> list[Element]:
        return _COUNT(table, place, lambda mark: value(mark._replace(against=table.counted_draw)))

    with patch.object(own_record, "_count", count):
        return own_record.standard_points(table, place, modifiers)


def _with_possible_games(table: ResultTable, games: int) -> Change:
    """Move our count of a round robin's games by as much as this one is off the true count."""
    most = max(sum(other != NOBODY for _, other, _ in entries) for entries in table.entries)
    return patch.object(table, "scheduled_games", table.scheduled_games + games - most)


def _games_by_rounds(table: ResultTable) -> int:
    """Count a game a round, less the rests if the rounds are a multiple of the players.

    One more is taken off for each who has only rested or, on game points, has not played.
    """
    cycles, more = divmod(table.after, len(table.entries))
    idle = sum(
        all(mark.unplayed for _, _, mark in entries) if table.score == GP else not entries
        for entries in table.entries
    )
    return table.after - (0 if more else cycles) - idle


def _koya_limit(table: ResultTable, modifiers: Modifiers) -> int:
    with _with_possible_games(table, _games_by_rounds(table)):
        return _KOYA_THRESHOLD(table, modifiers)


def _divisor_by_rounds(table: ResultTable, modifiers: Modifiers) -> int:
    if not table.predetermined:
        return _DIVISOR(table, modifiers)
    with _with_possible_games(table, table.after):
        return _DIVISOR(table, modifiers)


def _at_any_game_points(table: ResultTable, tied: Group) -> bool:
    game_points = [table.on(GP).scores[place] for place in tied]
    return min(game_points) < max(game_points) or team_tiebreaks.level_on_game_points(table, tied)


def _with_empty_boards_won(table: TeamResultTable, tally: Tally, side: int) -> list[Mark]:
    """Give the winner of a forfeited match the boards that it left empty."""
    marks, won = _BOARD_MARKS(table, tally, side), table._unplayed_boards[Outcome.FORFEIT_WIN]
    if tally.result.outcomes[side] is not Outcome.FORFEIT_WIN:
        return marks
    return [won._replace(colour=mark.colour) if mark.voluntary else mark for mark in marks]


def _with_final_absences(table: TeamResultTable, drawn: list[list[Entry]]) -> TeamResultTable:
    """Keep a forfeit loss in the final round voluntary, though Fore Buchholz has it as a draw."""
    for entries, real in zip(drawn, table.chart, strict=True):
        number, opponent, mark = entries[-1]
        entries[-1] = number, opponent, mark._replace(voluntary=real[-1][2].voluntary)
    return _WITH_CHART(table, drawn)


def lacks_divisor(event: Tournament, rounds: int) -> bool:
    """Return whether Gacrux gives no standings by SSSC.

    That is so if the divisor rounds down to 0, or if a team in a round robin has had no match.
    """
    matches = (match for held in event.rounds[:rounds] for match in held.matches)
    paired = {team for match in matches for team in match.sides}
    if event.spec.is_predetermined and len(paired) < len(event.teams):
        return True
    rules = event.team_rules or TeamRules()
    game_points = rules.boards * event.scoring.win
    if rules.primary == MATCH_POINTS:
        return rounds * rules.win < game_points
    return rounds * game_points < rules.win


NO_DIVISOR = "No divisor"
ANNULLED = Reading(
    "Annulled games",
    "C.05 6.6",
    lambda: patch.object(round_robin, "annulled", lambda *_: frozenset()),
)
_OF_ROUND_ROBINS = (
    ANNULLED,
    Reading(
        "Forfeit wins",
        "15.2",
        lambda: patch.object(own_record, "_is_game", _is_game_over_the_board),
    ),
    Reading(
        "Koya's limit", "9.2", lambda: patch.object(score_tiebreaks, "koya_threshold", _koya_limit)
    ),
)
_OF_SWISSES = (Reading("Rounded AOB", "8.2", lambda: _ranked_when_rounded("AOB")),)
_OF_ANY_EVENT = (
    Reading("Standard points", "7.7", lambda: _with_measure("STD", elements=_against_a_draw)),
)
_OF_TEAMS = (
    Reading("Rounded SSSC", "13.4", lambda: _ranked_when_rounded("SSSC")),
    Reading(
        "Divisor", "13.4.2", lambda: patch.object(team_tiebreaks, "divisor", _divisor_by_rounds)
    ),
    Reading("Board count", "12.1", lambda: _with_measure("BC", applies=_at_any_game_points)),
    Reading(
        "Empty board",
        "12",
        lambda: patch.object(TeamResultTable, "_board_marks", _with_empty_boards_won),
    ),
    Reading(
        "Final forfeit",
        "8.3",
        lambda: patch.object(TeamResultTable, "_with_chart", _with_final_absences),
    ),
)
READINGS = (*_OF_ROUND_ROBINS, *_OF_SWISSES, *_OF_ANY_EVENT, *_OF_TEAMS)


def readings_for(event: Tournament) -> list[Reading]:
    """Return the readings that can matter in this kind of event."""
    return [
        *(_OF_ROUND_ROBINS if event.spec.is_predetermined else _OF_SWISSES),
        *_OF_ANY_EVENT,
        *(_OF_TEAMS if event.team_rules else ()),
    ]


@contextmanager
def following(readings: Iterable[Reading], event: Tournament) -> Iterator[Tournament]:
    """Rank by these readings within the block. Yield the event as they see it."""
    readings = list(readings)
    seen = with_withdrawals_counted(event) if ANNULLED in readings else event
    with ExitStack() as changes:
        for reading in readings:
            changes.enter_context(reading.change())
        yield seen
