"""The `balanced` Swiss system, which has fair colours and avoids dead ends."""

from typing import TYPE_CHECKING

from upfloat.model import Tournament
from upfloat.pairing.informal import prepare_round
from upfloat.systems.balanced.round import pair_round
from upfloat.systems.engine import Engine

if TYPE_CHECKING:
    from upfloat.explaining.base import Explainer


class _BalancedEngine(Engine):
    pair_round = staticmethod(pair_round)
    prepare_round = staticmethod(prepare_round)

    def explainer(self, position: Tournament) -> "Explainer":
        from upfloat.systems.balanced.explainer import BalancedExplainer

        return BalancedExplainer(position, self)


ENGINE: Engine = _BalancedEngine()
