"""Upfloat and its peers as black boxes: a TRF goes in and pairs come out."""

import argparse
import contextlib
import io
import os
import runpy
import shutil
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from upfloat.errors import NoLegalPairingError
from upfloat.model import Pairing, PlayerId, Tournament
from upfloat.systems import pair

Answer = frozenset[tuple[int, int]]
"""(White, Black) by pairing number, with Black 0 for the bye. Board order is left out, as the
engines differ on it."""

DEAD_END: Answer = frozenset()
BBP_PAIRINGS = "bbpPairings"
_GACRUX_MODULE = "gacrux.pairingchecker"
_LAUNCHER = (sys.executable, "-I", "-S", str(Path(__file__).with_name("launcher.py")))


class NoAnswerError(Exception):
    """A program gave neither pairs nor "no legal pairing"."""


class Engine(NamedTuple):
    name: str
    command: tuple[str, ...]
    """With IN and OUT for the two files, and ROUND for the number of the round to pair."""
    dead_end_code: int | None = 1

    def arguments(self, trf: Path, number: int, out: Path) -> list[str]:
        values = {"IN": trf.resolve(), "ROUND": number, "OUT": out.resolve()}
        return [str(values.get(word, word)) for word in self.command]


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    stopped: bool
    """At the time limit, so that `seconds` is a lower bound."""
    code: int
    said: str


def upfloat(system: str) -> Engine:
    program = str(Path(sysconfig.get_path("scripts"), "upfloat"))
    return Engine("Upfloat", (program, f"--{system}", "IN", "-p", "OUT"))


UPFLOAT = upfloat("dutch")
PROGRAM = UPFLOAT.command[0]
# Unless it is told the round, Gacrux pairs again a last one in which every game was forfeited.
_GACRUX_OPTIONS = ("-i", "IN", "-o", "OUT", "-p", "-n", "ROUND", "-dT")
GACRUX_AS_STATED = Engine("Gacrux", (sys.executable, "-m", _GACRUX_MODULE, *_GACRUX_OPTIONS), None)
"""It takes the system and its options from the file."""
GACRUX = GACRUX_AS_STATED._replace(command=(*GACRUX_AS_STATED.command, "-m", "dutch"))


def _program(path: str) -> str:
    if not (found := shutil.which(path)):
        raise argparse.ArgumentTypeError(f"{path} is not a program")
    return os.path.abspath(found)


def add_peer_option(parser: argparse.ArgumentParser) -> None:
    def bbp_pairings(path: str) -> Engine:
        return Engine(BBP_PAIRINGS, (_program(path), *UPFLOAT.command[1:]))

    parser.add_argument("--bbp", type=bbp_pairings, metavar="PATH", help="run bbpPairings too")


def add_bbp5_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bbp5", type=_program, metavar="PATH", help="bbpPairings 5.0.1")


def bbp_pairings_5(program: str, flag: str) -> Engine:
    return Engine("bbpPairings 5", (program, flag, "IN", "-p", "OUT"))


def add_system_peer_options(parser: argparse.ArgumentParser) -> None:
    add_bbp5_option(parser)
    parser.add_argument("--py4swiss", type=_program, metavar="PATH", help="py4swiss 0.3.1")


def peers_for(system: str, options: argparse.Namespace) -> list[Engine]:
    """Of those that were given, the ones that have this system. They read TRF16."""
    peers = []
    if options.bbp5 and (flag := {"dutch-2017": "--dutch", "burstein": "--burstein"}.get(system)):
        peers.append(bbp_pairings_5(options.bbp5, flag))
    if options.py4swiss and system in ("burstein", "dubov"):
        peers.append(Engine("py4swiss", (options.py4swiss, "-e", system, "-t", "IN", "-p", "OUT")))
    return peers


def peers_of(options: argparse.Namespace) -> list[Engine]:
    return [GACRUX, options.bbp] if options.bbp else [GACRUX]


