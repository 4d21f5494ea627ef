"""The standings, and the pieces of them that the crosstable and the cards repeat."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Any, Protocol

from upfloat.language import _, render
from upfloat.messages import Message, template
from upfloat.model import ByeKind, Colour, Outcome, Player, PlayerId
from upfloat.model.matches import games_a_match, round_title
from upfloat.model.player import name_of
from upfloat.model.team import team_names_by_player
from upfloat.ranking import editions
from upfloat.ranking.descriptors import Descriptor, parse
from upfloat.ranking.elements import half_up
from upfloat.ranking.progress import last_round_begun
from upfloat.ranking.result_table import GP, MP
from upfloat.ranking.standings import Standing, Standings
from upfloat.ranking.tiebreaks import Family, Measure
from upfloat.reports.cells import local_points
from upfloat.reports.parts import POINTS_COLUMN, titled
from upfloat.reports.table import Cell, Column, Report, Table, as_json, translated

RANKED_COLUMNS = (
    Column("rank", template("Rank")),
    Column("number", template("No.")),
    Column("name", template("Name")),
)
_DETAIL_COLUMNS = (
    Column("title", template("Title")),
    Column("rating", template("Rating")),
    Column("federation", template("Fed")),
)
_SCORE_COLUMNS = {
    MP: Column("match_points", template("MP")),
    GP: Column("game_points", template("GP")),
}

_TITLES = {
    "standings": (template("Standings {when}"), template("Provisional standings {when}")),
    "by-board": (
        template("Standings by board {when}"),
        template("Provisional standings by board {when}"),
    ),
    "clubs": (template("Team standings {when}"), template("Provisional team standings {when}")),
    "crosstable": (template("Crosstable {when}"), template("Provisional crosstable {when}")),
    "wall-chart": (template("Wall chart {when}"), template("Provisional wall chart {when}")),
    "tiebreaks": (template("Tie-breaks {when}"), template("Provisional tie-breaks {when}")),
    "player-card": (template("Player's card {when}"), template("Provisional player's card {when}")),
    "team-card": (template("Team's card {when}"), template("Provisional team's card {when}")),
    "player-cards": (template("Player cards {when}"), template("Provisional player cards {when}")),
    "team-cards": (template("Team cards {when}"), template("Provisional team cards {when}")),
}
"""The title of each kind of report, and its title while some games have no result."""
_FINAL_TITLES = {
    "standings": template("Final standings {when}"),
    "by-board": template("Final standings by board {when}"),
    "clubs": template("Final team standings {when}"),
    "crosstable": template("Final crosstable {when}"),
}
_SCORE_TITLES = {MP: template("Match points"), GP: template("Game points")}
_OUTCOMES: dict[Outcome | ByeKind, str] = {
    Outcome.WIN: template("win"),
    Outcome.DRAW: template("draw"),
    Outcome.LOSS: template("loss"),
    Outcome.FORFEIT_WIN: template("forfeit win"),
    Outcome.FORFEIT_LOSS: template("forfeit loss"),
    Outcome.ADJOURNED: template("adjourned"),
    Outcome.PENDING: template("no result yet"),
    ByeKind.PAIRING_ALLOCATED: template("pairing-allocated bye"),
    ByeKind.FULL_POINT: template("full-point bye"),
    ByeKind.HALF_POINT: template("half-point bye"),
    ByeKind.ZERO_POINT: template("not paired"),
}
_COLOURS = {
    Colour.WHITE: Message("name-card-colour", "white"),
    Colour.BLACK: Message("name-card-colour", "black"),
}
_KEIZER_VALUES = Message(
    "keizer-old-and-new-values",
    "The scores are made from the old values. The new values follow from this ranking.",
)
_PLAYED_COLUMNS = (Column("games", template("Games")), Column("percentage", "%"))
_KEIZER_COLUMNS = (
    Column("value_used", template("Old value")),
    Column("value", template("New value")),
)


class _Valued(Protocol):
    @property
    def values(self) -> tuple[Fraction | int | None, ...]: ...


def standings_report(table: Standings, *, bare: bool = False, with_teams: bool = False) -> Report:
    """Return the standings as a report.

    `bare` is for programs: only rank, number, name and points come before the tie-breaks.
    """
    columns = [*entrant_columns(table), *(() if bare else translated(_DETAIL_COLUMNS))]
    ranked_by, cells = scores_and_values(table, bare=bare)
    rows = [
        [*entrant_cells(table, row), *(() if bare else _details(row.player)), *own]
        for row, own in zip(table, cells, strict=True)
    ]
    if season := table.keizer:
        ranked_by += translated(_KEIZER_COLUMNS)
        for row, own in zip(table, rows, strict=True):
            own += [season.value_used(row.player.id), season.value(row.player.id)]
    if with_teams and not bare:
        names = team_names_by_player(table.entrants.teams)
        columns.insert(3, Column("team", _("Team")))
        for row, own in zip(table, rows, strict=True):
            own.insert(3, names.get(row.player.id) or None)
    return Report(
        heading(table, "standings"),
        [Table([*columns, *ranked_by], rows, remark=_KEIZER_VALUES if table.keizer else "")],
        footer(table),
    )


def standings_data(table: Standings) -> dict[str, Any]:
    """Return the standings as plain data for JSON."""
    rows = [row_data(table, row) for row in table]
    return basis_data(table) | {"standings": rows}


def basis_data(table: Standings) -> dict[str, Any]:
    """Return what the standings rest on, as plain data: the round, the rules and the notes."""
    number = table.entrants.number
    return {
        "after": table.after,
        "edition": table.edition,
        "tiebreaks": list(table.tiebreaks),
        "provisional": bool(table.open_games),
        "open_games": [
            {"round": played_in, "white": number(game.white), "black": number(game.black)}
            for played_in, game in table.open_games
        ],
        "notes": [*table.entrants.notes, *table.notes],
    }


def row_data(table: Standings, row: Standing) -> dict[str, Any]:
    """Return one row of the standings as plain data."""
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
        **as_json(played_cells(table, row)),
        **_keizer_data(table, row),
    }


def _keizer_data(table: Standings, row: Standing) -> dict[str, Any]:
    """Return a Keizer score and its values as text such as "52/3", so that they stay exact."""
    if not (season := table.keizer):
        return {}
    player = row.player.id
    exact = {
        "score": row.points,
        "value_used": season.value_used(player),
        "value": season.value(player),
    }
    return {"keizer": {key: str(number) for key, number in exact.items()}}


def heading(table: Standings, kind: str) -> list[str]:
    """Return the heading of a report on these standings. `kind` is a key of `_TITLES`."""
    text, provisional = _TITLES[kind]
    if table.open_games:
        text = provisional
    elif table.after == table.entrants.total_rounds:
        text = _FINAL_TITLES.get(kind, text)
    return titled(table.entrants, Message("name-ranked-title", text, when=_when(table), kind=kind))


def not_final(title: str) -> str:
    """Return a title that `heading` made, without calling its report final."""
    if isinstance(title, Message) and title.template in _FINAL_TITLES.values():
        text, _provisional = _TITLES[title.params["kind"]]
        return Message(title.code, text, **title.params)
    return title


def _when(table: Standings) -> Message:
    """Name the point that the event has reached, as "after round 5 of 9"."""
    event, total = table.entrants, table.entrants.total_rounds
    if not table.after:
        return Message("name-before-first-round", "before round 1")
    if not event.spec.has_fixed_rounds and table.after == last_round_begun(event):
        # The rounds of such an event are only inferred, so its games are counted.
        paired = sum(len(counting.games) for counting in event.rounds[: table.after])
        count = paired - len(table.open_games)
        if event.entrant == "team":
            return Message.plural(
                "name-after-matches", "after {count} match", "after {count} matches", count=count
            )
        return Message.plural(
            "name-after-games", "after {count} game", "after {count} games", count=count
        )
    if games_a_match(event.system) == 1:
        text = (
            template("after round {round} of {total}") if total else template("after round {round}")
        )
    elif total:
        text = template("after match {match} of {total}, game {game}")
    else:
        text = template("after match {match}, game {game}")
    return Message("name-after-round", text, **round_title(event.system, table.after, total).params)


def footer(table: Standings) -> list[str]:
    """Return what each heading stands for, the edition of the rules, and the notes."""
    if table.entrants.spec.is_knockout and not table.tiebreaks:
        return list(table.notes)  # which say how it is ranked
    titles = headings_in_words(table)
    width = max(map(len, titles), default=0)
    legend = [f"{name:{width}}  {title}" for name, title in titles.items()]
    return [*legend, rules(table), *(["", *table.notes] if table.notes else [])]


def headings_in_words(table: Standings) -> dict[str, str]:
    """Return the full name for each heading of a score or a tie-break, in the reader's language."""
    titles = {_(score): _(_SCORE_TITLES[score]) for score in scores_in_order(table)}
    for descriptor in map(parse, table.tiebreaks):
        titles.setdefault(_heading(table, descriptor), render(descriptor.title))
    if table.has_percentages:
        titles["%"] = _("The percentage scored in the games played, without byes and forfeits")
    return titles


