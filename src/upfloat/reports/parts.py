"""What many reports have alike: a heading, who a player is, and paragraphs of notes."""

import textwrap
from collections.abc import Iterable
from typing import Any

from upfloat.language import render
from upfloat.model import PlayerId, Tournament
from upfloat.model.player import name_of
from upfloat.reports.table import Cell, Column

PLAYER_COLUMNS = (Column("number", "No."), Column("title", "Title"), Column("name", "Name"))
OPPONENT_COLUMNS = (Column("round", "Round"), *PLAYER_COLUMNS[:2], Column("name", "Opponent"))
POINTS_COLUMN = Column("points", "Pts")
PROSE_WIDTH, _NOTES_WIDTH = 88, 96


def titled(tournament: Tournament, title: str) -> list[str]:
    """A heading: the event's name, if it has one, and then the title."""
    return [tournament.name, title] if tournament.name else [title]


def player_cells(tournament: Tournament, player: PlayerId) -> list[Cell]:
    """For `PLAYER_COLUMNS`."""
    found = tournament.player(player)
    return [tournament.number(player), found.title or None, name_of(found)]


def player_data(tournament: Tournament, player: PlayerId) -> dict[str, Any]:
    name = name_of(tournament.player(player))
    return {"number": tournament.number(player), "name": name, "id": player}


def numbers(tournament: Tournament, players: Iterable[PlayerId]) -> list[int]:
    return [tournament.number(player) for player in players]


def paragraph(text: str, label: str = "", indent: int = 0) -> str:
    """Of an answer in prose, with the label in its margin."""
    return textwrap.fill(
        render(text), PROSE_WIDTH, initial_indent=f"{label:{indent}}",
        subsequent_indent=" " * indent, break_on_hyphens=False,
    )  # fmt: skip


def note_lines(notes: Iterable[str]) -> list[str]:
    """For below a table. `cells.unwrapped` joins them again."""
    wrapped = (textwrap.wrap(render(note), _NOTES_WIDTH, subsequent_indent="  ") for note in notes)
    return [line for lines in wrapped for line in lines]
