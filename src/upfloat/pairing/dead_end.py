"""Why a round cannot be completed (C.04.3 1.9.3), told from the proof that the matching leaves."""

from collections.abc import Iterable, Sequence
from itertools import islice

from upfloat.errors import NoLegalPairingError
from upfloat.matching.bits import members
from upfloat.matching.tree import Forest
from upfloat.model import Tournament
from upfloat.pairing.graph import PairingGraph

_MOST_NAMED = 12

_RULES = {
    "C1": "two {}s may not play each other twice",
    "C2": "nobody may have a second bye",
    "C3": "two {}s who must have the same colour may not meet",
    "forbidden": "the organiser has forbidden some pairs",
}


def dead_end(
    tournament: Tournament, number: int, field: PairingGraph, forest: Forest, pinned: bool
) -> NoLegalPairingError:
    """Tutte's proof: more odd groups than outsiders whom their spare players could meet."""

    def named(vertices: Sequence[int]) -> str:
        by_number = sorted(vertices, key=lambda vertex: field.cards[vertex].place)
        names = [tournament.label(field.cards[vertex].id) for vertex in by_number[:_MOST_NAMED]]
        if len(vertices) > _MOST_NAMED:
            names.append(f"{len(vertices) - _MOST_NAMED} more")
        return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))

    def apart_from(group: Sequence[int]) -> str:
        reach = 0
        for vertex in group:
            reach |= field.neighbours(vertex) & forest.inner
        return f", apart from {named(members(reach))}" if reach else ""

    groups = [[vertex] for vertex in members(forest.outer ^ sum(forest.blossoms.values()))]
    groups += sorted(map(members, forest.blossoms.values()), key=len)
    outsiders = members(forest.inner)
    rules, who = _rules_against(field, groups, set(outsiders)), tournament.entrant
    lines = [f"No valid pairing exists for round {number}{' around the pins' if pinned else ''}."]
    if field.size % 2 and len(forest.roots) == 1:
        rules.add("C2")
        spare = [vertex for group in groups for vertex in group]
        taker = (
            f"one of {named(spare)}, and none may" if spare[1:] else f"{named(spare)}, who may not"
        )
        lines.append(f"The bye would have to go to {taker} have it.")
    else:
        alone = [group[0] for group in groups if len(group) == 1]
        if alone:
            lines.append(f"{named(alone)} can meet nobody{apart_from(alone)}.")
        larger = groups[len(alone) :]
        lines += [
            f"{named(group)} are an odd number and can meet only each other{apart_from(group)}."
            for group in larger[:_MOST_NAMED]
        ]
        if len(larger) > _MOST_NAMED:
            lines.append(f"So it is with {len(larger) - _MOST_NAMED} more groups.")
        only_one = ", and only one can have the bye" if field.size % 2 else ""
        lines.append(f"That leaves {len(forest.roots)} {who}s without an opponent{only_one}.")
    cites = tournament.spec.cites
    worded = _RULES | {
        "C2": f"nobody gets the bye after {cites and cites.bye_bars}",
        "C3": _RULES["C3"] + " unless their scores are equal" * field.equals_exempt,
    }
    reasons = [
        f"{worded[rule]} ({cites.of(rule)})" if cites and rule != "forbidden" else _RULES[rule]
        for rule in sorted(rules)
    ]
    lines.append(f"What blocks them: {'; '.join(reasons).replace('{}', who)}.")
    then = f"The Chief Arbiter decides ({cites.no_pairing})" if cites else "The ways on"
    lines.append(f"{then}: a pairing or rematch by hand, more {who}s, or ending the event.")
    blocked = sorted((field.cards[v] for group in groups for v in group), key=lambda c: c.place)
    return NoLegalPairingError("\n".join(lines), [card.id for card in blocked], sorted(rules))


def _rules_against(
    field: PairingGraph, groups: Iterable[list[int]], outsiders: set[int]
) -> set[str]:
    """The rules that keep the groups from everyone else, from a sample if there are many."""
    rules: set[str] = set()
    for group in islice(groups, _MOST_NAMED):
        reachable = outsiders.union(group)
        for vertex in group[:_MOST_NAMED]:
            others = (other for other in range(field.size) if other not in reachable)
            rules.update(filter(None, (field.ban(vertex, other) for other in others)))
    return rules
