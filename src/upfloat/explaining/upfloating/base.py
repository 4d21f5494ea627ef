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
    """The players of one score, those who moved up to them, and their pairs."""

    score: int
    bracket: UpfloatBracket
    pairs: list[Pair]
    """The pairs in order, each with its higher vertex first."""


class Articles(NamedTuple):
    """The articles that one system has for the steps which all these systems share."""

    bye: str
    bye_steps: tuple[str, str, str]
    """The articles on the claims to the bye: by score, by games played and by pairing number."""
    fewest: str
    highest: str
    sets: str
    """The order of equally good sets of upfloaters."""
    bracket: str


class UpfloatingBrackets(FideExplainer):
    """The part of the explainer that rebuilds the brackets from the boards."""

    articles: Articles
    counts_matches: bool
    """Whether the order of claims to the bye counts matches played, rather than games."""

    @property
    @abstractmethod
    def procedure(self) -> Procedure:
        """The system's criteria, and how it gives the bye and pairs a bracket."""

    @abstractmethod
    def choice_reasons(self, made: PairedBracket, turn: int) -> Iterator[Reason]:
        """Yield how the bracket's players choose their opponents, for one of its `choices`."""

    def choices(self, made: PairedBracket) -> list[Pair]:
        """Return a bracket's pairs in the order of choice, each with its chooser first."""
        if made.score not in self._choices:
            _, _, criteria, pair_bracket = self.procedure
            self._choices[made.score] = pair_bracket(self.field, made.bracket, criteria, True)
        return self._choices[made.score]

    @cached_property
    def _choices(self) -> dict[int, list[Pair]]:
        return {}

    @cached_property
    def brackets(self) -> list[PairedBracket]:
        """The brackets of the rules' pairing, from the top."""
        return self._split((board.white, board.black) for board in self.pairing.boards)

    def _split(self, boards: Iterable[Sequence[PlayerId]]) -> list[PairedBracket]:
        """Return the brackets of a round. A pair belongs to that of its higher-ranked player."""
        cards, by_score = self.field.cards, dict[int, list[Pair]]()
        for higher, lower in sorted(sorted(map(self.vertex.__getitem__, pair)) for pair in boards):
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
        """Return who could have moved up to one of the rules' brackets."""
        pairs = (
            pair for lower in self.brackets if lower.score <= made.score for pair in lower.pairs
        )
        return sorted(v for pair in pairs for v in pair if self.field.cards[v].score < made.score)

    @cached_property
    def bye(self) -> int | None:
        """The place in the field of the player who has the bye, if anybody does."""
        return None if self.pairing.bye is None else self.vertex.get(self.pairing.bye)
