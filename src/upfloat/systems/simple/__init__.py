"""The `simple` Swiss system, which needs only names."""

from typing import TYPE_CHECKING

from upfloat.model import Tournament
from upfloat.model.letters import without_accents
from upfloat.pairing.informal import prepare_round
from upfloat.systems.engine import Engine
from upfloat.systems.simple.round import pair_round

if TYPE_CHECKING:
    from upfloat.explaining.base import Explainer


class _SimpleEngine(Engine):
    pair_round = staticmethod(pair_round)
    prepare_round = staticmethod(prepare_round)

    def explainer(self, position: Tournament) -> "Explainer":
        from upfloat.systems.simple.explainer import SimpleExplainer

        return SimpleExplainer(position, self)

    def inputs(self, position: Tournament) -> tuple[object, ...]:
        """Return the players' ids in the order of their names, which counts from round 2."""
        if not position.rounds_paired:
            return ()
        by_name = sorted(position.players, key=lambda player: without_accents(player.name))
        return tuple(player.id for player in by_name)


ENGINE: Engine = _SimpleEngine()
