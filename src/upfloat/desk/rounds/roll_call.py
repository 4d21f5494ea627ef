"""Accounting for everyone before a round is paired, and what it still waits for."""

from contextlib import suppress
from typing import NamedTuple

from upfloat.desk.event import Seat, Section
from upfloat.desk.players import attendance
from upfloat.desk.rounds import drafts
from upfloat.errors import InputError
from upfloat.language import _, render
from upfloat.model import ByeKind, PlayerId, Result, Tournament
from upfloat.model.matches import games_a_match
from upfloat.model.round import UNFINISHED
from upfloat.pairing import idle
from upfloat.schedules.berger import known_rounds
from upfloat.schedules.knockout import KnockoutBracket, is_won
from upfloat.systems import pair


class OpenBoard(NamedTuple):
    """A game, or a match, that has no result."""

    round: int
    table: int
    white: PlayerId
    black: PlayerId
    is_postponed: bool
    blocks: bool
    """A postponed one is paired as a draw (C.04.2 3.1), but a knockout needs its winner."""


class Attendance(NamedTuple):
    """Who plays the next round. `playing` and the groups of `out` have each player once."""

    playing: list[PlayerId]
    out: dict[str, list[PlayerId]]
    """The entrants who do not play, by the label of the reason."""
    late: list[PlayerId]
    """The entrants in `playing` who enter with this round."""
    no_shows: list[PlayerId]
    """The entrants in `playing` who lost the last round by forfeit, and were not seen since."""
    unseen: list[PlayerId]
    """The entrants in `playing` who have not checked in, if anybody has for this round."""


def last_round(event: Tournament) -> int | None:
    """Return the number of the last round, or None if that is open."""
    if event.spec.is_knockout:
        return None
    return known_rounds(event)


def title(event: Tournament, number: int) -> str:
    """Return a round's heading, such as "Round 3 of 7"."""
    last = last_round(event)
    if games_a_match(event.system) == 1:
        text = _("Round {round} of {last}") if last else _("Round {round}")
        return text.format(round=number, last=last)
    text = _("Round {round}: match {match}, game {game}")
    return text.format(round=number, match=(number + 1) // 2, game=2 - number % 2)


def current_round(section: Section) -> int:
    """Return the round of the draft, or else the last that is published."""
    paired = section.tournament.rounds_paired
    return paired + 1 if not paired or (section.draft and not is_over(section)) else paired


def latest_round(section: Section) -> int:
    """Return the next round to be paired, or the last if none is to come."""
    paired = section.tournament.rounds_paired
    return paired if section.is_finished or is_over(section) else paired + 1


def is_over(section: Section) -> bool:
    """Return whether no round is left to pair."""
    entrants = section.tournament.entrants
    if (last := last_round(entrants)) is not None:
        return entrants.rounds_paired >= last
    return is_won(entrants) and not tied_knockout_matches(entrants)


def open_boards(section: Section) -> list[OpenBoard]:
    """Return the games or matches of all rounds that have no result."""
    entrants, found = section.tournament.entrants, []
    for number in range(1, entrants.rounds_paired + 1):
        if games := entrants.unfinished(number):
            whites = (game.white for game in entrants.round(number).games)
            table = dict(zip(whites, section.tables(number), strict=True))
            for white, black, result, *_rest in games:
                is_postponed = result is Result.ADJOURNED
                blocks = not is_postponed or entrants.spec.is_knockout
                found.append(OpenBoard(number, table[white], white, black, is_postponed, blocks))
    return found


def tied_knockout_matches(entrants: Tournament) -> list[Seat]:
    """Return the knockout matches that have been played without a winner."""
    if not entrants.spec.is_knockout or len(entrants.players) < 2:
        return []
    bracket = KnockoutBracket(entrants, entrants.rounds_paired)
    return [
        (match.games[0].white, match.games[0].black)
        for match in (*bracket.stages[-1], bracket.third_place)
        if match and match.games and match.winner is None
        if all(game.result not in UNFINISHED for game in match.games)
    ]


def bye_words(kind: ByeKind) -> str:
    """Return the label for a kind of bye."""
    return {
        ByeKind.PAIRING_ALLOCATED: _("Bye"),
        ByeKind.FULL_POINT: _("Full-point bye"),
        ByeKind.HALF_POINT: _("Half-point bye"),
        ByeKind.ZERO_POINT: _("Absent"),
    }[kind]


def idle_words(why: str) -> str:
    """Return the label for a reason from `Pairing.idle`."""
    labels = {
        idle.KNOCKED_OUT.code: _("Knocked out"),
        idle.IS_THROUGH.code: _("Through to the next stage"),
        idle.WALKOVER.code: _("Through to the next stage"),
        idle.OPPONENT_ABSENT.code: _("Opponent is absent"),
        idle.RESTS.code: _("Rests this round"),
        idle.WINS_BY_FORFEIT.code: _("Wins by forfeit"),
    }
    text = render(why)
    return labels.get(idle.code_of(why), text[:1].upper() + text[1:])


def excused(entrants: Tournament, number: int, spare: PlayerId | None) -> dict[PlayerId, str]:
    """Return whoever has a bye in this round or is not in it, with the reason."""
    byes, found = dict(entrants.round(number).byes), {}
    words = {kind: bye_words(kind) for kind in ByeKind}
    for player in entrants.players:
        kind = byes.get(player.id)
        if kind is ByeKind.ZERO_POINT and player.id == spare:
            found[player.id] = _("Spare player, not needed")
        elif not player.takes_part_in(number) and kind in (None, ByeKind.ZERO_POINT):
            found[player.id] = _("Enters later") if number < player.first_round else _("Withdrawn")
        elif kind:
            found[player.id] = words[kind]
    return found


def next_round_attendance(section: Section) -> Attendance:
    """Return who plays the next round, who does not, and who should be looked for."""
    entrants = drafts.position(section).entrants
    number = entrants.rounds_paired + 1
    reasons = excused(entrants, number, drafts.resting(section))
    if drafts.is_scheduled(entrants, number):
        with suppress(InputError):  # which pairing will tell
            pairing = pair(entrants, adjourn=True)
            reasons |= {player: idle_words(why) for player, why in pairing.idle}
            if pairing.bye is not None:
                reasons[pairing.bye] = bye_words(ByeKind.PAIRING_ALLOCATED)
    out: dict[str, list[PlayerId]] = {}
    for player, reason in reasons.items():
        out.setdefault(reason, []).append(player)
    playing = [player for player in entrants.players if player.id not in reasons]
    unseen = [player.id for player in playing if section.checked_in.get(player.id, 0) < number]
    forfeited = attendance.no_shows(entrants)
    return Attendance(
        [player.id for player in playing],
        out,
        [player.id for player in playing if player.first_round == number > 1],
        [player for player in unseen if player in forfeited],
        unseen if attendance.is_checking_in(section) else [],
    )
