"""The history's words for facts that are records of their own."""

import pytest

from upfloat import Ties
from upfloat.desk.records.fide import FideMode, Incident
from upfloat.desk.records.hall import Claim
from upfloat.desk.records.ratings import PlayerRatings, Rating, RatingRules
from upfloat.desk.records.reporting import Reporting, Sent
from upfloat.desk.storage.differences import differences
from upfloat.desk.storage.facts import changes
from upfloat.model.system import SYSTEMS

SENT = Sent("2027-01-31", "Ann", 1, 3, False, "001 the whole file")


@pytest.mark.parametrize(
    ("change", "what", "new"),
    [
        ({"fide_mode": FideMode()}, "FIDE mode", "On"),
        ({"fide_mode": FideMode(3)}, "FIDE mode", "Left after round 3"),
        ({"incidents": {1: Incident("x", 6, 1, "Done.", "Ann")}}, "Log of FIDE mode", "Done."),
        ({"sent": {1: SENT}}, "Rating report issued", "Rounds 1 to 3, on 2027-01-31"),
        ({"no_half_byes": (2, 3)}, "No half-point byes", "Player 2; Player 3"),
        (
            {"rating_rules": RatingRules(equals="lots", draw=77)},
            "Rules for ratings: Order of players with equal ratings",
            "Lots",
        ),
        (
            {"ratings": {2: PlayerRatings(Rating(1900, "rapid"))}},
            "Player 2: Ratings",
            "FIDE rating: Rating: 1900 · List: rapid",
        ),
        (
            {"claims": {1: Claim(1, 1, 5, "1/2-1/2")}},
            "Player 1: Report by phone",
            "Round: 1 · White: Player 1 · Black: Player 5 · Result: ½-½",
        ),
        (
            {"reporting": Reporting(start_positions=((1, 518),))},
            "Rating report: Start positions",
            "Round 1: position 518",
        ),
        ({"ties": Ties(ratings=((2, 2100),))}, "Ties: Ratings", "Player 2: 2100"),
        ({"ties": Ties(expelled=(2,))}, "Ties: Expelled", "Player 2"),
        ({"tiebreaks": ["BH/C1"]}, "Tie-breaks", "Buchholz, without the lowest (C.07 8.1)"),
        ({"system": "dubov"}, "Pairing system", SYSTEMS["dubov"].title),
        ({"apart": ("club",)}, "Kept apart if possible", "Players from the same club"),
        ({"lots": 5}, "Shuffle round 1", "5"),
    ],
)
def test_a_fact_is_told_in_words_and_no_seed_is_shown(arbiter, change, what, new):
    before, section = arbiter.file.state().event, arbiter.section
    is_own = change.keys() <= {*section._fields}
    section = section._replace(**change) if is_own else section.changed(**change)
    after = before.with_section(section)._replace(lots=12345)
    told = differences(arbiter.file, after, changes(before, after))
    assert [(it.what, it.new) for it in told] == [(what, new)]


def test_a_bye_that_becomes_another_kind_is_told(arbiter):
    arbiter("book-bye", player=2, round=1, kind="half-point")
    arbiter("book-bye", player=2, round=1, kind="zero-point")
    event, revision = arbiter.file.state()
    told = differences(arbiter.file, event, arbiter.file.changes(revision))
    assert list(told) == [("Round 1, Player 2: Bye", "Half-point bye", "Absent")]
