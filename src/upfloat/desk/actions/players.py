"""Adding players, correcting their details and removing them."""

from collections.abc import Sequence, Set
from typing import Annotated, ClassVar, Literal

from msgspec import UNSET, Meta, UnsetType

from upfloat.desk.actions.base import (
    Changed,
    Id,
    SectionAction,
    Text,
    checked_change,
)
from upfloat.desk.actions.players_base import CallerId, Entering, Naming, TypedList
from upfloat.desk.actions.ratings import Listed, Rating
from upfloat.desk.event import Section
from upfloat.desk.players import caller_ids, entry_list, home_teams, namesakes
from upfloat.desk.players.details import PERSONAL, Personal, tidy
from upfloat.desk.players.ids import next_player
from upfloat.desk.players.renumbering import renumber_after_edit
from upfloat.desk.rating import official, ratings
from upfloat.desk.records.ratings import PlayerRatings
from upfloat.errors import InputError
from upfloat.formats.typed.entries import open_table, read_entries
from upfloat.formats.typed.rows import Source
from upfloat.messages import Message, Named, some_of
from upfloat.model import Player, PlayerId
from upfloat.model.limits import MOST_PLAYERS

_DETAILS = (*PERSONAL, "second_title", "rating", "club", "grade", "category", "paid", "note")
_UNKNOWN = PlayerRatings()


class _Adding(Entering, kw_only=True):
    team: Id | None = None
    """The team whose roster they join, at its end. They can play at once."""

    def _add(
        self,
        section: Section,
        entered: Sequence[tuple[Player, PlayerRatings]],
        teams: Sequence[str],
        notes: Sequence[str],
    ) -> Changed:
        changed, ids = entry_list.with_rated_players(section, entered, self.team)
        event = changed.tournament
        if not event.team_rules:
            changed = home_teams.with_home_teams(changed, dict(zip(ids, teams, strict=False)))
            return self.finish_entry(section, (changed, ids), notes)
        summary = Message(
            "added-to-team",
            "Added to {team}: {names}.",
            team=event.entrants.named(self.team or 0),
            names=some_of(ids, event.named),
        )
        if len(set(teams)) > 1:
            notes = [
                *notes,
                Message(
                    "all-joined-one-team",
                    "The list names several teams, but all its players were added to this team.",
                ),
            ]
        return checked_change(section, changed, summary, *notes, *namesakes.warnings(event, ids))


class AddPlayer(_Adding, kw_only=True):
    """Add one player, with the pairing number that their rating earns. Only a name is needed."""

    name: Text
    rating: Rating | None = None
    title: Text = ""
    second_title: Text = ""
    federation: Text = ""
    club: Text = ""
    fide_id: Text = ""
    birth: Text = ""
    sex: Text = ""
    grade: Text = ""
    category: Text = ""
    paid: bool = False
    note: Text = ""
    """The note and the paid mark are never shown to the public."""
    national_id: Text = ""
    listed: Listed | None = None
    """What rating lists say. A `rating` that differs from theirs is then an estimate."""
    id: CallerId = None

    def change(self, section: Section, who: str) -> Changed:
        player, notes = Player(0, **tidy({field: getattr(self, field) for field in _DETAILS})), []
        *words, last = player.name.split()
        if words and last.isdecimal() and len(last) > 2 and not player.rating:
            notes.append(
                Message(
                    "number-in-name",
                    "{number} was read as part of the name, and not as a rating.",
                    number=last,
                )
            )
        rules = section.rating_rules
        own = self.listed.over(_UNKNOWN, rules) if self.listed else _UNKNOWN
        own = ratings.retyped(own, rules, player.rating) if player.rating else own
        own = own._replace(**tidy({"national_id": self.national_id or own.national_id}))
        player = player._replace(**(self.listed.details() if self.listed else {}))
        entered = [(player._replace(rating=ratings.tournament_rating(own, rules)), own)]
        if self.id is None:
            return self._add(section, entered, (), notes)
        section = caller_ids.with_room(section)
        added = self._add(section, entered, (), notes)
        return added._replace(
            section=caller_ids.with_new(added.section, {next_player(section): self.id})
        )


class AddPlayers(_Adding, kw_only=True):
    """Add all the players of a list, or none of them."""

    text: TypedList

    def change(self, section: Section, who: str) -> Changed:
        source = Source(Message("name-the-list", "The list"), self.text)
        listed = read_entries(open_table(source)).check()
        players = listed.players
        teams = [entry.team for entry in listed.entries]
        entered = [official.as_entered(section, player) for player in players]
        notes = listed.notes
        if listed.sections[1:] or any(entry.byes for entry in listed.entries):
            unused = Message(
                "list-sections-and-byes-unused",
                "Everybody was added to this section, without any byes. To use the list’s "
                "sections and byes, import it.",
            )
            notes = (*notes, unused)
        return self._add(section, entered, teams, notes)


