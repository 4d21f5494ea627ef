"""Pairing a section's next round as a draft, and knowing when that is out of date."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from upfloat.analysis.constraints import Constraints
from upfloat.analysis.planning import BlockedRound, plan_round
from upfloat.analysis.steering import Steered, Wishes, pair_around
from upfloat.desk.event import Draft, Seat, Section, is_swiss
from upfloat.errors import NoLegalPairingError
from upfloat.explaining.reasons import Verdict
from upfloat.messages import Message, some_of
from upfloat.model import ByeKind, Pairing, PlayerId, Tournament
from upfloat.model.matches import is_second_game
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.systems import engine_of

_MOST_NOTED = 10
_SETTINGS = ["system", "total_rounds", "scoring", "initial_colour", "lots", "acceleration"]
_SETTINGS += ["virtual_points", "forbidden", "adjustments", "advances"]


def resting(section: Section, number: int | None = None) -> PlayerId | None:
    """Return the spare player if they would make the numbers odd, or else None.

    `number` is the round, by default the next one.
    """
    entrants = section.tournament.entrants
    number = number or entrants.rounds_paired + 1
    if section.spare is None or is_scheduled(entrants, number):
        return None
    playing = present(entrants, number)
    return section.spare if len(playing) % 2 and section.spare in playing else None


def position(section: Section) -> Tournament:
    """Return the tournament that the next round is paired from."""
    tournament, spare = section.tournament, resting(section)
    number = tournament.rounds_paired + 1
    if tournament.spec.is_knockout and number > (tournament.total_rounds or number):
        return tournament.replace(total_rounds=number)  # replays make it longer than planned
    return tournament if spare is None else tournament.with_bye(number, spare, ByeKind.ZERO_POINT)


def is_scheduled(event: Tournament, number: int) -> bool:
    """Return whether a table, a bracket or the first game of a match says who meets whom."""
    return not is_swiss(event) or is_second_game(event.system, number)


def present(entrants: Tournament, number: int | None = None) -> list[PlayerId]:
    """Return the ids of those who are in a round, by default the next one."""
    places = entrants.to_be_paired(number or entrants.rounds_paired + 1)
    return [entrants.players[place].id for place in places]


def unseated(entrants: Tournament, pairing: Pairing) -> list[PlayerId]:
    """Return those whom a draft that is being made by hand has still to place."""
    placed = {player for board in pairing.boards for player in (board.white, board.black)}
    placed.update(dict(pairing.idle), [pairing.bye] if pairing.bye is not None else [])
    return [player for player in present(entrants) if player not in placed]


def lasting_pins(section: Section) -> Pins:
    """Return the draft's pins that can still be kept, whoever has left or come since."""
    entrants, draft = position(section).entrants, section.draft
    if draft is None or is_scheduled(entrants, entrants.rounds_paired + 1):
        return NO_PINS
    here = set(present(entrants))
    bye = draft.pinned_bye if draft.pinned_bye in here and len(here) % 2 else None
    return Pins(tuple(pin for pin in draft.pins if here.issuperset(pin)), bye)


def pair_draft(section: Section, pins: Sequence[Seat] = (), bye: PlayerId | None = None) -> Draft:
    """Return the next round as a draft, around these pins. Raises as `pair` does."""
    plan = plan_round(position(section), constraints_of(section, pins, bye))
    if isinstance(plan, BlockedRound):
        raise plan.error
    draft = Draft(plan.pairing, basis(section), (), bye, resting(section))
    if (steered := plan.steered) is None:
        return draft
    notes = (*plan.pairing.notes, *remarks(plan.entrants, steered.breaches, steered.dropped))
    draft = draft._replace(pairing=plan.pairing._replace(notes=notes), pins=steered.pins)
    if not pins and bye is None:
        return draft._replace(by_wish=not steered.is_pure)
    return with_alteration_marks(section, draft)


def constraints_of(
    section: Section, pins: Sequence[Seat] = (), bye: PlayerId | None = None
) -> Constraints:
    """Return the organiser's wishes for the section, together with these pins."""
    return Constraints(tuple(pins), bye, section.apart, section.apart_until)


def wishes_in(section: Section, entrants: Tournament) -> Wishes:
    """Return the organiser's wishes, as they stand for the next round of these entrants."""
    return Wishes(entrants, section.apart, section.apart_until)


