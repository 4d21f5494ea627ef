"""The reasons that anybody may read, for a section's latest round.

They are worked out without the arbiter's rules on who is kept apart, so they cannot tell of them.
"""

from collections.abc import Iterable

from upfloat.desk.hall.public import PublicSection, public_tournament
from upfloat.desk.rounds.reasons import Reasons
from upfloat.errors import InputError
from upfloat.language import render
from upfloat.messages import Message, Named
from upfloat.model import PlayerId, Tournament
from upfloat.model.letters import without_accents
from upfloat.model.namesakes import number_ending

_LEFT_THE_LIST = Message("name-left-the-list", "somebody who has left the list")


class PublicReasons:
    """Explains a round from an event that holds no real name, and puts in the public names last."""

    def __init__(self, section: PublicSection, as_published: Tournament) -> None:
        self._names = {entrant.id: entrant.name for entrant in section.tournament.entrants.players}
        stand_ins = _stand_ins(as_published, self._names)
        then = _renamed(as_published, stand_ins)
        now = section.as_section()._replace(tournament=_renamed(section.tournament, stand_ins))
        self._reasons: Reasons | None = None
        self._by_hand = section.rounds[-1].by_hand
        self._moved: set[PlayerId] = set()
        self.caveat: str = Message("no-public-reasons", "No reasons can be given for this round.")
        if then.rounds_paired < len(section.rounds):  # it has just been taken back
            return
        try:
            self._reasons = Reasons(now, len(section.rounds), then)
        except InputError:  # it does not follow the schedule
            return
        self._moved, self.caveat = self._reasons.moved(), self._reasons.caveat
        if self._moved and self._by_hand is False:
            self.caveat = Message(
                "round-follows-conditions",
                "The organiser added extra conditions for this round. Reasons about the boards "
                "that were affected may be left out.",
            )
        elif self._moved:
            self.caveat = Message(
                "round-is-not-the-rules-own",
                "Some boards in this round differ from the automatic pairing. Reasons about those "
                "boards may be left out.",
            )

    def why(self, entrant: PlayerId) -> list[Message]:
        """Return the reasons for a player's or team's place, with the public names.

        They never say whom the rules would have given instead, since that may be who is kept apart.
        """
        if entrant in self._moved:
            return [self._why_moved()]
        if self._reasons is None:
            return []
        told = [
            text
            for text in _messages(self._reasons.why_at_the_time(entrant))
            if self._moved.isdisjoint(text.ids)
        ]
        changes = _messages(self._reasons.changes_since(entrant)) if told else []
        return [text.renamed(self._public_name) for text in (*changes, *told)]

    def _why_moved(self) -> Message:
        """Return the little that may be said to one whose place is not what the rules give."""
        if self._by_hand is None:
            return Message(
                "place-paired-elsewhere",
                "This differs from the automatic pairing. The round was paired in another program "
                "or by hand, perhaps by other rules. The arbiter can tell you more.",
            )
        if self._by_hand:
            return Message(
                "place-changed-by-arbiter",
                "This differs from the automatic pairing, because of the arbiter’s changes or the "
                "organiser’s extra conditions. The arbiter can tell you more.",
            )
        return Message(
            "place-follows-conditions",
            "This pairing follows the pairing rules together with the organiser’s extra "
            "conditions. The arbiter can tell you more.",
        )

    def _public_name(self, who: Named) -> Named:
        name, number = self._names.get(who.id, _LEFT_THE_LIST), who.params["number"]
        if number and name.endswith(ending := render(number_ending(number))):
            name = name.removesuffix(ending)  # since the number follows anyway
        return Named(who.id, name, number, is_team=who.params["is_team"])


def _messages(texts: Iterable[str]) -> list[Message]:
    """Return the texts that can tell whom they name. No other is safe to show."""
    return [text for text in texts if isinstance(text, Message)]


def _stand_ins(then: Tournament, shown: Iterable[PlayerId]) -> dict[PlayerId, str]:
    """Return a text to stand in for each name, then or now.

    They sort as the full names did, by which the simple system ranks.
    """
    by_name = sorted(then.entrants.players, key=lambda entrant: without_accents(entrant.name))
    everybody = dict.fromkeys([*(entrant.id for entrant in by_name), *shown])
    return {entrant: f"{place:05}" for place, entrant in enumerate(everybody)}


def _renamed(event: Tournament, names: dict[PlayerId, str]) -> Tournament:
    """Return the public form of the event, with these names for those who are paired."""
    if not event.team_rules:
        return public_tournament(event, names)
    event = public_tournament(event, {player.id: "" for player in event.players})
    return event.replace(teams=[team._replace(name=names[team.id]) for team in event.teams])
