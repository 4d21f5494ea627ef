"""FIDE mode's checks of results, adjournments, byes and corrections."""

from collections import Counter
from fractions import Fraction

from upfloat.desk.fide.change import Edit, Found, SectionChange, name_seating
from upfloat.desk.players import entry_list, states
from upfloat.desk.results import late
from upfloat.desk.rounds import roll_call
from upfloat.messages import some_of
from upfloat.model import ByeKind, PlayerId, Result, Tournament
from upfloat.model.matches import is_second_game
from upfloat.model.round import UNFINISHED

_ASKED = (ByeKind.HALF_POINT, ByeKind.FULL_POINT)


def _is_allowed(change: SectionChange, edit: Edit) -> bool:
    """Return whether the edit is allowed even in a closed round.

    An open game may always end, and its result can then be corrected like a new one.
    """
    if edit.player and late.is_fresh(change.before, edit.round, edit.player):
        return True
    return edit.old in UNFINISHED and edit.new != Result.PENDING


def closed_rounds(change: SectionChange) -> Found:
    """Return the closed rounds that are changed. A late entry may score for what it missed."""
    edited = {edit.round for edit in change.results if not _is_allowed(change, edit)}
    edited.update(
        change.reseated, change.relined, range(change.paired + 1, change.old.rounds_paired + 1)
    )
    edited.update(number for number, _player in _rebooked(change))
    edited.update(max(1, number) for number, _player in _adjusted(change) if change.paired)
    return [{"round": number} for number in sorted(edited) if late.is_closed(change.before, number)]


def corrected(change: SectionChange) -> Found:
    """Return the results that are replaced by others."""
    edits = (edit for edit in change.results if edit.old not in UNFINISHED)
    return [edit.params for edit in edits if edit.new not in UNFINISHED]


def cleared(change: SectionChange) -> Found:
    """Return the results that are taken away."""
    return [
        edit.params
        for edit in change.results
        if edit.old not in UNFINISHED and edit.new in UNFINISHED
    ]


def record_corrected(change: SectionChange) -> Found:
    """Yield the rounds whose record of who played whom is corrected."""
    for number, (gone, made) in change.reseated.items():
        if not change.is_by_hand(number):
            old, new = (
                name_seating(change.old.entrants, gone),
                name_seating(change.new.entrants, made),
            )
            yield {"round": number, "old": old, "new": new}
    for number, (gone, made) in change.relined.items():
        yield {
            "round": number,
            "old": name_seating(change.old, gone),
            "new": name_seating(change.new, made),
        }


def _rerated(change: SectionChange, is_rated: bool) -> Found:
    """Yield the games of earlier rounds that are now marked as rated, or as not rated.

    In the round being played, that is part of entering the result.
    """
    for number in (number for number in change.rounds if number < change.paired):
        was = {(game.white, game.black): game.rated for game in change.old.round(number).games}
        for game in change.new.round(number).games:
            if game.rated == is_rated and was.get((game.white, game.black), is_rated) != is_rated:
                yield {
                    "round": number,
                    "names": some_of((game.white, game.black), change.new.named),
                }


def rated(change: SectionChange) -> Found:
    """Return the games of earlier rounds that now count for rating."""
    return _rerated(change, True)


def not_rated(change: SectionChange) -> Found:
    """Return the games of earlier rounds that no longer count for rating."""
    return _rerated(change, False)


def for_rating_only(change: SectionChange) -> Found:
    """Yield each game that is corrected for rating only."""
    old = late.contrasts(change.before)
    for number, recorded, played in late.contrasts(change.after):
        if (number, recorded, played) not in old:
            yield {"round": number, "game": recorded, "played": played}


def correction_withdrawn(change: SectionChange) -> Found:
    """Yield each game whose correction for rating only is withdrawn."""
    kept = {(number, recorded) for number, recorded, _played in late.contrasts(change.after)}
    for number, recorded, _played in late.contrasts(change.before):
        if (number, recorded) not in kept:
            yield {"round": number, "game": recorded}


def _adjusted(change: SectionChange) -> list[tuple[int, PlayerId]]:
    changed = [
        (adjustment.round, adjustment.player)
        for adjustment in {*change.old.adjustments} ^ {*change.new.adjustments}
    ]
    teams = {*change.old.team_adjustments} ^ {*change.new.team_adjustments}
    changed += [(adjustment.round, adjustment.team) for adjustment in teams]
    known = {player.id for player in change.new.entrants.players}
    return sorted({(number, entrant) for number, entrant in changed if entrant in known})


