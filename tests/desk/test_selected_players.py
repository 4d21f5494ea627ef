"""One action changes several players, all or none, and is one step to undo."""

import pytest

from tests.desk.test_teams import ROSTERS
from tests.desk_events import Arbiter, in_fide_mode, stored
from tests.wall_chart import event
from upfloat import ByeKind, InputError, TeamRules, Tournament


def test_details_that_are_left_out_stay(arbiter):
    arbiter("set-player-details", players=(1, 2), club=" Oak  School ", grade="5")
    paid = arbiter("set-player-details", players=(2, 3, 3), paid=True)
    assert paid.entry.summary == "Marked as paid: Player 2 (2) and Player 3 (3)."
    players = arbiter.section.tournament.players[:4]
    assert [(player.club, player.grade, player.paid) for player in players] == [
        ("Oak School", "5", False),
        ("Oak School", "5", True),
        ("", "", True),
        ("", "", False),
    ]


@pytest.mark.parametrize(
    ("action", "fields", "left_to_pair"),
    [
        ("set-player-details", {"category": "U12"}, 8),
        ("book-byes", {"round": 1}, 5),
        ("withdraw-players", {}, 5),
        ("remove-players", {}, 5),
    ],
)
def test_each_action_is_undone_in_one_step(arbiter, action, fields, left_to_pair):
    before = arbiter.section.tournament
    applied = arbiter(action, players=(2, 4, 6), **fields)
    assert arbiter.section.tournament != before
    assert len(arbiter.section.tournament.to_be_paired(1)) == left_to_pair
    arbiter.file.undo(applied.entry.revision, who="Arbiter")
    assert arbiter.section.tournament == before
    with pytest.raises(InputError, match="Select at least one"):
        arbiter(action, **fields)


def test_nothing_is_done_if_it_cannot_be_done_to_everybody(arbiter):
    arbiter("book-bye", player=8, round=1)
    arbiter.play_round()
    arbiter("withdraw", player=3)
    before = arbiter.section
    with pytest.raises(InputError, match="Player 1"):
        arbiter("remove-players", players=(8, 1))
    with pytest.raises(InputError, match=r"Player 3 \(3\) is not in round 2"):
        arbiter("book-byes", players=(2, 3), round=2)
    with pytest.raises(InputError, match="nobody to pair"):
        arbiter("book-byes", players=(1, 2, 4, 5, 6, 7, 8), round=2)
    assert arbiter.section == before


def test_a_second_half_point_bye_is_pointed_out_by_name_and_in_fide_mode(folder):
    arbiter = in_fide_mode(folder)
    arbiter("book-bye", player=2, round=1)
    [note] = arbiter("book-byes", players=(1, 2), round=2).notes
    assert note.startswith("Player 2 (2): ")
    assert [item for item, _level in arbiter.asked] == [34]


def test_a_round_robin_has_no_byes(folder):
    arbiter = Arbiter(stored(folder, event(4, system="round-robin")))
    with pytest.raises(InputError, match="no byes"):
        arbiter("book-byes", players=(1, 2), round=1)


def test_in_a_team_event_the_teams_are_changed(folder):
    arbiter = Arbiter(stored(folder, Tournament([], team_rules=TeamRules(2), total_rounds=3)))
    arbiter("add-teams", text=ROSTERS)
    gone, resting = arbiter.section.tournament.teams[:2]
    arbiter("book-byes", players=(resting.id,), round=2, kind="zero-point")
    arbiter("remove-players", players=(gone.id,))
    league = arbiter.section.tournament
    assert league.round(2).team_byes == ((resting.id, ByeKind.ZERO_POINT),)
    assert not {player.id for player in league.players} & set(gone.players)
