"""The FIDE Lim system, Handbook C.04.4.3, in force from 1 February 2026."""

from typing import TYPE_CHECKING

from upfloat.model import Tournament
from upfloat.systems.engine import Engine
from upfloat.systems.lim.round import pair_round, prepare_round

if TYPE_CHECKING:
    from upfloat.explaining.base import Explainer


class _LimEngine(Engine):
    pair_round = staticmethod(pair_round)
    prepare_round = staticmethod(prepare_round)

    def explainer(self, position: Tournament) -> "Explainer":
        from upfloat.systems.lim.explainer import LimExplainer

        return LimExplainer(position, self)


ENGINE: Engine = _LimEngine()
