"""Entering and correcting results. Only a correction ever replaces one."""

import re
from typing import Annotated, Any, ClassVar

import msgspec

from upfloat.desk.actions.base import Changed, Id, RoundNumber, SectionAction
from upfloat.desk.actions.corrections_base import Correction
from upfloat.desk.errors import ConflictError
from upfloat.desk.event import Dispute, Section
from upfloat.desk.results import late, result_sheet
from upfloat.desk.results.match_scores import short_score_notes
from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model import Result, Tournament
from upfloat.model.round import UNFINISHED, one_of


def stored_result(event: Tournament, about: Dispute) -> str:
    """Return the result that the event has for that game or match. Raise if it is gone."""
    round_, seat = event.round(about.round), (about.white, about.black)
    if about.is_match:
        for match in (match for match in round_.matches if (match.white, match.black) == seat):
            return late.stated(match) or Result.PENDING
    elif game := next((game for game in round_.games if (game.white, game.black) == seat), None):
        return game.result
    raise ConflictError(
        Message(
            "board-is-gone",
            "Nothing was saved, because this board is no longer in round {round}.",
            round=about.round,
        )
    )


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
    """Whether the result is a whole match's, so that White and Black are teams."""

    def _dispute(self, who: str) -> Dispute:
        return Dispute(self.round, self.white, self.black, self.is_match, self.result, who)

    def _stored_result(self, event: Tournament) -> str:
        return stored_result(event, self._dispute(""))

    def _with_result(self, event: Tournament) -> Tournament:
        if self.is_match:
            return event.with_match_results(
                self.round, {self.white: re.sub("[–:]", "-", self.result)}
            )
        return event.with_results(
            self.round,
            {self.white: one_of(Result, self.result, Message("name-a-result", "A result"))},
        )

    def _impose_result(self, event: Tournament) -> tuple[Tournament, bool]:
        """Return the event with this result, and whether a score or its boards gave way to it."""
        try:
            return self._with_result(event), False
        except InputError:
            if not event.team_rules:
                raise
        return self._with_result(self._without_rival(event)), True

    def _without_rival(self, event: Tournament) -> Tournament:
        """Clear what could contradict this result: the match's score, or all of its results."""
        round_ = event.round(self.round)
        match = next(
            match
            for match in round_.matches
            if self.white
            in ((match.white,) if self.is_match else match.white_lineup + match.black_lineup)
        )
        event = event.with_match_results(self.round, {match.white: Result.PENDING})
        seated = match.white_lineup + match.black_lineup if self.is_match else ()
        boards = {game.white: Result.PENDING for game in round_.games if game.white in seated}
        return event.with_results(self.round, boards)

    def _params(self, section: Section, old: str) -> dict[str, Any]:
        """Return the parameters of a summary, with the names and results as the board is shown."""
        event = section.tournament
        named = event.entrants if self.is_match else event
        sides = result_sheet.sides_of(event, self._dispute(""))
        return {
            "round": self.round,
            "left": named.named(sides.left),
            "right": named.named(sides.right),
            "old": result_sheet.result_phrase(sides.from_left(old)),
            "new": result_sheet.result_phrase(sides.from_left(self.result)),
        }

    def _first_result_summary(self, params: dict[str, Any]) -> Message:
        if self.result == Result.PENDING:
            return Message(
                "result-still-open",
                "Round {round}: {left} against {right} has no result yet.",
                **params,
            )
        if self.result == Result.ADJOURNED:
            return Message(
                "game-postponed", "Round {round}: {left} against {right} is postponed.", **params
            )
        return Message("result-entered", "Round {round}: {left} {new} {right}.", **params)

    def _doubts(self, entered: Tournament) -> tuple[str, ...]:
        return short_score_notes(entered, self.round, self.white) if self.is_match else ()

    def _record(self, section: Section, entered: Tournament, old: str) -> Section:
        if old in UNFINISHED and self.result not in UNFINISHED and not self.is_match:
            section = late.with_resumed(section, self.round, (self.white, self.black))
        return section._replace(tournament=entered)

    def _is_about(self, dispute: Dispute) -> bool:
        board = dispute.round, dispute.white, dispute.black, dispute.is_match
        return board == (self.round, self.white, self.black, self.is_match)


