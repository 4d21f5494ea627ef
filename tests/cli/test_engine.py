"""The command line of bbpPairings and JaVaFo.

Beside samples/baku.trf is what bbpPairings 6.0.0 writes for it, without the version line.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import upfloat
from tests.wall_chart import event
from upfloat import ByeKind, Game, Round, Scoring, VirtualPoints
from upfloat.cli import main
from upfloat.cli.drop_in import VERSION
from upfloat.model.system import SYSTEMS

ROOT = Path(__file__).parents[2]
SAMPLES = Path(__file__).with_name("samples")
TRIANGLES = ("1 = 4, 5 = 2, 3 = 6", "5 = 1, 2 = 6, 4 = 3", "1 = 6, 4 = 2, 3 = 5")
# Round 3 differs between the editions.
EDITIONS = event(
    5, "1 1-0 3, 4 0-1 2, 5 U", "2 0-1 1, 3 1-0 5, 4 U", scoring=Scoring(pairing_allocated_bye=0.5)
)
BY_2026, BY_2017 = "3\n1 4\n5 2\n3 0\n", "3\n3 2\n5 4\n1 0\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command beside baku.trf, and open.trf if an event is given."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("UPFLOAT_SYSTEM", raising=False)
    monkeypatch.setattr(os, "linesep", "\n")
    shutil.copy(SAMPLES / "baku.trf", ".")

    def run(command, tournament=None, **options):
        if tournament is not None:
            upfloat.write(tournament, "open.trf")
        return main(command.split(), **options), *capsys.readouterr()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250", "cp1251"])
@pytest.mark.parametrize("more", [["-p"], ["-p", "--rounds", "5"], ["-c"]])
def test_any_encoding_gives_the_same_answer_without_a_detector(run, monkeypatch, encoding, more):
    name = "Клёнов, Пётр" if encoding == "cp1251" else "Šťastný, Tomáš"
    players = [player._replace(name=f"{name} {player.id}") for player in EDITIONS.players]
    command = " ".join(["--dutch", "open.trf", *more])
    expected = run(command, EDITIONS.replace(players=players))
    Path("open.trf").write_bytes(Path("open.trf").read_text("utf-8").encode(encoding))
    monkeypatch.setitem(sys.modules, "chardet", None)  # so that importing it fails
    assert run(command)[:2] == (0, expected[1])


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def text(name):
    return Path(name).read_text("utf-8")


def test_pairs_and_checklist_are_those_of_bbppairings(run):
    assert run("--dutch baku.trf -p pairs -l") == (0, "", "")
    assert text("pairs") == sample("baku.pairs")
    assert text("baku.list") == sample("baku.list") + VERSION


def test_the_checker_and_its_checklist_are_those_of_bbppairings(run):
    assert run("--dutch baku.trf -c -l all") == (0, sample("baku.check"), "")
    assert "Checker pairings" in sample("baku.check")
    assert text("all") == sample("baku-check.list") + VERSION


def test_only_the_engine_form_orders_boards_without_virtual_points(run):
    position = event(8, "1 = 3, 4 = 2, 5 1-0 7, 8 0-1 6", acceleration="classic")
    assert [board[1:] for board in upfloat.pair(position).boards][:3] == [(2, 1), (3, 4), (6, 5)]
    assert run("open.trf -p", position)[1] == "4\n6 5\n2 1\n3 4\n7 8\n"


@pytest.mark.parametrize(
    "command",
    [
        "baku.trf -p",
        "baku.trf -w -q 10000 -p",
        "-q baku.trf -p",
        "baku.trf -p --dutch",
        "--system dutch baku.trf -p -",
        "--dutch-2026 baku.trf -l -p",
    ],
)
def test_both_grammars_are_taken_in_any_order(run, command):
    assert run(command) == (0, sample("baku.pairs"), "")


def test_the_version_comes_alone_or_first(run):
    assert run("-r") == run("", is_renamed=True) == (0, f"{VERSION}\n", "")
    assert run("-r --dutch baku.trf -p")[1] == f"{VERSION}\n{sample('baku.pairs')}"
    assert "exit codes" in run("")[1]


def test_one_round_is_checked(run):
    whole = sample("baku.check")
    assert run("baku.trf -c 3")[1] == whole[whole.index("baku: Round #3") :]


def test_check_adds_the_ranks(run):
    played = event(4, "1 1-0 3, 4 = 2", stated_ranks={1: 2, 2: 1, 3: 4, 4: 3})
    assert run("-check open.trf", played)[:2] == (
        0,
        "open: Round #1\n"
        "open: Ranks\n"
        "  Player 1 has rank 2, but the results give 1.\n"
        "  Player 2 has rank 1, but the results give 2 to 3.\n\n\n",
    )


def test_the_checker_allows_a_forfeit_without_colours_and_shows_a_missing_board(run):
    forfeit = Game(3, 1, "+-", colours_known=False)
    played = event(4).replace(rounds=[Round([forfeit, Game(4, 2, "1-0")])])
    assert run("open.trf -c", played)[1] == "open: Round #1\n\n"
    assert run("open.trf -c", event(4, "1 1-0 3, 2 U, 4 U"))[1].splitlines()[2:4] == [
        "      4 -   2                  2 -   0",
        "                               4 -   0",
    ]


def test_the_checker_goes_on_past_a_round_that_leaves_the_schedule(run):
    played = event(4, "1 = 2, 3 = 4", "1 = 3, 2 = 4", system="round-robin", total_rounds=3)
    status, out, _ = run("open.trf -c", played)
    assert (status, "Checker pairings" in out, "Round #2" in out) == (0, True, True)


@pytest.mark.parametrize(
    ("flag", "stated", "variable", "pairs"),
    [
        ("", None, "", BY_2026),
        ("", None, "dutch-2017", BY_2017),
        ("", "dutch", "Dutch-2017", BY_2017),
        ("", "dutch-2026", "dutch-2017", BY_2026),
        ("", "dutch-2017", "", BY_2017),
        ("--dutch", None, "dutch-2017", BY_2017),
        ("--dutch", None, "dubov", BY_2026),
        ("--dutch", "dutch-2017", "", BY_2026),
        ("--dutch-2026", None, "dutch-2017", BY_2026),
        ("--dutch-2017", "dutch-2026", "nonsense", BY_2017),
    ],
)
def test_the_flag_then_the_file_then_the_variable(run, monkeypatch, flag, stated, variable, pairs):
    monkeypatch.setenv("UPFLOAT_SYSTEM", variable)
    status, out, said = run(f"{flag} open.trf -p", EDITIONS.replace(system=stated))
    assert (status, out, "The file names" in said) == (0, pairs, bool(flag and stated))


def test_a_slip_in_the_variable_is_refused(run, monkeypatch):
    monkeypatch.setenv("UPFLOAT_SYSTEM", "2017")
    assert run("--dutch baku.trf -p")[0] == 3


def test_the_older_checklist_names_the_older_criteria(run):
    run("--dutch-2017 baku.trf -p -l")
    assert "\tC2\tC12\tC14\t" in text("baku.list")


def test_b_accelerates_this_round_and_leaves_the_past_to_the_file(run):
    assert run("open.trf -b -p", event(10))[1] == "5\n1 4\n5 2\n3 6\n7 9\n10 8\n"
    _, out, said = run("open.trf -b -p", event(10, total_rounds=8))
    assert (out, "-b has no effect" in said) == ("5\n1 6\n7 2\n3 8\n9 4\n5 10\n", True)
    later = event(4, "1 = 3, 4 = 2")
    for past, floated in (((), ""), ([VirtualPoints((1, 2), 1, 1, 1)], "D")):
        run("open.trf -b -p -l", later.replace(virtual_points=past))
        first = [cell.strip() for cell in text("open.list").splitlines()[3].split("\t")]
        assert (first[:2], first[5]) == (["1", "1.5"], floated)


def test_a_dead_end_is_worded_and_left_as_bbppairings_does(run):
    status, _, said = run("--dutch open.trf -p pairs -l", event(6, *TRIANGLES))
    assert (status, text("pairs")) == (1, "")
    assert said.startswith(
        "Error while pairing open.trf: No valid pairing exists: The players could not be "
        "simultaneously matched while satisfying all absolute criteria.\n"
    )
    assert " 1\t1.5\t WBW\t (B)\t Y\t   \t   \t   \t\t 4\t 5\t 6\t\n" in text("open.list")
    status, out, _ = run("open.trf -c 4", event(6, *TRIANGLES, "2 = 1, 3 = 4, 6 = 5"))
    assert (status, out) == (0, "open: Round #4\nNo valid pairing exists for round 4.\n\n\n")


@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        ("--dutch none.trf -p out -l", 5, "Error reading file none.trf: The file could not be"),
        ("--dutch baku.trf -p no/out", 5, "The output file (no/out) could not be opened."),
        ("--dutch baku.trf -p out -l --rounds 3", 3, "Error parsing file baku.trf:"),
        ("--dutch -g baku.trf -o out", 3, "Error parsing configuration file baku.trf:"),
        ("--dutch -g none.cfg -o out", 5, "Error while reading configuration file none.cfg:"),
        ("--team baku.trf -p out", 3, "this is not a team event"),
        ("--crew baku.trf -p out", 3, "no option or system --crew"),
        ("--dutch --dubov baku.trf -p", 3, "Choose one system"),
        ("--system danish baku.trf -p", 3, "no pairing system 'danish'"),
        ("baku.trf -p -c", 3, "one of -p, -c and -g"),
        ("baku.trf -p a -p b", 3, "given twice"),
        ("baku.trf -p -x", 3, "no option -x"),
        ("-p baku.trf", 3, "Give the tournament file"),
        ("baku.trf -c 4", 3, "no round 4"),
        ("baku.trf -c -s 1", 3, "only with -g"),
        ("baku.trf -p -l baku.trf", 3, "would be written over"),
        ("baku.trf -p out -l out", 3, "would be written over"),
        ("baku.trf -g -o baku.trf", 3, "would be lost"),
        ("baku.trf -g config -o out", 3, "not both"),
        ("-g", 3, "-o event.trf"),
        ("-g -o out -s x", 3, "whole number"),
        ("-g -o out --rounds 5", 3, "upfloat simulate"),
        ("pear baku.trf -p", 3, "invalid choice: 'pear'"),
        ("chek -c", 3, "invalid choice: 'chek'"),
        ("baku.trf", 3, "upfloat --help"),
    ],
)
def test_a_failure_has_its_code_and_words_and_leaves_no_file(run, command, status, said):
    got = run(command)
    assert (got[0], got[1], os.listdir()) == (status, "", ["baku.trf"])
    assert said in got[2]
    assert Path("baku.trf").read_bytes() == (SAMPLES / "baku.trf").read_bytes()


def test_a_checklist_that_cannot_be_written_does_not_lose_the_pairs(run):
    status, out, said = run("baku.trf -p -l no/list", is_renamed=True)
    assert (status, out) == (0, sample("baku.pairs"))
    assert said.startswith("The checklist file (no/list) could not be opened.")


def test_bare_names_go_beside_the_input(run):
    os.mkdir("in")
    os.rename("baku.trf", "in/a.b.trf")
    Path("in/config").write_text("PlayersNumber=10\nRoundsNumber=2\n", "utf-8")
    for command in ("in/a.b.trf -p p -l", "in/a.b.trf -g -o m.trf -l", "-g in/config -o c -l l"):
        assert run(command)[0] == 0
    assert sorted(os.listdir("in")) == [
        "a.b.list",
        "a.b.trf",
        "c",
        "config",
        "l",
        "m.list",
        "m.trf",
        "p",
    ]


def test_lines_end_as_the_platform_ends_them(run, monkeypatch):
    monkeypatch.setattr(os, "linesep", "\r\n")
    run("baku.trf -p pairs")
    assert Path("pairs").read_bytes().decode() == sample("baku.pairs").replace("\n", "\r\n")


def test_a_seed_repeats_an_event_that_the_checker_accepts(run):
    Path("config").write_text("PlayersNumber=21\nRoundsNumber=5\nForfeitRate=4\n", "utf-8")
    assert run("--dutch -g config -o one.trf -l") == (0, "", "")
    first_line = text("one.trf").splitlines()[0]
    assert first_line.startswith("012 AutoTest Tournament ")
    run(f"--dutch -g config -o two.trf -s {first_line.split()[-1]}")
    run("--dutch -g config -o other.trf")
    assert text("one.trf") == text("two.trf") != text("other.trf")
    assert "Test0021 Player0021" in text("one.trf")
    assert "Checker" not in run("--dutch one.trf -c -l checked")[1]
    assert text("one.list").replace(".\n", "\n") == text("checked")


def test_javafo_takes_digits_for_a_seed_and_gets_a_file_that_it_can_read(run):
    Path("config").write_text("PlayersNumber=40\nRoundsNumber=11\nWWPoints=1\n", "utf-8")
    assert run("-g 7 -o one.trf")[0] == run("-g -o two.trf -s 7")[0] == 0
    assert text("one.trf") == text("two.trf")
    assert run("-g config -b -o baku.trf -s 1")[0] == 0
    assert "\nXXR 11\n" in text("baku.trf")
    assert "\nXXA    1  1.0  1.0  1.0  0.5  0.5\n" in text("baku.trf")
    assert upfloat.check(upfloat.read("baku.trf")).agrees


def test_a_model_lends_its_players_rounds_and_scoring(run):
    model = upfloat.simulate(20, 4, 1, scoring=Scoring(3, 1), half_point_byes=0.3, forfeits=0)
    run("--dutch open.trf -g -o new.trf -s 2", model)
    made = upfloat.read("new.trf")
    assert [player[:3] for player in made.players] == [player[:3] for player in model.players]
    assert (made.rounds_paired, made.scoring, made.rounds != model.rounds) == (
        4,
        model.scoring,
        True,
    )
    assert not any(game.result.is_forfeit for held in made.rounds for game in held.games)
    assert sum(bye.kind is ByeKind.HALF_POINT for held in made.rounds for bye in held.byes) > 10


def test_a_generated_dead_end_keeps_the_rounds_played(run):
    Path("config").write_text("PlayersNumber=4\nRoundsNumber=9\n", "utf-8")
    status, _, said = run("--dutch -g config -o short.trf -s 1 -l")
    assert (status, len(upfloat.read("short.trf").rounds)) == (1, 3)
    assert said.startswith("Error generating short.trf: No valid pairing exists for round 4 of")
    assert "Round #4.\n" in text("short.list")
    assert run("--dutch short.trf -p")[0] == 1


@pytest.mark.parametrize("system", [name for name, it in SYSTEMS.items() if not it.for_teams])
def test_every_system_generates_checks_and_lists(run, system):
    Path("config").write_text("PlayersNumber=13\nRoundsNumber=3\n", "utf-8")
    assert run(f"--{system} -g config -o made.trf -s 3")[0] == 0
    status, out, _ = run("made.trf -c -l")
    assert (status, "Round #3" in out, "Checker" in out, "No valid" in out) == (
        0,
        True,
        False,
        False,
    )
    for table in text("made.list").split("Round #")[1:]:
        header, *rows = [line.split("\t") for line in table.splitlines() if "\t" in line]
        assert {len(row) for row in rows} == {len(header)} == {9 + header[2].count("-")}
        now = {row[0].strip(): row[7].strip(" ()") for row in rows}
        games = {player: cell[:-1] for player, cell in now.items() if cell.endswith(("W", "B"))}
        assert games
        assert all(games[opponent] == player for player, opponent in games.items())


def test_under_another_name_it_is_silent_when_all_is_well(run):
    program = Path("bbpPairings-linux-x86_64")
    program.write_text("from upfloat.cli import run\nrun()\n", "utf-8")
    assert "White is assumed" in run("--dutch open.trf -p", event(2, initial_colour=None))[2]
    for words, printed in (([], VERSION), (["--dutch", "open.trf", "-p"], "1\n1 2")):
        done = subprocess.run(
            [sys.executable, program, *words],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"PYTHONPATH": str(ROOT / "src")},
        )
        assert (done.returncode, done.stdout, done.stderr) == (0, f"{printed}\n", "")
    assert "No such file" in run("--dutch none.trf -p", is_renamed=True)[2]
