"""Answers to "why?" and "why not?" for a round at the desk, which may not be the system's own."""

from upfloat.analysis import words
from upfloat.analysis.explain import Explanation, explain
from upfloat.analysis.reasons import Verdict
from upfloat.desk.event import Section
from upfloat.desk.rounds import drafts, seating
from upfloat.desk.rounds.seating import Seating
from upfloat.desk.text import _
from upfloat.errors import NoLegalPairingError
from upfloat.model import ByeKind, Colour, PlayerId, Tournament

_MOST_PAIRS = 4
_ABOUT = {"down": "float", "up": "float", "colour": "colour", "bye": "bye"}


class Reasons:
    """They are those of the system's own pairing. Where the round differs, they say so."""

    def __init__(self, section: Section, number: int, as_published: Tournament | None) -> None:
        """`as_published` is None for the draft."""
        self._section, self._number = section, number
        self._now = section.tournament.entrants
        self._then = (as_published or drafts.position(section)).entrants
        self._seats = seating.seating_of(section, number)
        self._explained: Explanation | None
        try:
            if as_published:
                self._explained = explain(as_published, number)
            else:
                self._explained = Explanation(self._then, number)
        except NoLegalPairingError:
            self._explained, self._due = None, Seating((), ())
        else:
            self._due = seating.of_pairing(section, self._explained.pairing)

    @property
    def caveat(self) -> str:
        """What is being explained, if that is not the round as it stands."""
        if self._explained is None:
            return _("The rules had no pairing for this round, so the arbiter decided it.")
        forfeits = {game[:2] for game in self._explained.pairing.forfeits}
        altered = self._seats.beyond(self._due)
        if not altered.byes and forfeits.issuperset(board[1:] for board in altered.boards):
            return ""
        return _(
            "This round is not the one that the rules give by themselves. The answers are about "
            "that one, without pins, wishes or changes by hand."
        )

    def moved(self) -> set[PlayerId]:
        """Those whose place is not the system's."""
        if self._explained is None:
            return set()
        forfeited = {player for game in self._explained.pairing.forfeits for player in game[:2]}
        differences = self._seats.beyond(self._due), self._due.beyond(self._seats)
        return {player for each in differences for player in each.placed()} - forfeited

    def why(self, player: PlayerId) -> list[str]:
        if told := self._outside(player) or self._altered(player):
            return told
        return [it.text for it in self._explained.reasons(player)] if self._explained else []

    def why_marked(self, player: PlayerId, marks: tuple[str, ...]) -> list[str]:
        """The reasons for a float, a denied colour or the bye."""
        if self._explained is None or self._altered(player):
            return self.why(player)
        reasons = self._explained.reasons(player)
        topics = {_ABOUT[mark] for mark in marks}
        if "float" in topics and not any(it.about == "float" for it in reasons):
            reasons = (reasons[0]._replace(about="float"), *reasons[1:])
        return [it.text for it in reasons if it.about in topics]

    def why_not(
        self,
        player: PlayerId,
        *,
        against: PlayerId | None = None,
        colour: Colour | None = None,
        bye: bool = False,
    ) -> list[str]:
        if told := self._outside(player) or (against is not None and self._outside(against)):
            return told
        if self._explained is None:
            return self._without_pairing(player, against, bye)
        return self._told(self._explained.why_not(player, against=against, colour=colour, bye=bye))

    def _told(self, verdict: Verdict) -> list[str]:
        if not verdict.pairs or len(verdict.pairs) > _MOST_PAIRS:
            return [verdict.text]
        pairs = "; ".join(words.names(self._then, pair) for pair in verdict.pairs)
        return [verdict.text, _("In that group these would meet: {pairs}.").format(pairs=pairs)]

    def _without_pairing(self, player: PlayerId, against: PlayerId | None, bye: bool) -> list[str]:
        """Only the absolute rules can be asked."""
        position, empty = self._then.before_round(self._number), Seating((), ())
        if against is None:
            return seating.breaches(position, empty.with_bye(player)) if bye else []
        ways = (empty.joined(player, against), empty.joined(against, player))
        found = min((seating.breaches(position, way) for way in ways), key=len)
        return found or [_("No absolute rule keeps these two apart.")]

    def _outside(self, player: PlayerId) -> list[str]:
        """For one whom the system was not asked to pair, where its own words would mislead."""
        if all(it.id != player for it in self._then.players):
            text = _("{name} was entered after round {round} was published.")
        elif player == self._section.spare and (
            (player, ByeKind.ZERO_POINT) in self._then.round(self._number).byes
        ):
            text = _("{name} is the spare player, and was left out when round {round} was paired.")
        else:
            return []
        return [text.format(name=words.name(self._now, player), round=self._number)]

    def _altered(self, player: PlayerId) -> list[str]:
        """For one whose place is not the system's."""
        has, due = self._place(self._seats, player), self._place(self._due, player)
        if self._explained is None or has == due:
            return []
        if any(player in game[:2] for game in self._explained.pairing.forfeits):
            return []
        text = _("{name} has {place} because the round was altered. The rules would give {due}.")
        return [text.format(name=words.name(self._now, player), place=has, due=due)]

    def _place(self, seats: Seating, player: PlayerId) -> str:
        if (board := seats.board_of(player)) is None:
            return _("the bye") if player in seats.byes else _("no game")
        if board.white == player:
            return _("White against {name}").format(name=words.name(self._now, board.black))
        return _("Black against {name}").format(name=words.name(self._now, board.white))
