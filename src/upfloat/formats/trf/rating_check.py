"""What stands between a tournament and its rating report. Each kind of problem is told once."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from upfloat.explaining.words import count, listed
from upfloat.formats.trf.columns import NAME_WIDTH, in_columns, in_plain_letters, one_line
from upfloat.model import Player, PlayerId, Tournament
from upfloat.model.corrections import as_played
from upfloat.model.dates import as_date
from upfloat.model.player import TITLES, is_blank
from upfloat.model.system import SYSTEMS
from upfloat.ranking import rateable
from upfloat.ranking.games import last_round_of
from upfloat.ranking.norms.rules import federation_code
from upfloat.ranking.ratings import LOWEST_RATING
from upfloat.ranking.time_control import time_control_of

LONGEST_EVENT = 30
"""In days. A longer one is reported by period."""
_SHORTEST_ID = 5
_FLOOR_SINCE = (2024, 3)


class Problem(NamedTuple):
    kind: str
    is_error: bool
    """Otherwise a warning: the report can be accepted as it is."""
    text: str
    field: str = ""
    """Where it is mended: a field of the details, or with `players` one of theirs."""
    players: tuple[PlayerId, ...] = ()
    rounds: tuple[int, ...] = ()


def problems(event: Tournament, *, is_long: bool = False) -> list[Problem]:
    """Errors first. `is_long` says that the event is known to last more than 30 days."""
    corrected_rounds = tuple(correction.round for correction in event.rated_as.corrections)
    event = as_played(event)
    event = event.replace(players=[player.as_rated() for player in event.players])
    found = [
        *_details(event),
        *_dates(event, is_long),
        *_time_control(event),
        *_schedule(event),
        *_results(event),
        *_players(event),
        *_rules(event),
    ]
    if corrected_rounds:
        said = (
            f"The results of {_in_rounds(corrected_rounds)} were corrected for rating only, and "
            "this file has them as recorded. Open it at the desk, and make the rating report there."
        )
        found.append(Problem("recorded-results", True, said, "results", rounds=corrected_rounds))
    return sorted(found, key=lambda it: not it.is_error)


def _in_rounds(numbers: Sequence[int]) -> str:
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"rounds {numbers[0]} to {numbers[-1]}"
    return f"round{'s' * (len(numbers) > 1)} {listed(list(map(str, numbers)))}"


def _details(event: Tournament) -> Iterator[Problem]:
    given = event.details._asdict() | {"name": event.name}
    for field, what in (
        ("name", "The name of the event"),
        ("city", "The city"),
        ("federation", "The federation"),
        ("start_date", "The first day"),
        ("end_date", "The last day"),
        ("chief_arbiter", "The chief arbiter"),
    ):
        kind, text = field.replace("_", "-"), given[field].strip()
        if not text:
            yield Problem(f"no-{kind}", True, f"{what} is missing.", field)
        elif field.endswith("date") and not as_date(text).day:
            said = f"{what}, {text}, is not a certain date. Give it as year, month and day."
            yield Problem(f"bad-{kind}", True, said, field)
        elif field == "federation" and not federation_code(text):
            said = f"{what}, {text}, is not a code of three letters, such as NOR."
            yield Problem(f"bad-{kind}", True, said, field)


def _dates(event: Tournament, is_long: bool) -> Iterator[Problem]:
    start, end = event.details.start.day, event.details.end.last_day
    days = dict(enumerate(event.details.round_days(last_round_of(event)), 1))
    known = {number: day for number, day in days.items() if day}
    outside = [n for n, day in known.items() if not (start or day) <= day <= (end or day)]
    early = [later for number, later in pairwise(known) if known[later] < known[number]]
    if start and end and end < start:
        yield Problem("end-before-start", True, "The last day is before the first.", "end_date")
        outside = []
    for kind, text, numbers in (
        ("no-round-date", "There is no date for {}.", [it for it in days if it not in known]),
        ("round-date-outside", "The date of {} is not within the event’s days.", outside),
        ("round-date-order", "The date of {} is before that of the round before.", early),
    ):
        if numbers:
            said = text.format(_in_rounds(numbers))
            yield Problem(kind, True, said, "round_dates", rounds=tuple(numbers))
    if start and end and not is_long and (length := (end - start).days + 1) > LONGEST_EVENT:
        said = f"The event lasts {length} days. Over {LONGEST_EVENT}, it is reported each month."
        yield Problem("long-event", False, said, "end_date")


def _time_control(event: Tournament) -> Iterator[Problem]:
    control, text, field = (
        time_control_of(event.details),
        event.details.time_control,
        "time_control",
    )
    if control is None and not text.strip():
        yield Problem("no-time-control", True, "The time control is missing.", field)
    elif control is None:
        said = f"The time control, {text}, cannot be encoded. Write it like 90 min + 30 s."
        yield Problem("bad-time-control", True, said, field)
    elif obstacle := rateable.time_control_obstacle(control):
        yield Problem(obstacle.kind, True, obstacle.text, field)
    elif limit := rateable.rating_limit(control):
        rating, minutes = limit
        if fast := tuple(player.id for player in event.players if (player.rating or 0) >= rating):
            said = (
                f"The time control gives {control.seconds // 60} minutes for 60 moves, and a "
                f"player rated {rating} or more needs {minutes}. So the games of "
                f"{count(len(fast), 'player')} are not rated."
            )
            yield Problem("too-fast", False, said, field, fast)


def _schedule(event: Tournament) -> Iterator[Problem]:
    if obstacle := rateable.schedule_obstacle(event):
        yield Problem(obstacle.kind, False, obstacle.text, "round_dates", rounds=obstacle.rounds)
    if obstacle := rateable.match_obstacle(event):
        yield Problem(obstacle.kind, False, obstacle.text, "results", rounds=obstacle.rounds)


def open_results(event: Tournament) -> dict[int, int]:
    """For each round that has any, the games or matches that await a result."""
    entrants, rounds = event.entrants, range(1, event.rounds_paired + 1)
    found = {n: max(len(event.unfinished(n)), len(entrants.unfinished(n))) for n in rounds}
    return {number: games for number, games in found.items() if games}


def _results(event: Tournament) -> Iterator[Problem]:
    if waiting := open_results(event):
        total, rounds = sum(waiting.values()), tuple(waiting)
        said = f"{count(total, 'result')} {'are' if total > 1 else 'is'} missing, in "
        yield Problem("no-result", True, f"{said}{_in_rounds(rounds)}.", "results", rounds=rounds)
    bare = tuple(
        number
        for number, held in enumerate(event.rounds, 1)
        if any(it.score and not (it.forfeit or (it[4] and it[5])) for it in held.matches)
    )
    if bare:
        said = f"A match in {_in_rounds(bare)} has a score but no games, so none can be rated."
        yield Problem("no-games", True, said, "results", rounds=bare)


def _players(event: Tournament) -> Iterator[Problem]:
    def is_id(it: Player) -> bool:
        return len(in_columns(it, 1).fide_id.lstrip("0")) >= _SHORTEST_ID

    def has_bad_birth(it: Player) -> bool:
        return bool(it.birth.strip()) and len(it.born.readings) != 1

    held = Counter(int(it.fide_id) for it in event.players if is_id(it))
    floor = LOWEST_RATING if (event.details.start_month() or _FLOOR_SINCE) >= _FLOOR_SINCE else 0
    errors: list[tuple[str, str, str, Callable[[Player], object]]] = [
        ("no-fide-id", "fide_id", "no FIDE ID.", lambda it: not it.fide_id.strip()),
        (
            "bad-fide-id",
            "fide_id",
            f"a FIDE ID that is not a number of {_SHORTEST_ID} to 11 digits.",
            lambda it: it.fide_id.strip() and not is_id(it),
        ),
        (
            "same-fide-id",
            "fide_id",
            "the same FIDE ID as another.",
            lambda it: is_id(it) and held[int(it.fide_id)] > 1,
        ),
        ("no-player-name", "name", "no name.", lambda it: is_blank(it.name)),
    ]
    warnings: list[tuple[str, str, str, Callable[[Player], object]]] = [
        (
            "long-name",
            "name",
            f"a name that is cut to the file’s {NAME_WIDTH} columns.",
            lambda it: len(one_line(it.name)) > NAME_WIDTH,
        ),
        (
            "name-letters",
            "name",
            "a name that is not in Latin letters. Enter it as FIDE’s list has it.",
            lambda player: not in_plain_letters(player.name).isascii(),
        ),
        (
            "name-order",
            "name",
            "a name that is not written as “Surname, Given name”.",
            lambda it: " " in it.name.strip() and "," not in it.name,
        ),
        (
            "no-player-federation",
            "federation",
            "no federation code.",
            lambda it: not federation_code(it.federation),
        ),
        ("no-birth", "birth", "no date of birth.", lambda it: not it.birth.strip()),
        ("bad-birth", "birth", "a date of birth that cannot be read for certain.", has_bad_birth),
        ("no-sex", "sex", "no sex given.", lambda it: not in_columns(it, 1).sex),
        (
            "unknown-title",
            "title",
            "a title that is not one of FIDE’s eight.",
            lambda it: it.title.strip() and in_columns(it, 1).title not in TITLES,
        ),
        (
            "low-rating",
            "rating",
            f"a rating under {floor}, which cannot be a FIDE rating.",
            lambda it: it.rating and it.rating < floor,
        ),
    ]
    for rules in errors, warnings:
        for kind, field, what, applies in rules:
            found = [it for it in event.players if applies(it)]
            if kind == "same-fide-id":  # side by side
                found.sort(key=lambda it: int(it.fide_id))
            if found:
                said = f"{count(len(found), 'player')} {'have' if found[1:] else 'has'} {what}"
                yield Problem(kind, rules is errors, said, field, tuple(it.id for it in found))


def _rules(event: Tournament) -> Iterator[Problem]:
    system = SYSTEMS.get(event.system_key)
    is_own = system is None or (system.is_swiss and not system.is_fide_swiss)
    is_own_acceleration = event.acceleration != "baku" and (
        event.acceleration or event.virtual_points
    )
    for kind, what, applies in (
        ("own-system", "pairing system", event.system and is_own),
        ("own-acceleration", "acceleration", is_own_acceleration),
    ):
        if applies:
            said = f"The {what} is not one that FIDE publishes, so it needs FIDE’s leave."
            yield Problem(kind, False, said, "system")
    if event.acceleration == "baku" and event.virtual_points:
        said = "The accelerated group is listed, as it is not the one that the numbers now give."
        yield Problem("listed-acceleration", False, said, "system")
    if event.players and not any(it.rating for it in event.players):
        said = "No player has a FIDE rating, so no game can be rated."
        yield Problem("nobody-rated", False, said, "ratings")
