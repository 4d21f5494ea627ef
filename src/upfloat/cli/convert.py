"""Write a tournament, or typed lists of players and results, as TRF or JSON."""

import argparse

from upfloat import formats
from upfloat.cli import arguments, console, source
from upfloat.errors import InputError


def add_arguments(parser: arguments.Parser) -> None:
    source.add_arguments(parser)
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=formats.FORMATS,
        help="by default as OUT's suffix says, or trf",
    )
    parser.add_argument("-o", "--output", metavar="OUT", help="write here, not to the screen")


def run(options: argparse.Namespace) -> None:
    if options.output in (None, console.STANDARD_STREAM):
        console.answer(formats.dumps(source.read(options), options.format or "trf"))
        return
    if not options.format and not formats.format_of(options.output):
        raise InputError(
            f"The name {options.output} does not say which format to write. "
            "End it in .trf, .trf16 or .json, or add --format."
        )
    formats.write(source.read(options), options.output, options.format)
