"""Mending what was recorded of a game that was played, and the line-ups of matches."""

from typing import Annotated

import msgspec

from upfloat.desk.actions.base import Changed, Id, RoundNumber, SectionAction
from upfloat.desk.actions.corrections_base import Correction
from upfloat.desk.actions.results import CorrectResult
from upfloat.desk.errors import ConflictError
from upfloat.desk.event import Section
from upfloat.desk.results import late
from upfloat.errors import InputError
from upfloat.messages import Message, sentences, some_of
from upfloat.model import Game, Match, PlayerId, Result
from upfloat.model.corrections import corrected
from upfloat.model.limits import MOST_BOARDS
from upfloat.model.round import UNFINISHED
from upfloat.model.team.checks import lineup_doubts
from upfloat.model.team.entry import MatchCards, turned
from upfloat.model.tournament import with_round

Lineup = Annotated[tuple[int, ...], msgspec.Meta(max_length=MOST_BOARDS)]


def _with_games(section: Section, number: int, changes: dict[Game, Game]) -> Section:
    """Return the section with these games replaced. Each stays at its table."""
    if any(
        dispute.round == number and dispute.white == old.white
        for dispute in section.disputes
        for old in changes
    ):
        raise InputError(
            Message(
                "board-is-disputed",
                "That board has two different results. Choose the correct one first.",
            )
        )
    round_ = section.tournament.round(number)
    round_ = round_.replace(games=[changes.get(game, game) for game in round_.games])
    return section._replace(tournament=with_round(section.tournament, number, round_))


def _game_of(section: Section, number: int, *players: PlayerId) -> Game:
    for game in section.tournament.round(number).games:
        if (game.white, game.black) == players or (
            len(players) == 1 and players[0] in (game.white, game.black)
        ):
            return game
    raise ConflictError(
        Message(
            "board-is-gone",
            "Nothing was saved, because this board is no longer in round {round}.",
            round=number,
        )
    )


class _OfGame(Correction, kw_only=True):
    round: RoundNumber
    white: Id
    black: Id


class SwapColours(_OfGame, kw_only=True):
    """Record that the players sat the other way round. The winner stays the same."""

    def _mend(self, section: Section) -> Changed:
        old = _game_of(section, self.round, self.white, self.black)
        new = old._replace(white=old.black, black=old.white, result=turned(old.result))
        event = section.tournament
        summary = Message(
            "colours-swapped",
            "Round {round}: {white} had White against {black}.",
            round=self.round,
            white=event.named(new.white),
            black=event.named(new.black),
        )
        return Changed(_with_games(section, self.round, {old: new}), summary)


class SetRated(_OfGame, kw_only=True):
    """Say whether a game counts for rating. One in which a player made no move does not."""

    rated: bool

    def _is_timeless(self, section: Section) -> bool:
        """Return True unless the game has a late correction: this moves no place or board."""
        return (self.round, self.white) not in late.corrected_games(section)

    def _mend(self, section: Section) -> Changed:
        old = _game_of(section, self.round, self.white, self.black)
        white, black = section.tournament.named(old.white), section.tournament.named(old.black)
        if self.rated:
            summary = Message(
                "game-set-rated",
                "Round {round}: {white} against {black} will be rated.",
                round=self.round,
                white=white,
                black=black,
            )
        else:
            summary = Message(
                "game-set-not-rated",
                "Round {round}: {white} against {black} will not be rated.",
                round=self.round,
                white=white,
                black=black,
            )
        new = old._replace(rated=self.rated)
        return Changed(_with_games(section, self.round, {old: new}), summary)


