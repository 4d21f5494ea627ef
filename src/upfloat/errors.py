"""What can go wrong, by who can mend it: the caller, the arbiter, or we."""

from collections.abc import Iterable
from typing import Any

from upfloat.messages import Message, Place, lines

MOST_PROBLEMS_SHOWN = 10


class UpfloatError(Exception):
    """The base of every error that Upfloat raises on purpose.

    Each of `problems` is a `Message`, which says where, what, and how to mend it. `code` and
    `place` are those of the first problem.
    """

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = tuple(
            problem if isinstance(problem, Message) else Message("text", "{text}", text=problem)
            for problem in problems
        )

    @property
    def code(self) -> str:
        """A name for the kind of problem, which stays the same when its wording changes."""
        return self.problems[0].code

    @property
    def place(self) -> Place | None:
        """The place in the input, if the problem has one."""
        return self.problems[0].place

    @property
    def ids(self) -> tuple[Any, ...]:
        """The caller's own ids of the players or teams that the problems name."""
        return lines(*self.problems).ids

    @property
    def shown_problems(self) -> tuple[Message, ...]:
        """The first few problems, and then a count of any others."""
        hidden = len(self.problems) - MOST_PROBLEMS_SHOWN
        if hidden <= 0:
            return self.problems
        more = Message("more-problems", "... and {count} more.", count=hidden)
        return (*self.problems[:MOST_PROBLEMS_SHOWN], more)

    @property
    def message(self) -> Message:
        """The first few problems, each on a line, for a front end to show."""
        return self.problems[0] if len(self.problems) == 1 else lines(*self.shown_problems)

    def __str__(self) -> str:
        return str(self.message)


class InputError(UpfloatError, ValueError):
    """The input is wrong, and the caller can mend it."""


class LimitError(InputError):
    """The input is past one of the stated limits of size."""


class NoLegalPairingError(UpfloatError):
    """The absolute rules leave no pairing for the round, so the arbiter must decide.

    `players` holds the ids of those who cannot all be paired, and `rules` what blocks them.
    `proof` has the sentences of the message that show why, without its heading or its advice.
    """

    def __init__(
        self,
        message: str,
        players: Iterable[Any] = (),
        rules: Iterable[str] = (),
        proof: Iterable[Message] = (),
    ) -> None:
        super().__init__(message)
        self.players = tuple(players)
        self.rules = tuple(rules)
        self.proof = tuple(proof)


class InternalError(UpfloatError):
    """A fault in Upfloat itself, never in the input."""
