"""The interface of a pairing system. Each package declares one `ENGINE: Engine`."""

from typing import TYPE_CHECKING, NoReturn, Protocol

from upfloat.errors import InternalError
from upfloat.model import Tournament
from upfloat.model.pairing import Pins
from upfloat.pairing.solver import Solver

if TYPE_CHECKING:
    from upfloat.explaining.base import Explainer


class Engine(Solver, Protocol):
    """A system's solver, together with its explanation."""

    def explainer(self, position: Tournament) -> "Explainer":
        """Return the explainer of the next round. Import it in here, so that pairing need not."""

    def inputs(self, position: Tournament) -> tuple[object, ...]:
        """Return whatever the next round depends on beyond what every system may read.

        Every system may read the players' order and ratings, the results, the byes and the
        settings. The desk stores a digest of the `repr`, to know when a draft is out of date.
        """
        return ()


class ScheduledEngine(Engine, Protocol):
    """The engine of a system in which a table or a bracket says who meets whom."""

    def prepare_round(self, tournament: Tournament, pins: Pins) -> NoReturn:
        """Raise, since a schedule leaves no choice of opponents."""
        raise InternalError("A round that follows a schedule was treated as a Swiss round.")
