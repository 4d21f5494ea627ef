"""The Olympiad pairing rules of 2022 (Handbook D.02.02), whose articles are cited, and of 2010."""

from typing import TYPE_CHECKING

from upfloat.model import Tournament
from upfloat.systems.engine import Engine
from upfloat.systems.olympiad.round import pair_round, prepare_round

if TYPE_CHECKING:
    from upfloat.explaining.base import Explainer


class _OlympiadEngine(Engine):
    pair_round = staticmethod(pair_round)
    prepare_round = staticmethod(prepare_round)

    def explainer(self, position: Tournament) -> "Explainer":
        from upfloat.systems.olympiad.explainer import OlympiadExplainer

        return OlympiadExplainer(position, self)


ENGINE: Engine = _OlympiadEngine()
