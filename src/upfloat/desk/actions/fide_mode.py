"""What only FIDE mode has. Its warnings are not here, but in `fide.policy`."""

from typing import ClassVar

from upfloat.desk.actions.base import Changed, Id, RoundNumber, SectionAction
from upfloat.desk.event import Section
from upfloat.desk.fide import mode
from upfloat.desk.records.fide import FideMode, Incident
from upfloat.errors import InputError
from upfloat.messages import Message


def _require_on(section: Section) -> None:
    if not mode.is_on(section):
        raise InputError(Message("not-in-fide-mode", "The section is not in FIDE mode."))


class LeaveFideMode(SectionAction, kw_only=True):
    """End FIDE mode for this section. Nothing brings it back."""

    when_finished: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        _require_on(section)
        left = FideMode(section.tournament.rounds_paired)
        return Changed(
            section._replace(fide_mode=left),
            Message("fide-mode-ended", "The section has left FIDE mode."),
        )


class EndManualPairing(SectionAction, kw_only=True):
    """End the changes to a published round in FIDE mode, and compare it with the system's."""

    round: RoundNumber

    def change(self, section: Section, who: str) -> Changed:
        if self.round not in mode.open_by_hand(section):
            raise InputError(
                Message(
                    "not-paired-by-hand",
                    "Round {round} is not being paired by hand.",
                    round=self.round,
                )
            )
        summary = Message(
            "manual-pairing-ended", "Manual pairing of round {round} has ended.", round=self.round
        )
        ended = Incident(mode.ENDED, 30, self.round, summary, who, is_comment=False)
        return Changed(mode.with_incidents(section, ended), summary)


class AllowHalfByes(SectionAction, kw_only=True):
    """Say whether a player, or a team, may have half-point byes in FIDE mode."""

    player: Id
    is_allowed: bool

    overwrites: ClassVar[bool] = False

    def change(self, section: Section, who: str) -> Changed:
        _require_on(section)
        named = section.tournament.entrants.named(self.player)
        if self.is_allowed:
            barred = set(section.no_half_byes) - {self.player}
            summary = Message(
                "half-point-byes-allowed", "{name} may have half-point byes.", name=named
            )
        else:
            barred = {*section.no_half_byes, self.player}
            summary = Message(
                "half-point-byes-barred", "{name} may not have half-point byes.", name=named
            )
        changed = section._replace(no_half_byes=tuple(sorted(barred)))
        return Changed(changed, summary)
