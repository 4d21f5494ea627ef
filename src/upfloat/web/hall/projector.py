"""What the projector shows: plain rows, which the browser fits to its screen."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from upfloat.desk.players.finding import words_of
from upfloat.desk.standings import tables
from upfloat.language import _
from upfloat.model.points import show_points
from upfloat.reports.sides import side_headings
from upfloat.web.hall.boards import COLOURS, Boards

Row = dict[str, object]


class Sheet(NamedTuple):
    kind: str
    at: Boards
    title: str
    columns: dict[str, str]
    """The headings, by the keys that the rows, the styles and the script know them by."""
    rows: list[Row]


def shows() -> dict[str, str]:
    return {
        "names": _("By name"),
        "boards": _("By table"),
        "standings": _("Standings"),
        "all": _("All in turn"),
    }


def page_name(query: Mapping[str, str]) -> str:
    return f"projector/{query.get('show') or 'names'}/{query.get('section', '')}"


def choices(sections: list[Boards]) -> Iterator[tuple[str, str, list[Boards]]]:
    for show in shows():
        yield page_name({"show": show}), show, sections
        for at in sections:
            yield page_name({"show": show, "section": str(at.id)}), show, [at]


def sheets(at: Boards, show: str) -> list[Sheet]:
    makers = {"names": _names, "boards": _boards, "standings": _standings}
    if show == "all":
        return [make(at) for make in makers.values()] if at.paired else [_standings(at)]
    return [makers[show](at)]


def _names(at: Boards) -> Sheet:
    rows: list[Row] = []
    for who, seat in sorted(at.seats.items(), key=lambda it: words_of(at.people[it[0]].name)):
        if who == at.entrant(who.id) or seat.board:
            rows.append(
                {
                    "name": at.people[who].name,
                    "place": ".".join(str(number) for number in (seat.table, seat.board) if number),
                    "colour": COLOURS[seat.colour] if seat.colour else "",
                    "opponent": at.people[seat.opponent].name if seat.opponent else seat.note,
                }
            )
    columns = {"name": _("Name"), "place": _("Table"), "colour": _("Colour")}
    if not any(row["colour"] for row in rows):
        del columns["colour"]
    return Sheet("names", at, at.title, columns | {"opponent": _("Opponent")}, rows)


def _boards(at: Boards) -> Sheet:
    lines: list[tuple[object, ...]] = []
    found = at.round(at.paired)
    for table in found.get("tables", ()):
        if table.teams:
            lines.append((table.number, table.teams[0].name, table.standing, table.teams[1].name))
        else:
            (line,) = table.lines
            lines.append((line.label, line.left.name, found["signs"][line.result], line.right.name))
    lines += [("", entrant.name, "", why) for entrant, why in found.get("others", ())]
    first, second = side_headings(at.event, _)
    columns = {"place": _("Table"), "first": first, "result": _("Result"), "second": second}
    rows = [dict(zip(columns, line, strict=True)) for line in lines]
    return Sheet("boards", at, at.title, columns, rows)


def _standings(at: Boards) -> Sheet:
    rows: list[Row] = []
    title, points = _("Standings"), _("Pts")
    if ranked := at.ranked(""):
        table, gone = ranked[0], tables.withdrawn(at.section, ranked[0])
        title, points = at.when(table), table.primary or points
        for row in table:
            text = _("{name} (withdrawn)") if row.player.id in gone else "{name}"
            name = text.format(name=row.player.name)
            rows.append({"rank": row.rank or "", "name": name, "points": show_points(row.points)})
    columns = {"rank": _("Rank"), "name": _("Name"), "points": points}
    return Sheet("standings", at, title, columns, rows)
