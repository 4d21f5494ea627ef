"""The names that people give to the columns of teams, rosters and matches."""

import re
from collections.abc import Sequence

from upfloat.formats.typed.headers import (
    Columns,
    heading_key,
    is_known,
    player_columns,
    result_columns,
    team_column,
)

RESERVE = r"(?:reserves?|res|subs?|substitutes?|ersatz|reservas?|riserva|remplacants?)"
_BOARD = r"(?:board|bd|bo|brett|echiquier|tablero|scacchiera|bord)"
_RATING = r"(?:rating|elo|rtg|dwz)"
_OWN = {
    "board": re.compile(rf"{_BOARD}(?:no|nr|number|order)?"),
    "strength": re.compile(
        rf"(?:team)?{_RATING}?(?:strength|average|avg|mean|total|schnitt|moyenne|media|ø)"
        rf"{_RATING}?|team{_RATING}"
    ),
    "captain": re.compile(r"(?:team)?(?:captain|manager|capitaine|capitan|kapitan)s?(?:name)?"),
}
_SEAT = re.compile(
    rf"(?:(?:{_BOARD}|player|spieler|joueur|jugador)(\d{{1,3}})|{RESERVE}\d*)(?:name|player)?"
)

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


def list_columns(cells: Sequence[str]) -> Columns | None:
    """Return where each field is, if this row is the header of a list of teams or rosters."""
    team = team_column(cells)
    if any(map(str.isdecimal, cells)) or (team is None and not any(map(is_known, cells))):
        return None
    own = _own_columns(cells) | ({} if team is None else {"team": team})
    bare = without_team_headings(cells, own)
    # A known heading for the names makes `player_columns` tell of the others.
    columns = player_columns(bare) or player_columns([*bare, "name"]) or {}
    return {field: at for field, at in columns.items() if at < len(cells)} | own


def without_team_headings(cells: Sequence[str], columns: Columns) -> list[str]:
    """Return the header with the headings that are about the team struck out."""
    own = {columns.get(field) for field in ("team", *_OWN)} | seat_columns(cells).keys()
    return ["-" if at in own else cell for at, cell in enumerate(cells)]


def seat_columns(cells: Sequence[str]) -> dict[int, str]:
    """Return the board of each column of players, in a table that has a row for each team."""
    found = {at: _SEAT.fullmatch(heading_key(cell)) for at, cell in enumerate(cells)}
    seats = {at: seat[1] or "reserve" for at, seat in found.items() if seat}
    return seats if len(seats) > 1 else {}


def _own_columns(cells: Sequence[str]) -> Columns:
    keys = list(enumerate(map(heading_key, cells)))[::-1]
    return {field: at for field, form in _OWN.items() for at, key in keys if form.fullmatch(key)}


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
    columns = columns | _own_columns(cells) | _score_columns(cells, keys, columns)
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
