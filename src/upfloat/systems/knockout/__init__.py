"""A knockout, in which the loser of a match is out."""

from typing import TYPE_CHECKING

from upfloat.model import Tournament
from upfloat.systems.engine import Engine, ScheduledEngine
from upfloat.systems.knockout.round import pair_round

if TYPE_CHECKING:
    from upfloat.explaining.base import Explainer


class _KnockoutEngine(ScheduledEngine):
    pair_round = staticmethod(pair_round)

    def explainer(self, position: Tournament) -> "Explainer":
        from upfloat.systems.knockout.explainer import KnockoutExplainer

        return KnockoutExplainer(position, self)


ENGINE: Engine = _KnockoutEngine()
