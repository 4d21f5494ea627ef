"""A round from draft to publication, and the end of a section."""

from typing import Annotated, ClassVar

import msgspec

from upfloat.desk.actions.base import Changed, Id, RoundNumber, SectionAction, Text, settled
from upfloat.desk.errors import ConflictError
from upfloat.desk.event import Event, Published, Section
from upfloat.desk.fide import mode
from upfloat.desk.players import attendance
from upfloat.desk.rounds import drafts, keeping_apart, knockouts, readiness, roll_call, tables
from upfloat.errors import InputError
from upfloat.explaining import words
from upfloat.language import _, ngettext
from upfloat.model import Advance, Bye, ByeKind, Result, Round
from upfloat.model.limits import MOST_PLAYERS
from upfloat.model.matches import games_a_match, is_second_game, second_bye
from upfloat.schedules.berger import cycle_length


def _adjourned(section: Section) -> Section:
    """Every game that has no result. A match without line-ups has no games to adjourn."""
    event = section.tournament
    for number in sorted({it.round for it in roll_call.open_boards(section) if it.blocks}):
        games = (it for it in event.unfinished(number) if it.result is Result.PENDING)
        event = event.with_results(number, {it.white: Result.ADJOURNED for it in games})
    return section._replace(tournament=event)


class PairRound(SectionAction, kw_only=True):
    """Pair the next round as a draft, in place of any earlier one, around any pins.

    In FIDE mode, games that have no result are adjourned.
    """

    round: RoundNumber
    pins: Annotated[tuple[tuple[Id, Id], ...], msgspec.Meta(max_length=MOST_PLAYERS // 2)] = ()
    """White and Black of boards that are kept, even if they break a rule."""
    bye: Id | None = None

    backs_up: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        if mode.is_on(section) and not section.tournament.spec.is_knockout:
            section = _adjourned(section)
        readiness.require_ready(section, self.round)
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

    def change_in(self, event: Event, section: Section, who: str) -> Changed:
        draft = readiness.current_draft(section, self.round)
        readiness.require_undisputed(section)
        position = drafts.position(section)
        if left := drafts.unseated(position.entrants, draft.pairing):
            raise InputError(
                _("The draft has no place yet for {names}. Seat them, or pair the rest.").format(
                    names=words.names(position.entrants, left)
                )
            )
        tournament = position.with_pairing(draft.pairing)
        if tournament.rounds_paired < self.round:  # no games: only byes can show that it was held
            for player, _why in draft.pairing.idle:
                tournament = tournament.with_bye(self.round, player, ByeKind.ZERO_POINT)
        if tournament.rounds_paired < self.round:
            raise InputError(_("Nobody is in this round, so there is nothing to publish."))
        seats = [game[:2] for game in tournament.entrants.round(self.round).games]
        reason = self.reason.strip() if draft.by_hand else ""
        numbers = tables.for_boards(section, seats, tables.of_other_sections(event, section))
        record = Published(
            tuple(numbers), by_wish=draft.by_wish, by_hand=draft.by_hand, reason=reason
        )
        leaving, members = attendance.leaving_after(tournament, self.round)
        record = record._replace(leaving=leaving, members_leaving=members)
        published = {**section.published, self.round: record}
        changed = section._replace(tournament=tournament, draft=None, published=published)
        summary = _("Round {round} is published.")
        if reason:
            summary = _("Round {round} is published with alterations: {reason}")
        return Changed(changed, summary.format(round=self.round, reason=reason))


class UnpairRound(SectionAction, kw_only=True):
    """Take the last round back, with its results. Withdrawals and requested byes stay."""

    round: RoundNumber

    backs_up: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        event, number = section.tournament, self.round
        if number != event.rounds_paired:
            raise ConflictError(_("Only the last round can be taken back."))
        asked = _asked_for(section, number)
        unpaired = Round(team_byes=asked) if event.team_rules else Round(byes=asked)
        changed = section.changed(
            rounds=(*event.rounds[: number - 1], unpaired, *event.rounds[number:]),
            advances=[advance for advance in event.advances if advance.round < number],
        )._replace(
            draft=None,
            published={each: it for each, it in section.published.items() if each != number},
            disputes=tuple(it for it in section.disputes if it.round != number),
            claims={player: it for player, it in section.claims.items() if it.round != number},
        )
        if not mode.is_on(section):  # where the rules were announced with their rounds
            kept = keeping_apart.brought_forward(changed.tournament, keeping_apart.in_force(event))
            changed = changed._replace(tournament=kept)
        played = len(event.entrants.round(number).games) - len(event.entrants.unfinished(number))
        note = ngettext(
            "{count} result goes with it. Undo brings the round back as it was.",
            "{count} results go with it. Undo brings the round back as it was.",
            played,
        ).format(count=played)
        summary = _("Round {round} is taken back.").format(round=number)
        after = attendance.still_withdrawn(changed, number, section.published.get(number))
        return settled(changed, after, summary, *([note] if played else []))


def _asked_for(section: Section, number: int) -> list[Bye]:
    """The byes of a round, without those that pairing it gave."""
    entrants = section.tournament.entrants
    held = entrants.round(number)
    resting = [it.id for it in entrants.players if it.id == section.spare or not held.games]
    if is_second_game(entrants.system, number):
        resting = [it.id for it in entrants.unlisted(number - 1)]
    given = {Bye(player, ByeKind.ZERO_POINT) for player in resting}
    if is_second_game(entrants.system, number):
        given.update(second_bye(entrants, bye) for bye in entrants.round(number - 1).byes)
    return [it for it in held.byes if it.kind is not ByeKind.PAIRING_ALLOCATED and it not in given]


class AddRound(SectionAction, kw_only=True):
    """Play on for one more round: in a round robin a cycle, in the Double Swiss a match."""

    def change(self, section: Section, who: str) -> Changed:
        event = section.tournament
        if (total := roll_call.last_round(event)) is None:
            raise InputError(_("The number of rounds is open, so just pair the next one."))
        total += cycle_length(event) if event.spec.is_round_robin else games_a_match(event.system)
        summary = _("There are now {count} rounds.").format(count=total)
        return Changed(section.changed(total_rounds=total), summary)


class AdvancePlayer(SectionAction, kw_only=True):
    """Say which player, or team, goes on from a level knockout match, instead of a replay."""

    player: Id

    def change(self, section: Section, who: str) -> Changed:
        entrants = section.tournament.entrants
        name = words.name(entrants, self.player)
        level = next((it for it in roll_call.level(entrants) if self.player in it), None)
        if level is None:
            raise ConflictError(_("{name} is not in a level knockout match.").format(name=name))
        last = max(
            number
            for number, held in enumerate(entrants.rounds, 1)
            if any({game.white, game.black} == set(level) for game in held.games)
        )
        changed = section.changed(advances=(*entrants.advances, Advance(self.player, last)))
        return Changed(changed, _("{name} advances.").format(name=name))


class FinishSection(SectionAction, kw_only=True):
    """Make the standings final. Every game must have its result."""

    when_finished: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        entrants = section.tournament.entrants
        readiness.require_undisputed(section)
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
        knockouts.require_standings(section)
        warning = knockouts.without_winner(section)
        finished = section._replace(is_finished=True, draft=None)
        return Changed(finished, _("The standings are final."), (warning,) if warning else ())


class ReopenSection(SectionAction, kw_only=True):
    """Allow changes to a finished section again."""

    when_finished: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        return Changed(section._replace(is_finished=False), _("The section is reopened."))
