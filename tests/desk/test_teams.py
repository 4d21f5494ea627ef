"""The teams of a team event, and their rosters."""

import pytest

from tests.desk_events import Arbiter, stored
from tests.team_chart import team_event
from upfloat import InputError, TeamRules, Tournament, standings
from upfloat.desk.storage.event_file import read

ROSTERS = """
Oaks:
Ann 1500
Bo 1400
Cy 1300
Elms:
Di 1900
Ed 1800
Firs:
Flo 1700
Gus 1600
Yews:
Hal 1200
Ivy 1100
"""
OAKS, ELMS, FIRS, YEWS = 1, 2, 3, 4


@pytest.fixture
def arbiter(folder):
    empty = Tournament([], team_rules=TeamRules(2), total_rounds=3, initial_colour="white")
    arbiter = Arbiter(stored(folder, empty))
    arbiter("add-teams", text=ROSTERS)
    yield arbiter
    assert read(arbiter.file.path).event == arbiter.file.state().event


def rosters(arbiter):
    event = arbiter.section.tournament
    return [
        " ".join([team.name, *(event.player(it).name for it in team.players)])
        for team in event.teams
    ]


def play(arbiter):
    """With line-ups, which the stored event is started afresh to have."""
    arbiter.start_round()
    event = arbiter.section.tournament
    results = {match.white: ["1-0", "1-0"] for match in event.round(1).matches}
    return event.with_match_results(1, results)


def test_until_the_start_teams_are_seeded_by_their_rosters(arbiter):
    assert rosters(arbiter) == ["Elms Di Ed", "Firs Flo Gus", "Oaks Ann Bo Cy", "Yews Hal Ivy"]
    arbiter("add-player", team=YEWS, name="Jo", rating=2700)
    arbiter("place-player", player=10, team=YEWS, place=1)
    arbiter("place-player", player=4, team=OAKS)
    arbiter("edit-team", team=FIRS, name="Pines")
    arbiter("remove-player", player=2)
    assert rosters(arbiter) == ["Yews Jo Hal Ivy", "Oaks Ann Cy Di", "Pines Flo Gus", "Elms Ed"]
    with pytest.raises(InputError, match="which team"):
        arbiter("add-player", name="Stray")


def test_a_team_is_removed_with_its_players_and_all_that_names_it(arbiter):
    arbiter("book-bye", player=OAKS, round=2)
    arbiter("keep-apart", players=(OAKS, ELMS))
    arbiter("fix-table", player=OAKS, table=4)
    arbiter("adjust-score", player=OAKS, points="1")
    arbiter("remove-team", team=OAKS)
    event = arbiter.section.tournament
    assert len(event.players) == 6
    assert event.rounds == event.forbidden == event.team_adjustments == ()
    assert not arbiter.section.fixed_tables


def test_teams_share_byes_late_entry_withdrawal_and_penalties(arbiter):
    arbiter("keep-apart", players=(ELMS, OAKS))
    assert {ELMS, OAKS} not in [set(it[:2]) for it in arbiter.start_round().matches]
    arbiter("add-team", name="Ashes", strength=1750, missed="half-point")
    assert "has no opponent" in arbiter("withdraw", player=YEWS).notes[0]
    arbiter("book-bye", player=FIRS, round=2)
    arbiter("adjust-score", player=5, points="-1", game_points="0.5")
    event = arbiter.section.tournament
    assert [event.teams[it].name for it in event.entrants.to_be_paired(2)] == [
        "Elms",
        "Ashes",
        "Oaks",
    ]
    assert event.team_scores()[5] == (0, 1.5)
    arbiter("readmit", player=YEWS)
    assert arbiter.section.tournament.team(YEWS).last_round is None


def test_after_play_a_reserve_can_move_but_no_other_and_the_numbers_stay(arbiter, folder):
    played = Arbiter(stored(folder, play(arbiter), name="Played"))
    with pytest.raises(InputError, match="cannot change teams"):
        played("place-player", player=1, team=ELMS)
    for action, fields in ("remove-player", {"player": 1}), ("remove-team", {"team": OAKS}):
        with pytest.raises(InputError, match="cannot be removed"):
            played(action, **fields)
    played("place-player", player=3, team=ELMS)
    played("add-player", team=YEWS, name="Jo", rating=2700)
    assert (
        "Earlier line-ups do not change"
        in played("place-player", player=2, team=OAKS, place=1).notes[0]
    )
    assert rosters(played) == ["Elms Di Ed Cy", "Firs Flo Gus", "Oaks Bo Ann", "Yews Hal Ivy Jo"]
    played("withdraw", player=4, is_member=True)
    event = played.section.tournament
    assert (event.player(4).last_round, event.team(4).last_round) == (1, None)


def test_an_olympiad_roster_keeps_the_board_prizes_unless_it_is_corrected(folder):
    event = team_event(4, "1 * 3, 4 * 2", roster=6, system="olympiad")
    arbiter = Arbiter(stored(folder, event.with_match_results(1, {1: ["1-0"] * 4, 4: "2-2"})))
    for player, place in (11, 2), (15, 1):
        with pytest.raises(InputError, match="board prizes"):
            arbiter("place-player", player=player, team=1, place=place)
    arbiter("place-player", player=16, team=1, place=5)  # neither reserve has played
    arbiter("place-player", player=11, team=1, place=2, is_correction=True)
    assert arbiter.section.tournament.team(1).players == (12, 11, 13, 14, 16, 15)


def test_the_points_of_a_forfeited_match_stay_with_their_players_when_the_roster_changes(folder):
    event = team_event(4, "1 +- 3, 4 * 2", roster=5).with_match_results(1, {4: ["1-0"] * 4})
    arbiter = Arbiter(stored(folder, event))
    arbiter("place-player", player=15, team=1, place=1)
    table = standings(arbiter.section.tournament, individual=True)
    assert [row.player.id for row in table if row.points and row.player.id < 20] == [11, 12, 13, 14]
