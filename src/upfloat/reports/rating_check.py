"""The problems of a rating report, for people and for programs."""

from collections.abc import Sequence
from typing import Any

from upfloat.analysis import words
from upfloat.formats.trf.rating_check import Problem
from upfloat.model import Tournament
from upfloat.reports.explanation import paragraph


def problems_text(event: Tournament, found: Sequence[Problem]) -> str:
    lines = [*filter(None, [event.name]), "Check of the rating report", ""]
    errors, warnings = ([it for it in found if it.is_error is kind] for kind in (True, False))
    for title, listed in ("Errors", errors), ("Warnings", warnings):
        lines += [title] * bool(listed)
        for it in listed:
            lines.append(paragraph(it.text, "  -", 4))
            lines += [paragraph(words.names(event, it.players), indent=6)] if it.players else []
        lines += [""] * bool(listed)
    tally = f"{words.count(len(errors), 'error')}, {words.count(len(warnings), 'warning')}."
    return "\n".join([*lines, tally]) + "\n"


def problems_data(event: Tournament, found: Sequence[Problem]) -> dict[str, Any]:
    """Players are given by number."""
    return {
        "problems": [it._asdict() | {"players": [*map(event.number, it.players)]} for it in found]
    }
