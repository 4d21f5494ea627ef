"""A Burstein bracket: its criteria, and the first of its best pairings (C.04.4.2 2.3, 4).

Incoming floaters are allowed to meet each other, but never can. If the round could be completed
with such a pair, the bracket that they came from would have made it (C5). So a Dutch window, which
has no such pairs, is exact here too.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterable
from itertools import groupby

from upfloat.errors import InternalError
from upfloat.matching.bits import lowest, mask_of
from upfloat.matching.tree import NOBODY
from upfloat.pairing.cards import Card
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.dutch.bracket import Bracket, Candidate, unpaired
from upfloat.systems.dutch.criteria import shared_rows
from upfloat.systems.dutch.window import Window

QUALITY = (
    *shared_rows("C6", "C5", "2.3.1"),
    *shared_rows("C7", "C6", "2.3.2"),
    *shared_rows("C8", "C7", "2.3.3"),
    *shared_rows("C12", "C8", "2.3.4"),
)


class IndexBracket(Bracket):
    """A Burstein bracket. Each scoregroup runs from the lowest rank up, as opponents are chosen."""

    criteria = QUALITY
    look_ahead = "C7"

    def __init__(
        self,
        field: PairingGraph,
        floaters: list[int],
        residents: range,
        below: range,
        rank: list[int],
    ) -> None:
        """Make the bracket. `rank` has the rank of each vertex."""
        super().__init__(field, floaters, residents, below, 0)
        self.rank = rank
        self.by_bsn = sorted((*floaters, *residents), key=rank.__getitem__)  # 4.1

    def ranked(self, one: int, other: int) -> tuple[int, int]:
        """Return two vertices with the higher-ranked one first."""
        return (one, other) if self.rank[one] < self.rank[other] else (other, one)

    def by_kind(self, vertices: Iterable[int], marks: int = 0) -> list[list[int]]:
        """Group the players without regard to past floats, which this system ignores."""
        return super().by_kind(vertices, 0)

    def colour_kind(self, card: Card) -> Hashable:
        return card.preference.colour


def first_best(window: Window) -> Candidate:
    """Give each player in turn the largest BSN that keeps the cost at its least (4.3)."""
    bracket = window.bracket
    assert isinstance(bracket, IndexBracket)
    cards, rank = bracket.field.cards, bracket.rank
    everyone = [*bracket.moved_down, *bracket.residents]
    kinds = bracket.by_kind(everyone)
    matching = window.matching(kinds, [vertices[0] for vertices in kinds], lambda one, other: 0)
    if not matching.solve():
        raise InternalError("A bracket has no pairing, though the round can be completed.")
    # The matching offers the lowest vertex, which is the largest BSN only within one score.
    floaters = [
        mask_of([*alike]) for _, alike in groupby(bracket.moved_down, lambda v: cards[v].score)
    ]
    residents, pairs, taken = mask_of(bracket.residents), [], set()
    for player in bracket.by_bsn:
        if player in taken:
            continue
        opponent = asked = matching.choose(player, residents)
        for same_score in floaters if player in bracket.residents else ():
            if rivals := _ranked_below(same_score, opponent, rank):
                asked = matching.choose(player, rivals)
                opponent = opponent if asked == NOBODY else asked
        if opponent != NOBODY:
            if asked != opponent:
                matching.choose(player, 1 << opponent)
            matching.take(player, opponent)
            taken.add(opponent)
            pairs.append((min(player, opponent), max(player, opponent)))
            floaters = [
                left for alike in floaters if (left := alike & ~(1 << player | 1 << opponent))
            ]
    return Candidate(pairs, unpaired(everyone, pairs))


def _ranked_below(same_score: int, vertex: int, rank: list[int]) -> int:
    """Return those of a set on one score who rank below the vertex: its lowest vertices."""
    if vertex == NOBODY:
        return same_score
    within = range(lowest(same_score), same_score.bit_length())
    stop = within.start + bisect_left(within, -rank[vertex], key=lambda other: -rank[other])
    return same_score & (1 << stop) - 1
