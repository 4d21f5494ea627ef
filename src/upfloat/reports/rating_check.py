"""The problems of a rating report, for people and for programs."""

from collections.abc import Sequence
from typing import Any

from upfloat.formats.trf.rating_check import Problem
from upfloat.language import _, ngettext
from upfloat.messages import Message, some_of
from upfloat.model import Tournament
from upfloat.reports.parts import numbers, paragraph, titled


def problems_text(event: Tournament, found: Sequence[Problem]) -> str:
    """Return the errors and then the warnings as text, with a count of each."""
    lines = [*titled(event, _("Check of the rating report")), ""]
    errors = [problem for problem in found if problem.is_error]
    warnings = [problem for problem in found if not problem.is_error]
    for title, listed in (_("Errors"), errors), (_("Warnings"), warnings):
        if listed:
            lines += [title, *(_problem_text(event, problem) for problem in listed), ""]
    error_count = ngettext("{count} error", "{count} errors", len(errors))
    warning_count = ngettext("{count} warning", "{count} warnings", len(warnings))
    tally = f"{error_count.format(count=len(errors))}, {warning_count.format(count=len(warnings))}."
    return "\n".join([*lines, tally]) + "\n"


def _problem_text(event: Tournament, problem: Problem) -> str:
    lines = [paragraph(problem.text, "  -", 4)]
    if problem.players:
        names = Message("name-list", "{items}", items=some_of(problem.players, event.named))
        lines.append(paragraph(names, indent=6))
    return "\n".join(lines)


def problems_data(event: Tournament, found: Sequence[Problem]) -> dict[str, Any]:
    """Return the problems as plain data for JSON, with the players given by number."""
    return {
        "problems": [
            problem._asdict() | {"players": numbers(event, problem.players)} for problem in found
        ]
    }
