"""Whether a section is in FIDE mode, and what its log of incidents shows."""

from upfloat.desk.event import Section
from upfloat.desk.records.fide import FideMode, Incident

_PRESET = "fide"
LASTING = ("fide_mode", "incidents")
"""The kinds of fact that no undo takes back."""

OPENED, ENDED, TAKEN_BACK = "published-by-hand", "by-hand-ended", "taken-back"


def at_start(preset: str) -> FideMode | None:
    """Return the FIDE mode that a new section of this kind starts with, if any."""
    return FideMode() if preset == _PRESET else None


def is_on(section: Section) -> bool:
    """Return whether the section is in FIDE mode now."""
    return section.fide_mode is not None and section.fide_mode.left_in is None


def log(section: Section) -> list[Incident]:
    """Return the section's incidents, the earliest first."""
    return [section.incidents[serial] for serial in sorted(section.incidents)]


def with_incidents(section: Section, *incidents: Incident) -> Section:
    """Return the section with these incidents added to its log."""
    added = dict(enumerate(incidents, max(section.incidents, default=0) + 1))
    return section._replace(incidents={**section.incidents, **added}) if added else section


def comments(section: Section) -> list[str]:
    """Return the text of the TRF's ### lines, which is always English."""
    return [" ".join(incident.text.split()) for incident in log(section) if incident.is_comment]


def open_by_hand(section: Section) -> list[int]:
    """Return the published rounds whose manual pairing has been started, and not ended."""
    last = {
        incident.round: incident.rule
        for incident in log(section)
        if incident.rule in (OPENED, ENDED, TAKEN_BACK)
    }
    return sorted(number for number, rule in last.items() if rule == OPENED and is_on(section))


def furthest_round(section: Section) -> int:
    """Return the highest round that was ever published, even if it was taken back."""
    gone = (
        incident.round for incident in section.incidents.values() if incident.rule == TAKEN_BACK
    )
    return max([section.tournament.rounds_paired, *gone])
