"""The public pages, as phones get them."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from posixpath import join

import pytest

from tests.desk_events import Arbiter, stored
from tests.team_chart import team_event
from tests.wall_chart import event
from tests.web.client import words
from upfloat import Player, pair
from upfloat.desk.event import Event, Section
from upfloat.desk.hall.public_reasons import PublicReasons
from upfloat.desk.records.reporting import Reporting
from upfloat.web.hall import live, public_forecasts

AT = "/events/test-open"
NAMES = ["Ana Novak", "Ana Nilsson", "Zoë Øster", "<b>Bo</b> Quist", "Łukasz Wójcik"]


def children(folder, **settings):
    players = [Player(n, it, 1500 - n, birth="2015/03/04") for n, it in enumerate(NAMES, 1)]
    arbiter = Arbiter(stored(folder, event(players, total_rounds=3, **settings)))
    arbiter("set-hall", is_open=True)
    return arbiter


def crawl(client):
    """Every page that a link leads to, and the projector's."""
    found, waiting = {}, ["index.html", "projector?show=all"]
    while waiting:
        if (name := waiting.pop()) not in found:
            answer = client.get(join(AT, name))
            assert answer.status_code == 200, name
            found[name] = answer.text
            waiting += re.findall(r'<a [^>]*href="([^?"]+)"', answer.text)
    return found


def test_a_player_reads_table_colour_opponent_and_why(folder, hall):
    arbiter = children(folder)
    assert "has not been paired yet" in words(hall.get(f"{AT}/1-player-1.html"))
    arbiter.enter(arbiter.start_round().games[0], "1-0")
    card = words(hall.get(f"{AT}/1-player-3.html"))
    assert "Table 1 Colour Black Opponent Ana Novak 1499 Result, White’s side first 1-0" in card
    assert "Bye" in words(hall.get(f"{AT}/1-player-5.html"))
    assert "top half of a group" in words(hall.get(f"{AT}/1-why-3.html"))
    assert "not changed by hand" in words(hall.get(f"{AT}/1-round.html"))
    assert "Provisional standings in round 1" in words(hall.get(f"{AT}/1-standings.html"))
    assert hall.get("/").url.path == f"{AT}/index.html"
    assert not any("<b>Bo" in text or "2015" in text for text in crawl(hall).values())


def test_a_draft_changes_no_page_and_tells_no_phone(folder, hall):
    arbiter = children(folder)
    arbiter.play_round()
    before = crawl(hall), hall.get(f"{AT}/live").text
    arbiter("pair-round", round=2)
    arbiter("keep-apart", players=(1, 2))
    assert (crawl(hall), hall.get(f"{AT}/live").text) == before
    assert hall.get(f"{AT}/1-round-2.html").status_code == 404


def test_an_alteration_is_told_without_the_arbiters_note(folder, hall):
    arbiter = children(folder)
    arbiter("pair-round", round=1)
    arbiter("swap-players", round=1, player=3, other=2)
    arbiter("publish-round", round=1, reason="They quarrel")
    pages = crawl(hall)
    for name in "1-round.html", "1-player-1.html", "1-why-1.html":
        assert "was changed by hand" in pages[name]
    assert "Changed by hand" in pages["projector?show=all"]
    assert "Øster" not in pages["1-why-1.html"]
    arbiter("swap-players", round=1, player=3, other=2, reason="They quarrel")
    pages = crawl(hall)
    assert "after it was published" in pages["1-player-1.html"]
    assert "top half" in pages["1-why-1.html"]
    assert not any("quarrel" in text for text in pages.values())


def test_a_chess960_position_is_public_with_its_round(folder, hall):
    reporting = Reporting(is_chess960=True, start_positions=((1, 77), (2, 78)))
    arbiter = Arbiter(stored(folder, reporting=reporting))
    arbiter("set-hall", is_open=True)
    arbiter.start_round()
    pages = crawl(hall)
    assert all("position 77" in pages[it] for it in ("1-round.html", "projector?show=all"))
    assert "position 78" not in str(pages)


def test_short_names_hold_at_once_on_every_page(folder, hall):
    arbiter = children(folder)
    arbiter.play_round()
    arbiter.start_round()
    assert "Novak" in crawl(hall)["1-why-1.html"]
    arbiter("set-hall", short_names=True)
    pages = crawl(hall)
    assert "Ana No." in pages["1-why-1.html"]
    assert not re.search("(?i)novak|nilsson|[øo]ster|quist|w[oó]jcik", str(pages))


def test_a_closed_event_is_only_on_the_desks_projector(folder, hall, client):
    arbiter = children(folder)
    assert hall.get(f"{AT}/projector").status_code == 200
    arbiter("set-hall", is_open=False)
    for name in "", "index.html", "projector", "live":
        assert hall.get(f"{AT}/{name}").status_code == 404
    arbiter.start_round()
    assert "Ana Novak 1 White Zoë Øster" in words(client.get(f"{AT}/projector"))
    assert client.get(f"{AT}/projector?show=prizes").status_code == 404


def test_a_page_that_has_not_changed_is_not_sent_again(folder, hall):
    arbiter = children(folder)
    game = arbiter.start_round().games[0]
    urls = f"{AT}/index.html", f"{AT}/1-round.html"
    tags = {url: {"If-None-Match": hall.get(url).headers["ETag"]} for url in urls}
    arbiter.enter(game, "1-0")
    assert [hall.get(url, headers=tags[url]).status_code for url in urls] == [304, 200]


