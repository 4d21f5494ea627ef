import re

import pytest

import upfloat
from tests.desk_events import Arbiter, stored
from tests.team_chart import team_event
from tests.wall_chart import event
from tests.web.client import words
from upfloat import Player
from upfloat.desk.event import Event, Section
from upfloat.web.pages.standings.forecast import FORECASTS

AT = "/events/test-open/1"
NAMES = ["Ann", "<script>Bo", "=Cy+1", "Dí", "Ed"]
PLAYERS = [
    Player(10 * n, name, 2100 - 100 * n, club=["Elm", "Oak"][n % 2])
    for n, name in enumerate(NAMES, 1)
]
FIRST = "10 1-0 30, 40 0-1 20, 50 U"
PAGES = "standings", "crosstable", "prizes", "forecast", "export"


def at_the_desk(folder, last="20 * 10, 30 1-0 50, 40 U", players=PLAYERS):
    return Arbiter(stored(folder, event(players, FIRST, last, total_rounds=2)))


def heading(response):
    assert response.status_code == 200, words(response)
    return re.search("<h1>(.*?)</h1>", response.text)[1].strip()


def cards(response):
    return [
        int(it) for it in re.findall(r'<td class="name"><a href="[^"]*/card/(\d+)', response.text)
    ]


def test_the_deciding_game_is_waited_for_and_then_counts_everywhere(client, folder):
    arbiter = at_the_desk(folder)
    answer = client.get(f"{AT}/standings")
    assert heading(answer) == "Provisional standings"
    assert f'href="{AT}/round/2/results">Round 2: ' in answer.text
    assert "Make the standings final" not in answer.text
    assert "not the final report" in words(client.get(f"{AT}/export"))
    game = arbiter.section.tournament.round(2).games[0]
    for action, result, winner in ("enter-result", "1-0", 20), ("correct-result", "0-1", 10):
        arbiter.enter(game, result, action)
        answer = client.get(f"{AT}/standings")
        assert (heading(answer), cards(answer)[0]) == ("Standings", winner)
        assert cards(client.get(f"{AT}/crosstable"))[0] == winner
        for format in "trf", "trf16", "json":
            assert upfloat.loads(client.get(f"{AT}/export/{format}").content).scores()[winner] == 2
    assert "Make the standings final" in answer.text
    arbiter("set-prizes", prizes="75")
    arbiter("finish-section")
    answer = client.get(f"{AT}/standings")
    assert heading(answer) == "Final standings"
    assert "Download TRF-2026" in answer.text
    assert "Ann 2 75 1st" in words(answer)
    assert heading(client.get(f"{AT}/standings?after=1")) == "Standings"
    assert "not the final report" not in words(client.get(f"{AT}/export"))


def test_a_value_opens_into_its_terms_with_the_bye_the_cut_and_the_edition(client, folder):
    at_the_desk(folder, "20 0-1 10, 30 1-0 50, 40 U")
    link = f"{AT}/standings/terms/50?tiebreak=BH%2FC1"
    assert f'<a href="{link}">1</a>' in client.get(f"{AT}/standings").text
    told = words(client.get(link, headers={"HX-Request": "true"}))
    assert "BH/C1 = 1: Buchholz, without the lowest" in told
    assert "Sonneborn" not in told
    assert re.search(r"1 pairing.allocated bye 1 cut .*dummy.* 2 3 =Cy\+1 loss 1", told)
    assert "2026" in told
    assert heading(client.get(link)) == "Ed"


def test_the_withdrawn_are_marked_from_then_on(client, folder):
    players = [*PLAYERS[:3], PLAYERS[3]._replace(last_round=1), PLAYERS[4]._replace(last_round=2)]
    at_the_desk(folder, "20 * 10, 30 1-0 50", players)
    for page in "standings", "crosstable":
        assert re.findall(r"(\w+) \(withdrawn\)", words(client.get(f"{AT}/{page}"))) == ["Dí"]
    assert "withdrawn" not in words(client.get(f"{AT}/standings?after=0"))


def test_clubs_are_ranked_by_their_best(client, folder):
    at_the_desk(folder, "20 0-1 10, 30 1-0 50, 40 U")
    assert re.search("1 Oak 2 .* 2 Elm 1 ", words(client.get(f"{AT}/standings?view=clubs&best=1")))
    assert re.search("1 Oak 4 .* 2 Elm 2 ", words(client.get(f"{AT}/standings?view=clubs")))


def test_a_card_has_a_chart_that_stops_before_an_open_game_and_the_rating_change(client, folder):
    at_the_desk(folder)
    assert 'aria-label="The score after each round: 1."' in client.get(f"{AT}/card/10").text
    answer = client.get(f"{AT}/card/30")
    assert 'aria-label="The score after each round: 0, 1."' in answer.text
    assert "Change: 20 (K, estimated) × (1 - 1) = 0" in words(answer)
    assert "K is estimated only from the rating, title and year of birth." in words(answer)
    assert "Title norms" not in answer.text


def test_norms_are_offered_after_a_titled_opponent(client, folder):
    stored(folder, event([PLAYERS[0]._replace(title="GM"), *PLAYERS[1:]], FIRST))
    assert f'hx-get="{AT}/card/30/norms"' in client.get(f"{AT}/card/30").text
    told = words(client.get(f"{AT}/card/30/norms"))
    assert "GM norm: not made" in told
    assert "--" not in told


