"""A round from draft to publication, and the end of a section."""

from typing import ClassVar

from upfloat.desk import drafts
from upfloat.desk.actions.base import Changed, Id, RoundNumber, SectionAction, Text
from upfloat.desk.errors import ConflictError
from upfloat.desk.event import Draft, Published, Section
from upfloat.desk.text import _, ngettext
from upfloat.errors import InputError
from upfloat.model import ByeKind, Round


def require_next(section: Section, number: int) -> None:
    if number != (coming := section.tournament.rounds_paired + 1):
        raise ConflictError(
            _("Round {round} is not the next to pair: round {next} is. Nothing was done.").format(
                round=number, next=coming
            )
        )


def current_draft(section: Section, number: int) -> Draft:
    require_next(section, number)
    if section.draft is None:
        raise ConflictError(_("Round {round} has no draft. Pair it first.").format(round=number))
    if drafts.is_stale(section):
        raise ConflictError(
            _("Players or results have changed since this draft was paired. Pair it again.")
        )
    return section.draft


def _require_undisputed(section: Section) -> None:
    if section.disputes:
        raise InputError(
            _("Round {round} has two results for one board. Settle that first.").format(
                round=section.disputes[0].round
            )
        )


class PairRound(SectionAction, kw_only=True):
    """Pair the next round as a draft, in place of any earlier one, around any pins."""

    round: RoundNumber
    pins: tuple[tuple[Id, Id], ...] = ()
    bye: Id | None = None

    backs_up: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        require_next(section, self.round)
        _require_undisputed(section)
        draft = drafts.paired(section, self.pins, self.bye)
        summary = _("Round {round} is paired as a draft.").format(round=self.round)
        return Changed(section._replace(draft=draft), summary)


class DiscardDraft(SectionAction, kw_only=True):
    """Throw the draft away."""

    def change(self, section: Section, who: str) -> Changed:
        return Changed(section._replace(draft=None), _("The draft is discarded."))


class PublishRound(SectionAction, kw_only=True):
    """Make the draft the next round. `reason` is for one that was altered by hand."""

    round: RoundNumber
    reason: Text = ""

    def change(self, section: Section, who: str) -> Changed:
        draft = current_draft(section, self.round)
        _require_undisputed(section)
        tournament = drafts.position(section).with_pairing(draft.pairing)
        seats = [game[:2] for game in tournament.entrants.round(self.round).games]
        record = Published(tuple(drafts.tables_for(section, seats)), draft.by_hand, self.reason)
        published = {**section.published, self.round: record}
        changed = section._replace(tournament=tournament, draft=None, published=published)
        return Changed(changed, _("Round {round} is published.").format(round=self.round))


class UnpairRound(SectionAction, kw_only=True):
    """Take the last round back, with its results. The byes that were asked for stay."""

    round: RoundNumber

    backs_up: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        event, number = section.tournament, self.round
        if number != event.rounds_paired:
            raise ConflictError(_("Only the last round can be taken back."))
        held = event.entrants.round(number)
        asked = [
            bye
            for bye in held.byes
            if bye.kind is not ByeKind.PAIRING_ALLOCATED and bye.player != section.spare
        ]
        unpaired = Round(team_byes=asked) if event.team_rules else Round(byes=asked)
        changed = section.changed(
            rounds=(*event.rounds[: number - 1], unpaired, *event.rounds[number:]),
            advances=[advance for advance in event.advances if advance.round < number],
        )._replace(
            draft=None,
            published={each: it for each, it in section.published.items() if each != number},
            disputes=tuple(it for it in section.disputes if it.round != number),
        )
        return Changed(changed, _("Round {round} is taken back.").format(round=number))


class FinishSection(SectionAction, kw_only=True):
    """Make the standings final. Every game must have its result."""

    when_finished: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        entrants = section.tournament.entrants
        _require_undisputed(section)
        if not entrants.rounds_paired:
            raise InputError(_("No round has been played, so there is nothing to finish."))
        for number in range(1, entrants.rounds_paired + 1):
            if games := entrants.unfinished(number):
                raise InputError(
                    ngettext(
                        "Round {round}: {white} against {black} has no result. Enter it first.",
                        "Round {round} has {count} boards without a result, such as {white} "
                        "against {black}. Enter them first.",
                        len(games),
                    ).format(
                        round=number,
                        count=len(games),
                        white=entrants.label(games[0].white),
                        black=entrants.label(games[0].black),
                    )
                )
        return Changed(
            section._replace(is_finished=True, draft=None), _("The standings are final.")
        )


class ReopenSection(SectionAction, kw_only=True):
    """Allow changes to a finished section again."""

    when_finished: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        return Changed(section._replace(is_finished=False), _("The section is reopened."))
