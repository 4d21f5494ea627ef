"""Play a random tournament, with every round paired by the engine."""

import argparse

from upfloat import formats
from upfloat.analysis.simulate import simulate
from upfloat.cli import arguments, console
from upfloat.errors import LimitError
from upfloat.formats.trf.columns import MOST_NUMBERS
from upfloat.pairing import SYSTEMS


def add_arguments(parser: arguments.Parser) -> None:
    parser.add_argument("--players", type=int, required=True, metavar="N")
    parser.add_argument("--rounds", type=int, required=True, metavar="R")
    parser.add_argument(
        "--seed", type=int, required=True, metavar="S", help="the same seed gives the same event"
    )
    parser.add_argument("--system", metavar="NAME", help=f"{', '.join(SYSTEMS)}; by default dutch")
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="OUT",
        help="a .trf or .json file; - for TRF on standard output",
    )


def run(options: argparse.Namespace) -> None:
    if options.players > MOST_NUMBERS and formats.format_of(options.output) != "json":
        raise LimitError(f"A TRF holds at most {MOST_NUMBERS:,} players. Name a .json file.")
    with console.progress() as show:
        show(f"Playing {options.rounds} rounds...")
        event = simulate(
            options.players,
            options.rounds,
            options.seed,
            system=options.system,
            progress=lambda done, total: show(f"Played {done} of {total} rounds..."),
        )
    if options.output == console.STANDARD_STREAM:
        console.answer(formats.dumps(event))
    else:
        formats.write(event, options.output)
