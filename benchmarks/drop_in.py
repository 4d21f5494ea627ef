"""Give bbpPairings and Upfloat the same commands, and compare all that they write, byte for byte.

Each tournament is checked as it is and with a round altered, and is paired from one of its rounds
and from any dead end. Then each program checks events that the other generated. Only the version
line may differ. Exits 1 if anything else does.
"""

import contextlib
import io
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks import engines, report
from benchmarks.options import Parser
from upfloat import formats, simulate
from upfloat.cli import main as upfloat
from upfloat.model import Bye, ByeKind, Game, Result, Round, Tournament

_VERSION = re.compile(rb"(BBP Pairings \(|Upfloat \d).*\Z")
_PAIR = ("event.trf", "-p", "event.out", "-l")
_CHECK = ("event.trf", "-c", "-l")
_CONFIGS = (
    "PlayersNumber={players}",
    "PlayersNumber={players}\nForfeitRate=3\nRetiredRate=2\nHalfPointByeRate=2",
    "PlayersNumber={players}\nPointsForWin=3\nPointsForDraw=1\nDrawPercentage=60",
    "PlayersNumber={players}\nPointsForPAB=0.5\nRoundsNumber=9",
    "PlayersNumber=8\nRoundsNumber=7",
)


class Output(NamedTuple):
    code: int
    printed: bytes
    files: dict[str, bytes]
    dead_end: list[str]
    """The line of standard error that says so, which callers match."""


class Comparison:
    def __init__(self, peer: str, system: str, plant: bool) -> None:
        self._peer, self._system, self._plant = peer, system, plant
        self.runs: Counter[str] = Counter()
        self.covered: Counter[str] = Counter()
        self.differences: list[tuple[str, str, str]] = []

    def ours(self, words: tuple[str, ...], files: dict[str, bytes]) -> Output:
        printed, said = io.TextIOWrapper(io.BytesIO()), io.StringIO()
        with _folder(files):
            with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(said):
                code = upfloat([f"--{self._system}", *words])
            text = printed.detach().getvalue() + b" " * self._plant
            return _output(code, text, said.getvalue(), files)

    def theirs(self, words: tuple[str, ...], files: dict[str, bytes]) -> Output:
        with _folder(files):
            done = subprocess.run([self._peer, "--dutch", *words], capture_output=True)
            return _output(done.returncode, done.stdout, done.stderr.decode(), files)

    def record(self, kind: str, name: str, fault: str) -> None:
        self.runs[kind] += 1
        if fault:
            self.differences.append((kind, name, fault))

    def both(self, kind: str, name: str, words: tuple[str, ...], trf: bytes) -> Output:
        ours, theirs = (run(words, {"event.trf": trf}) for run in (self.ours, self.theirs))
        fields = [field for field, a, b in zip(Output._fields, ours, theirs, strict=True) if a != b]
        self.record(kind, name, ", ".join(fields))
        self.covered["Rounds checked"] += theirs.printed.count(b"Round #")
        self.covered["Rounds that print differences"] += theirs.printed.count(b"Checker pairings")
        self.covered["Impossible rounds checked"] += theirs.printed.count(b"No valid pairing")
        self.covered["Impossible rounds paired"] += len(theirs.dead_end)
        return theirs

    def compare_file(self, path: Path) -> None:
        rng, event = Random(path.name), formats.read(path)
        dialect = "trf16" if self._system != "dutch" or rng.random() < 0.5 else "trf"

        def both(kind: str, words: tuple[str, ...], changed: Tournament) -> None:
            self.both(kind, path.name, words, formats.dumps(changed, dialect).encode())

        self.both("-c -l", path.name, _CHECK, path.read_bytes())
        number = rng.randint(1, event.rounds_paired)
        both("-c -l, altered", _CHECK, _altered(event, number, rng))
        both("-p -l", _PAIR, event.before_round(number))
        if event.rounds_paired < (event.total_rounds or 0):
            self.both("-p -l, past the last round held", path.name, _PAIR, path.read_bytes())
            both("-c -l, with one more round forced", _CHECK, _forced(event))

    def compare_generators(self, seed: int) -> None:
        config = _CONFIGS[seed % len(_CONFIGS)].format(players=Random(seed).randint(15, 70))
        words = ("-g", "config", "-o", "event.trf", "-s", str(seed), "-l")
        for whose, run in (("Upfloat", self.ours), (engines.BBP_PAIRINGS, self.theirs)):
            made, name = run(words, {"config": config.encode()}), f"seed {seed}"
            trf = made.files["event.trf"]
            checked = self.both(f"-c -l on -g of {whose}", name, _CHECK, trf)
            # The generator's headings end in a full stop, and it lists a dead end too.
            listed = re.sub(rb"(#\d+)\.", rb"\1", made.files["event.list"])
            fault = "its check-list" * (not listed.startswith(checked.files["event.list"]))
            self.record(f"-g -l of {whose} passes the checker", name, _refusal(checked) or fault)
            self.covered[f"Dead ends in -g of {whose}"] += len(made.dead_end)

    def check_simulation(self, seed: int) -> None:
        """With every option drawn: odd results, late entries, acceleration, scoring and so on."""
        event = simulate(15 + seed % 50, None, seed, system=self._system)
        trf = formats.dumps(event, "trf" if self._system == "dutch" else "trf16").encode()
        checked = self.both("-c -l on upfloat simulate", f"seed {seed}", _CHECK, trf)
        self.record("upfloat simulate passes the checker", f"seed {seed}", _refusal(checked))


