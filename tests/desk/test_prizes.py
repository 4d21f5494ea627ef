import pytest

from tests.desk_events import Arbiter, stored
from tests.team_chart import team_event
from tests.wall_chart import event
from upfloat import InputError, Player
from upfloat.desk.standings.prize_list import awards, current_text
from upfloat.desk.storage.folder import Folder

PLAYERS = [Player(n, name, 2100 - 100 * n) for n, name in enumerate(["Ann", "Bo", "Cy", "Di"], 1)]
ROUNDS = "1 1-0 3, 2 1-0 4", "2 = 1, 3 1-0 4"


@pytest.fixture
def arbiter(tmp_path):
    return Arbiter(stored(Folder(tmp_path), event(PLAYERS, *ROUNDS, total_rounds=2)))


def paid(section):
    return [(row[3], row[6]) for row in awards(section).tables[0].rows]


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("100, 60", [("Ann", "80"), ("Bo", "80")]),
        ("Overall: €100, €60\n\nmethod: Hort", [("Ann", "90"), ("Bo", "70")]),
        ("100, 60\nExclude: bo", [("Ann", "100"), ("Cy", "60")]),
        ("100\nMinimum: 60\nLow = U1900: 20", [("Ann", "100"), ("Cy", "20")]),
        ("15\nUnit: 5\nExtra: 2000+: 5", [("Ann", "10"), ("Ann", "5"), ("Bo", "5")]),
    ],
)
def test_a_list_is_stored_as_typed_and_shared_out(arbiter, typed, wanted):
    arbiter("set-prizes", prizes=typed)
    assert arbiter.section.prizes == typed
    assert paid(arbiter.section) == wanted


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("\n100\nU1800: lots", r"Line 3: .*'lots' is not an amount. Enter .* or 12.50.$"),
        ("100\n50", "Line 2: “Overall” is given twice"),
        ("100\nMethod: fair", "Line 2: .*equal, hort"),
        ("100\nExclude: 2", "must name exactly one"),
        ("100\nExclude: Zed", "must name exactly one"),
        ("Method: hort", "no prizes"),
        ("€100\nU1800: $50", "mixes"),
        ("tall people: 50", "does not say who may win"),
    ],
)
def test_a_faulty_list_is_refused_and_the_old_one_stays(arbiter, typed, told):
    arbiter("set-prizes", prizes="10")
    with pytest.raises(InputError, match=told):
        arbiter("set-prizes", prizes=typed)
    assert arbiter.section.prizes == "10"


def test_prizes_are_provisional_until_the_section_is_finished(arbiter):
    arbiter("set-prizes", prizes="10")
    assert awards(arbiter.section).tables[0].rows[0][-1] == "provisional"
    arbiter("finish-section")
    assert awards(arbiter.section).tables[0].rows[0][-1] == "awarded"
    arbiter("set-prizes", prizes=" ")
    assert arbiter.section.prizes == ""


def test_prizes_can_be_announced_before_round_1_and_go_to_teams(tmp_path):
    folder = Folder(tmp_path)
    early = Arbiter(stored(folder))
    early("set-prizes", prizes="100, 50")
    assert early.section.prizes == "100, 50"
    teams = Arbiter(stored(folder, team_event(2, "1 1-3 2")))
    teams("set-prizes", prizes="100")
    assert paid(teams.section) == [("Team 2", "100")]


def test_a_list_that_waits_for_the_date_is_checked_all_the_same(arbiter):
    with pytest.raises(InputError, match="does not say who may win"):
        arbiter("set-prizes", prizes="U18: 10\ntall people: 5")


def test_the_prize_list_names_tie_breaks_as_the_standings_do(tmp_path):
    played = team_event(2, "1 1-3 2").replace(tiebreaks=["OTHER_OLYMPIAD_SB"])
    teams = Arbiter(stored(Folder(tmp_path), played))
    teams("set-prizes", prizes="100")
    footer = " ".join(awards(teams.section).footer)
    assert "Ranked after round 1 by match points, " in footer
    assert "OTHER_" not in footer


def test_a_category_by_numbers_stays_with_its_players_when_they_are_renumbered(tmp_path):
    players = [Player(n, name, 2100 - 100 * n) for n, name in enumerate("ABCDEF", 1)]
    played = event(players, "1 1-0 4, 5 0-1 2, 3 1-0 6", total_rounds=3)
    arbiter = Arbiter(stored(Folder(tmp_path), played))
    arbiter("set-prizes", prizes="Local = Numbers 3, 5: 20, 3")
    late_entry = arbiter("add-player", name="Star", rating=2500)
    assert current_text(arbiter.section) == "Local = Numbers 4, 6: 20, 3"
    assert paid(Arbiter(Folder(tmp_path).open("test-open")).section) == [("C", "20"), ("E", "3")]
    arbiter("set-prizes", prizes="Local = numbers 4, 6: 30, 3")
    arbiter.file.undo(late_entry.entry.revision, who="Arbiter")
    assert current_text(arbiter.section) == "Local = numbers 3, 5: 30, 3"
    assert paid(arbiter.section) == [("C", "30"), ("E", "3")]


def test_the_number_of_a_removed_player_passes_to_nobody(tmp_path):
    arbiter = Arbiter(stored(Folder(tmp_path), event(PLAYERS, total_rounds=2)))
    arbiter("set-prizes", prizes="numbers 2 4: 20")
    arbiter("remove-player", player=2)
    assert current_text(arbiter.section).split() == ["numbers", "3:", "20"]
