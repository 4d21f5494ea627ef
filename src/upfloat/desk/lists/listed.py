"""The players and teams of an entry list, and those of an event, in one form that compares."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Annotated, Literal, NamedTuple, cast

from msgspec import Meta, Struct
from msgspec.structs import replace

from upfloat.desk.event import Event, Section
from upfloat.desk.players import schedules
from upfloat.desk.rating import ratings
from upfloat.formats.typed.entries import EntryList
from upfloat.formats.typed.entries.table import ListTable
from upfloat.model import NationalId, NationalRating, Player, PlayerId
from upfloat.model.grades import grade_number
from upfloat.model.letters import words_of
from upfloat.model.limits import HIGHEST_RATING, HIGHEST_STRENGTH, LONGEST_TEXT, MOST_ROUNDS
from upfloat.model.reentries import abandoned_entries
from upfloat.model.team import team_names_by_player

_Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
_Rating = Annotated[int, Meta(ge=0, le=HIGHEST_RATING)]
_Round = Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
_Bye = Literal["half-point", "zero-point", "full-point"]
_LOWEST_RATING_LIMIT = 100  # U12 is an age, and U1200 a rating

PLAIN_DETAILS = (
    *("name", "title", "second_title", "federation", "club", "fide_id", "birth", "sex"),
    *("grade", "category", "paid", "note", "rapid_rating", "blitz_rating", "state", "expires"),
)
"""The details that an entry and a player of the desk hold in the same way."""
NameKey = tuple[str, ...]


class ListedRating(NamedTuple):
    """A national rating in a row. An empty federation is the event's own, and an empty rate any."""

    federation: _Text
    rating: _Rating
    rate: _Text
    games: _Rating | None = None
    floor: _Rating | None = None


