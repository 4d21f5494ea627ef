"""What only FIDE mode has. Its warnings are not here, but in `fide.policy`."""

from typing import ClassVar

from upfloat.desk.actions.base import Changed, Id, RoundNumber, SectionAction
from upfloat.desk.event import Section
from upfloat.desk.fide import mode
from upfloat.desk.records.fide import FideMode, Incident
from upfloat.errors import InputError
from upfloat.explaining.words import name
from upfloat.language import _


def _require_on(section: Section) -> None:
    if not mode.is_on(section):
        raise InputError(_("The section is not in FIDE mode."))


class LeaveFideMode(SectionAction, kw_only=True):
    """End FIDE mode for this section. Nothing brings it back."""

    when_finished: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        _require_on(section)
        left = FideMode(section.tournament.rounds_paired)
        return Changed(section._replace(fide_mode=left), _("FIDE mode is left."))


class EndManualPairing(SectionAction, kw_only=True):
    """In FIDE mode, end the changes to a published round, and compare it with the system's."""

    round: RoundNumber

    def change(self, section: Section, who: str) -> Changed:
        if self.round not in mode.open_by_hand(section):
            text = _("Round {round} is not being paired by hand.")
            raise InputError(text.format(round=self.round))
        summary = _("Manual pairing of round {round} is ended.").format(round=self.round)
        ended = Incident(mode.ENDED, 30, self.round, summary, who, is_comment=False)
        return Changed(mode.logged(section, ended), summary)


class AllowHalfByes(SectionAction, kw_only=True):
    """In FIDE mode, say whether a player, or a team, may have half-point byes."""

    player: Id
    is_allowed: bool

    overwrites: ClassVar[bool] = False

    def change(self, section: Section, who: str) -> Changed:
        _require_on(section)
        named = name(section.tournament.entrants, self.player)
        if self.is_allowed:
            barred = set(section.no_half_byes) - {self.player}
            text = _("{name} may have half-point byes.")
        else:
            barred = {*section.no_half_byes, self.player}
            text = _("{name} may have no half-point bye.")
        changed = section._replace(no_half_byes=tuple(sorted(barred)))
        return Changed(changed, text.format(name=named))
