from pathlib import Path

import pytest

from upfloat.errors import LimitError
from upfloat.formats import dumps, loads, read
from upfloat.model import Bye, ByeKind, Details, Forbidden, Player, Scoring, Tournament

SAMPLES = Path(__file__).parent / "samples"
CLUB = read(SAMPLES / "version-1.json")


def records(event, code, format="trf"):
    return [line for line in dumps(event, format).split("\r\n") if line.startswith(code)]


def edited(event, old, new):
    text = dumps(event)
    assert old in text
    return loads(text.replace(old, new, 1))


def with_first_player(**changes):
    return CLUB.replace(players=[CLUB.players[0]._replace(**changes), *CLUB.players[1:]])


@pytest.mark.parametrize(("name", "format"), [("trf-2026.trf", "trf"), ("trf16.trf", "trf16")])
def test_the_samples_are_what_we_write_and_read(name, format):
    assert dumps(CLUB, format).encode() == (SAMPLES / name).read_bytes()
    assert read(SAMPLES / name) == CLUB


def test_nothing_pushes_the_columns_aside():
    event = with_first_player(name="N" * 80, title="Champion", federation="Croatia", birth="?" * 20)
    line = records(event.replace(scoring=Scoring("999.125")), "001")[0]
    assert line == f"001    1      {'N' * 33} 2105 Cro{'':25}999    1     3 w 1"


def test_ranks_are_filled_in_and_equals_share_one():
    assert [int(line[85:89]) for line in records(CLUB, "001")] == [1, 2, 5, 5, 2, 2]


def test_a_pairing_allocated_bye_is_u_whatever_it_is_worth():
    assert records(CLUB, "001")[5].endswith("0.5    2  0000 - U")
    assert records(CLUB, "BBU", "trf16") == ["BBU  0.5"]


def test_headers_are_used_only_as_specified():
    details = Details("https://example.org", "Lichess", "2020-05-10", round_dates=("2020-05-10",))
    event = CLUB.replace(details=details)
    assert records(event, ("022", "032", "042")) == ["042 2020/05/10"]
    assert records(event, "132")[0][91:] == "20/05/10"


def test_baku_is_spelt_out_and_read_back_as_baku():
    event = Tournament(
        map(Player, range(1, 11)), total_rounds=9, system="dutch", acceleration="baku"
    )
    assert records(event, ("192", "250", "###")) == [
        "192 FIDE_DUTCH_BAKU",
        "250       1.0 001 003    1    6",
        "250       0.5 004 005    1    6",
    ]
    assert records(event, "XXA", "trf16")[0] == "XXA    1  1.0  1.0  1.0  0.5  0.5"
    assert loads(dumps(event)) == event
    assert len(edited(event, "003    1    6", "003    1    5").virtual_points) == 2


def test_other_engines_are_told_of_a_withdrawal():
    event = with_first_player(last_round=1)
    assert records(event, "240") == ["240 H 002    3", "240 Z 002    1"]
    assert records(event, "001", "trf16")[0].endswith("3 w 1  0000 - Z")


def test_trf16_forbids_only_what_holds_in_the_coming_round():
    groups = [Forbidden(("ana", "bo"), 2, 2), Forbidden(("cy", "ivo"), 3, 4)]
    assert records(CLUB.replace(forbidden=groups), "XXP", "trf16") == ["XXP    1    2"]


def test_removing_the_absence_by_hand_undoes_a_withdrawal():
    event = edited(with_first_player(last_round=1), "240 Z 002    1", "")
    assert (event.player("ana").last_round, len(event.notes)) == (None, 1)
    assert event.round(2).byes == (Bye("cy", ByeKind.HALF_POINT),)


def test_a_column_edited_by_hand_wins_over_our_comment():
    event = edited(with_first_player(federation="Croatia"), "2105 Cro", "2105 SLO")
    assert (event.player("ana").federation, event.player("ana").club) == ("SLO", "Harbour")


def test_another_name_does_not_inherit_an_id():
    event = edited(CLUB, "Novak, Ana ", "Horvat, Mia")
    assert event.players[0] == Player(1, "Horvat, Mia", 2105, "WFM")
    assert event.players[1].id == "bo"


def test_scoring_edited_by_hand_wins_over_our_comment():
    event = CLUB.replace(scoring=Scoring(black_draw="0.6"), rounds=())
    assert edited(event, "W 1.0", "W 2.0").scoring == Scoring(2, pairing_allocated_bye=1)


def test_results_can_be_typed_into_our_file():
    event = Tournament([Player("a", "Ann"), Player("b", "Bo")])
    lines = dumps(event).replace("0.0    1", "1.0    1     2 w 1", 1)
    back = loads(lines.replace("0.0    1", "0.0    2     1 b 0"))
    assert (back.scores(), back.notes) == ({"a": 1, "b": 0}, ())


def test_the_largest_field():
    players = [Player(number) for number in range(1, 10_001)]
    assert len(loads(dumps(Tournament(players[:-1]))).players) == 9_999
    with pytest.raises(LimitError, match="JSON"):
        dumps(Tournament(players))
