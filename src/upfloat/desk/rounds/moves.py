"""What the arbiter can do with one or two chosen players, and what each move would change."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from upfloat.desk.actions.by_hand import GiveBye, SeatPlayers, SwapPlayers, UnseatPlayer
from upfloat.desk.actions.rounds import PairRound
from upfloat.desk.event import Draft, Event, Seat, Section
from upfloat.desk.rounds import drafts, keeping_apart, review, seating, tables
from upfloat.desk.rounds.seating import Seating
from upfloat.language import _
from upfloat.messages import Message, some_of
from upfloat.model import Board, ByeKind, PlayerId, Tournament
from upfloat.pairing.cards import BLACK, WHITE, deal_cards
from upfloat.pairing.colours import colour_rule

Move = SwapPlayers | SeatPlayers | UnseatPlayer | GiveBye | PairRound


class Offer(NamedTuple):
    """A move that the arbiter can choose, with the label of its button."""

    key: str
    label: str
    action: Move


class Preview(NamedTuple):
    """What a move would change, and what speaks against it."""

    action: Move
    """The move, with its breaches overruled, if it has any."""
    gone: Seating
    made: Seating
    freed: list[PlayerId]
    """Who would be left without a game or a bye."""
    breaches: list[str]
    cautions: list[str]
    after: Section

    @property
    def is_plain(self) -> bool:
        """Whether it does only what was asked, and nothing speaks against it."""
        pairs_again = isinstance(self.action, PairRound) and self.made.placed()
        return not (self.breaches or self.cautions or pairs_again)


def offers(section: Section, number: int, chosen: Sequence[int]) -> list[Offer]:
    """Return the moves for the chosen players, the likeliest first.

    A move is offered even if the rules or a result stand against it.
    """
    seats, entrants = seating.seating_of(section, number), section.tournament.entrants
    is_free = not drafts.is_scheduled(entrants, number)
    draft = section.draft if number > entrants.rounds_paired else None
    at = {"section": section.id, "round": number}
    player, board = chosen[0], seats.board_of(chosen[0])
    found: list[tuple[str, str, type[Move], dict[str, object]]] = []
    if len(chosen) > 1 and seats.opponent(player) != chosen[1]:
        white, black = _by_colours(entrants, number, player, chosen[1])
        if is_free and not seats.placed().isdisjoint(chosen):
            found += [("swap", _("Swap them"), SwapPlayers, {"player": player, "other": chosen[1]})]
        found += [("seat", _("Pair them together"), SeatPlayers, {"white": white, "black": black})]
        if draft and is_free:
            label = _("Pair together and re-pair the rest")
            found += [("pin", label, PairRound, _pins(draft, chosen, [(white, black)]))]
    elif board:
        found += _with_the_board(section, draft, board, chosen, is_free=is_free)
    if is_free and len(chosen) == 1:
        found += _with_the_bye(section, draft, seats, player)
    return [
        Offer(key, label, msgspec.convert(at | fields, kind)) for key, label, kind, fields in found
    ]


def _with_the_board(
    section: Section, draft: Draft | None, board: Board, chosen: Sequence[int], *, is_free: bool
) -> Iterator[tuple[str, str, type[Move], dict[str, object]]]:
    """Yield the moves for the board of the chosen. `is_free` says that no schedule fixes it."""
    tournament, seat = section.tournament, (board.white, board.black)
    if tournament.entrants.spec.has_colours or tournament.team_rules:
        sides: dict[str, object] = {"player": board.white, "other": board.black}
        yield "colours", _("Swap colours"), SwapPlayers, sides
    if draft and is_free and seat in draft.pins:
        yield "unpin", _("Unpin the board"), PairRound, _pins(draft, seat)
    elif draft and is_free:
        yield "pin", _("Pin the board"), PairRound, _pins(draft, chosen, [seat])
    if is_free or not draft:
        yield "apart", _("Unpair the board"), UnseatPlayer, {"player": chosen[0]}


def _with_the_bye(
    section: Section, draft: Draft | None, seats: Seating, player: int
) -> Iterator[tuple[str, str, type[Move], dict[str, object]]]:
    if player in seats.byes:
        if draft and draft.pinned_bye == player:
            yield "unpin", _("Unpin the bye"), PairRound, _pins(draft, [player])
        yield "apart", _("Remove the bye"), UnseatPlayer, {"player": player}
        return
    position = drafts.position(section).entrants
    if draft is None or len(drafts.present(position)) % 2:
        yield "bye", _("Give the bye"), GiveBye, {"player": player}
    if draft and len(drafts.present(position)) % 2:
        pins = _pins(draft, [player]) | {"bye": player}
        yield "pin-bye", _("Give the bye and re-pair the rest"), PairRound, pins


def _pins(draft: Draft, freed: Sequence[PlayerId], more: Sequence[Seat] = ()) -> dict[str, object]:
    kept = [pin for pin in draft.pins if set(freed).isdisjoint(pin)]
    return {"pins": (*kept, *more), "bye": None if draft.pinned_bye in freed else draft.pinned_bye}


def _by_colours(entrants: Tournament, number: int, one: PlayerId, other: PlayerId) -> Seat:
    """Return two players as C.04.3 5.2 would seat them. Where it draws lots, `one` has White."""
    cards = [card for card in deal_cards(entrants, number) if card.id in (one, other)]
    higher, lower = sorted(cards, key=lambda card: -card.score)
    colour = colour_rule(higher, lower)[0] or (WHITE if higher.id == one else BLACK)
    return (higher.id, lower.id) if colour == WHITE else (lower.id, higher.id)


def preview(event: Event, action: Move) -> Preview:
    """Return what a move would change. Raise as the action does, but not for a breach."""
    section, number = event.section(action.section), action.round
    overruled = action
    if not isinstance(action, PairRound):
        overruled = msgspec.structs.replace(action, overrule=True)
    after = overruled.change_in(event, section, "").section
    taken = tables.of_other_sections(event, section)
    old, new = (seating.seating_of(state, number, taken) for state in (section, after))
    made, position = new.beyond(old), seating.before(after, number)
    breaches = seating.breaches(position, made)
    unwished = list(seating.unwished(section, position, made.boards))
    if number == section.tournament.rounds_paired and not breaches:  # a rule made during it
        unwished += keeping_apart.together(section, made.boards)
    cautions = [
        drafts.met_against_wish(position, (board.white, board.black))
        for board in dict.fromkeys(unwished)
    ]
    if not breaches:
        cautions += [
            Message(
                "both-denied-colour",
                "{names} both get the opposite of their due colour.",
                names=some_of((board.white, board.black), position.named),
            )
            for board in review.both_denied(position, made)
        ]
    booked = dict(section.tournament.entrants.round(number).byes)
    cautions += [
        Message(
            "gives-up-booked-bye",
            "The bye that {name} requested is cancelled.",
            name=position.named(player),
        )
        for player in sorted(new.placed() - old.placed())
        if booked.get(player) in (ByeKind.HALF_POINT, ByeKind.FULL_POINT)
    ]
    freed = sorted(old.placed() - new.placed())
    action = overruled if breaches else action
    return Preview(action, old.beyond(new), made, freed, breaches, cautions, after)
