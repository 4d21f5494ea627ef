"""A round from draft to publication, and the end of a section."""

from typing import Annotated, ClassVar

import msgspec

from upfloat.desk.actions.base import Changed, Id, RoundNumber, SectionAction, Text, checked_change
from upfloat.desk.errors import ConflictError
from upfloat.desk.event import Event, Published, Section
from upfloat.desk.fide import mode
from upfloat.desk.players import attendance
from upfloat.desk.rounds import drafts, keeping_apart, knockouts, readiness, roll_call, tables
from upfloat.errors import InputError
from upfloat.messages import Message, some_of
from upfloat.model import Advance, Bye, ByeKind, Result, Round
from upfloat.model.limits import MOST_PLAYERS
from upfloat.model.matches import games_a_match, is_second_game, second_bye
from upfloat.schedules.berger import cycle_length


def _adjourn_open_games(section: Section) -> Section:
    """Adjourn every game that has no result. A match without line-ups has no games."""
    event = section.tournament
    for number in sorted({board.round for board in roll_call.open_boards(section) if board.blocks}):
        games = (game for game in event.unfinished(number) if game.result is Result.PENDING)
        event = event.with_results(number, {game.white: Result.ADJOURNED for game in games})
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
            section = _adjourn_open_games(section)
        readiness.require_ready(section, self.round)
        draft = drafts.pair_draft(section, self.pins, self.bye)
        summary = Message("round-drafted", "Round {round} is paired as a draft.", round=self.round)
        return Changed(section._replace(draft=draft), summary)


class DiscardDraft(SectionAction, kw_only=True):
    """Throw the draft away."""

    def change(self, section: Section, who: str) -> Changed:
        return Changed(
            section._replace(draft=None),
            Message("draft-discarded", "The draft has been discarded."),
        )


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
                Message(
                    "draft-has-unseated",
                    "Not everybody is paired yet: {names}. Pair them by hand, or press “Pair the "
                    "rest”.",
                    names=some_of(left, position.entrants.named),
                )
            )
        tournament = position.with_pairing(draft.pairing)
        if tournament.rounds_paired < self.round:  # no games: only byes can show that it was held
            for player, _why in draft.pairing.idle:
                tournament = tournament.with_bye(self.round, player, ByeKind.ZERO_POINT)
        if tournament.rounds_paired < self.round:
            raise InputError(
                Message(
                    "nothing-to-publish", "Nobody is in this round, so there is nothing to publish."
                )
            )
        seats = [(game.white, game.black) for game in tournament.entrants.round(self.round).games]
        reason = self.reason.strip() if draft.by_hand else ""
        numbers = tables.for_boards(section, seats, tables.of_other_sections(event, section))
        record = Published(
            tuple(numbers), by_wish=draft.by_wish, by_hand=draft.by_hand, reason=reason
        )
        leaving, members = attendance.leaving_after(tournament, self.round)
        booked = section.tournament.entrants.round(self.round).byes
        is_absent = any(bye.player == section.spare for bye in booked)
        record = record._replace(
            leaving=leaving, members_leaving=members, is_spare_absent=is_absent
        )
        published = {**section.published, self.round: record}
        changed = section._replace(tournament=tournament, draft=None, published=published)
        summary = Message("round-published", "Round {round} is published.", round=self.round)
        if reason:
            summary = Message(
                "round-published-altered",
                "Round {round} is published with changes made by hand: {reason}",
                round=self.round,
                reason=reason,
            )
        return Changed(changed, summary)


class UnpairRound(SectionAction, kw_only=True):
    """Take the last round back, with its results. Withdrawals and requested byes stay."""

    round: RoundNumber

    backs_up: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        event, number = section.tournament, self.round
        if number != event.rounds_paired:
            raise ConflictError(
                Message("only-last-round-unpaired", "Only the latest round can be unpaired.")
            )
        asked = _requested_byes(section, number)
        unpaired = Round(team_byes=asked)
        if not event.team_rules:
            unpaired = Round(byes=asked, absences=event.round(number).absences)
        changed = section.changed(
            rounds=(*event.rounds[: number - 1], unpaired, *event.rounds[number:]),
            advances=[advance for advance in event.advances if advance.round < number],
        )._replace(
            draft=None,
            published={
                other: record for other, record in section.published.items() if other != number
            },
            disputes=tuple(dispute for dispute in section.disputes if dispute.round != number),
            claims={
                player: claim for player, claim in section.claims.items() if claim.round != number
            },
            late_corrections=tuple(
                correction for correction in section.late_corrections if correction.round != number
            ),
        )
        if not mode.is_on(section):  # where the rules were announced with their rounds
            kept = keeping_apart.brought_forward(changed.tournament, keeping_apart.in_force(event))
            changed = changed._replace(tournament=kept)
        played = len(event.entrants.round(number).games) - len(event.entrants.unfinished(number))
        note = Message.plural(
            "results-unpaired",
            "{count} result is removed with it. Undo restores the round and its result.",
            "{count} results are removed with it. Undo restores the round and its results.",
            played,
        )
        summary = Message("round-unpaired", "Round {round} has been unpaired.", round=number)
        after = attendance.still_withdrawn(changed, number, section.published.get(number))
        return checked_change(changed, after, summary, *([note] if played else []))


