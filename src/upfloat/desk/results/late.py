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
from upfloat.model.player import name_of
from upfloat.model.points import show_points

Timing = Literal["in time", "next stands", "rewritten", "rating only"]  # not prose
_Name = Callable[[Tournament, PlayerId], str]


def sign(result: str) -> str:
    """Return a result for use in a sentence, where a forfeit's code would read as punctuation."""
    return {"+-": "1F-0F", "-+": "0F-1F", "--": "0F-0F"}.get(result, result)


def stated(match: Match) -> str:
    """Return a match's own score or forfeit as it is typed, or "" if it has neither."""
    return match.forfeit or "-".join(map(show_points, match.score or ()))


def next_pairing(event: Tournament, number: int) -> int:
    """Return the first round that is paired from this one.

    The Double Swiss pairs two rounds at a time.
    """
    step = games_a_match(event.system)
    return -(-number // step) * step + 1


def timing(section: Section, number: int) -> Timing:
    """Return what a correction to this round does now. Only a Swiss is paired from results."""
    event = section.tournament
    following, paired = next_pairing(event, number), event.rounds_paired
    if following > paired or not is_swiss(event):
        return "in time"  # not prose
    last = next_pairing(event, following) - 1
    is_open = any(game.result is Result.PENDING for game in event.entrants.unfinished(last))
    if paired < last or (paired == last and is_open):
        return "next stands"  # not prose
    return "rating only" if mode.is_on(section) else "rewritten"  # not prose


def is_closed(section: Section, number: int) -> bool:
    """Return whether a round can be corrected only for rating.

    Taking rounds back does not open the old ones again.
    """
    event = section.tournament
    second = next_pairing(event, next_pairing(event, number))
    is_old = is_swiss(event) and second <= mode.furthest_round(section)
    is_too_late = timing(section, number) == "rating only"  # not prose
    return mode.is_on(section) and (is_old or is_too_late)


def with_resumed(section: Section, number: int, players: tuple[PlayerId, PlayerId]) -> Section:
    """Return the section with a record of when an open game got its result, if that is late."""
    paired = section.tournament.rounds_paired
    if not mode.is_on(section) or next_pairing(section.tournament, number) > paired:
        return section
    new = {max(section.resumed, default=0) + 1: Resumed(number, players, paired)}
    return section._replace(resumed={**section.resumed, **new})


def is_fresh(section: Section, number: int, player: PlayerId) -> bool:
    """Return whether this game's result came so late that a correction is still in time."""
    own = (
        resumed
        for resumed in section.resumed.values()
        if resumed.round == number and player in resumed.players
    )
    is_in_time = any(not is_closed(section, resumed.entered_in) for resumed in own)
    return is_in_time and (number, player) not in corrected_games(section)


def with_late_corrections(section: Section) -> Tournament:
    """Return the tournament as it was really played. Pairings and standings never see it."""
    if not section.late_corrections:
        return section.tournament
    rated_as = RatedAs(corrections=section.late_corrections)
    return as_played(section.tournament.replace(rated_as=rated_as))


def lapsed(section: Section) -> list[int]:
    """Return the rounds whose late corrections no longer fit, since their boards have changed."""
    found = []
    for correction in section.late_corrections:
        try:
            corrected(section.tournament, correction)
        except InputError:
            found.append(correction.round)
    return found


def of_round(section: Section, number: int) -> LateCorrection:
    """Return the late correction of a round, which is empty if it has none."""
    kept = (correction for correction in section.late_corrections if correction.round == number)
    return next(kept, LateCorrection(number))


def _differing_games(recorded: Round, truth: Round) -> tuple[tuple[Game, ...], tuple[Game, ...]]:
    """Return the games that only the record has, and those that only the true round has."""
    same = set(recorded.games) & set(truth.games)
    return (
        tuple(game for game in recorded.games if game not in same),
        tuple(game for game in truth.games if game not in same),
    )


def with_truth(section: Section, number: int, truth: Round) -> Section:
    """Return the section with a new late correction: how the true round differs from its record."""
    this_round = section.tournament.round(number)
    matches = tuple(match for match in truth.matches if match not in this_round.matches)
    old_games, new_games = _differing_games(this_round, truth)
    new = LateCorrection(number, old_games, new_games, matches, truth.byes if matches else ())
    kept = [correction for correction in section.late_corrections if correction.round != number]
    if new != LateCorrection(number):
        kept.append(new)
    return section._replace(
        late_corrections=tuple(sorted(kept, key=lambda correction: correction.round))
    )


def corrected_games(section: Section) -> set[tuple[int, PlayerId]]:
    """Return the round and player of each game that is rated otherwise than it is recorded."""
    return {
        (correction.round, player)
        for correction in section.late_corrections
        for game in (*correction.recorded, *correction.games)
        for player in (game.white, game.black)
    }


def lines(section: Section) -> list[str]:
    """Return a sentence for each late correction, for a TRF's comments and for footers."""
    return [
        Message(
            "corrected-for-rating-only",
            "Round {round}, for rating only (C.04.2 4.3): recorded {old}; played {new}.",
            round=number,
            old=old,
            new=new,
        )
        for number, old, new in contrasts(section, _name_in_comment)
    ]


def _name_in_comment(event: Tournament, player: PlayerId) -> str:
    """Return the pairing number and the name, as the comments of a TRF have them."""
    number, name = event.number(player), name_of(event.player(player))
    return f"{number} ({name})" if name else str(number)


def contrasts(
    section: Section, name: _Name = Tournament.named, half: str = "1/2"
) -> list[tuple[int, str, str]]:
    """Return the round, the record and the truth of each corrected game or match.

    `half` is how half a point is written in a game's result.
    """
    stale = lapsed(section)
    return [
        (correction.round, old, new)
        for correction in section.late_corrections
        if correction.round not in stale
        for old, new in _contrasts(section.tournament, correction, name, half)
    ]


def _outcome(match: Match) -> tuple[object, ...]:
    return match.white, match.black, match.score, match.forfeit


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

    this_round = event.round(correction.round)
    truth = corrected(event, correction).round(correction.round)
    old, new = (map(game_text, games) for games in _differing_games(this_round, truth))
    yield from zip_longest(old, new, fillvalue=Message("name-no-game", "no game"))
    for was, real in zip(this_round.matches, truth.matches, strict=True):
        if _outcome(was) != _outcome(real):
            yield match_text(was), match_text(real)
