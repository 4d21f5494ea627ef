"""Results from phones: what a link may do, and when a player's word counts."""

from typing import ClassVar, NamedTuple

from upfloat.desk.actions.base import Changed, Id, RoundNumber, SectionAction
from upfloat.desk.actions.results import EnterResult
from upfloat.desk.errors import ConflictError
from upfloat.desk.event import Dispute, Section
from upfloat.desk.hall.links import Scope
from upfloat.desk.records.hall import Claim
from upfloat.desk.results import result_sheet
from upfloat.desk.storage import database, history
from upfloat.desk.storage.event_file import EventFile
from upfloat.desk.storage.facts import Key
from upfloat.language import _
from upfloat.messages import Message, sentences, template
from upfloat.model import Game, PlayerId, Result
from upfloat.model.team.entry import turned

PLAYED = ("1-0", "1/2-1/2", "0-1")
FORFEITS = ("+-", "-+", "--")
"""The results that players cannot report, since whoever stayed away cannot confirm one."""


class NotAllowedError(ConflictError):
    """A phone may not enter this result. The message names nobody, so it can be shown."""


class PhoneBoard(NamedTuple):
    """A game of the latest round."""

    table: int
    label: str
    game: Game
    claims: dict[PlayerId, str]
    is_disputed: bool
    is_turned: bool
    """Whether Black is named first, as being of a match's first team."""

    @property
    def sides(self) -> tuple[PlayerId, PlayerId]:
        """The two players as the printed pairings order them, for copying results."""
        white, black = self.game.white, self.game.black
        return (black, white) if self.is_turned else (white, black)

    def from_left(self, result: str) -> str:
        """Return a result as seen from the player named first instead of White, or the reverse."""
        return turned(Result(result)).value if self.is_turned else result

    @property
    def is_unsettled(self) -> bool:
        """Whether a player has reported a result that the game does not have."""
        return any(said != self.game.result for said in self.claims.values())

    @property
    def is_open(self) -> bool:
        """Whether the game has no result and no dispute."""
        return self.game.result is Result.PENDING and not self.is_disputed


def boards(section: Section, scope: Scope | None = None) -> list[PhoneBoard]:
    """Return the games of the latest round: all, or only those that a link is for."""
    number = section.tournament.rounds_paired
    disputed = {
        dispute.white
        for dispute in section.disputes
        if dispute.round == number and not dispute.is_match
    }
    return [
        PhoneBoard(
            table.number,
            line.label,
            game,
            _claims(section, game, is_disputed=game.white in disputed),
            game.white in disputed,
            line.is_turned,
        )
        for table in (result_sheet.tables(section, number) if number else ())
        for line in table.lines
        if (game := line.game) and (scope is None or _covers(scope, table.number, game))
    ]


def _covers(scope: Scope, table: int, game: Game) -> bool:
    if scope.player is None:
        return scope.first_table <= table <= scope.last_table
    return scope.player in (game.white, game.black)


def _claims(section: Section, game: Game, *, is_disputed: bool) -> dict[PlayerId, str]:
    """Return the players' reports of this game that the arbiter has not yet ruled on.

    One for another round, or for a board that has since been changed, is void. Two reports are
    only ever stored with a dispute, so without that they have been settled.
    """
    seat = section.tournament.rounds_paired, game.white, game.black
    made = ((player, section.claims.get(player)) for player in (game.white, game.black))
    reports = {
        player: claim.result
        for player, claim in made
        if claim and (claim.round, claim.white, claim.black) == seat
    }
    return reports if is_disputed or len(reports) < 2 else {}


def table_of(section: Section, dispute: Dispute) -> str:
    """Return the table of a disputed game or match, such as "3", or "3.2" for a match's board."""
    for table in result_sheet.tables(section, dispute.round):
        if dispute.is_match and table.teams and table.teams[0].id == dispute.white:
            return str(table.number)
        for line in () if dispute.is_match else table.lines:
            if line.game and line.game.white == dispute.white:
                return line.label
    return ""


def disputed_tables(section: Section) -> list[str]:
    """Return each table that has a dispute, with its round unless that is the latest."""
    labels = []
    for dispute in section.disputes:
        label = table_of(section, dispute)
        if dispute.round != section.tournament.rounds_paired:
            label = _("{table} of round {round}").format(table=label, round=dispute.round)
        labels.append(label)
    return list(dict.fromkeys(labels))


