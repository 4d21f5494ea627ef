"""A time control: read as people write it, encoded for record 222, and held to B.02 1."""

import re
from typing import NamedTuple

from upfloat.model import Details

ENCODED_TIME = "222 "
_MOVES = 60  # B.02 1.1 assumes a game of this length
FEWEST_FIRST_MOVES = 30  # B.02 1.2
STANDARD_MINUTES = ((2400, 120), (1800, 90), (0, 60))
"""From a player's rating to the minutes that a standard game of theirs needs."""

_PERIOD = r"(?:([1-9][0-9]{0,2})/)?([0-9]{1,5})(?:\+([0-9]{1,3}))?"
_PERIODS = rf"{_PERIOD}(?::{_PERIOD})*"
_UNITS = dict.fromkeys(("'", "m", "mn", "min", "mins", "minute", "minutes"), "minutes")
_UNITS |= dict.fromkeys(('"', "s", "sec", "secs", "second", "seconds"), "seconds")
_UNITS |= dict.fromkeys(("mv", "mm", "moves"), "moves")
_SIGNS = {ord(it): "'" for it in "’`\N{PRIME}\N{ACUTE ACCENT}"} | {ord(it): '"' for it in "”″"}
_RATE_NAME = re.compile(r"\b(standard|classical|rapid|blitz)\b:?", re.IGNORECASE)
_PADDING = (
    r"(starting |beginning )?(from|with) (the )?(move (1|one)|first move)\b|all moves|"
    r"/ ?(move|end)\b|"
    r"\b(an?|added|and|by|each|every|finish|first|followed|for|game|in|inc|incr|increment|move|"
    r"next|of|per|player|rest|the|then|to)\b|^g/|[,;()x]|\.(?![0-9])"
)


class Period(NamedTuple):
    seconds: int
    increment: int = 0
    moves: int | None = None
    """None for the rest of the game."""


class TimeControl(NamedTuple):
    white: tuple[Period, ...]
    black: tuple[Period, ...]

    @property
    def code(self) -> str:
        white, black = (":".join(map(_code, side)) for side in self)
        return white if white == black else f"W{white}-B{black}"

    @property
    def words(self) -> str:
        white, black = (", then ".join(map(_words, side)) for side in self)
        return white if white == black else f"White {white}; Black {black}"

    @property
    def seconds(self) -> int:
        """What the side with less time has for 60 moves."""
        return min(map(_for_sixty_moves, self))

    @property
    def seconds_of_both(self) -> int:
        """How long a game of 60 moves can last."""
        return sum(map(_for_sixty_moves, self))

    @property
    def rate(self) -> str | None:
        """None if it is too fast even for blitz."""
        if self.seconds >= 3600:
            return "standard"
        return "rapid" if self.seconds > 600 else "blitz" if self.seconds > 180 else None


def _code(period: Period) -> str:
    seconds, increment, moves = period
    return f"{f'{moves}/' if moves else ''}{seconds}{f'+{increment}' if increment else ''}"


def _words(period: Period) -> str:
    seconds, increment, moves = period
    time = f"{seconds} s" if seconds % 60 else f"{seconds // 60} min"
    return time + f" for {moves} moves" * bool(moves) + f" + {increment} s a move" * bool(increment)


def _for_sixty_moves(periods: tuple[Period, ...]) -> int:
    """A last period with a number of moves repeats."""
    total, left, place = 0, _MOVES, 0
    while left:
        period = periods[min(place, len(periods) - 1)]
        moves = min(period.moves or left, left)
        total, left, place = (
            total + period.seconds + moves * period.increment,
            left - moves,
            place + 1,
        )
    return total


def time_control_of(details: Details) -> TimeControl | None:
    """Return the time control of record 222, if the file had one, or else the one in words."""
    coded = (line[4:].strip() for line in details.other_records if line.startswith(ENCODED_TIME))
    return decoded(next(coded, "")) or read_time_control(details.time_control)


