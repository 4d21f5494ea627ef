"""Write a tournament, or typed lists of players and results, as TRF or JSON."""

import argparse

from upfloat import formats
from upfloat.cli import console
from upfloat.cli.options import Parser, output, source
from upfloat.errors import InputError


def add_arguments(parser: Parser) -> None:
    source.add_arguments(parser)
    output.add_arguments(parser, formats.FORMATS)


def run(options: argparse.Namespace) -> None:
    if not console.is_file(options.output):
        console.answer(formats.dumps(source.read(options), options.format or "trf"))
        return
    if not options.format and not formats.format_of(options.output):
        raise InputError(
            f"The name {options.output} does not say which format to write. "
            "End it in .trf, .trf16 or .json, or add --format."
        )
    formats.write(source.read(options), options.output, options.format)
