"""Upfloat: exact and fast Swiss-system pairings.

The names below are the whole public library. Everything in the subpackages may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from upfloat.errors import InputError, InternalError, LimitError, NoLegalPairingError, UpfloatError
from upfloat.formats import dumps, from_dict, loads, read, to_dict, write
from upfloat.model import (
    Adjustment,
    Advance,
    Board,
    Bye,
    ByeKind,
    Colour,
    Details,
    Forbidden,
    Game,
    Match,
    Outcome,
    Pairing,
    Player,
    Result,
    Round,
    Scoring,
    Settlement,
    Team,
    TeamAdjustment,
    TeamRules,
    Ties,
    Tournament,
    VirtualPoints,
    in_seeding_order,
)
from upfloat.pairing import pair

if TYPE_CHECKING:
    from upfloat.analysis.check import Check, RoundCheck, check
    from upfloat.analysis.explain import Explanation, explain
    from upfloat.analysis.forecast import Estimate, Forecast, Prospect, forecast
    from upfloat.analysis.look_ahead import Outlook, look_ahead
    from upfloat.analysis.reasons import Group, Reason, Verdict
    from upfloat.analysis.simulate import simulate
    from upfloat.analysis.steering import Steered, steer
    from upfloat.analysis.ways_on import WaysOn, ways_on
    from upfloat.formats.typed import loads_typed, read_typed
    from upfloat.model.team_seeding import teams_in_seeding_order
    from upfloat.pairing.schedule import rounds_for
    from upfloat.ranking.card import CardRound
    from upfloat.ranking.clubs import ClubStanding, club_standings
    from upfloat.ranking.individuals import BoardStanding, board_standings
    from upfloat.ranking.norms import Norm, Norms, title_norms
    from upfloat.ranking.norms_rules import NormCondition, NormGame
    from upfloat.ranking.norms_search import NormNeed
    from upfloat.ranking.prizes import Award, Category, Prizes, award_prizes
    from upfloat.ranking.prizes_sharing import Prize
    from upfloat.ranking.ratings import RatedGame, RatingChange, Ratings, rating_changes
    from upfloat.ranking.standings import Standing, Standings, standings
    from upfloat.ranking.working import Term, Working

# Imported when first used, so that pairing a round starts quickly.
_LAZY = {
    "Outlook": "analysis.look_ahead",
    "look_ahead": "analysis.look_ahead",
    "Steered": "analysis.steering",
    "steer": "analysis.steering",
    "WaysOn": "analysis.ways_on",
    "ways_on": "analysis.ways_on",
    "Check": "analysis.check",
    "RoundCheck": "analysis.check",
    "check": "analysis.check",
    "Estimate": "analysis.forecast",
    "Forecast": "analysis.forecast",
    "Prospect": "analysis.forecast",
    "forecast": "analysis.forecast",
    "Explanation": "analysis.explain",
    "explain": "analysis.explain",
    "Group": "analysis.reasons",
    "Reason": "analysis.reasons",
    "Verdict": "analysis.reasons",
    "Award": "ranking.prizes",
    "BoardStanding": "ranking.individuals",
    "board_standings": "ranking.individuals",
    "ClubStanding": "ranking.clubs",
    "club_standings": "ranking.clubs",
    "CardRound": "ranking.card",
    "Category": "ranking.prizes",
    "Norm": "ranking.norms",
    "NormCondition": "ranking.norms_rules",
    "NormGame": "ranking.norms_rules",
    "NormNeed": "ranking.norms_search",
    "Norms": "ranking.norms",
    "Prize": "ranking.prizes_sharing",
    "Prizes": "ranking.prizes",
    "RatedGame": "ranking.ratings",
    "RatingChange": "ranking.ratings",
    "Ratings": "ranking.ratings",
    "Standing": "ranking.standings",
    "Standings": "ranking.standings",
    "Term": "ranking.working",
    "Working": "ranking.working",
    "award_prizes": "ranking.prizes",
    "loads_typed": "formats.typed",
    "rating_changes": "ranking.ratings",
    "read_typed": "formats.typed",
    "rounds_for": "pairing.schedule",
    "simulate": "analysis.simulate",
    "standings": "ranking.standings",
    "teams_in_seeding_order": "model.team_seeding",
    "title_norms": "ranking.norms",
}

__version__ = "0.1.0"

__all__ = [
    "Adjustment",
    "Advance",
    "Award",
    "Board",
    "BoardStanding",
    "Bye",
    "ByeKind",
    "CardRound",
    "Category",
    "Check",
    "ClubStanding",
    "Colour",
    "Details",
    "Estimate",
    "Explanation",
    "Forbidden",
    "Forecast",
    "Game",
    "Group",
    "InputError",
    "InternalError",
    "LimitError",
    "Match",
    "NoLegalPairingError",
    "Norm",
    "NormCondition",
    "NormGame",
    "NormNeed",
    "Norms",
    "Outcome",
    "Outlook",
    "Pairing",
    "Player",
    "Prize",
    "Prizes",
    "Prospect",
    "RatedGame",
    "RatingChange",
    "Ratings",
    "Reason",
    "Result",
    "Round",
    "RoundCheck",
    "Scoring",
    "Settlement",
    "Standing",
    "Standings",
    "Steered",
    "Team",
    "TeamAdjustment",
    "TeamRules",
    "Term",
    "Ties",
    "Tournament",
    "UpfloatError",
    "Verdict",
    "VirtualPoints",
    "WaysOn",
    "Working",
    "award_prizes",
    "board_standings",
    "check",
    "club_standings",
    "dumps",
    "explain",
    "forecast",
    "from_dict",
    "in_seeding_order",
    "loads",
    "loads_typed",
    "look_ahead",
    "pair",
    "rating_changes",
    "read",
    "read_typed",
    "rounds_for",
    "simulate",
    "standings",
    "steer",
    "teams_in_seeding_order",
    "title_norms",
    "to_dict",
    "ways_on",
    "write",
]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'upfloat' has no attribute {name!r}")
        return getattr(import_module(f"upfloat.{_LAZY[name]}"), name)
