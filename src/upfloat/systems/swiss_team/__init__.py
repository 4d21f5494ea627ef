"""The FIDE Swiss Team system, Handbook C.04.6, in force from 1 February 2026."""

from typing import TYPE_CHECKING

from upfloat.model import Tournament
from upfloat.systems.engine import Engine
from upfloat.systems.swiss_team.round import pair_round, prepare_round

if TYPE_CHECKING:
    from upfloat.explaining.base import Explainer


class _SwissTeamEngine(Engine):
    pair_round = staticmethod(pair_round)
    prepare_round = staticmethod(prepare_round)

    def explainer(self, position: Tournament) -> "Explainer":
        from upfloat.systems.swiss_team.explainer import SwissTeamExplainer

        return SwissTeamExplainer(position, self)


ENGINE: Engine = _SwissTeamEngine()
