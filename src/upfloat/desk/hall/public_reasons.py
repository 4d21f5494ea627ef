"""The reasons that anybody may read, for a section's latest round.

They are worked out without the arbiter's rules on who is kept apart, so they cannot tell of them.
"""

import re

from upfloat.desk.hall.public import PublicSection, public_tournament
from upfloat.desk.rounds.reasons import Reasons
from upfloat.desk.text import _
from upfloat.errors import InputError
from upfloat.model import PlayerId, Tournament
from upfloat.model.player import plain_letters

_STAND_IN = re.compile(r"⟦(\d+),?⟧")


class PublicReasons:
    def __init__(self, section: PublicSection, as_published: Tournament) -> None:
        self._names = {it.id: it.name for it in section.tournament.entrants.players}
        self._ids, then = _with_stand_ins(as_published, self._names)
        self._reasons: Reasons | None = None
        self._is_imported = section.rounds[-1].by_hand is None
        self._moved: set[PlayerId] = set()
        self.caveat = _("No reasons can be given for this round.")
        if then.rounds_paired < len(section.rounds):  # it has just been taken back
            return
        try:
            self._reasons = Reasons(section.as_section(), len(section.rounds), then)
        except InputError:  # it does not follow the schedule
            return
        self._moved, self.caveat = self._reasons.moved(), self._reasons.caveat
        if self._moved:
            self.caveat = _(
                "This round is not quite the one that the pairing rules give by themselves. "
                "Reasons that concern the other boards may be left out."
            )

    def why(self, entrant: PlayerId) -> list[str]:
        """Never whom the rules would have given instead: that may be who is kept apart."""
        if entrant in self._moved and self._is_imported:
            text = _(
                "The pairing rules alone do not give this place. The round was paired elsewhere, "
                "perhaps by other rules or with changes by hand. The arbiter can tell you more."
            )
            return [text]
        if entrant in self._moved:
            text = _(
                "The pairing rules alone do not give this place. The arbiter’s changes, or the "
                "organiser’s own conditions, led to it. The arbiter can tell you more."
            )
            return [text]
        return [
            _STAND_IN.sub(lambda it: self._names.get(self._ids[it[1]], ""), text)
            for text in (self._reasons.why(entrant) if self._reasons else ())
            if self._moved.isdisjoint(self._ids[it] for it in _STAND_IN.findall(text))
        ]


def _with_stand_ins(
    event: Tournament, shown: dict[PlayerId, str]
) -> tuple[dict[str, PlayerId], Tournament]:
    """They sort as the full names do, by which the simple system ranks. Lists mind a comma."""
    ranked = sorted(event.entrants.players, key=lambda it: plain_letters(it.name))
    ids = {f"{place:05}": it.id for place, it in enumerate(ranked)}
    names = {it: f"⟦{key},⟧" if "," in shown.get(it, "") else f"⟦{key}⟧" for key, it in ids.items()}
    if not event.team_rules:
        return ids, public_tournament(event, names)
    event = public_tournament(event, {it.id: "" for it in event.players})
    return ids, event.replace(teams=[it._replace(name=names[it.id]) for it in event.teams])
