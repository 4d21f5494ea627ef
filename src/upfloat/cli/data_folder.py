"""The folder of events, for the commands that use it."""

import argparse
from pathlib import Path


def add_folder(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data", metavar="DIR", help="the folder of events (default: Upfloat, in Documents)"
    )


def folder_of(arguments: argparse.Namespace) -> Path:
    from platformdirs import user_documents_path

    return Path(arguments.data or user_documents_path() / "Upfloat").expanduser().resolve()
