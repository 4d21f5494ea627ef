"""Corrections by their timing (C.04.2 4.3), and the event as it is to be rated."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import Literal

from upfloat.desk.event import Section, is_swiss
from upfloat.desk.fide import mode
from upfloat.desk.records.ties import Resumed
from upfloat.errors import InputError
from upfloat.messages import Message, template
from upfloat.model import Game, LateCorrection, Match, PlayerId, RatedAs, Result, Round, Tournament
from upfloat.model.corrections import as_played, corrected
from upfloat.model.matches import games_a_match
from upfloat.model.points import show_points

Timing = Literal["in time", "next stands", "rewritten", "rating only"]  # not prose
_Name = Callable[[Tournament, PlayerId], str]


def sign(result: str) -> str:
    """In a sentence, where a forfeit's own code would read as punctuation."""
    return {"+-": "1F-0F", "-+": "0F-1F", "--": "0F-0F"}.get(result, result)


def stated(match: Match) -> str:
    """Its own score or forfeit, as a result is typed. Empty if it has neither."""
    return match.forfeit or "-".join(map(show_points, match.score or ()))


def next_pairing(event: Tournament, number: int) -> int:
    """The first round that is paired from this one. The Double Swiss pairs two at a time."""
    step = games_a_match(event.system)
    return -(-number // step) * step + 1


def timing(section: Section, number: int) -> Timing:
    """What a correction to this round does now. Only a Swiss is paired from its results."""
    event = section.tournament
    following, paired = next_pairing(event, number), event.rounds_paired
    if following > paired or not is_swiss(event):
        return "in time"  # not prose
    last = next_pairing(event, following) - 1
    is_open = any(it.result is Result.PENDING for it in event.entrants.unfinished(last))
    if paired < last or (paired == last and is_open):
        return "next stands"  # not prose
    return "rating only" if mode.is_on(section) else "rewritten"  # not prose


def is_closed(section: Section, number: int) -> bool:
    """To all but corrections for rating. Taking rounds back does not open the old ones again."""
    event = section.tournament
    second = next_pairing(event, next_pairing(event, number))
    is_old = is_swiss(event) and second <= mode.furthest_round(section)
    is_too_late = timing(section, number) == "rating only"  # not prose
    return mode.is_on(section) and (is_old or is_too_late)


def with_resumed(section: Section, number: int, players: tuple[PlayerId, PlayerId]) -> Section:
    """Notes when an open game got its result, if that is after its own round."""
    paired = section.tournament.rounds_paired
    if not mode.is_on(section) or next_pairing(section.tournament, number) > paired:
        return section
    new = {max(section.resumed, default=0) + 1: Resumed(number, players, paired)}
    return section._replace(resumed={**section.resumed, **new})


def is_fresh(section: Section, number: int, player: PlayerId) -> bool:
    """Whether this game's result came so late that a correction is still in time."""
    own = (it for it in section.resumed.values() if it.round == number and player in it.players)
    is_in_time = any(not is_closed(section, it.entered_in) for it in own)
    return is_in_time and (number, player) not in marked(section)


def as_rated(section: Section) -> Tournament:
    """The tournament as it was really played. Pairings and standings never see it."""
    if not section.late_corrections:
        return section.tournament
    rated_as = RatedAs(corrections=section.late_corrections)
    return as_played(section.tournament.replace(rated_as=rated_as))


def lapsed(section: Section) -> list[int]:
    """The rounds whose late corrections no longer fit, since their boards have been changed."""
    found = []
    for correction in section.late_corrections:
        try:
            corrected(section.tournament, correction)
        except InputError:
            found.append(correction.round)
    return found


def of_round(section: Section, number: int) -> LateCorrection:
    kept = (it for it in section.late_corrections if it.round == number)
    return next(kept, LateCorrection(number))


def with_truth(section: Section, number: int, truth: Round) -> Section:
    """Keeps how that round differs from its record, in place of what was kept of it."""
    held = section.tournament.round(number)
    matches = tuple(match for match in truth.matches if match not in held.matches)
    new = LateCorrection(
        number,
        tuple(game for game in held.games if game not in truth.games),
        tuple(game for game in truth.games if game not in held.games),
        matches,
        truth.byes if matches else (),
    )
    kept = [it for it in section.late_corrections if it.round != number]
    if new != LateCorrection(number):
        kept.append(new)
    return section._replace(late_corrections=tuple(sorted(kept, key=lambda it: it.round)))


def marked(section: Section) -> set[tuple[int, PlayerId]]:
    """The round and player of each game that is rated otherwise than it is recorded."""
    return {
        (it.round, player)
        for it in section.late_corrections
        for game in (*it.recorded, *it.games)
        for player in game[:2]
    }


def lines(section: Section) -> list[str]:
    """A sentence for each, in English and with pairing numbers, for a TRF's comments."""
    return [  # not prose
        f"Round {number}, for rating only (C.04.2 4.3): recorded {old}; played {new}."
        for number, old, new in contrasts(section, _name_in_comment)
    ]


def _name_in_comment(event: Tournament, player: PlayerId) -> str:
    """Return the pairing number and the name, as the comments of a TRF have them."""
    return event.label(player)


def contrasts(
    section: Section, name: _Name = Tournament.named, half: str = "1/2"
) -> list[tuple[int, str, str]]:
    """The round, the record and the truth of each game or match."""
    stale = lapsed(section)
    return [
        (it.round, old, new)
        for it in section.late_corrections
        if it.round not in stale
        for old, new in _contrasts(section.tournament, it, name, half)
    ]


def _contrasts(
    event: Tournament, correction: LateCorrection, name: _Name, half: str
) -> Iterator[tuple[str, str]]:
    def game_text(game: Game) -> Message:
        text = template("{white} {result} {black}")
        if not game.rated:
            text = template("{white} {result} {black} (not rated)")
        white, black = name(event, game.white), name(event, game.black)
        result = sign(game.result).replace("1/2", half)
        return Message("name-game", text, white=white, result=str(result), black=black)

    def match_text(match: Match) -> Message:
        score = stated(match)
        text = template("{white} {score} {black}") if score else template("{white} against {black}")
        white, black = name(event.entrants, match.white), name(event.entrants, match.black)
        return Message("name-match", text, white=white, score=score, black=black)

    held = event.round(correction.round)
    truth = corrected(event, correction).round(correction.round)
    old = [game_text(game) for game in held.games if game not in truth.games]
    new = [game_text(game) for game in truth.games if game not in held.games]
    yield from zip_longest(old, new, fillvalue=Message("name-no-game", "no game"))
    for was, real in zip(held.matches, truth.matches, strict=True):
        if was[:4] != real[:4]:
            yield match_text(was), match_text(real)
