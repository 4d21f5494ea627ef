"""The FIDE Dutch system, Handbook C.04.3, in force from 1 February 2026."""

from typing import TYPE_CHECKING

from upfloat.model import Tournament
from upfloat.systems.dutch.round import pair_round, prepare_round
from upfloat.systems.engine import Engine

if TYPE_CHECKING:
    from upfloat.explaining.base import Explainer


class _DutchEngine(Engine):
    pair_round = staticmethod(pair_round)
    prepare_round = staticmethod(prepare_round)

    def explainer(self, position: Tournament) -> "Explainer":
        from upfloat.systems.dutch.explainer import DutchExplainer

        return DutchExplainer(position, self)


ENGINE: Engine = _DutchEngine()
