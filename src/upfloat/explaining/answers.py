"""The order in which a reason is told: the plain answer first, and the articles last.

A sentence of an explainer has no article in its template. It gives the article in a parameter named
`rule`, `citation` or `..._rule`, and `with_articles` lists them all after the last sentence.
"""

from collections.abc import Iterator

from upfloat.explaining.reasons import Verdict
from upfloat.messages import Message, sentences

_WITH_ARTICLES = "answer-with-articles"
# The codes of sentences that begin an argument, and so need the answer before them.
_OPENINGS_OF_ARGUMENTS = {
    "suppose-they-met",
    "suppose-they-met-across-scores",
    "suppose-bye",
    "suppose-colour",
    "first-group-to-change",
    "first-median-group-to-change",
    "first-choice-to-change",
}
_SHORT_ANSWERS = {
    "illegal": Message("answer-impossible", "That is not possible in this round."),
    "worse": Message("answer-worse", "That would give a worse pairing of the round."),
    "later": Message(
        "answer-later",
        "That is allowed, but the rules choose in a fixed order, and another choice comes first.",
    ),
}


def with_articles(*texts: Message) -> Message:
    """Join the texts, and end them with one sentence that lists every article which they cite."""
    answer = sentences(*map(_without_articles, texts))
    articles = tuple(dict.fromkeys(_articles(answer)))
    if not articles:
        return answer
    return Message.plural(
        _WITH_ARTICLES,
        "{answer} See pairing rule {articles}.",
        "{answer} See pairing rules {articles}.",
        count=len(articles),
        answer=answer,
        articles=articles,
    )


def answer_first(verdict: Verdict) -> Verdict:
    """Return the verdict with a short answer before any argument, and its articles last."""
    opening = verdict.text
    while opening.code == "sentences":
        opening = opening.params["parts"][0]
    if opening.code in _OPENINGS_OF_ARGUMENTS and verdict.kind in _SHORT_ANSWERS:
        return verdict._replace(text=with_articles(_SHORT_ANSWERS[verdict.kind], verdict.text))
    return verdict._replace(text=with_articles(verdict.text))


def _without_articles(text: Message) -> Message:
    """Return the text without the lists of articles that `with_articles` has added to it."""
    if text.code == "sentences":
        return sentences(*map(_without_articles, text.params["parts"]))
    answer: Message = text.params["answer"] if text.code == _WITH_ARTICLES else text
    return answer


def _articles(text: Message) -> Iterator[str]:
    """Yield the articles that the sentences cite, in order."""
    for part in text.walk():
        for name, article in part.params.items():
            if article and (name in ("rule", "citation") or name.endswith("_rule")):
                yield article
