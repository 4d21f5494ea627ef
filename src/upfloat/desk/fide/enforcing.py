"""Applying the policy to a change of an event: its warnings, and the log of those confirmed."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from upfloat.desk.errors import FideModeError
from upfloat.desk.event import Event, Section
from upfloat.desk.fide import mode
from upfloat.desk.fide.change import SectionChange
from upfloat.desk.fide.policy import IMPORT, POLICY, Rule
from upfloat.desk.records.fide import FideWarning, Incident, Level
from upfloat.desk.storage import facts
from upfloat.messages import Message
from upfloat.model import Tournament


class Finding(NamedTuple):
    """A rule of the policy that a change sets off, with its messages."""

    section: int
    rule: Rule
    round: int
    text: str
    advice: str


def findings(before: Event, after: Event, made: Iterable[facts.FactChange] = ()) -> list[Finding]:
    """Return what the policy has to say about a change. It ignores a new section.

    `made` saves working out the facts that change.
    """
    earlier = {section.id: section for section in before.sections if mode.is_on(section)}
    kinds: dict[int, set[str]] = {}
    for change in (made or facts.changes(before, after)) if earlier else ():
        kinds.setdefault(change.key.section, set()).add(change.key.kind)
    return [
        found
        for section in after.sections
        if section.id in earlier and section.id in kinds
        for found in _apply_policy(SectionChange(earlier[section.id], section), kinds[section.id])
    ]


def on_arrival(section: Section) -> list[Finding]:
    """Return what the policy has to say about a section that is created or imported."""
    blank = Section(section.id, section.name, Tournament([]))
    return (
        list(_apply_policy(SectionChange(blank, section), {IMPORT})) if mode.is_on(section) else []
    )


def _apply_policy(change: SectionChange, kinds: set[str]) -> Iterator[Finding]:
    for rule in POLICY:
        if kinds.isdisjoint(rule.watches):
            continue
        for found in rule.test(change):
            params: dict[str, Any] = {"round": change.new.rounds_paired, **found}
            text = Message(f"fide-{rule.name}", rule.words, **params)
            advice = rule.advice and Message(f"fide-{rule.name}-advice", rule.advice, **params)
            yield Finding(change.after.id, rule, params["round"], text, advice)


def unconfirmed(found: Sequence[Finding], confirmed: Collection[str]) -> list[FideWarning]:
    """Return the warnings that are not yet confirmed, or only the refusals if there are any.

    Level 4 gives its second key once it has the first.
    """
    refusals = [finding for finding in found if finding.rule.level is Level.REFUSE]
    given, warnings = set(confirmed), []
    for section, rule, _round, text, advice in refusals or found:
        key = _key(f"{section} {rule.name} {text}")
        if is_second := rule.level is Level.CONFIRM_TWICE and key in given:
            key = _key(key)
        if refusals or key not in given:
            warnings.append(
                FideWarning(key, rule.item, rule.level, text, advice, rule.is_comment, is_second)
            )
    return warnings


def _key(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


def enforce_warnings(
    event: Event,
    found: Sequence[Finding],
    confirmed: Collection[str],
    who: str,
    summary: str,
    notes: Sequence[str] = (),
) -> Event:
    """Return the event with the findings logged. Raise `FideModeError` unless all are confirmed."""
    if warnings := unconfirmed(found, confirmed):
        raise FideModeError(warnings, summary, notes)
    for section in {finding.section for finding in found}:
        incidents = (
            Incident(rule.name, rule.item, number, text, who, rule.is_comment)
            for at, rule, number, text, _advice in found
            if at == section
        )
        event = event.with_section(mode.with_incidents(event.section(section), *incidents))
    return event