def decoded(code: str) -> TimeControl | None:
    """Of record 222, which counts in seconds."""
    if not re.fullmatch(rf"{_PERIODS}|W{_PERIODS}-B{_PERIODS}", code):
        return None
    sides = [
        tuple(
            Period(int(seconds), int(increment or 0), int(moves) if moves else None)
            for moves, seconds, increment in re.findall(_PERIOD, side)
        )
        for side in code.split("-")
    ]
    return TimeControl(sides[0], sides[-1])


def fast_rate_named(text: str) -> str | None:
    """Return "rapid" or "blitz" if that is the only rate of play that the text names."""
    named = {name.lower() for name in _RATE_NAME.findall(text)}
    return named.pop() if named in ({"rapid"}, {"blitz"}) else None


def read_time_control(text: str) -> TimeControl | None:
    """Read "90+30", "Rapid: 15 min + 10 s" or the like. Return None if in any doubt."""
    if len(_RATE_NAME.findall(text)) > 1:
        return None
    control = _from_figures(_RATE_NAME.sub(" ", text))
    return None if control and control.rate == "standard" and fast_rate_named(text) else control


def _from_figures(text: str) -> TimeControl | None:
    """Read a time control whose text has only amounts, their units and the words between them."""
    if coded := decoded(text.strip().upper()):
        first = coded.white[0]  # 90+30 is in minutes, but 5400+30 and 180+2 are in seconds
        if first.seconds > 180 or (first.seconds == 180 and 0 < first.increment <= 5):
            return coded
    periods = _periods(_amounts(text))
    if not periods or periods[-1].moves or not all(it.moves for it in periods[:-1]):
        return None
    control = TimeControl(periods, periods)
    return control if all(it.seconds for it in periods) and decoded(control.code) else None


def _amounts(text: str) -> list[tuple[int, str]]:
    """Each number with its unit. A bare one after + is "plus". Empty if a word is unknown."""
    text = text.lower().translate(_SIGNS).replace("''", '"')
    text = re.sub(r"\b(plus|with)\b(?! (the first|move))", "+", re.sub(_PADDING, " ", text))
    text = re.sub(
        r"(?<![0-9.])([0-9]) ?h(?:ours?|rs?)?(?![a-z]) ?([0-9]{2}(?: ?min[a-z]*| ?m\b|')?)?",
        lambda it: f"{60 * int(it[1]) + int((it[2] or '0')[:2])} min ",
        text,
    )
    # 40/90 has the moves first. 90/40 and 90 min/40 have them last.
    text = re.sub(r"(?<![0-9])([1-5]?[0-9]|60) ?/", r"\1 moves ", text)
    text = re.sub(r"/ ?([0-9]+) ?(moves|mv|mm)?", r" \1 moves ", text)
    amount = r"""\s*(\+?)\s*([0-9]{1,4})(?![0-9])\s*([a-z]+|['"])?\s*"""
    if re.sub(amount, "", text).strip():
        return []
    found = [
        (int(number), _UNITS.get(unit, "") if unit else "plus" if plus else "minutes")
        for plus, number, unit in re.findall(amount, text)
    ]
    return found if all(unit for _, unit in found) else []


def _periods(amounts: list[tuple[int, str]]) -> tuple[Period, ...]:
    parts: list[dict[str, int]] = []
    for number, unit in amounts:
        is_increment = unit in ("seconds", "plus")
        if is_increment and (not parts or parts[-1].keys() & {"seconds", "plus"}):
            return ()
        if not parts or unit in parts[-1]:
            parts.append({})
        parts[-1][unit] = number
    # An increment that is named once, at the end, is from move 1.
    is_own = any(part.keys() & {"seconds", "plus"} for part in parts[:-1])
    common = parts[-1].get("seconds", 0) if parts and not is_own else 0
    return tuple(
        Period(
            60 * it.get("minutes", 0), it.get("seconds", it.get("plus", common)), it.get("moves")
        )
        for it in parts
    )
