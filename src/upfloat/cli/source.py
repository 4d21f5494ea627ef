"""Where a command's tournament comes from, and the options that override what it says."""

import argparse
import sys

from upfloat import formats
from upfloat.cli import console
from upfloat.cli.arguments import Parser
from upfloat.model import Colour, Tournament
from upfloat.pairing import SYSTEMS


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="a TRF or JSON file; - for standard input")
    parser.add_argument(
        "--system", metavar="NAME", help=f"{', '.join(SYSTEMS)}; by default the file's, or dutch"
    )
    add_settings(parser)


def add_settings(parser: Parser) -> None:
    parser.add_argument(
        "--rounds", type=int, metavar="N", help="the number of rounds, if not as the file says"
    )
    parser.add_argument(
        "--encoding", metavar="NAME", help="if the file is not UTF-8, UTF-16 or Windows-1252"
    )


def add_pairing_settings(parser: Parser) -> None:
    parser.add_argument(
        "--initial-colour",
        type=str.lower,
        choices=[colour.value for colour in Colour],
        help="the colour drawn by lot for number 1 in round 1",
    )
    parser.add_argument(
        "--acceleration",
        type=str.lower,
        choices=["baku"],
        help="give the top half virtual points in the first rounds",
    )
    parser.add_argument(
        "--adjourn", action="store_true", help="pair games that have no result as if drawn"
    )


def read(options: argparse.Namespace) -> Tournament:
    stream = sys.stdin.buffer if options.file == console.STANDARD_STREAM else options.file
    tournament = formats.read(stream, encoding=options.encoding)
    console.note(tournament.notes)
    given = {
        "system": options.system and options.system.strip().lower(),
        "total_rounds": options.rounds,
        "initial_colour": getattr(options, "initial_colour", None),
        "acceleration": getattr(options, "acceleration", None),
    }
    changes = {
        name: value
        for name, value in given.items()
        if value is not None and value != getattr(tournament, name)
    }
    if given["acceleration"]:
        changes["virtual_points"] = ()
    return tournament.replace(**changes) if changes else tournament
