"""Re-entries, and merging the sections that began on different schedules (US Chess 28S)."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from upfloat.desk.actions.attendance import without_entrants
from upfloat.desk.actions.base import Action, Done, Id, checked_change
from upfloat.desk.actions.sections import MovePlayers
from upfloat.desk.event import NOTHING, Event, Published, Section
from upfloat.desk.players import entry_list, home_teams, namesakes, schedules
from upfloat.desk.players.ids import next_player, retire_sections
from upfloat.desk.rating import ratings
from upfloat.messages import Message, some_of
from upfloat.model import ByeKind, PlayerId
from upfloat.model.checks import require
from upfloat.model.reentries import abandoned_entries
from upfloat.model.renaming import with_ids
from upfloat.pairing import entries, reentering


class ReenterPlayer(Action, kw_only=True):
    """Withdraw a player's entry, and start them again here or in another schedule's section.

    The games of the old entry stay, and are rated. Its booked byes go to the new one.
    """

    section: Id = 1
    player: Id
    to: Id | None = None
    """The section of the new entry. By default it is the same one."""
    missed: Literal["half-point", "zero-point"] = "half-point"
    """The bye for each round that the new entry has missed."""
    latest_counts: bool = False
    """Whether the new score counts even if the old one is better."""

    def apply(self, event: Event, who: str) -> Done:
        source = event.section(self.section)
        schedules.require_may_reenter(event, source, self.player)
        is_in = not reentering.is_withdrawn(source.tournament, self.player)
        left = without_entrants(source, [self.player] if is_in else [], [])
        event = event.with_section(left.section)
        target = event.section(self.to or source.id)
        schedules.require_open_to_reentries(target)
        fresh = reentering.fresh_entry(source.tournament, self.player)
        joined, [new] = entry_list.with_players(target, [fresh])
        joined = entry_list.with_ratings_from(source, joined, [self.player], [new])
        joined = home_teams.carried_over(source, target, joined, {self.player: new})
        missed = ByeKind(self.missed)
        entered = entries.with_byes_carried(
            source.tournament, joined.tournament, {self.player: new}
        )
        if target.id == source.id:
            entered = reentering.with_reentry(
                entered, self.player, new, missed, latest_counts=self.latest_counts
            )
            joined = _with_seating_passed_on(joined._replace(tournament=entered))
        else:
            joined = joined._replace(
                tournament=reentering.with_missed_rounds(entered, new, missed),
                entered_from={**joined.entered_from, new: (source.id, self.player)},
            )
        summary = Message(
            "player-re-entered",
            "{name} has re-entered, and plays in {section} from round {round}.",
            name=joined.tournament.named(new),
            section=joined.name,
            round=joined.tournament.player(new).first_round,
        )
        notes = (*left.notes, *checked_change(target, joined, "").notes)
        event = schedules.with_old_opponents_barred(event.with_section(joined), joined.id)
        return Done(event, summary, tuple(dict.fromkeys(notes)))


def _with_seating_passed_on(section: Section) -> Section:
    """Return the section with the fixed tables and wishes of abandoned entries on the new ones."""
    successors = {player.reentry_of: player.id for player in section.tournament.players}

    def carried(entry: PlayerId) -> PlayerId:
        return carried(successors[entry]) if entry in successors else entry

    wishes = [
        wish if isinstance(wish, str) else tuple(dict.fromkeys(map(carried, wish)))
        for wish in section.apart
    ]
    return section._replace(
        fixed_tables={carried(entry): table for entry, table in section.fixed_tables.items()},
        apart=tuple(wish for wish in wishes if isinstance(wish, str) or len(wish) > 1),
    )


class MergeSections(Action, kw_only=True):
    """Merge a section into another that has played as many rounds, with all its games and byes."""

    section: Id
    to: Id
    latest_counts: bool = False
    """Whether a player who re-entered goes on with the latest score, and not the better one."""

    backs_up: ClassVar[bool] = True

    def apply(self, event: Event, who: str) -> Done:
        source, target = event.section(self.section), event.section(self.to)
        require(schedules.merging_problems(source, target))
        old_ids = [player.id for player in source.tournament.players]
        now: dict[PlayerId, PlayerId] = {
            old: new for new, old in enumerate(old_ids, next_player(target))
        }
        # A move brings all that the desk knows of the players. Their games are added after it.
        unplayed = source.changed(rounds=(), adjustments=(), forbidden=())._replace(spare=None)
        move = MovePlayers(section=source.id, to=target.id, players=tuple(map(int, old_ids)))
        joined = move.carry_out(unplayed, target).joined
        reentries = schedules.reentries_between(source, target, now)
        tournament = reentering.merged(
            target.tournament,
            with_ids(source.tournament, now, {}),
            reentries,
            latest_counts=self.latest_counts,
            rules=target.rating_rules,
        )
        records = {new: ratings.of(joined, new) for new in now.values()}
        joined = joined._replace(
            tournament=tournament,
            draft=None,
            claims=NOTHING,
            published=_published_together(source, target),
            spare=target.spare or now.get(source.spare or 0),
        )
        joined = _with_seating_passed_on(ratings.with_records(joined, records))
        joined = home_teams.carried_over(source, target, joined, now)
        staying = tuple(section for section in event.sections if section is not source)
        after = event._replace(sections=staying).with_section(joined)
        summary = Message(
            "sections-merged",
            "{source} is merged into {target}, with all its games.",
            source=source.name,
            target=target.name,
        )
        after = schedules.with_links_moved(after, source, target.id, now)
        after = schedules.with_old_opponents_barred(after, target.id)
        return Done(retire_sections(event, after), summary, _merge_notes(joined, reentries, now))


def _published_together(source: Section, target: Section) -> dict[int, Published]:
    """Return the records of the rounds so far. A table that both used gets a higher number."""
    records = {}
    for number in range(1, target.tournament.rounds_paired + 1):
        own, added = target.tables(number), source.tables(number)
        shift = 0 if set(own).isdisjoint(added) else max(own) + 1 - min(added)
        tables = (*own, *(table + shift for table in added))
        records[number] = target.published.get(number, Published(()))._replace(tables=tables)
    return records


def _merge_notes(
    joined: Section, reentries: list[tuple[PlayerId, PlayerId]], now: Mapping[PlayerId, PlayerId]
) -> tuple[str, ...]:
    """Return notes on who goes on with an earlier entry, and on who may be entered twice."""
    event = joined.tournament
    given_up = abandoned_entries(event)
    notes: list[str] = []
    if earlier := [old for old, _new in reentries if old not in given_up]:
        notes.append(
            Message(
                "earlier-entry-carried-on",
                "These re-entered, but go on with their earlier score, which is better: {names}.",
                names=some_of(earlier, event.named),
            )
        )
    single = [
        new for new in now.values() if new not in given_up and event.player(new).reentry_of is None
    ]
    return (*notes, *namesakes.warnings(event, single))
