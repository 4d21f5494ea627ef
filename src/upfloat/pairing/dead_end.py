"""Why a round cannot be completed (C.04.3 1.9.3), told from the proof that the matching leaves."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from upfloat.errors import NoLegalPairingError
from upfloat.matching.bits import members
from upfloat.matching.tree import Forest
from upfloat.messages import MOST_NAMED, Message, some_of, template
from upfloat.model import PlayerId, Tournament
from upfloat.pairing.graph import PairingGraph

_SAMPLE_SIZE = 12
"""How many groups, and how many players of each, are searched for the rules that block them."""


def dead_end(
    tournament: Tournament, number: int, field: PairingGraph, forest: Forest, pinned: bool
) -> NoLegalPairingError:
    """Return the error that says why the round cannot be paired.

    The proof is Tutte's: there are more odd groups than outsiders for their spare players to meet.
    """
    barrier = _Barrier(tournament, field, forest)
    rules = _rules_against(field, barrier.groups, set(members(forest.inner)))
    if field.size % 2 and len(forest.roots) == 1:
        rules.add("C2")
        proof = [barrier.nobody_for_bye()]
    else:
        proof = [*barrier.closed_groups(), barrier.left_over()]
    blocking = tuple(_rule_text(tournament, field, rule) for rule in sorted(rules))
    proof.append(
        Message("dead-end-rules", "These rules prevent it: {rules:sentences}", rules=blocking)
    )
    message = Message(
        "no-legal-pairing",
        template(
            "No valid pairing exists for round {round} with these pinned boards.\n{details:lines}"
        )
        if pinned
        else template("No valid pairing exists for round {round}.\n{details:lines}"),
        round=number,
        details=(*proof, _choices(tournament)),
    )
    return NoLegalPairingError(message, barrier.ids(barrier.blocked), sorted(rules), proof)


class _Barrier:
    """The odd groups of players who can meet only each other and a few outsiders."""

    def __init__(self, tournament: Tournament, field: PairingGraph, forest: Forest) -> None:
        self._tournament, self._field, self._forest = tournament, field, forest
        self._alone = members(forest.outer ^ sum(forest.blossoms.values()))
        self._larger = sorted(map(members, forest.blossoms.values()), key=len)
        self.groups = [[vertex] for vertex in self._alone] + self._larger
        self.blocked = [vertex for group in self.groups for vertex in group]

    def ids(self, vertices: Iterable[int]) -> list[PlayerId]:
        """Return the ids of these players, in the order of their pairing numbers."""
        cards = [self._field.cards[vertex] for vertex in vertices]
        return [card.id for card in sorted(cards, key=lambda card: card.place)]

    def nobody_for_bye(self) -> Message:
        """Say that none of the players who could be spared may have the bye."""
        text = (
            template(
                "The bye would have to go to one of {players}, but none of them is allowed to "
                "have it."
            )
            if len(self.blocked) > 1
            else template("The bye would have to go to {players}, who is not allowed to have it.")
        )
        return Message("dead-end-bye", text, players=self._names(self.blocked))

    def closed_groups(self) -> Iterator[Message]:
        """Yield a sentence on the players who stand alone, and one on each larger group."""
        if self._alone:
            outsiders = self._outsiders(self._alone)
            yield Message(
                "dead-end-alone",
                template("{players} cannot meet anybody except {outsiders}.")
                if outsiders
                else template("{players} cannot meet anybody."),
                players=self._names(self._alone),
                outsiders=outsiders,
            )
        for group in self._larger[:MOST_NAMED]:
            outsiders = self._outsiders(group)
            yield Message(
                "dead-end-odd-group",
                template(
                    "{players} can meet only each other and {outsiders}, and there is an odd "
                    "number of them."
                )
                if outsiders
                else template(
                    "{players} can meet only each other, and there is an odd number of them."
                ),
                players=self._names(group),
                outsiders=outsiders,
            )
        if len(self._larger) > MOST_NAMED:
            yield Message.plural(
                "dead-end-more-groups",
                "The same is true of {count} more group.",
                "The same is true of {count} more groups.",
                count=len(self._larger) - MOST_NAMED,
            )

    def left_over(self) -> Message:
        """Say how many are left without an opponent, which is always two or more."""
        is_team = self._tournament.entrant == "team"
        if self._field.size % 2:
            text = (
                template(
                    "That leaves {count} teams without an opponent, and only one can have the bye."
                )
                if is_team
                else template(
                    "That leaves {count} players without an opponent, and only one can have the "
                    "bye."
                )
            )
        elif is_team:
            text = template("That leaves {count} teams without an opponent.")
        else:
            text = template("That leaves {count} players without an opponent.")
        return Message("dead-end-left-over", text, count=len(self._forest.roots))

    def _names(self, vertices: Sequence[int]) -> tuple[object, ...]:
        return some_of(self.ids(vertices), self._tournament.named)

    def _outsiders(self, group: Sequence[int]) -> tuple[object, ...]:
        reach = 0
        for vertex in group:
            reach |= self._field.neighbours(vertex) & self._forest.inner
        return self._names(members(reach))


def _rule_text(tournament: Tournament, field: PairingGraph, rule: str) -> Message:
    """Say what an absolute rule forbids, with its article if the system has a rulebook."""
    cites, is_team = tournament.spec.cites, tournament.entrant == "team"
    if rule == "forbidden":
        return Message("dead-end-forbidden", "The organiser has forbidden some pairs.")
    if cites is None:  # such a system has no rule on colours
        texts = {
            "C1": template("Two teams may not play each other twice.")
            if is_team
            else template("Two players may not play each other twice."),
            "C2": template("Nobody may have a second bye."),
        }
        return Message("dead-end-rule", texts[rule], rule=rule)
    if rule == "C2":
        return Message(
            "dead-end-rule",
            "Nobody can have the bye after {bars} ({article}).",
            rule=rule,
            bars=cites.bye_bars,
            article=cites.of(rule),
        )
    if rule == "C1":
        text = (
            template("Two teams may not play each other twice ({article}).")
            if is_team
            else template("Two players may not play each other twice ({article}).")
        )
    elif field.equals_exempt:
        text = (
            template(
                "Two teams who must have the same colour may not meet unless their scores are "
                "equal ({article})."
            )
            if is_team
            else template(
                "Two players who must have the same colour may not meet unless their scores "
                "are equal ({article})."
            )
        )
    elif is_team:
        text = template("Two teams who must have the same colour may not meet ({article}).")
    else:
        text = template("Two players who must have the same colour may not meet ({article}).")
    return Message("dead-end-rule", text, rule=rule, article=cites.of(rule))


def _choices(tournament: Tournament) -> Message:
    """Say what the arbiter can do about a dead end."""
    is_team = tournament.entrant == "team"
    if cites := tournament.spec.cites:
        return Message(
            "dead-end-choices",
            template(
                "The Chief Arbiter decides what to do: pair the round by hand, allow a rematch, "
                "add teams, or end the event ({article})."
            )
            if is_team
            else template(
                "The Chief Arbiter decides what to do: pair the round by hand, allow a rematch, "
                "add players, or end the event ({article})."
            ),
            article=cites.no_pairing,
        )
    return Message(
        "dead-end-choices",
        template("You can pair the round by hand, allow a rematch, add teams, or end the event.")
        if is_team
        else template(
            "You can pair the round by hand, allow a rematch, add players, or end the event."
        ),
    )


def _rules_against(
    field: PairingGraph, groups: Iterable[list[int]], outsiders: set[int]
) -> set[str]:
    """Return the rules that keep the groups from everyone else, from a sample if they are many."""
    rules: set[str] = set()
    for group in islice(groups, _SAMPLE_SIZE):
        reachable = outsiders.union(group)
        for vertex in group[:_SAMPLE_SIZE]:
            others = (other for other in range(field.size) if other not in reachable)
            rules.update(filter(None, (field.ban(vertex, other) for other in others)))
    return rules
