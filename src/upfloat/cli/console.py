"""Answers go to standard output or a file. Everything else goes to standard error."""

import errno
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO, TypeGuard

from upfloat.formats.files import write_atomically
from upfloat.language import _, render
from upfloat.messages import Message, Remedy
from upfloat.model.checks import NOT_TEXT

STANDARD_STREAM = "-"
_USUAL_COLUMNS = 80


def is_file(path: str | None) -> TypeGuard[str]:
    """Return whether the path names a file, and not standard input or output."""
    return path not in (None, STANDARD_STREAM)


def answer(text: str, path: str | None = None) -> None:
    """Write an answer to a file or standard output.

    It is in UTF-8, unless it is for a terminal, which has an encoding of its own.
    """
    if is_file(path):
        write_atomically(path, text.encode())
        return
    require_open(sys.stdout)
    encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
    try:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode(encoding, "replace"))
        sys.stdout.buffer.flush()
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for a broken pipe
            raise BrokenPipeError from error
        raise


def require_open(stream: TextIO | None) -> None:
    """Raise `OSError` if the caller closed this standard stream, which Python has as None."""
    if stream is None:
        raise OSError(errno.EBADF, "It is closed")


def option_for(remedy: Remedy) -> Message:
    """Name the option that changes a remedy's setting. Each has the name of its setting."""
    option = f"--{remedy.setting} {remedy.params.get('set_to', '')}".strip()
    return Message("by-option", "The option is {option}.", option=option)


def say(message: str, prefix: str = "") -> None:
    """Write a message to standard error, in the reader's words.

    Messages quote files and arguments, whose control characters must not reach a terminal.
    """
    from upfloat.reports.direction import isolated  # a call that goes well says nothing

    lines = (isolated(re.sub(NOT_TEXT, "?", line)) for line in render(message).split("\n"))
    _tell("".join(f"{prefix}{line}\n" for line in lines))


def _tell(text: str) -> None:
    """Write to standard error if it works. The answer and exit code do not depend on it."""
    try:
        if sys.stderr:
            sys.stderr.write(text)
            sys.stderr.flush()
    except OSError:
        sys.stderr = None


def complain(message: str) -> None:
    """Say an error."""
    say(message, _("Error:") + " ")


def note(notes: Iterable[str]) -> None:
    """Say each of these notes."""
    for text in notes:
        say(text, _("Note:") + " ")


def warn(warnings: Iterable[str]) -> None:
    """Say each of these warnings."""
    for text in warnings:
        say(text, _("Warning:") + " ")


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Give a function that shows progress in one line, on a terminal only, and then wipe it."""
    shown = 0

    def show(text: str) -> None:
        nonlocal shown
        if sys.stderr and sys.stderr.isatty():
            from upfloat.reports.text import terminal_width

            columns = _USUAL_COLUMNS
            with suppress(OSError):
                columns = os.get_terminal_size(sys.stderr.fileno()).columns or columns
            while terminal_width(text) >= columns:  # a line that wraps cannot be written over
                text = text[:-1]
            _tell(f"\r{'':{shown}}\r{text}")
            shown = terminal_width(text)

    try:
        yield show
    finally:
        if shown:
            show("")
