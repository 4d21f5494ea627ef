import json

import pytest

import upfloat
from tests.wall_chart import event
from upfloat import Player
from upfloat.cli import main

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo Lee", "Gil Lee"]
PLAYERS = [Player(number, name) for number, name in enumerate(NAMES, 1)]
# Round 2 is 7-1, 2-3, 6-5, with the bye to 4.
SEVEN = event(PLAYERS, "1 1-0 4, 5 0-1 2, 3 = 6, 7 U", total_rounds=3)


@pytest.fixture
def run(tmp_path, capsys):
    def run(words, tournament=SEVEN, status=0):
        upfloat.write(tournament, tmp_path / "event.trf")
        assert main(["explain", str(tmp_path / "event.trf"), *words.split()]) == status
        return " ".join(capsys.readouterr()[bool(status)].split())

    return run


def test_a_round_group_by_group(run):
    said = run("")
    assert "3 players have 1 point. They make 1 pair, and Bo (2) moves down" in said
    assert "1 Gil Lee (7) - Ann (1)" in said
    assert "and Di (4) has the bye" in said


def test_a_float_is_put_down_to_the_criterion_that_caused_it(run):
    said = run("--player bo")
    assert "Bo (2) has White against Cy (3) on board 2." in said
    assert "Suppose Gil Lee (7), who ranks lower, moved down instead" in said
    assert "two rounds in a row would be 1 instead of 0" in said


def test_the_bye_and_why_not_the_player_below(run):
    said = run("--player di")
    assert "Ed (5) ranks lower, and is also allowed to have the bye." in said
    assert "wrong colour would be 1 instead of 0. See pairing rules C5 and C12." in said


@pytest.mark.parametrize(
    ("question", "kind", "rule", "values"),
    [
        ("--player 1 --against di", "illegal", "C1", None),
        ("--player gil --bye", "illegal", "C2", None),
        ("--player 1 --bye", "worse", "C5", [0, 1]),
        ("--player ann --against bo", "worse", "C14", [0, 1]),
        ("--player ann --against gil", "same", "", None),
        ("--player 1 --against 5 --round 1", "later", "4.2", None),
        ("--player 1 --against 2 --round 1", "later", "4.3", None),
        ("--player 1 --colour black --round 1", "illegal", "5.2", None),
    ],
)
def test_why_not_as_json(run, question, kind, rule, values):
    verdict = json.loads(run(f"{question} --format json"))["verdict"]
    assert (verdict["kind"], verdict["rule"], verdict["values"]) == (kind, rule, values)


def test_json_gives_everyone_reasons(run):
    players = json.loads(run("--format json", SEVEN.with_bye(2, 5, "half-point")))["players"]
    assert [entry["number"] for entry in players if entry["reasons"]] == list(range(1, 8))
    assert "has a half-point bye" in players[4]["reasons"][0]["text"]


def test_the_round_being_played_is_the_default_and_a_change_by_hand_is_told(run):
    said = run("", event(4, "1 * 2, 3 * 4"))
    assert said.startswith("Round 1:")
    assert "differs from the automatic pairing on 2 of its 2 boards" in said


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--player lee", "fits 2 players"),
        ("--player zed", "No player is called"),
        ("--player 1 --against 1", "named twice"),
        ("--against 1", "Use --player"),
        ("--round 3", "no round 3 to explain. Choose a round from 1 to 2"),
        ("--round 0", "no round 0"),
    ],
)
def test_a_question_that_cannot_be_answered(run, words, said):
    assert said in run(words, status=3)


def test_round_one_takes_its_initial_colour_from_the_games(run):
    said = run("--round 1 --player 1", event(4, "3 = 1, 2 = 4", initial_colour=None))
    assert "Player 1 (1) has Black against Player 3 (3) on board 1." in said
    assert "gave Black to the first player" in said
    assert "and is 1st in the list of those who have been paired" in said


def test_a_past_round_needs_no_number_of_rounds(run):
    assert "Round 1:" in run("--round 1", SEVEN.replace(total_rounds=None))


def test_an_altered_round_gives_the_real_board_first(run):
    said = run("--player 1", event(4, "1 * 2, 3 * 4"))
    assert "In the file, Player 1 (1) has White against Player 2 (2). The rules give White" in said


def test_a_round_paired_by_hand_at_a_dead_end(run):
    assert "Round 2 was paired by hand" in run("", event(2, "1 = 2", "2 * 1"), status=1)


def test_the_round_after_open_games_needs_adjourn(run):
    running = event(4, "1 * 3, 4 * 2")
    assert "--adjourn" in run("--round 2", running, status=3)
    assert "For this pairing, they count as draws" in run("--round 2 --adjourn", running)
