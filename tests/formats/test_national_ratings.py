"""A player's national ids and ratings, in the library, in JSON and in a TRF."""

import pytest

from upfloat import (
    Details,
    InputError,
    NationalId,
    NationalRating,
    Player,
    Tournament,
    dumps,
    from_dict,
    loads,
    read,
    to_dict,
)
from upfloat.desk.event import Section
from upfloat.desk.rating import official
from upfloat.formats import FORMATS

ANA = Player(
    1,
    "Ana",
    2100,
    national_ids=(NationalId("USA", "12345678"),),
    national_ratings=(NationalRating("USA", 2180),),
)
BO = Player(2, "Bo", 1900)
RECORD = f"USA    1{'2180':>44}{'12345678':>16}"


def lines_of(*players, **settings):
    return dumps(Tournament(players, **settings), "trf").splitlines()


def test_a_rating_for_one_rate_of_play_comes_before_one_for_any():
    ratings = NationalRating("USA", 2180), NationalRating("USA", 2050, "rapid")
    player = ANA._replace(national_ratings=ratings)
    assert [player.national_rating("USA", rate) for rate in ("rapid", "blitz")] == [2050, 2180]
    assert (player.national_rating("CAN"), player.national_id("CAN")) == (None, "")


@pytest.mark.parametrize(
    "fields",
    [
        {"national_ids": ("12345678",)},
        {"national_ids": (NationalId("USA", "1"), NationalId("USA", "2"))},
        {"national_ids": (NationalId("USA", "a\nb"),)},
        {"national_ratings": [NationalRating("USA", 1500)]},
        {"national_ratings": (NationalRating("USA", "1500"),)},
        {"national_ratings": (NationalRating("USA", 1500, "bullet"),)},
        {"national_ratings": (NationalRating("USA", 1500), NationalRating("USA", 1600))},
    ],
)
def test_unsound_ones_are_refused(fields):
    with pytest.raises(InputError, match=r"national \w+ of player 1 \(Ana\)"):
        Tournament([ANA._replace(**fields)])


def test_json_has_version_2_only_when_it_needs_it():
    data = to_dict(Tournament([ANA, BO]))
    assert (data["version"], to_dict(Tournament([BO]))["version"]) == (2, 1)
    assert data["players"][0]["national_ids"] == [{"federation": "USA", "id": "12345678"}]
    assert data["players"][0]["national_ratings"] == [{"federation": "USA", "rating": 2180}]
    with pytest.raises(
        InputError, match=r"players\[0\].national_ids\[0\]: The key 'federation' is missing"
    ):
        from_dict({"players": [{"id": 1, "national_ids": [{"id": 7}]}]})


def test_a_trf_has_them_in_its_standard_records():
    lines = lines_of(ANA, BO)
    assert lines[-2:] == ["172 USA FIDON", RECORD]
    assert loads("\n".join(lines)) == Tournament([ANA, BO])


def test_record_172_names_the_method_that_gave_the_ratings():
    by_national = Tournament([ANA._replace(rating=2180, fide_rating=2100), BO])
    assert "172 USA NIDOF" in dumps(by_national).splitlines()
    assert loads(dumps(by_national)) == by_national


def test_they_follow_a_player_who_gets_another_number():
    ana, bo = loads("\n".join(lines_of(ANA, BO))).players
    assert RECORD.replace("USA    1", "USA    2") in lines_of(bo, ana)


@pytest.mark.parametrize("format", FORMATS)
def test_what_the_records_cannot_hold_is_still_read_back(format):
    ids = (
        NationalId("", "7"),
        NationalId("USA", "an id that is too long"),
        NationalId("Bayern", "B"),
    )
    ratings = NationalRating("USA", 2050, "rapid"), NationalRating("CAN", 1990, "standard")
    event = Tournament([ANA._replace(id="ana", national_ids=ids, national_ratings=ratings), BO])
    back = loads(dumps(event, format))
    assert (back, back.notes) == (event, ())


def test_an_edit_to_a_record_wins_over_the_comment():
    player = ANA._replace(national_ratings=(NationalRating("USA", 2180, "standard"),))
    text = "\n".join(lines_of(player, BO)).replace(RECORD, RECORD.replace("2180", "2200"))
    assert loads(text).player(1).national_rating("USA") == 2200


def test_a_record_with_more_in_it_is_kept_until_the_player_contradicts_it():
    with_region = RECORD[:53] + "NY " + RECORD[56:]
    event = loads("\n".join([*lines_of(Player(1, "Ana", 2100), BO), "172 USA FIDON", with_region]))
    assert event.players == (ANA, BO)
    assert lines_of(ANA, BO, details=event.details)[-2:] == ["172 USA FIDON", with_region]
    changed = ANA._replace(national_ratings=(NationalRating("USA", 2200),))
    assert lines_of(changed, BO, details=event.details)[-2:] == [
        "172 USA FIDON",
        RECORD.replace("2180", "2200"),
    ]


def test_those_of_another_program_are_read(shared):
    event = read(shared / "data" / "real-trf" / "trial-2025-sharly-baku.trf")
    first = event.players[0]
    assert (first.national_rating("FRA"), first.national_id("FRA")) == (2200, "D34388")


@pytest.mark.parametrize("federation", ["USA", "CAN", ""])
@pytest.mark.parametrize(
    ("rating", "fide_rating"), [(2100, None), (2180, 0), (2180, 2100), (None, None)]
)
def test_the_desk_gives_back_what_it_took_in(federation, rating, fide_rating):
    ana = ANA._replace(rating=rating, fide_rating=fide_rating)
    event = Tournament([ana, BO], details=Details(federation=federation))
    section = official.with_imported_ratings(Section(1, "Open", event))
    assert section.tournament.player(1).rating == rating
    assert official.with_official_data(section) == event
    if federation == "USA":
        assert (section.ratings[1].national.value, section.ratings[1].national_id) == (
            2180,
            "12345678",
        )


@pytest.mark.parametrize("comment", ['season "2031"', 'player 2 "Bo" "shoe_size" 7'])
def test_a_comment_with_an_unknown_key_is_called_newer(comment):
    event = loads("\n".join([*lines_of(ANA, BO), f"### upfloat {comment}"]))
    assert "a newer Upfloat wrote it" in event.notes[0]
