"""What the projector shows: plain rows, which the browser fits to its screen."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from upfloat.desk.players.finding import words_of
from upfloat.desk.standings import tables
from upfloat.desk.text import _
from upfloat.model.points import show_points
from upfloat.web.hall.boards import COLOURS, Boards


class Sheet(NamedTuple):
    kind: str
    at: Boards
    title: str
    headings: tuple[str, ...]
    rows: list[tuple[object, ...]]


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
    rows: list[tuple[object, ...]] = []
    for who, seat in sorted(at.seats.items(), key=lambda it: words_of(at.people[it[0]].name)):
        if who == at.entrant(who.id) or seat.board:
            table = ".".join(str(it) for it in (seat.table, seat.board) if it)
            other = at.people[seat.opponent].name if seat.opponent else seat.note
            colour = COLOURS[seat.colour] if seat.colour else ""
            rows.append((at.people[who].name, table, colour, other))
    return Sheet("names", at, at.title, (_("Name"), _("Table"), _("Colour"), _("Opponent")), rows)


def _boards(at: Boards) -> Sheet:
    rows: list[tuple[object, ...]] = []
    found = at.round(at.paired)
    for table in found.get("tables", ()):
        if table.teams:
            rows.append((table.number, table.teams[0].name, table.standing, table.teams[1].name))
        else:
            (line,) = table.lines
            rows.append((line.label, line.left.name, found["signs"][line.result], line.right.name))
    rows += [("", it.name, "", why) for it, why in found.get("others", ())]
    white, black = _("White"), _("Black")
    if at.event.team_rules:
        white, black = _("White on board 1"), _("Black on board 1")
    return Sheet("boards", at, at.title, (_("Table"), white, _("Result"), black), rows)


def _standings(at: Boards) -> Sheet:
    rows: list[tuple[object, ...]] = []
    title, points = _("Standings"), _("Pts")
    if ranked := at.ranked(""):
        table, gone = ranked[0], tables.withdrawn(at.section, ranked[0])
        title, points = at.when(table), table.primary or points
        for rank, player, score, _values in table:
            text = _("{name} (withdrawn)") if player.id in gone else "{name}"
            rows.append((rank or "", text.format(name=player.name), show_points(score)))
    return Sheet("standings", at, title, (_("Rank"), _("Name"), points), rows)
