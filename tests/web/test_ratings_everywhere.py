"""The desk, the command line and the library agree on ratings, K and norms."""

import csv
import io
import json
import re
from random import Random

import pytest

import upfloat
from tests.desk_events import Arbiter, stored
from tests.rating_lists import load
from tests.wall_chart import event
from tests.web.client import words
from upfloat import Details, LateCorrection, Player, Result, cli

AT = "/events/test-open/1"
SEEDS = range(8)


def run(capsys, *arguments):
    assert cli.main(list(map(str, arguments))) in (0, 1)
    return capsys.readouterr().out


def table(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def played(rng):
    """Return nine rounds of a strong field, in which the first few tend to win."""
    players = [
        Player(
            number,
            f"Name, {number}",
            rng.randrange(2380, 2620),
            "FM" if number < 4 else rng.choice(["GM", "GM", "IM"]),
            rng.choice(["GER", "FRA", "ESP", "NOR", "IND"]),
            second_title="WIM" if number == 1 else "",
        )
        for number in range(1, 15)
    ]
    time_control = rng.choice(["90+30"] * 4 + ["60+30", "3+2", ""])
    tournament = event(
        players, total_rounds=9, system="simple", details=Details(time_control=time_control)
    )
    for number in range(1, 10):
        tournament = tournament.with_pairing(upfloat.pair(tournament))
        results = {
            game.white: rng.choice(["1/2-1/2", "1-0" if game.white < game.black else "0-1"])
            for game in tournament.round(number).games
        }
        tournament = tournament.with_results(number, results)
    return tournament


def at_the_desk(folder, rng):
    """Store an event with every kind of rating. Return its file, and its true ratings and K."""
    tournament = played(rng)
    game = tournament.round(2).games[0]
    correction = LateCorrection(2, (game,), (game._replace(result=Result.BLACK_WINS),))
    arbiter = Arbiter(stored(folder, tournament, late_corrections=(correction,)))
    arbiter("set-rating-rules", is_long=True, method="HBFN")
    truth = {
        (player.id, number): (player.rating, None)
        for player in tournament.players
        for number in range(1, 10)
    }
    guessed, national, known, *rising = rng.sample(range(1, 15), 6)
    arbiter("edit-ratings", player=guessed, fide=None, estimate=2600)
    arbiter("edit-ratings", player=national, national=2800)
    arbiter("edit-ratings", player=known, k=40)
    for number in range(1, 10):
        truth[guessed, number] = None, None
        truth[known, number] = truth[known, number][0], 40
    for player in rising:
        first, rating = rng.randrange(2, 10), rng.randrange(2380, 2620)
        arbiter("edit-ratings", player=player, fide=rating, k=10, title="GM", from_round=first)
        truth |= {(player, number): (rating, 10) for number in range(first, 10)}
    return arbiter.file, truth


@pytest.mark.parametrize("seed", SEEDS)
def test_all_three_give_the_same_ratings_k_and_norms(client, folder, tmp_path, capsys, seed):
    file, truth = at_the_desk(folder, Random(seed))
    exported = tmp_path / "exported.json"
    exported.write_bytes(client.get(f"{AT}/export/json").content)
    tournament = upfloat.read(exported)
    ratings, norms = upfloat.rating_changes(tournament), upfloat.title_norms(tournament)

    for row in ratings.changes:
        for game in row.games:
            rating, k = truth[row.player, game.round]
            assert (game.own_rating, game.opponent_rating) == (
                rating,
                truth[game.opponent, game.round][0],
            )
            assert not k or game.change == k * (game.score - game.expected)
    figures = [
        (len(row.games), row.k, row.change and float(row.change), row.performance)
        for row in ratings.changes
    ]
    made = sorted(
        (tournament.player(norm.player).name, norm.title, norm.value("performance"))
        for norm in norms.checks
        if norm.achieved
    )

    for path in file.path, exported:
        rows = json.loads(run(capsys, "ratings", path, "--format", "json"))["players"]
        assert [
            (row["games"], row["k"], row["change"], row["performance"]) for row in rows
        ] == figures
        found = json.loads(run(capsys, "norms", path, "--format", "json"))["norms"]
        found = [norm for norm in found if norm["status"] == "made"]
        assert sorted((norm["name"], norm["norm"], norm["performance"]) for norm in found) == made

    created = client.post("/api/events", json={"tournament": json.loads(exported.read_bytes())})
    for at in AT, f"/events/{created.json()['name']}/1":
        rows = table(client.get(f"{at}/print/ratings.csv"))
        assert [
            tuple(
                float(row[key]) if row[key] else None
                for key in ("games", "k", "change", "performance")
            )
            for row in rows
        ] == figures
        certificates = re.findall(
            r"(\w+) norm of (Name, \d+) Item .*? Performance (\d+)",
            words(client.get(f"{at}/report/forms/it1")),
        )
        assert sorted((name, title, int(value)) for title, name, value in certificates) == made


def test_the_seeded_events_have_norms_and_events_that_allow_none():
    found = [upfloat.title_norms(played(Random(seed))) for seed in SEEDS]
    assert sum(any(norms.checks) for norms in found) >= 3
    assert not all(norms.is_possible for norms in found)


@pytest.fixture
def estimated(folder):
    """The arbiter of a round in which Ana, rated 1800, beat Bo, who is estimated at 1700."""
    players = [Player(1, "Ana", 1800), Player(2, "Bo"), Player(3, "Cy", 1600), Player(4, "Di")]
    arbiter = Arbiter(stored(folder, event(players, "1 1-0 2, 3 1-0 4", total_rounds=3)))
    arbiter("edit-ratings", player=2, estimate=1700)
    return arbiter


def test_no_file_has_an_estimate_as_a_fide_rating(client, estimated, tmp_path, capsys):
    exported = tmp_path / "exported.json"
    exported.write_bytes(client.get(f"{AT}/export/json").content)
    assert "BlackElo" not in client.get(f"{AT}/print/games.pgn").text
    for path in estimated.file.path, exported:
        lines = run(capsys, "convert", path).splitlines()
        column = [line[48:52] for line in lines if line.startswith("001")]
        assert (column, "072 2" in lines) == (["1800", "    ", "1600", "    "], True)
        run(capsys, "print", "games", path, "-o", tmp_path / "games.pgn")
        tags = (tmp_path / "games.pgn").read_text("utf-8")
        assert re.findall(r'Elo "(\d+)"', tags) == ["1800", "1600"]


def test_the_api_tells_an_estimate_from_a_fide_rating(client, estimated):
    [section] = client.get("/api/events/test-open").json()["sections"]
    tournament = upfloat.from_dict(section["tournament"])
    assert upfloat.rating_changes(tournament, player=1).changes[0].games == ()


def test_the_card_says_why_games_are_not_rated_and_offers_no_norm(client, folder):
    tournament = played(Random(0)).replace(details=Details(time_control="60+30"))
    players = [player._replace(rating=2500) for player in tournament.players]
    stored(folder, tournament.replace(players=players))
    card = words(client.get(f"{AT}/card/2"))
    assert "No game counts for rating." in card
    assert "The games of players rated 2400 or more are left out." in card
    assert "No norm can be made in this event." in words(client.get(f"{AT}/card/2/norms"))
    form = words(client.get(f"{AT}/report/forms/it1"))
    assert "gives 90 minutes for 60 moves, and a norm needs 120." in form
    assert "Print (PDF)" not in form
    assert "No norm can be made" in words(client.get(f"{AT}/report/forms/it1.pdf"))


def test_printouts_up_to_a_round_leave_out_the_later_ones(client, folder):
    rounds = "1 1-0 2, 3 = 4", "4 1-0 1, 2 1-0 3", "1 0-1 3, 2 0-1 4"
    players = [Player(number, f"Name {number}", 1800) for number in range(1, 5)]
    stored(folder, event(players, *rounds, total_rounds=3), prizes="100")
    offered = re.findall(r"/print/(\w+)\.pdf\?after=1\b", client.get(f"{AT}/print?round=1").text)
    assert {"ratings", "prizes", "games"} <= set(offered)
    ratings = table(client.get(f"{AT}/print/ratings.csv?after=1"))
    assert [row["games"] for row in ratings] == ["1"] * 4
    assert "Round 1" in client.get(f"{AT}/print/ratings.txt?after=1").text
    assert [row["number"] for row in table(client.get(f"{AT}/print/prizes.csv?after=1"))] == ["1"]
    assert [row["number"] for row in table(client.get(f"{AT}/print/prizes.csv"))] == ["4"]
    assert {row["round"] for row in table(client.get(f"{AT}/print/games.csv?after=1"))} == {"1"}
    assert client.get(f"{AT}/print/games.pgn?after=2").text.count("[Event ") == 4
    assert "has not been published" in words(client.get(f"{AT}/print/ratings.csv?after=4"))


@pytest.mark.parametrize(
    ("name", "birth", "is_wrong"),
    [
        ("Olsen, Per", "", True),
        ("Kumar, Kiran", "", True),
        ("Kumar, Anil", "2012", True),
        ("Anil Kumar", "2008-05-01", False),
        ("Kumar, A.", "", False),
        ("Koumar, Anil Raj", "", False),
    ],
)
def test_a_fide_id_of_somebody_else_draws_a_warning(client, folder, capsys, name, birth, is_wrong):
    load(folder.path)
    file = stored(folder, event([Player(1, name, birth=birth), Player(2, "Lee, Ann")]))
    said = words(client.do("edit-player", player=1, fide_id="1003"))
    assert ("the ID 1003 belongs to Kumar, Anil (IND, 2008)" in said) == is_wrong
    in_report = "belongs to somebody else in FIDE’s list: Kumar, Anil"
    assert (in_report in words(client.get(f"{AT}/report"))) == is_wrong
    assert (in_report in " ".join(run(capsys, "report", file.path).split())) == is_wrong


@pytest.mark.parametrize("name", ["\u200f", "\u200b"])
def test_the_desk_refuses_a_name_that_prints_as_nothing(client, folder, name):
    file = stored(folder)
    assert "Enter a name." in words(client.do("add-player", name=name))
    assert "Enter a name." in words(client.do("edit-player", player=1, name=name))
    assert file.state().revision == 1
