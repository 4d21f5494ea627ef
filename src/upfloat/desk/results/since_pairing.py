"""What has changed since a round was paired, for an answer that tells of things as they were."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from upfloat.messages import MOST_NAMED, Message, sentences, template
from upfloat.model import Game, PlayerId, Result, Tournament
from upfloat.model.points import show_points
from upfloat.ranking.counted_points import counted_points


class ChangesSincePairing:
    """Compares an event as it was when a Swiss round was paired with the event as it is now."""

    def __init__(self, then: Tournament, now: Tournament, number: int) -> None:
        self._now, self._number = now.entrants, number
        old_scores, new_scores = counted_points(then, number - 1), counted_points(now, number - 1)
        self._scores: dict[PlayerId, tuple[Fraction, Fraction]] = {
            entrant: (score, new_scores[entrant])
            for entrant, score in old_scores.items()
            if new_scores.get(entrant, score) != score
        }
        self._causes = self._changed_games(then.entrants)
        if not self._causes and (self._scores or _game_points_differ(then, now, number - 1)):
            self._causes = [
                Message(
                    "paired-before-score-change",
                    "Round {round} was paired before some scores were changed.",
                    round=number,
                )
            ]
        numbers = [
            self._now.number(entrant.id)
            for entrant in then.entrants.players
            if entrant.id in new_scores
        ]
        self._is_reordered = any(higher > lower for higher, lower in pairwise(numbers))

    def sentences(self, asked_about: Sequence[PlayerId]) -> list[str]:
        """Return what to say before the reasons. The scores of those `asked_about` come first."""
        said = list(self._causes)
        if self._scores:
            said.append(
                Message(
                    "reasons-use-old-scores",
                    "The reasons below use the scores of that time: {scores}.",
                    scores=self._old_scores(asked_about),
                )
            )
        elif said:
            said.append(
                Message(
                    "reasons-use-old-games",
                    "The reasons below use the games as they stood at that time.",
                )
            )
        if self._is_reordered:
            said.append(
                Message(
                    "reasons-use-old-order",
                    "The order of the pairing numbers has changed since round {round} was paired. "
                    "The reasons below use the order of that time.",
                    round=self._number,
                )
            )
        return [sentences(*said)] if said else []

    def _changed_games(self, then: Tournament) -> list[str]:
        postponed, corrected = [], []
        for earlier in range(1, self._number):
            unfinished = {(game.white, game.black) for game in then.unfinished(earlier)}
            standing = set(map(_as_paired, self._now.round(earlier).games))
            changed = {
                (game.white, game.black)
                for game in then.round(earlier).games
                if _as_paired(game) not in standing
            }
            if changed & unfinished:
                postponed.append(earlier)
            if changed - unfinished:
                corrected.append(earlier)
        while_postponed = template(
            "Round {round} was paired while a postponed game of round {earlier} had no result, "
            "so that game counted as a draw."
        )
        before_correction = template(
            "Round {round} was paired before a correction to round {earlier}."
        )
        causes = (
            ("paired-while-postponed", while_postponed, postponed),
            ("paired-before-correction", before_correction, corrected),
        )
        return [
            Message(code, text, round=self._number, earlier=tuple(rounds))
            for code, text, rounds in causes
            if rounds
        ]

    def _old_scores(self, asked_about: Sequence[PlayerId]) -> tuple[Message, ...]:
        entrants = sorted(self._scores, key=lambda entrant: entrant not in asked_about)
        shown = []
        for entrant in entrants[:MOST_NAMED]:
            old, new = map(show_points, self._scores[entrant])
            shown.append(
                Message(
                    "name-score-then-and-now",
                    "{name} had {old} (now {new})",
                    name=self._now.named(entrant),
                    old=old,
                    new=new,
                )
            )
        if others := len(entrants[MOST_NAMED:]):
            shown.append(
                Message("name-more-other-scores", "{count} more had other scores too", count=others)
            )
        return tuple(shown)


def _as_paired(game: Game) -> tuple[PlayerId, PlayerId, Result]:
    """Return what a later pairing takes from a game, in which one without a result is a draw."""
    is_open = game.result in (Result.PENDING, Result.ADJOURNED)
    return game.white, game.black, Result.DRAW if is_open else game.result


def _game_points_differ(then: Tournament, now: Tournament, after: int) -> bool:
    """Return whether a team has other scores now. Its secondary score can decide the colours."""
    if not then.team_rules:
        return False
    new_scores = now.team_scores(after)
    return any(new_scores.get(team, old) != old for team, old in then.team_scores(after).items())
