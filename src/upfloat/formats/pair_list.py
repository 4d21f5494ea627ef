"""The list of pairs with which JaVaFo and bbpPairings answer a tournament manager."""

from collections.abc import Iterable

from upfloat.model import Pairing, PlayerId, Tournament

Pair = tuple[int, int]
"""The pairing numbers of White and Black, or a player's and 0 for the bye."""


def pair_list(position: Tournament, pairing: Pairing) -> str:
    """Return the text of the answer: the number of pairs, and then one pair per line."""
    pairs = numbered_pairs(position, pairing)
    return f"{len(pairs)}\n" + "".join([f"{white} {black}\n" for white, black in pairs])


def numbered_pairs(position: Tournament, pairing: Pairing) -> list[Pair]:
    """Return the pairs in board order, but without regard to virtual points, as bbpPairings has."""
    games = [(board.white, board.black) for board in pairing.boards]
    if position.acceleration or position.virtual_points:
        games = in_order_of_scores(position, games)
    return numbered(position, games, [] if pairing.bye is None else [pairing.bye])


def numbered(
    position: Tournament, games: Iterable[tuple[PlayerId, PlayerId]], byes: Iterable[PlayerId]
) -> list[Pair]:
    """Return games and byes as pairs of pairing numbers."""
    number = position.number
    pairs = [(number(white), number(black)) for white, black in games]
    return pairs + [(number(player), 0) for player in byes]


def in_order_of_scores(
    position: Tournament, games: Iterable[tuple[PlayerId, PlayerId]]
) -> list[tuple[PlayerId, PlayerId]]:
    """Sort games by the higher score, then the lower, then the higher-ranked player's place."""
    scores = position.scores()
    steps = {score: step for step, score in enumerate(sorted(set(scores.values()), reverse=True))}
    rank = {
        player.id: (steps[scores[player.id]], place)
        for place, player in enumerate(position.players)
    }

    def key(game: tuple[PlayerId, PlayerId]) -> tuple[int, int, int]:
        higher, lower = sorted((rank[game[0]], rank[game[1]]))
        return higher[0], lower[0], higher[1]

    return sorted(games, key=key)