def test_a_round_is_explained_once_for_everybody(folder, hall, monkeypatch):
    made = []
    monkeypatch.setattr(live, "PublicReasons", lambda *it: made.append(1) or PublicReasons(*it))
    arbiter = children(folder)
    for game in arbiter.start_round().games:
        arbiter.enter(game, "1-0")
        assert hall.get(f"{AT}/1-why-{game.white}.html").status_code == 200
    assert made == [1]


def test_one_forecast_serves_everybody_and_only_if_allowed(folder, hall, monkeypatch):
    jobs, job = [], public_forecasts.Forecasting
    monkeypatch.setattr(
        public_forecasts,
        "Forecasting",
        lambda *it, runs: jobs.append(job(*it, runs=runs)) or jobs[-1],
    )
    monkeypatch.setattr(live, "_READ_ANYWAY", 0)
    arbiter, url = children(folder), f"{AT}/1-forecast.html"
    arbiter.play_round()
    arbiter.play_round()
    games = arbiter.start_round().games
    assert hall.get(url).status_code == 404
    arbiter("set-hall", forecasts=True)
    assert all("being worked out" in words(hall.get(url)) for _ in range(2))
    jobs[0].wait()
    assert "has changed since" not in words(hall.get(url))
    arbiter.enter(games[0], "1-0")
    assert all("Ana Novak" in words(hall.get(url)) for _ in range(3))
    assert len(jobs) == 1
    assert "has changed since" in words(hall.get(url))
    assert "withdrawals that are already entered" not in words(hall.get(url))
    arbiter("set-hall", short_names=True)
    assert "Novak" not in hall.get(url).text


def test_results_are_gathered_but_a_round_is_told_at_once(folder, monkeypatch):
    monkeypatch.setattr(live, "_LEAST_GATHERING", 3600)
    arbiter = children(folder)
    games = arbiter.start_round().games

    async def listen():
        watcher = live.Watcher(lambda: (arbiter.file, arbiter.file.state()))
        stream = watcher.stream("1-player-1.html")
        first = await anext(stream)
        second = asyncio.ensure_future(anext(stream))
        for game in games:
            arbiter.enter(game, "1-0")
            await asyncio.sleep(0.1)
        assert not second.done()
        arbiter.start_round()
        assert await asyncio.wait_for(second, 20) != first
        assert re.match(rb"data: \w+ 0\n(data: .*\n)+\n$", second.result())
        assert b"Round 2" in second.result()
        watcher.hang_up()
        assert [it async for it in stream] == []

    with ThreadPoolExecutor(1) as thread:  # after a browser test, Playwright has this thread's loop
        thread.submit(asyncio.run, listen()).result()


@pytest.mark.parametrize(
    "tournament",
    [
        event(0),
        event(5, system="round-robin", total_rounds=None),
        event(5, system="knockout", total_rounds=None),
        event(5, system="double-swiss", total_rounds=4),
        team_event(3),
    ],
    ids=["nobody", "round robin", "knockout", "double swiss", "teams without players"],
)
def test_every_kind_of_event_has_its_pages(folder, hall, tournament):
    arbiter = Arbiter(stored(folder, tournament))
    arbiter("set-hall", is_open=True)
    assert "has not been paired yet" in crawl(hall)["1-round.html"]
    if tournament.entrants.players:
        arbiter.play_round()
        if not tournament.team_rules:
            arbiter.start_round()
        whys = [text for name, text in crawl(hall).items() if "why" in name]
        assert len(whys) == len(tournament.entrants.players)
        assert all(
            'id="why"' in text and "differs from the automatic pairing" not in text for text in whys
        )


def test_a_member_of_a_team_finds_the_board_in_a_second_section(folder, hall):
    teams = team_event(2, roster=5)
    teams = teams.with_pairing(pair(teams))
    white, black = map(teams.team, teams.round(1).matches[0][:2])
    teams = teams.with_lineup(1, white.id).with_lineup(1, black.id)
    sections = Section(1, "Open", event(2)), Section(2, "League", teams, first_table=7)
    arbiter = Arbiter(folder.open(folder.create(Event("Test open", "club", sections), "A", "B")))
    arbiter("set-hall", is_open=True)
    pages, opponent = crawl(hall), teams.player(black.players[1]).name
    card = words(hall.get(f"{AT}/2-player-{white.players[1]}.html"))
    assert f"Table 7 Board 2 Colour Black Opponent {opponent}" in card
    assert "Not in the line-up" in pages[f"2-player-{white.players[-1]}.html"]
    assert "has not been paired yet" in pages["1-player-1.html"]


@pytest.mark.parametrize(
    ("system", "said"), [("round-robin", "sits out in turn"), ("knockout", "knocked out")]
)
def test_whoever_the_draw_leaves_out_is_not_called_absent(folder, hall, system, said):
    arbiter = Arbiter(stored(folder, event(5, system=system, total_rounds=None)))
    arbiter("set-hall", is_open=True)
    arbiter.play_round()
    playing = {player for game in arbiter.start_round().games for player in game[:2]}
    [player] = {1, 2, 3, 4, 5} - playing
    assert said in words(hall.get(f"{AT}/1-why-{player}.html"))
