"""Baku acceleration (C.04.7) as first published in 2016, which is what JaVaFo's -b applies."""

from upfloat.model import Scoring, Tournament
from upfloat.pairing.acceleration import baku, virtual_points

_FEWEST_ROUNDS = 9  # for which today's method still gives the same schedule


def has_original_baku(tournament: Tournament) -> bool:
    """Return whether the method applies: to nine rounds or more, scored 1, ½ and 0."""
    scoring, usual = tournament.scoring, Scoring()
    is_usual = (scoring.win, scoring.draw, scoring.loss) == (usual.win, usual.draw, usual.loss)
    return is_usual and (tournament.total_rounds or 0) >= _FEWEST_ROUNDS


def with_original_baku(tournament: Tournament, first_round: int = 1) -> Tournament:
    """Return the event with a virtual point in rounds 1 to 3, and a half in rounds 4 and 5.

    Rounds before `first_round` keep their own.
    """
    if not has_original_baku(tournament):
        return tournament
    earlier = [
        extra._replace(last_round=min(extra.last_round, first_round - 1))
        for extra in virtual_points(tournament)
        if extra.first_round < first_round
    ]
    later = [
        extra._replace(first_round=max(extra.first_round, first_round))
        for extra in baku(tournament.replace(total_rounds=_FEWEST_ROUNDS))
        if extra.last_round >= first_round
    ]
    return tournament.replace(acceleration=None, virtual_points=[*earlier, *later])
