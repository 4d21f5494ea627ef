"""The parser that every command uses."""

import argparse
from typing import Any, NoReturn

from upfloat.cli import console
from upfloat.errors import InputError


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        def formatter(prog: str) -> argparse.HelpFormatter:
            # With a width given, argparse does not import shutil to ask the terminal for one.
            return argparse.RawDescriptionHelpFormatter(prog, max_help_position=28, width=80)

        super().__init__(allow_abbrev=False, formatter_class=formatter, **options)

    def print_help(self, file: Any = None) -> None:
        console.answer(self.format_help())  # `print` fails on a letter that a code page lacks

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See: {self.prog} --help")
