"""Rank the players by points and tie-breaks."""

import argparse

from upfloat.cli import arguments, output, ranked
from upfloat.reports.standings import standings_data, standings_report


def add_arguments(parser: arguments.Parser) -> None:
    ranked.add_arguments(parser)
    parser.add_argument(
        "--explain",
        metavar="PLAYER",
        help="work out this player's tie-breaks round by round; a number or part of a name",
    )


def run(options: argparse.Namespace) -> None:
    tournament, table = ranked.read(options)
    form = output.form(options)
    if options.explain is not None:
        from upfloat.cli.players import find
        from upfloat.reports.terms import terms_data, terms_report

        make = terms_data if form == "json" else terms_report
        output.write(make(tournament, table, find(tournament, options.explain)), options)
    elif form == "json":
        output.write(standings_data(tournament, table), options)
    else:
        output.write(standings_report(tournament, table, bare=form == "csv"), options)
