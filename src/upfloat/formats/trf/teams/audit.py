"""A team event as its records 802 and 310 should show it, held against what they do show."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from upfloat.formats.trf.columns import points_text
from upfloat.formats.trf.scoring import READ_AS_ADJUSTMENTS, adjustments_of
from upfloat.formats.trf.sheet import TrfSheet, bye_name
from upfloat.formats.trf.teams.results import Cell, Stated
from upfloat.formats.trf.teams.rosters import TeamRecord, Totals
from upfloat.formats.trf.teams.rules import PLAYED, Kind, read_abnormal
from upfloat.messages import Message, Place, template
from upfloat.model import ByeKind, Outcome, Result, TeamAdjustment, TeamId, Tournament
from upfloat.model.points import PARTS, in_parts
from upfloat.model.team.scores import Both, Scorer

_MOST_WARNINGS = 10


class MatchChart:
    """Every match worked out, once. Lists are indexed by round, from 0."""

    def __init__(self, event: Tournament) -> None:
        self.event, self.scorer = event, Scorer(event)
        numbers = range(1, len(event.rounds) + 1)
        self.tallies = [self.scorer.tallies(number) for number in numbers]
        self.earned = [self.scorer.earned(n, self.tallies[n - 1]) for n in numbers]

    def totals(self, after: int) -> dict[TeamId, Both]:
        """Return each team's match points and game points after a round, in parts."""
        return self.scorer.totals(self.earned[:after])

    def cells(self, number: int) -> dict[TeamId, Cell]:
        """Return every team's cell of record 802 for a round. An open match has no points."""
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


def completed(sheet: TrfSheet, chart: MatchChart, stated: Stated) -> Tournament:
    """Return the event with what the records add once the matches are worked out, if anything."""
    event, rounds = chart.event, list(chart.event.rounds)
    for number, tallies in enumerate(chart.tallies, 1):
        if scores := dict(_scores_ahead(chart, number, stated.cells[number])):
            matches = [
                tally.match._replace(score=scores.get(tally.match.white, tally.match.score))
                for tally in tallies
            ]
            rounds[number - 1] = rounds[number - 1].replace(matches=matches)
    if rounds != list(event.rounds):
        chart = MatchChart(event.replace(rounds=rounds, stated_ranks=event.stated_ranks))
    if not (changes := adjustments_of(_revalued(sheet, chart))):
        return chart.event
    changes = event.team_adjustments + changes
    return chart.event.replace(team_adjustments=changes, stated_ranks=event.stated_ranks)


def _scores_ahead(
    chart: MatchChart, number: int, cells: dict[TeamId, Cell]
) -> Iterator[tuple[TeamId, tuple[Fraction, Fraction]]]:
    """Yield the final scores that 802 gives for matches with boards still open."""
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


def _revalued(sheet: TrfSheet, chart: MatchChart) -> Iterator[TeamAdjustment]:
    """Yield the differences that a 299 makes to a result in some rounds or for some teams."""
    for at, kind, match, game, only, teams in read_abnormal(sheet):
        if not kind or not (only or teams):
            continue
        sheet.note(READ_AS_ADJUSTMENTS, at)
        for number, earned in enumerate(chart.earned, 1):
            if only not in (0, number):
                continue
            results: dict[TeamId, Kind] = dict(chart.event.round(number).team_byes)
            for tally in chart.tallies[number - 1]:
                sides = tally.match.white, tally.match.black
                results |= zip(sides, tally.result.outcomes, strict=True)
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
    sheet: TrfSheet, chart: MatchChart, stated: Stated, teams: Sequence[TeamRecord]
) -> list[Message]:
    """Return the first few warnings about records 802 and 310 that the results contradict."""
    found = []
    for warnings in _of_cells(sheet, chart, stated), _of_totals(sheet, chart, stated, teams):
        every = list(warnings)
        found += every[:_MOST_WARNINGS]
        if (more := len(every) - _MOST_WARNINGS) > 0:
            found.append(
                Message.plural(
                    "trf-more-warnings",
                    "... and {count} more such warning.",
                    "... and {count} more such warnings.",
                    count=more,
                )
            )
    return found


