"""Why a round is paired as it is, and why not otherwise."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from upfloat.analysis.replay import prepare_replay
from upfloat.errors import InputError, NoLegalPairingError
from upfloat.explaining.answers import answer_first, with_articles
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.messages import Message, Remedy, template
from upfloat.model import ByeKind, Colour, Pairing, PlayerId, Result, Round, Tournament, words
from upfloat.model.checks import is_whole
from upfloat.model.matches import is_second_game
from upfloat.model.round import one_of
from upfloat.model.system import SystemName, system_named
from upfloat.model.tournament import present_in, require_tournament, with_round
from upfloat.systems import explainer_of, pair

_ON_BYE = {
    ByeKind.PAIRING_ALLOCATED: template(
        "{player} was given the bye in advance, and so is not paired in round {round}."
    ),
    ByeKind.ZERO_POINT: template(
        "{player} is marked as absent, and so is not paired in round {round}."
    ),
    ByeKind.HALF_POINT: template(
        "{player} has a half-point bye, and so is not paired in round {round}."
    ),
    ByeKind.FULL_POINT: template(
        "{player} has a full-point bye, and so is not paired in round {round}."
    ),
}


class Explanation:
    """One round as the rules pair it. `explain()` makes one, for any number of questions."""

    pairing: Pairing
    altered: int
    """How many of the round's boards were not played as `pairing` has them."""
    notes: tuple[str, ...]

    def __init__(self, tournament: Tournament, number: int, notes: Iterable[str] = ()) -> None:
        self._position = _position(tournament, number)
        self._explainer = explainer_of(self._position)
        played = tournament.round(number)
        try:
            self.pairing = self._explainer.pairing
        except NoLegalPairingError as error:
            message = Message(
                "round-had-no-legal-pairing",
                "Round {round} was paired by hand, because the rules allow no pairing for it. "
                "Checking the event lists the rules that it breaks. No valid pairing exists for "
                "these reasons:\n{proof:lines}",
                round=number,
                proof=error.proof,
            )
            raise NoLegalPairingError(message, error.players, error.rules, error.proof) from None
        self.altered = self._altered(played)
        change = Message(
            "round-was-altered",
            "Round {round} differs from the automatic pairing on {count} of its {boards} boards. "
            "These reasons are for the automatic pairing. Check the event to see how the two "
            "differ.",
            round=number,
            count=self.altered,
            boards=len(played.games),
        )
        self.notes = (*([change] if self.altered else []), *notes, *self.pairing.notes)
        self._playing = present_in(self._position, number)

    def __repr__(self) -> str:
        return f"<Explanation of round {self.pairing.round}, {self.pairing.system}>"  # not prose

    def use_names_of(self, today: Tournament) -> None:
        """Give the names and pairing numbers of a later state of the event from now on."""
        self._explainer.today = today.entrants

    def _altered(self, played: Round) -> int:
        ours = {(board.white, board.black) for board in self.pairing.boards}
        ours.update((game.white, game.black) for game in self.pairing.forfeits)
        gives_colours = self._position.spec.has_colours
        return sum(
            (game.white, game.black) not in ours
            and ((gives_colours and game.colours_known) or (game.black, game.white) not in ours)
            for game in played.games
        )

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        """The brackets of the round, in the order in which they were paired."""
        return tuple(
            group._replace(text=with_articles(group.text)) for group in self._explainer.groups()
        )

    def reasons(self, player: PlayerId) -> tuple[Reason, ...]:
        """Return why the player has this opponent, colour, float or bye."""
        if absence := self._absence(player):
            return (Reason("absence", "C.04.2 3", absence),)
        return tuple(
            reason._replace(text=with_articles(reason.text))
            for reason in self._explainer.reasons(player)
        )

    def why_not(
        self,
        player: PlayerId,
        *,
        against: PlayerId | None = None,
        colour: Colour | str | None = None,
        bye: bool = False,
    ) -> Verdict:
        """Return why the player does not have that opponent, that colour, or the bye.

        Ask about one of them.
        """
        if (against is not None) + (colour is not None) + bool(bye) != 1:
            raise InputError(
                Message(
                    "why-not-needs-one-question",
                    "Ask about one thing: an opponent, a colour or the bye.",
                )
            )
        explainer, name = self._explainer, self._explainer.name(player)
        if against == player:
            raise InputError(
                Message(
                    "opponent-is-the-player",
                    "{player} is named twice.",
                    player=name,
                    remedy=Remedy("Give another player as the opponent."),
                )
            )
        colour = (
            None
            if colour is None
            else one_of(Colour, colour, Message("name-colour-asked", "The colour"))
        )
        if bye and self.pairing.bye == player:
            return Verdict(
                "same",
                "",
                Message("rules-do-give-bye", "The rules do give {player} the bye.", player=name),
            )
        for entrant in (player,) if against is None else (player, against):
            if absence := self._absence(entrant):
                return Verdict("illegal", "C.04.2 3", absence, (entrant,))
        if against is not None:
            return answer_first(self._why_not_against(player, against))
        if colour is None:
            return answer_first(explainer.why_not_bye(player))
        board = explainer.boards.get(player)
        if board and player == (board.white if colour is Colour.WHITE else board.black):
            text = Message(
                "rules-do-give-colour",
                "The rules do give {player} {colour}.",
                player=name,
                colour=words.colour(colour),
            )
            return Verdict("same", "", text)
        return answer_first(explainer.why_not_colour(player, colour))

    def _why_not_against(self, player: PlayerId, opponent: PlayerId) -> Verdict:
        explainer = self._explainer
        if explainer.opponent(player) == opponent:
            both = explainer.names([player, opponent])
            return Verdict(
                "same", "", Message("rules-do-pair", "The rules do pair {players}.", players=both)
            )
        verdict = explainer.why_not_against(player, opponent)
        if verdict.kind == "illegal" or not (
            plain := explainer.plain_reason_apart(player, opponent)
        ):
            return verdict
        text = Message(
            "reason-in-detail", "{summary} In detail: {detail}", summary=plain, detail=verdict.text
        )
        return verdict._replace(text=text)

    def names(self, players: Sequence[PlayerId]) -> str:
        """Return these players in words, as the reasons name them."""
        return self._explainer.names(players)

    def _absence(self, player: PlayerId) -> Message | None:
        """Return why the player is not in the round, or None if they are."""
        entered, number = self._position.player(player), self.pairing.round
        if player in self._playing:
            return None
        kinds = [bye.kind for bye in self._position.round(number).byes if bye.player == player]
        if player == self.pairing.bye and is_second_game(self.pairing.system, number):
            text = template(
                "{player} has the pairing-allocated bye for both games of this match, and so is "
                "not paired in round {round}."
            )
        elif kinds:
            text = _ON_BYE[kinds[0]]
        elif number < entered.first_round:
            text = template(
                "{player} joins the event in round {first}, and so is not paired in round {round}."
            )
        else:
            text = template("{player} has withdrawn, and so is not paired in round {round}.")
        name = self._explainer.name(player)
        return Message("not-in-round", text, player=name, round=number, first=entered.first_round)


