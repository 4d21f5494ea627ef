"""The parser of every command. Beside it, a module for each set of options that they share."""

import argparse
from collections.abc import Iterable
from typing import Any, NoReturn

from upfloat.cli import console
from upfloat.errors import InputError


class _Help(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # With a width given, argparse does not import shutil to ask the terminal for one.
        super().__init__(prog, max_help_position=28, width=80)

    def _split_lines(self, text: str, width: int) -> list[str]:
        from textwrap import wrap

        return wrap(text, width, break_on_hyphens=False)  # so that round-robin can be copied


class Parser(argparse.ArgumentParser):
    """An argument parser that writes through the console, and raises `InputError`."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, formatter_class=_Help, **options)

    def print_help(self, file: Any = None) -> None:
        """Write the help to standard output."""
        console.answer(self.format_help())  # `print` fails on a letter that a code page lacks

    def error(self, message: str) -> NoReturn:
        """Raise `InputError` with argparse's complaint."""
        raise InputError(f"{message[0].upper()}{message[1:]}. See: {self.prog} --help")


def one_of(words: Iterable[str]) -> dict[str, Any]:
    """Return the settings that make an option take one of these words, in capitals or not."""
    return {"type": str.lower, "choices": [str(word) for word in words]}


def flag(name: str) -> str:
    """Return an option as it is typed, from its name in the namespace."""
    return f"--{name.replace('_', '-')}"
