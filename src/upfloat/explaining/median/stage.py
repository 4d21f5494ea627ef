"""One group of a round that is paired towards a median: what its story has in every system."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from upfloat.explaining import words
from upfloat.explaining.fide import FideExplainer
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.matching.bits import mask_of
from upfloat.model import PlayerId
from upfloat.model.points import PARTS
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.median import Stage
from upfloat.pairing.pool import Order

Pair = tuple[int, int]

_ORDER = "Groups are paired from the top down, then from the bottom up, and the median group last"


class Story(ABC):
    order_rule: str
    """The article on the order of the groups."""
    pairs_rule: str
    """The article by which a group makes as many pairs as it can."""

    def __init__(self, explainer: FideExplainer, field: PairingGraph, stage: Stage) -> None:
        self._explainer, self._stage, self._turn, self._cards = (
            explainer,
            stage,
            stage.turn,
            field.cards,
        )
        self.players = [*stage.incoming, *stage.turn.residents]
        self._freed = [vertex for pair in stage.pairs[len(stage.kept) :] for vertex in pair]
        self._title = explainer.group_name(stage.turn.score)
        self._way = "up" if stage.turn.upward else "down"

    @abstractmethod
    def reasons(self, player: PlayerId) -> Iterator[Reason]:
        """None for someone who was never in the group."""

    @abstractmethod
    def _sequence(self) -> list[Sequence[int]]:
        """Each floater alone and each pair, in the order of the choices."""

    @abstractmethod
    def _remarks(self) -> str:
        """Any further sentences on the group, each after a space."""

    @abstractmethod
    def _order(self, step: int, chooser: int) -> tuple[Order, str, str]:
        """The order in which someone looks for an opponent, its article, and it in words."""

    @abstractmethod
    def _unsuited(self, chooser: int, opponent: int, passed: int) -> tuple[str, str]:
        """The article by which someone was passed over, and what follows "but"."""

    @abstractmethod
    def _difference(self, mate: Mapping[int, int], inside: set[int], lost: Pair) -> Verdict:
        """Against a round that pairs those `inside` in the group, and first lacks this pair."""

    def _ids(self, vertices: Sequence[int]) -> tuple[PlayerId, ...]:
        return tuple(self._cards[vertex].id for vertex in vertices)

    def _names(self, *vertices: int) -> str:
        return self._explainer.names(self._ids(vertices))

    def _games(self, pairs: Sequence[Sequence[int]]) -> tuple[tuple[PlayerId, PlayerId], ...]:
        return tuple((self._cards[min(it)].id, self._cards[max(it)].id) for it in pairs)

    def _count(self, players: Sequence[int]) -> str:
        return words.count(len(players), self._explainer.position.entrant)

    def group(self) -> Group:
        stage, residents = self._stage, self._turn.residents
        text = f"{self._count(residents)} {'is' if len(residents) == 1 else 'are'}"
        text += f" on {self._explainer.score_name(self._turn.score)}"
        text += ", the median score" * self._turn.is_median
        above = [vertex for vertex in stage.incoming if vertex < residents.start]
        for side, come in ("above", above), ("below", stage.incoming[len(above) :]):
            text += f", joined from {side} by {self._names(*come)}" if come else ""
        made = words.count(len(stage.pairs), "pair")
        text += f". They make {made}" if stage.pairs else ". No pair can be made here"
        if stage.floaters:
            floats = "float" if stage.floaters[1:] else "floats"
            text += f", and {self._names(*stage.floaters)} {floats} {self._way}"
        text += f" ({self.order_rule}).{self._remarks()}"
        score, left = Fraction(self._turn.score, PARTS), self._ids([*stage.floaters, *self._freed])
        joined = self._ids(stage.incoming)
        return Group(score, joined, self._ids(residents), self._games(stage.kept), left, text)

    @cached_property
    def _steps(self) -> dict[PlayerId, int]:
        return {who: step for step, it in enumerate(self._sequence()) for who in self._ids(it)}

    def _left(self, step: int) -> list[int]:
        """Who was still there to be chosen."""
        return sorted(it for it in self.players if self._steps[self._cards[it].id] >= step)

    def _must_float(self, floater: int, proviso: str = "") -> Reason:
        stage, name = self._stage, self._names(floater)
        if len(self.players) == 1:
            text = f"{name} is alone in {self._title}, and so floats {self._way}"
        else:
            made = words.count(len(stage.pairs), "pair") if stage.pairs else "no pair"
            text = (
                f"{self._title.capitalize()} has {self._count(self.players)}"
                f"{', with those who floated in,' * bool(stage.incoming)} and can make {made}"
                f"{proviso}, so {len(stage.floaters)} must float {self._way}. That falls to {name}"
            )
        return Reason("float", self.pairs_rule, f"{text} ({self.pairs_rule}).")

    def _opponent(self, step: int, chooser: int, opponent: int) -> Iterator[Reason]:
        """The choice is one side's, so it is told from that side for both."""
        order, rule, how = self._order(step, chooser)
        left, both = mask_of(self._left(step)) ^ 1 << chooser, self._ids([chooser, opponent])
        text = f"In {self._title}, {how}. The first who suits is {self._names(opponent)}"
        if left == 1 << opponent:
            text = f"{self._names(chooser, opponent)} are the only two left in {self._title}"
        yield Reason("opponent", rule, f"{text} ({rule}).", both)
        passed: dict[tuple[str, str], list[int]] = {}
        while (vertex := order(left)) != opponent:
            left ^= 1 << vertex
            passed.setdefault(self._unsuited(chooser, opponent, vertex), []).append(vertex)
        for (rule, why), vertices in passed.items():
            text = f"{self._names(*vertices)} would have come first, but {why}"
            text += "." if rule == "forbidden" else f" ({rule})."
            yield Reason("opponent", rule, text, self._ids(vertices))

    def against(self, mate: Mapping[int, int]) -> Verdict | None:
        """How another legal round, alike in all the groups before, first differs in this one."""
        stage, players = self._stage, set(self.players)
        lost = [pair for pair in stage.kept if mate.get(pair[0]) != pair[1]]
        if not lost:
            return None
        inside = {vertex for vertex in players if mate.get(vertex) in players}
        verdict = self._difference(mate, inside, lost[0])
        text = f"{_ORDER}. The first to change would be {self._title}. {verdict.text}"
        changed = {(it, mate[it]) for it in inside if it < mate[it]}
        changed -= {(min(pair), max(pair)) for pair in stage.kept}
        return verdict._replace(
            text=f"{text} ({verdict.rule}).",
            score=Fraction(self._turn.score, PARTS),
            pairs=self._games(sorted(changed)),
        )

    def _fewer_pairs(self, inside: set[int]) -> Verdict | None:
        stage, out = self._stage, sorted(set(self.players) - inside)
        if len(inside) == 2 * len(stage.pairs):
            return None
        made = words.count(len(inside) // 2, "pair") if inside else "no pair"
        text = (
            f"It would make {made} of its own where it can make {len(stage.pairs)}, and "
            f"{self._names(*out)} would be left to play outside it"
        )
        values = len(stage.floaters), len(out)
        return Verdict("worse", self.pairs_rule, text, self._ids(out), values=values)
