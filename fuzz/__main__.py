"""Mutate a reader's input, guided by coverage. It needs atheris. Exits with 1 on a finding."""

import argparse
import hashlib
import os
import pkgutil
import re
import signal
import sys
import time
import traceback
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from random import Random

import atheris

from fuzz.mutation import Mutator
from fuzz.targets import TARGETS, is_accepted

_HANG = 3  # seconds of CPU time, for an input of a few kilobytes
_LONGEST = 12_000


class Hang(BaseException):
    """Not an Exception, so that no reader can catch it."""


def _hang(*_: object) -> None:
    raise Hang


class Run:
    """It goes on after a finding, and keeps the shortest input of each kind."""

    def __init__(self, name: str, folder: Path, seconds: float) -> None:
        self._name, self._target, self._folder = name, TARGETS[name], folder
        self.corpus = folder / "corpus"
        self.corpus.mkdir(parents=True, exist_ok=True)
        seeds = self._target.seeds()
        for number, seed in enumerate(seeds):
            (self.corpus / f"seed-{number}").write_bytes(seed.encode())
        self._mutator = Mutator(seeds)
        self._tried, self._accepted = 0, list[bytes]()
        self._findings: dict[str, int] = {}
        self._seconds, self._end = seconds, time.process_time() + seconds

    def mutate(self, data: bytes, longest: int, seed: int) -> bytes:
        rng = Random(seed)
        if self._accepted and rng.random() < 0.7:  # coverage alone favours what is refused
            data = rng.choice(self._accepted)
        if rng.random() < 0.15:
            return atheris.Mutate(data, longest)
        return self._mutator.mutate(data, rng)[:longest]

    def try_input(self, data: bytes) -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, _HANG)
        try:
            self._tried += 1
            if is_accepted(self._target, data):
                self._accepted.append(data)
        except KeyboardInterrupt:
            self._finish()
        except BaseException as error:  # a panic in a compiled library is no Exception either
            self._keep(data, error)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if time.process_time() > self._end:
            self._finish()

    def _keep(self, data: bytes, error: BaseException) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        last = [it for it in frames if not it.filename.endswith("__main__.py")][-1]
        said = re.sub(r"\d+|'.*'|\".*\"|\(.*\)", "_", str(error).partition("\n")[0])[:60]
        kind = f"{type(error).__name__} in {Path(last.filename).name}, {last.name}: {said}"
        if len(data) < self._findings.setdefault(kind, len(data) + 1):
            self._findings[kind] = len(data)
            self._path(kind).write_bytes(data)

    def _path(self, kind: str) -> Path:
        return self._folder / f"finding-{hashlib.sha1(ascii(kind).encode()).hexdigest()[:8]}"

    def _finish(self) -> None:
        print(
            f"{self._name}: {self._tried:,} inputs in {self._seconds:g} s, "
            f"{len(self._accepted):,} accepted, {len(self._findings)} findings"
        )
        for kind in self._findings:
            print(f"  {self._path(kind)}  {kind!a}")
        sys.stdout.flush()
        os._exit(bool(self._findings))  # libFuzzer never returns


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m fuzz", description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("files", nargs="*", type=Path, help="replay these, with their tracebacks")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time; by default 60")
    parser.add_argument("--out", type=Path, default=Path("fuzz/out"), help="corpus and findings")
    options = parser.parse_args()
    for path in options.files:
        accepted = is_accepted(TARGETS[options.target], path.read_bytes())
        print(f"{path}: {'accepted' if accepted else 'refused'}")
    if not options.files:
        _instrument(TARGETS[options.target].readers)
        folder = options.out / options.target
        run = Run(options.target, folder, options.seconds)
        signal.signal(signal.SIGVTALRM, _hang)
        flags = [f"-max_len={_LONGEST}", "-len_control=0", "-verbosity=0", "-timeout=60"]
        arguments = [sys.argv[0], str(run.corpus), f"-artifact_prefix={folder}/", *flags]
        atheris.Setup(arguments, run.try_input, custom_mutator=run.mutate)
        atheris.Fuzz()


def _instrument(readers: Sequence[str]) -> None:
    """The readers alone guide the search, including those that are imported when first used."""
    names = [f"upfloat.{reader}" for reader in readers]
    for name in tuple(names):
        inside = pkgutil.walk_packages(getattr(import_module(name), "__path__", ()), f"{name}.")
        names += [found.name for found in inside]
    for name in names:
        module = import_module(name)
        for value in list(vars(module).values()):
            for it in vars(value).values() if isinstance(value, type) else (value,):
                if hasattr(it, "__code__") and it.__module__ == name:
                    atheris.instrument_func(it)


main()
