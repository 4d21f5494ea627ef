"""A section before and after an action or an undo, which is all that the policy looks at."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from upfloat.desk.event import Section
from upfloat.desk.results import late
from upfloat.desk.rounds import seating
from upfloat.desk.rounds.seating import Seating
from upfloat.messages import Message
from upfloat.model import Board, Match, PlayerId, Result, Round, Tournament
from upfloat.model.round import UNFINISHED

Found = Iterable[dict[str, Any]]
"""The parameters of each warning's message. `round` is by default the last paired."""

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
    def params(self) -> dict[str, Any]:
        """The parameters for a message about it."""
        old, new = late.sign(self.old), late.sign(self.new)
        return {
            "round": self.round,
            "white": self.white,
            "black": self.black,
            "old": old,
            "new": new,
        }


class SectionChange:
    """A section before and after a change, with the differences that the policy asks about."""

    def __init__(self, before: Section, after: Section) -> None:
        self.before, self.after = before, after
        self.old, self.new = before.tournament, after.tournament

    @cached_property
    def paired(self) -> int:
        """The rounds that are published both before and after."""
        return min(self.old.rounds_paired, self.new.rounds_paired)

    def differs(self, *settings: str) -> bool:
        """Return whether any of these fields of the tournament has changed."""
        return any(getattr(self.old, setting) != getattr(self.new, setting) for setting in settings)

    @cached_property
    def rounds(self) -> list[int]:
        """The numbers of the published rounds that have changed."""
        both = zip(self.old.rounds[: self.paired], self.new.rounds, strict=False)
        return [
            number for number, (old, new) in enumerate(both, 1) if old is not new and old != new
        ]

    @cached_property
    def results(self) -> list[Edit]:
        """The games and matches whose results have changed."""
        return [edit for number in self.rounds for edit in self._results(number)]

    def _results(self, number: int) -> Iterator[Edit]:
        old, new = self.old.round(number), self.new.round(number)
        now = {(game.white, game.black): game.result for game in new.games}
        for game in old.games:
            if (result := now.get((game.white, game.black), game.result)) is not game.result:
                white, black = self.old.named(game.white), self.old.named(game.black)
                yield Edit(number, white, black, game.result, result, game.white)
        scores = {(match.white, match.black): _score(match) for match in new.matches}
        for match in old.matches:
            if (score := scores.get((match.white, match.black), _score(match))) != _score(match):
                white, black = (
                    self.old.entrants.named(team) for team in (match.white, match.black)
                )
                yield Edit(number, white, black, _score(match), score)

    @cached_property
    def reseated(self) -> dict[int, tuple[Seating, Seating]]:
        """The boards and pairing-allocated byes that go and those that come, by round."""
        found = {}
        for number in self.rounds:
            if _seats(self.old.round(number)) != _seats(self.new.round(number)):
                old, new = (
                    seating.seating_of(section, number) for section in (self.before, self.after)
                )
                if old.beyond(new).placed() or new.beyond(old).placed():
                    found[number] = old.beyond(new), new.beyond(old)
        return found

    @cached_property
    def relined(self) -> dict[int, tuple[Seating, Seating]]:
        """The finished games of matches that go and those that come, by round."""
        found = {}
        for number in self.rounds if self.old.team_rules else ():
            old, new = (_played(event.round(number)) for event in (self.old, self.new))
            seats = {(game.white, game.black) for game in self.new.round(number).games}
            if gone := tuple(
                board for board in old.boards if (board.white, board.black) not in seats
            ):
                found[number] = Seating(gone, ()), new.beyond(old)
        return found

    def is_by_hand(self, number: int) -> bool:
        """Return whether a published round was paired anew, rather than its record corrected."""
        records = (section.published.get(number) for section in (self.before, self.after))
        return len({record.amended if record else 0 for record in records}) > 1


def _seats(round_: Round) -> object:
    pairs = [(game.white, game.black) for game in round_.matches or round_.games]
    return pairs, round_.team_byes or round_.byes


def _played(round_: Round) -> Seating:
    games = (game for game in round_.games if game.result not in UNFINISHED)
    return Seating(tuple(Board(0, game.white, game.black) for game in games), ())


def _score(match: Match) -> str:
    return late.stated(match) or Result.PENDING


def name_seating(event: Tournament, seats: Seating) -> Message:
    """Name these boards and byes, as "Ann (1) - Bob (2); bye for Cy (3)"."""
    parts = [
        Message(
            "name-pair-of-opponents",
            "{white} - {black}",
            white=event.named(board.white),
            black=event.named(board.black),
        )
        for board in seats.boards[:_MOST_SEATS]
    ]
    if more := len(seats.boards) - len(parts):
        parts.append(Message("name-more", "{count} more", count=more))
    parts += [
        Message("name-bye-for", "bye for {name}", name=event.named(player)) for player in seats.byes
    ]
    if not parts:
        return Message("name-no-game", "no game")
    return Message("name-seating", "{parts:semicolons}", parts=tuple(parts))
