"""What every correction has in common: its timing decides what it changes (C.04.2 4.3)."""

from typing import TYPE_CHECKING

from upfloat.desk.actions.base import Changed, SectionAction
from upfloat.desk.errors import ConflictError
from upfloat.desk.event import Section
from upfloat.desk.results import late
from upfloat.messages import Message


class Correction(SectionAction, kw_only=True):
    """An action that corrects a round: in the record if in time, or else for rating only."""

    if TYPE_CHECKING:
        round: int

    def _mend(self, section: Section) -> Changed:
        """Return the section as it would be if the correction came in time."""
        raise NotImplementedError

    def _is_timeless(self, section: Section) -> bool:
        """Return whether the change goes into the record however late it comes."""
        return False

    def _require_final(self) -> None:
        """Refuse what a rating report cannot hold."""

    def change(self, section: Section, who: str) -> Changed:
        number, timing = self.round, late.timing(section, self.round)
        is_for_rating_only = timing == "rating only"  # not prose
        kept = any(correction.round == number for correction in section.late_corrections)
        if (kept or is_for_rating_only) and self._is_timeless(section):
            return self._mend(section)
        mended, summary, notes = self._mend_truth(section) if kept else self._mend(section)
        truth = mended.tournament.round(number)
        if not is_for_rating_only:
            if kept:
                note = Message(
                    "late-corrections-recorded",
                    "The rating-only corrections of round {round} now count in the standings too.",
                    round=number,
                )
                if number in late.lapsed(section):
                    note = Message(
                        "late-corrections-dropped",
                        "The rating-only corrections of round {round} no longer match its games, "
                        "so they have been removed.",
                        round=number,
                    )
                notes = (*notes, note)
            return Changed(late.with_truth(mended, number, truth), summary, notes)
        self._require_final()
        changed = late.with_truth(mended._replace(tournament=section.tournament), number, truth)
        summary = Message("for-rating-only", "For rating only. {summary}", summary=summary)
        return Changed(changed, summary, notes)

    def _mend_truth(self, section: Section) -> Changed:
        """Apply the correction on top of the earlier late corrections of its round."""
        own = section._replace(late_corrections=(late.of_round(section, self.round),))
        try:
            return self._mend(section._replace(tournament=late.with_late_corrections(own)))
        except ConflictError:
            raise ConflictError(
                Message(
                    "board-changed-by-correction",
                    "Nothing was saved, because a later correction changed this board in round "
                    "{round}. Open the board with “More” to see it as it was played.",
                    round=self.round,
                )
            ) from None
