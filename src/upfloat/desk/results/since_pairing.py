"""What has changed since a round was paired, for an answer that tells of things as they were."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from upfloat.explaining import words
from upfloat.language import _
from upfloat.model import Game, PlayerId, Result, Tournament
from upfloat.model.points import show_points
from upfloat.ranking.counted_points import counted_points

_MOST_NAMED = 6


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
            text = _("Round {round} was paired before some scores were changed.")
            self._causes = [text.format(round=number)]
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
            text = _("The reasons below use the scores of that time: {scores}.")
            said.append(text.format(scores=self._old_scores(asked_about)))
        elif said:
            said.append(_("The reasons below use the games as they stood at that time."))
        if self._is_reordered:
            text = _(
                "The order of the pairing numbers has changed since round {round} was paired. "
                "The reasons below use the order of that time."
            )
            said.append(text.format(round=self._number))
        return [" ".join(said)] if said else []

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
                postponed.append(str(earlier))
            if changed - unfinished:
                corrected.append(str(earlier))
        while_postponed = _(
            "Round {round} was paired while a postponed game of round {earlier} had no result, "
            "so that game counted as a draw."
        )
        before_correction = _("Round {round} was paired before a correction to round {earlier}.")
        return [
            text.format(round=self._number, earlier=words.listed(rounds))
            for text, rounds in ((while_postponed, postponed), (before_correction, corrected))
            if rounds
        ]

    def _old_scores(self, asked_about: Sequence[PlayerId]) -> str:
        entrants = sorted(self._scores, key=lambda entrant: entrant not in asked_about)
        shown = []
        for entrant in entrants[:_MOST_NAMED]:
            old, new = map(show_points, self._scores[entrant])
            text = _("{name} had {old} (now {new})")
            shown.append(text.format(name=words.name(self._now, entrant), old=old, new=new))
        if others := len(entrants[_MOST_NAMED:]):
            shown.append(_("{count} more had other scores too").format(count=others))
        return words.listed(shown)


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
