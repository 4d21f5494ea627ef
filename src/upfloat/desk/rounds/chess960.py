"""Chess960 start positions, by their usual numbers from 0 to 959."""

from itertools import combinations

from upfloat.desk.event import Section
from upfloat.messages import Message

POSITIONS = 960


def back_rank(position: int) -> str:
    """Return White's pieces from a1 to h1. Position 518 is RNBQKBNR."""
    rest, light = divmod(position, 4)
    rest, dark = divmod(rest, 4)
    knights, queen = divmod(rest, 6)
    pieces = list("RKR")
    for place in list(combinations(range(5), 2))[knights]:
        pieces.insert(place, "N")
    pieces.insert(queen, "Q")
    for place in sorted((2 * light + 1, 2 * dark)):
        pieces.insert(place, "B")
    return "".join(pieces)


def fen(position: int) -> str:
    """Return the start position in Forsyth-Edwards Notation."""
    rank = back_rank(position)
    return f"{rank.lower()}/pppppppp/8/8/8/8/PPPPPPPP/{rank} w KQkq - 0 1"


def position_of(section: Section, number: int) -> int | None:
    """Return a round's start position, or None if it has none or is not Chess960."""
    own = section.reporting
    return dict(own.start_positions).get(number) if own.is_chess960 else None


def line(section: Section, number: int) -> str:
    """Return the start position for a round's heading, or "" if it has none."""
    if (position := position_of(section, number)) is None:
        return ""
    pieces = " ".join(back_rank(position))
    return Message(
        "name-chess960-position",
        "Chess960 position {number}: {pieces}",
        number=position,
        pieces=pieces,
    )
