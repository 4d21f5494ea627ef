"""--format and -o, for the commands that answer with a report."""

import argparse
import os
from collections.abc import Sequence
from typing import Any

from upfloat.cli import arguments, console, steps
from upfloat.errors import InputError
from upfloat.formats.files import write_atomically
from upfloat.reports.table import Report

_BY_SUFFIX = {".json": "json", ".csv": "csv"}


def add_arguments(parser: arguments.Parser, forms: Sequence[str] = ("text", "json", "csv")) -> None:
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=forms,
        help="by default as OUT's suffix says, or text",
    )
    parser.add_argument(
        "-o", "--output", metavar="OUT", help="write here; a table may go to a .pdf or .xlsx"
    )


def form(options: argparse.Namespace) -> str:
    return options.format or _BY_SUFFIX.get(
        os.path.splitext(options.output or "")[1].lower(), "text"
    )


def write(answer: Report | dict[str, Any] | str, options: argparse.Namespace) -> None:
    """Plain data as JSON, a report as CSV or text. Each form is imported only when asked for."""
    steps.refuse_to_overwrite(options.file, options.output)
    suffix = os.path.splitext(options.output or "")[1].lower()
    if suffix in (".pdf", ".xlsx") and not options.format:
        if not isinstance(answer, Report):
            raise InputError(f"This answer is no table, so it has no {suffix} form. Use .txt.")
        from upfloat.desk.paper import Press

        content, warnings = Press().run(answer, suffix[1:])
        write_atomically(options.output, content)
        console.warn(warnings)
        return
    if isinstance(answer, str):
        if form(options) == "csv":
            raise InputError("This answer is no table, so it has no CSV form. Use .txt or .json.")
        text = answer
    elif isinstance(answer, dict):
        import json

        text = json.dumps(answer, ensure_ascii=False) + "\n"
    elif form(options) == "csv":
        from upfloat.reports.csv import as_csv

        text = as_csv(answer)
    else:
        from upfloat.reports.text import as_text

        text = as_text(answer)
    console.answer(text, options.output)
