"""The names that people give to the columns of matches."""

import re
from collections.abc import Sequence

from upfloat.formats.typed.entries.headings import read_heading
from upfloat.formats.typed.headers import Columns, heading_key, result_columns

_HOME = r"(?:home|heim|local|domicile|casa|thuis|white|team[1a]|mannschaft1|equip[eo]1)"
_AWAY = r"(?:away|gast|visit\w+?|exterieur|ospiti|uit|black|team[2b]|mannschaft2|equip[eo]2)"
_PLAYERS = r"(?:player|spieler|joueur|jugador)"
_TEAMS = r"(?:team|mannschaft|equip[eo]|squadra|ploeg)?"
# The first that a header has counts: points beside a result are those from before the round.
_SCORES = [
    re.compile(rf"(?:({_HOME})|({_AWAY})|team|match)?{words}(?:([1a]|{_HOME})|([2b]|{_AWAY}))?")
    for words in (
        "(?:score|results?|res|ergebnis|resultat|resultado)",
        "(?:gp|(?:game|board)points)",
        "(?:points|pts|punkte|puntos)",
    )
]


def match_columns(cells: Sequence[str]) -> Columns | None:
    """Return where each field is, if this row is the header of a list of matches or games."""
    if any(cell[:1].isdecimal() or cell.startswith("½") for cell in cells):
        return None
    keys = [heading_key(cell) for cell in cells]
    by_colour = result_columns(cells)
    columns = (
        result_columns(_as_colours(cells, keys, _PLAYERS))
        or by_colour
        or result_columns(_as_colours(cells, keys, _TEAMS))
    )
    if not columns:
        return None
    boards = [
        at for at, cell in enumerate(cells) if read_heading(cell).kinds - {"number"} == {"board"}
    ]
    columns = columns | dict(zip(["board"], boards, strict=False))
    columns |= _score_columns(cells, keys, columns)
    if not by_colour and "white_points" not in columns:  # "Away, Home, 3-1" reads left to right
        columns["white"], columns["black"] = sorted((columns["white"], columns["black"]))
    is_match = len(columns) == 2 and keys[columns["white"]] in ("team1", "teama")
    return None if is_match else columns


def _as_colours(cells: Sequence[str], keys: Sequence[str], noun: str) -> list[str]:
    """Return the header with "White" and "Black" for the sides, if it calls them by this noun."""
    either = iter(("White", "Black"))  # for "Team, Team"

    def colour(cell: str, key: str) -> str:
        for side, words in ("White", _HOME), ("Black", _AWAY):
            if re.fullmatch(f"(?:{noun}{words}|{words}{noun})(?:name)?", key):
                return side
        if key and re.fullmatch(f"{noun}(?:name)?", key) and key != "name":
            return next(either, cell)
        return "-" if key in ("white", "black") else cell

    return [colour(cell, key) for cell, key in zip(cells, keys, strict=True)]


def _score_columns(cells: Sequence[str], keys: Sequence[str], columns: Columns) -> Columns:
    sides = ["white_points", "black_points"][:: 1 if columns["white"] < columns["black"] else -1]
    for form in _SCORES:
        found = {
            at: sides_named for at, key in enumerate(keys) if (sides_named := form.fullmatch(key))
        }
        white = [at for at, sides_named in found.items() if sides_named[1] or sides_named[3]]
        black = [at for at, sides_named in found.items() if sides_named[2] or sides_named[4]]
        if white and black:
            return {"white_points": white[0], "black_points": black[0]}
        if len(found) == 2:
            return dict(zip(sides, found, strict=True))
        if found:  # its heading may be merged over "2½ | : | 1½"
            at = next(iter(found))
            more = next((n for n, cell in enumerate([*cells[at + 1 : at + 3], "-"]) if cell), 0)
            return {"result": at, "last": at + more}
    return {}