def adjusted(change: SectionChange) -> Found:
    """Yield the bonuses and penalties that change once round 1 is paired."""
    for number, player in _adjusted(change) if change.paired else ():
        both = states.adjustments_of(change.new, player).get(number, (Fraction(0),) * 2)
        points = both if change.new.team_rules else both[0]
        yield {"round": number, "name": change.new.entrants.named(player), "points": points}


def _adjournments(change: SectionChange) -> list[Edit]:
    return [
        edit
        for edit in change.results
        if edit.old == Result.PENDING and edit.new == Result.ADJOURNED
    ]


def _is_pairing(change: SectionChange) -> bool:
    return change.after.draft not in (None, change.before.draft)


def adjourned(change: SectionChange) -> Found:
    """Return the games that the arbiter adjourns."""
    return [] if _is_pairing(change) else [edit.params for edit in _adjournments(change)]


def adjourned_by_pairing(change: SectionChange) -> Found:
    """Return the games that are adjourned because the next round is paired."""
    return [edit.params for edit in _adjournments(change)] if _is_pairing(change) else []


def resumed(change: SectionChange) -> Found:
    """Return the adjourned games that end other than in a draw."""
    edits = (edit for edit in change.results if edit.old == Result.ADJOURNED)
    return [edit.params for edit in edits if edit.new != Result.DRAW]


def paired_past(change: SectionChange) -> Found:
    """Yield the games of earlier rounds that are still open when a new draft is made."""
    if change.before.draft or not change.after.draft or change.old.rounds_paired > change.paired:
        return
    for board in roll_call.open_boards(change.after):
        if board.round < change.paired:
            names = some_of((board.white, board.black), change.new.entrants.named)
            yield {"round": board.round, "names": names, "next": change.paired + 1}


def _byes(event: Tournament, kind: ByeKind) -> set[tuple[int, PlayerId]]:
    """Return the round and entrant of each bye of this kind. A Double Swiss match has one."""
    return {
        (number, bye.player)
        for number, round_ in enumerate(event.rounds, 1)
        for bye in (round_.team_byes if event.team_rules else round_.byes)
        if bye.kind is kind and not is_second_game(event.system, number)
    }


def _rebooked(change: SectionChange) -> list[tuple[int, PlayerId]]:
    """Return the changed byes of published rounds, except a late entry's who is not yet paired."""
    changed = {
        booking for kind in _ASKED for booking in _byes(change.old, kind) ^ _byes(change.new, kind)
    }
    past = sorted((number, player) for number, player in changed if number <= change.paired)
    played = entry_list.who_played(change.old.entrants) if past else set()
    for number, player in past:
        both = (event.entrants.players for event in (change.old, change.new))
        if all(
            any(entrant.id == player and entrant.takes_part_in(number) for entrant in field)
            for field in both
        ):
            played.add(player)
    return [(number, player) for number, player in past if player in played]


def rebooked(change: SectionChange) -> Found:
    """Yield the requested byes that are corrected in published rounds."""
    for number, player in _rebooked(change):
        if number not in change.reseated:
            yield {"round": number, "name": change.old.entrants.named(player)}


def _bye_params(change: SectionChange, byes: set[tuple[int, PlayerId]]) -> Found:
    return [
        {"round": number, "name": change.new.entrants.named(player)}
        for number, player in sorted(byes)
    ]


def second_half_bye(change: SectionChange) -> Found:
    """Yield the entrants who get a further half-point bye."""
    old, new = (_byes(event, ByeKind.HALF_POINT) for event in (change.old, change.new))
    counts = Counter(player for _number, player in new)
    for player in sorted({player for _number, player in new - old if counts[player] > 1}):
        rounds = tuple(number for number, holder in sorted(new) if holder == player)
        yield {"name": change.new.entrants.named(player), "rounds": rounds}


def barred_half_bye(change: SectionChange) -> Found:
    """Return the half-point byes of entrants barred from them. One already taken stays."""
    old, new = (_byes(event, ByeKind.HALF_POINT) for event in (change.old, change.new))
    barred = {(number, player) for number, player in new if player in change.after.no_half_byes}
    coming = {(number, player) for number, player in barred if number > change.paired}
    return _bye_params(change, (barred - old) | coming)


def full_point_bye(change: SectionChange) -> Found:
    """Return the full-point byes that are given."""
    old, new = (_byes(event, ByeKind.FULL_POINT) for event in (change.old, change.new))
    return _bye_params(change, new - old)


def full_point_bye_cancelled(change: SectionChange) -> Found:
    """Return the full-point byes that are cancelled."""
    old, new = (_byes(event, ByeKind.FULL_POINT) for event in (change.old, change.new))
    entrants = change.old.entrants
    return [
        {"round": number, "name": entrants.named(player)} for number, player in sorted(old - new)
    ]
