"""Reasons and verdicts are messages all the way down, so they can be translated and renamed."""

from random import Random

import pytest

from tests.recorded.answers import played, systems
from upfloat import explain
from upfloat.messages import Message, Named


def answers(tournament):
    """Yield the groups and reasons of every round, and the verdicts on some seeded questions."""
    ids, rng = [entrant.id for entrant in tournament.entrants.players], Random(1)
    for number in range(1, tournament.rounds_paired + 1):
        explanation = explain(tournament, number)
        yield from explanation.groups
        for player in ids:
            yield from explanation.reasons(player)
            other = rng.choice([other for other in ids if other != player])
            for question in {"against": other}, {"colour": "white"}, {"bye": True}:
                yield explanation.why_not(player, **question)


@pytest.mark.parametrize("system", systems())
def test_every_name_in_an_answer_can_be_replaced(system):
    tournament = played(system, 1)
    names = [entrant.name for entrant in tournament.entrants.players]
    named = set()
    for answer in answers(tournament):
        assert isinstance(answer.text, Message), answer.text
        hidden = answer.text.renamed(lambda who: Named(who.id, "Somebody", 0))
        assert not any(name in hidden for name in names), hidden
        assert hidden.endswith(".")
        named.update(answer.text.ids)
    assert named == {entrant.id for entrant in tournament.entrants.players}
