"""What the checker found, for people and for programs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from upfloat.analysis.check import Check, RoundCheck, Seat
from upfloat.language import _, ngettext, render
from upfloat.messages import Message, Remedy, template
from upfloat.model import Tournament, words
from upfloat.model.matches import games_a_match, round_title
from upfloat.model.system import system_named
from upfloat.reports.explanation import verdict_data
from upfloat.reports.parts import paragraph, titled

_MOST_SHOWN = 6
_KINDS = {
    "identical": template("identical"),
    "different": template("legal but different"),
    "illegal": template("illegal"),
}
_RANKS_HEADINGS = {  # not prose
    "agree": template("Ranks: agree"),
    "differ": template("Ranks: differ"),
    "not checked": template("Ranks: not checked"),
}
_RANKS_SUMMARIES = {  # not prose
    "agree": template("The ranks agree."),
    "differ": template("The ranks differ."),
    "not checked": template("The ranks are not checked."),
}


def check_text(tournament: Tournament, check: Check) -> str:
    """Return what the check found in each round and in the ranks, as text."""
    title = _("Checked as: {system}").format(system=render(system_named(check.system).title))
    lines = [*titled(tournament, title), ""]
    for checked in check.rounds:
        name = render(round_title(check.system, checked.round))
        lines.append(f"{name}: {_(_KINDS[checked.kind])}")
        if checked.kind != "identical":
            lines += [*_round_lines(tournament, checked), ""]
    wrong_ranks = _first_few(list(_rank_lines(tournament, check)), 2)
    lines += [_(_RANKS_HEADINGS[check.ranks]), *wrong_ranks, ""]
    lines += [*map(paragraph, check.notes), "", _summary(check)]
    return "\n".join(lines) + "\n"


def _round_lines(tournament: Tournament, checked: RoundCheck) -> Iterator[str]:
    for verdict in checked.verdicts:
        yield paragraph(verdict.text, "  -", 4)
    if checked.no_pairing:
        yield "  " + _("The rules give no pairing for this round:")
        reasons = render(checked.no_pairing).splitlines()
        yield from (paragraph(line, indent=4) for line in reasons if line)
    for title, seats in (_("In the file:"), checked.played), (_("By the rules:"), checked.expected):
        if seats:
            yield f"  {title}"
            yield from _first_few([_seat(tournament, seat) for seat in seats], 4)


def _seat(tournament: Tournament, seat: Seat) -> str:
    white, black = seat
    first = render(tournament.named(white))
    if black is None:
        return _("{player} has the bye").format(player=first)
    return f"{first} - {render(tournament.named(black))}"


def _rank_lines(tournament: Tournament, check: Check) -> Iterator[Message]:
    for player, stated, best, worst in check.wrong_ranks:
        text = (
            template("{player} is {stated}, but should be {best}.")
            if best == worst
            else template("{player} is {stated}, but should be {best} to {worst}.")
        )
        yield Message(
            "wrong-rank",
            text,
            player=tournament.named(player),
            stated=words.ordinal(stated),
            best=words.ordinal(best),
            worst=words.ordinal(worst),
        )


def _first_few(lines: Sequence[str], indent: int) -> list[str]:
    shown = list(lines)
    if len(lines) > _MOST_SHOWN + 1:
        remedy = Remedy("The JSON output lists all of them.", setting="format", set_to="json")
        count = len(lines) - _MOST_SHOWN
        shown[_MOST_SHOWN:] = [
            Message("more-differences", "and {count} more.", count=count, remedy=remedy)
        ]
    return [" " * indent + render(line) for line in shown]


def _summary(check: Check) -> str:
    counts, total = Counter[str](checked.kind for checked in check.rounds), len(check.rounds)
    tally = ", ".join(f"{counts[kind]} {_(text)}" for kind, text in _KINDS.items() if counts[kind])
    if games_a_match(check.system) == 1:
        text = ngettext("{count} round: {tally}.", "{count} rounds: {tally}.", total)
    else:
        text = ngettext("{count} game: {tally}.", "{count} games: {tally}.", total)
    return f"{text.format(count=total, tally=tally)} {_(_RANKS_SUMMARIES[check.ranks])}"


def check_data(tournament: Tournament, check: Check) -> dict[str, Any]:
    """Return what the check found as plain data for JSON, with the players given by number."""

    def numbers(seats: Sequence[Seat]) -> list[list[int | None]]:
        return [
            [None if side is None else tournament.number(side) for side in seat] for seat in seats
        ]

    return {
        "system": check.system,
        "agrees": check.agrees,
        "rounds": [
            checked._asdict()
            | {
                "verdicts": [verdict_data(tournament, verdict) for verdict in checked.verdicts],
                "played": numbers(checked.played),
                "expected": numbers(checked.expected),
            }
            for checked in check.rounds
        ],
        "ranks": check.ranks,
        "wrong_ranks": [
            {"player": tournament.number(player), "stated": stated, "best": best, "worst": worst}
            for player, stated, best, worst in check.wrong_ranks
        ],
        "notes": list(check.notes),
    }
