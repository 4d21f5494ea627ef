"""The options and steps of the commands that rank the players."""

import argparse
from collections.abc import Sequence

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
    parser.add_argument(
        "--individual", action="store_true", help="in a team event, rank the players, not the teams"
    )
    output.add_arguments(parser)


def read(options: argparse.Namespace) -> tuple[Tournament, Standings]:
    """With the event as it is ranked: in a team event its players are the teams."""
    table = standings(
        source.read(options),
        options.tiebreaks,
        after=options.after,
        edition=options.edition,
        unrated=options.unrated,
        individual=options.individual,
    )
    if output.form(options) == "csv":  # which has no room for it
        console.note([rules(table)])
    note_apart(table.notes, options)
    return table.entrants, table


def note_apart(notes: Sequence[str], options: argparse.Namespace) -> None:
    """Unless they are in front of the user anyway, below the table."""
    if output.form(options) != "text" or options.output not in (None, console.STANDARD_STREAM):
        console.note(notes)