def rules(table: Standings) -> Message:
    """Say whose rules the tie-breaks follow."""
    families = {text: parse(text).tiebreak.family for text in table.tiebreaks}
    used = set(families.values())
    if not used:
        return Message("no-tiebreaks", "No tie-breaks are used.")
    if Family.US_CHESS in used and used - {Family.US_CHESS, Family.CLUB, Family.SCORE}:
        text = template("Tie-break rules: US Chess rule 34, and {edition}.")
    elif Family.US_CHESS in used:
        text = template("Tie-break rules: US Chess rule 34.")
    elif Family.OLYMPIAD in used and used - {Family.OLYMPIAD, Family.CLUB, Family.SCORE}:
        text = template("Tie-break rules: the Olympiad's own, and {edition}.")
    elif Family.OLYMPIAD in used:
        text = template("Tie-break rules: the Olympiad's own.")
    elif used == {Family.CLUB}:
        text = template("Plain club tie-breaks, not those of {edition}.")
    elif Family.CLUB in used:
        text = template("Plain club tie-breaks, with {others:commas} from {edition}.")
    else:
        text = template("Tie-break rules: {edition}.")
    others = tuple(name for name in table.tiebreaks if families[name] is not Family.CLUB)
    return Message("tiebreak-rules", text, edition=editions.TITLES[table.edition], others=others)


