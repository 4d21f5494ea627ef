"""What the desk keeps of an entry list, and which of a player's ratings it uses."""

import pytest

from tests.desk_events import Arbiter, stored
from upfloat import NationalId, NationalRating, Player, Tournament
from upfloat.desk.event import Section
from upfloat.desk.rating import official, ratings
from upfloat.desk.records.ratings import RatingRules
from upfloat.desk.setup import new_event
from upfloat.model import Details

ANN = Player(
    1,
    "Ann",
    1500,
    national_ids=(NationalId("", "A-77"),),
    national_ratings=(NationalRating("", 1432),),
    section="Juniors",
    rapid_rating=1611,
    blitz_rating=1622,
)


def started(folder, *players, federation=""):
    event = Tournament(players, total_rounds=3, details=Details(federation=federation))
    return Arbiter(folder.open(new_event.start(folder, event, "Open", "club", "Arbiter")))


def rated(arbiter):
    return {player.name: player.rating for player in arbiter.section.tournament.players}


@pytest.mark.parametrize(
    ("rules", "rating"),
    [
        (RatingRules(), 1500),
        (RatingRules(rate="rapid"), 1611),
        (RatingRules(rate="blitz"), 1622),
        (RatingRules(method="NIDOF"), 1432),
    ],
)
def test_the_rules_choose_among_the_listed_ratings_and_listing_again_changes_nothing(rules, rating):
    section = Section(1, "Open", Tournament([]), rating_rules=rules)
    player, own = official.as_entered(section, ANN)
    assert (player.rating, player.section, own.national_id, own.estimate) == (
        rating,
        "",
        "A-77",
        None,
    )
    section = ratings.with_records(section.changed(players=[player]), {1: own})
    assert official.as_entered(section, official.as_listed(section, player)) == (player, own)


def test_a_listed_rating_that_is_nobodys_official_one_is_an_estimate():
    section = Section(1, "Open", Tournament([]))
    player, own = official.as_entered(section, ANN._replace(rating=1700, fide_rating=1500))
    assert (player.rating, own.estimate, own.fide.value) == (1700, 1700, 1500)


def test_changing_the_rate_of_play_changes_to_that_rating_and_back(folder):
    only_rapid = Player(3, "Cy", rapid_rating=1200)
    arbiter = started(folder, Player(2, "Ben", 1550), ANN, only_rapid)
    arbiter("set-rating-rules", rate="rapid")
    assert list(rated(arbiter).items()) == [("Ann", 1611), ("Ben", 1550), ("Cy", 1200)]
    arbiter("set-rating-rules", rate="blitz")
    assert rated(arbiter)["Ann"] == 1622
    arbiter("edit-ratings", player=1, blitz_rating=1650)
    assert rated(arbiter)["Ann"] == 1650
    arbiter("edit-ratings", player=1, blitz_rating=None, rapid_rating=None)
    assert rated(arbiter)["Ann"] == 1500
    arbiter("set-rating-rules", rate="standard")
    assert ratings.official(arbiter.section, 1).value == 1500
    assert ratings.official(arbiter.section, 3).value is None


@pytest.mark.parametrize(
    ("listed", "of_event", "exported"), [("", "GER", "GER"), ("", "", ""), ("USA", "", "USA")]
)
def test_a_national_id_and_rating_are_taken_as_the_events_own(folder, listed, of_event, exported):
    ann = ANN._replace(
        national_ids=(NationalId(listed, "A-77"),), national_ratings=(NationalRating(listed, 1432),)
    )
    arbiter = started(folder, ann, federation=of_event)
    arbiter("set-rating-rules", method="NRO")
    player = official.with_official_data(arbiter.section).player(1)
    assert (player.rating, player.section) == (1432, "")
    assert player.national_ids == (NationalId(exported, "A-77"),)


def test_the_grade_category_paid_mark_and_note_are_edited_and_undone(folder):
    arbiter = Arbiter(stored(folder))
    before = arbiter.section.tournament.player(1)
    details = {"grade": "5b", "category": "U12", "paid": True, "note": "Leaves at four"}
    arbiter("edit-player", player=1, **details)
    assert arbiter.section.tournament.player(1) == before._replace(**details)
    arbiter("edit-player", player=1, paid=False)
    assert arbiter.section.tournament.player(1).paid is False
