"""What the checker found, for people and for programs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from upfloat.analysis.check import Check, RoundCheck, Seat
from upfloat.explaining import words
from upfloat.model import Tournament
from upfloat.model.matches import games_a_match, round_title
from upfloat.model.system import system_named
from upfloat.reports.explanation import verdict_data
from upfloat.reports.parts import paragraph, titled

_MOST_SHOWN = 6
_KINDS = {"identical": "identical", "different": "legal but different", "illegal": "illegal"}


def check_text(tournament: Tournament, found: Check) -> str:
    title = f"Checked as: {system_named(found.system).title}"
    lines = [*titled(tournament, title), ""]
    for held in found.rounds:
        lines.append(f"{round_title(found.system, held.round)}: {_KINDS[held.kind]}")
        if held.kind != "identical":
            lines += [*_round_lines(tournament, held), ""]
    lines += [f"Ranks: {found.ranks}", *_first(list(_rank_lines(tournament, found)), 2), ""]
    lines += [*map(paragraph, found.notes), "", _summary(found)]
    return "\n".join(lines) + "\n"


def _round_lines(tournament: Tournament, held: RoundCheck) -> Iterator[str]:
    for verdict in held.verdicts:
        yield paragraph(verdict.text, "  -", 4)
    if held.no_pairing:
        yield "  The rules give no pairing for this round:"
        yield from (paragraph(line, indent=4) for line in held.no_pairing.splitlines() if line)
    for title, seats in (("In the file", held.played), ("By the rules", held.expected)):
        if seats:
            yield f"  {title}:"
            yield from _first([_seat(tournament, seat) for seat in seats], 4)


def _seat(tournament: Tournament, seat: Seat) -> str:
    white, black = seat
    rest = "has the bye" if black is None else f"- {words.name(tournament, black)}"
    return f"{words.name(tournament, white)} {rest}"


def _rank_lines(tournament: Tournament, found: Check) -> Iterator[str]:
    for player, stated, best, worst in found.wrong_ranks:
        due = " to ".join(map(words.ordinal, sorted({best, worst})))
        yield f"{words.name(tournament, player)} is {words.ordinal(stated)}, but should be {due}."


def _first(lines: Sequence[str], indent: int) -> list[str]:
    shown = list(lines)
    if len(lines) > _MOST_SHOWN + 1:
        shown[_MOST_SHOWN:] = [f"and {len(lines) - _MOST_SHOWN} more; --format json has them all"]
    return [" " * indent + line for line in shown]


def _summary(found: Check) -> str:
    counts = Counter[str](held.kind for held in found.rounds)
    tally = ", ".join(f"{counts[kind]} {text}" for kind, text in _KINDS.items() if counts[kind])
    ranks = "are not checked" if found.ranks == "not checked" else found.ranks
    noun = "round" if games_a_match(found.system) == 1 else "game"
    return f"{words.count(len(found.rounds), noun)}: {tally}. The ranks {ranks}."


def check_data(tournament: Tournament, found: Check) -> dict[str, Any]:
    """Players are given by number."""

    def numbers(seats: Sequence[Seat]) -> list[list[int | None]]:
        return [[None if it is None else tournament.number(it) for it in seat] for seat in seats]

    return {
        "system": found.system,
        "agrees": found.agrees,
        "rounds": [
            held._asdict()
            | {
                "verdicts": [verdict_data(tournament, verdict) for verdict in held.verdicts],
                "played": numbers(held.played),
                "expected": numbers(held.expected),
            }
            for held in found.rounds
        ],
        "ranks": found.ranks,
        "wrong_ranks": [
            {"player": tournament.number(player), "stated": stated, "best": best, "worst": worst}
            for player, stated, best, worst in found.wrong_ranks
        ],
        "notes": list(found.notes),
    }
