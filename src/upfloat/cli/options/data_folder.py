"""The folder of events, for the commands that use it."""

import argparse
from pathlib import Path

from upfloat.cli.options import Parser


def add_argument(parser: Parser) -> None:
    parser.add_argument(
        "--data", metavar="DIR", help="the folder of events; by default Upfloat, in Documents"
    )


def chosen(options: argparse.Namespace) -> Path:
    from platformdirs import user_documents_path

    return Path(options.data or user_documents_path() / "Upfloat").expanduser().resolve()
