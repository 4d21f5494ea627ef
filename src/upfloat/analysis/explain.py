"""Why a round is paired as it is, and why not otherwise."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from upfloat.analysis.replay import replayable
from upfloat.errors import InputError, NoLegalPairingError
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.model import ByeKind, Colour, Pairing, PlayerId, Result, Round, Tournament
from upfloat.model.checks import is_whole
from upfloat.model.matches import is_second_game
from upfloat.model.round import one_of
from upfloat.model.system import SystemName, system_named
from upfloat.model.tournament import given_to, present_in, with_round
from upfloat.systems import explainer_of, pair


class Explanation:
    """One round as the rules pair it. `explain()` makes one, for any number of questions."""

    pairing: Pairing
    altered: int
    """How many of the round's boards were not played as `pairing` has them."""
    notes: tuple[str, ...]

    def __init__(self, tournament: Tournament, number: int, notes: Iterable[str] = ()) -> None:
        self._position = _position(tournament, number)
        self._explainer = explainer_of(self._position)
        held = tournament.round(number)
        try:
            self.pairing = self._explainer.pairing
        except NoLegalPairingError as error:
            proof = str(error).rpartition("\n")[0]  # the ways on are past
            raise NoLegalPairingError(
                f"Round {number} was paired by hand, and the checker lists the rules that it "
                f"breaks. It could not be otherwise:\n{proof}",
                error.players,
                error.rules,
            ) from None
        self.altered = self._altered(held)
        change = (
            f"Round {number} was not played as the rules pair it: {self.altered} of its "
            f"{len(held.games)} boards differ. This explains the rules' pairing; the checker "
            "says how the two differ."
        )
        self.notes = (*([change] if self.altered else []), *notes, *self.pairing.notes)
        self._playing = present_in(self._position, number)

    def __repr__(self) -> str:
        return f"<Explanation of round {self.pairing.round}, {self.pairing.system}>"

    def use_names_of(self, today: Tournament) -> None:
        """Give the names and pairing numbers of a later state of the event from now on."""
        self._explainer.today = today.entrants

    def _altered(self, held: Round) -> int:
        ours = {(board.white, board.black) for board in self.pairing.boards}
        ours.update(game[:2] for game in self.pairing.forfeits)
        gives_colours = self._position.spec.has_colours
        return sum(
            game[:2] not in ours
            and ((gives_colours and game.colours_known) or (game.black, game.white) not in ours)
            for game in held.games
        )

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        """The brackets one by one."""
        return tuple(self._explainer.groups())

    def reasons(self, player: PlayerId) -> tuple[Reason, ...]:
        """Why this opponent, colour, float or bye."""
        if absence := self._absence(player):
            return (Reason("absence", "C.04.2 3", absence),)
        return tuple(self._explainer.reasons(player))

    def why_not(
        self,
        player: PlayerId,
        *,
        against: PlayerId | None = None,
        colour: Colour | str | None = None,
        bye: bool = False,
    ) -> Verdict:
        """Why the player does not have that opponent, that colour, or the bye. Ask one of them."""
        if (against is not None) + (colour is not None) + bool(bye) != 1:
            raise InputError("Ask about one thing: an opponent, a colour or the bye.")
        explainer, name = self._explainer, self._explainer.name(player)
        if against == player:
            raise InputError(f"{name} is named twice. Give another player as the opponent.")
        colour = None if colour is None else one_of(Colour, colour, "The colour")
        if bye and self.pairing.bye == player:
            return Verdict("same", "", f"The rules do give {name} the bye.")
        for each in (player,) if against is None else (player, against):
            if absence := self._absence(each):
                return Verdict("illegal", "C.04.2 3", absence, (each,))
        if against is not None:
            if explainer.opponent(player) == against:
                return Verdict(
                    "same", "", f"The rules do pair {explainer.names([player, against])}."
                )
            verdict = explainer.why_not_against(player, against)
            if verdict.kind != "illegal" and (
                plainly := explainer.plain_reason_apart(player, against)
            ):
                return verdict._replace(text=f"{plainly} In detail: {verdict.text}")
            return verdict
        if colour is None:
            return explainer.why_not_bye(player)
        board = explainer.boards.get(player)
        if board and player == (board.white if colour is Colour.WHITE else board.black):
            return Verdict("same", "", f"The rules do give {name} {colour.title()}.")
        return explainer.why_not_colour(player, colour)

    def names(self, players: Sequence[PlayerId]) -> str:
        """Return these players in words, as the reasons name them."""
        return self._explainer.names(players)

    def _absence(self, player: PlayerId) -> str | None:
        entered, number = self._position.player(player), self.pairing.round
        if player in self._playing:
            return None
        kinds = [bye.kind for bye in self._position.round(number).byes if bye.player == player]
        if player == self.pairing.bye and is_second_game(self.pairing.system, number):
            cause = "has the pairing-allocated bye for both games of this match"
        elif kinds == [ByeKind.PAIRING_ALLOCATED]:
            cause = "was given the bye in advance"
        elif kinds:
            cause = (
                "is entered as absent" if kinds == [ByeKind.ZERO_POINT] else f"has a {kinds[0]} bye"
            )
        elif number < entered.first_round:
            cause = f"enters only in round {entered.first_round}"
        else:
            cause = "has withdrawn"
        return f"{self._explainer.name(player)} {cause}, and so is not paired in round {number}."


def _position(tournament: Tournament, number: int) -> Tournament:
    """Before the round. Whoever the draw left without a game was not absent from it."""
    position = tournament.before_round(number)
    byes, own = position.round(number).byes, set(tournament.round(number).byes)
    if system_named(tournament.system).is_swiss or own.issuperset(byes):
        return position
    with suppress(InputError):  # which the explainer will tell
        drawn = with_round(position, number, Round((), [it for it in byes if it in own]))
        idle = dict(pair(drawn, adjourn=True).idle)
        kept = [it for it in byes if it in own or it.player not in idle]
        return with_round(position, number, Round((), kept))
    return position


def explain(
    tournament: Tournament,
    round: int | None = None,
    *,
    system: SystemName | None = None,
    adjourn: bool = False,
) -> Explanation:
    """Explain a round that has been paired, or the next.

    By default it is the round being played; between rounds, the next; and at the end, the last.
    Raises `InputError` for a round that does not exist, and `NoLegalPairingError` as `pair` does.
    """
    tournament = given_to("explain", tournament, system).entrants
    number = current_round(tournament) if round is None else round
    paired = tournament.rounds_paired
    latest = min(paired + 1, max(paired, tournament.total_rounds or paired + 1))
    if not is_whole(number, 1, latest):
        raise InputError(f"There is no round {number!r} to explain. Give one from 1 to {latest}.")
    if number > paired:
        pair(tournament, adjourn=adjourn)  # so that it refuses just what pairing does
        return Explanation(tournament, number)
    event, notes = replayable(tournament)
    return Explanation(event, number, notes)


def current_round(tournament: Tournament) -> int:
    paired = tournament.rounds_paired
    open_games = tournament.entrants.unfinished(paired) if paired else []
    is_on = paired and any(game.result is Result.PENDING for game in open_games)
    return paired if is_on or paired >= (tournament.total_rounds or paired + 1) else paired + 1
