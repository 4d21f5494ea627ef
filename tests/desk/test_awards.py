import shutil
from pathlib import Path

import pytest

import upfloat
from tests.desk_events import Arbiter, in_fide_mode, stored
from tests.paper import pages
from tests.school_event import school
from tests.team_chart import team_event
from tests.wall_chart import event
from upfloat import InputError, Player
from upfloat.desk.event import Event, Section
from upfloat.desk.hall.public import public_tournament
from upfloat.desk.output.paper import ReportRenderer
from upfloat.desk.output.printouts import PRINTOUTS
from upfloat.desk.output.printouts.job import Job
from upfloat.desk.results.effects import effects
from upfloat.desk.standings import tables
from upfloat.desk.standings.award_form import AwardForm, form_of, line_of
from upfloat.desk.standings.prize_list import competitors, prize_list_of, winners
from upfloat.desk.storage.folder import Folder
from upfloat.formats.prize_list import read_prize_list, write_prize_list

RELEASED = Path(__file__).with_name("samples") / "released"
PLAYERS = [
    Player(1, "Novak, Ana", 1500, club="Elm", grade="3", sex="w", category="A or B"),
    Player(2, "Bo King, Jr.", 1400, club="Elm", grade="2", sex="m"),
    Player(3, "Cy", 1300, club="Oak", grade="2", sex="m"),
    Player(4, "Di", club="Oak", grade="3", sex="w"),
]
PLAYED = event(PLAYERS, "1 1-0 4, 2 1-0 3", "3 0-1 1, 2 1-0 4", "1 1-0 2, 4 0-1 3", total_rounds=3)


@pytest.fixture
def arbiter(tmp_path):
    return Arbiter(stored(Folder(tmp_path), PLAYED))


def trophies(section):
    given = winners(section).prizes.trophies.given
    return [(own.name, own.winner and (own.winner.player or own.winner.club)) for own in given]


def job_of(tournament, prizes):
    section = Section(1, "Open", tournament, prizes=prizes)
    return Job(Event("Spring open", "club", (section,)), section)


def printed(name, job, paper="a4"):
    wanted = PRINTOUTS[name]
    return pages(ReportRenderer(paper=paper).render(wanted.build(job), "pdf", wanted.layout)[0])


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("Overall: 5 trophies", [(5, "trophy")]),
        ("3 Trophies, 7x medal", [(3, "trophy"), (7, "medal")]),
        ('Newcomer = category New: book; 2 "chess set"', [(1, "book"), (2, "chess set")]),
        ("Overall: 500 CUP", []),
    ],
)
def test_trophies_can_be_typed(typed, wanted):
    listed = read_prize_list(typed)
    assert [(own.places, own.item) for own in listed.trophies] == wanted
    assert read_prize_list(write_prize_list(listed)) == listed


@pytest.mark.parametrize("typed", ["500 dollars", "100 + trophy", "100, trophy x", "100 trophy 5"])
def test_money_is_never_taken_for_a_number_of_trophies(typed):
    with pytest.raises(InputError, match="Line 1"):
        read_prize_list(typed)


@pytest.mark.parametrize(
    ("fields", "typed", "wanted"),
    [
        ({"places": 2}, "Overall: 2 trophies", [1, 2]),
        ({"sex": "boys", "item": "medal"}, "Boys = boys: 1 medal", [2]),
        ({"group": "each-grade", "sex": "girls"}, "Each grade girls: 1 trophy", [1]),
        ({"group": "grade", "lowest_grade": 2}, "Grade 2 = grade 2: 1 trophy", [2]),
        (
            {"group": "grade", "lowest_grade": 0, "highest_grade": 2},
            "Grades K-2 = grade K-2: 1 trophy",
            [2],
        ),
        ({"group": "rating", "highest_rating": 1399}, "Under 1400 = U1400: 1 trophy", [3]),
        (
            {"group": "rating", "highest_rating": 1400, "with_unrated": True, "sex": "girls"},
            "Under 1401 or unrated, Girls = girls U1401 or girls unrated: 1 trophy",
            [4],
        ),
        (
            {"group": "category", "category": "A or B"},
            'A or B = category "A or B": 1 trophy',
            [1],
        ),
        ({"group": "club", "club": "Oak"}, "Oak = club Oak: 1 trophy", [3]),
        (
            {"group": "players", "players": (4,), "name": "Fair play", "item": "other"}
            | {"other_item": "Chess set"},
            'Extra: Fair play = numbers 4: 1 "Chess set"',
            [4],
        ),
        ({"group": "teams", "team_size": 2}, "Teams = teams of 2: 1 trophy", ["Elm"]),
    ],
)
def test_the_form_writes_a_line_that_opens_as_the_same_form(arbiter, fields, typed, wanted):
    arbiter("save-award", award=AwardForm(**fields))
    assert arbiter.section.prizes == typed
    assert [winner for _name, winner in trophies(arbiter.section)] == wanted
    [line] = prize_list_of(arbiter.section).trophies
    assert line_of(form_of(line, PLAYED), PLAYED) == line


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"group": "age"}, "lowest or a highest"),
        ({"group": "rating", "highest_rating": 12}, "100 or more"),
        ({"group": "age", "lowest_age": 12, "highest_age": 8}, "Swap them"),
        ({"group": "teams", "item": "money", "amounts": "50"}, "Money cannot"),
        ({"item": "money", "amounts": "3 trophies"}, "not an amount"),
        ({"name": "A = B", "sex": "girls"}, "cannot be used"),
        ({"group": "club", "club": "Ash"}, "No player has the club"),
    ],
)
def test_a_faulty_form_is_refused(arbiter, fields, told):
    with pytest.raises(InputError, match=told):
        arbiter("save-award", award=AwardForm(**fields))
    assert arbiter.section.prizes == ""


