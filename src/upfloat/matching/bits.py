"""Sets of vertices as the bits of an integer. A negative one is a set's complement."""

from collections.abc import Collection
from itertools import compress, count

# Above this many members, one pass over the digits beats an operation for each member.
_FEW = 48


def lowest(mask: int) -> int:
    """Return the lowest vertex of a set that is not empty, in one step."""
    return (mask & -mask).bit_length() - 1


def highest(mask: int) -> int:
    """Return the highest vertex of a set that is not empty, in one step."""
    return mask.bit_length() - 1


def members(mask: int) -> list[int]:
    """Return the vertices of a set in ascending order, in a step each or one pass over the bits."""
    if mask.bit_count() > _FEW:
        first = lowest(mask)
        digits = bin(mask >> first)[:1:-1].encode().replace(b"0", b"\0")
        return list(compress(count(first), digits))
    found = []
    while mask:
        bit = mask & -mask
        found.append(bit.bit_length() - 1)
        mask ^= bit
    return found


def mask_of(vertices: Collection[int]) -> int:
    """Return the set of these vertices, in a step each or one pass over the bits."""
    if isinstance(vertices, range) and vertices and vertices.step == 1:
        return (1 << vertices.stop) - (1 << vertices.start)
    if len(vertices) <= _FEW:
        mask = 0
        for vertex in vertices:
            mask |= 1 << vertex
        return mask
    digits = bytearray(b"0") * (max(vertices) + 1)
    for vertex in vertices:
        digits[vertex] = 49  # "1"
    return int(digits[::-1], 2)
