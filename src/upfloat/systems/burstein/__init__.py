"""The FIDE Burstein system, Handbook C.04.4.2, in force from 1 February 2026."""

from typing import TYPE_CHECKING

from upfloat.model import Tournament
from upfloat.systems.burstein.round import is_seeding, pair_round, prepare_round
from upfloat.systems.engine import Engine

if TYPE_CHECKING:
    from upfloat.explaining.base import Explainer


class _BursteinEngine(Engine):
    pair_round = staticmethod(pair_round)
    prepare_round = staticmethod(prepare_round)

    def explainer(self, position: Tournament) -> "Explainer":
        from upfloat.systems.burstein.explainer import BursteinExplainer, SeedingExplainer

        if is_seeding(position):
            return SeedingExplainer(position, self)
        return BursteinExplainer(position, self)


ENGINE: Engine = _BursteinEngine()
