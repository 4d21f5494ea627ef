"""A round robin by the Berger tables, Handbook C.05 Annex 1."""

from typing import TYPE_CHECKING

from upfloat.model import Tournament
from upfloat.systems.engine import Engine, ScheduledEngine
from upfloat.systems.round_robin.round import pair_round

if TYPE_CHECKING:
    from upfloat.explaining.base import Explainer


class _RoundRobinEngine(ScheduledEngine):
    pair_round = staticmethod(pair_round)

    def explainer(self, position: Tournament) -> "Explainer":
        from upfloat.systems.round_robin.explainer import RoundRobinExplainer

        return RoundRobinExplainer(position, self)


ENGINE: Engine = _RoundRobinEngine()
