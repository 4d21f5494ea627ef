"""Show one player's rounds, rank and tie-breaks."""

import argparse

from upfloat.cli import arguments, output, players, ranked
from upfloat.reports.card import card_data, card_report


def add_arguments(parser: arguments.Parser) -> None:
    parser.add_argument("--player", required=True, help="a number or part of a name")
    ranked.add_arguments(parser)


def run(options: argparse.Namespace) -> None:
    tournament, table = ranked.read(options)
    player, form = players.find(tournament, options.player), output.form(options)
    if form == "json":
        output.write(card_data(tournament, table, player), options)
    else:
        output.write(card_report(tournament, table, player, bare=form == "csv"), options)
