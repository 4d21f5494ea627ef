"""Put a launcher on the desktop, which starts the arbiter's desk and opens it."""

import argparse
import shlex
import sys
from pathlib import Path

from platformdirs import user_desktop_path

from upfloat.cli import console
from upfloat.cli.options import Parser, data_folder
from upfloat.errors import InputError
from upfloat.formats.files import write_atomically


def add_arguments(parser: Parser) -> None:
    data_folder.add_argument(parser)
    parser.add_argument(
        "-o", "--output", "--to", type=Path, metavar="DIR", help="in place of the desktop"
    )


def run(options: argparse.Namespace) -> None:
    folder = (options.output or user_desktop_path()).expanduser()
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}. Name another with -o.")
    # -P, or a random.py on the desktop would be imported in place of Python's own.
    command = [sys.executable, "-P", "-m", "upfloat", "serve"]
    command += ["--data", str(data_folder.chosen(options))] if options.data else []
    name, text = launcher(command, sys.platform)
    write_atomically(folder / name, text.encode())
    (folder / name).chmod(0o755)
    console.answer(f"Double-click {folder / name} to open the desk. Close its window to stop it.\n")


def launcher(command: list[str], platform: str) -> tuple[str, str]:
    """The file's name and text. Each opens a window, which shows any error and stops the desk."""
    if not all(word.isprintable() for word in command):
        raise InputError("A launcher cannot hold a folder's name with a line break. Rename it.")
    if platform == "win32":
        line = " ".join(map(_for_cmd, command))
        lines = ["@echo off", "chcp 65001 >nul", "title Upfloat", f"{line} || pause"]
        return "Upfloat.cmd", "".join(f"{line}\r\n" for line in lines)
    if platform == "darwin":
        return "Upfloat.command", f"#!/bin/sh\nexec {shlex.join(command)}\n"
    entry = {
        "Type": "Application",
        "Name": "Upfloat",
        "Comment": "Run a chess tournament",
        "Exec": " ".join(map(_for_desktop_entry, command)),
        "Icon": str(Path(__file__).parents[1] / "web" / "static" / "icon.svg").replace(
            "\\", "\\\\"
        ),
        "Terminal": "true",
    }
    return "Upfloat.desktop", "[Desktop Entry]\n" + "".join(f"{k}={v}\n" for k, v in entry.items())


def _for_cmd(word: str) -> str:
    """A path on Windows holds no quotes, but a last backslash would escape the closing one."""
    return '"' + word.replace("%", "%%") + "\\" * word.endswith("\\") + '"'


def _for_desktop_entry(word: str) -> str:
    """The Desktop Entry Specification's quoting of an argument, and then its string escapes."""
    quoted = "".join("\\" * (letter in '"`$\\') + letter for letter in word)
    return '"' + quoted.replace("\\", "\\\\").replace("%", "%%") + '"'
