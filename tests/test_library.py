"""The library as a web developer meets it: plain data, UUIDs, types and a bare install."""

import ast
import doctest
import inspect
import json
import os
import re
import shutil
import subprocess
import sys
from importlib import metadata
from textwrap import dedent
from typing import get_args
from uuid import UUID

import pytest

import upfloat
from tests.team_chart import team_event
from tests.test_docs import PAGES, ROOT, SCRIPT
from tests.wall_chart import event
from upfloat import Player, Tournament, to_dict
from upfloat.cli import main
from upfloat.model import choices
from upfloat.model.renaming import with_ids
from upfloat.model.round import ByeName, ResultText
from upfloat.model.system import SYSTEMS
from upfloat.ranking import editions

OPEN = upfloat.read(ROOT / "examples/harbour-open.trf")
ANSWERS = {
    "pair": upfloat.pair,
    "standings": upfloat.standings,
    "explain": upfloat.explain,
    "check": upfloat.check,
    "ratings": upfloat.rating_changes,
    "norms": upfloat.title_norms,
    "prizes --prizes 90,50 --provisional": lambda tournament: upfloat.award_prizes(
        tournament, [90, 50], provisional=True
    ),
    "forecast --runs 5": lambda tournament: upfloat.forecast(tournament, runs=5),
}


def printed(capsys, tmp_path, command, tournament):
    path = tmp_path / "event.json"
    upfloat.write(tournament, path)
    main([*command.split(), str(path), "--format", "json"])
    return json.loads(capsys.readouterr().out)


def with_uuids(tournament):
    """Return the event with UUIDs that sort against the pairing numbers."""
    players, teams = (
        {entrant.id: UUID(int=highest - place) for place, entrant in enumerate(listed)}
        for listed, highest in ((tournament.players, 10**20), (tournament.teams, 10**30))
    )
    return with_ids(tournament, players, teams)


@pytest.mark.parametrize("command", ANSWERS)
def test_an_answer_as_data_is_what_the_command_line_prints(command, capsys, tmp_path):
    tournament = with_uuids(upfloat.from_dict(to_dict(OPEN)))
    data = to_dict(ANSWERS[command](tournament), tournament)
    assert data == printed(capsys, tmp_path, command, tournament)


@pytest.mark.parametrize("command", ["pair", "standings", "explain", "check"])
def test_so_it_is_in_a_team_event(command, capsys, tmp_path):
    tournament = with_uuids(team_event(4, "1 3-1 3, 4 2-2 2"))
    data = to_dict(ANSWERS[command](tournament), tournament)
    assert data == printed(capsys, tmp_path, command, tournament)


def test_a_dead_end_and_a_verdict_are_data(capsys, tmp_path):
    stuck = event(2, "1 = 2")
    assert to_dict(upfloat.ways_on(stuck), stuck) == printed(capsys, tmp_path, "pair", stuck)
    verdict = upfloat.explain(OPEN).why_not(1, against=2)
    shown = printed(capsys, tmp_path, "explain --player 1 --against 2", OPEN)
    assert to_dict(verdict, OPEN) == shown["verdict"]


def test_pins_wishes_and_errors_take_uuids():
    tournament = with_uuids(OPEN)
    first, second, third, *_, last = (player.id for player in tournament.players)
    steered = upfloat.steer(tournament, pins=[(first, last)], apart=[(second, third)])
    boards = json.loads(json.dumps(to_dict(steered, tournament)))["boards"]
    assert [board["white"]["id"] for board in boards if board["pinned"]] == [str(first)]
    stuck = with_uuids(event(2, "1 = 2"))
    with pytest.raises(upfloat.NoLegalPairingError) as raised:
        upfloat.pair(stuck)
    assert set(raised.value.players) == {player.id for player in stuck.players}


def test_to_dict_says_what_it_needs():
    pairing = upfloat.pair(OPEN)
    with pytest.raises(upfloat.InputError, match="Give the tournament too"):
        to_dict(pairing)
    with pytest.raises(upfloat.InputError, match="not a Board"):
        to_dict(pairing.boards[0], OPEN)


@pytest.mark.parametrize("system", [name for name, spec in SYSTEMS.items() if not spec.for_teams])
def test_uuids_pair_and_rank_as_numbers_do(system):
    players = [Player(number, f"P{number}", 2200 - 30 * number) for number in range(1, 10)]
    numbered = Tournament(players, system=system, initial_colour="white")
    numbered = numbered.replace(total_rounds=4 if SYSTEMS[system].is_swiss else None)
    played = []
    for tournament in numbered, with_uuids(numbered):
        for number in 1, 2, 3:
            pairing = upfloat.pair(tournament)
            results = {board.white: "1-0" for board in pairing.boards}
            tournament = tournament.with_pairing(pairing).with_results(number, results)
        assert upfloat.check(tournament)
        played.append([(row.player.name, *row.values) for row in upfloat.standings(tournament)])
    assert played[0] == played[1]


