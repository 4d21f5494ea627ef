"""C.04.3 (2012) C1 to C14, with each search replaced by a matching that gives the same answer."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple

from upfloat.matching.bits import mask_of
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.dutch.bracket import Candidate
from upfloat.systems.dutch.counting import first_perfect
from upfloat.systems.dutch.exact import first_best, plain_first_best
from upfloat.systems.dutch_2012.bracket import Bracket2012
from upfloat.systems.dutch_2012.requirements import B2, FLOATERS_SCORES, SCORE_GAPS, in_force
from upfloat.systems.dutch_2012.window import (
    Below,
    Window2012,
    left_over,
    rest_of_round,
    stand_ins,
    the_bye,
)


class Target(NamedTuple):
    """A turn of the outermost loop: P1 pairs, which take in at least M1 of the MDPs."""

    pairs: int
    mdps: int
    is_heterogeneous: bool


class BracketStep(NamedTuple):
    """A bracket as it was paired."""

    moved_down: list[int]
    residents: range
    aside: list[int]
    """Left unpaired before the others were paired."""
    bracket: Bracket2012 | None
    """The others, if there are any."""
    candidate: Candidate
    revised_by: str = ""
    """C12 or C13, if a lower bracket sent the procedure back to this one."""

    @property
    def downfloaters(self) -> list[int]:
        """The players who leave the bracket unpaired, in ranking order."""
        return sorted(self.aside + self.candidate.downfloaters)

    @property
    def reached(self) -> Target:
        """The target that the bracket's candidate meets."""
        mdps = set(self.bracket.moved_down if self.bracket else ())
        paired = len(mdps.difference(self.candidate.downfloaters))
        return Target(len(self.candidate.pairs), paired, bool(mdps))


_Solver = Callable[[Bracket2012], Candidate | None]


