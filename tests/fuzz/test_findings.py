"""What fuzzing, the limits and files from spreadsheets have shown, each with the right value."""

import json
import re
from fractions import Fraction
from io import BytesIO
from itertools import permutations

import pytest

from fuzz.situations import event_in
from fuzz.targets import workbook_of
from upfloat import (
    Adjustment,
    InputError,
    LimitError,
    VirtualPoints,
    dumps,
    loads,
    loads_typed,
    pair,
    read_entry_list,
)
from upfloat.desk.results import result_sheet
from upfloat.desk.storage import event_file, facts
from upfloat.formats.prize_list import read_prize_list
from upfloat.formats.prizes import read_category
from upfloat.formats.trf import reader, scoring
from upfloat.model import Board, Bye, ByeKind, Pairing
from upfloat.ranking.time_control import read_time_control
from upfloat.reports.typed import as_typed

FOUR = "".join(f"001 {number:4}      Player {number}\n" for number in range(1, 5))


def names(event):
    return [player.name for player in event.players]


@pytest.mark.parametrize("error", ["#DIV/0!", "#N/A", "#REF!", "#NAME?", "#NV", "#¡VALOR!"])
def test_a_failed_formula_is_not_taken_for_a_comment(error):
    with pytest.raises(InputError, match="line 2: A formula has failed"):
        loads_typed("Ana\nBen", f"Round,White,Black,Result\n{error},Ana,Ben,1-0")
    with pytest.raises(InputError, match="line 3: A formula has failed"):
        loads_typed(f"No;Name\n1;Ana\n{error};Ben")
    with pytest.raises(InputError, match=r"line 3: .* is no name"):
        loads_typed(f"No;Name\n1;Ana\n2;{error}")
    filled_down = f"Name;Rating\nAna;1850\n#Ben;1700\n{error};{error}\n{error};0"
    assert names(loads_typed(filled_down)) == ["Ana"]


def test_a_name_that_would_be_skipped_in_the_results_is_refused():
    with pytest.raises(InputError, match=r'line 2: "\+" is no name'):
        loads_typed("Ana, 1700\n+, 1600")


def test_odd_names_are_not_taken_for_another_kind_of_file():
    assert names(loads_typed("{Ana}\nBen")) == ["{Ana}", "Ben"]
    with pytest.raises(InputError, match="a whole tournament"):
        loads_typed('{"players": ["Ana"]}')


@pytest.mark.parametrize("text", ["Ana\nBen\n{name} %s", "Ana\nBen\nMember\n"])
def test_a_heading_among_the_players_is_left_out_with_a_note(text):
    event = loads_typed(text, system="simple")
    assert names(event) == ["Ana", "Ben"]
    [note] = event.notes
    assert note.startswith("Players, line 3:")
    assert note.endswith("is taken for a heading.")


@pytest.mark.parametrize(
    ("listed", "system"),
    [("Ana\nAbsent", "simple"), ("Lions\nAdvance", "swiss-team"), ("Lions\nAway", "swiss-team")],
)
def test_our_own_lines_are_read_back_when_a_name_is_also_a_word(listed, system):
    event = loads_typed(listed, system=system, total_rounds=1).replace(initial_colour="white")
    again = loads_typed(listed, as_typed(event, pair(event)), system=system)
    assert [game[:2] for game in again.entrants.unfinished(1)] == [(1, 2)]


def test_our_own_lines_are_read_back_when_a_sheet_has_curly_quotation_marks():
    rows = (f'<row><c t="str"><v>{name}</v></c></row>' for name in ("“Al” Berg", "Bo „B“ Li"))
    listed = workbook_of(f"<worksheet><sheetData>{''.join(rows)}</sheetData></worksheet>".encode())
    event = loads_typed(listed)
    lines = as_typed(event, Pairing("simple", 1, (Board(1, 2, 1),), None))
    assert [game[:2] for game in loads_typed(listed, lines).unfinished(1)] == [(2, 1)]


@pytest.mark.parametrize("header", ["", "Round,Board,White,Black,Result"])
@pytest.mark.parametrize(("heading", "system"), [("Name", "club"), ("Team", "swiss-team")])
@pytest.mark.parametrize(
    "odd",
    [(", bye", "Bye."), ("round", "1"), ("R2", "2"), ("```x", "#Al")],
)
def test_our_own_lines_are_read_back_whatever_the_names(odd, heading, system, header):
    listed = f"No;{heading}\n1;{odd[0]}\n2;{odd[1]}\n3;Ana"
    event = loads_typed(listed, system=system, total_rounds=1)
    assert set(names(event.entrants)) == {*odd, "Ana"}
    for white, black, bye in permutations((1, 2, 3)):
        lines = as_typed(event, Pairing(system, 1, (Board(1, white, black),), bye))
        again = loads_typed(listed, header + lines, system=system).entrants
        assert [game[:2] for game in again.unfinished(1)] == [(white, black)]
        assert again.round(1).byes == (Bye(bye, ByeKind.PAIRING_ALLOCATED),)


def test_a_namesake_is_not_given_a_mark_that_makes_the_name_of_another_player():
    listed = "Name;Club;Rating\nAna;Elm;1900\nAna;Oak;1800\nAna (Elm);;1700"
    event = loads_typed(listed, system="club")
    lines = as_typed(event, Pairing("club", 1, (Board(1, 1, 3),), 2))
    assert lines.splitlines()[2] == "Ana (rated 1900), Ana (Elm), "
    assert loads_typed(listed, lines, system="club").round(1).games[0][:2] == (1, 3)


