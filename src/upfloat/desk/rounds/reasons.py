"""Answers to "why?" and "why not?" for a round at the desk, which may not be the system's own."""

from upfloat.analysis.explain import Explanation, explain
from upfloat.desk.event import Section
from upfloat.desk.results.since_pairing import ChangesSincePairing
from upfloat.desk.rounds import drafts, seating
from upfloat.desk.rounds.seating import Seating
from upfloat.errors import NoLegalPairingError
from upfloat.messages import Message, some_of, template
from upfloat.model import Board, ByeKind, Colour, PlayerId, Tournament
from upfloat.systems import explainer_of

_MOST_PAIRS = 4
_ABOUT = {"down": "float", "up": "float", "colour": "colour", "bye": "bye"}


class _SeatsByPlayer:
    """Gives for each player the round with only their own board, which is quick to search."""

    def __init__(self, seats: Seating) -> None:
        self._byes = seats.byes
        self._boards = {
            player: board for board in seats.boards for player in (board.white, board.black)
        }

    def __getitem__(self, player: PlayerId) -> Seating:
        board = self._boards.get(player)
        return Seating((board,) if board else (), self._byes)


class Reasons:
    """The reasons for the system's own pairing of a round, and where the round differs from it."""

    def __init__(self, section: Section, number: int, as_published: Tournament | None) -> None:
        """Explain a round from the tournament `as_published`, which is None for the draft."""
        self._section, self._number = section, number
        self._now = section.tournament.entrants
        self._then = (as_published or drafts.position(section)).entrants
        self._seats = seating.seating_of(section, number)
        self._entered_then = {entrant.id for entrant in self._then.players}
        record = section.published.get(number) if as_published else section.draft
        self._is_only_by_wish = record is not None and record.by_wish and not record.by_hand
        self._changes = None
        if as_published and not drafts.is_scheduled(self._then, number):
            self._changes = ChangesSincePairing(as_published, section.tournament, number)
        self._explained: Explanation | None
        try:
            if as_published:
                self._explained = explain(as_published, number)
            else:
                self._explained = Explanation(self._then, number)
        except NoLegalPairingError:
            self._explained, self._due = None, Seating((), ())
        else:
            self._explained.use_names_of(self._now)
            self._due = seating.of_pairing(section, self._explained.pairing)
        self._own_seats, self._due_seats = _SeatsByPlayer(self._seats), _SeatsByPlayer(self._due)

    @property
    def caveat(self) -> str:
        """What is being explained, if that is not the round as it stands."""
        if self._explained is None:
            return Message(
                "arbiter-decided-round",
                "The rules allowed no pairing for this round, so the arbiter decided it.",
            )
        forfeits = {(game.white, game.black) for game in self._explained.pairing.forfeits}
        altered = self._seats.beyond(self._due)
        if not altered.byes and forfeits.issuperset(
            (board.white, board.black) for board in altered.boards
        ):
            return ""
        if self._is_only_by_wish:
            return Message(
                "answers-without-wishes",
                "The organiser asked to keep some players apart. These answers are about the "
                "automatic pairing without that request.",
            )
        return Message(
            "answers-for-unaltered-round",
            "This round differs from the automatic pairing. These answers are about the automatic "
            "pairing, without pinned boards, players kept apart or changes by hand.",
        )

    def moved(self) -> set[PlayerId]:
        """Return the players whose place is not the one that the system gives."""
        if self._explained is None:
            return set()
        forfeited = {
            player
            for game in self._explained.pairing.forfeits
            for player in (game.white, game.black)
        }
        differences = self._seats.beyond(self._due), self._due.beyond(self._seats)
        return {player for difference in differences for player in difference.placed()} - forfeited

    def why(self, player: PlayerId) -> list[str]:
        """Return the reasons for a player's place, after anything that has changed since."""
        if told := self._outside(player):
            return told
        told = self.why_at_the_time(player)
        return [*self.changes_since(player), *told] if told else []

    def why_at_the_time(self, player: PlayerId) -> list[str]:
        """Return the reasons for a player's place, as things stood when the round was paired."""
        if told := self._outside(player) or self._altered(player):
            return told
        reasons = self._explained.reasons(player) if self._explained else ()
        return [reason.text for reason in reasons]

    def changes_since(self, player: PlayerId, other: PlayerId | None = None) -> list[str]:
        """Return what has changed since the pairing, with these two or the board's two first."""
        other = self._own_seats[player].opponent(player) if other is None else other
        asked_about = [player] if other is None else [player, other]
        return self._changes.sentences(asked_about) if self._changes else []

    def why_marked(self, player: PlayerId, marks: tuple[str, ...]) -> list[str]:
        """Return the reasons for a float, a denied colour or the bye."""
        if self._explained is None or self._altered(player):
            return self.why(player)
        reasons = self._explained.reasons(player)
        topics = {_ABOUT[mark] for mark in marks}
        if "float" in topics and not any(reason.about == "float" for reason in reasons):
            reasons = (reasons[0]._replace(about="float"), *reasons[1:])
        return [reason.text for reason in reasons if reason.about in topics]

    def why_not(
        self,
        player: PlayerId,
        *,
        against: PlayerId | None = None,
        colour: Colour | None = None,
        bye: bool = False,
    ) -> list[str]:
        """Return why a player did not get this opponent, this colour or the bye."""
        if told := self._outside(player) or (against is not None and self._outside(against)):
            return told
        if self._explained is None:
            return self._without_pairing(player, against, bye)
        if against is not None and (told := self._kept_apart(player, against)):
            return told
        verdict = self._explained.why_not(player, against=against, colour=colour, bye=bye)
        told = [*self.changes_since(player, against), verdict.text]
        if 0 < len(verdict.pairs) <= _MOST_PAIRS:
            pairs = tuple(map(self._explained.names, verdict.pairs))
            told.append(
                Message(
                    "group-would-meet",
                    "In that group these would meet: {pairs:semicolons}.",
                    pairs=pairs,
                )
            )
        return told

    def _kept_apart(self, player: PlayerId, other: PlayerId) -> list[str]:
        """Return the wish that kept these two apart, if the wishes gave this round."""
        if not self._is_only_by_wish or self._seats.opponent(player) == other:
            return []
        position = self._then.before_round(self._number)
        named = {
            player for wish in self._section.apart if not isinstance(wish, str) for player in wish
        }
        if not named.issubset(entrant.id for entrant in position.players):
            return []  # a wish for somebody who was entered later
        shared = drafts.wishes_in(self._section, position).shared(player, other)
        due = drafts.due(self._section, position) if shared else None
        if due is None:
            return []
        # The wishes may have changed since a round was published.
        if self._seats.beyond(seating.of_pairing(self._section, due.pairing)).placed():
            return []
        text = template("The organiser asked to keep {names} apart.")
        if common := next(filter(None, shared), ""):
            text = template(
                "{names} are both from {common}, and the organiser asked to keep such players "
                "apart."
            )
        return [
            Message(
                "kept-apart-by-wish",
                text,
                names=some_of((player, other), self._now.named),
                common=common,
            )
        ]

    def _without_pairing(self, player: PlayerId, against: PlayerId | None, bye: bool) -> list[str]:
        """Answer by the absolute rules alone, for a round that had no legal pairing."""
        explainer = explainer_of(self._then.before_round(self._number))
        explainer.today = self._now
        if against is None:
            return [breach.text for breach in explainer.breaches([], [player])] if bye else []
        boards = Board(1, player, against), Board(1, against, player)
        breaches = min((explainer.breaches([board], []) for board in boards), key=len)
        return [breach.text for breach in breaches] or [
            Message("no-rule-keeps-apart", "No rule forbids these two to meet.")
        ]

    def _outside(self, player: PlayerId) -> list[str]:
        """Return why the system was not asked to pair this player, if its reasons would mislead."""
        if player not in self._entered_then:
            code, text = (
                "entered-after-round",
                template("{name} was entered after round {round} was published."),
            )
        elif player == self._section.spare and (
            (player, ByeKind.ZERO_POINT) in self._then.round(self._number).byes
        ):
            code = "spare-left-out"
            text = template(
                "{name} is the spare player, and was left out when round {round} was paired."
            )
        else:
            return []
        return [Message(code, text, name=self._now.named(player), round=self._number)]

    def _altered(self, player: PlayerId) -> list[str]:
        """Return how a player's place differs from the system's, if it does."""
        if self._explained is None:
            return []
        has, due = (
            self._place(self._explained, seats[player], player)
            for seats in (self._own_seats, self._due_seats)
        )
        if has == due:
            return []
        if any(player in (game.white, game.black) for game in self._explained.pairing.forfeits):
            return []
        text = template(
            "{name} has {actual} because the round was changed. The automatic pairing gives {due}."
        )
        if self._is_only_by_wish:
            text = template(
                "{name} has {actual} because the organiser asked to keep some players apart. "
                "Without that, the automatic pairing gives {due}."
            )
        return [Message("place-altered", text, name=self._now.named(player), actual=has, due=due)]

    def _place(self, explained: Explanation, seats: Seating, player: PlayerId) -> str:
        if (board := seats.board_of(player)) is None:
            has_bye = player in seats.byes
            return Message(
                "name-place-without-game", template("the bye") if has_bye else template("no game")
            )
        opponent = board.black if board.white == player else board.white
        text = (
            template("White against {name}")
            if board.white == player
            else template("Black against {name}")
        )
        if not self._now.spec.has_colours:
            text = template("a game against {name}")
        return Message("name-place-at-board", text, name=explained.names([opponent]))
