"""Who sits where in a draft or a published round, and the moves that the arbiter can make."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from upfloat.analysis.replay import prepare_replay
from upfloat.desk.errors import NotFoundError
from upfloat.desk.event import Section
from upfloat.desk.rounds import drafts, tables
from upfloat.messages import Message
from upfloat.model import Board, Pairing, PlayerId, Tournament
from upfloat.model.matches import allocated_byes
from upfloat.systems import explainer_of


class Seating(NamedTuple):
    """The boards and the byes of a round."""

    boards: tuple[Board, ...]
    """Numbered by their tables. One that has no table yet has 0."""
    byes: tuple[PlayerId, ...]
    """Pairing-allocated. Only an imported round can have several."""

    def board_of(self, player: PlayerId) -> Board | None:
        """Return the player's board, or None."""
        return next((board for board in self.boards if player in (board.white, board.black)), None)

    def opponent(self, player: PlayerId) -> PlayerId | None:
        """Return the player's opponent, or None."""
        board = self.board_of(player)
        return board and (board.black if board.white == player else board.white)

    def placed(self) -> set[PlayerId]:
        """Return everybody who has a board or a bye."""
        return {
            *self.byes,
            *(player for board in self.boards for player in (board.white, board.black)),
        }

    def beyond(self, other: "Seating") -> "Seating":
        """Return the boards and byes that the other seating lacks, whatever their tables."""
        seats = {(board.white, board.black) for board in other.boards}
        boards = tuple(board for board in self.boards if (board.white, board.black) not in seats)
        return Seating(boards, tuple(bye for bye in self.byes if bye not in other.byes))

    def swapped(self, one: PlayerId, other: PlayerId) -> "Seating":
        """Return the seating with each in the other's place: at a board, the bye, or none."""
        new = {one: other, other: one}.get
        boards = (
            Board(table, new(white, white), new(black, black))
            for table, white, black in self.boards
        )
        return Seating(tuple(boards), tuple(new(bye, bye) for bye in self.byes))

    def without(self, player: PlayerId) -> "Seating":
        """Return the seating with the player's board taken apart, or their bye taken away."""
        boards = tuple(board for board in self.boards if player not in (board.white, board.black))
        return Seating(boards, tuple(bye for bye in self.byes if bye != player))

    def joined(self, white: PlayerId, black: PlayerId) -> "Seating":
        """Return the seating with these two at one board.

        One moves to the other's board, and whoever sat there takes the place that they left.
        """
        for stays, moves in (white, black), (black, white):
            if (displaced := self.opponent(stays)) is not None:
                moved = self.swapped(moves, displaced)
                is_reversed = any(board.white == black for board in moved.boards)
                return moved.swapped(white, black) if is_reversed else moved
        rest = self.without(white).without(black)
        return rest._replace(boards=(*rest.boards, Board(0, white, black)))

    def with_bye(self, player: PlayerId) -> "Seating":
        """Return the seating with the bye given to the player. Whoever had it takes their place."""
        if self.byes:
            return self.swapped(player, player if player in self.byes else self.byes[0])
        return self.without(player)._replace(byes=(player,))


def of_pairing(section: Section, pairing: Pairing, taken: Collection[int] = ()) -> Seating:
    """Return a pairing's seating, at tables that are not `taken`."""
    seats = [(board.white, board.black) for board in pairing.boards]
    numbers = tables.for_boards(section, seats, taken)
    boards = tuple(Board(table, *seat) for table, seat in zip(numbers, seats, strict=True))
    return Seating(boards, () if pairing.bye is None else (pairing.bye,))


def seating_of(section: Section, number: int, taken: Collection[int] = ()) -> Seating:
    """Return the seating of a published round, or of the draft at tables not `taken`."""
    entrants = section.tournament.entrants
    if number <= entrants.rounds_paired:
        games = zip(section.tables(number), entrants.round(number).games, strict=True)
        boards = tuple(Board(table, game.white, game.black) for table, game in games)
        return Seating(boards, tuple(allocated_byes(entrants, number)))
    if section.draft is None or section.draft.pairing.round != number:
        raise NotFoundError(
            Message("round-not-paired", "Round {round} has not been paired.", round=number)
        )
    return of_pairing(section, section.draft.pairing, taken)


def before(section: Section, number: int) -> Tournament:
    """Return the entrants as this round is, or was, to be paired, with today's results."""
    entrants = section.tournament.entrants
    if number > entrants.rounds_paired:
        return drafts.position(section).entrants
    return prepare_replay(entrants)[0].before_round(number)


def breaches(position: Tournament, seating: Seating) -> list[str]:
    """Return the absolute rules that these boards and byes break. They may be part of a round."""
    if not (seating.boards or seating.byes):
        return []
    return [breach.text for breach in explainer_of(position).breaches(seating.boards, seating.byes)]


def unwished(section: Section, position: Tournament, boards: Iterable[Board]) -> Iterator[Board]:
    """Yield the boards whose players were to be kept apart."""
    wishes = drafts.wishes_in(section, position)
    return (board for board in boards if wishes.groups and wishes.shared(board.white, board.black))