def _requested_byes(section: Section, number: int) -> list[Bye]:
    """Return the byes of a round, without those that pairing it gave."""
    entrants = section.tournament.entrants
    round_ = entrants.round(number)
    is_absent = section.published.get(number, Published(())).is_spare_absent
    spare = None if is_absent else section.spare
    resting = [player.id for player in entrants.players if player.id == spare or not round_.games]
    if is_second_game(entrants.system, number):
        resting = [player.id for player in entrants.unlisted(number - 1)]
    given = {Bye(player, ByeKind.ZERO_POINT) for player in resting}
    if is_second_game(entrants.system, number):
        given.update(second_bye(entrants, bye) for bye in entrants.round(number - 1).byes)
    return [
        bye for bye in round_.byes if bye.kind is not ByeKind.PAIRING_ALLOCATED and bye not in given
    ]


class AddRound(SectionAction, kw_only=True):
    """Play on for one more round: in a round robin a cycle, in the Double Swiss a match."""

    def change(self, section: Section, who: str) -> Changed:
        event = section.tournament
        if (total := roll_call.last_round(event)) is None:
            raise InputError(
                Message(
                    "rounds-are-open",
                    "The number of rounds is not fixed, so you can just pair the next one.",
                )
            )
        total += cycle_length(event) if event.spec.is_round_robin else games_a_match(event.system)
        summary = Message("round-added", "There are now {count} rounds.", count=total)
        return Changed(section.changed(total_rounds=total), summary)


class AdvancePlayer(SectionAction, kw_only=True):
    """Say which player, or team, goes on from a level knockout match, instead of a replay."""

    player: Id

    def change(self, section: Section, who: str) -> Changed:
        entrants = section.tournament.entrants
        name = entrants.named(self.player)
        level = next(
            (pair for pair in roll_call.tied_knockout_matches(entrants) if self.player in pair),
            None,
        )
        if level is None:
            raise ConflictError(
                Message("not-in-level-match", "{name} is not in a tied knockout match.", name=name)
            )
        last = max(
            number
            for number, round_ in enumerate(entrants.rounds, 1)
            if any({game.white, game.black} == set(level) for game in round_.games)
        )
        changed = section.changed(advances=(*entrants.advances, Advance(self.player, last)))
        return Changed(changed, Message("entrant-advances", "{name} advances.", name=name))


class FinishSection(SectionAction, kw_only=True):
    """Make the standings final. Every game must have its result."""

    when_finished: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        entrants = section.tournament.entrants
        readiness.require_undisputed(section)
        if not entrants.rounds_paired:
            raise InputError(
                Message(
                    "nothing-to-finish", "No round has been played, so there is nothing to finish."
                )
            )
        for number in range(1, entrants.rounds_paired + 1):
            if games := entrants.unfinished(number):
                raise InputError(
                    Message.plural(
                        "finish-needs-results",
                        "Round {round}: {white} against {black} has no result. Enter it first.",
                        "Round {round} has {count} boards without a result, such as {white} "
                        "against {black}. Enter them first.",
                        len(games),
                        round=number,
                        white=entrants.named(games[0].white),
                        black=entrants.named(games[0].black),
                    )
                )
        knockouts.require_standings(section)
        warning = knockouts.without_winner(section)
        finished = section._replace(is_finished=True, draft=None)
        return Changed(
            finished,
            Message("standings-made-final", "The standings are final."),
            (warning,) if warning else (),
        )


class ReopenSection(SectionAction, kw_only=True):
    """Allow changes to a finished section again."""

    when_finished: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        return Changed(
            section._replace(is_finished=False),
            Message("section-reopened", "The section has been reopened."),
        )
