"""Share out the prize fund, with at most one prize for each player or team.

example:
  upfloat prizes FILE --prizes 500,300,100 --method hort \\
      --category "U1800 or unrated: 200,100" --category "Best junior = U18: 50"

A category's rule is made of U1800, 1600-1799, 2000+, unrated, U18, 50+, women,
club NAME, federation CODE and numbers 3 7 12. Join alternatives with "or".
"""

import argparse

from upfloat.cli.options import Parser, one_of, output, ranked
from upfloat.cli.options.one_player import find
from upfloat.errors import InputError
from upfloat.formats.prizes import one_currency, read_amount, read_category, read_prizes
from upfloat.messages import Message, sentences
from upfloat.ranking.prizes import METHODS, award_prizes
from upfloat.reports.prizes import prizes_data, prizes_report


def add_arguments(parser: Parser) -> None:
    """Add the options of `upfloat prizes`."""
    add = parser.add_argument_group("prizes").add_argument
    add(
        "--prizes",
        action="append",
        default=[],
        metavar="LIST",
        help="the overall prizes, as 500,300,3x50 or '1.000; 62,50'; with a rule, as --category",
    )
    add(
        "--category",
        action="append",
        default=[],
        metavar="RULE:LIST",
        help="prizes for some of the players; may be repeated",
    )
    add(
        "--extra",
        action="append",
        default=[],
        metavar="RULE:LIST",
        help="a category that is paid on top of any other prize",
    )
    add(
        "--method",
        **one_of(METHODS),
        default="equal",
        help="how players level on points share; by default equal; pool takes in category prizes",
    )
    add("--minimum", metavar="AMOUNT", help="leave out the last of the tied to reach this share")
    add("--unit", metavar="AMOUNT", default="0.01", help="round shares to this; by default 0.01")
    add(
        "--exclude",
        action="append",
        default=[],
        metavar="PLAYER",
        help="a player who wins no prize; may be repeated",
    )
    add("--date", metavar="YYYY-MM-DD", help="for ages; by default the event's start date")
    add("--provisional", action="store_true", help="allow an event that is not over")
    ranked.add_arguments(parser)


def run(options: argparse.Namespace) -> None:
    """Print who wins which prize."""
    try:
        _award(options)
    except InputError as error:
        if error.code != "not-an-amount":
            raise
        shell = Message("dollar-in-shell", "Put a $ inside single quotes.")
        raise InputError(sentences(error.message, shell)) from None


def _award(options: argparse.Namespace) -> None:
    overall = [text for text in options.prizes if ":" not in text]
    if len(overall) > 1:
        raise InputError("The overall prizes are given twice. Give one list, as in 500,300,100.")
    prizes, currency = read_prizes(overall[0], "--prizes") if overall else ([], "")
    with_a_rule = [text for text in options.prizes if ":" in text]
    read = [read_category(text) for text in (*with_a_rule, *options.category)]
    read += [read_category(text, extra=True) for text in options.extra]
    currency = one_currency([currency, *(named for _, named in read)], "The fund")
    ranking = ranked.read(options)
    result = award_prizes(
        ranking.entrants,
        prizes,
        [category for category, _ in read],
        method=options.method,
        minimum=None if options.minimum is None else read_amount(options.minimum, "--minimum"),
        unit=read_amount(options.unit, "--unit"),
        exclude=[find(ranking.entrants, text) for text in options.exclude],
        ranking=ranking,
        date=options.date,
        provisional=options.provisional,
    )
    output.note_if_csv(result.notes, options)
    make = prizes_data if output.form(options) == "json" else prizes_report
    output.write(make(result, ranking, currency), options)
