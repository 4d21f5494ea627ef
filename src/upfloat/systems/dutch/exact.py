"""The sure way to pair a bracket (C.04.3 3): its least cost, then the first candidate with it.

Article 4 generates candidates in the order of: which MDPs are paired (4.4), their opponents (4.2),
the remainder's exchange (4.3), and its transposition (4.2). Each is settled in turn among the
cheapest matchings, so that nothing is enumerated.
"""

from collections.abc import Callable, Iterator
from itertools import chain

from upfloat.errors import InternalError
from upfloat.matching.bits import mask_of
from upfloat.matching.tree import NOBODY
from upfloat.matching.weighted import CheapestMatching
from upfloat.systems.dutch.bracket import Candidate, unpaired
from upfloat.systems.dutch.exchange import Sides, first_exchanges, solved_exchange
from upfloat.systems.dutch.window import Window

Exchanges = Callable[[Window, list[int], list[int], list[int], int], Iterator[Sides]]


def first_best(window: Window, exchanges: Exchanges = first_exchanges) -> Candidate:
    """Return the first candidate, in the order of article 4, that has the window's least cost."""
    bracket = window.bracket
    everyone = [*bracket.moved_down, *bracket.residents]
    matching, bound_kind = _cheapest(window)
    downfloaters, in_limbo = bracket.floating_at(matching.cost())
    if window.counts_c9 and downfloaters > 1:
        window.counts_c9 = False
        matching, bound_kind = _cheapest(window)

    residents = mask_of(bracket.residents)
    s1 = bracket.moved_down
    if in_limbo[-1]:
        s1 = []
        for mdp in bracket.moved_down:
            wanted = len(s1) + in_limbo[0] < len(bracket.moved_down)
            if wanted and matching.choose(mdp, residents) != NOBODY:
                if bound_kind:
                    matching.recast(mdp, bound_kind[mdp])
                s1.append(mdp)
    pairs = _transpose(matching, s1, residents)

    if size := (len(everyone) - downfloaters) // 2 - len(pairs):
        left = unpaired(everyone, pairs)
        pairs += _pair_remainder(window, left, size, matching.cost(), exchanges)
    return Candidate(pairs, unpaired(everyone, pairs))


def plain_first_best(window: Window) -> Candidate:
    """Return what `first_best` does, without its shortcut of counting who changes sides."""
    return first_best(window, solved_exchange)


def _cheapest(window: Window) -> tuple[CheapestMatching, dict[int, int]]:
    """Return the solved window, and for each MDP the kind to become in order not to float again."""
    bracket = window.bracket
    mdps = bracket.by_kind(bracket.moved_down)
    kinds = mdps + bracket.by_kind(bracket.residents)
    # A twin kind costs the same but cannot float. It starts empty, and MDPs are recast into it.
    twins = mdps if len(bracket.moved_down) > 1 else []
    matching = window.matching(
        kinds + [[] for _ in twins],
        [vertices[0] for vertices in kinds + twins],
        lambda one, other: None if other is None and one >= len(kinds) else 0,
    )
    if not matching.solve():
        raise InternalError("A bracket has no candidate, though the round can be completed.")
    return matching, {mdp: kind for kind, alike in enumerate(twins, len(kinds)) for mdp in alike}


def _pair_remainder(
    window: Window, left: list[int], size: int, cost: int, exchanges: Exchanges
) -> list[tuple[int, int]]:
    """Return the first `size` pairs of residents in `left` that bring the window to `cost`."""
    start = window.bracket.residents.start
    limbo = [vertex for vertex in left if vertex < start]
    remainder = left[len(limbo) :]
    if len(remainder) == 2:
        return [(remainder[0], remainder[1])]
    s1, s2 = remainder[:size], remainder[size:]
    for upper, lower in chain([(s1, s2)], exchanges(window, s1, s2, limbo, cost)):
        matching = _across(window, upper, lower, limbo)
        if matching.solve(at_most=cost):
            return _transpose(matching, upper, mask_of(lower))
    raise InternalError("No exchange reaches the best quality of a bracket.")


def _across(window: Window, s1: list[int], s2: list[int], limbo: list[int]) -> CheapestMatching:
    """Return the window in which all of S1 must be paired with S2."""
    upper, lower, in_limbo = map(window.bracket.by_kind_in_remainder, (s1, s2, limbo))
    kinds = upper + lower + in_limbo

    def allowed(one: int, other: int | None) -> int | None:
        if other is None:
            return 0 if one >= len(upper) else None
        return 0 if other < len(upper) <= one < len(upper) + len(lower) else None

    return window.matching(kinds, [vertices[0] for vertices in kinds], allowed)


def _transpose(matching: CheapestMatching, s1: list[int], s2: int) -> list[tuple[int, int]]:
    """Give each of S1 in turn the first of S2 that keeps the cost at its least (4.2)."""
    pairs = []
    for player in s1:
        opponent = matching.choose(player, s2)
        if opponent == NOBODY:
            raise InternalError("A player of S1 has no opponent.")
        matching.take(player, opponent)
        pairs.append((player, opponent))
    return pairs
