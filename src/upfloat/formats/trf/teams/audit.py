"""A team event as its records 802 and 310 should show it, held against what they do show."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from upfloat.formats.trf.columns import points_text
from upfloat.formats.trf.scoring import adjustments_of
from upfloat.formats.trf.sheet import Sheet
from upfloat.formats.trf.teams.results import Cell, Stated
from upfloat.formats.trf.teams.rosters import Listed, Totals
from upfloat.formats.trf.teams.rules import PLAYED, Kind, read_abnormal
from upfloat.model import ByeKind, Outcome, Result, TeamAdjustment, TeamId, Tournament
from upfloat.model.points import PARTS, in_parts, show_points
from upfloat.model.team.scores import Both, Scorer

_MOST_WARNINGS = 10


class Chart:
    """Every match worked out, once. Lists are indexed by round, from 0."""

    def __init__(self, event: Tournament) -> None:
        self.event, self.scorer = event, Scorer(event)
        numbers = range(1, len(event.rounds) + 1)
        self.tallies = [self.scorer.tallies(number) for number in numbers]
        self.earned = [self.scorer.earned(n, self.tallies[n - 1]) for n in numbers]

    def totals(self, after: int) -> dict[TeamId, Both]:
        return self.scorer.totals(self.earned[:after])

    def cells(self, number: int) -> dict[TeamId, Cell]:
        """For every team. A match that is not over has no points."""
        earned, byes = self.earned[number - 1], dict(self.event.round(number).team_byes)
        exact = {parts: Fraction(parts, PARTS) for parts in {both[1] for both in earned.values()}}
        cells = {}
        for match, result, _, game_points, _ in self.tallies[number - 1]:
            is_over, forfeited = result is not Result.PENDING, result.is_forfeit
            first, second = (exact[parts] if is_over else None for parts in game_points)
            cells[match.white] = Cell(match.black, True, None, first, forfeited)
            cells[match.black] = Cell(match.white, False, None, second, forfeited)
        for team in earned.keys() - cells.keys():
            cells[team] = Cell(
                None, False, byes.get(team, ByeKind.ZERO_POINT), exact[earned[team][1]]
            )
        return cells


def completed(sheet: Sheet, chart: Chart, stated: Stated) -> Tournament:
    """With what the records add once the matches are worked out. Mostly it is the same event."""
    event, rounds = chart.event, list(chart.event.rounds)
    for number, tallies in enumerate(chart.tallies, 1):
        if scores := dict(_scores_ahead(chart, number, stated.cells[number])):
            matches = [
                it.match._replace(score=scores.get(it.match.white, it.match.score))
                for it in tallies
            ]
            rounds[number - 1] = rounds[number - 1].replace(matches=matches)
    if rounds != list(event.rounds):
        chart = Chart(event.replace(rounds=rounds, stated_ranks=event.stated_ranks))
    if not (changes := adjustments_of(_revalued(sheet, chart))):
        return chart.event
    changes = event.team_adjustments + changes
    return chart.event.replace(team_adjustments=changes, stated_ranks=event.stated_ranks)


def _scores_ahead(
    chart: Chart, number: int, cells: dict[TeamId, Cell]
) -> Iterator[tuple[TeamId, tuple[Fraction, Fraction]]]:
    """The final scores in 802 of matches that have boards still open."""
    a_game = sum(chart.event.scoring.games_in_parts[Result.WHITE_WINS])
    for match, result, _, so_far, boards in chart.tallies[number - 1]:
        if result is Result.PENDING and boards and match.white in cells and match.black in cells:
            white, black = cells[match.white], cells[match.black]
            if white.points is None or black.points is None or white.opponent != match.black:
                continue
            owed = in_parts(white.points) - so_far[0], in_parts(black.points) - so_far[1]
            still_open = sum(board[0].outcome is Outcome.PENDING for board in boards)
            if min(owed) >= 0 and sum(owed) == still_open * a_game:
                yield match.white, (white.points, black.points)


def _revalued(sheet: Sheet, chart: Chart) -> Iterator[TeamAdjustment]:
    """A 299 that changes a result's worth for some rounds or teams only, as the difference."""
    for at, kind, match, game, only, teams in read_abnormal(sheet):
        if not kind or not (only or teams):
            continue
        sheet.note("Points given to a result in some rounds only were read as adjustments", at)
        for number, earned in enumerate(chart.earned, 1):
            if only not in (0, number):
                continue
            results: dict[TeamId, Kind] = dict(chart.event.round(number).team_byes)
            for tally in chart.tallies[number - 1]:
                results |= zip(tally.match[:2], tally.result.outcomes, strict=True)
            for team, result in results.items():
                if result is kind and (not teams or team in teams):
                    given = zip(
                        (match, None if kind in PLAYED else game), earned[team], strict=True
                    )
                    more = [
                        Fraction() if new is None else new - Fraction(old, PARTS)
                        for new, old in given
                    ]
                    yield TeamAdjustment(team, more[0], more[1], number)


