"""The problems of a rating report, for people and for programs."""

from collections.abc import Sequence
from typing import Any

from upfloat.explaining import words
from upfloat.formats.trf.rating_check import Problem
from upfloat.model import Tournament
from upfloat.reports.parts import numbers, paragraph, titled


def problems_text(event: Tournament, found: Sequence[Problem]) -> str:
    lines = [*titled(event, "Check of the rating report"), ""]
    errors = [it for it in found if it.is_error]
    warnings = [it for it in found if not it.is_error]
    for title, listed in ("Errors", errors), ("Warnings", warnings):
        if listed:
            lines += [title, *(_told(event, it) for it in listed), ""]
    tally = f"{words.count(len(errors), 'error')}, {words.count(len(warnings), 'warning')}."
    return "\n".join([*lines, tally]) + "\n"


def _told(event: Tournament, problem: Problem) -> str:
    lines = [paragraph(problem.text, "  -", 4)]
    if problem.players:
        lines.append(paragraph(words.names(event, problem.players), indent=6))
    return "\n".join(lines)


def problems_data(event: Tournament, found: Sequence[Problem]) -> dict[str, Any]:
    """Players are given by number."""
    return {"problems": [it._asdict() | {"players": numbers(event, it.players)} for it in found]}
