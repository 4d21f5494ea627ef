"""Seeded positions for the Swiss Team system, across its options."""

from random import Random

from tests.events import _between, _one_of
from tests.team_events import team_positions
from upfloat import TeamRules


def swiss_team_positions(seed, most_teams, **options):
    rng = Random(f"rules {seed}")
    by_games = rng.random() < 0.3
    rules = TeamRules(
        _between(rng, 1, 4),
        primary="game points" if by_games else "match points",
        secondary=rng.random() < 0.6,
        preferences=_one_of(rng, ("A", "A", "B", "B", None)),
        unplayed=_one_of(rng, ({}, {}, {"pairing-allocated": (2, 1), "forfeit win": (1, 1)})),
    )
    acceleration = _one_of(rng, (None, None, "arbitrary", None if by_games else "baku"))
    options = {"rules": rules, "acceleration": acceleration, "by_hand": seed % 3 / 4} | options
    return team_positions(seed, most_teams, system="swiss-team", **options)
