"""Adding, numbering, correcting and removing players."""

import random

import pytest

import upfloat
from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from upfloat import Adjustment, Forbidden, InputError, Player, VirtualPoints
from upfloat.desk.errors import ConflictError
from upfloat.desk.players import finding, states
from upfloat.desk.storage.event_file import read


def rated(*ratings):
    return [Player(n, f"Player {n}", rating) for n, rating in enumerate(ratings, 1)]


def order(arbiter):
    return [player.id for player in arbiter.section.tournament.players]


@pytest.fixture
def desk(folder):
    return lambda *chart, **settings: Arbiter(stored(folder, event(*chart, **settings)))


@pytest.mark.parametrize("system", ["dutch", "club", "simple", "round-robin", "knockout"])
def test_players_typed_one_by_one_are_numbered_as_their_list_would_be(desk, system):
    chance, arbiter = random.Random(system), desk(0, system=system, total_rounds=None)
    names = chance.sample(["Åse", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"], 9)
    ratings = [None, None, *chance.choices([None, 1500, 1500, 1800], k=7)]
    for name, rating in zip(names, ratings, strict=True):
        arbiter("add-player", name=name, rating=rating)
    listed = "\n".join(f"{n} {r or ''}" for n, r in zip(names, ratings, strict=True))
    typed = upfloat.loads_typed(listed, system=system)
    assert [it.name for it in arbiter.section.tournament.players] == [
        it.name for it in typed.players
    ]
    assert read(arbiter.file.path).event == arbiter.file.state().event


def test_a_late_entry_earns_its_number_even_after_round_4_and_in_an_imported_list(desk):
    players = [it._replace(number=2 * it.id) for it in rated(*range(2000, 1000, -100))]
    arbiter = desk(players)
    for _ in range(4):
        arbiter.play_round()
    done = arbiter("add-player", name="Late", rating=1850, missed="half-point")
    after = arbiter.section.tournament
    assert done.entry.summary == "Late (3) has been added, and starts in round 5."
    assert [after.number(it) for it in order(arbiter)] == list(range(1, 12))
    assert after.scores()[11] == 2
    assert upfloat.loads(upfloat.dumps(after, "trf")) == after
    arbiter.start_round()
    assert arbiter.section.tournament.unlisted(5) == []


def test_one_player_out_of_order_does_not_mislead_a_new_one(desk):
    arbiter = desk(rated(1500, 2000, 1900, 1800))
    arbiter("add-players", text="High 2100\nMiddle 1850\nLow 1400")
    assert order(arbiter) == [5, 1, 2, 3, 6, 4, 7]


def test_a_late_entry_among_an_accelerated_group_joins_it(desk):
    stage = VirtualPoints((1, 2), 1, 1, 2)
    arbiter = desk(rated(2000, 1900, 1800, 1700), "1 1-0 2, 3 = 4", virtual_points=[stage])
    arbiter("add-players", text="Within 1950\nBelow 1850")
    assert arbiter.section.tournament.virtual_points[0].players == (1, 2, 5)


def test_a_rating_renumbers_only_until_round_4_is_paired(desk):
    arbiter = desk(rated(*range(2000, 1000, -100)))
    for _ in range(3):
        arbiter.play_round()
    done = arbiter("edit-player", player=10, rating=1950)
    assert order(arbiter)[:3] == [1, 10, 2]
    assert done.notes == ("The pairing number changes from 10 to 2.",)
    arbiter.start_round()
    done = arbiter("edit-player", player=9, rating=2500)
    assert order(arbiter)[-1] == 9
    assert "once round 4 has been paired" in done.notes[0]


def test_a_mended_name_moves_nobody_in_a_drawn_order_and_keeps_the_rest(desk):
    arbiter = desk(rated(1500, 2000, 1700), system="round-robin")
    arbiter("edit-player", player=1, name="  Ann   Lee ", federation="nor", sex="F")
    assert order(arbiter) == [1, 2, 3]
    assert arbiter.section.tournament.players[0] == Player(
        1, "Ann Lee", 1500, federation="NOR", sex="w"
    )


@pytest.mark.parametrize("system", ["round-robin", "knockout"])
def test_a_schedule_that_has_begun_keeps_its_list_and_numbers(desk, system):
    arbiter = desk(rated(1900, 1800, 1700), system=system, total_rounds=None)
    arbiter.start_round()
    with pytest.raises(InputError, match="cannot take a late entry once it has begun"):
        arbiter("add-player", name="Late")
    with pytest.raises(InputError, match="Nobody can be removed"):
        arbiter("remove-player", player=1)
    arbiter("edit-player", player=3, rating=2400)
    assert order(arbiter) == [1, 2, 3]


def test_the_rounds_of_a_round_robin_follow_its_size(desk):
    arbiter = desk(4, system="double-round-robin", total_rounds=6)
    arbiter("add-player", name="Fifth")
    assert arbiter.section.tournament.total_rounds == 10
    arbiter("remove-player", player=1)
    assert arbiter.section.tournament.total_rounds == 6


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"name": " "}, "Enter a name"),
        ({"name": "A\x07"}, "control character"),
        ({"rating": 10450}, "from 0 to 9999"),
        ({"fide_id": "12x"}, "11 digits"),
        ({"federation": "Norway"}, "three letters"),
        ({"birth": "last May"}, "a year or a date"),
        ({"first_round": 4}, "the last is round 3"),
    ],
)
def test_limits_are_checked_on_entry(arbiter, fields, words):
    with pytest.raises(InputError, match=words):
        arbiter("add-player", **{"name": "Ann"} | fields)
    assert arbiter.file.state().revision == 1