class ExchangePlayers(Correction, kw_only=True):
    """Record that two players sat at each other's boards. The results stay with the boards."""

    round: RoundNumber
    player: Id
    other: Id

    def _mend(self, section: Section) -> Changed:
        event, both = section.tournament, (self.player, self.other)
        if event.team_rules:
            raise InputError(
                Message("exchange-needs-lineup", "In a team event, change the line-up.")
            )
        games = {_game_of(section, self.round, player) for player in both}
        if len(games) == 1:
            raise InputError(
                Message(
                    "exchange-on-one-board",
                    "Choose a player of another board, or swap the colours.",
                )
            )
        swap: dict[PlayerId, PlayerId] = {self.player: self.other, self.other: self.player}
        changes = {
            game: game._replace(
                white=swap.get(game.white, game.white), black=swap.get(game.black, game.black)
            )
            for game in games
        }
        summary = Message(
            "players-exchanged",
            "Round {round}: {names} change places.",
            round=self.round,
            names=some_of(both, event.named),
        )
        note = Message(
            "results-stay-at-boards",
            "The results stay on their boards. Check that both are correct.",
        )
        return Changed(_with_games(section, self.round, changes), summary, (note,))


class WithdrawCorrection(SectionAction, kw_only=True):
    """Rate a game as it is recorded after all, though it was corrected for rating only.

    Boards that exchanged players with it go back too, and so does the line-up of its match.
    """

    round: RoundNumber
    white: Id
    black: Id

    def change(self, section: Section, who: str) -> Changed:
        _game_of(section, self.round, self.white, self.black)
        if (self.round, self.white) not in late.corrected_games(section):
            raise InputError(
                Message("no-late-correction", "This game has no correction for rating only.")
            )
        correction = late.of_round(section, self.round)
        players = _bound_up_with(self.white, section, self.round)
        event, recorded = section.tournament, section.tournament.round(self.round)
        rated = corrected(event, correction).round(self.round)
        rated = rated.replace(
            games=[
                *(game for game in rated.games if game.white not in players),
                *(game for game in recorded.games if game.white in players),
            ],
            byes=[
                *(bye for bye in rated.byes if bye.player not in players),
                *(bye for bye in recorded.byes if bye.player in players),
            ],
            matches=[
                original if players & _seated(original) else mended
                for original, mended in zip(recorded.matches, rated.matches, strict=True)
            ],
        )
        with_round(event, self.round, rated)  # which refuses boards that contradict their match
        summary = Message(
            "late-correction-withdrawn",
            "Round {round}: the correction of {white} against {black} has been cancelled. The "
            "game will be rated with the result in the standings.",
            round=self.round,
            white=event.named(self.white),
            black=event.named(self.black),
        )
        return Changed(late.with_truth(section, self.round, rated), summary)


def _seated(match: Match) -> set[PlayerId]:
    return {player for player in match.white_lineup + match.black_lineup if player is not None}


def _bound_up_with(player: PlayerId, section: Section, number: int) -> set[PlayerId]:
    """Return the players whose late corrections stand or fall with this player's."""
    correction = late.of_round(section, number)
    recorded = {match.white: match for match in section.tournament.round(number).matches}
    groups = [{game.white, game.black} for game in (*correction.recorded, *correction.games)]
    groups += [_seated(match) | _seated(recorded[match.white]) for match in correction.matches]
    players = {player}
    while further := [group for group in groups if group & players and group - players]:
        players.update(*further)
    return players


