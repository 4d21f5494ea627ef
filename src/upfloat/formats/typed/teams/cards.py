"""The lines that tell of one match, gathered: its score, the games on its boards, or both."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from upfloat.formats.typed.entries import EntryList
from upfloat.formats.typed.results import ResultLine
from upfloat.formats.typed.rows import Source
from upfloat.formats.typed.teams.results import NOBODY
from upfloat.formats.typed.words import Status
from upfloat.messages import Message, Remedy
from upfloat.model import ByeKind, PlayerId, Result, TeamId

_UNOPPOSED = (ByeKind.PAIRING_ALLOCATED, ByeKind.FULL_POINT)


class MatchCard:
    """The lines that tell of one match."""

    def __init__(self, first: ResultLine, teams: Sequence[TeamId]) -> None:
        self.first, self.teams = first, tuple(teams)
        self.match: ResultLine | None = None
        """The line that names the two teams."""
        self.games: list[ResultLine] = []
        """The lines of its boards. One that names a single player is against an empty board."""

    def takes(self, entry: ResultLine, is_match: bool) -> bool:
        """Return whether this line, of a match or of a game, can belong to this match."""
        if is_match:
            return self.match is None or (self.match.what is Result.PENDING and bool(self.games))
        seated = {player for game in self.games for player in game.players} - {NOBODY}
        return seated.isdisjoint(entry.players)


class GatheredMatches:
    """Sorts the lines of a team event's results into matches.

    `entries` are the lines about teams, with only the first line of each match.
    """

    def __init__(self, entries: Sequence[ResultLine], listed: EntryList, source: Source) -> None:
        self.cards: dict[int, MatchCard] = {}
        """The matches, by their first lines."""
        self.entries: list[ResultLine] = []
        self.withdrawals: list[ResultLine] = []
        """The withdrawals of single players."""
        self.home: Mapping[PlayerId, TeamId] = {
            player: team.id for team in listed.teams for player in team.players
        }
        self.names = {team.id: team.name for team in listed.teams}
        self.names |= {player.id: player.name for player in listed.players}
        self._source = source
        self._latest: dict[TeamId, MatchCard | None] = {}
        self._stated: dict[tuple[int, frozenset[TeamId]], MatchCard] = {}
        self._waiting: defaultdict[tuple[int, TeamId], list[ResultLine]] = defaultdict(list)
        self._last: MatchCard | None = None
        for entry in entries:
            self._add(entry)
        self._place_the_waiting()

    def _add(self, entry: ResultLine) -> None:
        named = [side for side in entry.players if side != NOBODY]
        teams = [self.home.get(side, side) for side in named]
        is_player = bool(named) and named[0] in self.home
        if len(teams) == 2 and teams[0] == teams[1]:
            problem = Message(
                "teammates-opposed",
                "{one} and {other} both play for {team}.",
                one=self.names[named[0]],
                other=self.names[named[1]],
                team=self.names[teams[0]],
                remedy=Remedy("Correct one of the names, or the roster."),
            )
            self._source.refuse(entry.line, problem)
        elif len(teams) == 2:
            self._join(self._card(entry, teams, not is_player), entry, not is_player)
        elif is_player:
            self._about_player(entry, teams[0])
        elif named:
            self.entries.append(entry)
            if isinstance(entry.what, ByeKind):
                self._latest[teams[0]] = None

    def _card(self, entry: ResultLine, teams: Sequence[TeamId], is_match: bool) -> MatchCard:
        key = entry.round, frozenset(teams)
        if card := self._stated.get(key):
            is_current = all(self._latest.get(team) is card for team in teams)
            is_restated = card.first.heading != entry.heading
            if (is_current or is_restated) and card.takes(entry, is_match):
                return card
        card = self.cards[entry.line] = self._stated[key] = MatchCard(entry, teams)
        self._latest |= dict.fromkeys(teams, card)
        self.entries.append(entry)
        return card

    def _join(self, card: MatchCard, entry: ResultLine, is_match: bool) -> None:
        self._last = card
        for team in card.teams:
            card.games += self._waiting.pop((entry.round, team), ())
        if is_match:
            card.match, card.teams = entry, entry.players
        else:
            card.games.append(entry)

    def _about_player(self, entry: ResultLine, team: TeamId) -> None:
        name = self.names[next(player for player in entry.players if player != NOBODY)]
        last = self._last
        if entry.what is Status.WITHDRAWN:
            self.withdrawals.append(entry)
        elif entry.what is ByeKind.ZERO_POINT:
            note = Message(
                "absent-team-player",
                "Marking {name} as absent changes nothing for the team.",
                name=name,
            )
            self._source.note(entry.line, note)
        elif not isinstance(entry.what, Result) and entry.what not in _UNOPPOSED:
            problem = Message(
                "team-line-names-player",
                "{name} is a player, and this is for a team.",
                name=name,
                remedy=Remedy("Name {team}.", team=self.names[team]),
            )
            self._source.refuse(entry.line, problem)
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
        """Add each player who faced an empty board to a match further up, or record a problem."""
        cards = {
            (card.first.round, team): card for card in self.cards.values() for team in card.teams
        }
        for (number, team), entries in self._waiting.items():
            for entry in entries:
                if (card := cards.get((number, team))) and card.takes(entry, False):
                    card.games.append(entry)
                else:
                    problem = Message(
                        "board-without-match",
                        "This board is in no match of {team}.",
                        team=self.names[team],
                        remedy=Remedy(
                            "Put it below its match, or for a bye of the whole team, name the team."
                        ),
                    )
                    self._source.refuse(entry.line, problem)
