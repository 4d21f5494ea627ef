"""A tournament as a rating report has it: FIDE's dates, and records 182 and 222."""

import re
from collections.abc import Iterator, Mapping
from datetime import date

from upfloat import __version__
from upfloat.formats.trf.columns import NAME_WIDTH, one_line
from upfloat.formats.trf.ids import with_ids
from upfloat.model import Details, Player, PlayerId, Tournament
from upfloat.ranking.dates import day_of as day_of
from upfloat.ranking.dates import round_days as round_days
from upfloat.ranking.time_control import TimeControl, decoded, read_time_control

PROGRAM, ENCODED_TIME = "182 ", "222 "


def time_control_of(details: Details) -> TimeControl | None:
    """Record 222, if the file had one. Otherwise the time control in words."""
    coded = (it[4:].strip() for it in details.other_records if it.startswith(ENCODED_TIME))
    return decoded(next(coded, "")) or read_time_control(details.time_control)


def program_of(details: Details) -> str:
    """What made the pairings: ours, after any that an imported file names."""
    named = (it[4:].strip() for it in details.other_records if it.startswith(PROGRAM))
    others = [it for it in (each.partition("Upfloat")[0].strip(", ") for each in named) if it]
    return ", ".join([*others, f"Upfloat {__version__}"])[-200:]


def national_records(
    federation: str, method: str, own: Mapping[int, tuple[int | None, str]]
) -> Iterator[str]:
    """`own` has a national rating and ID for some starting numbers."""
    yield f"172 {federation} {method}"
    for number, (rating, national_id) in sorted(own.items()):
        known_as = one_line(national_id, 11)
        yield f"{federation} {number:4}{rating or '':>44}{known_as:>16}".rstrip()


def birth_year_alone(birth: str) -> str:
    """The year, if that is all that it gives."""
    found = re.fullmatch(r"([0-9]{4})([-./]00?){0,2}", birth.strip())
    return found[1] if found else ""


def _as_fide_writes(day: date | None, otherwise: str) -> str:
    return f"{day:%Y/%m/%d}" if day else otherwise


def _player(player: Player) -> Player:
    year = birth_year_alone(player.birth)
    birth = f"{year}/00/00" if year else _as_fide_writes(day_of(player.birth), player.birth)
    name = one_line(player.name, NAME_WIDTH)
    return player._replace(name=name, birth=birth, club="")


def for_rating(event: Tournament) -> Tournament:
    """Without the ids and clubs, which FIDE's records cannot hold."""
    details, control = event.details, time_control_of(event.details)
    kept = [it for it in details.other_records if not (control and it.startswith(ENCODED_TIME))]
    kept = [it for it in kept if not it.startswith(PROGRAM)] + [PROGRAM + program_of(details)]
    kept += [ENCODED_TIME + control.code] if control else []
    days = round_days(details, len(details.round_dates))
    details = details._replace(
        start_date=_as_fide_writes(day_of(details.start_date), details.start_date),
        end_date=_as_fide_writes(day_of(details.end_date, last=True), details.end_date),
        round_dates=tuple(_as_fide_writes(it, "")[2:] for it in days) if any(days) else (),
        other_records=tuple(kept),
    )
    numbers: dict[PlayerId, PlayerId] = {it.id: event.number(it.id) for it in event.players}
    plain = event.replace(details=details, players=map(_player, event.players))
    return with_ids(plain.replace(stated_ranks=event.stated_ranks), numbers, {})
