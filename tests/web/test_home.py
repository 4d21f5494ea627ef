import io
import re
from pathlib import Path

import pytest
import xlsxwriter

from tests.team_chart import team_event
from tests.wall_chart import event
from tests.web.client import words
from upfloat import Player, dumps, pair, read, standings, to_dict
from upfloat.desk.setup import new_event, setup_rules

NAMES = "Ana\nBen, 1500\nNovak, Cara, 1800\nDev\nEli"


def only(folder):
    [name] = folder.names()
    return folder.open(name).state().event


def cells(answer):
    return re.findall(r'name="_list.cell[^>]*?value="([^"]*)"', answer.text)


def opened(client, name, content, **fields):
    return client.send_form("/open", files={"file": (name, content)}, htmx=False, **fields)


@pytest.mark.parametrize(
    ("preset", "system", "first"),
    [
        ("school", "balanced", "Novak, Cara"),
        ("club", "balanced", "Novak, Cara"),
        ("fide", "dutch", "Novak, Cara"),
    ],
)
def test_a_list_and_a_preset_give_round_one_once(client, folder, preset, system, first):
    for _ in range(2):
        answer = client.send_form("/new", players=NAMES, preset=preset, _once="a")
    [section] = only(folder).sections
    assert answer.headers["HX-Redirect"].endswith("/1/round")
    assert (section.tournament.system, section.tournament.total_rounds) == (system, 4)
    assert (section.tournament.players[0].name, len(section.draft.pairing.boards)) == (first, 2)
    assert (section.tournament.initial_colour is not None) == (preset == "fide")


@pytest.mark.parametrize("system", setup_rules.systems())
def test_every_system_can_be_started(client, folder, system):
    client.send_form(
        "/new", players="\n".join(f"P{n}x, {2000 - n}" for n in range(8)), system=system
    )
    assert len(only(folder).sections[0].draft.pairing.boards) == 4
    client.send_form("/new", system=system, name="Empty", _then="wait")
    for each in "players", "round", "standings":
        assert client.get(f"/events/empty/1/{each}").status_code == 200


def test_the_rounds_are_suggested_and_too_many_are_warned_of(client):
    assert "16 players · 5 rounds" in words(client.send_form("/new/reading", players="16"))
    warned = words(client.send_form("/new/reading", players="6", rounds=5))
    assert "no new opponents left after round 4. Play a round robin instead" in warned


@pytest.mark.parametrize(
    ("players", "is_offered"),
    [
        ("Lions: Ana, Ben\nTigers: Cara, Dev", True),
        ("Lions:\nAna\nBen\nTigers:\nCara\nDev", True),
        (Path("examples/rosters.csv").read_text("utf-8"), True),
        ("Players:\nAna\nBen\nCara", False),
        (NAMES, False),
    ],
    ids=["in line", "in blocks", "cells", "a heading", "names"],
)
def test_rosters_are_offered_a_team_event(client, players, is_offered):
    said = words(client.send_form("/new/reading", players=players))
    assert ("Make this a team event" in said) == is_offered


def test_what_was_left_out_of_the_list_is_told_after_the_start(client):
    answer = client.send_form("/new", players="Lions: Ana, Ben, Eli\nTigers: Cara, Dev, Fay")
    assert "is not read" in words(client.get(answer.headers["HX-Redirect"]))


@pytest.mark.parametrize(
    ("players", "said"), [("", "Type or paste"), ("Ana\nAna", "Ana"), ("Ana", "two")]
)
def test_a_list_that_will_not_do_starts_nothing(client, folder, players, said):
    answer = client.send_form("/new", players=players)
    assert (answer.status_code, said in words(answer), folder.names()) == (422, True, [])


@pytest.mark.parametrize(
    "played",
    [
        read("examples/harbour-open.trf"),
        event([Player(1, 'Ana "Ace" Novak'), Player(2, "Berg, Ben"), Player(3, "=1+1")]),
        team_event(3, roster=2),
        team_event(3),
    ],
    ids=["details", "names", "rosters", "teams"],
)
def test_a_reused_list_is_read_back(played):
    def listed(tournament):
        teams = [
            [it.name, *(tournament.player(p).name for p in it.players)] for it in tournament.teams
        ]
        return [player[1:9] for player in tournament.players], teams

    system = "swiss-team" if played.teams else "simple"
    assert listed(
        new_event.tournament_from_list(new_event.as_list(played), "club", system=system)
    ) == listed(played)


