"""Applying the policy to a change of an event: its warnings, and the log of those confirmed."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from upfloat.desk.errors import FideModeError
from upfloat.desk.event import Event, Section
from upfloat.desk.fide import mode
from upfloat.desk.fide.change import Change
from upfloat.desk.fide.policy import IMPORT, POLICY, Rule
from upfloat.desk.records.fide import FideWarning, Incident, Level
from upfloat.desk.storage import facts
from upfloat.model import Tournament


class Finding(NamedTuple):
    section: int
    rule: Rule
    round: int
    text: str
    advice: str


def findings(before: Event, after: Event, made: Iterable[facts.Change] = ()) -> list[Finding]:
    """`made` saves working out the facts that change. A section that is new has nothing yet."""
    earlier = {it.id: it for it in before.sections if mode.is_on(it)}
    kinds: dict[int, set[str]] = {}
    for change in (made or facts.changes(before, after)) if earlier else ():
        kinds.setdefault(change.key.section, set()).add(change.key.kind)
    return [
        found
        for section in after.sections
        if section.id in earlier and section.id in kinds
        for found in _found(Change(earlier[section.id], section), kinds[section.id])
    ]


def on_arrival(section: Section) -> list[Finding]:
    blank = Section(section.id, section.name, Tournament([]))
    return list(_found(Change(blank, section), {IMPORT})) if mode.is_on(section) else []


def _found(change: Change, kinds: set[str]) -> Iterator[Finding]:
    for rule in POLICY:
        for told in () if kinds.isdisjoint(rule.watches.split()) else rule.test(change):
            number = told.setdefault("round", change.new.rounds_paired)
            text, advice = rule.words.format(**told), rule.advice.format(**told)
            yield Finding(change.after.id, rule, int(str(number)), text, advice)


def unconfirmed(found: Sequence[Finding], confirmed: Collection[str]) -> list[FideWarning]:
    """If any refuses, only those. Level 4 gives its second key once it has the first."""
    refusals = [it for it in found if it.rule.level is Level.REFUSE]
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


def passed(
    event: Event,
    found: Sequence[Finding],
    confirmed: Collection[str],
    who: str,
    summary: str,
    notes: Sequence[str] = (),
) -> Event:
    """With the findings in its log. Raises `FideModeError` unless all are confirmed."""
    if warnings := unconfirmed(found, confirmed):
        raise FideModeError(warnings, summary, notes)
    for section in {it.section for it in found}:
        incidents = (
            Incident(rule.name, rule.item, number, text, who, rule.is_comment)
            for at, rule, number, text, _advice in found
            if at == section
        )
        event = event.with_section(mode.logged(event.section(section), *incidents))
    return event