def test_a_namesake_is_added_with_a_warning(arbiter):
    arbiter("add-player", name="Núñez, José", fide_id="123456")
    [note] = arbiter("add-player", name="jose nunez").notes
    assert note.startswith("jose nunez (10) has the same name as Núñez, José (9).")
    assert "same FIDE ID" in arbiter("edit-player", player=1, fide_id="123456").notes[0]
    assert len(order(arbiter)) == 10


def test_cells_are_pasted_whole_or_not_at_all(arbiter):
    cells = "Name\tRating\tTeam\nAnn Lee\t1500\tOaks\nBo Wu\t{}\tElms\nCy Fox\t\toaks"
    with pytest.raises(InputError, match="line 3"):
        arbiter("add-players", text=cells.format("strong"))
    assert (
        arbiter("add-players", text=cells.format(1600)).entry.summary
        == "3 players have been added."
    )
    assert order(arbiter)[:3] == [10, 9, 11]
    assert [it[:3] for it in arbiter.section.tournament.teams] == [
        (1, "Oaks", (9, 11)),
        (2, "Elms", (10,)),
    ]


def test_a_pasted_name_with_a_comma_may_have_only_empty_cells_beside_it(arbiter):
    arbiter("add-players", text="Name\tRating\nLee, Ann\t1500\nIto, Flo\t")
    assert arbiter.section.tournament.player(10).name == "Ito, Flo"


def test_two_desks_add_at_once_but_cannot_overwrite_an_edit(arbiter):
    other = Arbiter(arbiter.file, "Other")
    first = arbiter("add-player", revision=1, name="Ann")
    other("add-player", revision=1, name="Bo")
    assert arbiter("add-player", revision=1, name="Ann").is_repeat
    arbiter.file.undo(first.entry.revision, who="Arbiter")
    assert order(arbiter)[8:] == [10]
    arbiter("edit-player", revision=1, player=1, rating=1500)
    with pytest.raises(ConflictError):
        other("edit-player", revision=1, player=1, rating=1600)


def test_removing_takes_every_reference_and_undo_brings_them_back(folder):
    tournament = event(
        6,
        "",
        "5 H",
        forbidden=[Forbidden((5, 1)), Forbidden((5, 2, 3))],
        virtual_points=[VirtualPoints((5,), 1, 1, 1)],
        adjustments=[Adjustment(5, 1)],
    )
    extras = {"spare": 5, "apart": ("club", (4, 5)), "checked_in": {5: 1}, "fixed_tables": {5: 2}}
    arbiter = Arbiter(stored(folder, tournament, **extras))
    before = arbiter("pair-round", round=1).state.event
    done = arbiter("remove-player", player=5)
    rest = [it for it in tournament.players if it.id != 5]
    section = arbiter.section
    assert section.tournament == event(rest, forbidden=[Forbidden((2, 3))])
    assert (section.spare, section.apart, section.draft) == (None, ("club",), None)
    assert (section.checked_in, section.fixed_tables) == ({}, {})
    assert done.notes == ("The draft of round 1 has to be paired again.",)
    assert arbiter.file.undo(done.entry.revision, who="Arbiter").state.event == before


@pytest.mark.parametrize("player", [1, 3, 5])
def test_whoever_has_been_paired_is_never_removed(desk, player):
    arbiter = desk(5, "1 * 2, 3 -+ 4, 5 U")
    with pytest.raises(InputError, match="cannot be removed"):
        arbiter("remove-player", player=player)


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("", [1, 2, 3, 4, 5]),
        ("lukasz", [1]),
        ("SØR", [1]),
        ("ann", [2, 3]),
        ("ann lee", [2]),
        ("le an", [2, 3]),
        ("obri", [4]),
        ("nette", [3]),
        ("明", [5]),
        ("4", [4]),
        ("oak", [4]),
        ("zz", []),
        ("--", [1, 2, 3, 4, 5]),
    ],
)
def test_finding_by_a_few_letters(typed, ids):
    names = ["Sørensen, Łukasz", "Lee, Ann", "Annette Leeds", "Seán O’Brien", "李明"]
    players = [Player(n, name, club="Oaks" * (n == 4)) for n, name in enumerate(names, 1)]
    assert [it.id for it in finding.find_players(event(players), typed, lambda it: it.club)] == ids


def test_the_states_in_the_list(desk):
    arbiter = desk(7, "1 * 2, 3 * 4, 5 U, 6 Z, 7 H")
    arbiter("withdraw", player=1)
    arbiter("withdraw", player=2, last_round=4)
    arbiter("book-bye", player=3, round=3, kind="full-point")
    arbiter("set-spare", player=4)
    arbiter("fix-table", player=4, table=9)
    arbiter("add-player", name="Late", first_round=3, missed="half-point")
    shown = {who: [it.text for it in own] for who, own in states.states(arbiter.section).items()}
    assert shown == {
        1: ["Withdrawn"],
        2: ["Leaves after round 4"],
        3: ["Full-point bye in round 3"],
        4: ["Spare", "Table 9"],
        5: ["Bye in round 1"],
        6: ["Absent in round 1"],
        7: ["Half-point bye in round 1"],
        8: ["Enters in round 3"],
    }
