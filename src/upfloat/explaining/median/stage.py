"""One group of a round that is paired towards a median: what its story has in every system."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from upfloat.explaining import words
from upfloat.explaining.fide import FideExplainer, pairs_made
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.matching.bits import mask_of
from upfloat.messages import Message, plural_templates, sentences, template
from upfloat.model import PlayerId
from upfloat.model.points import PARTS
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.median import Stage
from upfloat.pairing.pool import Order

Pair = tuple[int, int]


class Story(ABC):
    """Tells how one group was paired, and what speaks against pairing it otherwise."""

    order_rule: str
    """The article on the order of the groups."""
    pairs_rule: str
    """The article by which a group makes as many pairs as it can."""

    def __init__(self, explainer: FideExplainer, field: PairingGraph, stage: Stage) -> None:
        self._explainer, self._cards = explainer, field.cards
        self._stage, self._turn = stage, stage.turn
        self.players = [*stage.incoming, *stage.turn.residents]
        self._freed = [vertex for pair in stage.pairs[len(stage.kept) :] for vertex in pair]
        self._title = explainer.group_name(stage.turn.score)
        self._score = explainer.score_name(stage.turn.score)

    @abstractmethod
    def reasons(self, player: PlayerId) -> Iterator[Reason]:
        """Yield the reasons that concern a player in this group, if they were ever in it."""

    @abstractmethod
    def _sequence(self) -> list[Sequence[int]]:
        """Return each floater alone and each pair, in the order of the choices."""

    @abstractmethod
    def _remarks(self) -> list[Message]:
        """Return any further sentences on the group."""

    @abstractmethod
    def _order(self, step: int, chooser: int) -> tuple[Order, str, Message]:
        """Return the order in which someone looks for an opponent, its article, and a sentence."""

    @abstractmethod
    def _objection(self, chooser: int, opponent: int, passed: int) -> tuple[str, str]:
        """Return the article by which someone was passed over, and a key for the cause."""

    @abstractmethod
    def _why_passed(self, cause: str, rule: str, chooser: int, passed: list[int]) -> Message:
        """Return the sentence for all those who were passed over for one `_objection`."""

    @abstractmethod
    def _difference(self, mate: Mapping[int, int], inside: set[int], lost: Pair) -> Verdict:
        """Return the verdict on a round that pairs those `inside` here, and first lacks `lost`."""

    def _ids(self, vertices: Sequence[int]) -> tuple[PlayerId, ...]:
        return tuple(self._cards[vertex].id for vertex in vertices)

    def _names(self, *vertices: int) -> Message:
        return self._explainer.names(self._ids(vertices))

    def _games(self, pairs: Sequence[Sequence[int]]) -> tuple[tuple[PlayerId, PlayerId], ...]:
        return tuple((self._cards[min(pair)].id, self._cards[max(pair)].id) for pair in pairs)

    def group(self) -> Group:
        """Return the group as data, with a paragraph on who is in it and what becomes of them."""
        stage, residents = self._stage, self._turn.residents
        made = pairs_made(len(stage.pairs), self.order_rule)
        text = sentences(*self._members(), made, self._who_floats(), *self._remarks())
        score, left = Fraction(self._turn.score, PARTS), self._ids([*stage.floaters, *self._freed])
        joined = self._ids(stage.incoming)
        return Group(score, joined, self._ids(residents), self._games(stage.kept), left, text)

    def _members(self) -> Iterator[Message]:
        """Yield how many have the group's score, and who joins them."""
        residents, incoming = self._turn.residents, self._stage.incoming
        if self._turn.is_median:
            one, many = plural_templates(
                "{entrants} has {score}. This is the middle (median) group.",
                "{entrants} have {score}. This is the middle (median) group.",
            )
        else:
            one, many = plural_templates("{entrants} has {score}.", "{entrants} have {score}.")
        entrants = self._explainer.count(len(residents))
        yield Message.plural(
            "on-score", one, many, count=len(residents), entrants=entrants, score=self._score
        )
        above = [vertex for vertex in incoming if vertex < residents.start]
        if above:
            yield Message(
                "joined-from-above",
                "The group is joined from above by {players}.",
                players=self._names(*above),
            )
        if below := incoming[len(above) :]:
            yield Message(
                "joined-from-below",
                "The group is joined from below by {players}.",
                players=self._names(*below),
            )

    def _who_floats(self) -> Message | None:
        if not (floaters := self._stage.floaters):
            return None
        count, names = len(floaters), self._names(*floaters)
        if self._turn.upward:
            return Message.plural(
                "floats-up",
                "{players} moves up.",
                "{players} move up.",
                count=count,
                players=names,
            )
        return Message.plural(
            "floats-down",
            "{players} moves down.",
            "{players} move down.",
            count=count,
            players=names,
        )

    def _by_direction(self, up: str, down: str) -> str:
        """Return the template for a group whose floaters go up, or that for one where they drop."""
        return up if self._turn.upward else down

    @cached_property
    def _steps(self) -> dict[PlayerId, int]:
        choices = enumerate(self._sequence())
        return {player: step for step, choice in choices for player in self._ids(choice)}

    def _left(self, step: int) -> list[int]:
        """Return who was still there to be chosen at this step."""
        return sorted(
            vertex for vertex in self.players if self._steps[self._cards[vertex].id] >= step
        )

    def _must_float(self, floater: int, *, for_the_rest: bool = False) -> Reason:
        """Return why somebody floats. `for_the_rest` is set if later groups limit the pairs."""
        stage, name, rule = self._stage, self._names(floater), self.pairs_rule
        if len(self.players) == 1:
            alone = self._by_direction(
                template("{player} is alone in {group}, and so moves up."),
                template("{player} is alone in {group}, and so moves down."),
            )
            return Reason(
                "float",
                rule,
                Message("alone-and-floats", alone, player=name, group=self._title, rule=rule),
            )
        size = Message(
            "group-size",
            template("The group with {score} has {entrants}, including those who moved into it.")
            if stage.incoming
            else template("The group with {score} has {entrants}."),
            score=self._score,
            entrants=self._explainer.count(len(self.players)),
        )
        most = {
            (False, False): template("No pair can be made in it."),
            (False, True): template(
                "No pair can be made in it if all the others are to be paired."
            ),
            (True, False): template("It can make {pairs}."),
            (True, True): template("It can make {pairs} if all the others are to be paired."),
        }[bool(stage.pairs), for_the_rest]
        outcome = self._by_direction(
            template("So {floating} must move up to the next group, and {player} is chosen."),
            template("So {floating} must move down to the next group, and {player} is chosen."),
        )
        text = sentences(
            size,
            Message("most-pairs-of-group", most, pairs=words.pairs(len(stage.pairs))),
            Message(
                "some-must-float", outcome, floating=len(stage.floaters), player=name, rule=rule
            ),
        )
        return Reason("float", rule, text)

    def _opponent(self, step: int, chooser: int, opponent: int) -> Iterator[Reason]:
        """Yield why two meet. The choice is one side's, so it is told from that side for both."""
        order, rule, how = self._order(step, chooser)
        left, both = mask_of(self._left(step)) ^ 1 << chooser, self._ids([chooser, opponent])
        if left == 1 << opponent:
            text = Message(
                "only-two-left",
                "{players} are the only two left in {group}.",
                players=self._names(chooser, opponent),
                group=self._title,
                rule=rule,
            )
        else:
            found = Message(
                "first-who-suits",
                "The first suitable opponent in that order is {opponent}.",
                opponent=self._names(opponent),
                rule=rule,
            )
            text = sentences(how, found)
        yield Reason("opponent", rule, text, both)
        passed: dict[tuple[str, str], list[int]] = {}
        while (vertex := order(left)) != opponent:
            left ^= 1 << vertex
            passed.setdefault(self._objection(chooser, opponent, vertex), []).append(vertex)
        for (rule, cause), vertices in passed.items():
            text = self._why_passed(cause, rule, chooser, vertices)
            yield Reason("opponent", rule, text, self._ids(vertices))

    def _passed_by_ban(self, ban: str, rule: str, chooser: int, passed: list[int]) -> Message:
        return self._explainer.passed_over_by_ban(
            ban, rule, self._cards[chooser].id, self._ids(passed)
        )

    def _would_meet(self, chooser: int, rival: int, opponent: int) -> Message:
        return Message(
            "would-meet-in-place-of",
            "{player} would meet {rival} instead of {opponent}.",
            player=self._names(chooser),
            rival=self._names(rival),
            opponent=self._names(opponent),
        )

    def _would_float(self, rival: int, floater: int) -> Message:
        text = self._by_direction(
            template("{rival} would move up instead of {floater}."),
            template("{rival} would move down instead of {floater}."),
        )
        return Message(
            "would-float-in-place-of", text, rival=self._names(rival), floater=self._names(floater)
        )

    def _comes_first(self, chooser: int, opponent: int) -> tuple[str, Message]:
        """Return the article by which a chooser comes to this opponent first, and how."""
        _order, rule, how = self._order(self._steps[self._cards[chooser].id], chooser)
        found = Message(
            "order-comes-to",
            "In that order, {opponent} comes first.",
            opponent=self._names(opponent),
            rule=rule,
        )
        return rule, sentences(how, found)

    def against(self, mate: Mapping[int, int]) -> Verdict | None:
        """Return how a legal round that is alike in all earlier groups differs here, if it does."""
        stage, players = self._stage, set(self.players)
        lost = [pair for pair in stage.kept if mate.get(pair[0]) != pair[1]]
        if not lost:
            return None
        inside = {vertex for vertex in players if mate.get(vertex) in players}
        verdict = self._difference(mate, inside, lost[0])
        first = Message(
            "first-median-group-to-change",
            "Groups are paired from the top down, then from the bottom up, and the middle group "
            "last. The first one to change would be {group}.",
            group=self._title,
        )
        changed = {(vertex, mate[vertex]) for vertex in inside if vertex < mate[vertex]}
        changed -= {(min(pair), max(pair)) for pair in stage.kept}
        return verdict._replace(
            text=sentences(first, verdict.text),
            score=Fraction(self._turn.score, PARTS),
            pairs=self._games(sorted(changed)),
        )

    def _fewer_pairs(self, inside: set[int]) -> Verdict | None:
        stage, out = self._stage, sorted(set(self.players) - inside)
        if len(inside) == 2 * len(stage.pairs):
            return None
        text = Message(
            "group-makes-fewer-pairs",
            template(
                "That group would make {pairs} although it can make {most}, and {players} would "
                "have to play outside it."
            )
            if inside
            else template(
                "That group would make no pair although it can make {most}, and {players} would "
                "have to play outside it."
            ),
            pairs=words.pairs(len(inside) // 2),
            most=len(stage.pairs),
            players=self._names(*out),
            rule=self.pairs_rule,
        )
        values = len(stage.floaters), len(out)
        return Verdict("worse", self.pairs_rule, text, self._ids(out), values=values)
