"""A round that the rules cannot pair, or that leaves the next one so, and the ways on."""

from typing import NamedTuple

from upfloat.analysis.look_ahead import Outlook, find_outlook
from upfloat.analysis.planning import BlockedRound, plan_round
from upfloat.analysis.steering import Steered
from upfloat.desk.event import Draft, Section
from upfloat.desk.rounds import drafts
from upfloat.desk.way_titles import way_title
from upfloat.messages import Message
from upfloat.model.pairing import NO_PINS
from upfloat.pairing.completion import Completion
from upfloat.systems import prepare_round


class DeadEnd(NamedTuple):
    """A round that has no legal pairing, and the ways to go on."""

    proof: tuple[Message, ...]
    """Who cannot be paired, and by which rules."""
    ways: dict[str, Steered]
    """Rounds that break as little as can be, by their titles."""
    more_players: int


def dead_end(section: Section) -> DeadEnd | None:
    """Return why the next round cannot be paired, or None if it can.

    Raise `InputError` as pairing it would.
    """
    position = drafts.position(section).entrants
    if drafts.is_scheduled(position, position.rounds_paired + 1):
        return None
    if Completion(prepare_round(position, NO_PINS)[1]).exists:  # far quicker than pairing
        return None
    plan = plan_round(position, drafts.constraints_of(section))
    if not isinstance(plan, BlockedRound):
        return None
    found = plan.ways_on()
    ways = {way_title(rule): way for rule, way in found.pairings.items()}
    return DeadEnd(plan.error.proof, ways, found.more_players)


def outlook(section: Section, draft: Draft) -> Outlook | None:
    """Return a warning if the draft leaves the round after it without a legal pairing."""
    position = drafts.position(section)
    if drafts.unseated(position.entrants, draft.pairing):
        return None
    constraints = drafts.constraints_of(section, draft.pins, draft.pinned_bye)
    return find_outlook(position, draft.pairing, constraints)
