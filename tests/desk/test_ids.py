"""No id of a player, a team or a section is given twice, since phones remember them."""

import pytest

from tests.desk_events import Arbiter, stored
from upfloat.desk.setup import new_event


def undo(arbiter, applied):
    return arbiter.file.undo(applied.entry.revision, who="Arbiter")


def id_of(listed, name):
    return next(entry.id for entry in listed if entry.name == name)


@pytest.mark.parametrize("way", ["remove", "undo", "move"])
def test_a_new_player_does_not_get_the_id_of_one_who_has_gone(arbiter, way):
    arbiter("add-section", name="Minor")
    added = arbiter("add-player", name="Ana")
    if way == "undo":
        undo(arbiter, added)
    elif way == "move":
        arbiter("move-players", to=2, players=(9,))
    else:
        arbiter("remove-player", player=9)
    arbiter("add-player", name="Ben")
    assert id_of(arbiter.section.tournament.players, "Ben") == 10


def test_removals_can_be_undone_in_any_order_beside_a_newcomer(arbiter):
    first = arbiter("remove-player", player=8)
    arbiter("add-player", name="Ana")
    second = arbiter("remove-player", player=9)
    undo(arbiter, first)
    arbiter("add-player", name="Ben")
    undo(arbiter, second)
    players = arbiter.section.tournament.players
    assert [id_of(players, name) for name in ("Player 8", "Ana", "Ben")] == [8, 9, 10]


@pytest.mark.parametrize("way", ["remove", "undo"])
def test_a_new_team_and_its_players_get_new_ids(folder, way):
    listed = new_event.tournament_from_list(
        "Team\nLions\nTigers", "club", system="swiss-team", boards=2
    )
    arbiter = Arbiter(stored(folder, listed))
    added = arbiter("add-teams", text="Name\tTeam\nAna\tOwls\nBen\tOwls")
    if way == "undo":
        undo(arbiter, added)
    else:
        arbiter("remove-team", team=3)
    arbiter("add-teams", text="Name\tTeam\nCara\tBears\nDev\tBears")
    tournament = arbiter.section.tournament
    assert (id_of(tournament.teams, "Bears"), id_of(tournament.players, "Cara")) == (4, 3)


@pytest.mark.parametrize("way", ["remove", "undo"])
def test_a_new_section_does_not_get_the_id_of_one_that_has_gone(arbiter, way):
    added = arbiter("add-section", name="Minor")
    undo(arbiter, arbiter("add-player", section=2, name="Ana"))
    gone = undo(arbiter, added) if way == "undo" else arbiter("remove-section", section=2)
    arbiter("add-section", name="Junior")
    undo(arbiter, gone)
    arbiter("add-player", section=2, name="Ben")
    sections = arbiter.file.state().event.sections
    assert [id_of(sections, name) for name in ("Minor", "Junior")] == [2, 3]
    assert id_of(sections[1].tournament.players, "Ben") == 2
