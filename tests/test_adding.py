"""The examples of CONTRIBUTING.md, added to a copy of the package, work everywhere."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.wall_chart import event
from upfloat import Player, write

ROOT = Path(__file__).parent.parent
EXAMPLE = re.compile(r"```python\n# src/(\S+\.py)(?:, in (\w+))?[^\n]*\n(.*?)```", re.DOTALL)

# After these, 1, 2, 4 and 6 are level. The simple system ranks 6 above 4, by opponents' points.
ROUNDS = "1 0-1 6, 2 0-1 3, 4 1-0 5", "3 1-0 6, 4 0-1 2, 5 0-1 1"

# One process, since the copy has to be compiled.
TRIAL = """
import contextlib, io, json, pathlib
import upfloat
from upfloat.cli import main
from upfloat.desk.rounds import review, seating
from upfloat.desk.setup import setup_rules
from upfloat.desk.storage.folder import Folder
from tests.desk_events import Arbiter, stored

def command(line):
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO())) as printed:
        return main(line.split()), printed.buffer.getvalue().decode()

event = upfloat.read("event.json")
played = upfloat.simulate(9, 4, 1, system="monrad")
table = upfloat.standings(event, "OTHER_SRO/C1")

arbiter = Arbiter(stored(Folder(pathlib.Path("events")), event))
arbiter("set-pairing-rules", system="monrad")
arbiter.play_round()
at_desk = arbiter.section.tournament
marks = review.marks(at_desk.before_round(3), seating.seating_of(arbiter.section, 3))
from_trf = upfloat.loads(upfloat.dumps(at_desk, "trf"))

def ranks(tournament):
    return [[row.rank, row.player.id, int(row.points)] for row in upfloat.standings(tournament)]

print(json.dumps({
    "offered": setup_rules.systems(event)["monrad"],
    "desk": [[game.white, game.black] for game in at_desk.round(3).games],
    "marks": sorted({mark for each in marks.values() for mark in each}),
    "ranks": ranks(at_desk),
    "trf": [from_trf.system, ranks(from_trf), upfloat.check(from_trf).rounds[2].kind],
    "boards": {it: [b[1:] for b in upfloat.pair(event, it).boards] for it in ("monrad", "simple")},
    "checks": upfloat.check(played).agrees,
    "kept": [upfloat.loads(upfloat.dumps(played, it)).system for it in ("json", "trf")],
    "pinned": upfloat.steer(event.replace(system="monrad"), pins=[(3, 5)]).pins,
    "forecast": len(upfloat.forecast(event.replace(system="monrad"), runs=2).prospects),
    "pair": command("pair event.json --system monrad"),
    "flag": command("--monrad event.trf -p"),
    "explain": command("explain event.json --system monrad"),
    "values": {row.player.id: row.values[0] for row in table},
    "terms": [(term.value, term.cut) for term in table.explain(3)[0].terms],
    "standings": command("standings event.json --tiebreaks OTHER_SRO"),
}))
"""


@pytest.fixture(scope="module")
def added(tmp_path_factory):
    folder = tmp_path_factory.mktemp("adding")
    unneeded = shutil.ignore_patterns("web", "pdf", "__pycache__")
    shutil.copytree(ROOT / "src/upfloat", folder / "upfloat", ignore=unneeded)
    examples = EXAMPLE.findall((ROOT / "CONTRIBUTING.md").read_text("utf-8"))
    assert len(examples) == 6
    for name, table, code in examples:
        path = folder / name
        path.parent.mkdir(exist_ok=True)
        text = path.read_text("utf-8") if path.exists() else ""
        opening = f"\n{table} = {{\n"
        path.write_text(text.replace(opening, opening + code) if table else text + code, "utf-8")
    players = [Player(n, f"Player {n}", 2100 - 100 * n) for n in range(1, 7)]
    for name in "event.json", "event.trf":
        write(event(players, *ROUNDS, total_rounds=3), folder / name)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (folder, ROOT)))}
    done = subprocess.run(
        [sys.executable, "-c", TRIAL],
        cwd=folder,
        env=environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_system_is_one_package_and_one_row(added):
    assert added["boards"]["monrad"] == [[3, 1], [2, 5], [4, 6]]
    assert added["boards"]["simple"] == [[3, 1], [2, 5], [6, 4]]
    assert (added["checks"], added["kept"]) == (True, ["monrad", "monrad"])
    assert (added["pinned"], added["forecast"]) == ([[3, 5]], 6)


def test_the_desk_offers_and_pairs_the_added_system_and_reads_its_row(added):
    assert added["offered"] == "Monrad system"
    assert added["desk"] == [[3, 1], [2, 5], [4, 6]]
    assert added["marks"] == ["down", "up"]  # and no colour denied, since it has no colours


def test_the_added_system_has_standings_that_a_trf_keeps(added):
    points = {player: points for _rank, player, points in added["ranks"]}
    assert points == {3: 3, 2: 2, 4: 2, 1: 1, 6: 1, 5: 0}
    assert added["ranks"][0] == [1, 3, 3]
    assert added["trf"] == ["monrad", added["ranks"], "identical"]


def test_the_command_line_has_the_added_system(added):
    assert added["flag"] == [0, "3\n3 1\n2 5\n4 6\n"]
    for command, words in ("pair", "Monrad system"), ("explain", "ranked by points and number"):
        status, printed = added[command]
        assert (status, words in printed) == (0, True), printed


def test_a_tiebreak_is_a_function_and_a_row(added):
    assert added["values"] == {"1": 1600, "2": 1800, "3": 1900, "4": 1900, "5": 2000, "6": 2000}
    assert added["terms"] == [[1900, False], [1500, True]]
    status, printed = added["standings"]
    assert (status, "OTHER_SRO  Sum of ratings" in printed) == (0, True), printed
    assert re.search(r"2 +6 +Player 6 .* 3800\n", printed), printed