def launch(command: list[str], limit: float, environment: dict[str, str] | None = None) -> Run:
    """Time one whole process."""
    done = subprocess.run(
        [*_LAUNCHER, str(limit), *command], capture_output=True, text=True, env=environment
    )
    if done.returncode:
        raise NoAnswerError(f"{command[0]} did not start: {done.stderr.strip()[-300:]}")
    code, seconds, peak = done.stdout.split()
    stopped = int(code) == -signal.SIGKILL and float(seconds) >= limit
    return Run(float(seconds), int(peak), stopped, int(code), done.stderr)


def completed(command: Sequence[object], environment: dict[str, str] | None = None) -> Run:
    """Time one whole process, which must succeed."""
    words = [str(word) for word in command]
    done = launch(words, 600, environment)
    if done.code:
        raise NoAnswerError(f"{' '.join(words)} failed (exit {done.code}): {done.said}")
    return done


def cached_in(folder: Path) -> dict[str, str]:
    """An environment in which Python keeps bytecode, even if the installation is read-only."""
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return environment


def run(
    engine: Engine, trf: Path, number: int, limit: float, environment: dict[str, str] | None = None
) -> tuple[Run, Answer | None]:
    """Time a whole process on a file. One that was stopped has no answer."""
    with _answer_file(trf) as out:
        done = launch(engine.arguments(trf, number, out), limit, environment)
        return done, None if done.stopped else _read_answer(engine, out, done.code, done.said)


def ask(engine: Engine, trf: Path, number: int) -> Answer:
    """An engine's answer by the quickest way, untimed."""
    with _answer_file(trf) as out:
        command = engine.arguments(trf, number, out)
        if engine.name == GACRUX.name:
            return _read_answer(engine, out, 0, run_here(_GACRUX_MODULE, command[3:]))
        done = subprocess.run(command, capture_output=True, text=True)
        return _read_answer(engine, out, done.returncode, done.stderr)


def run_here(module: str, arguments: list[str]) -> str:
    """As `python -m` would, without importing it afresh: that takes longer than a small round."""
    own, said = sys.argv, io.StringIO()
    sys.argv = [module, *arguments]
    try:
        with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
            runpy.run_module(module, run_name="__main__")
    except (SystemExit, Exception) as stop:
        said.write(repr(stop))
    finally:
        sys.argv = own
    return said.getvalue()


@contextlib.contextmanager
def _answer_file(trf: Path) -> Iterator[Path]:
    out = trf.with_suffix(".answer")
    try:
        yield out
    finally:
        out.unlink(missing_ok=True)


def _read_answer(engine: Engine, out: Path, code: int, said: str) -> Answer:
    """Gacrux exits 0 whatever happened, so only a well-formed list counts as an answer."""
    if code == engine.dead_end_code and "Traceback" not in said:
        return DEAD_END
    words = out.read_text("latin-1").split() if out.exists() else []
    if code == 0 and words and all(map(str.isdecimal, words)):
        count, *numbers = map(int, words)
        if len(numbers) == 2 * count:
            return frozenset(zip(numbers[::2], numbers[1::2], strict=True))
    complaint = " ".join([*words[:40], *said.split()[-40:]])
    raise NoAnswerError(f"{engine.name} gave no answer (exit {code}): {complaint}")


def pair_or_none(
    position: Tournament, pair: Callable[[Tournament], Pairing] = pair
) -> Pairing | None:
    try:
        return pair(position)
    except NoLegalPairingError:
        return None


def answer_of(position: Tournament, pairing: Pairing | None) -> Answer:
    if pairing is None:
        return DEAD_END

    def number(player: PlayerId | None) -> int:
        return 0 if player is None else position.number(player)

    pairs = [(board.white, board.black) for board in pairing.boards]
    pairs += [] if pairing.bye is None else [(pairing.bye, None)]
    return frozenset((number(white), number(black)) for white, black in pairs)


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TimeoutError in the block once it has run this long."""

    def stop(*_: object) -> None:
        raise TimeoutError

    before = signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
