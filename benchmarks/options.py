"""The benchmarks' command lines."""

import argparse
from collections.abc import Callable
from typing import Any


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number from 1")
    return int(text)


def field_size(text: str) -> int:
    if int(text) < 6:
        raise argparse.ArgumentTypeError("give a number of players from 6")
    return int(text)


class Parser(argparse.ArgumentParser):
    def __init__(self, name: str, about: str | None) -> None:
        super().__init__(f"python -m benchmarks.{name}", description=about)

    def number(
        self,
        flag: str,
        default: Any,
        about: str = "",
        kind: Callable[[str], Any] = count,
        **more: Any,
    ) -> None:
        """An option whose help ends with its default."""
        about = f"{about}; default: {default}".removeprefix("; ")
        self.add_argument(flag, type=kind, default=default, metavar="N", help=about, **more)

    def seed(self, default: int = 1, about: str = "") -> None:
        self.number("--seed", default, about, int)

    def events(self, default: int) -> None:
        """So many, each with a seed of its own."""
        self.number("--events", default)
        self.seed(0, "the first event's, from which the rest count on")
