"""A round as brackets that pull players up, which both the reasons and the verdicts read."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from upfloat.explaining.fide import FideExplainer
from upfloat.explaining.reasons import Reason
from upfloat.model import PlayerId
from upfloat.pairing.upfloating.criteria import (
    Pair,
    UpfloatBracket,
)
from upfloat.pairing.upfloating.round import Procedure


class PairedBracket(NamedTuple):
    score: int
    bracket: UpfloatBracket
    pairs: list[Pair]
    """In order, each with its higher vertex first."""


class Articles(NamedTuple):
    bye: str
    bye_steps: tuple[str, str, str]
    """On its score, on games played, and on the pairing number."""
    fewest: str
    highest: str
    sets: str
    """The order of equally good sets of upfloaters."""
    bracket: str


class UpfloatingBrackets(FideExplainer):
    """The part of the explainer that rebuilds the brackets from the boards."""

    articles: Articles
    encounters: str
    """What the bye's order counts, in the plural."""

    @property
    @abstractmethod
    def procedure(self) -> Procedure: ...

    @abstractmethod
    def choice_reasons(self, made: PairedBracket, turn: int) -> Iterator[Reason]:
        """How the bracket's players choose their opponents, told for one of its `choices`."""

    def choices(self, made: PairedBracket) -> list[Pair]:
        """A bracket's pairs in the order in which they are made, each with its chooser first."""
        if made.score not in self._choices:
            _, _, criteria, pair_bracket = self.procedure
            self._choices[made.score] = pair_bracket(self.field, made.bracket, criteria, True)
        return self._choices[made.score]

    @cached_property
    def _choices(self) -> dict[int, list[Pair]]:
        return {}

    @cached_property
    def brackets(self) -> list[PairedBracket]:
        return self._split(board[1:] for board in self.pairing.boards)

    def _split(self, boards: Iterable[Sequence[PlayerId]]) -> list[PairedBracket]:
        """A pair is made in the bracket of its higher-ranked player."""
        cards, by_score = self.field.cards, dict[int, list[Pair]]()
        for higher, lower in sorted(sorted(map(self.vertex.__getitem__, it)) for it in boards):
            by_score.setdefault(cards[higher].score, []).append((higher, lower))
        found = []
        for score, pairs in by_score.items():
            everyone = sorted(vertex for pair in pairs for vertex in pair)
            size = sum(cards[vertex].score == score for vertex in everyone)
            found.append(
                PairedBracket(score, UpfloatBracket(everyone[:size], everyone[size:]), pairs)
            )
        return found

    def unpaired_below(self, made: PairedBracket) -> list[int]:
        """Who could have upfloated to one of the rules' brackets."""
        pairs = (pair for it in self.brackets if it.score <= made.score for pair in it.pairs)
        return sorted(v for pair in pairs for v in pair if self.field.cards[v].score < made.score)

    @cached_property
    def bye(self) -> int | None:
        return None if self.pairing.bye is None else self.vertex.get(self.pairing.bye)
