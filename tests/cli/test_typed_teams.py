from argparse import Namespace
from pathlib import Path

import pytest

import upfloat
from upfloat import TeamRules
from upfloat.cli import main
from upfloat.cli.options import Parser, source, team_rules

EXAMPLES = Path(__file__).parents[2] / "examples"
LISTS = "--players rosters.csv --results matches.txt"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for path in EXAMPLES.iterdir():
        Path(path.name).write_bytes(path.read_bytes())
    return lambda command: (main(command.split()), *capsys.readouterr())


def options(text):
    parser = Parser()
    source.add_arguments(parser)
    return parser.parse_args(text.split())


@pytest.mark.parametrize("teams", ["teams.txt", "rosters.csv"])
def test_the_examples(run, teams):
    event = source.read(options(f"--players {teams} --results matches.txt"))
    scores = {event.team(team).name: both for team, both in event.team_scores().items()}
    assert (scores["Lions"], scores["Otters"], scores["Herons"]) == ((4, 5), (3, 5.5), (0, 2))
    assert source.ready_to_pair(event, options(LISTS)).total_rounds == 4


def test_lines_to_fill_in(run):
    status, out, _ = run("pair --players 3 --system team-round-robin --format typed")
    assert (status, out) == (0, "\nRound 1\nTeam 2, Team 3, \n")


@pytest.mark.parametrize("system", ["swiss-team", "olympiad", "olympiad-2010"])
def test_an_event_by_appending_and_filling_in(run, system):
    Path("matches.txt").write_text("", "utf-8")
    lists = f"--players 7 --results matches.txt --system {system}"
    for _ in range(3):
        status, out, _ = run(f"pair {lists} --format typed")
        assert status == 0
        with Path("matches.txt").open("a", encoding="utf-8") as file:
            file.write(out.replace(", \n", ", 2½-1½\n"))
    event = source.read(options(lists))
    assert sum(match for match, _ in event.team_scores().values()) == 3 * (3 * 2 + 1)


def test_the_pairings_as_csv_are_read_back_without_their_totals(run):
    Path("teams.txt").write_text(Path("teams.txt").read_text("utf-8") + "Late\n", "utf-8")
    table = run("pair --players teams.txt --results matches.txt --format csv")[1]
    assert "white_game_points" in table
    event = upfloat.loads_typed(Path("teams.txt").read_text("utf-8"), table, system="swiss-team")
    assert [match.score for match in event.round(1).matches] == [None] * 3
    assert len(event.round(1).team_byes) == 1


@pytest.mark.parametrize("name", ["event.trf", "event.json"])
def test_converting_and_overriding_the_file(run, name):
    games = "Ana, Jo, 1-0\nKai, Ben, =\nCara, nobody, +-\nMo, Eli, 0-1\nFoxes, Tigers, +-"
    Path("matches.txt").write_text(
        f"{Path('matches.txt').read_text('utf-8')}Round 3\n{games}", "utf-8"
    )
    assert run(f"convert {LISTS} -o {name}")[0] == 0
    assert upfloat.read(name).team_scores() == source.read(options(LISTS)).team_scores()
    assert source.read(options(f"{name} --match-points 3-1-0")).team_scores()[1] == (9, 8.5)


def test_the_rules_from_options(run):
    given = "--boards 4 --match-points 3-1-0 --team-scores game --colour-preferences b"
    assert source.read(options(f"{LISTS} {given}")).team_rules == TeamRules(
        4, win=3, primary="game points", secondary=False, preferences="B"
    )


def test_options_change_only_what_they_name():
    rules = TeamRules(4, colours="WBBW", win=3, secondary=False)
    assert team_rules.applied(rules, Namespace(boards=4)) == rules
    assert team_rules.applied(rules, options("--boards 2 --colour-preferences none")) == TeamRules(
        2, win=3, secondary=False, preferences=None
    )
    assert team_rules.applied(rules, options("--team-scores match,game")).secondary


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("harbour-open.trf --match-points 3-1-0", "--match-points is for team events"),
        ("harbour-open.trf --boards 4", "--boards is for team events"),
        ("--players players.txt --boards 4", "Boards can only be given for a team event"),
        ("--players rosters.csv --system dutch --team-scores game", "is for team events"),
        (f"{LISTS} --match-points 3-1", "such as 3-1-0"),
        (f"{LISTS} --boards 0", "Give from 1 to 100"),
        (f"{LISTS} --boards 3", "which is impossible on 3 boards"),
        (f"{LISTS} --lots 1", "--lots is for"),
    ],
)
def test_refusals(run, command, message):
    status, out, err = run(f"convert {command}")
    assert (status, out) == (3, "")
    assert message in err
