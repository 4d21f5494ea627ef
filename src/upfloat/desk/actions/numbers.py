"""Changing pairing numbers on purpose, which ends once round 4 is paired (C.04.2 2.3)."""

from upfloat.desk.actions.base import Changed, Id, SectionAction, checked_change
from upfloat.desk.event import Section
from upfloat.desk.players.renumbering import acceleration_notes
from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model import PlayerId, Tournament
from upfloat.pairing import numbering


def _require_renumberable(section: Section) -> Tournament:
    event = section.tournament
    if numbering.is_closed(event):
        raise InputError(
            Message(
                "schedule-keeps-numbers",
                "Pairing numbers cannot be changed after a round robin or a knockout has started.",
            )
        )
    if not numbering.may_renumber(event):
        raise InputError(
            Message(
                "numbers-fixed-after-round-4",
                "The pairing numbers stay as they are once round 4 has been paired.",
            )
        )
    return event


def _apply_order(section: Section, order: list[PlayerId], summary: str) -> Changed:
    after = numbering.in_order(section.tournament, order)
    notes = acceleration_notes(section.tournament, after)
    if after.rounds_paired and after is not section.tournament:
        notes.append(
            Message(
                "new-numbers-from-next-round",
                "Earlier rounds do not change. The new numbers are used from the next pairing.",
            )
        )
    return checked_change(section, section._replace(tournament=after), summary, *notes)


class ExchangeNumbers(SectionAction, kw_only=True):
    """Exchange the pairing numbers of two players or teams. In a Swiss their ratings are equal."""

    player: Id
    other: Id

    def change(self, section: Section, who: str) -> Changed:
        event = _require_renumberable(section)
        entrants = event.entrants
        one, other = entrants.player(self.player), entrants.player(self.other)
        if one is other:
            raise InputError(Message("exchange-needs-two", "Choose two different players."))
        if other not in numbering.exchangeable(event, one):
            raise InputError(
                Message(
                    "exchange-needs-equal-ratings",
                    "You can swap numbers only when the ratings are equal. Correct a rating "
                    "instead.",
                )
            )
        swapped = {one.id: other.id, other.id: one.id}
        summary = Message(
            "numbers-exchanged",
            "{one} and {other} have swapped their pairing numbers.",
            one=entrants.named(one.id),
            other=entrants.named(other.id),
        )
        return _apply_order(
            section, [swapped.get(player.id, player.id) for player in entrants.players], summary
        )


class Renumber(SectionAction, kw_only=True):
    """Number everybody afresh, as at the start. Exchanges of numbers are lost."""

    def change(self, section: Section, who: str) -> Changed:
        event = _require_renumberable(section)
        order = numbering.seeding(event, section.rating_rules)
        count = sum(
            player.id != now for player, now in zip(event.entrants.players, order, strict=True)
        )
        return _apply_order(
            section,
            order,
            Message.plural(
                "list-renumbered",
                "The list has been renumbered, and {count} number has changed.",
                "The list has been renumbered, and {count} numbers have changed.",
                count,
            ),
        )