class PhoneResult(SectionAction, kw_only=True):
    """A result sent from a phone. It is not in `ACTIONS`, since only a link may send it."""

    scope: Scope
    round: RoundNumber
    white: Id
    black: Id
    result: str

    overwrites: ClassVar[bool] = False

    def change(self, section: Section, who: str) -> Changed:
        """Enter the result, or keep it as a claim until the opponent confirms it."""
        board, player = self._board(section), self.scope.player
        if board.game.result == self.result:
            return Changed(section, "")
        if board.is_disputed or board.game.result is Result.ADJOURNED:
            raise NotAllowedError(
                Message(
                    "game-with-arbiter", "Only the arbiter can change the result of this game now."
                )
            )
        if not board.is_open:
            return self._entered(section, who)
        if player is None:
            return self._filled(section, board, who)
        opponent = self.black if player == self.white else self.white
        if board.claims.get(opponent) == self.result:
            entered, summary, notes = self._entered(_unclaimed(section, board), who)
            both = Message(
                "opponent-reported-same",
                "{name} had reported the same.",
                name=section.tournament.named(opponent),
            )
            return Changed(entered, sentences(summary, both), notes)
        claim = Claim(self.round, self.white, self.black, self.result)
        standing = section.claims if board.claims else _unclaimed(section, board).claims
        claimed = section._replace(claims={**standing, player: claim})
        code, text = (
            "result-claimed",
            template(
                "Round {round}, table {table}: {white} against {black} is reported as {new}, "
                "not yet confirmed."
            ),
        )
        if opponent in board.claims:
            dispute = Dispute(self.round, self.white, self.black, False, self.result, who)
            claimed = claimed._replace(disputes=(*section.disputes, dispute))
            code, text = (
                "claims-differ",
                template(
                    "Round {round}, table {table}: {white} and {black} report different results."
                ),
            )
        white, black = map(section.tournament.named, (self.white, self.black))
        sign = result_sheet.result_signs()[self.result]
        summary = Message(
            code, text, round=self.round, table=board.label, white=white, black=black, new=sign
        )
        return Changed(claimed, summary)

    def _board(self, section: Section) -> PhoneBoard:
        if self.round != section.tournament.rounds_paired:
            raise NotAllowedError(
                Message("page-of-other-round", "That page showed a different round.")
            )
        if self.result not in (PLAYED if self.scope.player else PLAYED + FORFEITS):
            raise NotAllowedError(
                Message("result-only-for-arbiter", "Only the arbiter can enter that result.")
            )
        for board in boards(section, self.scope):
            if (board.game.white, board.game.black) == (self.white, self.black):
                return board
        raise NotAllowedError(
            Message(
                "board-not-for-link", "That board has been changed, or this link is not for it."
            )
        )

    def _filled(self, section: Section, board: PhoneBoard, who: str) -> Changed:
        """Enter a volunteer's result. A player's differing claim becomes a dispute."""
        entered, summary, notes = self._entered(_unclaimed(section, board), who)
        against = [
            Dispute(self.round, self.white, self.black, False, said, _by_phone(section, player))
            for player, said in board.claims.items()
            if said != self.result
        ]
        return Changed(entered._replace(disputes=(*entered.disputes, *against)), summary, notes)

    def _entered(self, section: Section, who: str) -> Changed:
        """Enter the result as the desk does, where a second result becomes a dispute."""
        action = EnterResult(
            section=self.section,
            round=self.round,
            white=self.white,
            black=self.black,
            result=self.result,
        )
        return action.change(section, who)


def _unclaimed(section: Section, board: PhoneBoard) -> Section:
    others = {
        player: claim for player, claim in section.claims.items() if player not in board.sides
    }
    return section._replace(claims=others)


def _by_phone(section: Section, player: PlayerId) -> str:
    return Message(
        "name-player-by-phone", "{name}, by phone", name=section.tournament.named(player)
    )


def send(file: EventFile, action: PhoneResult, revision: int) -> None:
    """Save a result from a phone whose page showed this revision.

    No warning of FIDE mode is ever confirmed from a phone.
    """
    scope, section = action.scope, file.state().event.section(action.section)
    with database.connected(file.path) as connection:
        published = history.last_made(connection, Key(scope.section, "published", action.round, 0))
    if published and published > revision:  # the same two may well meet in it again
        raise NotAllowedError(
            Message(
                "round-paired-again", "The round has been paired again since that page was loaded."
            )
        )
    volunteer = Message("name-volunteer", "{name}, a volunteer", name=scope.volunteer)
    who = _by_phone(section, scope.player) if scope.player else volunteer
    file.apply(action, who=who, revision=revision)
