"""The table of tie-breaks. To add one, write its function and give it a row."""

from collections.abc import Callable
from typing import NamedTuple

from upfloat.model.points import PARTS
from upfloat.ranking import encounter, opponents, opposition, own_record
from upfloat.ranking.elements import Element, Modifiers, Total, added, mean, rounded_mean
from upfloat.ranking.encounter import Group
from upfloat.ranking.sheet import Sheet


class Measure(NamedTuple):
    """One number for each player, whoever else is tied."""

    elements: Callable[[Sheet, int, Modifiers], list[Element]]
    unit: int = 1
    """How many of the elements' units make a point. 1 is for counts and ratings."""
    total: Callable[[Sheet, int, list[Element]], Total] = added
    lowest_first: bool = False


Split = Callable[[Sheet, Group, Modifiers], list[Group]]
"""An order within each tied group."""


class Tiebreak(NamedTuple):
    title: str
    article: str
    """Of C.07. Article 8 is not for round robins, and article 10 needs everybody rated."""
    rule: Measure | Split
    modifiers: str = ""
    """The letters of those that it takes."""
    heading: str = ""
    """For people, where the acronym would not do."""


TIEBREAKS = {
    "PTS": Tiebreak("Points", "", Measure(own_record.points, PARTS, own_record.score)),
    "DE": Tiebreak("Direct encounter", "6", encounter.direct_encounter, "P"),
    "WIN": Tiebreak("Number of wins", "7.1", Measure(own_record.wins)),
    "WON": Tiebreak("Games won over the board", "7.2", Measure(own_record.games_won)),
    "BPG": Tiebreak("Games played with Black", "7.3", Measure(own_record.games_with_black)),
    "BWG": Tiebreak("Games won with Black", "7.4", Measure(own_record.games_won_with_black)),
    "PS": Tiebreak("Progressive scores", "7.5", Measure(own_record.progressive_scores, PARTS), "C"),
    "REP": Tiebreak("Rounds elected to play", "7.6", Measure(own_record.rounds_elected_to_play)),
    "STD": Tiebreak("Standard points", "7.7", Measure(own_record.standard_points, PARTS)),
    "TPN": Tiebreak(
        "Pairing number",
        "7.8",
        Measure(own_record.no_rounds, total=own_record.pairing_number, lowest_first=True),
        "R",
    ),
    "BH": Tiebreak("Buchholz", "8.1", Measure(opponents.buchholz, PARTS), "CMP"),
    "AOB": Tiebreak(
        "Average of opponents' Buchholz",
        "8.2",
        Measure(opponents.opponents_buchholz, PARTS, mean),
        "F",
    ),
    "FB": Tiebreak("Fore Buchholz", "8.3", Measure(opponents.fore_buchholz, PARTS), "CMP"),
    "SB": Tiebreak("Sonneborn-Berger", "9.1", Measure(opponents.sonneborn_berger, PARTS**2), "CP"),
    "KS": Tiebreak("Koya system", "9.2", Measure(opponents.koya, PARTS), "L"),
    "ARO": Tiebreak(
        "Average rating of opponents",
        "10.1",
        Measure(opposition.opponents_ratings, total=rounded_mean),
        "CM",
    ),
    "TPR": Tiebreak(
        "Tournament performance rating",
        "10.2",
        Measure(opposition.opponents_ratings, total=opposition.performance),
    ),
    "PTP": Tiebreak(
        "Perfect tournament performance",
        "10.3",
        Measure(opposition.opponents_ratings, total=opposition.perfect_performance),
    ),
    "APRO": Tiebreak(
        "Average performance rating of opponents",
        "10.4",
        Measure(opposition.opponents_performances, total=rounded_mean),
    ),
    "APPO": Tiebreak(
        "Average perfect performance of opponents",
        "10.5",
        Measure(opposition.opponents_perfect_performances, total=rounded_mean),
    ),
    "RTNG": Tiebreak("Rating", "10.6", Measure(own_record.no_rounds, total=opposition.rating), "R"),
    "OTHER_PLAIN_BH": Tiebreak(
        "Sum of the opponents' points",
        "",
        Measure(opponents.plain_buchholz, PARTS),
        "CM",
        heading="Buchholz",
    ),
    "OTHER_PLAIN_SB": Tiebreak(
        "Points of the opponents beaten, and half of those drawn with",
        "",
        Measure(opponents.plain_sonneborn_berger, PARTS**2),
        heading="S-Berger",
    ),
    "OTHER_PLAIN_DE": Tiebreak(
        "Games between the tied players if all have met",
        "",
        encounter.plain_encounter,
        heading="Direct",
    ),
}
