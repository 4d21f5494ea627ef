"""The lines that tell of one match, gathered: its score, the games on its boards, or both."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from upfloat.formats.typed.results import Entry
from upfloat.formats.typed.rows import Source
from upfloat.formats.typed.teams.listing import Listed
from upfloat.formats.typed.teams.results import NOBODY
from upfloat.formats.typed.words import Status
from upfloat.model import ByeKind, PlayerId, Result, TeamId

_UNOPPOSED = (ByeKind.PAIRING_ALLOCATED, ByeKind.FULL_POINT)


class Card:
    def __init__(self, first: Entry, teams: Sequence[TeamId]) -> None:
        self.first, self.teams = first, tuple(teams)
        self.match: Entry | None = None
        """The line that names the two teams."""
        self.games: list[Entry] = []
        """One that names a single player is against an empty board."""

    def takes(self, entry: Entry, is_match: bool) -> bool:
        if is_match:
            return self.match is None or (self.match.what is Result.PENDING and bool(self.games))
        seated = {player for game in self.games for player in game.players} - {NOBODY}
        return seated.isdisjoint(entry.players)


class Gathering:
    """`entries` are the lines about teams, with only the first line of each match."""

    def __init__(self, entries: Sequence[Entry], listed: Listed, source: Source) -> None:
        self.cards: dict[int, Card] = {}
        """By their first lines."""
        self.entries: list[Entry] = []
        self.withdrawals: list[Entry] = []
        """Of players."""
        self.home: Mapping[PlayerId, TeamId] = {
            player: team.id for team in listed.teams for player in team.players
        }
        self.names = {team.id: team.name for team in listed.teams}
        self.names |= {player.id: player.name for player in listed.players}
        self._source = source
        self._latest: dict[TeamId, Card | None] = {}
        self._stated: dict[tuple[int, frozenset[TeamId]], Card] = {}
        self._waiting: defaultdict[tuple[int, TeamId], list[Entry]] = defaultdict(list)
        self._last: Card | None = None
        for entry in entries:
            self._add(entry)
        self._place_the_waiting()

    def _add(self, entry: Entry) -> None:
        named = [it for it in entry.players if it != NOBODY]
        teams = [self.home.get(it, it) for it in named]
        is_player = bool(named) and named[0] in self.home
        if len(teams) == 2 and teams[0] == teams[1]:
            self._source.refuse(
                entry.line,
                f"{' and '.join(self.names[it] for it in named)} both play for "
                f"{self.names[teams[0]]}. Correct one of the names, or the roster.",
            )
        elif len(teams) == 2:
            self._join(self._card(entry, teams, not is_player), entry, not is_player)
        elif is_player:
            self._about_player(entry, teams[0])
        elif named:
            self.entries.append(entry)
            if isinstance(entry.what, ByeKind):
                self._latest[teams[0]] = None

    def _card(self, entry: Entry, teams: Sequence[TeamId], is_match: bool) -> Card:
        key = entry.round, frozenset(teams)
        if card := self._stated.get(key):
            is_current = all(self._latest.get(team) is card for team in teams)
            is_restated = card.first.heading != entry.heading
            if (is_current or is_restated) and card.takes(entry, is_match):
                return card
        card = self.cards[entry.line] = self._stated[key] = Card(entry, teams)
        self._latest |= dict.fromkeys(teams, card)
        self.entries.append(entry)
        return card

    def _join(self, card: Card, entry: Entry, is_match: bool) -> None:
        self._last = card
        for team in card.teams:
            card.games += self._waiting.pop((entry.round, team), ())
        if is_match:
            card.match, card.teams = entry, entry.players
        else:
            card.games.append(entry)

    def _about_player(self, entry: Entry, team: TeamId) -> None:
        name, last = self.names[next(it for it in entry.players if it != NOBODY)], self._last
        if entry.what is Status.WITHDRAWN:
            self.withdrawals.append(entry)
        elif entry.what is ByeKind.ZERO_POINT:
            self._source.note(entry.line, f"that {name} is absent changes nothing for the team.")
        elif not isinstance(entry.what, Result) and entry.what not in _UNOPPOSED:
            self._source.refuse(
                entry.line, f"{name} is a player, and this is for a team. Name {self.names[team]}."
            )
        elif (
            last
            and team in last.teams
            and last.first.round == entry.round
            and last.takes(entry, False)
        ):
            last.games.append(entry)
        else:
            self._waiting[entry.round, team].append(entry)

    def _place_the_waiting(self) -> None:
        """Those who faced an empty board, and whose match is further up."""
        cards = {(it.first.round, team): it for it in self.cards.values() for team in it.teams}
        for (number, team), entries in self._waiting.items():
            for entry in entries:
                if (card := cards.get((number, team))) and card.takes(entry, False):
                    card.games.append(entry)
                else:
                    self._source.refuse(
                        entry.line,
                        f"this board is in no match of {self.names[team]}. Put it below its "
                        "match, or for a bye of the whole team, name the team.",
                    )
