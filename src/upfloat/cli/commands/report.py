"""Check that a tournament has all that FIDE's rating report needs. Exits 1 if it has errors."""

import argparse
from pathlib import Path

from upfloat.cli.options import Parser, output, source
from upfloat.desk.rating import report_check
from upfloat.formats.files import is_event_file
from upfloat.formats.trf.rating_check import problems
from upfloat.reports.rating_check import problems_data, problems_text


def add_arguments(parser: Parser) -> None:
    """Add the options of `upfloat report`."""
    source.add_arguments(parser)
    output.add_arguments(parser, ("text", "json"))


def run(options: argparse.Namespace) -> bool:
    """Write the problems found, and return whether none of them is an error."""
    event = source.read(options)
    if is_event_file(options.file):
        from upfloat.cli.event_file import chosen_section
        from upfloat.desk.rating.lists.store import RatingListStore
        from upfloat.desk.storage import event_file

        whole = event_file.read(Path(options.file)).event
        section = chosen_section(whole, options.section)
        found = report_check.problems(whole, section, RatingListStore(Path(options.file).parent))
    else:
        found = problems(event)
    report = problems_data if output.form(options) == "json" else problems_text
    output.write(report(event, found), options)
    return not any(problem.is_error for problem in found)