def contradictions(
    sheet: Sheet, chart: Chart, stated: Stated, teams: Sequence[Listed]
) -> list[str]:
    found = []
    for warnings in _of_cells(sheet, chart, stated), _of_totals(sheet, chart, stated, teams):
        every = list(warnings)
        more = len(every) - _MOST_WARNINGS
        found += every[:_MOST_WARNINGS] + [f"... and {more} more such warnings."] * (more > 0)
    return found


def _agrees(said: Fraction | None, parts: int, width: int) -> bool:
    """A value that needs more columns than it has may have been rounded."""
    if said is None or said.numerator * PARTS == parts * said.denominator:
        return True
    return said == Fraction(points_text(Fraction(parts, PARTS), width))


def _of_cells(sheet: Sheet, chart: Chart, stated: Stated) -> Iterator[str]:
    for number, earned in enumerate(chart.earned, 1):
        if not (cells := stated.cells[number]):
            continue
        due = chart.cells(number)
        for team, said in cells.items():
            cell = due[team]
            if said == cell:
                continue
            start = f"Round {number}: record 802 gives {sheet.team_label(int(team))}"
            if said[:3] != cell[:3] or not _agrees(said.points, earned[team][1], 4):
                right = _told(cell._replace(points=Fraction(earned[team][1], PARTS)))
                yield (
                    f"{start} {_told(said)}, but the games and other records give {right}. "
                    f"Those were used (line {stated.lines[team]})."
                )
            elif cell.points is None and said.is_white and _is_nil(said, cells):
                yield f"{start} a match of 0-0, which was read as having no result yet."


def _is_nil(cell: Cell, cells: dict[TeamId, Cell]) -> bool:
    return cell.points == 0 and cells.get(cell.opponent or 0, cell).points == 0


def _told(cell: Cell) -> str:
    colour = "White" if cell.is_white else "Black"
    what = f"a {cell.bye} bye" if cell.bye else f"{colour} against team {cell.opponent}"
    return what if cell.points is None else f"{what} and {show_points(cell.points)} game points"


def _of_totals(
    sheet: Sheet, chart: Chart, stated: Stated, teams: Sequence[Listed]
) -> Iterator[str]:
    def agree(said: Totals, due: Both) -> bool:
        return _agrees(said[0], due[0], 6) and _agrees(said[1], due[1], 6)

    paired = chart.event.rounds_paired
    now = chart.totals(paired)
    claims = [(it.number, it.totals, it.at) for it in teams]
    claims += [
        (it.number, totals, stated.lines[it.number])
        for it in teams
        if (totals := stated.totals.get(it.number, it.totals)) != it.totals
    ]
    if not (claims := [claim for claim in claims if not agree(claim[1], now[claim[0]])]):
        return
    before, after = chart.totals(max(0, paired - 1)), chart.totals(paired + 1)
    for team, said, at in claims:
        if agree(said, before[team]):
            sheet.note(f"Totals of teams leave out round {paired}, and were worked out afresh", at)
        elif not agree(said, after[team]):  # which has the bye that was asked for
            given = " and ".join("no" if it is None else show_points(it) for it in said)
            match, game = (show_points(Fraction(parts, PARTS)) for parts in now[team])
            yield (
                f"After round {paired}, {sheet.team_label(team)} has {match} match points and "
                f"{game} game points by its results, not the {given} stated (line {at})."
            )