@pytest.mark.parametrize("format", ["json", "trf", "trf16"])
def test_a_file_has_uuids_as_text(format):
    tournament = with_uuids(OPEN)
    again = upfloat.loads(upfloat.dumps(tournament, format))
    assert [player.id for player in again.players] == [str(one.id) for one in tournament.players]


def test_plain_data_may_hold_uuids():
    ann, bo = UUID(int=1), UUID(int=2)
    games = [{"white": ann, "black": bo, "result": "0-1"}]
    data = {"players": [{"id": ann}, {"id": bo}], "rounds": [{"games": games}]}
    assert upfloat.from_dict(data).scores() == {ann: 0, bo: 1}
    with pytest.raises(upfloat.InputError, match="Two players have the id"):
        Tournament([Player(ann), Player(str(ann))])


def test_the_literal_types_have_the_words_that_are_used():
    assert set(get_args(ResultText)) == set(upfloat.Result)
    assert set(get_args(ByeName)) == set(upfloat.ByeKind)
    assert set(get_args(choices.TiebreakEdition)) == set(editions.TITLES)


@pytest.mark.parametrize("name", [name for name in upfloat.__all__ if not name.endswith("Id")])
def test_a_public_name_has_a_docstring_that_starts_with_a_sentence(name):
    # From the source, since Python makes one up for a named tuple or an enumeration.
    [definition] = ast.parse(inspect.getsource(getattr(upfloat, name))).body
    summary = (ast.get_docstring(definition) or "").partition("\n")[0]
    assert re.fullmatch(r"[A-Z]\S*( \S+){2,}\.", summary)
    assert summary.split()[0] not in ("Of", "With", "As", "In", "Those", "None", "If")


def test_the_examples_in_the_manual_pass_a_strict_type_check(tmp_path):
    for page, text in PAGES.items():
        code = [example.source for example in doctest.DocTestParser().get_examples(text)]
        code += map(dedent, SCRIPT.findall(text))
        if code and page != "CONTRIBUTING.md":  # whose pieces belong inside the package
            module = tmp_path / (re.sub(r"\W", "_", page) + ".py")
            module.write_text("import upfloat\n" + "".join(code), "utf-8")
    wrong = tmp_path / "wrong.py"
    wrong.write_text('import upfloat\nupfloat.Game(1, 3, "2-0")\n', "utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent"]
    checked = subprocess.run(
        [*command, "--no-error-summary", *(path.name for path in tmp_path.glob("*.py"))],
        cwd=tmp_path,
        env=os.environ | {"MYPYPATH": str(ROOT / "src")},
        capture_output=True,
        encoding="utf-8",
    )
    assert [line.partition(":")[0] for line in checked.stdout.splitlines()] == ["wrong.py"], (
        checked.stdout + checked.stderr
    )


def test_the_engine_needs_only_the_two_packages_that_read_text(tmp_path):
    """Python's -S leaves out every installed package, as `pip install --no-deps` would."""
    for package in ("chardet", "webencodings"):
        for file in metadata.files(package):
            if ".." not in file.parts:
                (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file.locate(), tmp_path / file)
    script = """
        import importlib.util, sys
        sys.path[:0] = ["src", sys.argv[1]]
        assert importlib.util.find_spec("msgspec") is None
        from upfloat import *
        event = add_player(read("examples/harbour-open.trf"), Player("late", "Late, Lee"))
        for answer in pair, standings, explain, check, rating_changes, title_norms:
            assert to_dict(answer(event), event)
        assert forecast(event, runs=2) and award_prizes(event, [10], provisional=True)
        assert loads(dumps(event)) == from_dict(to_dict(event))
        assert loads_typed("Ann\\nBo").players
        from upfloat.cli import main
        assert main(["--dutch", "examples/harbour-open.trf", "-p"]) == 0
        sys.exit(main(["pair", "examples/harbour-open.trf"]))
    """
    command = [sys.executable, "-I", "-S", "-X", "utf8", "-c", dedent(script), tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert (done.returncode, "Round 4" in done.stdout) == (0, True), done.stderr


def test_an_error_about_a_players_details_has_the_callers_id():
    ann, bo = UUID(int=1), UUID(int=2)
    tournament = Tournament([Player(ann, "Ann"), Player(bo, "Bo")])
    with pytest.raises(upfloat.InputError, match=r"Player 2 \(Bo\) has the rating -1") as caught:
        upfloat.change_player(tournament, bo, rating=-1)
    assert caught.value.ids == (bo,)


@pytest.mark.parametrize("given", ["a-long-id-" * 5, 7, UUID(int=7)])
def test_an_unknown_or_repeated_id_comes_back_as_it_was_given(given):
    game = {"white": "Ann", "black": given, "result": "1-0"}
    mistakes = {
        "json-unknown-id": {"players": ["Ann"], "rounds": [{"games": [game]}]},
        "json-shared-id": {"players": [{"id": given}, {"id": given}]},
    }
    for code, data in mistakes.items():
        with pytest.raises(upfloat.InputError) as caught:
            upfloat.from_dict(data)
        assert (caught.value.code, caught.value.problems[0].params["id"]) == (code, given)
