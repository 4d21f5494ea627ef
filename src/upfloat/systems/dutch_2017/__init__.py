"""The FIDE Dutch system, Handbook C.04.3, in force from 1 July 2017 to 31 January 2026."""

from typing import TYPE_CHECKING

from upfloat.model import Tournament
from upfloat.systems.dutch_2017.round import pair_round, prepare_round
from upfloat.systems.engine import Engine

if TYPE_CHECKING:
    from upfloat.explaining.base import Explainer


class _Dutch2017Engine(Engine):
    pair_round = staticmethod(pair_round)
    prepare_round = staticmethod(prepare_round)

    def explainer(self, position: Tournament) -> "Explainer":
        from upfloat.systems.dutch_2017.explainer import Dutch2017Explainer

        return Dutch2017Explainer(position, self)


ENGINE: Engine = _Dutch2017Engine()
