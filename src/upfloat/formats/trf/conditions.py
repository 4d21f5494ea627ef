"""Forbidden pairs (260, XXP) and virtual points (250, XXA)."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from upfloat.errors import InputError
from upfloat.formats.trf.columns import MOST_NUMBERS
from upfloat.formats.trf.header import type_code
from upfloat.formats.trf.sheet import BadRecord, TrfSheet, points, round_number, whole, words_of
from upfloat.messages import Message
from upfloat.model import Forbidden, PlayerId, Tournament, VirtualPoints
from upfloat.model.limits import MOST_ROUNDS
from upfloat.model.points import PARTS, in_parts

Schedule = dict[PlayerId, Mapping[int, int]]
"""Each player's virtual points by round, in parts. Those with the same records share a mapping."""
_NONE: Mapping[int, int] = {}


def read_forbidden(sheet: TrfSheet) -> tuple[Forbidden, ...]:
    """Return the groups who must not meet, from records 260 and XXP."""
    groups = []
    for record in sheet.filled("260", "XXP"):
        line = record[1]
        words, first, last = words_of(line), 1, MOST_ROUNDS
        example = "260 001 002  125  180" if line.startswith("260") else "XXP 125 180"
        with sheet.reading(record, example):
            if line.startswith("260") and line[4:12].strip():
                if len(words) < 4 or line[7:14].isspace():
                    raise BadRecord(
                        Message(
                            "trf-260-too-short", "Two rounds and at least two players are needed."
                        )
                    )
                first = round_number(words.pop(0), least=0) or first
                last = round_number(words.pop(0), least=0) or last
                _check_span(first, last)
            if len(words) < 2:
                raise BadRecord(
                    Message("trf-too-few-forbidden", "At least two players are needed.")
                )
            groups.append(
                Forbidden(sheet.entrants(words), first, last if last < MOST_ROUNDS else None)
            )
    return tuple(groups)


def _check_span(first: int, last: int) -> None:
    if first > last:
        raise BadRecord(
            Message(
                "trf-backward-range",
                "The range from {first} to {last} is in the wrong order.",
                first=first,
                last=last,
            )
        )


def read_virtual_points(sheet: TrfSheet) -> tuple[VirtualPoints, ...]:
    """Return the virtual points. A later record replaces one for the same player and round."""
    schedule: Schedule = {}
    parts: dict[str, int] = {}
    for record in sheet.filled("250", "XXA"):
        line = record[1]
        is_250 = line.startswith("250")
        example = "250       1.0 001 003    1   20" if is_250 else "XXA    1  1.0  0.5"
        with sheet.reading(record, example):
            players, words = _read_250(sheet, line) if is_250 else _read_xxa(sheet, line)
            for word in set(words.values()) - parts.keys():
                parts[word] = in_parts(points(word))
            by_round = {number: parts[word] for number, word in words.items()}
            _overlay(schedule, players, by_round, adds=False)
    return stages(schedule, sheet.entrant_names) if schedule else ()


def _read_250(sheet: TrfSheet, line: str) -> tuple[Iterable[int], dict[int, str]]:
    words = line[4:].split()
    if len(words) not in (5, 6):
        raise BadRecord(
            Message("trf-250-fields", "The points, two rounds and two players are needed.")
        )
    # Writers differ over which of the two fields for points to fill.
    by_match = sheet.is_team_event and not re.search("(?<!_MP)_GP", type_code(sheet))
    first_choice, other = (words[0], words[-5]) if by_match else (words[-5], words[0])
    value = first_choice if points(first_choice) else other
    first, last = map(round_number, words[-4:-2])
    lowest, highest = map(whole, words[-2:])
    _check_span(first, last)
    _check_span(lowest, highest)
    known = sheet.entrant_names
    players = [
        number for number in range(lowest, min(highest, MOST_NUMBERS) + 1) if number in known
    ]
    return players, dict.fromkeys(range(first, last + 1), value)


def _read_xxa(sheet: TrfSheet, line: str) -> tuple[Iterable[int], dict[int, str]]:
    player, *values = line[4:].split()
    rounds: Iterable[int] = range(1, len(values) + 1)
    # Where a round may have been left blank, only the columns tell which is which.
    if re.search(r"\s{5}|\t\s|\s\t", line[4:].lstrip()):
        ends = [found.end() for found in re.finditer(r"\S+", line)][2:]
        if "\t" in line or any(end % 5 != 3 or end < 13 for end in ends):
            raise BadRecord(
                Message("trf-xxa-columns", "The points belong in columns 10-13, 15-18 and so on.")
            )
        rounds = [(end - 8) // 5 for end in ends]
    by_round = dict(zip(rounds, values, strict=True))
    round_number(str(max(by_round, default=1)))
    return sheet.entrants([player]), by_round


def schedule_of(listed: Iterable[VirtualPoints]) -> Schedule:
    """Return each player's virtual points by round, adding up those that overlap."""
    schedule: Schedule = {}
    for extra in listed:
        rounds = range(extra.first_round, extra.last_round + 1)
        _overlay(schedule, extra.players, dict.fromkeys(rounds, in_parts(extra.points)), adds=True)
    return schedule


def _overlay(
    schedule: Schedule, players: Iterable[PlayerId], by_round: dict[int, int], adds: bool
) -> None:
    changed = {id(_NONE): (_NONE, by_round)}  # the old one is kept, so that its id is not reused
    for player in players:
        old = schedule.get(player, _NONE)
        if id(old) not in changed:
            new = {n: parts + old.get(n, 0) if adds else parts for n, parts in by_round.items()}
            changed[id(old)] = old, {**old, **new}
        schedule[player] = changed[id(old)][1]


def stages(schedule: Schedule, order: Iterable[PlayerId]) -> tuple[VirtualPoints, ...]:
    """Return the schedule as groups that do not overlap, each as long as it can be."""
    groups: dict[tuple[int, int, int], list[PlayerId]] = {}
    distinct = {id(by_round): by_round for by_round in schedule.values()}
    spans = {key: list(_spans(by_round)) for key, by_round in distinct.items()}
    for player in order:
        for span in spans.get(id(schedule.get(player)), ()):
            groups.setdefault(span, []).append(player)
    return tuple(
        VirtualPoints(tuple(players), Fraction(parts, PARTS), first, last)
        for (first, last, parts), players in sorted(groups.items())
    )


def _spans(by_round: Mapping[int, int]) -> Iterator[tuple[int, int, int]]:
    """Yield the first and last round of each run of equal points, and those points."""
    first = 0
    for number, parts in sorted(by_round.items()):
        if by_round.get(number - 1) != parts:
            first = number
        if parts and by_round.get(number + 1) != parts:
            yield first, number, parts


def named_stages(tournament: Tournament) -> tuple[VirtualPoints, ...]:
    """Return the virtual points of the event's named acceleration, if they can be worked out."""
    if tournament.acceleration is None:
        return ()
    from upfloat.pairing.acceleration import by_method

    try:
        return by_method(tournament.entrants)
    except InputError:
        return ()
