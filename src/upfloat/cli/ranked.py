"""The options and steps of the commands that rank the players."""

import argparse

from upfloat.cli import arguments, console, output, source
from upfloat.model import Tournament
from upfloat.ranking.editions import TITLES
from upfloat.ranking.standings import Standings, standings
from upfloat.reports.standings import rules


def add_arguments(parser: arguments.Parser) -> None:
    source.add_arguments(parser)
    parser.add_argument(
        "--tiebreaks",
        metavar="LIST",
        help="such as BH/C1,BH,SB,DE; by default the file's, or those of the system",
    )
    parser.add_argument(
        "--after", type=int, metavar="ROUND", help="by default the last round paired"
    )
    parser.add_argument(
        "--edition",
        type=str.lower,
        choices=list(TITLES),
        help="of the tie-break rules; by default that of the event's start date, or the latest",
    )
    parser.add_argument(
        "--unrated", type=int, metavar="RATING", help="the rating of unrated players in tie-breaks"
    )
    output.add_arguments(parser)


def read(options: argparse.Namespace) -> tuple[Tournament, Standings]:
    tournament = source.read(options)
    table = standings(
        tournament,
        options.tiebreaks,
        after=options.after,
        edition=options.edition,
        unrated=options.unrated,
    )
    form = output.form(options)
    if form == "csv":  # which has no room for it
        console.note([rules(table)])
    if form != "text" or options.output not in (None, console.STANDARD_STREAM):
        console.note(table.notes)
    return tournament, table