class Procedure2012:
    """The pairing of one round, bracket by bracket, going back where C12 or C13 says so."""

    def __init__(self, field: PairingGraph, round_number: int, shortcuts: bool) -> None:
        self._field, self._round, self._shortcuts = field, round_number, shortcuts
        self._first_best = first_best if shortcuts else plain_first_best
        self._steps: list[BracketStep] = []

    def run(self) -> list[BracketStep] | None:
        """Return the brackets from the top, or None if no complete pairing exists."""
        field, steps = self._field, self._steps
        if not field.cards:
            return []
        if field.size % 2:
            field.offer_bye(field.cards[-1].score, or_above=True)
        *higher, lowest = field.scoregroups
        for residents in higher:
            steps.append(self._pair_higher(residents))
        last = self._pair_lowest(lowest) or self._merge(lowest)
        return [*steps, last] if last else None

    @property
    def _moved_down(self) -> list[int]:
        return self._steps[-1].downfloaters if self._steps else []

    def _pair_higher(self, residents: range) -> BracketStep:
        """Pair any bracket but the lowest (C1, C12 and C14)."""
        moved_down = self._moved_down
        step = self._alone(moved_down, residents)
        if not moved_down or not step.downfloaters:
            return step
        size = len(moved_down) + len(residents)
        is_stranded = self._without_opponent(moved_down, [*moved_down, *residents])
        staying = (
            [vertex for vertex in residents if vertex not in step.aside]
            if step.aside
            else residents
        )
        targets = _targets(len(moved_down), size - len(step.aside), step.reached)[:-1]
        if (
            is_stranded and self._backtrack([_first_target(len(moved_down), size)], residents)
        ) or self._backtrack(targets, staying):
            return self._alone(self._moved_down, residents)
        return step

    def _alone(self, moved_down: list[int], residents: range) -> BracketStep:
        """Pair a higher bracket with the MDPs that it has, without going back."""
        aside = self._without_opponent(residents, [*moved_down, *residents])
        step = self._first(moved_down, residents, aside, self._with_floaters)
        assert step is not None  # a higher bracket may always float everybody
        return step

    def _pair_lowest(self, residents: range) -> BracketStep | None:
        """Pair the lowest bracket (C1, C12 and the first sentence of C13)."""
        moved_down, cards = self._moved_down, self._field.cards
        step = self._complete(moved_down, residents)
        if not moved_down:
            return step
        players = [*moved_down, *residents]
        size = len(players)
        targets = _targets(len(moved_down), size, step.reached if step else None)
        targets = targets[:-1] if step else targets
        lonely = self._without_opponent(moved_down if step else players, players)
        if lonely and not (size % 2 and len(lonely) == 1 and cards[lonely[0]].takes_bye):
            del targets[:1]  # C1 goes straight to C13
        if lonely and lonely[0] < residents.start:
            targets.insert(0, _first_target(len(moved_down), size))
        if self._backtrack(targets, residents):
            return self._complete(self._moved_down, residents)
        return step

    def _merge(self, lowest: range) -> BracketStep | None:
        """Merge brackets into the lowest until it can be paired (C13).

        `added` is the scoregroup that was merged last.
        """
        field, added = self._field, range(lowest.start, lowest.start)
        while self._steps:
            above = self._steps.pop()
            everyone = [*above.moved_down, *range(above.residents.start, field.size)]
            if not left_over(field, [], [*everyone, *the_bye(field)]):
                step = self._letting_the_rest_be_paired(above)
                if step and step.candidate.pairs:
                    self._steps.append(step._replace(revised_by="C13"))
                    return self._complete(step.downfloaters, lowest, added)
                return self._complete(
                    above.moved_down, range(added.start, field.size), above.residents
                )
            lowest, added = range(added.start, field.size), above.residents
        return None

    def _letting_the_rest_be_paired(self, above: BracketStep) -> BracketStep | None:
        below = rest_of_round(self._field, above.aside, above.residents.stop)
        return self._first(
            above.moved_down,
            above.residents,
            above.aside,
            lambda bracket: self._first_best(Window2012(bracket, below)),
        )

    def _backtrack(self, targets: list[Target], residents: Sequence[int]) -> bool:
        """Pair the previous bracket anew, for the first target that it can serve (C12)."""
        above = self._steps[-1]
        if not (targets and above.bracket and above.candidate.pairs):
            return False
        requirements = above.bracket.requirements.copy()
        requirements.insert(requirements.index(B2), FLOATERS_SCORES)
        bracket = above.bracket.under(requirements)
        unit = min(filter(None, bracket.scale.units[FLOATERS_SCORES].values()))
        standard = bracket.cost(above.candidate) // unit

        def window(target: Target) -> Window2012:
            return Window2012(bracket, self._below(above, residents, target))

        def is_served(target: Target) -> bool:
            matching = window(target).cheapest()
            return matching is not None and matching.cost() // unit <= standard

        # Each target is easier than the one before it.
        if not is_served(targets[-1]):
            return False
        target = targets[bisect_left(targets, True, hi=len(targets) - 1, key=is_served)]
        candidate = self._first_best(window(target))
        self._steps[-1] = above._replace(bracket=bracket, candidate=candidate, revised_by="C12")
        return True

    def _below(self, above: BracketStep, residents: Sequence[int], target: Target) -> Below:
        field, floaters = self._field, len(above.downfloaters)
        unpaired = floaters + len(residents) - 2 * target.pairs
        is_lowest = above.residents.stop == field.scoregroups[-1].start
        spare = the_bye(field) if is_lowest else stand_ins(field, unpaired)
        for_anybody = floaters - target.mdps
        meet = not target.is_heterogeneous
        return Below(spare[:for_anybody], spare[for_anybody:], above.aside, residents, meet)

    def _complete(
        self, moved_down: list[int], residents: range, added: range = range(0)
    ) -> BracketStep | None:
        """Pair the lowest bracket, or return None if it cannot be. `added` joins the MDPs in S1."""
        field = self._field

        def solve(bracket: Bracket2012) -> Candidate | None:
            if candidate := self._by_counting(bracket):
                return candidate
            if left_over(field, bracket.moved_down, [*bracket.residents, *the_bye(field)]):
                return None
            return self._first_best(Window2012(bracket, Below(the_bye(field))))

        step = self._first([*moved_down, *added], residents, [], solve, is_merged=bool(added))
        if step and added:
            return step._replace(moved_down=moved_down, residents=range(added.start, field.size))
        return step

    def _first(
        self,
        moved_down: list[int],
        residents: range,
        aside: list[int],
        solve: _Solver,
        is_merged: bool = False,
    ) -> BracketStep | None:
        """Pair a bracket as heterogeneous if A3 allows and an MDP is paired, else homogeneous."""
        field = self._field
        staying = sorted(set(residents).difference(aside)) if aside else residents
        has_bye = residents.stop == field.size and field.size % 2 == 1
        if 0 < len(moved_down) < len(staying):
            requirements = in_force(self._round, is_heterogeneous=True, is_mixed=is_merged)
            bracket = Bracket2012(field, moved_down, staying, requirements, has_bye)
            if candidate := solve(bracket):
                step = BracketStep(moved_down, residents, aside, bracket, candidate)
                if step.reached.mdps:
                    return step
        if not (players := [*moved_down, *staying]):
            return BracketStep(moved_down, residents, aside, None, Candidate([], []))
        requirements = in_force(self._round, is_heterogeneous=False, is_mixed=bool(moved_down))
        bracket = Bracket2012(field, [], players, requirements, has_bye)
        candidate = solve(bracket)
        return candidate and BracketStep(moved_down, residents, aside, bracket, candidate)

    def _with_floaters(self, bracket: Bracket2012) -> Candidate:
        if candidate := self._by_counting(bracket):
            return candidate
        floaters = left_over(self._field, bracket.moved_down, bracket.residents)
        if floaters == len(bracket.players):
            return Candidate([], bracket.players)
        return self._first_best(Window2012(bracket, Below(stand_ins(self._field, floaters))))

    def _by_counting(self, bracket: Bracket2012) -> Candidate | None:
        """Try the shortcut. It may give up and return None, which proves nothing."""
        players = bracket.players
        if not self._shortcuts:
            return None
        if len(players) == 2 and self._field.joined(*players):
            return Candidate([(players[0], players[1])], [])
        return None if SCORE_GAPS in bracket.requirements else first_perfect(bracket)

    def _without_opponent(self, vertices: Sequence[int], players: list[int]) -> list[int]:
        """Return those who may meet none of the players (C1).

        Nearly everybody may meet the first player or the last, which is quick to see.
        """
        field, first, last = self._field, players[0], players[-1]
        doubtful = [
            vertex
            for vertex in vertices
            if not (vertex != first and field.joined(vertex, first))
            and not (vertex != last and field.joined(vertex, last))
        ]
        everyone = mask_of(players) if doubtful else 0
        return [vertex for vertex in doubtful if not field.neighbours(vertex) & everyone]


def _first_target(mdps: int, size: int) -> Target:
    """Return the target of C1 when an MDP has no opponent: every MDP is to be paired."""
    return Target(size // 2, mdps, 2 * mdps < size)


def _targets(mdps: int, size: int, reached: Target | None) -> list[Target]:
    """Return the turns of C14, down to the one that was reached; with none, those of C13."""
    most = size // 2
    pairs, paired, is_heterogeneous = reached or Target(most, 0, False)
    fewer_mdps = range(mdps, max(paired, 1) - 1, -1) if 2 * mdps < size else ()
    fewer_pairs = range(most - is_heterogeneous, pairs - 1, -1)
    return [
        *(Target(most, count, True) for count in fewer_mdps),
        *(Target(count, paired, is_heterogeneous) for count in fewer_pairs),
    ]