class SetLineup(Correction, kw_only=True):
    """Say who plays on each board for a team, with 0 for nobody. Results stay on their boards."""

    round: RoundNumber
    team: Id
    players: Lineup

    def _is_timeless(self, section: Section) -> bool:
        """Return True while none of its boards has a result, so there is nothing to correct."""
        event = section.tournament
        roster = set(event.team(self.team).players)
        own = (
            game
            for game in event.round(self.round).games
            if roster.intersection((game.white, game.black))
        )
        is_kept = any(
            self.team in (match.white, match.black)
            for match in late.of_round(section, self.round).matches
        )
        return not is_kept and all(game.result in UNFINISHED for game in own)

    def _mend(self, section: Section) -> Changed:
        event, lineup = section.tournament, tuple(player or None for player in self.players)
        roster = set(event.team(self.team).players)
        boards = (
            dispute
            for dispute in section.disputes
            if dispute.round == self.round and not dispute.is_match
        )
        if any(roster & {dispute.white, dispute.black} for dispute in boards):
            raise InputError(
                Message(
                    "lineup-has-dispute",
                    "A board has two different results. Choose the correct one first.",
                )
            )
        event = event.with_lineup(self.round, self.team, lineup).replace(notes=())
        summary = Message(
            "lineup-set",
            "Round {round}: the line-up of {team} is set.",
            round=self.round,
            team=event.entrants.named(self.team),
        )
        notes = tuple(lineup_doubts(event, self.round, self.team, lineup))
        return Changed(section._replace(tournament=event), summary, notes)


class SetLineups(Correction, kw_only=True):
    """Set both line-ups of a match at once, and with `result` its score or forfeit too."""

    round: RoundNumber
    white: Id
    black: Id
    white_players: Lineup = ()
    black_players: Lineup = ()
    result: Annotated[str, msgspec.Meta(max_length=20)] = ""

    def named(self) -> set[tuple[int, int]]:
        players = self.white_players + self.black_players
        return super().named() | {(self.section, player) for player in players if player}

    def _lineups(self) -> list[SetLineup]:
        return [
            SetLineup(round=self.round, team=self.white, players=self.white_players),
            SetLineup(round=self.round, team=self.black, players=self.black_players),
        ]

    def _score_correction(self, result: str) -> CorrectResult:
        teams = {"white": self.white, "black": self.black}
        return CorrectResult(round=self.round, result=result, is_match=True, **teams)

    def _is_timeless(self, section: Section) -> bool:
        steps = [*self._lineups(), *([self._score_correction(self.result)] if self.result else [])]
        return all(step._is_timeless(section) for step in steps)

    def _require_final(self) -> None:
        self._score_correction(self.result)._require_final()

    def _mend(self, section: Section) -> Changed:
        event = section.tournament
        self._score_correction(self.result)._stored_result(
            event
        )  # which refuses a match that is not there
        if not (self.white_players and self.black_players):
            raise InputError(
                Message(
                    "both-lineups-needed",
                    "Give the line-ups of both teams, with 0 for an empty board.",
                )
            )
        summary = Message(
            "lineups-set",
            "Round {round}: the line-ups of {teams} are set.",
            round=self.round,
            teams=some_of((self.white, self.black), event.entrants.named),
        )
        if self.result:  # the old score need not fit the new line-ups
            section = self._score_correction(Result.PENDING)._mend(section).section
        notes: list[str] = []
        for lineup in self._lineups():
            section, _summary, doubts = lineup._mend(section)
            notes += doubts
        if self.result:
            section, scored, doubts = self._score_correction(self.result)._mend(section)
            summary, notes = sentences(summary, scored), [*notes, *doubts]
        return Changed(section, summary, tuple(notes))


class FillLineups(SectionAction, kw_only=True):
    """Where a team has given no line-up, the first of its roster play. `team` names one match.

    A match that has a score or a forfeit is left alone, unless it is the one that is named.
    """

    round: RoundNumber
    team: Id | None = None

    def change(self, section: Section, who: str) -> Changed:
        event = section.tournament
        cards, rounds = MatchCards(event, self.round), list(event.rounds)
        for match in event.round(self.round).matches:
            teams = match.white, match.black
            is_wanted = self.team in teams if self.team else not late.stated(match)
            if is_wanted and all(event.team(team).players for team in teams):
                for team in (team for team, lineup in match.lineups if not lineup):
                    cards.line_up(team, None)
        rounds[self.round - 1 : self.round] = [cards.round()]
        summary = Message(
            "lineups-filled", "Round {round}: the usual line-ups are entered.", round=self.round
        )
        return Changed(section.changed(rounds=rounds), summary)