def test_a_team_event_has_teams_boards_and_players(client, folder):
    teams = team_event(2, "1 * 2", roster=4).with_lineup(1, 1, [11, 12, 13, 14])
    teams = teams.with_lineup(1, 2, [21, 22, 23, 24]).with_match_results(1, {1: ["1-0"] * 4})
    stored(folder, teams)
    assert sorted(cards(client.get(f"{AT}/standings"))) == [1, 2]
    assert len(cards(client.get(f"{AT}/standings?view=players"))) == 8
    answer = client.get(f"{AT}/standings?view=boards")
    assert "Board 4" in answer.text
    assert f'{AT}/card/24?view=players"' in answer.text
    assert heading(client.get(f"{AT}/card/24?view=players")) == "Player 24"
    assert re.search("Match points 2 Game points 4 .* Player 14", words(client.get(f"{AT}/card/1")))
    assert "/forecast" not in client.get(f"{AT}/standings").text
    assert "individual events only" in words(client.get(f"{AT}/forecast"))
    assert client.send_form(f"{AT}/forecast").status_code == 422
    refused = client.get(f"{AT}/standings?view=boards&by=performance")
    assert "needs every opponent" in words(refused)
    assert "--" not in words(refused)
    read = upfloat.loads(client.get(f"{AT}/export/trf").content)
    assert read == teams.replace(name="Test open")


@pytest.mark.parametrize(
    "tournament",
    [
        event([]),
        event(4),
        event(4, "1 1-0 4, 2 * 3", system="round-robin", total_rounds=3),
        event(4, "1 1-0 4, 2 0-1 3", system="knockout", total_rounds=None),
        event(4, "1 1-0 4, 2 0-1 3", system="double-swiss", total_rounds=4),
        event(PLAYERS, FIRST, system="simple", total_rounds=None),
        team_event(3, "1 3-1 2, 3 U"),
    ],
)
def test_every_page_opens_and_names_stay_text(client, folder, tournament):
    stored(folder, tournament, prizes="100, 50")
    entrants = [f"card/{it.id}" for it in tournament.entrants.players[:2]]
    for page in *PAGES, *entrants, "export/trf", "export/standings.csv", "export/prizes.csv":
        answer = client.get(f"{AT}/{page}")
        assert answer.status_code == 200, (page, words(answer))
        assert page.startswith("export/") or "<script>" not in answer.text


@pytest.mark.parametrize(
    ("page", "status"),
    [
        ("card/7", 404),
        ("export/pdf", 404),
        ("export/other.csv", 404),
        ("standings?after=3", 422),
        ("standings?after=x", 400),
        ("standings?view=boards", 422),
        ("standings?view=clubs&best=0", 422),
        ("card/10?rate=slow", 422),
    ],
)
def test_what_does_not_exist_is_refused(client, folder, page, status):
    at_the_desk(folder)
    assert client.get(f"{AT}/{page}").status_code == status


def test_a_long_table_is_paged_and_can_be_searched(client, folder):
    stored(folder, event(450))
    assert cards(client.get(f"{AT}/standings?page=3")) == list(range(401, 451))
    assert len(cards(client.get(f"{AT}/crosstable"))) == 200
    assert len(cards(client.get(f"{AT}/standings?page=0"))) == 450
    assert cards(client.get(f"{AT}/standings?find=player+333")) == [333]


@pytest.mark.parametrize("format", ["trf", "trf16", "json"])
def test_an_export_reads_back_with_both_names(client, folder, format):
    played = event(PLAYERS, FIRST, "20 * 10, 30 1-0 50, 40 U")
    sections = Section(1, "A", event(2)), Section(2, '../"U12"', played)
    name = folder.create(Event("Côte open", "club", sections), "Arbiter", "Started.")
    answer = client.get(f"/events/{name}/2/export/{format}")
    assert upfloat.loads(answer.content) == played.replace(name='Côte open, ../"U12"')
    saved_as = answer.headers["content-disposition"].rpartition("'")[2]
    assert re.fullmatch(r"cote-open-2-u12-round-2-provisional(-trf16)?\.(trf|json)", saved_as)


def test_a_report_file_has_the_ranks_of_the_standings(client, folder):
    played = at_the_desk(folder, "20 0-1 10, 30 1-0 50, 40 U").section.tournament
    ranks = {row.player.id: row.rank for row in upfloat.standings(played)}
    assert len(set(ranks.values())) > len(set(played.scores().values()))
    assert upfloat.loads(client.get(f"{AT}/export/trf").content).stated_ranks == ranks


def test_a_spreadsheet_runs_no_name(client, folder):
    at_the_desk(folder)
    for table in "standings", "crosstable", "ratings":
        content = client.get(f"{AT}/export/{table}.csv").content.decode()
        assert content.startswith("\ufeff")
        assert ",'=Cy+1," in content
        assert "Dí" in content


def test_a_forecast_is_made_on_request_and_kept_until_it_is_out_of_date(client, folder):
    arbiter = at_the_desk(folder)
    key = arbiter.file.path, 1
    assert heading(client.get(f"{AT}/forecast")) == "Forecast"
    assert not FORECASTS.latest(key)
    client.send_form(f"{AT}/forecast", top=2)
    job = FORECASTS.latest(key)
    job.wait()
    assert client.get(f"{AT}/forecast/progress").url.path == f"{AT}/forecast"
    client.send_form(f"{AT}/forecast", top=2)
    assert FORECASTS.latest(key) is job
    told = words(client.get(f"{AT}/forecast"))
    assert "with 1 game still open" in told
    assert "Top 2" in told
    assert "95% intervals." in told
    assert "--" not in told
    assert "since this forecast" not in told
    assert re.findall(r'player=(\d+)"', client.get(f"{AT}/forecast?player=20").text) == ["20"]
    arbiter.enter(arbiter.section.tournament.round(2).games[0], "1-0")
    assert "has changed since this forecast" in words(client.get(f"{AT}/forecast"))
