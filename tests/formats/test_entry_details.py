"""Which files keep what an entry list says of a player, and which must never have it."""

import pytest

from upfloat import InputError, NationalId, NationalRating, Player, Tournament
from upfloat.formats.json.reader import read_json
from upfloat.formats.json.writer import write_json
from upfloat.formats.trf.rating_file import write_report
from upfloat.formats.trf.reader import read_trf
from upfloat.formats.trf.writer import write_trf

ANN = Player(
    1,
    "Ann",
    1500,
    national_ids=(NationalId("", "A-77"),),
    national_ratings=(NationalRating("", 1432),),
    grade="5b",
    category="Cadets",
    section="Juniors",
    paid=True,
    note="Nut allergy",
    rapid_rating=1611,
    blitz_rating=1622,
)
EVENT = Tournament([ANN, Player(2, "Ben")], total_rounds=3)


def test_json_keeps_everything_and_writes_only_what_is_set():
    text = write_json(EVENT)
    assert read_json(text).players == EVENT.players
    assert text.count('"paid"') == text.count('"grade"') == 1


@pytest.mark.parametrize("trf16", [False, True])
def test_a_trf_keeps_everything_but_the_note_and_the_paid_mark(trf16):
    text = write_trf(EVENT, trf16)
    assert "allergy" not in text
    assert "paid" not in text
    assert read_trf(text).players[0] == ANN._replace(note="", paid=False)


def test_a_rating_report_has_none_of_the_entry_details():
    text = write_report(EVENT)
    for private in "5b", "Cadets", "Juniors", "paid", "allergy", "1611", "1622":
        assert private not in text


@pytest.mark.parametrize(
    ("detail", "problem"),
    [
        ({"grade": 5}, "grade of player 1"),
        ({"note": "two\nlines"}, "note of player 1"),
        ({"paid": "yes"}, "True or False"),
        ({"rapid_rating": -1}, "rating -1"),
        ({"blitz_rating": "fast"}, "rating 'fast'"),
    ],
)
def test_a_bad_entry_detail_is_refused(detail, problem):
    with pytest.raises(InputError, match=problem):
        Tournament([Player(1, "Ann", **detail)])
