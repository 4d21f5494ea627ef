"""Entering and correcting results. Only a correction ever replaces one."""

from typing import Annotated, ClassVar

import msgspec

from upfloat.analysis.words import name
from upfloat.desk.actions.base import Changed, Id, RoundNumber, SectionAction
from upfloat.desk.errors import ConflictError
from upfloat.desk.event import Dispute, Section
from upfloat.desk.text import _
from upfloat.model import Result, Tournament
from upfloat.model.points import show_points
from upfloat.model.round import one_of

_OPEN = (Result.PENDING, Result.ADJOURNED)


class _OfResult(SectionAction, kw_only=True):
    round: RoundNumber
    white: Id
    black: Id
    result: Annotated[
        str,
        msgspec.Meta(
            max_length=20,
            description='"1-0", "1/2-1/2", "0-1"; forfeits "+-", "-+", "--"; "0-0", "1/2-0", '
            '"0-1/2"; "?" for postponed; "*" for none. For a match, a score such as "2.5-1.5".',
        ),
    ]
    is_match: bool = False
    """Then White and Black are teams."""

    def _stored(self, event: Tournament) -> str:
        held, seat = event.round(self.round), (self.white, self.black)
        if self.is_match:
            for match in (match for match in held.matches if match[:2] == seat):
                score = "-".join(map(show_points, match.score or ()))
                return match.forfeit or score or Result.PENDING
        elif game := next((game for game in held.games if game[:2] == seat), None):
            return game.result
        raise ConflictError(
            _("Nothing was saved: round {round} does not have this board now.").format(
                round=self.round
            )
        )

    def _entered(self, event: Tournament) -> Tournament:
        if self.is_match:
            return event.with_match_results(self.round, {self.white: self.result})
        return event.with_results(self.round, {self.white: one_of(Result, self.result, "A result")})

    def _words(self, section: Section, **more: str) -> dict[str, object]:
        named = section.tournament.entrants if self.is_match else section.tournament
        white, black = name(named, self.white), name(named, self.black)
        return {"round": self.round, "white": white, "black": black, "new": self.result, **more}

    def _is_about(self, dispute: Dispute) -> bool:
        return dispute[:4] == (self.round, self.white, self.black, self.is_match)


class EnterResult(_OfResult, kw_only=True):
    """Give an open game or match its result. If it has another, both are kept as a dispute."""

    overwrites: ClassVar[bool] = False

    def change(self, section: Section, who: str) -> Changed:
        old, entered = self._stored(section.tournament), self._entered(section.tournament)
        words = self._words(section, old=old)
        if old in _OPEN:
            summary = _("Round {round}: {white} {new} {black}.").format(**words)
            return Changed(section._replace(tournament=entered), summary)
        dispute = Dispute(self.round, self.white, self.black, self.is_match, self.result, who)
        if self._stored(entered) == old:
            return Changed(section, "")
        told = _(
            "Round {round}: {white} against {black} is entered as {old}, but also reported as "
            "{new}. Both are kept, and {old} stands until the arbiter settles it."
        ).format(**words)
        disputes = tuple(dict.fromkeys((*section.disputes, dispute)))
        return Changed(section._replace(disputes=disputes), told, (told,))


class CorrectResult(_OfResult, kw_only=True):
    """Replace a result, or take it away with "*". This settles any dispute over it."""

    def change(self, section: Section, who: str) -> Changed:
        old, entered = self._stored(section.tournament), self._entered(section.tournament)
        summary = _("Round {round}: {white} against {black} is corrected from {old} to {new}.")
        if self._stored(entered) == old:
            summary = _("Round {round}: {white} against {black} is confirmed as {new}.")
        disputes = tuple(it for it in section.disputes if not self._is_about(it))
        changed = section._replace(tournament=entered, disputes=disputes)
        return Changed(changed, summary.format(**self._words(section, old=old)))
