"""Real documents and answers fit the shapes from which the OpenAPI description is made."""

import json
import re
from pathlib import Path

import msgspec
import pytest

import upfloat
from tests.team_chart import team_event
from upfloat import to_dict
from upfloat.cli import main
from upfloat.web.api import answer_shapes, shapes, tournament_shape
from upfloat.web.api.tournament_shape import TournamentJson

FILE = "examples/harbour-open.trf"
OPEN = upfloat.read(FILE)


def with_swapped_colours(tournament):
    first, *others = tournament.round(3).games
    swapped = first._replace(white=first.black, black=first.white)
    last = tournament.round(3).replace(games=[swapped, *others])
    return tournament.replace(rounds=[*tournament.rounds[:2], last])


EVENTS = {
    "open": OPEN.replace(stated_ranks={}),
    "altered": with_swapped_colours(OPEN),
    "teams": team_event(4, "1 3-1 3, 4 2-2 2"),
}


@pytest.fixture
def description(client):
    return client.get("/api/openapi.json").json()


def shape_in(content):
    name = content["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
    return vars(answer_shapes).get(name) or vars(tournament_shape).get(name) or vars(shapes)[name]


@pytest.mark.parametrize("kind", EVENTS)
@pytest.mark.parametrize(
    "route", ["pair", "standings", "explain", "check", "prizes", "why-not?player=1&against=2"]
)
def test_an_answer_fits_its_description(client, description, route, kind):
    operation = description["paths"]["/api/" + route.partition("?")[0]]["post"]
    body = to_dict(EVENTS[kind])
    if route == "prizes":
        body = {"tournament": body, "prizes": [90, "50.50", 9, 8, 7], "provisional": True}
        body["trophies"] = [{"name": "Overall", "places": 9, "item": "medal"}]
    else:
        msgspec.convert(body, shape_in(operation["requestBody"]))
    answer = client.post(f"/api/{route}", json=body)
    assert answer.status_code == 200, answer.text
    msgspec.json.decode(answer.content, type=shape_in(operation["responses"]["200"]))


def test_an_error_fits_its_description(client):
    answer = client.post("/api/explain?player=nobody", json=to_dict(OPEN))
    problem = msgspec.json.decode(answer.content, type=shapes.ErrorJson)
    assert (answer.status_code, "'nobody'" in problem.problems[0]) == (422, True)


def test_every_post_is_described_with_the_json_body_that_it_needs(description):
    posts = [path["post"] for path in description["paths"].values() if "post" in path]
    assert {kind for post in posts for kind in post["requestBody"]["content"]} == {
        "application/json"
    }


def test_every_reference_leads_to_a_schema(description):
    named = set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(description)))
    assert "TournamentJson" in named
    assert named <= description["components"]["schemas"].keys()


def test_the_documents_of_the_manual_and_of_random_events_fit():
    manual = Path("docs/file-formats.md").read_text("utf-8")
    documents = [json.loads(text) for text in re.findall(r"(?s)```json\n(.*?)```", manual)]
    assert documents
    for seed in range(10):
        teams = {"team_rules": upfloat.TeamRules(3, win=3)} if seed % 2 else {"varied": True}
        documents.append(to_dict(upfloat.simulate(12, 4, seed, **teams)))
    for document in documents:
        msgspec.convert(document, TournamentJson)


@pytest.mark.parametrize(
    "value",
    # A match has other keys in JSON than it has fields.
    [
        name
        for name in upfloat.__all__
        if name != "Match" and f"{name}Json" in vars(tournament_shape)
    ],
)
def test_the_schema_has_every_field_of_the_model(value):
    shape = getattr(tournament_shape, f"{value}Json")
    described = set(shape.__struct_fields__) - {"version", "seeding"}
    assert described == set(getattr(upfloat, value)._fields)


@pytest.mark.parametrize(
    ("route", "command"),
    [
        ("explain", "explain"),
        ("explain?player=3&round=2", "explain --player 3 --round 2"),
        ("why-not?player=3&colour=white", "explain --player 3 --colour white"),
        ("check", "check"),
        ("prizes", "prizes --prizes 90,50 --category U2000:20 --method hort --provisional"),
    ],
)
def test_the_answers_are_those_of_the_command_line(client, capsys, tmp_path, route, command):
    body = to_dict(OPEN)
    upfloat.write(OPEN, tmp_path / "open.json")
    main([*command.split(), str(tmp_path / "open.json"), "--format", "json"])
    if route == "prizes":
        categories = [{"name": "U2000", "prizes": [20]}]
        body = {"tournament": body, "prizes": [90, 50], "categories": categories}
        body |= {"method": "hort", "provisional": True}
    assert client.post(f"/api/{route}", json=body).json() == json.loads(capsys.readouterr().out)