@pytest.mark.parametrize("name", ["#N/A", "*"])
def test_a_team_whose_lines_would_be_skipped_is_refused(name):
    with pytest.raises(InputError, match=r"line 3: .* is no name"):
        loads_typed(f"No;Team\n1;Lions\n2;{name}", system="swiss-team")


@pytest.mark.parametrize("text", ["Section;Name\nOpen", "Name;Shirt\n;XL", "Name;Rating\nTotal;9"])
def test_a_list_whose_rows_name_nobody_is_refused(text):
    with pytest.raises(InputError, match=r"There (are no names in it|is no name)"):
        read_entry_list(BytesIO(text.encode()))


def test_a_rule_of_a_prize_list_that_names_nobody_is_left_out():
    listed = read_prize_list("50, 30\nAhead:\nExclude: \nAhead: Elm")
    assert (listed.ahead, listed.excluded) == (("Elm",), ())


@pytest.mark.parametrize("tables", ["[7,8]", "[7,8,null,9]", "[5,6,7,8,9]"])
def test_stored_tables_that_do_not_fit_their_round_are_numbered_afresh(tables):
    stored = {change.key: change.new for change in facts.changes(None, event_in("played"))}
    stored[facts.Key(1, "published", 1, 0)] = f'{{"tables":{tables}}}'
    as_stored = facts.event_of(stored)
    assert list(as_stored.section(1).tables(1)) == json.loads(tables)  # so that an undo sees them
    shown = result_sheet.tables(facts.with_tables_mended(as_stored).section(1), 1)
    assert [(table.number, table.lines[0].result) for table in shown] == [
        (number, "1-0") for number in (1, 2, 3, 4)
    ]


def test_a_period_of_no_moves_is_no_time_control():
    assert read_time_control("100/0+30") is None
    assert read_time_control("100+30").code == "6000+30"


@pytest.mark.parametrize(
    ("situation", "key", "old", "new"),
    [
        ("entry", (1, "player", 0, 4), '"id": ?4', '"id":"four"'),
        ("fide-altered", (1, "incidents", 0, 1), '"code": ?"[^"]*"', '"code":""'),
    ],
)
def test_an_event_file_that_could_not_be_saved_again_is_damaged(tmp_path, situation, key, old, new):
    made = [
        fact._replace(new=re.sub(old, new, fact.new)) if fact.key == key else fact
        for fact in facts.changes(None, event_in(situation))
    ]
    (path := tmp_path / "open.upfloat").write_bytes(event_file.new_file(made, "Arbiter", "Made."))
    with pytest.raises(InputError, match="is damaged"):
        event_file.read(path)


def test_a_name_of_punctuation_is_not_found_in_every_line():
    assert len(loads_typed("Ana\n...", "Round 1\nAna, ..., 1-0").round(1).games) == 1


def test_a_rating_is_not_rounded_past_the_limit():
    assert loads_typed("Ana; 9999,4").players[0].rating == 9999
    with pytest.raises(InputError, match="line 2: The rating of Ana"):
        loads_typed("Name; Rating\nAna; 9999,5")


def test_a_category_named_in_broken_bytes_is_refused():
    with pytest.raises(InputError, match="The name of a category"):
        read_category("Juni\udcf6r = U18: 50")


def test_a_round_robin_goes_on_after_a_round_without_a_game():
    event = loads_typed("Ana\nBen\nCara", system="round-robin").with_bye(1, 2, "zero-point")
    first = pair(event)
    assert first.boards == ()
    after = loads(dumps(event.with_pairing(first)))
    assert (pair(after).round, set(after.scores().values())) == (2, {0})


def test_json_stops_at_a_flood_of_problems():
    with pytest.raises(InputError) as caught:
        loads('{"players": [' + ",".join(['{"id": 1, "elo": 1}'] * 500) + "]}")
    *shown, last = caught.value.problems
    assert [problem[:10] for problem in shown] == [f"players[{n}]" for n in range(9)]
    assert last.startswith("There are over 100 problems.")


def test_the_limits_of_a_trf_on_lines_and_adjustments(monkeypatch):
    monkeypatch.setattr(reader, "MOST_LINES", 6)
    monkeypatch.setattr(scoring, "MOST_ADJUSTMENTS", 4)
    for_all = "299           1.0\n"
    assert len(loads(FOUR + for_all + "\n").adjustments) == 4
    with pytest.raises(LimitError, match="more than 4 bonuses"):
        loads(FOUR + for_all * 2)
    with pytest.raises(LimitError, match="more than 6 lines"):
        loads(FOUR + "\n" * 3)


def test_players_far_down_a_long_file_are_still_read():
    assert len(loads("\n" * 30_000 + FOUR).players) == 4


def test_acceleration_of_one_player_leaves_those_with_the_same_record_alone():
    event = loads(FOUR + "250       1.0 001 003    1    3\n250       0.5 002 002    2    2")
    assert event.virtual_points == (
        VirtualPoints((2,), 1, 1, 1),
        VirtualPoints((1, 3), 1, 1, 3),
        VirtualPoints((2,), Fraction(1, 2), 2, 2),
        VirtualPoints((2,), 1, 3, 3),
    )


def test_a_result_is_revalued_once_and_only_for_those_named():
    event = loads_typed("A\nB\nC\nD", "A, B, 1-0\nC, D, 1-0\nA, C, 1-0\nB, D, 0-1", system="club")
    again = loads(dumps(event) + "299 W         3.0  000    1    1    2\n299 W         2.0  002")
    assert set(again.adjustments) == {
        *(Adjustment(1, 2, 1), Adjustment(1, 2, 2)),
        *(Adjustment(1, 1, 2), Adjustment(4, 1, 2)),
    }
    assert len(again.adjustments) == 4
