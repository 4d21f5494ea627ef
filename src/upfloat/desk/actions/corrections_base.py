"""What every correction has in common: its timing decides what it changes (C.04.2 4.3)."""

from typing import TYPE_CHECKING

from upfloat.desk.actions.base import Changed, SectionAction
from upfloat.desk.errors import ConflictError
from upfloat.desk.event import Section
from upfloat.desk.results import late
from upfloat.language import _


class Correction(SectionAction, kw_only=True):
    if TYPE_CHECKING:
        round: int

    def _mend(self, section: Section) -> Changed:
        """As if it came in time."""
        raise NotImplementedError

    def _is_timeless(self, section: Section) -> bool:
        return False

    def _require_final(self) -> None:
        """Refuse what a rating report cannot hold."""

    def change(self, section: Section, who: str) -> Changed:
        number, timing = self.round, late.timing(section, self.round)
        kept = any(it.round == number for it in section.late_corrections)
        if (kept or timing == "rating only") and self._is_timeless(section):
            return self._mend(section)
        mended, summary, notes = self._mend_truth(section) if kept else self._mend(section)
        truth = mended.tournament.round(number)
        if timing != "rating only":
            if kept:
                text = _(
                    "What was kept of round {round} for rating only is now part of the record."
                )
                if number in late.lapsed(section):
                    text = _("What was kept of round {round} for rating no longer fits, and goes.")
                notes = (*notes, text.format(round=number))
            return Changed(late.with_truth(mended, number, truth), summary, notes)
        self._require_final()
        changed = late.with_truth(mended._replace(tournament=section.tournament), number, truth)
        summary = _("For rating only. {summary}").format(summary=summary)
        return Changed(changed, summary, notes)

    def _mend_truth(self, section: Section) -> Changed:
        """A further correction starts from the earlier ones of its round."""
        own = section._replace(late_corrections=(late.of_round(section, self.round),))
        try:
            return self._mend(section._replace(tournament=late.as_rated(own)))
        except ConflictError:
            text = _(
                "Nothing was saved: with its late corrections, round {round} has no such board. "
                "Open the board with “More”, which shows it as it was played."
            )
            raise ConflictError(text.format(round=self.round)) from None