def save_each_unchanged(arbiter, section):
    listed = prize_list_of(section)
    for position, line in enumerate([*listed.trophies, *listed.money]):
        form = form_of(line, competitors(section, listed))
        arbiter("save-award", section=section.id, award=form, position=position)
    assert prize_list_of(arbiter.file.state().event.section(section.id)) == listed


def test_a_typed_list_loses_nothing_in_the_form(arbiter):
    arbiter(
        "set-prizes",
        prizes="€1.000; €62,50;\nUnder 1400 or 1450+: €30\nExtra: Top: girl = women: €5\n"
        "Local = Numbers 3, 4: €5\nMethod: hort\nMinimum: 20\nUnit: 0.50\nExclude: Cy",
    )
    save_each_unchanged(arbiter, arbiter.section)


@pytest.mark.parametrize("name", ["fide-open", "teams"])
def test_the_lists_of_released_files_lose_nothing_in_the_form(tmp_path, name):
    shutil.copy(RELEASED / f"{name}.upfloat", tmp_path)
    arbiter = Arbiter(Folder(tmp_path).open(name))
    assert arbiter.section.prizes
    for section in arbiter.file.state().event.sections:
        save_each_unchanged(arbiter, section)


def test_the_order_decides_who_keeps_which_trophy_and_can_be_undone(arbiter):
    arbiter("save-award", award=AwardForm(sex="girls"))
    arbiter("save-award", award=AwardForm())
    arbiter("set-award-rules", one_each=True)
    assert trophies(arbiter.section) == [("Overall", 1), ("Girls", 4)]
    moved = arbiter("move-award", position=1)
    assert trophies(arbiter.section) == [("Girls", 1), ("Overall", 2)]
    arbiter.file.undo(moved.entry.revision, who="Arbiter")
    arbiter("remove-award", position=0)
    assert trophies(arbiter.section) == [("Girls", 1)]


def test_a_second_window_cannot_remove_the_wrong_award(arbiter):
    seen = arbiter("set-prizes", prizes="girls: cup\nboys: cup\ngrade 2: cup").state.revision
    arbiter("remove-award", position=0)
    with pytest.raises(InputError):
        Arbiter(arbiter.file, "Deputy")("remove-award", position=1, revision=seen)
    assert [name for name, _winner in trophies(arbiter.section)] == ["boys", "grade 2"]


def test_an_exclusion_stays_with_its_player_after_a_late_entry(tmp_path):
    arbiter = Arbiter(stored(Folder(tmp_path), event(PLAYERS, "1 1-0 4, 2 = 3")))
    arbiter("set-prizes", prizes="10")
    arbiter("set-award-rules", player=1)
    arbiter("add-player", name="Star", rating=2500)
    assert arbiter.section.tournament.number(1) == 2
    assert [award.player for award in winners(arbiter.section).prizes.awards] == [2, 3]


