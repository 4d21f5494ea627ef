"""What makes a tournament sound. A `Tournament` that fails any of this cannot be built."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence

from upfloat.errors import InputError, LimitError
from upfloat.messages import Message
from upfloat.model.conditions import ACCELERATIONS
from upfloat.model.details import Details
from upfloat.model.limits import (
    HIGHEST_RATING,
    HIGHEST_SEED,
    LONGEST_TEXT,
    MOST_PLAYERS,
    MOST_ROUNDS,
)
from upfloat.model.player import NationalId, NationalRating, Player, PlayerId, RatingPeriod, is_id
from upfloat.model.rated_as import RATES, LateCorrection
from upfloat.model.record import TournamentRecord
from upfloat.model.round import Round
from upfloat.model.ties import METHODS, PLAY_OFF, VALUES, Ties

# Control characters would break a line of a file or steer a terminal; surrogates cannot be saved.
NOT_TEXT = "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]"
_TEXT_FIELDS = ("name", "title", "federation", "club", "fide_id", "birth", "sex", "second_title")
HIGHEST_K = 100


def require(problems: Iterable[str]) -> None:
    if found := list(problems):
        raise InputError(*found)


def check_size(players: int, rounds: int) -> None:
    if players > MOST_PLAYERS:
        raise LimitError(f"There are {players:,} players. The limit is {MOST_PLAYERS:,}.")
    if rounds > MOST_ROUNDS:
        raise LimitError(f"There are {rounds:,} rounds. The limit is {MOST_ROUNDS}.")


def require_results(results: object) -> None:
    if not isinstance(results, Mapping):
        raise InputError('Give the results by the id of each White side, as in {3: "1-0"}.')


def is_whole(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def text_problems(text: object, what: str) -> Iterator[str]:
    if not isinstance(text, str):
        yield f"{what} is {text!r}. Give it as text."
    elif len(text) > LONGEST_TEXT:
        yield f"{what} has {len(text):,} characters. Shorten it to {LONGEST_TEXT:,}."
    elif not text.isprintable() and (found := re.search(NOT_TEXT, text)):
        yield f"{what} holds the control character {found.group()!r}. Remove it."


def event_problems(event: TournamentRecord, players: Mapping[PlayerId, int]) -> Iterator[str]:
    yield from _details_problems(event.name, event.details)
    for text in (event.system or "", *event.tiebreaks):
        yield from text_problems(text, "The name of a system or tie-break")
    if event.total_rounds is not None:
        if isinstance(event.total_rounds, int):
            check_size(0, event.total_rounds)
        if not is_whole(event.total_rounds, 1, MOST_ROUNDS):
            yield f"The number of rounds is {event.total_rounds!r}. Give a whole number from 1."
    if event.lots is not None and not is_whole(event.lots, 0, HIGHEST_SEED):
        yield f"The seed for drawing lots is {event.lots!r}. Give a whole number from 0."
    if event.acceleration not in (None, *ACCELERATIONS):
        yield (
            f'The acceleration is {event.acceleration!r}. Use "baku" or "classic", '
            "or give virtual points."
        )
    for number, held in enumerate(event.rounds, 1):
        yield from _round_problems(number, held, players, event.label)
    who = "team" if event.team_rules else "player"
    entrants = {team.id for team in event.teams} if event.team_rules else players
    for extra in event.virtual_points:
        yield from unknown_players(extra.players, entrants, "The acceleration", who)
        yield from _span_problems(extra.first_round, extra.last_round, "The acceleration")
    for group in event.forbidden:
        last = MOST_ROUNDS if group.last_round is None else group.last_round
        yield from unknown_players(group.players, entrants, "A forbidden group", who)
        yield from _span_problems(group.first_round, last, "A forbidden group")
    for change in event.adjustments:
        yield from unknown_players([change.player], players, "An adjustment")
        if not is_whole(change.round, 0, MOST_ROUNDS):
            yield f"An adjustment is for round {change.round!r}. Give a round, or 0."
    for advance in event.advances:
        yield from unknown_players([advance.player], entrants, "An advance", who)
        if not is_whole(advance.round, 0, MOST_ROUNDS):
            yield f"An advance is for round {advance.round!r}. Give the round of the match."
    if any(each is not None and each != () for each in event.ties):
        yield from unknown_players(event.ties.named(), entrants, "The rule for ties", who)
        yield from tie_problems(event.ties)
    yield from _rated_as_problems(event, players)


def _rated_as_problems(event: TournamentRecord, players: Container[PlayerId]) -> Iterator[str]:
    rate, where = event.rated_as.rate, "A correction for rating"
    if rate not in ("", *RATES):
        yield f"The rate of play is {rate!r}. Use one of {', '.join(RATES)}."
    for correction in event.rated_as.corrections:
        if not isinstance(correction, LateCorrection):
            yield f"{where} is {correction!r}. Give a LateCorrection."
            return
        if not is_whole(correction.round, 1, MOST_ROUNDS):
            yield f"{where} is for round {correction.round!r}. Give a round."
        named = [bye.player for bye in correction.byes]
        for game in (*correction.recorded, *correction.games):
            named += game.white, game.black
        teams = {team.id for team in event.teams}
        for match in correction.matches:
            yield from unknown_players((match.white, match.black), teams, where, "team")
            lineups = (*match.white_lineup, *match.black_lineup)
            named += (player for player in lineups if player is not None)
        yield from unknown_players(named, players, where)


def tie_problems(ties: Ties) -> Iterator[str]:
    given = [rating for _, rating in ties.ratings]
    if ties.unrated is not None:
        given.append(ties.unrated)
    for rating in (it for it in given if not is_whole(it, 1, HIGHEST_RATING)):
        yield f"A rating for tie-breaks is {rating!r}. Give one from 1 to {HIGHEST_RATING}."
    for method, number, _, players, values in ties.settled:
        given_values = sum(value is not None for value in values)
        needed = 2 if method == PLAY_OFF else len(values)
        if method not in METHODS:
            yield f"A tie is settled by {method!r}. Use one of {', '.join(METHODS)}."
        elif not is_whole(number, 0, MOST_ROUNDS):
            yield f"A tie is settled after round {number!r}. Give a round."
        elif len(players) < 2 or len(set(map(repr, players))) < len(players):
            yield "A settled tie must name two or more, and each only once."
        elif method not in (PLAY_OFF, VALUES):
            if values:
                yield f'A tie settled by "{method}" has values. Give only the order.'
        elif len(values) != len(players) or given_values < needed:
            yield "A settled tie lacks values. Give one for each, and at least two in a play-off."


def _details_problems(name: str, details: Details) -> Iterator[str]:
    yield from text_problems(name, "The tournament's name")
    for field, value in details._asdict().items():
        for text in value if isinstance(value, tuple) else (value,):
            yield from text_problems(text, f"The tournament's {field!r}")


def player_problems(players: Sequence[Player], who: str = "player") -> Iterator[str]:
    for place, player in enumerate(players, 1):
        if type(player.id) is not int:
            if not is_id(player.id):
                yield (
                    f"{who.title()} {place} has the id {player.id!r}. "
                    "Use text, a whole number or a UUID."
                )
                return
            yield from text_problems(str(player.id), f"The id of {who} {place}")
        if not _is_plain(player):
            for field in _TEXT_FIELDS:
                yield from text_problems(getattr(player, field), f"The {field} of {who} {place}")
        if player.rating is not None and not is_whole(player.rating, 0, HIGHEST_RATING):
            yield (
                f"{who.title()} {place} ({player.name}) has the rating {player.rating!r}. "
                f"Give a whole number from 0 to {HIGHEST_RATING}, or none."
            )
        if player.fide_rating is not None or player.k is not None or player.periods != ():
            yield from _fide_problems(player, f"{who.title()} {place} ({player.name})")
        if player.national_ids != () or player.national_ratings != ():
            yield from _national_problems(player, place)
        if player.number is not None and not is_whole(player.number, 1, MOST_PLAYERS):
            yield f"{who.title()} {place} has the number {player.number!r}. Count from 1."
            return
        if not is_whole(player.first_round, 1, MOST_ROUNDS) or not (
            player.last_round is None or is_whole(player.last_round, 0, MOST_ROUNDS)
        ):
            yield (
                f"{who.title()} {place} ({player.name}) takes part from round "
                f"{player.first_round!r} to round {player.last_round!r}. "
                f"Give round numbers up to {MOST_ROUNDS}."
            )
    # A file has a UUID as text, so the two must differ.
    ids = [player.id if type(player.id) is int else str(player.id) for player in players]
    for repeated in _repeated(ids):
        yield f"Two {who}s have the id {repeated!r}. Give each their own."
    numbers = [player.number or place for place, player in enumerate(players, 1)]
    for repeated in _repeated(numbers):
        yield f"Two {who}s have the number {repeated}. Give each their own."


def _fide_problems(player: Player, who: str) -> Iterator[str]:
    periods = player.periods
    if not isinstance(periods, tuple) or not all(type(each) is RatingPeriod for each in periods):
        yield f"{who} has the periods {periods!r}. Give a tuple of RatingPeriod."
        return
    last_start = 0
    for period in (RatingPeriod(1, player.fide_rating, player.k), *periods):
        if not is_whole(period.first_round, last_start + 1, MOST_ROUNDS):
            yield (
                f"{who} has a rating period from round {period.first_round!r}. "
                "Give the later periods in order, starting from round 2 or after."
            )
            return
        last_start = period.first_round
        if period.rating is not None and not is_whole(period.rating, 0, HIGHEST_RATING):
            yield (
                f"{who} has the FIDE rating {period.rating!r}. "
                f"Give a whole number from 0 to {HIGHEST_RATING}."
            )
        if period.k is not None and not is_whole(period.k, 1, HIGHEST_K):
            yield f"{who} has K {period.k!r}. Give a whole number from 1 to {HIGHEST_K}."
        for title in period.title, period.second_title:
            yield from text_problems(title, f"A title of {who}")


def _national_problems(player: Player, place: int) -> Iterator[str]:
    """Yield what is wrong with a player's national ids and ratings."""
    ids, ratings = player.national_ids, player.national_ratings
    has_sound_ids = isinstance(ids, tuple) and all(
        isinstance(own, NationalId) and _is_text(own.federation) and _is_text(own.id) and own.id
        for own in ids
    )
    if not has_sound_ids or _repeated([own.federation for own in ids]):
        yield Message(
            "bad-national-ids",
            "The national IDs of player {place_in_list} ({name}) cannot be used. "
            "Give at most one NationalId for each federation, with its ID as text.",
            place_in_list=place,
            name=player.name,
        )
    has_sound_ratings = isinstance(ratings, tuple) and all(
        isinstance(own, NationalRating)
        and _is_text(own.federation)
        and is_whole(own.rating, 1, HIGHEST_RATING)
        and own.rate in ("", *RATES)
        for own in ratings
    )
    if not has_sound_ratings or len({(own.federation, own.rate) for own in ratings}) < len(ratings):
        yield Message(
            "bad-national-ratings",
            "The national ratings of player {place_in_list} ({name}) cannot be used. Give at most "
            "one NationalRating for each federation and rate of play, from 1 to {highest}.",
            place_in_list=place,
            name=player.name,
            highest=HIGHEST_RATING,
        )


