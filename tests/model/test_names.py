"""The alphabetical order of names, and names that print as nothing."""

import pytest

import upfloat
from upfloat import InputError, Player, in_seeding_order
from upfloat.desk.rating.lists.index import words
from upfloat.model.letters import plain_letters
from upfloat.model.player import name_of

BLANK_NAMES = ["\u200f", "\u200b", "\u200e \u2060", "\u3164"]


def test_letters_with_a_stroke_are_numbered_with_their_base_letters():
    names = ["Zed", "Østby", "Đukić", "Łukasz", "Evans", "Moe"]
    seeded = in_seeding_order(Player(name, name, 2000) for name in names)
    assert [player.name for player in seeded] == ["Đukić", "Evans", "Łukasz", "Moe", "Østby", "Zed"]


def test_ligatures_and_letters_of_their_own_are_spelled_out():
    names = "Ærø Weiß Þór Iş\u0131k Œil Ħal Guðrún Məmmədov Ǿ"
    assert plain_letters(names) == "aero weiss thor isik oeil hal gudrun mammadov o"


def test_the_words_of_a_stored_rating_list_index_are_spelled_as_ever():
    assert words("Østby-Đukić, O’Məm\u00a0Þór") == ["ostby", "dukic", "oməm", "thor"]


def test_the_simple_system_keeps_its_order_of_names():
    results = "Zed, Al, 1-0\nØstby, Bo, 1-0\nMoe, Cy, 1-0\nPia, Di, 1-0"
    players = "Zed\nAl\nØstby\nBo\nMoe\nCy\nPia\nDi"
    event = upfloat.loads_typed(players, results, system="simple", total_rounds=3)
    boards = upfloat.pair(event).boards[:2]
    seated = [{event.player(player).name for player in board[1:]} for board in boards]
    assert seated == [{"Moe", "Pia"}, {"Zed", "Østby"}]


@pytest.mark.parametrize("name", BLANK_NAMES)
def test_a_typed_name_that_prints_as_nothing_is_refused(name):
    with pytest.raises(InputError, match="no name"):
        upfloat.loads_typed(f"Name,Rating\nAna,1500\n{name},1400\nBo,1300")


@pytest.mark.parametrize("name", BLANK_NAMES)
def test_a_stored_name_that_prints_as_nothing_counts_as_no_name(name):
    event = upfloat.from_dict({"players": [{"id": 7, "name": name}, "\u200fعلي"]})
    assert event.label(7) == "1"
    assert name_of(event.players[1]) == "\u200fعلي"
