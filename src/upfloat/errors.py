"""What can go wrong, by who can mend it: the caller, the arbiter, or we."""

from collections.abc import Iterable

MOST_PROBLEMS_SHOWN = 10


class UpfloatError(Exception):
    """The base of every error that Upfloat raises on purpose."""


class InputError(UpfloatError, ValueError):
    """The input is wrong. Each of `problems` says where, what, and how to mend it."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        lines = list(self.problems[:MOST_PROBLEMS_SHOWN])
        if hidden := len(self.problems) - len(lines):
            lines.append(f"... and {hidden} more.")
        return "\n".join(lines)


class LimitError(InputError):
    """The input is past one of the stated limits of size."""


class NoLegalPairingError(UpfloatError):
    """The absolute rules leave no pairing for the round, so the arbiter must decide.

    `players` holds the ids of those who cannot all be paired, and `rules` what blocks them.
    """

    def __init__(
        self, message: str, players: Iterable[int | str] = (), rules: Iterable[str] = ()
    ) -> None:
        super().__init__(message)
        self.players = tuple(players)
        self.rules = tuple(rules)


class InternalError(UpfloatError):
    """A fault in Upfloat itself, never in the input."""