def test_the_first_page_offers_last_weeks_players_and_survives_a_bad_file(client, folder, arbiter):
    (folder.path / "broken.upfloat").write_text("Not an event. " * 20, "utf-8")
    assert re.search("Test open 8 players · Changed .* Not started", words(client.get("/")))
    assert "broken.upfloat is damaged" in words(client.get("/"))
    assert "Player 7\nPlayer 8" in client.get("/?like=test-open").text


def test_a_spreadsheet_is_shown_before_anything_is_saved(client, folder):
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for place, row in enumerate([["Entries"], ["Elo", "Name"], [1800, "Zoë"], [None, "Bo"]]):
            sheet.write_row(place, 0, row)
    assert cells(opened(client, "a.xlsx", content.getvalue())) == ["1800", "Zoë", "", "Bo"]
    cyrillic = "Name;Club\nЮлий;Щит\nЛюдмил;Щит".encode("cp1251")
    assert cells(opened(client, "a.csv", cyrillic, encoding="cp1251"))[:2] == ["Юлий", "Щит"]
    assert folder.names() == []


def test_a_trf_is_carried_on_with_its_boards_in_order(client, folder):
    original = read("examples/harbour-open.trf")
    assert "Round 3 of 5" in words(
        opened(client, "a.trf", Path("examples/harbour-open.trf").read_bytes())
    )
    ours = only(folder).sections[0].tournament
    assert [row[2:] for row in standings(ours)] == [row[2:] for row in standings(original)]
    assert pair(ours) == pair(original)
    assert [it[:2] for it in ours.round(3).games] == [
        it[1:] for it in pair(ours.before_round(3)).boards
    ]


def test_what_a_file_lacks_is_asked_for(client, folder):
    text = dumps(event(4, "1 = 3, 4 = 2", total_rounds=None, system="CUSTOM_SWISS"))
    answer = client.send_form("/open", files={"file": ("Spring.trf", text.encode())})
    assert answer.headers["HX-Redirect"] == "/events/spring/1/settings"
    assert "does not have the system CUSTOM_SWISS" in words(client.get("/"))


def test_a_copy_of_an_event_that_is_here_and_a_wrong_file_add_nothing(client, folder, arbiter):
    assert opened(client, "a.upfloat", arbiter.file.copy()).status_code == 200
    assert opened(client, "a.pdf", b"%PDF\0\0").status_code == 422
    assert folder.names() == ["test-open"]


def test_the_api_stores_a_tournament(client):
    data = to_dict(event([Player("a", "Ana"), Player("b")], total_rounds=1))
    made = client.post("/api/events", json={"tournament": data, "name": "By API"}).json()
    players = made["sections"][0]["tournament"]["players"]
    assert (made["name"], players) == ("by-api", [{"id": 1, "name": "Ana"}, {"id": 2, "name": "b"}])


def test_a_double_click_opens_a_file_once(client, folder):
    content = Path("examples/harbour-open.trf").read_bytes()
    first, again = (opened(client, "a", content, _once="one") for _ in range(2))
    assert (again.url, len(folder.names())) == (first.url, 1)
    assert opened(client, "a", content, _once="other").url != first.url


def test_reused_teams_are_those_of_all_sections_with_their_strengths():
    texts = "Name\tTeam\tStrength\nAnn\tNorth\t1900\nBo\tSouth\t1800", "Team\tStrength\nEast\t1700"
    sections = [
        new_event.tournament_from_list(it, "club", system="swiss-team", boards=1) for it in texts
    ]
    again = new_event.tournament_from_list(
        new_event.as_list(*sections), "club", system="swiss-team", boards=1
    )
    assert [(it.name, it.strength, len(it.players)) for it in again.teams] == [
        ("North", 1900, 1),
        ("South", 1800, 1),
        ("East", 1700, 0),
    ]


def test_a_text_file_is_told_by_what_it_holds(client, folder):
    assert cells(opened(client, "a.txt", b"Ann 2001 \nBo 1500")) == ["Ann", "2001", "Bo", "1500"]
    assert folder.names() == []
    opened(client, "a.txt", Path("examples/harbour-open.trf").read_text("utf-8").encode("utf-16"))
    assert only(folder).sections[0].tournament.rounds_paired == 3
