"""What must hold before a round is paired or published."""

from functools import partial

from upfloat.desk.errors import ConflictError
from upfloat.desk.event import Draft, Section
from upfloat.desk.rounds import drafts, roll_call
from upfloat.errors import InputError
from upfloat.explaining import words
from upfloat.language import _


def _require_next(section: Section, number: int) -> None:
    if number != (coming := section.tournament.rounds_paired + 1):
        raise ConflictError(
            _("Round {round} is not the next to pair: round {next} is. Nothing was done.").format(
                round=number, next=coming
            )
        )


def current_draft(section: Section, number: int) -> Draft:
    _require_next(section, number)
    if section.draft is None:
        raise ConflictError(_("Round {round} has no draft. Pair it first.").format(round=number))
    if drafts.is_stale(section):
        raise ConflictError(
            _("Players or results have changed since this draft was paired. Pair it again.")
        )
    return section.draft


def require_undisputed(section: Section) -> None:
    if section.disputes:
        raise InputError(
            _("Round {round} has two results for one board. Settle that first.").format(
                round=section.disputes[0].round
            )
        )


def require_ready(section: Section, number: int) -> None:
    """The arbiter has to say so for each game that the next round is not to wait for."""
    _require_next(section, number)
    require_undisputed(section)
    entrants = section.tournament.entrants
    text = _("Round {round}: {white} against {black} has no result. Enter it, or postpone it.")
    if entrants.spec.is_knockout:
        text = _("Round {round}: {white} against {black} has no result. Enter it first.")
    name = partial(words.name, entrants)
    if awaited := [it for it in roll_call.open_boards(section) if it.blocks]:
        told = (
            text.format(round=it.round, white=name(it.white), black=name(it.black))
            for it in awaited
        )
        raise InputError(*told)
    if roll_call.is_over(section):
        raise InputError(_("The last round has been played. Finish, or add a round first."))
