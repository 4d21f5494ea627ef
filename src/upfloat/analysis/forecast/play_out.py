"""An event as a run plays it out. Only the engine adds to it, so it is not checked again."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any, Self

from upfloat.model import Bye, Game, Pairing, Result, Round, Tournament
from upfloat.model.next_round import paired_round


class PlayOut(Tournament):
    """A checked event that goes on with the engine's own pairings and with drawn results.

    The copies that stem from one event share what they have worked out about it.
    """

    _due: dict[tuple[int, tuple[Bye, ...]], list[int]]
    """Who is to be paired, by the round and its byes."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        self._set(_due={})
        super().__init__(*arguments, **settings)

    @classmethod
    def of(cls, event: Tournament) -> Self:
        """Return the event, ready to be played out."""
        return cls(**{name: getattr(event, name) for name in cls._fields})

    def to_be_paired(self, number: int) -> list[int]:
        """Return the places in `players` of those who are in this round and have no bye for it."""
        key = number, self.round(number).byes
        if key not in self._due:
            self._due[key] = super().to_be_paired(number)
        return self._due[key].copy()

    def with_rounds(self, rounds: Iterable[Round]) -> Self:
        """Return the event with these rounds, which may differ from its own only by the play."""
        copy = object.__new__(type(self))
        carried = (*self._fields, "stated_ranks", "notes", "_places", "_due")
        copy._set(**{name: self.__dict__[name] for name in carried} | {"rounds": tuple(rounds)})
        copy._score_absences()
        return copy

    def with_played(self, pairing: Pairing, results: Sequence[Result]) -> Self:
        """Return the event after its next round, with a result for each board of the pairing."""
        # They enter with their results, as forfeits do.
        games = (*_games(pairing, results), *pairing.forfeits)
        played = paired_round(self, pairing._replace(boards=(), forfeits=games))
        before = map(self.round, range(1, pairing.round))
        event = self.with_rounds([*before, played, *self.rounds[pairing.round :]])
        event._set(initial_colour=self.initial_colour or pairing.initial_colour)
        return event


def _games(pairing: Pairing, results: Sequence[Result]) -> Iterable[Game]:
    """Return the boards as rated games with these results."""
    fields = [
        (white, black, result, True, True)
        for (_, white, black), result in zip(pairing.boards, results, strict=True)
    ]
    return map(tuple.__new__, repeat(Game), fields)  # twice as quick as calling Game
