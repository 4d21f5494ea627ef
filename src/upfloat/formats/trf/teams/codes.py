"""The type codes (192) of team events."""

import re
from typing import Any

from upfloat.model.team import GAME_POINTS, MATCH_POINTS

_SWISS = r"FIDE_TEAM(?:(?:_TYPE([AB]))?_(MP_GP|GP_MP|MP|GP))?"
_SCHEDULES = {
    "FIDE_TEAM_ROUNDROBIN": "team-round-robin",
    "BERGER_TEAM_ROUNDROBIN": "team-round-robin",
    "BERGER_TEAM_ROUNDROBIN_G1": "team-round-robin",
    "FIDE_TEAM_DOUBLEROUNDROBIN": "team-double-round-robin",
    "BERGER_TEAM_DOUBLEROUNDROBIN": "berger-round-robin",
    "CUSTOM_TEAM_KNOCKOUT": "knockout",
}


def system_of(code: str) -> str:
    """Return the system for a code without `_BAKU`. An unknown code stays, and is not paired."""
    return "swiss-team" if re.fullmatch(_SWISS, code) else _SCHEDULES.get(code, code)


def options_of(code: str) -> dict[str, Any]:
    """Return the arguments of `TeamRules` that a type code gives."""
    code = code.removesuffix("_BAKU")
    if (found := re.fullmatch(_SWISS, code)) and (scores := found[2]):
        primary = MATCH_POINTS if scores.startswith("MP") else GAME_POINTS
        return {"primary": primary, "secondary": "_" in scores, "preferences": found[1]}
    return {"primary": GAME_POINTS} if code == "CUSTOM_TEAM_SWISS_GP" else {}
