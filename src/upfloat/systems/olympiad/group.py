"""One group of an Olympiad round: who floats, and who meets whom (D.02.02 8, 9)."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from upfloat.matching.bits import highest, lowest, mask_of, members
from upfloat.matching.cardinality import Graph, Matching
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.median import Stage, Turn, in_choosing_order, with_opponent
from upfloat.pairing.merits import Merit, tiers_by
from upfloat.pairing.pool import Order, Pool
from upfloat.pairing.trials import pair_by_trials
from upfloat.systems.olympiad.cheapest import Completable, Halves
from upfloat.systems.olympiad.colours import WithinLimits

_Pool = TypeVar("_Pool", Pool, Completable)


def floater_order(turn: Turn) -> Order:
    """Return the order among floaters of equal merit: nearest the median first (8.2.1, 8.3.1)."""
    return lowest if turn.upward else highest


def opponent_order(turn: Turn, floater: int) -> Order:
    """Return the order in which a floater tries its opponents (8.2.1, 8.3.1).

    The nearest resident comes first, and then the other floaters, as they would choose.
    """
    residents = (1 << turn.residents.stop) - (1 << turn.residents.start)
    if floater >= turn.residents.stop:
        return lambda among: highest(among & residents or among)
    not_below = (1 << turn.residents.stop) - 1
    return lambda among: lowest(among & residents or among) if among & not_below else highest(among)


class OlympiadGroups:
    """Pairs the groups of an even field, each in its turn. `witness` pairs all who are left.

    The field of the 2010 edition has the limits on colour among its absolute rules.
    """

    def __init__(self, field: PairingGraph, witness: Matching, *, shortcuts: bool = True) -> None:
        self.field, self._witness, self._shortcuts = field, witness, shortcuts
        self.is_2010 = field.colours_bar
        self._within: Graph = field if self.is_2010 else WithinLimits(field)
        self._plain = PairingGraph(field.cards, colours_bar=False) if self.is_2010 else field

    def floater_merits(self, turn: Turn) -> list[Merit]:
        """Return what makes a resident the floater: not having played all of the next group."""
        placed = with_opponent(self._plain, mask_of(turn.residents), turn.beyond)
        return [Merit("has-opponent-beyond", "8.2.3" if turn.upward else "8.3.3", placed)]

    def pair(self, turn: Turn, incoming: Sequence[int]) -> Stage:
        """Pair one group.

        Choices made for it alone stand if the rest can be paired after them (8.4).
        """
        incoming = in_choosing_order(turn, incoming)
        teams, witness = [*incoming, *turn.residents], self._witness
        graph, pool = self._limited(lambda graph: Pool(graph, teams))
        stage = self._floats(pool, turn, incoming)
        if not turn.is_median:
            staying = self._leave(stage)
            if witness.unmatched or not self._shortcuts:
                others = sorted(witness.mate.keys() - teams)
                witness.add(staying)
                graph, exact = self._limited(
                    lambda allowed: Completable(self.field, allowed, teams, others)
                )
                stage = self._floats(exact, turn, incoming)._replace(is_tight=True)
                self._leave(stage)
                pool = Pool(graph, members(exact.left))
        rest = Halves(graph, pool.left) if self.is_2010 else pool
        pairs = pair_by_trials(rest, turn.upward, lambda *choice: next(rest.available(*choice)))
        return stage._replace(pairs=stage.pairs + pairs, lifts_limits=graph is not self._within)

    def _leave(self, stage: Stage) -> list[int]:
        """Take those who are paired in the group out of the witness, and mend it."""
        staying = sorted({*stage.incoming, *stage.turn.residents}.difference(stage.floaters))
        self._witness.remove(staying)
        self._witness.maximise()
        return staying

    def _limited(self, pool_of: Callable[[Graph], _Pool]) -> tuple[Graph, _Pool]:
        """Return a graph and its pool, within the colour limits unless that loses pairs (7.4)."""
        pool = pool_of(self._within)
        if pool.surplus > 1 and not self.is_2010:
            freer = pool_of(self.field)
            if freer.surplus < pool.surplus:
                return self.field, freer
        return self._within, pool

    def _floats(self, pool: Pool | Completable, turn: Turn, incoming: list[int]) -> Stage:
        """Let the floaters that have come choose their opponents, and then choose those that go."""
        floaters, pairs = [], []
        for chooser in incoming:
            if pool.left >> chooser & 1:
                opponent = next(pool.available(chooser, opponent_order(turn, chooser)), None)
                if opponent is None:  # 8.2.4, 8.3.4
                    pool.remove(chooser)
                    floaters.append(chooser)
                else:
                    pool.pair(chooser, opponent)
                    pairs.append((chooser, opponent))
        for tier in tiers_by(self.floater_merits(turn)) if pool.surplus else ():
            spare = pool.spare(floater_order(turn), tier)
            while pool.surplus and (floater := next(spare, None)) is not None:
                pool.remove(floater)
                floaters.append(floater)
        return Stage(turn, incoming, floaters, pairs)