def _refusal(checked: Output) -> str:
    return "refused" if checked.code or re.search(rb"Checker|No valid", checked.printed) else ""


@contextlib.contextmanager
def _folder(files: dict[str, bytes]) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, content in files.items():
            Path(name).write_bytes(content)
        yield


def _output(code: int, printed: bytes, said: str, given: dict[str, bytes]) -> Output:
    made = {it.name: it.read_bytes() for it in Path().iterdir() if it.name not in given}
    files = {name: _VERSION.sub(b"", content) for name, content in made.items()}
    return Output(code, printed, files, re.findall("Error .*No valid pairing exists.*", said))


def _altered(event: Tournament, number: int, rng: Random) -> Tournament:
    """One board has its colours turned, two trade opponents, or the bye goes to another."""
    games, byes = list(event.round(number).games), list(event.round(number).byes)
    if not games:
        return event
    one, other = rng.randrange(len(games)), rng.randrange(len(games))
    first, second = games[one], games[other]
    takers = [bye for bye in byes if bye.kind is ByeKind.PAIRING_ALLOCATED]
    if takers and rng.random() < 0.4:
        games[one] = first._replace(white=takers[0].player)
        byes[byes.index(takers[0])] = takers[0]._replace(player=first.white)
    elif one == other or rng.random() < 0.3:
        games[one] = first._replace(white=first.black, black=first.white)
    else:
        games[one] = first._replace(black=second.black)
        games[other] = second._replace(black=first.black)
    rounds = list(event.rounds)
    rounds[number - 1] = Round(games, byes)
    return event.replace(rounds=rounds)


def _forced(event: Tournament) -> Tournament:
    """With a round in which neighbours meet, whatever the rules say."""
    ids = [player.id for player in event.players]
    games = [Game(ids[at], ids[at + 1], Result.DRAW) for at in range(0, len(ids) - 1, 2)]
    byes = [Bye(ids[-1], ByeKind.PAIRING_ALLOCATED)] * (len(ids) % 2)
    return event.replace(rounds=[*event.rounds[: event.rounds_paired], Round(games, byes)])


def main(arguments: list[str] | None = None) -> int:
    parser = Parser("drop_in", __doc__)
    parser.add_argument("folder", type=Path, metavar="DIR", help="finished tournaments, as .trf")
    parser.add_argument("--system", default="dutch", help="ours; dutch-2017 for bbpPairings 5")
    parser.number("--every", 1, "take only every such file")
    parser.number("--generated", 100, "events each", int)
    parser.add_argument("--plant", action="store_true", help="add a blank, to see the check fail")
    engines.add_peer_option(parser)
    options = parser.parse_args(arguments)
    paths = sorted(options.folder.resolve().glob("*.trf"))[:: options.every]
    if not options.bbp or not paths:
        parser.error("give --bbp, and a folder that holds .trf files")

    found = Comparison(options.bbp.command[0], options.system, options.plant)
    for done, path in enumerate(paths, 1):
        found.compare_file(path)
        if done % 50 == 0:
            report.progress(f"{done} of {len(paths)} files, {len(found.differences)} differences")
    for seed in range(options.generated):
        found.compare_generators(seed)
        found.check_simulation(seed)
    wrong = Counter(kind for kind, _, _ in found.differences)
    report.print_machine([options.bbp])
    report.print_table(
        "Commands compared",
        ("Command", "Runs", "Different"),
        [(kind, f"{runs:,}", f"{wrong[kind]:,}") for kind, runs in found.runs.items()],
    )
    covered = [(kind, f"{count:,}") for kind, count in found.covered.items()]
    report.print_table("Covered", ("Kind", "Count"), covered)
    if found.differences:
        report.print_table("Differences", ("Command", "Event", "In"), found.differences)
    return int(bool(found.differences))


if __name__ == "__main__":
    sys.exit(main())
