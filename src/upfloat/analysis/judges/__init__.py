"""A judge for each pairing system, behind one interface."""

from importlib import import_module

from upfloat.analysis.judges.base import Judge
from upfloat.model import Tournament
from upfloat.pairing import system_named

__all__ = ["Judge", "judge_of"]


def judge_of(position: Tournament) -> Judge:
    """For the next round of this position. Each judge's module has the name of its system's."""
    module = import_module(f"{__name__}.{system_named(position.system).module}")
    judge: Judge = module.SystemJudge(position)
    return judge
