"""A time control: read as people write it, encoded for record 222, and held to B.02 1."""

import re
from typing import NamedTuple

from upfloat.messages import Message, Remedy
from upfloat.model import Details
from upfloat.model.letters import without_accents

ENCODED_TIME = "222 "
_MOVES = 60  # B.02 1.1 assumes a game of this length
FEWEST_FIRST_MOVES = 30  # B.02 1.2
STANDARD_MINUTES = ((2400, 120), (1800, 90), (0, 60))
"""Each least rating, with the minutes that a standard game of such a player needs."""

_PERIOD = r"(?:([1-9][0-9]{0,2})/)?([0-9]{1,5})(?:\+([0-9]{1,3}))?"
_PERIODS = rf"{_PERIOD}(?::{_PERIOD})*"
# The words are English, German, French, Spanish and Dutch, without their accents.
_UNIT_WORDS = {
    "minutes": r"'|m|mn|mins?|minute[sn]?|minutos?|minuut",
    "seconds": r'"|s|secs?|seconds?|sek|sekunden?|seconde[sn]?|segs?|segundos?',
    "moves": r"mv|mm|moves|zue?gen?|coups|jugadas|movimientos|zetten",
}
_HOURS = r"h|hours?|hrs?|std|stunden?|heures?|horas?|uur"
DELAY = r"(?<![a-z])(?:d|delay) ?/? ?([0-9]{1,3})(?![0-9])(?: ?(?:s|secs?|seconds?)\b|\")?"
_SIGNS = str.maketrans("’`\N{PRIME}\N{ACUTE ACCENT}”″", "''''\"\"")
_RATE_NAME = re.compile(r"\b(standard|classical|rapid|blitz)\b:?", re.IGNORECASE)
_PADDING = (  # not prose
    r"(starting |beginning )?(from|with) (the )?(move (1|one)|first move)\b|all moves|"
    r"\b(ab|des|depuis|desde|vanaf) ((dem|le|la|el|de) )?"
    r"((zug|coup|jugada|movimiento|zet) 1|(ersten|premier|primera?|eerste) [a-z]+)\b|"
    r"/ ?(move|end|zug|coup|jugada|zet)\b|"
    r"\b(an?|added|and|by|delay|each|every|finish|first|followed|for|game|in|inc|incr|increment|"
    r"move|next|of|per|player|rest|the|then|to|"
    r"dann|danach|den|der|die|fue?r|inkrement|je|partie|pro|spieler|und|zug|zuschlag|"
    r"coup|de|et|joueur|la|le|par|pour|puis|reste|"
    r"el|incremento|jugada|jugador|luego|movimiento|para|partida|por|resto|y|"
    r"daarna|en|partij|persoon|speler|van|voor|zet)\b|"
    r"\bd'|\b(g|sd)/|^g(?=[0-9])|[,;()x]|\.(?![0-9])"
)
_PLUS = r"\b(plus|with|mit|avec|con|mas|met)\b(?! (the first|move))"  # not prose


class TimePeriod(NamedTuple):
    """A part of a game with its own time, and an increment for each move."""

    seconds: int
    increment: int = 0
    moves: int | None = None
    """None for the rest of the game."""


class TimeControl(NamedTuple):
    """The periods of a game, for White and for Black."""

    white: tuple[TimePeriod, ...]
    black: tuple[TimePeriod, ...]

    @property
    def code(self) -> str:
        """The time control as TRF's record 222 writes it, in seconds."""
        white, black = (":".join(map(_code, side)) for side in self)
        return white if white == black else f"W{white}-B{black}"

    @property
    def words(self) -> Message:
        """The time control as people write it, such as "90 min + 30 s a move"."""
        white, black = _in_words(self.white), _in_words(self.black)
        if self.white == self.black:
            return white
        return Message(
            "name-unequal-times", "White {white}; Black {black}", white=white, black=black
        )

    @property
    def seconds(self) -> int:
        """The time that the side with less of it has for 60 moves."""
        return min(map(_for_sixty_moves, self))

    @property
    def seconds_of_both(self) -> int:
        """The longest that a game of 60 moves can last."""
        return sum(map(_for_sixty_moves, self))

    @property
    def rate(self) -> str | None:
        """The rate of play, or None if the game is too fast even for blitz."""
        if self.seconds >= 3600:
            return "standard"
        return "rapid" if self.seconds > 600 else "blitz" if self.seconds > 180 else None


