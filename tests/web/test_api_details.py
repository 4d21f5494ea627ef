"""Every error of the JSON API is data too: a code, values, a place and the caller's ids."""

import msgspec
import pytest

from tests.web.test_api_own_ids import EVENT, IDS, PLAYERS, act, create
from upfloat.web.api.shapes import ErrorJson


def details(answer):
    return msgspec.convert(answer.json(), ErrorJson).details


@pytest.mark.parametrize(
    ("path", "sent", "status", "code"),
    [
        ("/api/nothing", {"json": {}}, 404, "no-such-page"),
        ("/api/events", {"content": b"{}"}, 415, "not-json-request"),
        ("/api/events", {"json": {}}, 400, "wrong-shape"),
        ("/api/notices/dismiss", {"json": {"key": "x" * 5 * 10**6}}, 413, "request-too-large"),
    ],
)
def test_the_frameworks_errors_have_details(client, path, sent, status, code):
    answer = client.post(path, **sent)
    [detail] = details(answer)
    assert (answer.status_code, detail.code) == (status, code)
    assert [detail.text] == answer.json()["problems"]


def test_a_value_of_the_wrong_type_has_its_place(client):
    [in_query] = details(client.post("/api/standings?after=soon", json={"players": PLAYERS}))
    assert (in_query.code, in_query.place) == ("wrong-shape", {"key": "after"})
    create(client, players=PLAYERS)
    [in_action] = act(client, "pair-round", 400, round="first")["details"]
    assert (in_action["code"], in_action["place"]) == ("wrong-shape", {"key": "do.round"})


def test_an_unknown_id_is_given_back_as_a_value(client):
    create(client, players=PLAYERS)
    assert act(client, "withdraw", 422, player="zed")["details"] == [
        {
            "code": "unknown-caller-id",
            "text": "There is no player or team with the id 'zed'.",
            "params": {"id": "zed"},
            "place": None,
            "ids": [],
            "setting": None,
        }
    ]


def test_the_description_says_that_every_error_has_details(client):
    schemas = client.get("/api/openapi.json").json()["components"]["schemas"]
    assert "details" in schemas["ErrorJson"]["required"]
    keys = {"code", "text", "params", "place", "ids", "setting"}
    assert set(schemas["ProblemDetail"]["required"]) == keys


def test_advice_names_its_setting(client):
    [detail] = details(client.post("/api/pair", json={"players": PLAYERS}))
    assert detail.setting == "rounds"


def test_a_stored_events_errors_have_the_callers_ids(client):
    tournament = {"players": PLAYERS, "total_rounds": 3}
    body = {"name": "Site", "tournament": tournament, "preset": "fide", "keep_ids": True}
    client.post("/api/events", json=body)
    [warning] = act(client, "book-bye", 428, player=IDS[2], round=1, kind="full-point")["details"]
    assert warning["ids"] == [IDS[2]]
    assert IDS[2] in warning["params"].values()
    assert warning["code"] not in ("text", "sentences")


def test_an_undo_that_is_warned_of_has_the_callers_ids(client):
    tournament = {"players": PLAYERS, "total_rounds": 3}
    body = {"name": "Site", "tournament": tournament, "preset": "fide", "keep_ids": True}
    revision = client.post("/api/events", json=body).json()["revision"]
    bye = {"player": "ann", "round": 1, "kind": "full-point"}
    keys = [warning["key"] for warning in act(client, "book-bye", 428, **bye)["warnings"]]
    order = {"do": {"action": "book-bye", **bye}, "revision": revision, "confirmed": keys}
    booked = client.post(f"{EVENT}/actions", json=order).json()["revision"]
    [warning] = details(client.post(f"{EVENT}/undo", json={"entry": booked}))
    assert warning.ids == ["ann"]
