"""Check that a tournament has all that FIDE's rating report needs. Exits 1 if it has errors."""

import argparse
from pathlib import Path

from upfloat.cli import arguments, output, source
from upfloat.formats.files import EVENT_SUFFIX
from upfloat.formats.trf.rating_check import problems
from upfloat.reports.rating_check import problems_data, problems_text


def add_arguments(parser: arguments.Parser) -> None:
    source.add_arguments(parser)
    output.add_arguments(parser, ("text", "json"))


def run(options: argparse.Namespace) -> bool:
    event = source.read(options)
    if (options.file or "").lower().endswith(EVENT_SUFFIX):
        from upfloat.desk import event_file, reporting

        whole = event_file.read(Path(options.file)).event
        section = next(it for it in whole.sections if whole.titled(it).name == event.name)
        found = reporting.problems(whole, section)
    else:
        found = problems(event)
    report = problems_data if output.form(options) == "json" else problems_text
    output.write(report(event, found), options)
    return not any(it.is_error for it in found)