def due(section: Section, entrants: Tournament | None = None) -> Steered | None:
    """Return the round that the system and the wishes give, or None if there is no legal one."""
    try:
        return pair_around(entrants or position(section), constraints_of(section), adjourn=True)
    except NoLegalPairingError:
        return None


def with_alteration_marks(section: Section, draft: Draft) -> Draft:
    """Return the draft, marked by whether the arbiter or the wishes have changed the round."""
    own = due(section)
    return draft._replace(
        by_hand=not _is_same(draft.pairing, own), by_wish=own is not None and not own.is_pure
    )


def _is_same(pairing: Pairing, other: Steered | None) -> bool:
    """Return whether both have the same games and bye, in whatever order."""
    if other is None or pairing.bye != other.pairing.bye:
        return False
    return {(board.white, board.black) for board in pairing.boards} == {
        (board.white, board.black) for board in other.pairing.boards
    }


def remarks(
    entrants: Tournament, breaches: Sequence[Verdict], dropped: Sequence[Seat]
) -> list[str]:
    """Return a draft's notes on the rules that it breaks, and on who meets against a wish."""
    notes: list[str] = [
        Message("draft-breaks-rule", "This breaks a rule: {rule}", rule=breach.text)
        for breach in breaches
    ]
    if len(notes) > _MOST_NOTED + 1:
        more = Message(
            "draft-breaks-more-rules",
            "Rules are broken {count} more times.",
            count=len(notes) - _MOST_NOTED,
        )
        notes[_MOST_NOTED:] = [more]
    if len(dropped) == 1:
        notes.append(met_against_wish(entrants, dropped[0]))
    elif dropped:
        notes.append(
            Message(
                "boards-against-wish",
                "On {count} boards, players could not be kept apart. These boards are marked.",
                count=len(dropped),
            )
        )
    return notes


def met_against_wish(entrants: Tournament, seat: Seat) -> str:
    """Return the note that these two meet, though they were to be kept apart."""
    return Message(
        "meet-against-wish",
        "{names} are paired with each other, although you asked to keep them apart.",
        names=some_of(seat, entrants.named),
    )


def basis(section: Section) -> str:
    """Return a digest of what every system reads, and then one of what only this one reads."""
    entrants = section.tournament.entrants
    own_inputs = engine_of(entrants).inputs(entrants)
    return _common_basis(section) + (_digest(own_inputs) if own_inputs else "")


def _common_basis(section: Section) -> str:
    """Return a digest of what can change any system's next round. A later bye cannot.

    Drafts are stored with it, so to digest other values would make all of them stale.
    """
    event = section.tournament
    entrants, number = event.entrants, event.rounds_paired + 1
    by_whom = any(isinstance(wish, str) for wish in section.apart)
    parts = [
        [
            (player.id, player.rating, by_whom and (player.club, player.federation))
            for player in entrants.players
        ],
        entrants.to_be_paired(number),
        [
            (
                sorted([(game.white, game.black, game.result.value) for game in this_round.games]),
                _byes(this_round.byes),
            )
            for this_round in entrants.rounds[:number]
        ],
        [bool(entrants.unfinished(earlier)) for earlier in range(1, number)],
        event.team_rules and (event.team_rules, event.team_scores()),
        [getattr(entrants, name) for name in _SETTINGS],
        (section.spare, section.apart, section.apart_until),
        *event.options,
    ]
    return _digest(parts)


def _digest(values: object) -> str:
    return sha256(repr(values).encode()).hexdigest()[:16]


def _byes(byes: Iterable[tuple[PlayerId, ByeKind]]) -> list[tuple[PlayerId, str]]:
    return sorted([(player, kind.value) for player, kind in byes])


def is_stale(section: Section) -> bool:
    """Return whether the section has a draft that it would no longer be given."""
    draft = section.draft
    if draft is None or draft.basis == basis(section):
        return False
    if not draft.basis.startswith(_common_basis(section)):
        return True
    # Only the system's own inputs differ, as after a mended name. That may have moved nobody.
    return not draft.by_hand and not _is_same(draft.pairing, due(section))


def is_manual(section: Section) -> bool:
    """Return whether the arbiter has altered the draft, or pinned any of it."""
    draft = section.draft
    return draft is not None and (draft.by_hand or bool(draft.pins) or draft.pinned_bye is not None)