def entrant_columns(table: Standings) -> list[Column]:
    """Return the columns that begin a row: the rank, the number and the name."""
    name = _("Team") if table.primary else _("Name")
    return [Column("rank", _("Rank")), Column("number", _("No.")), Column("name", name)]


def entrant_cells(table: Standings, row: Standing) -> list[Cell]:
    """Return a row's cells for `entrant_columns`."""
    return [
        row.rank,
        table.entrants.number(row.player.id),
        table.entrants.shown_name(row.player.id),
    ]


def scores_in_order(table: Standings) -> tuple[str, ...]:
    """Return the primary and the secondary score of teams. Players have neither."""
    if not table.primary:
        return ()
    return (MP, GP) if table.primary == MP else (GP, MP)


def team_score(table: Standings, team: PlayerId, score: str) -> Fraction:
    """Return a team's match points or game points."""
    match_points, game_points = table.team_scores[team]
    return game_points if score == GP else match_points


def scores_and_values(table: Standings, *, bare: bool) -> tuple[list[Column], list[list[Cell]]]:
    """Return the columns and the cells of all that ranks the rows.

    For people, a score that is also a tie-break is shown only as that.
    """
    tiebreaks = tiebreak_columns(table)
    taken = {column.heading for column in tiebreaks}
    scores = [
        score for score in scores_in_order(table) if score == table.primary or _(score) not in taken
    ]
    scores = [MP, GP] if bare and scores else scores
    points = translated([POINTS_COLUMN]) if bare or not scores else []
    rows = value_cells(table, table, bare=bare)
    for row, own in zip(table, rows, strict=True):
        if scores:
            own[:0] = [team_score(table, row.player.id, score) for score in scores]
        if points:
            own.insert(0, row.points)
    columns = [*points, *translated([_SCORE_COLUMNS[score] for score in scores])]
    if table.has_percentages:
        # People see first what ranks. Programs find the points where they always are.
        place = 0 if table.is_by_percentage and not bare else len(columns)
        columns[place:place] = translated(_PLAYED_COLUMNS)
        for row, own in zip(table, rows, strict=True):
            own[place:place] = played_cells(table, row).values()
    return [*columns, *tiebreaks], rows


def played_cells(table: Standings, row: Standing) -> dict[str, Cell]:
    """Return a row's games and its percentage to one decimal, if the standings have them."""
    if not (played := table.played(row.player.id)):
        return {}
    exact = played.percentage
    shown = (
        None if exact is None else Fraction(half_up(10 * exact.numerator, exact.denominator), 10)
    )
    return {"games": played.games, "percentage": shown}


def shown_score(table: Standings, row: Standing) -> str:
    """Return the one number that a row is ranked by: its points, or else its percentage."""
    score = played_cells(table, row)["percentage"] if table.is_by_percentage else row.points
    return local_points(score) if isinstance(score, Fraction) else ""


def _heading(table: Standings, descriptor: Descriptor) -> str:
    if not (table.primary and descriptor.tiebreak.family is Family.SCORE):
        return render(descriptor.heading)
    return _(descriptor.score or scores_in_order(table)[descriptor.acronym == "MPVGP"])


def _details(player: Player) -> list[Cell]:
    return [player.title or None, player.rating or None, player.federation or None]


def tiebreak_columns(table: Standings) -> list[Column]:
    """Return a column for each tie-break."""
    return [
        Column(text, _heading(table, parse(text)), to_the_right=True) for text in table.tiebreaks
    ]


def value_cells(table: Standings, rows: Sequence[_Valued], *, bare: bool) -> list[list[Cell]]:
    """Return these rows' tie-breaks. People see "-" for an encounter that decided nothing."""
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
    """Round to enough decimals to tell apart any two means over so many rounds."""
    scale = 100 if rounds <= 8 else 1_000 if rounds <= 26 else 10_000
    return Fraction(half_up(mean.numerator * scale, mean.denominator), scale)


@cache  # each round of each card has one
def in_words(outcome: Outcome | ByeKind, *, rests: bool = False) -> Message:
    """Name how a round ended for a player. `rests` is for the free round of a round robin."""
    return Message("name-round-outcome", template("rests") if rests else _OUTCOMES[outcome])


def colour_in_words(colour: Colour | None) -> Message | None:
    """Name the colour that a player had in a round, if they had one."""
    return _COLOURS[colour] if colour else None
