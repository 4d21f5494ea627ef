"""Putting sections in order, and splitting one."""

import pytest

from tests.desk_events import Arbiter, stored
from tests.several_sections import arbiter_of, enter_results, section, sections_of
from tests.wall_chart import event
from upfloat import Player
from upfloat.desk.actions.arranging import SplitPart
from upfloat.desk.errors import ConflictError
from upfloat.desk.rating import ratings
from upfloat.desk.storage import event_file
from upfloat.errors import InputError
from upfloat.model import ByeKind

CHILDREN = [
    Player(1, "Ann", 1600, grade="K", birth="2020", category="U10", sex="w", club="Elm"),
    Player(2, "Ben", 1599, grade="1st", birth="2019-12-31", category="u10", sex="m", club="Elm"),
    Player(3, "Cy", 1200, grade="2", birth="2018", category="U8", club="Oak"),
    Player(4, "Di", 1199, grade="3b", birth="2016", sex="w"),
    Player(5, "Ed", 900, grade="10", birth="2010"),
    Player(6, "Flo"),
]


@pytest.fixture
def school(folder):
    arbiter = Arbiter(stored(folder, event(CHILDREN, total_rounds=3)))
    arbiter("set-details", start_date="2027-03-06")
    return arbiter


def lists(arbiter):
    return [
        f"{own.name}: {' '.join(sorted(player.name for player in own.tournament.players))}"
        for own in sections_of(arbiter)
    ]


@pytest.mark.parametrize(
    ("by", "limits", "expected"),
    [
        ("rating", "1600, U1200", "Open: Ann|Under 1600: Ben Cy|Under 1200: Di Ed Flo"),
        ("grade", "K-1, 2–3", "Grades K–1: Ann Ben|Grades 2–3: Cy Di|Grade 10: Ed|Open: Flo"),
        ("grade", "K to 3, K-12", "Grades K–3: Ann Ben Cy Di|Grades 4–12: Ed|Open: Flo"),
        ("grade", "pre-K, 9", "Grades K–3: Ann Ben Cy Di|Grade 10: Ed|Open: Flo"),
        ("age", "8, 11", "Under 8: Ann Ben|Under 11: Cy Di|Open: Ed Flo"),
        ("category", "", "U8: Cy|U10: Ann Ben|Open: Di Ed Flo"),
        ("sex", "", "Female: Ann Di|Male: Ben|Open: Cy Ed Flo"),
        ("club", "", "Elm: Ann Ben|Oak: Cy|Open: Di Ed Flo"),
    ],
)
def test_a_split_places_everybody_and_is_one_step_to_undo(school, by, limits, expected):
    before = school.section.tournament
    applied = school("split-section", by=by, limits=limits)
    assert lists(school) == expected.split("|")
    assert event_file.read(school.file.path) == school.file.state()
    school.file.undo(applied.entry.revision, who="Arbiter")
    assert [(own.name, own.tournament) for own in sections_of(school)] == [("Open", before)]


def test_one_section_per_grade_joins_the_spellings_of_a_grade(school):
    for player, grade in (2, "3rd"), (3, "Grade 3"), (5, "Staff"):
        school("edit-player", player=player, grade=grade)
    school("split-section", by="grade")
    assert lists(school) == ["Grade K: Ann", "Grade 3: Ben Cy Di", "Staff: Ed", "Open: Flo"]


def test_groups_of_one_name_share_a_section_and_no_empty_one_is_left(school):
    names = {"1": "Small", "3": "Big", "above": "big", "": "Small"}
    parts = [SplitPart(group, name) for group, name in names.items()]
    with pytest.raises(ConflictError):
        school("split-section", by="grade", limits="1, 3", parts=parts[:3])
    school("split-section", by="grade", limits="1, 3", parts=parts)
    assert lists(school) == ["Small: Ann Ben Flo", "Big: Cy Di Ed"]


def test_byes_check_ins_ratings_and_rules_move_with_the_players(school):
    school("book-bye", player=3, round=2)
    school("check-in", player=4, round=1)
    school("keep-apart", players=(1, 2, 3, 4))
    rating = ratings.of(school.section, 3)
    school("split-section", by="grade", limits="1, 3")
    small, middle, *_others = sections_of(school)
    ids = {player.name: player.id for player in middle.tournament.players}
    assert middle.tournament.round(2).byes == ((ids["Cy"], ByeKind.HALF_POINT),)
    assert middle.checked_in == {ids["Di"]: 1}
    assert ratings.of(middle, ids["Cy"]) == rating
    for own in small, middle:
        assert [set(rule.players) for rule in own.tournament.forbidden] == [{1, 2}]


