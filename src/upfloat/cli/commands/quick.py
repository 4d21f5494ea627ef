"""Build the quick page as a static folder, which pairs in the browser."""

import argparse
from pathlib import Path

from upfloat.cli import console
from upfloat.cli.options import Parser
from upfloat.errors import InputError
from upfloat.web import pyodide, quick_site


def add_arguments(parser: Parser) -> None:
    """Add the options of `upfloat quick`."""
    parser.add_argument(
        "-o", "--output", metavar="DIR", required=True, help="the folder; it is made if need be"
    )
    parser.add_argument(
        "--pyodide",
        type=Path,
        metavar="PACKAGE",
        help=f"pyodide-{pyodide.VERSION}.tgz, or its folder; by default npm fetches it",
    )


def run(options: argparse.Namespace) -> None:
    """Build the quick page's folder, and say how to use it."""
    if options.output in ("", console.STANDARD_STREAM):
        raise InputError("The page is a folder of files. Give -o the name of a folder.")
    with console.progress() as show:
        show("Building..." if options.pyodide else "Fetching Pyodide with npm...")
        size = quick_site.build(Path(options.output), options.pyodide)
    console.say(
        f"The quick page is in {options.output} ({size / 10**6:.0f} MB). Copy the folder to any "
        "web site.\nTo try it here, run this in the folder: python -m http.server --bind 127.0.0.1"
    )
