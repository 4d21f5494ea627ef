"""The policy's tests of results, adjournments, byes and corrections."""

from collections import Counter
from fractions import Fraction

from upfloat.desk.fide.change import Change, Edit, Found, in_words
from upfloat.desk.players import entry_list, states
from upfloat.desk.results import late
from upfloat.desk.rounds import roll_call
from upfloat.explaining import words
from upfloat.language import _
from upfloat.model import ByeKind, PlayerId, Result, Tournament
from upfloat.model.matches import is_second_game
from upfloat.model.points import show_points
from upfloat.model.round import UNFINISHED

_ASKED = (ByeKind.HALF_POINT, ByeKind.FULL_POINT)


def _is_allowed(change: Change, edit: Edit) -> bool:
    """An open game may always end, and its result is then as new as the day it is entered."""
    if edit.player and late.is_fresh(change.before, edit.round, edit.player):
        return True
    return edit.old in UNFINISHED and edit.new != Result.PENDING


def closed_rounds(change: Change) -> Found:
    """A late entry may always score for what it missed."""
    edited = {it.round for it in change.results if not _is_allowed(change, it)}
    edited.update(
        change.reseated, change.relined, range(change.paired + 1, change.old.rounds_paired + 1)
    )
    edited.update(number for number, _player in _rebooked(change))
    edited.update(max(1, number) for number, _player in _adjusted(change) if change.paired)
    return [{"round": it} for it in sorted(edited) if late.is_closed(change.before, it)]


def corrected(change: Change) -> Found:
    edits = (it for it in change.results if it.old not in UNFINISHED)
    return [it.told for it in edits if it.new not in UNFINISHED]


def cleared(change: Change) -> Found:
    return [it.told for it in change.results if it.old not in UNFINISHED and it.new in UNFINISHED]


def record_corrected(change: Change) -> Found:
    for number, (gone, made) in change.reseated.items():
        if not change.is_by_hand(number):
            old, new = in_words(change.old.entrants, gone), in_words(change.new.entrants, made)
            yield {"round": number, "old": old, "new": new}
    for number, (gone, made) in change.relined.items():
        yield {
            "round": number,
            "old": in_words(change.old, gone),
            "new": in_words(change.new, made),
        }


def rated(change: Change) -> Found:
    """In the round being played, that is part of entering the result."""
    for number in (it for it in change.rounds if it < change.paired):
        was = {game[:2]: game.rated for game in change.old.round(number).games}
        for game in change.new.round(number).games:
            if was.get(game[:2], game.rated) != game.rated:
                state = _("is to be rated") if game.rated else _("is not to be rated")
                yield {"round": number, "names": words.names(change.new, game[:2]), "state": state}


def for_rating_only(change: Change) -> Found:
    """Yield each game that is corrected for rating only, or whose correction is withdrawn."""
    old, new = late.contrasts(change.before), late.contrasts(change.after)
    still_corrected = {(number, recorded) for number, recorded, _played in new}
    for number, recorded, played in new:
        if (number, recorded, played) not in old:
            state = _("is corrected to {played}").format(played=played)
            yield {"round": number, "game": recorded, "state": state}
    for number, recorded, _played in old:
        if (number, recorded) not in still_corrected:
            yield {"round": number, "game": recorded, "state": _("is no longer corrected")}


def _adjusted(change: Change) -> list[tuple[int, PlayerId]]:
    changed = [
        (it.round, it.player) for it in {*change.old.adjustments} ^ {*change.new.adjustments}
    ]
    teams = {*change.old.team_adjustments} ^ {*change.new.team_adjustments}
    changed += [(it.round, it.team) for it in teams]
    known = {it.id for it in change.new.entrants.players}
    return sorted({it for it in changed if it[1] in known})