def _code(period: TimePeriod) -> str:
    seconds, increment, moves = period
    return f"{f'{moves}/' if moves else ''}{seconds}{f'+{increment}' if increment else ''}"


def _in_words(periods: tuple[TimePeriod, ...]) -> Message:
    """Name one side's periods, in their order."""
    seconds, increment, moves = periods[0]
    if seconds % 60:
        time = Message("name-seconds", "{count} s", count=seconds)
    else:
        time = Message("name-minutes", "{count} min", count=seconds // 60)
    if moves:
        time = Message("name-time-for-moves", "{time} for {moves} moves", time=time, moves=moves)
    if increment:
        time = Message(
            "name-time-with-increment", "{time} + {seconds} s a move", time=time, seconds=increment
        )
    if len(periods) == 1:
        return time
    return Message(
        "name-time-periods", "{first}, then {later}", first=time, later=_in_words(periods[1:])
    )


def _for_sixty_moves(periods: tuple[TimePeriod, ...]) -> int:
    """Return the seconds for 60 moves. A last period with a number of moves repeats."""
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
    return decoded(_record_222(details)) or read_time_control(details.time_control)


def unreadable_time_control(details: Details) -> Message | None:
    """Say how to write the time control, if one is given and it cannot be read."""
    given = details.time_control.strip() or _record_222(details)
    if not given or time_control_of(details):
        return None
    return Message(
        "time-control-unreadable",
        "The time control {text!r} cannot be read.",
        text=given,
        remedy=Remedy(
            'Write it like "90 min + 30 s" or "90 min for 40 moves, then 30 min + 30 s".'
        ),
    )


def _record_222(details: Details) -> str:
    coded = (line[4:].strip() for line in details.other_records if line.startswith(ENCODED_TIME))
    return next(coded, "")


def decoded(code: str) -> TimeControl | None:
    """Read the code of record 222, which counts in seconds. Return None if it is no such code."""
    if not re.fullmatch(rf"{_PERIODS}|W{_PERIODS}-B{_PERIODS}", code):
        return None
    sides = [
        tuple(
            TimePeriod(int(seconds), int(increment or 0), int(moves) if moves else None)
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
    if not periods or periods[-1].moves is not None:
        return None
    if not all(period.moves for period in periods[:-1]):
        return None
    control = TimeControl(periods, periods)
    return control if all(period.seconds for period in periods) and decoded(control.code) else None


def _amounts(text: str) -> list[tuple[int, str]]:
    """Return each number with its unit, or nothing if a word is unknown.

    A bare number after + has the unit "plus". A delay, as in G/25;d5, counts as an increment.
    """
    text = without_accents(text.lower().translate(_SIGNS)).replace("''", '"')
    text = re.sub(rf"(?:\+ ?)?{DELAY}", r" \1 s ", text)
    text = re.sub(_PLUS, "+", re.sub(_PADDING, " ", text))
    text = re.sub(
        rf"(?<![0-9.])([0-9]) ?(?:{_HOURS})(?![a-z]) ?([0-9]{{2}}(?: ?min[a-z]*| ?m\b|')?)?",
        lambda hours: f"{60 * int(hours[1]) + int((hours[2] or '0')[:2])} min ",
        text,
    )
    # 40/90 has the moves first. 90/40 and 90 min/40 have them last.
    text = re.sub(r"(?<![0-9])([1-5]?[0-9]|60) ?/", r"\1 moves ", text)
    text = re.sub(rf"/ ?([0-9]+) ?({_UNIT_WORDS['moves']})?", r" \1 moves ", text)
    amount = r"""\s*(\+?)\s*([0-9]{1,4})(?![0-9])\s*([a-z]+|['"])?\s*"""
    if re.sub(amount, "", text).strip():
        return []
    found = [
        (int(number), _unit_named(unit) if unit else "plus" if plus else "minutes")
        for plus, number, unit in re.findall(amount, text)
    ]
    return found if all(unit for _, unit in found) else []


def _unit_named(word: str) -> str:
    return next((unit for unit, words in _UNIT_WORDS.items() if re.fullmatch(words, word)), "")


def _periods(amounts: list[tuple[int, str]]) -> tuple[TimePeriod, ...]:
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
        TimePeriod(
            60 * part.get("minutes", 0),
            part.get("seconds", part.get("plus", common)),
            part.get("moves"),
        )
        for part in parts
    )
