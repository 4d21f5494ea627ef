"""The command line of bbpPairings and JaVaFo, which tournament managers call.

Managers wait for -p in every round, so whatever that does not need is imported elsewhere.
"""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, redirect_stderr
from typing import TYPE_CHECKING

from upfloat import __version__
from upfloat.cli import console, steps
from upfloat.errors import InputError, NoLegalPairingError
from upfloat.formats.pair_list import pair_list
from upfloat.model import Pairing, Tournament
from upfloat.model.system import DEFAULT_SYSTEM, SYSTEMS, system_named

if TYPE_CHECKING:
    from argparse import Namespace

VERSION = f"Upfloat {__version__}"
VARIABLE = "UPFLOAT_SYSTEM"
FLAGS = {f"--{name}": name for name in SYSTEMS} | {"--team": "swiss-team"}
ACTIONS = ("-p", "-c", "-check", "-g")
NO_PAIRING = (
    "The players could not be simultaneously matched while satisfying all absolute criteria."
)


class Call:
    """What was asked for. `options` holds the short ones, each with its value or with nothing."""

    def __init__(self, system: str | None, file: str, options: dict[str, str]) -> None:
        self.system, self.file, self.options = system, file, options
        self.settings: Namespace | None = None
        self.tables: list[str] | None = None
        """Of the check-list, as far as it has got."""


def is_called(words: Sequence[str], is_renamed: bool) -> bool:
    if not words:
        return is_renamed
    if words[0] in FLAGS or words[0] == "-r":
        return True
    from upfloat.cli.commands import is_command

    return any(word in ACTIONS for word in words) and not is_command(words[0])


def run(words: Sequence[str], is_renamed: bool) -> None:
    call = _parsed(words)
    if "-r" in call.options:
        answer(f"{VERSION}\n")
    # The other engines say nothing when all is well, and a manager may take a word for a failure.
    is_quiet = is_renamed and sys.stderr and not sys.stderr.isatty()
    try:
        with redirect_stderr(None if is_quiet else sys.stderr):
            _act(call)
    finally:
        if call.tables is not None:
            _write_checklist(call)


def _parsed(words: Sequence[str]) -> Call:
    """The usual call, --SYSTEM FILE -p [OUT], needs no grammar."""
    match words:
        case [flag, file, "-p", *output] if flag in FLAGS and len(output) <= 1:
            if all(path and not path.startswith("-") for path in (file, *output)):
                return Call(FLAGS[flag], file, {"-p": "".join(output)})
    from upfloat.cli.drop_in.grammar import parse

    return parse(words)


def _act(call: Call) -> None:
    if "-p" in call.options:
        _pair(call)
    elif "-g" in call.options:
        from upfloat.cli.drop_in.generate import generate

        generate(call)
    elif "-c" in call.options or "-check" in call.options:
        from upfloat.cli.drop_in.check import check

        check(call)


def _pair(call: Call) -> None:
    output = beside(call.file, call.options["-p"])
    steps.refuse_to_overwrite(call.file, output)
    position = read(call).entrants
    number = position.rounds_paired + 1
    if "-b" in call.options:
        position = with_baku(position, number)
    try:
        with parsing(call):
            pairing = steps.pair_next_round(position, getattr(call.settings, "adjourn", False))
        answer(pair_list(position, pairing), output)
    except NoLegalPairingError as error:
        error.add_note(f"Error while pairing {call.file}: No valid pairing exists: {NO_PAIRING}")
        answer("", output)  # managers take an empty file for "no pairing"
        _list(call, position, number, None)
        raise
    _list(call, position, number, pairing)


def _list(call: Call, position: Tournament, number: int, pairing: Pairing | None) -> None:
    if "-l" in call.options:
        from upfloat.reports.checklist import checklist

        call.tables = [checklist(position, number, pairing)]


def read(call: Call) -> Tournament:
    with (
        worded(OSError, f"Error reading file {call.file}: The file could not be loaded."),
        parsing(call),
    ):
        if call.settings:
            from upfloat.cli.options import source

            tournament = source.read(call.settings)
        else:
            tournament = steps.read_file(call.file)
            console.note(tournament.notes)
    if tournament.team_rules and not (call.system or tournament.system):
        return tournament  # teams have their own default
    system = chosen_system(call.system, tournament.system)
    stated = SYSTEMS.get(tournament.system_key)
    if (
        stated
        and tournament.system_key != DEFAULT_SYSTEM
        and stated.package != SYSTEMS[system].package
    ):
        console.note([f"The file names the {stated.title}, but {system} is used, as was asked."])
    return tournament.replace(system=system)


def chosen_system(flag: str | None, stated: str | None) -> str:
    """The flag, then the file, then the variable. That also says which edition "dutch" is."""
    name = (flag or stated or "").strip().lower()
    if name not in ("", DEFAULT_SYSTEM):
        system_named(name)
        return name
    default = os.environ.get(VARIABLE, "").strip().lower() or DEFAULT_SYSTEM
    if default not in SYSTEMS:
        raise InputError(f"{VARIABLE} is {default!r}. Set it to one of {', '.join(SYSTEMS)}.")
    if default != DEFAULT_SYSTEM and default.startswith(name):
        return default
    return SYSTEMS[DEFAULT_SYSTEM].name


def with_baku(tournament: Tournament, first_round: int = 1) -> Tournament:
    from upfloat.pairing.original_baku import has_original_baku, with_original_baku

    if not has_original_baku(tournament):
        console.note(
            [
                "As in JaVaFo, -b has no effect unless there are nine rounds or more, scored "
                "1, 0.5 and 0. For today's Baku method, use --acceleration baku."
            ]
        )
    return with_original_baku(tournament, first_round)


def beside(path: str, name: str) -> str | None:
    """A name without a folder goes in that of the path."""
    if name in ("", console.STANDARD_STREAM) or os.path.dirname(name):
        return name or None
    return os.path.join(os.path.dirname(path), name)


def answer(text: str, path: str | None = None) -> None:
    with worded(OSError, f"The output file ({path or 'standard output'}) could not be opened."):
        console.answer(text.replace("\n", os.linesep), path)


def _write_checklist(call: Call) -> None:
    """As in bbpPairings, a failure here does not change the exit code."""
    path = call.options["-l"]
    try:
        answer("".join([*(call.tables or ()), VERSION]), path)
    except OSError as error:
        console.say(f"The checklist file ({path}) could not be opened.\n{error.strerror}.")


def parsing(call: Call) -> AbstractContextManager[None]:
    return worded(InputError, f"Error parsing file {call.file}:")


@contextmanager
def worded(kind: type[Exception], phrase: str) -> Iterator[None]:
    """Put the words of bbpPairings, which a caller may look for, before our own."""
    try:
        yield
    except kind as error:
        error.add_note(phrase)
        raise
