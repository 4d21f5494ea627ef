"""What many reports have alike: a heading, who a player is, and paragraphs of notes."""

import textwrap
from collections.abc import Iterable
from typing import Any

from upfloat.language import render
from upfloat.messages import template
from upfloat.model import Pairing, PlayerId, Tournament
from upfloat.model.matches import round_title
from upfloat.model.player import name_of
from upfloat.model.system import system_named
from upfloat.reports.table import Cell, Column

PLAYER_COLUMNS = (
    Column("number", template("No.")),
    Column("title", template("Title")),
    Column("name", template("Name")),
)
OPPONENT_COLUMNS = (
    Column("round", template("Round")),
    *PLAYER_COLUMNS[:2],
    Column("name", template("Opponent")),
)
POINTS_COLUMN = Column("points", template("Pts"))
PROSE_WIDTH = 88


def titled(tournament: Tournament, title: str) -> list[str]:
    """Return a heading: the event's name, if it has one, and then the title."""
    return [tournament.name, title] if tournament.name else [title]


def system_heading(pairing: Pairing, total_rounds: int | None = None) -> str:
    """Return the title of a pairing: its round, and then its system."""
    title = round_title(pairing.system, pairing.round, total_rounds)
    return f"{render(title)}: {render(system_named(pairing.system).title)}"


def player_cells(tournament: Tournament, player: PlayerId) -> list[Cell]:
    """Return a player's cells for `PLAYER_COLUMNS`."""
    found = tournament.player(player)
    return [tournament.number(player), found.title or None, tournament.shown_name(player)]


def player_data(tournament: Tournament, player: PlayerId) -> dict[str, Any]:
    """Return a player's number, name and id as plain data."""
    name = name_of(tournament.player(player))
    return {"number": tournament.number(player), "name": name, "id": player}


def numbers(tournament: Tournament, players: Iterable[PlayerId]) -> list[int]:
    """Return the pairing numbers of these players."""
    return [tournament.number(player) for player in players]


def paragraph(text: str, label: str = "", indent: int = 0) -> str:
    """Return a paragraph of an answer in prose, broken into lines, with a label in its margin."""
    return textwrap.fill(
        render(text), PROSE_WIDTH, initial_indent=f"{label:{indent}}",
        subsequent_indent=" " * indent, break_on_hyphens=False,
    )  # fmt: skip