def _agrees(said: Fraction | None, parts: int, width: int) -> bool:
    """Return whether stated points are right, allowing for rounding to fit their columns."""
    if said is None or said.numerator * PARTS == parts * said.denominator:
        return True
    return said == Fraction(points_text(Fraction(parts, PARTS), width))


def _of_cells(sheet: TrfSheet, chart: MatchChart, stated: Stated) -> Iterator[Message]:
    for number, earned in enumerate(chart.earned, 1):
        if not (cells := stated.cells[number]):
            continue
        due = chart.cells(number)
        for team, said in cells.items():
            cell = due[team]
            if said == cell:
                continue
            named, place = sheet.named_team(team), Place(line=stated.lines[team])
            is_same = (said.opponent, said.is_white, said.bye) == (
                cell.opponent,
                cell.is_white,
                cell.bye,
            )
            if not is_same or not _agrees(said.points, earned[team][1], 4):
                right = cell._replace(points=Fraction(earned[team][1], PARTS))
                yield Message(
                    "trf-802-contradicted",
                    "Round {round}: record 802 gives {team} {stated}, but the games and other "
                    "records give {right}. Those were used.",
                    round=number,
                    team=named,
                    stated=_cell_name(said),
                    right=_cell_name(right),
                    place=place,
                )
            elif cell.points is None and said.is_white and _is_nil(said, cells):
                yield Message(
                    "trf-802-nil",
                    "Round {round}: record 802 gives {team} a match of 0-0, which was read as "
                    "having no result yet.",
                    round=number,
                    team=named,
                    place=place,
                )


def _is_nil(cell: Cell, cells: dict[TeamId, Cell]) -> bool:
    return cell.points == 0 and cells.get(cell.opponent or 0, cell).points == 0


def _cell_name(cell: Cell) -> Message:
    """Name what a cell holds, as "White against team 4 and 2.5 game points"."""
    if cell.bye:
        pairing = bye_name(cell.bye)
    else:
        side = (
            template("White against team {team}")
            if cell.is_white
            else template("Black against team {team}")
        )
        pairing = Message("name-802-match", side, team=cell.opponent)
    if cell.points is None:
        return pairing
    return Message(
        "name-802-cell", "{pairing} and {points} game points", pairing=pairing, points=cell.points
    )


def _of_totals(
    sheet: TrfSheet, chart: MatchChart, stated: Stated, teams: Sequence[TeamRecord]
) -> Iterator[Message]:
    def agree(said: Totals, due: Both) -> bool:
        return _agrees(said[0], due[0], 6) and _agrees(said[1], due[1], 6)

    paired = chart.event.rounds_paired
    now = chart.totals(paired)
    claims = [(entry.number, entry.totals, entry.at) for entry in teams]
    claims += [
        (entry.number, totals, stated.lines[entry.number])
        for entry in teams
        if (totals := stated.totals.get(entry.number, entry.totals)) != entry.totals
    ]
    if not (claims := [claim for claim in claims if not agree(claim[1], now[claim[0]])]):
        return
    before, after = chart.totals(max(0, paired - 1)), chart.totals(paired + 1)
    for team, said, at in claims:
        if agree(said, before[team]):
            sheet.note(
                Message(
                    "trf-totals-behind",
                    "The team totals leave out round {round}, so they were calculated again.",
                    round=paired,
                ),
                at,
            )
        elif not agree(said, after[team]):  # which has the bye that was asked for
            match, game = (Fraction(parts, PARTS) for parts in now[team])
            yield Message(
                "trf-wrong-team-totals",
                "After round {round}, {team} has {match_points} match points and {game_points} "
                "game points by its results, not the {stated} stated.",
                round=paired,
                team=sheet.named_team(team),
                match_points=match,
                game_points=game,
                stated=tuple("-" if total is None else total for total in said),
                place=Place(line=at),
            )
