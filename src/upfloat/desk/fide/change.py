"""A section before and after an action or an undo, which is all that the policy looks at."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from upfloat.desk.event import Section
from upfloat.desk.results import late
from upfloat.desk.rounds import seating
from upfloat.desk.rounds.seating import Seating
from upfloat.explaining import words
from upfloat.language import _
from upfloat.model import Board, Match, PlayerId, Result, Round, Tournament
from upfloat.model.round import UNFINISHED

Found = Iterable[dict[str, object]]
"""For each warning, what fills the places in its words. `round` is by default the last paired."""

_MOST_SEATS = 20


class Edit(NamedTuple):
    """A game or a match whose result is now another."""

    round: int
    white: str
    black: str
    old: str
    new: str
    player: PlayerId | None = None
    """White, if it is a game."""

    @property
    def told(self) -> dict[str, object]:
        return self._asdict() | {"old": late.sign(self.old), "new": late.sign(self.new)}


class Change:
    def __init__(self, before: Section, after: Section) -> None:
        self.before, self.after = before, after
        self.old, self.new = before.tournament, after.tournament

    @cached_property
    def paired(self) -> int:
        """The rounds that are published both before and after."""
        return min(self.old.rounds_paired, self.new.rounds_paired)

    def differs(self, *settings: str) -> bool:
        return any(getattr(self.old, it) != getattr(self.new, it) for it in settings)

    @cached_property
    def rounds(self) -> list[int]:
        """Those of them that are not as they were."""
        both = zip(self.old.rounds[: self.paired], self.new.rounds, strict=False)
        return [n for n, (old, new) in enumerate(both, 1) if old is not new and old != new]

    @cached_property
    def results(self) -> list[Edit]:
        return [edit for number in self.rounds for edit in self._results(number)]

    def _results(self, number: int) -> Iterator[Edit]:
        old, new = self.old.round(number), self.new.round(number)
        now = {game[:2]: game.result for game in new.games}
        for white, black, was, *_rest in old.games:
            if (result := now.get((white, black), was)) is not was:
                names = words.name(self.old, white), words.name(self.old, black)
                yield Edit(number, *names, was, result, white)
        scores = {match[:2]: _score(match) for match in new.matches}
        for match in old.matches:
            if (score := scores.get(match[:2], _score(match))) != _score(match):
                white, black = (words.name(self.old.entrants, it) for it in match[:2])
                yield Edit(number, white, black, _score(match), score)

    @cached_property
    def reseated(self) -> dict[int, tuple[Seating, Seating]]:
        """By round: the boards and pairing-allocated byes that go, and those that come."""
        found = {}
        for number in self.rounds:
            if _seats(self.old.round(number)) != _seats(self.new.round(number)):
                old, new = (seating.seating_of(it, number) for it in (self.before, self.after))
                if old.beyond(new).placed() or new.beyond(old).placed():
                    found[number] = old.beyond(new), new.beyond(old)
        return found

    @cached_property
    def relined(self) -> dict[int, tuple[Seating, Seating]]:
        """The same for the games of matches, where one that had its result gets other players."""
        found = {}
        for number in self.rounds if self.old.team_rules else ():
            old, new = (_played(it.round(number)) for it in (self.old, self.new))
            seats = {game[:2] for game in self.new.round(number).games}
            if gone := tuple(it for it in old.boards if it[1:] not in seats):
                found[number] = Seating(gone, ()), new.beyond(old)
        return found

    def is_by_hand(self, number: int) -> bool:
        """Whether a published round was paired otherwise, rather than its record corrected."""
        records = (it.published.get(number) for it in (self.before, self.after))
        return len({record.amended if record else 0 for record in records}) > 1


def _seats(held: Round) -> object:
    return [it[:2] for it in held.matches or held.games], held.team_byes or held.byes


def _played(held: Round) -> Seating:
    games = (it for it in held.games if it.result not in UNFINISHED)
    return Seating(tuple(Board(0, *game[:2]) for game in games), ())


def _score(match: Match) -> str:
    return late.stated(match) or Result.PENDING


def in_words(event: Tournament, seats: Seating) -> str:
    name = partial(words.name, event)
    told = [f"{name(board.white)} - {name(board.black)}" for board in seats.boards[:_MOST_SEATS]]
    if more := len(seats.boards) - len(told):
        told.append(_("{count} more").format(count=more))
    told += [_("bye for {name}").format(name=name(player)) for player in seats.byes]
    return "; ".join(told) or _("no game")
