"""The reasons that anybody may read, for a section's latest round.

They are worked out without the arbiter's rules on who is kept apart, so they cannot tell of them.
"""

import re

from upfloat.desk.hall.public import PublicSection, public_tournament
from upfloat.desk.rounds.reasons import Reasons
from upfloat.errors import InputError
from upfloat.language import _
from upfloat.model import PlayerId, Tournament
from upfloat.model.letters import without_accents

_STAND_IN = re.compile(r"⟦(\d+),?⟧")


class PublicReasons:
    def __init__(self, section: PublicSection, as_published: Tournament) -> None:
        self._names = {it.id: it.name for it in section.tournament.entrants.players}
        self._ids, stand_ins = _stand_ins(as_published, self._names)
        then = _renamed(as_published, stand_ins)
        now = section.as_section()._replace(tournament=_renamed(section.tournament, stand_ins))
        self._reasons: Reasons | None = None
        self._by_hand = section.rounds[-1].by_hand
        self._moved: set[PlayerId] = set()
        self.caveat = _("No reasons can be given for this round.")
        if then.rounds_paired < len(section.rounds):  # it has just been taken back
            return
        try:
            self._reasons = Reasons(now, len(section.rounds), then)
        except InputError:  # it does not follow the schedule
            return
        self._moved, self.caveat = self._reasons.moved(), self._reasons.caveat
        if self._moved and self._by_hand is False:
            self.caveat = _(
                "This round also follows the organiser’s own conditions. Reasons that concern the "
                "boards which those changed may be left out."
            )
        elif self._moved:
            self.caveat = _(
                "This round is not quite the one that the pairing rules give by themselves. "
                "Reasons that concern the other boards may be left out."
            )

    def why(self, entrant: PlayerId) -> list[str]:
        """Never whom the rules would have given instead: that may be who is kept apart."""
        if entrant in self._moved and self._by_hand is None:
            text = _(
                "The pairing rules alone do not give this place. The round was paired elsewhere, "
                "perhaps by other rules or with changes by hand. The arbiter can tell you more."
            )
            return [text]
        if entrant in self._moved and not self._by_hand:
            text = _(
                "This place follows from the pairing rules together with the organiser’s own "
                "conditions. The arbiter can tell you more."
            )
            return [text]
        if entrant in self._moved:
            text = _(
                "The pairing rules alone do not give this place. The arbiter’s changes, or the "
                "organiser’s own conditions, led to it. The arbiter can tell you more."
            )
            return [text]
        if self._reasons is None:
            return []
        told = [
            text
            for text in self._reasons.why_at_the_time(entrant)
            if self._moved.isdisjoint(self._ids[key] for key in _STAND_IN.findall(text))
        ]
        changes = self._reasons.changes_since(entrant) if told else []
        return [_STAND_IN.sub(self._name_for, text) for text in (*changes, *told)]

    def _name_for(self, stand_in: re.Match[str]) -> str:
        return self._names.get(self._ids[stand_in[1]], _("somebody who has left the list"))


def _stand_ins(
    then: Tournament, shown: dict[PlayerId, str]
) -> tuple[dict[str, PlayerId], dict[PlayerId, str]]:
    """Return whom each key stands for, and the text that stands in for each name.

    They sort as the full names did, by which the simple system ranks. Lists mind a comma.
    """
    by_name = sorted(then.entrants.players, key=lambda entrant: without_accents(entrant.name))
    everybody = dict.fromkeys([*(entrant.id for entrant in by_name), *shown])
    ids = {f"{place:05}": entrant for place, entrant in enumerate(everybody)}
    return ids, {
        entrant: f"⟦{key},⟧" if "," in shown.get(entrant, "") else f"⟦{key}⟧"
        for key, entrant in ids.items()
    }


def _renamed(event: Tournament, names: dict[PlayerId, str]) -> Tournament:
    """Return the public form of the event, with these names for those who are paired."""
    if not event.team_rules:
        return public_tournament(event, names)
    event = public_tournament(event, {it.id: "" for it in event.players})
    return event.replace(teams=[it._replace(name=names[it.id]) for it in event.teams])
