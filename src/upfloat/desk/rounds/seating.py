"""Who sits where in a draft or a published round, and the moves that the arbiter can make."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from upfloat.analysis.replay import replayable
from upfloat.desk.errors import NotFoundError
from upfloat.desk.event import Section
from upfloat.desk.rounds import drafts, tables
from upfloat.messages import Message
from upfloat.model import Board, Pairing, PlayerId, Tournament
from upfloat.model.matches import allocated_byes
from upfloat.systems import explainer_of


class Seating(NamedTuple):
    boards: tuple[Board, ...]
    """Numbered by their tables. One that has no table yet has 0."""
    byes: tuple[PlayerId, ...]
    """Pairing-allocated. Only an imported round can have several."""

    def board_of(self, player: PlayerId) -> Board | None:
        return next((board for board in self.boards if player in board[1:]), None)

    def opponent(self, player: PlayerId) -> PlayerId | None:
        board = self.board_of(player)
        return board and (board.black if board.white == player else board.white)

    def placed(self) -> set[PlayerId]:
        return {*self.byes, *(player for board in self.boards for player in board[1:])}

    def beyond(self, other: "Seating") -> "Seating":
        """The boards and byes that the other has not, whatever their tables."""
        seats = {board[1:] for board in other.boards}
        boards = tuple(board for board in self.boards if board[1:] not in seats)
        return Seating(boards, tuple(bye for bye in self.byes if bye not in other.byes))

    def swapped(self, one: PlayerId, other: PlayerId) -> "Seating":
        """Each takes the other's place: a side of a board, the bye, or none."""
        new = {one: other, other: one}.get
        boards = (Board(table, new(w, w), new(b, b)) for table, w, b in self.boards)
        return Seating(tuple(boards), tuple(new(bye, bye) for bye in self.byes))

    def without(self, player: PlayerId) -> "Seating":
        """Their board is taken apart, or their bye taken away."""
        boards = tuple(board for board in self.boards if player not in board[1:])
        return Seating(boards, tuple(bye for bye in self.byes if bye != player))

    def joined(self, white: PlayerId, black: PlayerId) -> "Seating":
        """One moves to the other's board, and whoever sat there takes the place that they left."""
        for stays, moves in (white, black), (black, white):
            if (displaced := self.opponent(stays)) is not None:
                moved = self.swapped(moves, displaced)
                is_reversed = any(board.white == black for board in moved.boards)
                return moved.swapped(white, black) if is_reversed else moved
        rest = self.without(white).without(black)
        return rest._replace(boards=(*rest.boards, Board(0, white, black)))

    def with_bye(self, player: PlayerId) -> "Seating":
        """Whoever had the bye takes the player's place."""
        if self.byes:
            return self.swapped(player, player if player in self.byes else self.byes[0])
        return self.without(player)._replace(byes=(player,))


def of_pairing(section: Section, pairing: Pairing, taken: Collection[int] = ()) -> Seating:
    seats = [board[1:] for board in pairing.boards]
    numbers = tables.for_boards(section, seats, taken)
    boards = tuple(Board(table, *seat) for table, seat in zip(numbers, seats, strict=True))
    return Seating(boards, () if pairing.bye is None else (pairing.bye,))


def seating_of(section: Section, number: int, taken: Collection[int] = ()) -> Seating:
    """Of a published round, or of the draft, whose boards leave out the tables `taken`."""
    entrants = section.tournament.entrants
    if number <= entrants.rounds_paired:
        games = zip(section.tables(number), entrants.round(number).games, strict=True)
        boards = tuple(Board(table, *game[:2]) for table, game in games)
        return Seating(boards, tuple(allocated_byes(entrants, number)))
    if section.draft is None or section.draft.pairing.round != number:
        raise NotFoundError(
            Message("round-not-paired", "Round {round} has not been paired.", round=number)
        )
    return of_pairing(section, section.draft.pairing, taken)


def before(section: Section, number: int) -> Tournament:
    """The entrants as this round is, or was, to be paired, with the results as they are now."""
    entrants = section.tournament.entrants
    if number > entrants.rounds_paired:
        return drafts.position(section).entrants
    return replayable(entrants)[0].before_round(number)


def breaches(position: Tournament, seating: Seating) -> list[str]:
    """The absolute rules that these boards and byes break. They may be part of a round."""
    if not (seating.boards or seating.byes):
        return []
    return [it.text for it in explainer_of(position).breaches(seating.boards, seating.byes)]


def unwished(section: Section, position: Tournament, boards: Iterable[Board]) -> Iterator[Board]:
    """Those whose players were to be kept apart."""
    wishes = drafts.wishes_in(section, position)
    return (board for board in boards if wishes.groups and wishes.shared(*board[1:]))