class EnterResult(_OfResult, kw_only=True):
    """Give an open game or match its result. If it has another, both are kept as a dispute."""

    overwrites: ClassVar[bool] = False

    def change(self, section: Section, who: str) -> Changed:
        old = self._stored_result(section.tournament)
        entered, contradicts = self._impose_result(section.tournament)
        params = self._params(section, old)
        if old in UNFINISHED and not contradicts:
            summary = self._first_result_summary(params)
            now = (
                dispute
                for dispute in section.disputes
                if not self._is_about(dispute) or dispute.result != self.result
            )
            changed = self._record(section, entered, old)._replace(disputes=tuple(now))
            return Changed(changed, summary, self._doubts(entered))
        if self._stored_result(entered) == old:
            return Changed(section, "", self._late_correction_notes(section))
        if old in UNFINISHED:
            summary = Message(
                "result-contradicts-match",
                "Round {round}: {left} against {right} is reported as {new}, but then the score "
                "of the match and its boards disagree. Both are kept, and the first entry counts "
                "until the arbiter chooses the correct one.",
                **params,
            )
        else:
            summary = Message(
                "dispute-recorded",
                "Round {round}: {left} against {right} is entered as {old}, but also reported as "
                "{new}. Both are kept, and {old} counts until the arbiter chooses the correct one.",
                **params,
            )
        disputes = tuple(dict.fromkeys((*section.disputes, self._dispute(who))))
        return Changed(section._replace(disputes=disputes), summary, (summary,))

    def _late_correction_notes(self, section: Section) -> tuple[str, ...]:
        if self.is_match or (self.round, self.white) not in late.corrected_games(section):
            return ()
        return (
            Message(
                "result-has-late-correction",
                "That is the recorded result, but this game was corrected for rating only. The "
                "correction applies until you cancel it.",
            ),
        )


class CorrectResult(Correction, _OfResult, kw_only=True):
    """Replace a result, or take it away with "*". This settles any dispute over it.

    A match's score that contradicts its boards takes their results away, and the other way round.
    In FIDE mode, once the next round has ended, it is kept for rating only.
    """

    def _is_timeless(self, section: Section) -> bool:
        """Return True for an open game's result, or one that confirms what is recorded."""
        try:
            old = self._stored_result(section.tournament)
        except ConflictError:
            return False
        entered, contradicts = self._impose_result(section.tournament)
        if old in UNFINISHED or (
            not self.is_match and late.is_fresh(section, self.round, self.white)
        ):
            return not contradicts
        return self._stored_result(entered) == old and any(map(self._is_about, section.disputes))

    def _require_final(self) -> None:
        if self.result in UNFINISHED:
            raise InputError(
                Message(
                    "too-late-to-clear-result",
                    "The next round has already ended, so this result cannot be cleared. Enter "
                    "the correct result instead.",
                )
            )

    def _mend(self, section: Section) -> Changed:
        old = self._stored_result(section.tournament)
        entered, contradicts = self._impose_result(section.tournament)
        params = self._params(section, old)
        if old in UNFINISHED and self.result != Result.PENDING:
            summary = self._first_result_summary(params)
        elif self._stored_result(entered) != old:
            summary = Message(
                "result-corrected",
                "Round {round}: {left} against {right} is corrected from {old} to {new}.",
                **params,
            )
        elif old == Result.PENDING:
            summary = Message(
                "result-left-open",
                "Round {round}: {left} against {right} is left as it was.",
                **params,
            )
        else:
            summary = Message(
                "result-confirmed",
                "Round {round}: {left} against {right} is confirmed as {new}.",
                **params,
            )
        disputes = tuple(dispute for dispute in section.disputes if not self._is_about(dispute))
        changed = self._record(section, entered, old)._replace(disputes=disputes)
        notes = self._doubts(entered)
        if contradicts and self.is_match:
            notes += (
                Message(
                    "board-results-cleared",
                    "The results of its boards did not match this score, so they have been "
                    "cleared.",
                ),
            )
        elif contradicts:
            notes += (
                Message(
                    "match-result-cleared",
                    "The score of the whole match did not match this result, so it has been "
                    "cleared.",
                ),
            )
        return Changed(changed, summary, notes)