def test_awards_are_copied_without_what_names_players(tmp_path):
    folder = Folder(tmp_path)
    first = Section(1, "A", PLAYED, prizes="3 trophies\nPet = numbers 2: book\nExclude: Cy")
    second = Section(2, "B", school(), prizes="girls: cup\nExclude: Child 7")
    arbiter = Arbiter(folder.open(folder.create(Event("E", "club", (first, second)), "Me", "New.")))
    copied = arbiter("copy-awards")
    assert copied.state.event.section(2).prizes == "Overall: 3 trophies\nExclude: Child 7"
    assert "are not copied" in copied.notes[0]
    arbiter("set-prizes", prizes="club Elm: cup")
    with pytest.raises(InputError, match="do not fit B"):
        arbiter("copy-awards")


def test_team_rules_hold_in_files_and_in_public(tmp_path):
    arbiter = in_fide_mode(Folder(tmp_path), PLAYED)
    arbiter("set-team-ranking", players_counted=1, left_out=("ELM",))
    played = arbiter.section.tournament
    kept = [public_tournament(played, {player.id: player.name for player in PLAYERS})]
    for name in "open.trf", "open.json":
        upfloat.write(played, tmp_path / name)
        kept.append(upfloat.read(tmp_path / name))
    choice = tables.Choice("clubs")
    for own in played, *kept:
        [table] = tables.report(own, tables.ranked(own, choice), choice).tables
        assert [(row[1], row[-1]) for row in table.rows] == [("Oak", "Cy (1)")]


def test_a_correction_shows_the_trophies_that_it_moves():
    before = Section(1, "Open", PLAYED, prizes="1 trophy")
    after = before._replace(tournament=PLAYED.with_results(3, {1: "0-1"}))
    gone, come = effects(before, after, 3).prizes
    assert (gone.rows[0][2], come.rows[0][2]) == ("Novak, Ana", "Bo King, Jr.")


def test_the_ceremony_ends_with_the_overall_winner():
    report = PRINTOUTS["awards"].build(job_of(PLAYED, "boys: 2 medals\n2 trophies\n€30, €20, €10"))
    assert "from its lowest place up" in report.heading[-1]
    assert [(*row[:3], row[-1]) for row in report.tables[0].rows] == [
        ("boys", "2nd", "Cy", "Medal"),
        ("boys", "1st", "Bo King, Jr.", "Medal"),
        ("Overall", "3rd", "Cy", "€ 10"),
        ("Overall", "2nd", "Bo King, Jr.", "Trophy + € 20"),
        ("Overall", "1st", "Novak, Ana", "Trophy + € 30"),
    ]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_winner_gets_one_certificate_with_all_their_awards(paper):
    job = job_of(PLAYED, "2 trophies\ngirls: medal\nTeams: cup")
    team, second, first = printed("certificates", job, paper)
    assert "Elm Ana Novak · Bo King, Jr. Winner, Teams" in team
    assert "Bo King, Jr. Elm 2nd place, Overall Spring open" in second
    assert "Ana Novak Elm 1st place, Overall Winner, girls" in first


def test_no_certificate_is_printed_while_its_winner_can_change():
    with pytest.raises(InputError, match="can still change"):
        printed("certificates", job_of(PLAYED.replace(total_rounds=4), "1 trophy"))
    with pytest.raises(InputError, match="depends on a tie"):
        printed("certificates", job_of(event(2, "1 = 2", total_rounds=1), "1 trophy"))


def test_everybody_who_came_gets_a_certificate_for_taking_part():
    sheets = printed("participation", job_of(event(PLAYERS, "1 1-0 2, 3 +- 4"), ""))
    assert len(sheets) == 3
    assert not any("Di" in sheet for sheet in sheets)


def test_a_team_gets_a_certificate_with_its_players():
    played = team_event(2, "1 * 2", roster=4, total_rounds=1)
    played = played.with_match_results(1, {1: ["1-0"] * 4})
    [sheet] = printed("certificates", job_of(played, "1 trophy"))
    assert "Team 1" in sheet
    assert sheet.count(" · ") == 3
    assert len(printed("participation", job_of(played, ""))) == 8


def test_filtered_standings_have_the_place_in_the_group_beside_the_overall_one():
    choice = tables.Choice(grade="2nd", club="elm")
    [table] = tables.report(PLAYED, tables.ranked(PLAYED, choice), choice).tables
    assert [row[:6] for row in table.rows] == [[1, 2, 2, "Bo King, Jr.", "Elm", "2"]]


def test_a_note_says_who_can_win_only_where_the_name_does_not():
    job = job_of(PLAYED, "1 trophy\neach grade: medal\ngirls: medal")
    notes = winners(job.section).prizes.trophies.notes[1:]
    assert [note.params["name"] for note in notes] == ["girls"]
