"""A stored event keeps the caller's ids, in answers, actions, errors and exports."""

import msgspec
import pytest

import upfloat
from upfloat.cli.event_file import read_section
from upfloat.desk.actions import ACTIONS
from upfloat.desk.actions.base import Id
from upfloat.desk.actions.corrections import Lineup
from upfloat.desk.output.exports import tournament_file
from upfloat.web.api.answer_shapes import DraftJson
from upfloat.web.api.own_ids import ENTRY_FIELDS, holds_ids, is_keyed_by_ids

EVENT = "/api/events/site"
IDS = ["ann", 1, "3f0c1d9a-7be2-4c11-9d55-0a6f2b7c8e90", 6]
PLAYERS = [
    {"id": own, "name": f"P{place}", "rating": 2000 - place} for place, own in enumerate(IDS)
]


def create(client, keep_ids=True, **tournament):
    tournament = {"total_rounds": 3, "initial_colour": "white"} | tournament
    body = {"name": "Site", "tournament": tournament} | ({"keep_ids": True} if keep_ids else {})
    return client.post("/api/events", json=body).json()["sections"][0]["tournament"]


def act(client, action, status=200, **fields):
    order = {"do": {"action": action, **fields}, "revision": client.get(EVENT).json()["revision"]}
    answer = client.post(f"{EVENT}/actions", json=order)
    assert answer.status_code == status, answer.text
    return answer.json()


def section(client, place=0):
    return client.get(EVENT).json()["sections"][place]


def ids(listed):
    return [entrant["id"] for entrant in listed]


def test_without_asking_the_ids_become_numbers(client):
    assert ids(create(client, keep_ids=False, players=PLAYERS)["players"]) == [1, 2, 3, 4]


@pytest.mark.parametrize("keep_ids", [True, False])
@pytest.mark.parametrize(
    ("action", "fields", "wrong"),
    [
        ("withdraw", {"player": "bo"}, "'bo'"),
        ("withdraw", {"player": 0}, "0"),
        ("pair-round", {"round": 1, "pins": [[1, -4]]}, "-4"),
        ("edit-players", {"detail": "sex", "values": {"bo": "m"}}, "'bo'"),
    ],
)
def test_an_id_that_nobody_has_is_not_called_a_wrong_shape(client, keep_ids, action, fields, wrong):
    create(client, keep_ids, players=PLAYERS)
    said = act(client, action, 422, **fields)["problems"]
    assert said == [f"There is no player or team with the id {wrong}."]


def test_a_round_is_run_with_the_callers_ids(client, folder):
    assert ids(create(client, players=PLAYERS)["players"]) == IDS
    act(client, "pair-round", round=1, pins=[[1, "ann"]])
    board = msgspec.convert(section(client)["draft"], DraftJson).boards[0]
    assert (board.white.id, board.black.id) == (1, "ann")
    act(client, "publish-round", round=1)
    act(client, "enter-result", round=1, white=1, black="ann", result="1-0")
    act(client, "enter-result", round=1, white=1, black="ann", result="0-1")
    [dispute] = section(client)["disputes"]
    assert (dispute["white"], dispute["black"]) == (1, "ann")
    leader = client.get(f"{EVENT}/1/standings").json()["standings"][0]
    assert (leader["id"], leader["name"]) == (1, "P1")
    act(client, "edit-players", detail="federation", values={"6": "CRO"})
    assert section(client)["tournament"]["players"][3]["federation"] == "CRO"
    assert "id 2" in act(client, "withdraw", 422, player=2)["problems"][0]

    event = folder.open("site").state().event
    files = [tournament_file(event, event.sections[0], format) for format in ("json", "trf")]
    exports = [upfloat.loads(file.content) for file in files]
    for export in *exports, read_section(str(folder.path / "site.upfloat"), None):
        assert [player.id for player in export.players] == IDS


def test_newcomers_have_the_id_that_is_given_or_one_that_is_free(client):
    create(client, players=PLAYERS)
    act(client, "add-player", name="Q")
    act(client, "add-player", name="R")
    act(client, "add-player", name="S", id="sam")
    assert "in use" in act(client, "add-player", 422, name="T", id="ann")["problems"][0]
    assert ids(section(client)["tournament"]["players"]) == [*IDS, 5, "desk-6", "sam"]
    removal = act(client, "remove-player", player="sam")
    client.post(f"{EVENT}/undo", json={"entry": removal["revision"]})
    act(client, "add-section", name="B")
    act(client, "move-players", players=["sam", 1], to=2)
    assert ids(section(client, 1)["tournament"]["players"]) == [1, "sam"]


def test_teams_and_players_may_share_an_id(client):
    teams = [
        {"id": 7, "name": "Lions", "players": [{"id": "ann"}]},
        {"id": "owls", "name": "Owls", "players": [{"id": 7, "name": "Bo"}]},
    ]
    create(client, teams=teams, team_rules={"boards": 1})
    act(client, "add-team", name="Bees", id="bees")
    act(client, "add-player", name="Cy", team="bees", id="cy")
    act(client, "add-player", name="Di", team=7, id="di")
    rosters = {team["id"]: team["players"] for team in section(client)["tournament"]["teams"]}
    assert rosters == {7: ["ann", "di"], "owls": [7], "bees": ["cy"]}


def test_a_dead_end_names_the_callers_ids(client):
    played = {"games": [{"white": "ann", "black": 1, "result": "1-0"}]}
    create(client, players=PLAYERS[:2], rounds=[played], system="dutch")
    assert act(client, "pair-round", 422, round=2)["players"] == ["ann", 1]


@pytest.mark.parametrize("action", ACTIONS)
def test_every_field_of_ids_is_translated(action):
    fields = msgspec.structs.fields(ACTIONS[action])
    of_ids = {
        field.name for field in fields if repr(Id) in repr(field.type) or field.type == Lineup
    }
    translated = {
        name
        for name in (field.name for field in fields)
        if holds_ids(action, name) or is_keyed_by_ids(action, name) or name in ENTRY_FIELDS
    }
    assert of_ids - {"section", "to", "place", "numbers"} == translated


def test_an_extra_game_is_between_the_players_whom_the_caller_names(client):
    create(client, players=PLAYERS, system="us-chess")
    act(client, "add-extra-game", white_entry=[1, 1], black_entry=[1, "ann"], result="1-0")
    extra = section(client, 1)["tournament"]
    names = {player["id"]: player["name"] for player in extra["players"]}
    [game] = extra["rounds"][0]["games"]
    assert (names[game["white"]], names[game["black"]]) == ("P1", "P0")


def test_the_names_of_options_are_not_taken_for_ids(client):
    create(client, players=PLAYERS, system="club")
    act(client, "set-options", values={"gap": 4})
    assert section(client)["tournament"]["options"]["rematches"] == {"gap": 4}


def test_teams_that_move_keep_their_ids_and_those_of_their_players(client):
    teams = [{"id": name, "players": [f"{name}-1", f"{name}-2"]} for name in "abcd"]
    create(client, teams=teams, team_rules={"boards": 2})
    act(client, "add-section", name="B")
    act(client, "move-players", players=["b", "c"], to=2)
    rosters = {team["id"]: team["players"] for team in section(client, 1)["tournament"]["teams"]}
    assert rosters == {"b": ["b-1", "b-2"], "c": ["c-1", "c-2"]}