@pytest.mark.parametrize(
    ("by", "limits", "said"),
    [
        ("rating", "", "such as 1200, 1600"),
        ("rating", "1,200.5", "such as 1200, 1600"),
        ("grade", "K to 3 and 4 to 8", "such as K-1"),
        ("grade", "K 1 2", "such as K-1"),
        ("grade", "little ones", "such as K-1"),
        ("rating", "3000", "Everybody would be in one section"),
    ],
)
def test_limits_that_split_nothing_are_refused(school, by, limits, said):
    with pytest.raises(InputError, match=said):
        school("split-section", by=by, limits=limits)


def test_a_section_that_has_begun_is_not_split(school):
    school.start_round()
    with pytest.raises(InputError, match="only before round 1"):
        school("split-section", by="club")


def test_the_order_is_stored_and_tables_follow_it_until_a_section_has_played(folder):
    arbiter = arbiter_of(folder)
    arbiter("move-section", section=3, place=1)
    arbiter("add-section", name="Dogs")
    stored_sections = event_file.read(arbiter.file.path).event.sections
    assert [own.name for own in stored_sections] == ["Cats", "Ants", "Bees", "Dogs"]
    first_tables = []
    for number in 1, 2:
        arbiter("pair-all")
        arbiter("publish-all")
        first_tables.append({own.name: own.tables(number)[0] for own in sections_of(arbiter)[:3]})
        enter_results(arbiter)
        moved = arbiter("move-section", section=2, place=number)
    assert first_tables == [{"Cats": 1, "Ants": 5, "Bees": 9}] * 2
    assert [own.id for own in sections_of(arbiter)] == [3, 2, 1, 4]
    arbiter.file.undo(moved.entry.revision, who="Arbiter")
    assert [own.id for own in sections_of(arbiter)] == [2, 3, 1, 4]


@pytest.mark.parametrize("moved", [2, 3])
def test_separate_rooms_stay_as_they_are_whichever_section_comes_first(folder, moved):
    annex = section(2, "Annex", is_first_table_chosen=True)
    arbiter = arbiter_of(folder, section(1, "Hall A"), annex, section(3, "Hall B"))
    for number in 1, 2:
        arbiter("pair-all")
        arbiter("publish-all")
        first_tables = {own.name: own.tables(number)[0] for own in sections_of(arbiter)}
        assert first_tables == {"Hall A": 1, "Annex": 1, "Hall B": 5}
        enter_results(arbiter)
        arbiter("move-section", section=moved, place=1)


def test_a_name_that_is_typed_with_a_hyphen_finds_the_section_with_a_dash(school):
    parts = [SplitPart("1"), SplitPart("3"), SplitPart("above"), SplitPart("", "grades 2-3")]
    school("split-section", by="grade", limits="K-1, 2-3", parts=parts)
    assert lists(school) == ["Grades K–1: Ann Ben", "Grades 2–3: Cy Di Flo", "Grade 10: Ed"]


@pytest.mark.parametrize("is_withdrawn", [False, True])
def test_a_player_who_has_played_moves_as_a_late_entry_and_the_games_stay(folder, is_withdrawn):
    arbiter = arbiter_of(folder)
    arbiter("pair-all")
    arbiter("publish-all")
    enter_results(arbiter)
    if is_withdrawn:
        arbiter("withdraw", section=1, player=1)
    before = sections_of(arbiter)
    with pytest.raises(InputError):
        arbiter("move-players", section=1, to=2, players=(1,))
    moved = arbiter("move-players", section=1, to=2, players=(1,), withdraw_paired=True)
    ants, bees, _cats = (own.tournament for own in sections_of(arbiter))
    assert ants.round(1) == before[0].tournament.round(1)
    assert ants.player(1).last_round == 1
    [newcomer] = (player for player in bees.players if player.name == "Ants 1")
    assert (newcomer.first_round, newcomer.last_round) == (2, None)
    arbiter.file.undo(moved.entry.revision, who="Arbiter")
    assert [own.tournament for own in sections_of(arbiter)] == [own.tournament for own in before]