def adjusted(change: Change) -> Found:
    for number, player in _adjusted(change) if change.paired else ():
        both = states.adjustments_of(change.new, player).get(number, (Fraction(0),) * 2)
        points = " and ".join(map(show_points, both[: 2 if change.new.team_rules else 1]))
        yield {"round": number, "name": words.name(change.new.entrants, player), "points": points}


def _adjournments(change: Change) -> list[Edit]:
    return [it for it in change.results if it.old == Result.PENDING and it.new == Result.ADJOURNED]


def _is_pairing(change: Change) -> bool:
    return change.after.draft not in (None, change.before.draft)


def adjourned(change: Change) -> Found:
    return [] if _is_pairing(change) else [it.told for it in _adjournments(change)]


def adjourned_by_pairing(change: Change) -> Found:
    return [it.told for it in _adjournments(change)] if _is_pairing(change) else []


def resumed(change: Change) -> Found:
    edits = (it for it in change.results if it.old == Result.ADJOURNED)
    return [it.told for it in edits if it.new != Result.DRAW]


def paired_past(change: Change) -> Found:
    if change.before.draft or not change.after.draft or change.old.rounds_paired > change.paired:
        return
    for board in roll_call.open_boards(change.after):
        if board.round < change.paired:
            names = words.names(change.new.entrants, (board.white, board.black))
            yield {"round": board.round, "names": names, "next": change.paired + 1}


def _byes(event: Tournament, kind: ByeKind) -> set[tuple[int, PlayerId]]:
    """In the Double Swiss, one for a match."""
    return {
        (number, bye.player)
        for number, held in enumerate(event.rounds, 1)
        for bye in (held.team_byes if event.team_rules else held.byes)
        if bye.kind is kind and not is_second_game(event.system, number)
    }


def _rebooked(change: Change) -> list[tuple[int, PlayerId]]:
    """The byes of published rounds that change, but for a late entry who is not paired yet."""
    changed = {it for kind in _ASKED for it in _byes(change.old, kind) ^ _byes(change.new, kind)}
    past = sorted(it for it in changed if it[0] <= change.paired)
    played = entry_list.who_played(change.old.entrants) if past else set()
    for number, player in past:
        both = (it.entrants.players for it in (change.old, change.new))
        if all(any(it.id == player and it.takes_part_in(number) for it in each) for each in both):
            played.add(player)
    return [it for it in past if it[1] in played]


def rebooked(change: Change) -> Found:
    for number, player in _rebooked(change):
        if number not in change.reseated:
            yield {"round": number, "name": words.name(change.old.entrants, player)}


def _told(change: Change, byes: set[tuple[int, PlayerId]]) -> Found:
    return [{"round": n, "name": words.name(change.new.entrants, it)} for n, it in sorted(byes)]


def second_half_bye(change: Change) -> Found:
    old, new = (_byes(it, ByeKind.HALF_POINT) for it in (change.old, change.new))
    counts = Counter(player for _number, player in new)
    for player in sorted({player for _number, player in new - old if counts[player] > 1}):
        rounds = ", ".join(str(number) for number, each in sorted(new) if each == player)
        yield {"name": words.name(change.new.entrants, player), "rounds": rounds}


def barred_half_bye(change: Change) -> Found:
    """One that was taken before the mark was made stays."""
    old, new = (_byes(it, ByeKind.HALF_POINT) for it in (change.old, change.new))
    barred = {it for it in new if it[1] in change.after.no_half_byes}
    return _told(change, {it for it in barred if it not in old or it[0] > change.paired})


def full_point_bye(change: Change) -> Found:
    old, new = (_byes(it, ByeKind.FULL_POINT) for it in (change.old, change.new))
    return _told(change, new - old)


def full_point_bye_cancelled(change: Change) -> Found:
    old, new = (_byes(it, ByeKind.FULL_POINT) for it in (change.old, change.new))
    entrants = change.old.entrants
    return [{"round": n, "name": words.name(entrants, it)} for n, it in sorted(old - new)]