class EditPlayer(Naming, kw_only=True):
    """Change the details that are given. A rating renumbers only until round 4 is paired."""

    player: Id
    name: Text | UnsetType = UNSET
    rating: Rating | UnsetType | None = UNSET
    title: Text | UnsetType = UNSET
    second_title: Text | UnsetType = UNSET
    federation: Text | UnsetType = UNSET
    club: Text | UnsetType = UNSET
    fide_id: Text | UnsetType = UNSET
    birth: Text | UnsetType = UNSET
    sex: Text | UnsetType = UNSET
    grade: Text | UnsetType = UNSET
    category: Text | UnsetType = UNSET
    paid: bool | UnsetType = UNSET
    note: Text | UnsetType = UNSET
    """The note and the paid mark are never shown to the public."""

    def change(self, section: Section, who: str) -> Changed:
        before = section.tournament
        old = before.player(self.player)
        details = tidy({field: getattr(self, field) for field in _DETAILS}, old)
        rated, rules, notes = section, section.rating_rules, list[str]()
        if "fide_id" in details and old.fide_id:
            rated = ratings.unlinked(rated, old.id)
        if "rating" in details:
            own = ratings.retyped(ratings.of(rated, old.id), rules, details["rating"])
            rated = ratings.with_records(rated, {old.id: own})
            if own.estimate:
                notes.append(
                    Message(
                        "rating-is-estimate",
                        "It is an estimate, and is not reported as a FIDE rating.",
                    )
                )
            elif ratings.tournament_rating(own, rules) != details["rating"]:
                notes.append(
                    Message(
                        "official-rating-applies",
                        "The official rating applies. To change that, see Ratings below.",
                    )
                )
        new = old._replace(**details)._replace(rating=rated.tournament.player(old.id).rating)
        event = before.replace(
            players=[new if player is old else player for player in before.players]
        )
        moves: list[str] = []
        if not event.team_rules:
            event, moves = renumber_after_edit(section, event, self.player, details)
        elif "rating" in details:
            for team in (team for team in event.teams if self.player in team.players):
                event, moves = renumber_after_edit(section, event, team.id, details)
        notes += moves
        if details.keys() & {"name", "fide_id"}:
            notes += namesakes.warnings(event, [self.player])
        summary = _edit_summary(details.keys(), old, new, event.named(self.player))
        return checked_change(section, rated._replace(tournament=event), summary, *notes)


def _edit_summary(changed: Set[str], old: Player, new: Player, named: Named) -> Message:
    """Return what the history says of a change to these details of a player."""
    if changed == {"name"}:
        return Message(
            "entrant-renamed", "{old} has been renamed to {name}.", old=old.name, name=named
        )
    if changed != {"rating"}:
        return Message("entrant-edited", "The details of {name} have been changed.", name=named)
    if new.rating:
        return Message(
            "rating-changed", "{name} is now rated {rating}.", name=named, rating=new.rating
        )
    return Message("now-unrated", "{name} is now unrated.", name=named)


class RemovePlayer(SectionAction, kw_only=True):
    """Take a player who has never been paired off the list. Any other can only withdraw."""

    player: Id

    def change(self, section: Section, who: str) -> Changed:
        summary = Message(
            "entrant-removed",
            "{name} has been removed.",
            name=section.tournament.named(self.player),
        )
        return checked_change(section, entry_list.without_players(section, [self.player]), summary)


class EditPlayers(SectionAction, kw_only=True):
    """Change one detail of several players, all or none. `values` are by the players' ids.

    Once round 1 is paired, it renumbers nobody.
    """

    detail: Personal | Literal["national_id", "state", "expires"]
    values: Annotated[dict[Id, Text], Meta(max_length=MOST_PLAYERS)]

    when_finished: ClassVar[bool] = True

    def named(self) -> set[tuple[int, int]]:
        return super().named() | {(self.section, player) for player in self.values}

    def change(self, section: Section, who: str) -> Changed:
        before, changed, refused = section.tournament, {}, []
        records: dict[PlayerId, PlayerRatings] = {}
        for player, text in self.values.items():
            old, own = before.player(player), ratings.of(section, player)
            try:
                if self.detail == "national_id":  # which the record of ratings holds
                    if details := tidy({self.detail: text}, own):
                        changed[old.id], records[old.id] = old, own._replace(**details)
                elif details := tidy({self.detail: text}, old):
                    changed[old.id] = old._replace(**details)
            except InputError as error:
                refused.append(
                    Message(
                        "problem-of-player",
                        "{name}: {problem}",
                        name=before.named(player),
                        problem=error.problems[0],
                    )
                )
        if refused:
            raise InputError(*refused)
        event = before.replace(
            players=[changed.get(player.id, player) for player in before.players]
        )
        after = ratings.with_records(section._replace(tournament=event), records)
        for relinked in changed if self.detail == "fide_id" else ():
            if before.player(relinked).fide_id and relinked in after.ratings:
                after = ratings.unlinked(after, relinked)
        event, notes = after.tournament, list[str]()
        if changed and not (before.rounds_paired or before.team_rules):
            event, notes = renumber_after_edit(
                section, after.tournament, next(iter(changed)), [self.detail]
            )
        summary = Message.plural(
            "players-edited",
            "The details of {count} player have been changed.",
            "The details of {count} players have been changed.",
            len(changed),
        )
        return checked_change(section, after._replace(tournament=event), summary, *notes)
