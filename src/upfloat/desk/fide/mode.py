"""Whether a section is in FIDE mode, and what its log of incidents shows."""

from upfloat.desk.event import Section
from upfloat.desk.records.fide import FideMode, Incident

_PRESET = "fide"
LASTING = ("fide_mode", "incidents")
"""The kinds of fact that no undo takes back."""

OPENED, ENDED, TAKEN_BACK = "published-by-hand", "by-hand-ended", "taken-back"


def at_start(preset: str) -> FideMode | None:
    return FideMode() if preset == _PRESET else None


def is_on(section: Section) -> bool:
    return section.fide_mode is not None and section.fide_mode.left_in is None


def log(section: Section) -> list[Incident]:
    """The earliest first."""
    return [section.incidents[serial] for serial in sorted(section.incidents)]


def logged(section: Section, *incidents: Incident) -> Section:
    added = dict(enumerate(incidents, max(section.incidents, default=0) + 1))
    return section._replace(incidents={**section.incidents, **added}) if added else section


def comments(section: Section) -> list[str]:
    """The text of its TRF's ### lines."""
    return [" ".join(it.text.split()) for it in log(section) if it.is_comment]


def open_by_hand(section: Section) -> list[int]:
    """The published rounds whose manual pairing has been started, and not ended."""
    last = {it.round: it.rule for it in log(section) if it.rule in (OPENED, ENDED, TAKEN_BACK)}
    return sorted(number for number, rule in last.items() if rule == OPENED and is_on(section))


def furthest_round(section: Section) -> int:
    """Taking rounds back does not open the old ones again."""
    gone = (it.round for it in section.incidents.values() if it.rule == TAKEN_BACK)
    return max([section.tournament.rounds_paired, *gone])
