"""The `club` Swiss system, in which colours never change who meets whom."""

from typing import TYPE_CHECKING

from upfloat.model import Tournament
from upfloat.pairing.informal import prepare_round
from upfloat.systems.club.round import pair_round
from upfloat.systems.engine import Engine

if TYPE_CHECKING:
    from upfloat.explaining.base import Explainer


class _ClubEngine(Engine):
    pair_round = staticmethod(pair_round)
    prepare_round = staticmethod(prepare_round)

    def explainer(self, position: Tournament) -> "Explainer":
        from upfloat.systems.club.explainer import ClubExplainer

        return ClubExplainer(position, self)


ENGINE: Engine = _ClubEngine()
