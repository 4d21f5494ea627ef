"""Show every result, with the players or teams in ranking order."""

import argparse

from upfloat.cli.options import Parser, output, ranked
from upfloat.reports.crosstable import crosstable_data, crosstable_report


def add_arguments(parser: Parser) -> None:
    """Add the options of `upfloat crosstable`."""
    ranked.add_arguments(parser)


def run(options: argparse.Namespace) -> None:
    """Write the crosstable."""
    table = ranked.read(options)
    form = output.form(options)
    if form == "json":
        output.write(crosstable_data(table), options)
    else:
        output.write(crosstable_report(table, bare=form == "csv"), options)
