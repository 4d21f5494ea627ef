"""The options and steps of the commands that rank the players."""

import argparse
from collections.abc import Sequence

from upfloat.cli import console
from upfloat.cli.options import Parser, one_of, output, source
from upfloat.model import Tournament
from upfloat.ranking.editions import TITLES
from upfloat.ranking.standings import Standings, standings
from upfloat.reports.standings import rules


def add_arguments(parser: Parser) -> None:
    """Add the options of a command that ranks, with those of its source and output."""
    add = add_tiebreaks(parser).add_argument
    add("--after", type=int, metavar="ROUND", help="by default the last round paired")
    add(
        "--individual", action="store_true", help="in a team event, rank the players, not the teams"
    )
    source.add_arguments(parser)
    output.add_arguments(parser)


def add_tiebreaks(parser: Parser, rated_in: str = "tie-breaks") -> argparse._ArgumentGroup:
    """Add the options that choose the tie-breaks, and return their group."""
    group = parser.add_argument_group("ranking")
    add = group.add_argument
    add(
        "--tiebreaks",
        metavar="LIST",
        help="such as BH/C1,BH,SB,DE; by default the file's, or those of the system",
    )
    add(
        "--edition",
        **one_of(TITLES),
        help="of the tie-break rules; by default that of the event's start date, or the latest",
    )
    add("--unrated", type=int, metavar="RATING", help=f"that of unrated players in {rated_in}")
    return group


def read(options: argparse.Namespace, event: Tournament | None = None) -> Standings:
    """Return the standings that the options ask for, and say their notes."""
    table = standings(
        event or source.read(options),
        options.tiebreaks,
        after=options.after,
        edition=options.edition,
        unrated=options.unrated,
        individual=options.individual,
    )
    output.note_if_csv([rules(table)], options)
    note_apart(table.notes, options)
    return table


def note_apart(notes: Sequence[str], options: argparse.Namespace) -> None:
    """Say these notes, unless the user sees them anyway below the table."""
    if output.form(options) != "text" or console.is_file(options.output):
        console.note(notes)
