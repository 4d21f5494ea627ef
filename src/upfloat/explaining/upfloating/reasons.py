"""Why a player has this opponent, colour, float or bye, where brackets pull players up."""

from collections.abc import Iterator
from fractions import Fraction

from upfloat.explaining.fide import pairs_made
from upfloat.explaining.reasons import Group, Reason
from upfloat.explaining.upfloating.base import PairedBracket, UpfloatingBrackets
from upfloat.messages import Message, sentences, template
from upfloat.model.points import PARTS


class UpfloatingReasons:
    """Gives the reasons for the brackets of a round, and for each player's place in them."""

    def __init__(self, explainer: UpfloatingBrackets) -> None:
        self._explainer = explainer
        self._cards = explainer.field.cards
        self._made_in = {
            vertex: made for made in explainer.brackets for pair in made.pairs for vertex in pair
        }
        self._not_floating: dict[int, list[Reason]] = {}

    def groups(self) -> list[Group]:
        """Return the bye, which is given first, and then each bracket from the top."""
        explainer, found = self._explainer, []
        if explainer.bye is not None:
            text = next(self._bye(explainer.bye)).text
            found.append(Group(None, (), (), (), explainer.ids([explainer.bye]), text))
        for score, (residents, upfloaters), pairs in explainer.brackets:
            entrants, score_name = explainer.count(len(residents)), explainer.score_name(score)
            if upfloaters:
                members = Message.plural(
                    "left-to-pair-and-joined",
                    "{entrants} with {score} is left to pair, joined from below by {players}.",
                    "{entrants} with {score} are left to pair, joined from below by {players}.",
                    count=len(residents),
                    entrants=entrants,
                    score=score_name,
                    players=explainer.named(*upfloaters),
                )
            else:
                members = Message.plural(
                    "left-to-pair",
                    "{entrants} with {score} is left to pair.",
                    "{entrants} with {score} are left to pair.",
                    count=len(residents),
                    entrants=entrants,
                    score=score_name,
                )
            text = sentences(members, pairs_made(len(pairs), explainer.articles.bracket))
            made = tuple((higher, lower) for higher, lower in map(explainer.ids, pairs))
            found.append(
                Group(Fraction(score, PARTS), (), explainer.ids(residents), made, (), text)
            )
        return found

    def of(self, vertex: int) -> list[Reason]:
        """Return the reasons for the player at this place in the field."""
        explainer = self._explainer
        if vertex == explainer.bye:
            return list(self._bye(vertex))
        made = self._made_in[vertex]
        choices = explainer.choices(made)
        turn = next(turn for turn, pair in enumerate(choices) if vertex in pair)
        (opponent,) = set(choices[turn]) - {vertex}
        floats = self._cards[vertex].score != self._cards[opponent].score
        rule, why = explainer.colour_reason(vertex, opponent)
        return [
            *(self._float(made, max(vertex, opponent)) if floats else ()),
            *self._opponent(made, turn),
            Reason("colour", rule, why, explainer.ids([opponent])),
        ]

    def _opponent(self, made: PairedBracket, turn: int) -> Iterator[Reason]:
        explainer, rule = self._explainer, self._explainer.articles.bracket
        (chooser, chosen), *later = explainer.choices(made)[turn:]
        if len(made.pairs) == 1:
            group = explainer.group_name(made.score)
            text = Message(
                "only-two-in-group",
                "They are the only two to be paired in {group}.",
                group=group,
                rule=rule,
            )
            yield Reason("opponent", rule, text, explainer.ids([chooser, chosen]))
            return
        yield from explainer.choice_reasons(made, turn)
        by_cause: dict[str | None, list[int]] = {}
        for _, vertex in later:
            if self._cards[vertex].place < self._cards[chosen].place:
                by_cause.setdefault(explainer.field.ban(chooser, vertex), []).append(vertex)
        for ban, vertices in by_cause.items():
            others = explainer.ids(vertices)
            if ban:
                text = explainer.passed_over_by_ban(ban, ban, self._cards[chooser].id, others)
            else:
                text = Message(
                    "passed-over-for-group",
                    "{others} would have been chosen first, but then the rest of the group would "
                    "be paired worse, or could not be paired.",
                    others=explainer.names(others),
                )
            yield Reason("opponent", ban or rule, text, others)

    def _float(self, made: PairedBracket, upfloater: int) -> Iterator[Reason]:
        explainer, (residents, upfloaters) = self._explainer, made.bracket
        articles = explainer.articles
        need = Message(
            "some-must-move-up",
            template(
                "The group with {score} has {entrants} to pair, which is an odd number. So "
                "{moving} must move up to it, with as high a score as possible."
            )
            if len(upfloaters) == 1
            else template(
                "The group with {score} has {entrants} to pair, but they cannot all meet each "
                "other if everybody is to have an opponent. So {moving} must move up to it, with "
                "as high a score as possible."
            ),
            score=explainer.score_name(made.score),
            entrants=explainer.count(len(residents)),
            moving=len(upfloaters),
            rule=articles.fewest,
            score_rule=articles.highest,
        )
        who = Message(
            "moving-up-falls-to",
            "{player}, who has {score}, is chosen.",
            player=explainer.named(upfloater),
            score=explainer.score_name(self._cards[upfloater].score),
        )
        text = sentences(need, who)
        yield Reason("float", articles.fewest, text, explainer.ids([upfloater]))
        if made.score not in self._not_floating:
            self._not_floating[made.score] = list(self._passed_over(made))
        yield from (
            reason
            for reason in self._not_floating[made.score]
            if explainer.vertex[reason.players[0]] < upfloater
        )

    def _passed_over(self, made: PairedBracket) -> Iterator[Reason]:
        """Yield why the first player who could have moved up to a bracket did not."""
        explainer, (residents, upfloaters) = self._explainer, made.bracket
        first = min(set(explainer.unpaired_below(made)) - set(upfloaters), default=upfloaters[-1])
        if first >= upfloaters[-1]:
            return
        name = explainer.named(first)
        if any(explainer.field.joined(first, vertex) for vertex in residents):
            supposition = Message(
                "suppose-higher-moved-up",
                "Suppose {player}, who ranks higher, moved up to it.",
                player=name,
            )
            verdict = explainer.try_pairing(first, residents, supposition)
            yield Reason("float", verdict.rule, verdict.text, explainer.ids([first]))
        else:
            text = Message(
                "higher-may-meet-nobody",
                "{player} ranks higher, but is not allowed to meet anybody in that group.",
                player=name,
            )
            rule = explainer.field.ban(first, residents[0]) or ""
            yield Reason("float", rule, text, explainer.ids([first]))

    def _bye(self, vertex: int) -> Iterator[Reason]:
        explainer, cards = self._explainer, self._cards
        rule, claim = explainer.articles.bye, explainer.procedure.claim
        text = Message(
            "bye-given-first",
            template(
                "There are {entrants}, which is an odd number, so one of them gets the bye. Among "
                "those who can have it, it goes to the lowest score, then to the most matches "
                "played, then to the largest pairing number. That is {player}, who has {score}."
            )
            if explainer.counts_matches
            else template(
                "There are {entrants}, which is an odd number, so one of them gets the bye. Among "
                "those who can have it, it goes to the lowest score, then to the most games "
                "played, then to the largest pairing number. That is {player}, who has {score}."
            ),
            entrants=explainer.count(explainer.field.size),
            player=explainer.named(vertex),
            score=explainer.score_name(cards[vertex].score),
            rule=rule,
        )
        yield Reason("bye", rule, text)
        ahead = [card for card in cards if claim(card) < claim(cards[vertex])]
        yield from explainer.passed_for_bye(ahead, explainer.article("C2"), explainer.article("C4"))
