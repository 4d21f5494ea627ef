"""The teams of a list, each with its players in the order of their boards."""

import re
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from upfloat.formats.typed.entries import cells
from upfloat.formats.typed.entries.team_layouts import RESERVE
from upfloat.formats.typed.entries.values import Findings, Registration
from upfloat.formats.typed.names import name_key
from upfloat.formats.typed.rows import shortened
from upfloat.messages import Message, Remedy
from upfloat.model import Team
from upfloat.model.letters import plain_letters
from upfloat.model.limits import HIGHEST_STRENGTH

_BOARD = re.compile(
    rf"(r|e|{RESERVE})\W*(\d*)|(?:b[a-z]*\W*)?(\d{{1,6}})(?:\.0*|,0+|st|nd|rd|th)?(\W+{RESERVE}\W*)?"
)


class _Seat(NamedTuple):
    is_reserve: bool
    is_unnumbered: bool
    board: int
    row: int


def with_teams_filled_in(entries: Sequence[Registration], findings: Findings) -> list[Registration]:
    """Return the entries with each gap in the teams filled from above, if the cells are merged.

    Merged cells name a team on its first row only. Where every row names its own, a gap is a
    player without a team.
    """
    table = findings.table
    if table.for_teams and "team" not in table.mapping:
        field = "club" if "club" in table.mapping else "federation"
        entries = [entry._replace(team=getattr(entry.player, field)) for entry in entries]
    named = [entry.team for entry in entries if entry.team and entry.player.name]
    gaps = sum(not entry.team for entry in entries)
    if table.for_teams:
        is_merged = gaps > len(named) - len(set(named))
    else:
        is_merged = 1 < len(set(named)) == len(named) <= len(entries) // 2 and bool(entries[0].team)
        if is_merged:
            note = Message(
                "team-carried-down", "A player without a team is taken to be in the one above."
            )
            findings.notes.append(note.at(table.source.place()))
    above = ""
    return [
        entry._replace(team=(above := entry.team or above)) if is_merged else entry
        for entry in entries
    ]


def read_teams(entries: Sequence[Registration], findings: Findings) -> tuple[list[Team], int]:
    """Return the teams, with ids from -1 down, and the number of boards that they suggest."""
    grouped: dict[str, list[Registration]] = {}
    for entry in entries:
        if name_key(entry.team):
            grouped.setdefault(name_key(entry.team), []).append(entry)
        elif findings.table.for_teams and entry.player.name:
            remedy = Remedy("Name it, or remove the player.")
            problem = Message(
                "listed-without-team", "{name} has no team.", name=entry.player.name, remedy=remedy
            )
            findings.refuse(entry.row, "team", problem)
    ids = {entry.row: entry.player.id for entry in entries}
    teams, sizes, regulars = [], [], []
    for number, rows in enumerate(grouped.values(), 1):
        if findings.table.for_teams:
            findings.require_name(rows[0].row, "team", rows[0].team)
        seats = _seats(rows, findings)
        players = tuple(ids[seat.row] for seat in seats)
        teams.append(Team(-number, rows[0].team, players, strength=_strength(rows, findings)))
        if seats:
            sizes.append(len(seats))
            regulars.append(sum(seat[:2] == (False, seats[0].is_unnumbered) for seat in seats))
    return teams, min(sizes, default=0) if sizes == regulars else median_low(regulars)


def _strength(rows: Sequence[Registration], findings: Findings) -> int | None:
    """Return the one strength that a team's rows give. Record a problem if it is listed twice."""
    team, found = rows[0].team, 0
    own = [entry for entry in rows if not entry.player.name and not entry.board]
    for entry in own[1:]:
        remedy = Remedy("Remove one, or if they are two teams, add A and B to tell them apart.")
        findings.refuse(entry.row, "team", findings.listed_twice(entry.team, own[0].row, remedy))
    for entry in rows:
        value = cells.strength(entry.strength)
        if value is None:
            problem = Message(
                "unreadable-strength",
                'The strength of {team} is "{text}".',
                team=team,
                text=shortened(entry.strength),
                remedy=Remedy("Give a number up to {most}, or none.", most=HIGHEST_STRENGTH),
            )
            findings.refuse(entry.row, "strength", problem)
        elif value and found not in (0, value):
            problem = Message(
                "two-strengths",
                "{team} already has the strength {strength}.",
                team=team,
                strength=found,
                remedy=Remedy("Give one."),
            )
            findings.refuse(entry.row, "strength", problem)
        else:
            found = value or found
    return min(found, HIGHEST_STRENGTH) or None


def _seats(rows: Sequence[Registration], findings: Findings) -> list[_Seat]:
    """Return the places of a team's players, with the reserves last."""
    seats, taken = [], dict[int, int]()
    for entry in rows:
        if not entry.player.name:
            continue
        found = _BOARD.fullmatch(plain_letters(entry.board))
        number = int(found[2] or found[3] or 0) if found else 0
        seat = _Seat(bool(found and (found[1] or found[4])), not number, number, entry.row)
        seats.append(seat)
        if entry.board and not found:
            problem = Message(
                "unreadable-board",
                'The board of {name} is "{text}".',
                name=entry.player.name,
                text=shortened(entry.board),
                remedy=Remedy('Give its number, "reserve" or nothing.'),
            )
            findings.refuse(entry.row, "board", problem)
        elif number and not seat.is_reserve and taken.setdefault(number, entry.row) != entry.row:
            problem = Message(  # which may mean that a team's name is missing
                "board-listed-twice",
                "Board {board} of {team} is also on {line}.",
                board=number,
                team=rows[0].team,
                line=findings.line_of(taken[number]),
                remedy=Remedy("Correct the board or the team."),
            )
            findings.refuse(entry.row, "board", problem)
    return sorted(seats)
