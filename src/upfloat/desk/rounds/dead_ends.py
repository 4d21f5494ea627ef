"""A round that the rules cannot pair, or that leaves the next one so, and the ways on."""

from typing import NamedTuple

from upfloat.analysis.look_ahead import Outlook, look_ahead
from upfloat.analysis.steering import Steered
from upfloat.analysis.ways_on import ways_on
from upfloat.desk.event import Draft, Section
from upfloat.desk.rounds import drafts
from upfloat.desk.text import _
from upfloat.errors import NoLegalPairingError
from upfloat.model.pairing import NO_PINS
from upfloat.pairing import pair
from upfloat.pairing.completion import Completion
from upfloat.pairing.round_input import prepare_round


class DeadEnd(NamedTuple):
    proof: list[str]
    """Who cannot be paired, and by which rules."""
    ways: dict[str, Steered]
    """Rounds that break as little as can be, by their titles."""
    more_players: int


def proof_of(error: NoLegalPairingError) -> list[str]:
    """Without the first line and the last, which the desk says in its own way."""
    return str(error).splitlines()[1:-1]


def dead_end(section: Section) -> DeadEnd | None:
    """Of the next round. Raises `InputError` as pairing it would."""
    position = drafts.position(section).entrants
    if drafts.is_scheduled(position, position.rounds_paired + 1):
        return None
    if Completion(prepare_round(position, NO_PINS)[1]).exists:  # far quicker than pairing
        return None
    try:
        pair(position)
    except NoLegalPairingError as error:
        proof = proof_of(error)
    else:
        return None
    found = ways_on(position, apart=section.apart, apart_until=section.apart_until)
    titles = {
        "C1": _("Allow the fewest rematches"),
        "C3": _("Bend the colour rules, as little as possible"),
        "C2": _("Give the bye to somebody who may not have it"),
        "forbidden": _("Let the fewest forbidden pairs meet"),
        "several": _("Break several rules, on the fewest boards"),
    }
    ways = {titles[rule]: way for rule, way in found.pairings.items()} if found else {}
    return DeadEnd(proof, ways, found.more_players if found else 0)


def outlook(section: Section, draft: Draft) -> Outlook | None:
    """Whether the draft leaves the round after it without a legal pairing."""
    position = drafts.position(section)
    if drafts.unseated(position.entrants, draft.pairing):
        return None
    return look_ahead(
        position,
        draft.pairing,
        pins=draft.pins,
        bye=draft.pinned_bye,
        apart=section.apart,
        apart_until=section.apart_until,
    )
