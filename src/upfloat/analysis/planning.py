"""Preparing the next round, for the command line, the desk and the quick page alike.

What a plain round does not need is imported late, so that the command starts fast.
"""

from typing import TYPE_CHECKING, NamedTuple

from upfloat.analysis.constraints import NO_CONSTRAINTS, Constraints
from upfloat.errors import InternalError, NoLegalPairingError
from upfloat.model import Pairing, Tournament
from upfloat.pairing.round_input import is_small
from upfloat.systems import pair

if TYPE_CHECKING:
    from upfloat.analysis.look_ahead import Outlook
    from upfloat.analysis.steering import Steered
    from upfloat.analysis.ways_on import WaysOn


class RoundPlan:
    """A pairing of the next round, with what it was made from."""

    # A NamedTuple would compile the quoted type of `steered`, which slows the command's start.
    def __init__(
        self,
        entrants: Tournament,
        constraints: Constraints,
        pairing: Pairing,
        steered: "Steered | None" = None,
    ) -> None:
        self.entrants, self.constraints = entrants, constraints
        self.pairing = pairing
        """Its notes leave out the broken rules and dropped wishes, which `steered` tells of."""
        self.steered = steered
        """The same round, with what the constraints did to it. None if there are none."""

    def outlook(self) -> "Outlook | None":
        """Return a warning if this round leaves the following one without a legal pairing."""
        if not is_small(self.entrants, self.pairing.round):
            return None
        from upfloat.analysis.look_ahead import find_outlook

        return find_outlook(self.entrants, self.pairing, self.constraints)


class BlockedRound(NamedTuple):
    """A next round that has no legal pairing. Its `error` says why."""

    entrants: Tournament
    constraints: Constraints
    adjourn: bool
    error: NoLegalPairingError

    def ways_on(self) -> "WaysOn":
        """Return the ways out that the arbiter can choose from."""
        from upfloat.analysis.ways_on import find_ways_on

        ways = find_ways_on(self.entrants, self.constraints, self.adjourn)
        if ways is None:
            raise InternalError("A round was found both possible and impossible.")
        return ways


def plan_round(
    tournament: Tournament, constraints: Constraints = NO_CONSTRAINTS, *, adjourn: bool = False
) -> RoundPlan | BlockedRound:
    """Pair the next round under the constraints, or return the dead end that prevents it.

    `adjourn` is as for `pair`, and `InputError` is raised as `pair` raises it.
    """
    entrants = tournament.entrants
    try:
        if constraints == NO_CONSTRAINTS:
            return RoundPlan(entrants, constraints, pair(entrants, adjourn=adjourn))
        from upfloat.analysis.steering import pair_around, with_notes

        steered = pair_around(entrants, constraints, adjourn)
    except NoLegalPairingError as error:
        return BlockedRound(entrants, constraints, adjourn, error)
    explained = with_notes(entrants, constraints, steered)
    return RoundPlan(entrants, constraints, steered.pairing, explained)
