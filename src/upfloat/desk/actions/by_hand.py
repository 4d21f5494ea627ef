"""Changing who sits where, in the draft or a published round. In a team event, ids are teams."""

from typing import ClassVar

from upfloat.desk.actions.base import Changed, Id, RoundNumber, SectionAction, Text
from upfloat.desk.event import Draft, Event, Section
from upfloat.desk.rounds import drafts, reseating, seating, tables
from upfloat.desk.rounds.readiness import current_draft, require_ready
from upfloat.desk.rounds.seating import Seating
from upfloat.errors import InputError
from upfloat.messages import Message, sentences
from upfloat.model import Colour, Pairing, Tournament
from upfloat.model.matches import allocated_byes
from upfloat.model.system import DEFAULT_SYSTEM
from upfloat.pairing.colours import initial_colour


class _ByHand(SectionAction, kw_only=True):
    round: RoundNumber
    overrule: bool = False
    """Whether the change may break an absolute rule. If not, a refusal names the rules."""
    reason: Text = ""
    """Kept with a published round."""

    def _players(self) -> tuple[int, ...]:
        raise NotImplementedError

    def _new_seating(self, old: Seating) -> Seating:
        raise NotImplementedError

    def _summary(self, entrants: Tournament) -> Message:
        """Return what the history says of the change."""
        raise NotImplementedError

    def change_in(self, event: Event, section: Section, who: str) -> Changed:
        entrants, players = section.tournament.entrants, self._players()
        named = [entrants.named(player) for player in players]
        if len(set(players)) < len(players):
            raise InputError(
                Message(
                    "seated-twice",
                    "{name} was selected twice. Select two different names.",
                    name=named[0],
                )
            )
        is_published = self.round <= entrants.rounds_paired
        draft = None if is_published else current_draft(section, self.round)
        old = seating.seating_of(section, self.round)
        if (new := self._new_seating(old)) == old:
            return Changed(section, "", (Message("seating-unchanged", "That changes nothing."),))
        summary = self._summary(entrants)
        if draft:
            changed = reseating.reseat_draft(section, draft, new)
            summary = Message("in-draft", "Draft: {summary}", summary=summary)
        else:
            taken = tables.of_other_sections(event, section)
            changed = reseating.reseat_published(
                section, self.round, new, self.reason.strip(), taken
            )
            summary = sentences(summary, self.reason.strip())
        broken = seating.breaches(seating.before(changed, self.round), new.beyond(old))
        if broken and not self.overrule:
            raise InputError(
                *broken,
                Message(
                    "may-overrule",
                    "Nothing was changed. As the arbiter, you can confirm the change anyway.",
                ),
            )
        if broken:
            summary = Message(
                "rules-overruled",
                "{summary} Overruled: {rules:sentences}",
                summary=summary,
                rules=tuple(broken),
            )
        return Changed(changed, summary)


class SwapPlayers(_ByHand, kw_only=True):
    """Let two change places: boards, colours if they share a board, or the bye."""

    player: Id
    other: Id

    def _players(self) -> tuple[int, ...]:
        return self.player, self.other

    def _new_seating(self, old: Seating) -> Seating:
        return old.swapped(self.player, self.other)

    def _summary(self, entrants: Tournament) -> Message:
        return Message(
            "players-swapped",
            "{one} and {other} change places in round {round}.",
            one=entrants.named(self.player),
            other=entrants.named(self.other),
            round=self.round,
        )


class SeatPlayers(_ByHand, kw_only=True):
    """Put two on one board. Whoever is displaced takes the place that is left.

    In a published round, a late entry or an absent player joins the round by this.
    """

    white: Id
    black: Id

    def _players(self) -> tuple[int, ...]:
        return self.white, self.black

    def _new_seating(self, old: Seating) -> Seating:
        return old.joined(self.white, self.black)

    def _summary(self, entrants: Tournament) -> Message:
        return Message(
            "players-seated",
            "{white} has White against {black} in round {round}.",
            white=entrants.named(self.white),
            black=entrants.named(self.black),
            round=self.round,
        )


class UnseatPlayer(_ByHand, kw_only=True):
    """Take this player's board apart, or their bye away."""

    player: Id

    def _players(self) -> tuple[int, ...]:
        return (self.player,)

    def _new_seating(self, old: Seating) -> Seating:
        return old.without(self.player)

    def _summary(self, entrants: Tournament) -> Message:
        return Message(
            "player-unseated",
            "{name} has been unpaired in round {round}.",
            name=entrants.named(self.player),
            round=self.round,
        )


class GiveBye(_ByHand, kw_only=True):
    """Give this player the pairing-allocated bye. Whoever had it takes their place."""

    player: Id

    def _players(self) -> tuple[int, ...]:
        return (self.player,)

    def _new_seating(self, old: Seating) -> Seating:
        return old.with_bye(self.player)

    def _summary(self, entrants: Tournament) -> Message:
        return Message(
            "bye-given",
            "{name} has the bye in round {round}.",
            name=entrants.named(self.player),
            round=self.round,
        )


class PairByHand(SectionAction, kw_only=True):
    """Begin the next round of a Swiss as a draft without boards, in place of any earlier one."""

    round: RoundNumber

    backs_up: ClassVar[bool] = True

    def change(self, section: Section, who: str) -> Changed:
        require_ready(section, self.round)
        position = drafts.position(section).entrants
        if drafts.is_scheduled(position, self.round):
            raise InputError(
                Message(
                    "round-is-scheduled",
                    "This round follows a fixed schedule. Pair it automatically first, and then "
                    "change it.",
                )
            )
        empty = _without_boards(position, self.round)
        draft = Draft(empty, drafts.basis(section), resting=drafts.resting(section), by_hand=True)
        summary = Message(
            "begun-by-hand",
            "An empty draft of round {round} is ready for you to pair by hand.",
            round=self.round,
        )
        return Changed(section._replace(draft=draft), summary)


def _without_boards(position: Tournament, number: int) -> Pairing:
    given = next(iter(allocated_byes(position, number)), None)
    colour = initial_colour(position) or Colour.WHITE
    return Pairing(position.system_key or DEFAULT_SYSTEM, number, (), given, colour)
