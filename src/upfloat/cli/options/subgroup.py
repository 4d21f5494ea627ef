"""The options that narrow standings to one school, grade or category."""

import argparse

from upfloat.cli.options import Parser


def add_arguments(parser: Parser) -> None:
    """Add the options that choose a group, and the one that shows everybody's."""
    add = parser.add_argument_group("schools, grades and categories").add_argument
    add("--club", metavar="NAME", help="only the players of this school or club")
    add("--grade", metavar="GRADE", help="only the players of this grade, such as K or 5")
    add("--category", metavar="NAME", help="only the players of this category")
    add(
        "--details",
        action="store_true",
        default=None,
        help="show each player's school or club, grade and category",
    )


def chosen(options: argparse.Namespace) -> tuple[str, str, str]:
    """Return the school or club, the grade and the category. What was not given is empty."""
    return options.club or "", options.grade or "", options.category or ""
