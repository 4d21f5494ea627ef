"""Seeded positions for the Dubov and Double-Swiss systems, and the engine's answer to each."""

from random import Random

from tests.events import positions
from upfloat import ByeKind, NoLegalPairingError, Result, Round, pair


def dubov_positions(seed, most_players, **options):
    return positions(seed, most_players, pair, system="dubov", by_hand=seed % 3 / 4, **options)


# Of six entrants: the pairs that may not meet, and the first pairing in the order of identifiers.
FIRST_PAIRINGS = [
    ("", "14 25 36"),
    ("25", "14 26 35"),
    ("14", "15 24 36"),
    ("14 36", "15 26 34"),
    ("14 15", "16 24 35"),
    ("14 15 24", "16 25 34"),
    ("14 15 16", "13 25 46"),
]


def double_positions(seed, most_players, **options):
    """Before game 1 of each match. The rounds of a plain Swiss become matches."""
    for position in positions(seed, most_players, _pair_game_1, by_hand=seed % 3 / 4, **options):
        yield _as_matches(position)


def _pair_game_1(position):
    pairing = pair(_as_matches(position))
    return pairing._replace(system="dutch", round=position.rounds_paired + 1)


def _as_matches(event):
    rounds = []
    for number, held in enumerate(event.rounds, 1):
        rng = Random(f"{number} {len(event.players)} {event.players[0].rating}")
        games = [_return_game(game, rng) for game in held.games]
        byes = [it._replace(kind=_SECOND_BYES.get(it.kind, it.kind)) for it in held.byes]
        rounds += held, Round(games, byes if number <= event.rounds_paired else ())

    def spread(it):
        last = it.last_round and 2 * it.last_round
        return it._replace(first_round=2 * it.first_round - 1, last_round=last)

    return event.replace(
        system="double-swiss",
        total_rounds=2 * event.total_rounds,
        rounds=rounds,
        players=map(spread, event.players),
        forbidden=map(spread, event.forbidden),
        virtual_points=map(spread, event.virtual_points),
        adjustments=[it._replace(round=2 * it.round) for it in event.adjustments],
    )


_SECOND_BYES = {ByeKind.PAIRING_ALLOCATED: ByeKind.HALF_POINT}
_FORFEITS = [it for it in Result if it.is_forfeit]
_RESULTS = [Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS] * 12 + _FORFEITS


def _return_game(game, rng):
    results = [*_FORFEITS, Result.DRAW] if game.result.is_forfeit else _RESULTS
    result = results[int(rng.random() * len(results))]
    return game._replace(white=game.black, black=game.white, result=result)


def answer(position, pair_round=pair, **options):
    """As the literal references give it."""
    try:
        pairing = pair_round(position, **options)
    except NoLegalPairingError:
        return None
    return [board[1:] for board in pairing.boards], pairing.bye
