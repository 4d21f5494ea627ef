"""The FIDE Dubov system, Handbook C.04.4.1, in force from 1 February 2026."""

from typing import TYPE_CHECKING

from upfloat.model import Tournament
from upfloat.systems.dubov.round import pair_round, prepare_round
from upfloat.systems.engine import Engine

if TYPE_CHECKING:
    from upfloat.explaining.base import Explainer


class _DubovEngine(Engine):
    pair_round = staticmethod(pair_round)
    prepare_round = staticmethod(prepare_round)

    def explainer(self, position: Tournament) -> "Explainer":
        from upfloat.systems.dubov.explainer import DubovExplainer

        return DubovExplainer(position, self)


ENGINE: Engine = _DubovEngine()