class ListedEntry(
    Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """One row of an entry list: a player, or a team if it has only a `team` and no `name`."""

    name: _Text = ""
    section: _Text = ""
    team: _Text = ""
    strength: Annotated[int, Meta(ge=0, le=HIGHEST_STRENGTH)] | None = None
    rating: _Rating | None = None
    fide_rating: _Rating | None = None
    """The FIDE rating, or 0 for none, if `rating` is an estimate or a national rating."""
    rapid_rating: _Rating | None = None
    blitz_rating: _Rating | None = None
    national_ratings: tuple[ListedRating, ...] = ()
    national_ids: tuple[tuple[_Text, _Text], ...] = ()
    """Each is a federation, which is empty for the event's own, and an id."""
    title: _Text = ""
    second_title: _Text = ""
    federation: _Text = ""
    club: _Text = ""
    fide_id: _Text = ""
    birth: _Text = ""
    sex: _Text = ""
    state: _Text = ""
    expires: _Text = ""
    grade: _Text = ""
    category: _Text = ""
    paid: bool = False
    note: _Text = ""
    byes: tuple[tuple[_Round, _Bye], ...] = ()
    """The byes that are asked for. In a Double Swiss the numbers are those of matches."""

    @property
    def label(self) -> str:
        """The name of the player, or else of the team."""
        return self.name or self.team

    @property
    def national_id(self) -> str:
        """The national id by which the player is recognised, or an empty string."""
        return NationalId(*min(self.national_ids, default=("", ""))).id

    def as_player(self) -> Player:
        """Return the row as a player who has no id yet."""
        return Player(
            0,
            rating=self.rating or None,
            fide_rating=self.fide_rating,
            national_ids=tuple(NationalId(*own) for own in self.national_ids),
            national_ratings=tuple(NationalRating(*own) for own in self.national_ratings),
            **{detail: getattr(self, detail) for detail in PLAIN_DETAILS},
        )


class Entered(NamedTuple):
    """A player or a team that is in the event."""

    section: Section
    id: PlayerId
    entry: ListedEntry
    """What tells them from others, as a list would have it."""

    @property
    def is_member(self) -> bool:
        """Whether it is a player in a team event, where the teams are paired."""
        return bool(self.entry.name and self.section.tournament.team_rules)

    @property
    def key(self) -> str:
        """A text that stands for them in the whole event."""
        return f"{self.section.id}.{'player' if self.entry.name else 'team'}.{self.id}"


def name_key(name: str) -> NameKey:
    """Return what is the same for a name in any order, case and accents."""
    return tuple(sorted(words_of(name))) or (name,)


def entries_of(listed: EntryList) -> list[ListedEntry]:
    """Return the entries of a list that has been read. A team comes before its roster."""
    by_id = {entry.player.id: entry for entry in listed.entries}

    def player_entry(player: PlayerId, team: str) -> ListedEntry:
        entry = by_id[player]
        fields = (*PLAIN_DETAILS, "section", "rating", "fide_rating")
        details = {field: getattr(entry.player, field) for field in fields}
        if {"fide_rating", "national_rating"} <= set(listed.table.mapping):
            # With both columns, a rating that stands alone is known to be FIDE's.
            details["fide_rating"] = entry.player.as_rated().rating or entry.player.fide_rating
        return ListedEntry(
            **details,
            national_ids=entry.player.national_ids,
            national_ratings=tuple(ListedRating(*own) for own in entry.player.national_ratings),
            team=team,
            byes=tuple((number, cast(_Bye, kind.value)) for number, kind in entry.byes),
        )

    if not listed.table.for_teams:
        homes = team_names_by_player(listed.teams)
        return [player_entry(player, homes.get(player, "")) for player in by_id]
    found, stated = [], _sections_of_teams(listed.table)
    for team in listed.teams:
        roster = [player_entry(player, team.name) for player in team.players]
        named = dict.fromkeys(member.section for member in roster if member.section)
        sections = list(named) or [stated.get(name_key(team.name), "")]
        found += [
            ListedEntry(team=team.name, section=name, strength=team.strength) for name in sections
        ]
        found += [replace(member, section=member.section or sections[0]) for member in roster]
    return found


def _sections_of_teams(table: ListTable) -> dict[NameKey, str]:
    """Return the section beside each team's name, which serves for a team without players."""
    return {
        name_key(row.cells[team]): row.cells[section]
        for team in table.columns_of("team")
        for section in table.columns_of("section")
        for row in table.rows
        if row.cells[section]
    }


def entered_in(event: Event) -> Iterator[Entered]:
    """Yield all the players of an event, and the teams of its team sections."""
    for section in event.paired_sections:
        tournament = section.tournament
        given_up = abandoned_entries(tournament) | schedules.left_for_others(event, section)
        given_up |= schedules.moved_away(event, section)
        homes = team_names_by_player(tournament.teams)
        for player in tournament.players:
            if player.id in given_up:
                continue
            details = {detail: getattr(player, detail) for detail in PLAIN_DETAILS}
            details["name"] = player.name or str(player.id)
            member = ratings.of(section, player.id).national_id
            entry = ListedEntry(
                **details,
                section=section.name,
                team=homes.get(player.id, ""),
                rating=player.rating,
                national_ids=(NationalId("", member),) if member else (),
            )
            yield Entered(section, player.id, entry)
        for team in tournament.teams if tournament.team_rules else ():
            entry = ListedEntry(team=team.name, section=section.name, strength=team.strength)
            yield Entered(section, team.id, entry)


def sections_in_order(entries: Sequence[ListedEntry]) -> list[str]:
    """Return the sections that the entries name, in the order that an organiser would list them.

    Open sections come first, the strongest at the top. Those with a rating limit follow from the
    highest down, and those for a grade or an age from the youngest up.
    """
    members = defaultdict[str, list[ListedEntry]](list)
    for entry in entries:
        if entry.section:
            members[entry.section].append(entry)

    def order(name: str) -> tuple[int, list[float], str]:
        words = words_of(name)
        numbers = [float(number[:9]) for number in re.findall("[0-9]+", name)]
        if numbers and max(numbers) >= _LOWEST_RATING_LIMIT:
            return 1, [-max(numbers)], name
        if numbers or "k" in words:
            return 2, numbers[::-1], name
        if words and len(words[-1]) == 1:  # "Group A"
            return 0, [], words[-1]
        grades = [grade_number(entry.grade) or 0 for entry in members[name]]
        return 0, [fmean(grades), -fmean(entry.rating or 0 for entry in members[name])], name

    return sorted(members, key=order)
