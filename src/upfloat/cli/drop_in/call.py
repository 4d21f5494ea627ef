"""What a manager asked for, and the reading and writing that all of its requests share."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING

from upfloat.cli import console, steps
from upfloat.errors import InputError
from upfloat.formats.files import WITHOUT_DETECTOR
from upfloat.language import render
from upfloat.model import Tournament
from upfloat.model.system import DEFAULT_SYSTEM, SYSTEMS, system_named

if TYPE_CHECKING:
    from argparse import Namespace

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
        """The tables of the check-list, as far as it has got."""


def encoding(call: Call) -> str:
    """Return the encoding that the call names. The answers are numbers, so none is detected."""
    return getattr(call.settings, "encoding", None) or WITHOUT_DETECTOR


def read(call: Call, *, with_names: bool = False) -> Tournament:
    """Return the tournament that the call names, under the system that it asks for."""
    read_as = getattr(call.settings, "encoding", None) if with_names else encoding(call)
    with (
        worded(OSError, f"Error reading file {call.file}: The file could not be loaded."),
        parsing(call),
    ):
        if call.settings:
            from upfloat.cli.options import source

            call.settings.encoding = read_as
            tournament = source.read(call.settings)
        else:
            tournament = steps.read_file(call.file, read_as)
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
        console.note(
            [f"The file names the {render(stated.title)}, but {system} is used, as was asked."]
        )
    return tournament.replace(system=system)


def chosen_system(flag: str | None, stated: str | None) -> str:
    """Return the system that the flag names, or else the file, or else the variable.

    The variable also says which edition "dutch" is.
    """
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
    """Return the tournament with JaVaFo's Baku acceleration. Say if it has no effect."""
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
    """Return where to write `name`. One without a folder goes in the folder of `path`."""
    if name in ("", console.STANDARD_STREAM) or os.path.dirname(name):
        return name or None
    return os.path.join(os.path.dirname(path), name)


def answer(text: str, path: str | None = None) -> None:
    """Write an answer with the platform's line endings, as the other engines do."""
    with worded(OSError, f"The output file ({path or 'standard output'}) could not be opened."):
        console.answer(text.replace("\n", os.linesep), path)


def parsing(call: Call) -> AbstractContextManager[None]:
    """Return a context in which bad input is announced as bbpPairings announces it."""
    return worded(InputError, f"Error parsing file {call.file}:")


@contextmanager
def worded(kind: type[Exception], phrase: str) -> Iterator[None]:
    """Put the words of bbpPairings, which a caller may look for, before our own."""
    try:
        yield
    except kind as error:
        error.add_note(phrase)
        raise
