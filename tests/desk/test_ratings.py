"""Official and tournament ratings, taking them from lists, and pairing numbers."""

import pytest

from tests.desk_events import Arbiter, in_fide_mode, stored
from tests.rating_lists import NATIONAL, ROWS, load, row, text
from tests.wall_chart import event
from upfloat.desk.rating import ratings
from upfloat.desk.rating.lists.lookup import Lists
from upfloat.desk.rating.lists.store import RatingListStore
from upfloat.desk.storage import event_file
from upfloat.errors import InputError
from upfloat.model import Player

LINKED = [
    Player(1, "Berg, Åke", 2000, fide_id="1001"),
    Player(2, "Kumar, Anil", 1600, fide_id="1004"),
    Player(3, "Lee, Ann"),
    Player(4, "Novak, Ana", fide_id="1007"),
    Player(5, "Bergman, Ida", fide_id="1002"),
]
LADDER = [Player(it, f"Player {it}", 2100 - 100 * ((it + 1) // 2)) for it in range(1, 13)]


def desk(folder, players, **settings):
    return Arbiter(stored(folder, event(players, **settings)))


def ask(folder, arbiter, question, *more):
    with RatingListStore(folder.path).open() as indexes:
        lists = Lists(indexes, arbiter.section.rating_rules)
        return list(getattr(lists, question)(arbiter.section, *more))


def refresh(folder, arbiter, number=1):
    updates = [it.update for it in ask(folder, arbiter, "proposals", number)]
    return arbiter("update-ratings", updates=updates, from_round=number)


def rated(tournament):
    return [tournament.player(it).rating for it in sorted(order(tournament))]


def order(tournament):
    return [it.id for it in tournament.players]


@pytest.fixture
def listed(folder):
    load(folder.path)
    load(folder.path, NATIONAL, "Nordic.csv")
    arbiter = desk(folder, LINKED)
    refresh(folder, arbiter)
    return arbiter


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({"method": "FIDE"}, [2105, None, None, 1640, 2410]),
        ({"method": "NRO"}, [2160, 1410, 1320, None, None]),
        ({"method": "FIDON"}, [2105, 1410, 1320, 1640, 2410]),
        ({"method": "NIDOF"}, [2160, 1410, 1320, 1640, 2410]),
        ({"method": "HBFN"}, [2160, 1410, 1320, 1640, 2410]),
        ({"method": "OTHER"}, [2105, 1410, 1320, 1640, 2410]),
        ({"method": "OTHER", "lists": ("Nordic", "standard")}, [2160, 1410, 1320, 1640, 2410]),
    ],
)
def test_each_method_gives_its_tournament_rating_and_none_changes_the_official(
    listed, rules, expected
):
    listed("set-rating-rules", **rules)
    assert rated(listed.section.tournament) == expected
    assert rated(ratings.as_rated(listed.section)) == [2105, None, None, None, 2410]
    in_order = [it.rating or 0 for it in listed.section.tournament.players]
    assert in_order == sorted(in_order, reverse=True)


def test_choosing_national_ratings_keeps_those_typed_for_players_without_a_fide_id(folder):
    arbiter = desk(folder, [LINKED[0], LADDER[1]])
    assert "1 player has no rating" in arbiter("set-rating-rules", method="NRO").notes[0]
    assert rated(arbiter.section.tournament) == [None, 2000]
    assert rated(ratings.as_rated(arbiter.section)) == [2000, None]


def test_hbfn_takes_the_fide_rating_where_that_is_higher(listed):
    listed("edit-ratings", player=1, national=2001)
    listed("set-rating-rules", method="HBFN")
    assert listed.section.tournament.player(1).rating == 2105


def test_a_rating_keeps_its_source_and_its_k_and_is_stored(folder, listed):
    section = listed.section
    assert [ratings.official(section, player).k for player in range(1, 6)] == [
        20,
        None,
        None,
        None,
        10,
    ]
    assert [ratings.mark(section, it) for it in (1, 3, 4)] == ["", "national", "estimate"]
    assert ratings.source_words(ratings.official(section, 5)).startswith("FIDE standard, 20")
    assert section.tournament.player(5)[3:9] == ("WGM", "SWE", "", "1002", "1999", "w")
    assert event_file.read(listed.file.path).event.sections[0] == section
    assert not ask(folder, listed, "proposals")


def test_an_estimate_is_never_the_official_rating_and_is_marked(listed):
    listed("edit-player", player=1, rating=2300)
    assert listed.section.tournament.player(1).rating == 2300
    assert ratings.official(listed.section, 1).value == 2105
    assert ratings.mark(listed.section, 1) == "estimate"
    listed("edit-ratings", player=1, fide=2110, estimate=None)
    assert (ratings.official(listed.section, 1).value, ratings.mark(listed.section, 1)) == (
        2110,
        "",
    )
    listed("edit-player", player=5, fide_id="1003")
    assert ratings.official(listed.section, 5).value is None
    assert listed.section.tournament.player(5).rating == 2410


def test_a_typed_rating_of_an_unrated_player_becomes_an_estimate_until_they_are_rated(folder):
    load(folder.path)
    arbiter = desk(folder, LINKED[:2])
    refresh(folder, arbiter)
    assert rated(arbiter.section.tournament) == [2105, 1600]
    assert rated(ratings.as_rated(arbiter.section)) == [2105, None]
    load(folder.path, text([row(1004, "Kumar, Anil", 1480), *ROWS[:3], *ROWS[4:]]))
    refresh(folder, arbiter)
    assert (
        rated(arbiter.section.tournament)
        == rated(ratings.as_rated(arbiter.section))
        == [2105, 1480]
    )


def test_lists_are_consulted_in_the_chosen_order(folder, listed):
    load(folder.path, "Name,Rating\nAnn Lee,1500\n", "Club.csv")
    listed("edit-ratings", player=3, national_id="")
    listed("set-rating-rules", lists=("standard", "Club", "Nordic"))
    refresh(folder, listed)
    assert rated(listed.section.tournament) == [2105, 1410, 1500, None, 2410]


def test_in_rapid_a_standard_rating_is_official_for_those_who_have_no_other(folder, listed):
    listed("set-rating-rules", rate="rapid")
    assert rated(ratings.as_rated(listed.section)) == [None] * 5
    refresh(folder, listed)
    assert rated(ratings.as_rated(listed.section)) == [2050, None, None, 1640, 2410]


def test_names_are_matched_without_guessing_between_namesakes(folder):
    load(folder.path)
    names = ["Åke Berg", "Anil Kumar", "Ana Novak", "Jörg Müller", "Nobody Here", "Kumar Kiran"]
    players = [Player(number, name) for number, name in enumerate(names, 1)]
    players += [Player(7, "Kiran Kumar"), Player(8, "Sean O'Neill", 900)]
    players += [
        Player(9, "Kumar Anil", birth="1.2.2012"),
        Player(10, "Ida Bergman", federation="FIN"),
    ]
    players += [Player(11, "Tom Roy", fide_id="1001"), Player(12, "Tom Ray", fide_id="77")]
    arbiter = desk(folder, players[:10])
    matches = [
        ([each.fide_id for each in it.candidates], it.is_sure)
        for it in ask(folder, arbiter, "matches")
    ]
    assert [candidates for candidates, is_sure in matches if is_sure] == [[1001], [1006]]
    assert [candidates for candidates, is_sure in matches if not is_sure] == [
        *([1003, 1004], [1007], [], [1005], [1005], [1008], [1004], [1002])
    ]
    doubts = ask(folder, desk(folder, players[10:]), "doubts")
    assert [(it.id, entry and entry.name) for it, entry in doubts] == [
        (11, "Berg, Ake"),
        (12, None),
    ]


def test_a_national_rating_is_taken_by_name_only_where_nobody_else_could_be_meant(folder):
    load(folder.path)
    load(folder.path, NATIONAL + "F6;Day, Eve;900;;Ely\n", "Nordic.csv")
    names = ["Ann Lee", "Tom Roy", "Anil Kumar", "Eve Day", "Day, Eve"]
    arbiter = desk(folder, [Player(number, name) for number, name in enumerate(names, 1)])
    assert [it.new.national_id for it in ask(folder, arbiter, "proposals")] == ["B2"]


def test_ratings_follow_a_player_who_is_moved_or_removed(listed):
    listed("add-section", name="B")
    listed("move-players", to=2, players=(4, 5))
    listed("remove-player", player=3)
    first, second = listed.file.state().event.sections
    assert first.ratings.keys() == {1, 2}
    assert [
        (it.name, ratings.official(second, it.id).value) for it in second.tournament.players
    ] == [*(("Bergman, Ida", 2410), ("Novak, Ana", None))]


def test_a_long_event_holds_ratings_by_round_and_keeps_the_first(folder, listed):
    listed.play_round()
    load(folder.path, text([row(1001, "Berg, Ake", 2450, fed="SWE", k=10), *ROWS[1:]]))
    with pytest.raises(InputError, match="30 days"):
        refresh(folder, listed, 2)
    listed("set-rating-rules", is_long=True)
    before = listed.section.tournament
    refresh(folder, listed, 2)
    listed("edit-ratings", player=1, fide=2470, from_round=4)
    section = listed.section
    assert [ratings.official(section, 1, it).value for it in range(1, 6)] == [
        2105,
        2450,
        2450,
        2470,
        2470,
    ]
    assert (ratings.periods(section), ratings.official(section, 1, 2).k) == ([1, 2, 4], 10)
    assert (section.tournament, ratings.in_round(section, 3).player(1).rating) == (before, 2450)


def test_equal_players_can_be_ordered_otherwise_than_by_name(folder):
    players = [Player(it, "ZYXWVUTS"[it - 1], 1500, fide_id=str(it * 5 % 11)) for it in range(1, 9)]
    arbiter, orders = desk(folder, players), []
    for equals in "fide-id", "name", "entry", "lots", "name", "lots":
        arbiter("set-rating-rules", equals=equals)
        orders.append(order(arbiter.section.tournament))
    assert orders[:3] == [
        [7, 5, 3, 1, 8, 6, 4, 2],
        [8, 7, 6, 5, 4, 3, 2, 1],
        [1, 2, 3, 4, 5, 6, 7, 8],
    ]
    assert orders[3] == orders[5] not in orders[:3]
    arbiter("add-player", name="A", rating=1500)
    assert [it for it in order(arbiter.section.tournament) if it != 9] == orders[3]


def test_numbers_are_exchanged_and_regenerated_until_round_4_is_paired(folder):
    arbiter = desk(folder, LADDER)
    with pytest.raises(InputError, match="ratings are equal"):
        arbiter("exchange-numbers", player=2, other=3)
    for _ in range(3):
        arbiter.play_round()
    games = arbiter.section.tournament.rounds
    arbiter("exchange-numbers", player=3, other=4)
    assert order(arbiter.section.tournament)[:4] == [1, 2, 4, 3]
    arbiter("renumber")
    assert order(arbiter.section.tournament)[:4] == [1, 2, 3, 4]
    arbiter("edit-ratings", player=12, fide=2500)
    assert (order(arbiter.section.tournament)[0], arbiter.section.tournament.rounds) == (12, games)
    arbiter.start_round()
    fixed = order(arbiter.section.tournament)
    for action, fields in ("renumber", {}), ("exchange-numbers", {"player": 3, "other": 4}):
        with pytest.raises(InputError, match="round 4"):
            arbiter(action, **fields)
    arbiter("edit-ratings", player=11, fide=2600)
    arbiter("set-rating-rules", equals="lots")
    assert order(arbiter.section.tournament) == fixed


@pytest.mark.parametrize("has_begun", [False, True])
def test_in_fide_mode_a_change_of_numbers_is_confirmed(folder, has_begun):
    arbiter = in_fide_mode(folder, event(LADDER))
    arbiter("edit-player", player=1, rating=1000)
    assert not arbiter.asked
    if has_begun:
        arbiter.play_round()
    for action, fields in ("exchange-numbers", {"player": 3, "other": 4}), ("renumber", {}):
        arbiter(action, **fields)
        assert [level for _item, level in arbiter.asked] == [3]


def test_an_undo_leaves_no_rating_that_disagrees_with_its_record(listed):
    changed = listed("set-rating-rules", method="NRO")
    listed("add-player", name="Later", rating=1500)
    listed("edit-ratings", player=6, fide=1700)
    with pytest.raises(InputError):
        listed.file.undo(changed.entry.revision, who="Arbiter")


def test_a_late_entrant_gets_the_number_that_is_earned_even_after_round_4(folder):
    arbiter = desk(folder, LADDER)
    for _ in range(4):
        arbiter.play_round()
    arbiter("edit-player", player=1, rating=1000)  # too late to move them
    arbiter("add-player", name="Late", rating=1850)
    arbiter("add-player", name="Titled", rating=1900, title="FM")
    assert order(arbiter.section.tournament) == [1, 2, 14, 3, 4, 13, *range(5, 13)]


def test_a_round_robin_that_is_numbered_by_hand_is_not_reordered_by_a_rating(folder):
    arbiter = desk(folder, LADDER[:4], system="round-robin", total_rounds=3)
    arbiter("exchange-numbers", player=1, other=4)
    arbiter("edit-ratings", player=3, fide=2700)
    assert order(arbiter.section.tournament) == [4, 2, 3, 1]
