"""Whether a change to the list moves the pairing numbers, and what the arbiter is told of it."""

from collections.abc import Iterable, Sequence

from upfloat.desk.event import Section
from upfloat.messages import Message
from upfloat.model import PlayerId, Tournament
from upfloat.pairing import entries, numbering


def renumber_after_edit(
    section: Section, after: Tournament, entrant: PlayerId, changed: Iterable[str]
) -> tuple[Tournament, list[str]]:
    """Return the event, renumbered if the changed details call for it, and notes on that.

    A corrected name moves nobody in a list that has an order of its own.
    """
    if entries.affects_numbers(section.tournament, set(changed), section.rating_rules):
        return renumber_entrants(section, after, [entrant])
    return after, []


def renumber_entrants(
    section: Section, after: Tournament, entrants: Sequence[PlayerId]
) -> tuple[Tournament, list[str]]:
    """Give these entrants the numbers that they now earn, if still allowed (C.04.2 2.3).

    Return the event, and notes on what happened.
    """
    before = section.tournament
    moved = entries.in_earned_order(before, after, entrants, section.rating_rules)
    if moved is after:
        return after, []
    if numbering.is_closed(before):
        return after, [
            Message(
                "numbers-fixed-once-begun",
                "The pairing numbers stay as they are, because the event has started.",
            )
        ]
    if not numbering.may_renumber(before):
        return after, [
            Message(
                "numbers-fixed-after-round-4",
                "The pairing numbers stay as they are once round 4 has been paired.",
            )
        ]
    notes = acceleration_notes(before, moved)
    if len(entrants) != 1:
        return moved, [
            Message("numbers-follow-order", "The pairing numbers follow the new order."),
            *notes,
        ]
    old, new = before.entrants.number(entrants[0]), moved.entrants.number(entrants[0])
    return moved, notes if old == new else [
        Message(
            "number-changed", "The pairing number changes from {old} to {new}.", old=old, new=new
        ),
        *notes,
    ]


def acceleration_notes(before: Tournament, after: Tournament) -> list[str]:
    """Return a note if new numbers would have changed the accelerated group."""
    is_kept = before.rounds_paired and numbering.is_regrouped(before, after)
    return (
        [
            Message(
                "accelerated-group-stays",
                "The accelerated group stays as it was in round 1 (C.04.7 1.2).",
            )
        ]
        if is_kept
        else []
    )
