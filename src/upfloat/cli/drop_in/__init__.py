"""The command line of bbpPairings and JaVaFo, which tournament managers call.

Managers wait for -p in every round, so whatever that does not need is imported elsewhere.
"""

import sys
from collections.abc import Sequence
from contextlib import redirect_stderr

from upfloat import __version__
from upfloat.cli import console, steps
from upfloat.cli.drop_in.call import (
    ACTIONS,
    FLAGS,
    NO_PAIRING,
    Call,
    answer,
    beside,
    parsing,
    read,
    with_baku,
)
from upfloat.errors import NoLegalPairingError
from upfloat.formats.pair_list import pair_list
from upfloat.model import Pairing, Tournament

VERSION = f"Upfloat {__version__}"


def is_called(words: Sequence[str], is_renamed: bool) -> bool:
    """Return whether the arguments are in the engines' form, and not one of our commands."""
    if not words:
        return is_renamed
    if words[0] in FLAGS or words[0] == "-r":
        return True
    from upfloat.cli.commands import is_command

    return any(word in ACTIONS for word in words) and not is_command(words[0])


def run(words: Sequence[str], is_renamed: bool) -> None:
    """Do what the arguments ask, and then write the check-list if one was asked for."""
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
    """Return what was asked for. The usual call, --SYSTEM FILE -p [OUT], needs no grammar."""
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


def _write_checklist(call: Call) -> None:
    """Write the check-list. As in bbpPairings, a failure does not change the exit code."""
    path = call.options["-l"]
    try:
        answer("".join([*(call.tables or ()), VERSION]), path)
    except OSError as error:
        console.say(f"The checklist file ({path}) could not be opened.\n{error.strerror}.")
