"""The FIDE Dutch system as agreed in Istanbul, C.04.3 (2012): the edition that is a procedure."""

from typing import TYPE_CHECKING

from upfloat.model import Tournament
from upfloat.systems.dutch_2012.round import pair_round, prepare_round
from upfloat.systems.engine import Engine

if TYPE_CHECKING:
    from upfloat.explaining.base import Explainer


class _Dutch2012Engine(Engine):
    pair_round = staticmethod(pair_round)
    prepare_round = staticmethod(prepare_round)

    def explainer(self, position: Tournament) -> "Explainer":
        from upfloat.systems.dutch_2012.explainer import Dutch2012Explainer

        return Dutch2012Explainer(position, self)


ENGINE: Engine = _Dutch2012Engine()
