"""An explainer for each pairing system, behind one interface."""

from importlib import import_module

from upfloat.explaining.base import Explainer
from upfloat.model import Tournament
from upfloat.pairing import system_named

__all__ = ["Explainer", "explainer_of"]


def explainer_of(position: Tournament) -> Explainer:
    """For the next round of this position. Each explainer's module has the name of its system's."""
    name = system_named(position.system).module
    module = import_module(f"{__name__}.{system_named(position.system).module}.explainer")
    explainer: Explainer = getattr(module, name.title().replace("_", "") + "Explainer")(position)
    return explainer
