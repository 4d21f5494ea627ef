"""The standings, and the pieces of them that the crosstable and the cards repeat."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Protocol

from upfloat.model import ByeKind, Outcome, Player, PlayerId
from upfloat.model.matches import round_title
from upfloat.model.player import counted, name_of
from upfloat.ranking import editions
from upfloat.ranking.descriptors import SCORES, Descriptor, parse
from upfloat.ranking.elements import half_up
from upfloat.ranking.progress import last_round_begun
from upfloat.ranking.sheet import GP, MP
from upfloat.ranking.standings import Standing, Standings
from upfloat.ranking.tiebreaks import Family, Measure
from upfloat.reports.parts import POINTS_COLUMN, titled
from upfloat.reports.table import Cell, Column, Report, Table, as_json

RANKED_COLUMNS = (Column("rank", "Rank"), Column("number", "No."), Column("name", "Name"))
_DETAIL_COLUMNS = (
    Column("title", "Title"),
    Column("rating", "Rating"),
    Column("federation", "Fed"),
)
_SCORE_COLUMNS = {MP: Column("match_points", MP), GP: Column("game_points", GP)}


class _Valued(Protocol):
    @property
    def values(self) -> tuple[Fraction | int | None, ...]: ...


def standings_report(table: Standings, *, bare: bool = False, with_teams: bool = False) -> Report:
    """`bare` is for programs: only rank, number, name and points come before the tie-breaks."""
    columns = [*entrant_columns(table), *(() if bare else _DETAIL_COLUMNS)]
    ranked_by, cells = scores_and_values(table, bare=bare)
    rows = [
        [*entrant_cells(table, row), *(() if bare else _details(row.player)), *own]
        for row, own in zip(table, cells, strict=True)
    ]
    if with_teams and not bare:
        names = {player: team.name for team in table.entrants.teams for player in team.players}
        columns.insert(3, Column("team", "Team"))
        for row, own in zip(table, rows, strict=True):
            own.insert(3, names.get(row.player.id) or None)
    return Report(
        heading(table, "standings"),
        [Table([*columns, *ranked_by], rows)],
        footer(table),
    )


def standings_data(table: Standings) -> dict[str, Any]:
    """The same for programs, as plain data for JSON."""
    rows = [row_data(table, row) for row in table]
    return basis_data(table) | {"standings": rows}


def basis_data(table: Standings) -> dict[str, Any]:
    number = table.entrants.number
    return {
        "after": table.after,
        "edition": table.edition,
        "tiebreaks": list(table.tiebreaks),
        "provisional": bool(table.open_games),
        "open_games": [
            {"round": held, "white": number(game.white), "black": number(game.black)}
            for held, game in table.open_games
        ],
        "notes": [*table.entrants.notes, *table.notes],
    }


def row_data(table: Standings, row: Standing) -> dict[str, Any]:
    scores = zip(_SCORE_COLUMNS.values(), table.team_scores.get(row.player.id, ()), strict=False)
    return {
        "rank": row.rank,
        "number": table.entrants.number(row.player.id),
        "name": name_of(row.player),
        "id": row.player.id,
        "rating": row.player.rating or None,
        "points": as_json(row.points),
        **{column.key: as_json(score) for column, score in scores},
        "values": as_json(row.values),
    }


def heading(table: Standings, what: str) -> list[str]:
    tournament = table.entrants
    total = tournament.total_rounds
    when = f"after {round_title(tournament.system, table.after, total).lower()}"
    if not table.after:
        when = "before round 1"
    elif not tournament.spec.has_fixed_rounds and table.after == last_round_begun(tournament):
        paired = sum(len(counting.games) for counting in tournament.rounds[: table.after])
        games = paired - len(table.open_games)
        when = f"after {counted(games, tournament.encounter)}"  # its rounds are only inferred
    is_final = table.after == total and ("standings" in what or what == "crosstable")
    state = "provisional " if table.open_games else "final " if is_final else ""
    return titled(tournament, f"{state}{what} {when}".capitalize())


def footer(table: Standings) -> list[str]:
    """What each heading stands for, the edition of the rules, and the notes."""
    if table.entrants.spec.is_knockout and not table.tiebreaks:
        return list(table.notes)  # which say how it is ranked
    titles = headings_in_words(table)
    width = max(map(len, titles), default=0)
    legend = [f"{name:{width}}  {title}" for name, title in titles.items()]
    return [*legend, rules(table), *(["", *table.notes] if table.notes else [])]


def headings_in_words(table: Standings) -> dict[str, str]:
    titles = {score: SCORES[score].capitalize() for score in scores_in_order(table)}
    for descriptor in map(parse, table.tiebreaks):
        titles.setdefault(_heading(table, descriptor), descriptor.title)
    return titles


def rules(table: Standings) -> str:
    title = editions.TITLES[table.edition]
    if not table.tiebreaks:
        return "No tie-breaks are used."
    families = [parse(text).tiebreak.family for text in table.tiebreaks]
    if Family.OLYMPIAD in families:
        own = "Tie-break rules: the Olympiad's own"
        uses_fide = set(families) - {Family.OLYMPIAD, Family.CLUB, Family.SCORE}
        return f"{own}, and {title}." if uses_fide else f"{own}."
    if set(families) == {Family.CLUB}:
        return f"Plain club tie-breaks, not those of {title}."
    if Family.CLUB in families:
        named = [it for it in table.tiebreaks if parse(it).tiebreak.family is not Family.CLUB]
        return f"Plain club tie-breaks, with {', '.join(named)} from {title}."
    return f"Tie-break rules: {title}."


def entrant_columns(table: Standings) -> list[Column]:
    return [*RANKED_COLUMNS[:2], Column("name", "Team" if table.primary else "Name")]


def entrant_cells(table: Standings, row: Standing) -> list[Cell]:
    return [row.rank, table.entrants.number(row.player.id), name_of(row.player)]


def scores_in_order(table: Standings) -> tuple[str, ...]:
    """The primary and the secondary score of teams. Players have neither."""
    if not table.primary:
        return ()
    return (MP, GP) if table.primary == MP else (GP, MP)


def team_score(table: Standings, team: PlayerId, score: str) -> Fraction:
    return table.team_scores[team][score == GP]


def scores_and_values(table: Standings, *, bare: bool) -> tuple[list[Column], list[list[Cell]]]:
    """All that ranks the rows. For people, a score that is also a tie-break is shown only there."""
    tiebreaks = tiebreak_columns(table)
    taken = {column.heading for column in tiebreaks}
    scores = [it for it in scores_in_order(table) if it == table.primary or it not in taken]
    scores = [MP, GP] if bare and scores else scores
    points = [POINTS_COLUMN] if bare or not scores else []
    rows = value_cells(table, table, bare=bare)
    for row, own in zip(table, rows, strict=True):
        if scores:
            own[:0] = [team_score(table, row.player.id, score) for score in scores]
        if points:
            own.insert(0, row.points)
    return [*points, *map(_SCORE_COLUMNS.__getitem__, scores), *tiebreaks], rows


def _heading(table: Standings, descriptor: Descriptor) -> str:
    if not (table.primary and descriptor.tiebreak.family is Family.SCORE):
        return descriptor.heading
    return descriptor.score or scores_in_order(table)[descriptor.acronym == "MPVGP"]


def _details(player: Player) -> list[Cell]:
    return [player.title or None, player.rating or None, player.federation or None]


def tiebreak_columns(table: Standings) -> list[Column]:
    return [Column(it, _heading(table, parse(it)), to_the_right=True) for it in table.tiebreaks]


def value_cells(table: Standings, rows: Sequence[_Valued], *, bare: bool) -> list[list[Cell]]:
    """The tie-breaks of these rows. For people, a direct encounter that decided nothing is "-"."""
    cells: list[list[Cell]] = [list(row.values) for row in rows]
    for column, descriptor in enumerate(map(parse, table.tiebreaks)):
        rule = descriptor.tiebreak.rule
        is_mean = isinstance(rule, Measure) and rule.is_rounded
        is_place = not bare and not isinstance(rule, Measure)
        if not is_mean and not is_place:
            continue
        for row, own in zip(rows, cells, strict=True):
            value = row.values[column]
            if is_mean and value is not None:
                own[column] = _rounded(value, table.after)
            elif is_place and value == 0:
                own[column] = "-"
    return cells


def _rounded(mean: Fraction | int, rounds: int) -> Fraction:
    """With enough decimals to tell apart any two means of half points over so many rounds."""
    scale = 100 if rounds <= 8 else 1_000 if rounds <= 26 else 10_000
    return Fraction(half_up(mean.numerator * scale, mean.denominator), scale)


def in_words(outcome: Outcome | ByeKind, *, rests: bool = False) -> str:
    if rests:
        return "rests"
    if isinstance(outcome, ByeKind):
        return "not paired" if outcome is ByeKind.ZERO_POINT else f"{outcome} bye"
    return "no result yet" if outcome is Outcome.PENDING else str(outcome)
