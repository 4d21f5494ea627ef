"""The list of pairs with which JaVaFo and bbpPairings answer a tournament manager."""

from collections.abc import Iterable

from upfloat.model import Pairing, PlayerId, Tournament

Pair = tuple[int, int]
"""The pairing numbers of White and Black, or a player's and 0 for the bye."""


def pair_list(position: Tournament, pairing: Pairing) -> str:
    pairs = numbered_pairs(position, pairing)
    return f"{len(pairs)}\n" + "".join([f"{white} {black}\n" for white, black in pairs])


def numbered_pairs(position: Tournament, pairing: Pairing) -> list[Pair]:
    """In board order, except that virtual points do not count, as in bbpPairings."""
    games = [(board.white, board.black) for board in pairing.boards]
    if position.acceleration or position.virtual_points:
        games = in_order_of_scores(position, games)
    return numbered(position, games, [] if pairing.bye is None else [pairing.bye])


def numbered(
    position: Tournament, games: Iterable[tuple[PlayerId, PlayerId]], byes: Iterable[PlayerId]
) -> list[Pair]:
    number = position.number
    pairs = [(number(white), number(black)) for white, black in games]
    return pairs + [(number(player), 0) for player in byes]


def in_order_of_scores(
    position: Tournament, games: Iterable[tuple[PlayerId, PlayerId]]
) -> list[tuple[PlayerId, PlayerId]]:
    """By the higher score, then the lower, then the place of the higher-ranked player."""
    scores = position.scores()
    steps = {score: step for step, score in enumerate(sorted(set(scores.values()), reverse=True))}
    rank = {it.id: (steps[scores[it.id]], place) for place, it in enumerate(position.players)}

    def key(game: tuple[PlayerId, PlayerId]) -> tuple[int, int, int]:
        higher, lower = sorted((rank[game[0]], rank[game[1]]))
        return higher[0], lower[0], higher[1]

    return sorted(games, key=key)
