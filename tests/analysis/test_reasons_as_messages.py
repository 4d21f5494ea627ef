"""Reasons and verdicts are messages all the way down, so they can be translated and renamed."""

import re
from random import Random

import pytest

from tests.recorded.answers import played, systems
from upfloat import check, explain
from upfloat.explaining.answers import with_articles
from upfloat.explaining.reasons import Verdict
from upfloat.messages import Message, Named

# An article, as C12, A7d, C.04.1 or 5.2.4. A score such as 2.5 is told apart by the word before it.
ARTICLE = re.compile(r"\b[A-F]\.?\d|\d\.\d+\.\d|(?:\(|rules? )\d\.\d")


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


def verdicts_on_a_changed_round(tournament):
    """Return what the checker says after two players of the last round have changed places."""
    *earlier, last = tournament.entrants.rounds
    if len(last.games) < 2:
        return ()
    first, second, *rest = last.games
    games = (first._replace(black=second.black), second._replace(black=first.black), *rest)
    changed = tournament.entrants.replace(rounds=[*earlier, last.replace(games=games)])
    return check(changed).rounds[-1].verdicts


@pytest.mark.parametrize("system", systems())
def test_the_answer_comes_first_and_the_articles_come_last(system):
    tournament = played(system, 1)
    for answer in (*answers(tournament), *verdicts_on_a_changed_round(tournament)):
        first_sentence = answer.text.partition(". ")[0]
        assert not ARTICLE.search(first_sentence), answer.text
        _, _, articles = answer.text.partition(" See pairing rule")
        assert ". " not in articles, answer.text
        if isinstance(answer, Verdict):
            assert not first_sentence.startswith(("Suppose", "Groups are paired")), answer.text


def test_the_articles_of_several_sentences_are_listed_once_at_the_end():
    rematch = Message("rematch", "They have met.", rule="C1")
    colour = Message("colour", "Both must have White.", rule="C3", citation="C1")
    assert with_articles(with_articles(rematch), colour) == (
        "They have met. Both must have White. See pairing rules C1 and C3."
    )