def _is_text(text: object) -> bool:
    return not any(text_problems(text, ""))


def _is_plain(player: Player) -> bool:
    """A quick pass for the usual player, whose text needs no closer look."""
    try:
        text = (
            player.name + player.title + player.federation + player.club + player.fide_id
        ) + player.birth + player.sex + player.second_title  # fmt: skip
        return len(text) <= LONGEST_TEXT and text.isprintable()
    except (TypeError, AttributeError):
        return False


def _round_problems(
    number: int, held: Round, known: Mapping[PlayerId, int], label: Callable[[PlayerId], str]
) -> Iterator[str]:
    listed = [game.white for game in held.games] + [game.black for game in held.games]
    listed += [bye.player for bye in held.byes]
    are_ids = set(map(type, listed)) <= {int, str} or all(map(is_id, listed))
    distinct = set(listed) if are_ids else None
    if distinct is None or not distinct <= known.keys():
        yield from unknown_players(listed, known, f"Round {number}")
    elif len(distinct) < len(listed):
        for player in _repeated(listed):
            yield (
                f"Round {number} has {label(player)} more than once. "
                "A player has one game or one bye in a round: remove the other."
            )
    for game in held.games:
        if not game.colours_known and not game.result.is_forfeit:
            yield f"Round {number} has a game without colours. Only a forfeit may lack them."


def unknown_players(
    players: Iterable[PlayerId], known: Container[PlayerId], where: str, who: str = "player"
) -> Iterator[str]:
    for player in players:
        if not is_id(player) or player not in known:
            yield f"{where} names the {who} {player!r}, who is not in the list. Check the id."


def _span_problems(first: object, last: object, what: str) -> Iterator[str]:
    if not (isinstance(first, int) and first >= 1 and is_whole(last, first, MOST_ROUNDS)):
        yield (
            f"{what} runs from round {first!r} to round {last!r}. "
            f"Give rounds from 1 to {MOST_ROUNDS}, the earlier first."
        )


def _repeated(values: Sequence[PlayerId]) -> list[PlayerId]:
    if len(set(values)) == len(values):
        return []
    return [value for value, count in Counter(values).items() if count > 1]
