"""What the explanations and the checker ask of a pairing system."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from upfloat.errors import InputError
from upfloat.explaining import words
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.model import Board, Colour, Pairing, PlayerId, Tournament
from upfloat.model.pairing import NO_PINS
from upfloat.model.player import name_of
from upfloat.pairing.solver import Solver, pair_with

_Item = TypeVar("_Item")
SAME = Verdict("same", "", "That is the pairing that the rules give.")


def partners(pairs: Iterable[Iterable[_Item]]) -> dict[_Item, _Item]:
    """Each one of a pair with the other."""
    return {one: other for a, b in pairs for one, other in ((a, b), (b, a))}


class Explainer(ABC):
    """Knows one round. Games of earlier rounds that have no result count as draws."""

    def __init__(self, position: Tournament, solver: Solver) -> None:
        self.position = position
        self.solver = solver
        self.today = position
        """The event whose names and pairing numbers the sentences use. It may be a later one."""

    @cached_property
    def pairing(self) -> Pairing:
        """As the rules give it. Raises `NoLegalPairingError` if they give none."""
        return pair_with(self.solver, self.position, NO_PINS, adjourn=True)

    @cached_property
    def boards(self) -> dict[PlayerId, Board]:
        return {player: it for it in self.pairing.boards for player in (it.white, it.black)}

    def opponent(self, player: PlayerId) -> PlayerId | None:
        board = self.boards.get(player)
        return board and (board.black if board.white == player else board.white)

    def name(self, player: PlayerId) -> str:
        """Return the player's name and number as they are today, so that a reader finds them."""
        try:
            return words.name(self.today, player)
        except InputError:  # they have left the list, and their number may be somebody else's
            return name_of(self.position.player(player)) or f"a removed {self.position.entrant}"

    def names(self, players: Sequence[PlayerId]) -> str:
        return words.named_by(self.name, players)

    def plain_reason_apart(self, player: PlayerId, opponent: PlayerId) -> str:
        """Return a reason that anybody can see for which two do not meet, or else ""."""
        return ""

    @abstractmethod
    def groups(self) -> list[Group]:
        """The round, step by step."""

    @abstractmethod
    def reasons(self, player: PlayerId) -> list[Reason]:
        """For someone who was to be paired in the round."""

    @abstractmethod
    def why_not_against(self, player: PlayerId, opponent: PlayerId) -> Verdict:
        """Both were to be paired, and do not meet."""

    @abstractmethod
    def why_not_colour(self, player: PlayerId, colour: Colour) -> Verdict:
        """The player was to be paired, and does not have that colour."""

    @abstractmethod
    def why_not_bye(self, player: PlayerId) -> Verdict:
        """The player was to be paired, and does not have the bye."""

    @abstractmethod
    def breaches(self, boards: Sequence[Board], byes: Sequence[PlayerId]) -> list[Verdict]:
        """The absolute rules that these boards and pairing-allocated byes break.

        They may seat only part of the field. It works even where no legal pairing exists.
        """

    @abstractmethod
    def compare(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        """How a whole round with no breaches stands to `pairing`."""
