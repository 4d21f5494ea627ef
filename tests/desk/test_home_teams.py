"""The players of an individual event score for the right team, whatever is done at the desk."""

import pytest

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from upfloat import Player
from upfloat.desk.lists.listed import ListedEntry
from upfloat.ranking.clubs import memberships

ROSTERS = {"Oak": "Ann Cy Ed", "Elm": "Ben Di Flo"}


def row(name, team="", club=""):
    """Return a row of a list, in which the team is also the club of a player who has none."""
    return ListedEntry(name=name, team=team, club=club or team)


def started(folder, schools):
    arbiter = Arbiter(stored(folder, event([Player(1, "Gone")], system="us-chess", total_rounds=4)))
    rows = [
        row(name, team, schools.get(team, "")) for team in ROSTERS for name in ROSTERS[team].split()
    ]
    arbiter("import-list", entries=tuple(rows))
    arbiter("remove-player", player=1)
    return arbiter


@pytest.fixture
def school(folder):
    """Two teams from a list without a column of schools."""
    return started(folder, {})


@pytest.fixture
def coded(folder):
    """Two teams whose names are not those of their schools."""
    return started(folder, {"Oak": "Hill School", "Elm": "River School"})


def tournament_of(arbiter, section=1):
    return arbiter.file.state().event.section(section).tournament


def teams(arbiter, section=1):
    tournament = tournament_of(arbiter, section)
    names, homes = memberships(tournament)
    return {
        name: " ".join(sorted(tournament.player(own).name for own in homes if homes[own] == place))
        for place, name in enumerate(names)
    }


def ids(arbiter, names, section=1):
    players = tournament_of(arbiter, section).players
    return tuple(player.id for player in players if player.name in names.split())


def play_round(arbiter):
    for section in 1, 2:
        arbiter("pair-round", section=section, round=1)
        arbiter("publish-round", section=section, round=1)
        for white, black, *_ in tournament_of(arbiter, section).unfinished(1):
            board = {"section": section, "round": 1, "white": white, "black": black}
            arbiter("enter-result", result="1/2-1/2", **board)


def test_a_walk_in_scores_for_their_school(school):
    for name, club in ("Gus", "oak"), ("Hal", "Ash"), ("Ivy", ""):
        school("add-player", name=name, club=club)
    school("import-list", entries=(row("Jo", club="Elm"),))
    assert teams(school) == {"Oak": "Ann Cy Ed Gus", "Elm": "Ben Di Flo Jo", "Ash": "Hal"}


def test_a_walk_in_joins_the_team_of_their_schoolmates_or_none(coded):
    coded("add-player", name="Gus", club="Hill School")
    coded("add-player", name="Hal", club="Lake School")
    coded("edit-player", player=ids(coded, "Ben")[0], club="River Academy")
    assert teams(coded) == ROSTERS | {"Oak": "Ann Cy Ed Gus"}


def test_a_corrected_school_changes_the_team_and_is_undone(school):
    applied = school("set-player-details", players=ids(school, "Ben Di Flo"), club="Oak")
    assert teams(school) == {"Oak": "Ann Ben Cy Di Ed Flo"}
    school.file.undo(applied.entry.revision, who="Arbiter")
    assert teams(school) == ROSTERS
    school("edit-player", player=ids(school, "Ann")[0], club="")
    assert teams(school) == ROSTERS | {"Oak": "Cy Ed"}


def test_teams_follow_moves_re_entries_and_a_merge(coded):
    coded("add-section", name="Fast")
    coded("move-players", to=2, players=ids(coded, "Ann Ben"))
    assert teams(coded, 2) == {"Oak": "Ann", "Elm": "Ben"}
    play_round(coded)
    coded("reenter-player", player=ids(coded, "Cy")[0])
    coded("merge-sections", section=2, to=1)
    assert teams(coded) == ROSTERS | {"Oak": "Ann Cy Cy Ed"}


def test_a_section_that_everybody_has_left_is_empty(school):
    school("add-section", name="Other")
    school("move-players", to=2, everybody=True)
    assert (school.section.is_empty, teams(school, 2)) == (True, ROSTERS)


def test_late_entries_with_a_team_column_leave_the_other_schools_ranked(folder):
    players = [Player(1, "Ann", club="St. Mary's"), Player(2, "Ben", club="Elm")]
    arbiter = Arbiter(stored(folder, event(players, total_rounds=3)))
    arbiter("import-list", entries=(row("Cy", "St Marys"),))
    assert teams(arbiter) == {"St Marys": "Ann Cy", "Elm": "Ben"}


def test_two_windows_add_walk_ins_of_one_school(school):
    revision = school.file.state().revision
    for name in "Gus", "Hal":
        applied = school("add-player", name=name, club="Oak", revision=revision)
    assert teams(school)["Oak"] == "Ann Cy Ed Gus Hal"
    school.file.undo(applied.entry.revision, who="Arbiter")
    assert teams(school)["Oak"] == "Ann Cy Ed Gus"