def _position(tournament: Tournament, number: int) -> Tournament:
    """Return the event before the round. Whoever the draw left without a game was not absent."""
    position = tournament.before_round(number)
    byes, own = position.round(number).byes, set(tournament.round(number).byes)
    if system_named(tournament.system).is_swiss or own.issuperset(byes):
        return position
    with suppress(InputError):  # which the explainer will tell
        drawn = with_round(position, number, Round((), [bye for bye in byes if bye in own]))
        idle = dict(pair(drawn, adjourn=True).idle)
        kept = [bye for bye in byes if bye in own or bye.player not in idle]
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
    tournament = require_tournament("explain", tournament, system).entrants
    number = current_round(tournament) if round is None else round
    paired = tournament.rounds_paired
    latest = min(paired + 1, max(paired, tournament.total_rounds or paired + 1))
    if not is_whole(number, 1, latest):
        raise InputError(
            Message(
                "no-round-to-explain",
                "There is no round {round!r} to explain.",
                round=number,
                remedy=Remedy("Choose a round from 1 to {latest}.", latest=latest),
            )
        )
    if number > paired:
        pair(tournament, adjourn=adjourn)  # so that it refuses just what pairing does
        return Explanation(tournament, number)
    event, notes = prepare_replay(tournament)
    return Explanation(event, number, notes)


def current_round(tournament: Tournament) -> int:
    """Return the round being played; between rounds, the next; and at the end, the last."""
    paired = tournament.rounds_paired
    open_games = tournament.entrants.unfinished(paired) if paired else []
    is_on = paired and any(game.result is Result.PENDING for game in open_games)
    return paired if is_on or paired >= (tournament.total_rounds or paired + 1) else paired + 1
