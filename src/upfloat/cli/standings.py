"""Rank the players by points and tie-breaks."""

import argparse

from upfloat.cli import arguments, one_player, output, ranked
from upfloat.reports.standings import standings_data, standings_report


def add_arguments(parser: arguments.Parser) -> None:
    ranked.add_arguments(parser)
    one_player.add_argument(parser, "work out this player's tie-breaks round by round")


def run(options: argparse.Namespace) -> None:
    one_player.refuse_mix_up(options)
    tournament, table = ranked.read(options)
    player, form = one_player.chosen(tournament, options), output.form(options)
    if player is not None:
        from upfloat.reports.terms import terms_data, terms_report

        make = terms_data if form == "json" else terms_report
        output.write(make(tournament, table, player), options)
    elif form == "json":
        output.write(standings_data(tournament, table), options)
    else:
        output.write(standings_report(tournament, table, bare=form == "csv"), options)
