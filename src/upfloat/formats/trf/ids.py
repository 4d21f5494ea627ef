"""A TRF knows players by starting number, and a tournament by id."""

from collections.abc import Mapping

from upfloat.model import Bye, PlayerId, Round, Tournament


def with_ids(event: Tournament, ids: Mapping[PlayerId, PlayerId]) -> Tournament:
    """The same event, with each player's id replaced as `ids` says."""
    if all(old == new for old, new in ids.items()):
        return event

    def each(players: tuple[PlayerId, ...]) -> tuple[PlayerId, ...]:
        return tuple(ids[player] for player in players)

    return event.replace(
        players=[player._replace(id=ids[player.id]) for player in event.players],
        rounds=[
            Round(
                (
                    game._replace(white=ids[game.white], black=ids[game.black])
                    for game in held.games
                ),
                (Bye(ids[bye.player], bye.kind) for bye in held.byes),
            )
            for held in event.rounds
        ],
        virtual_points=[v._replace(players=each(v.players)) for v in event.virtual_points],
        forbidden=[group._replace(players=each(group.players)) for group in event.forbidden],
        adjustments=[change._replace(player=ids[change.player]) for change in event.adjustments],
        advances=[advance._replace(player=ids[advance.player]) for advance in event.advances],
        stated_ranks={
            ids[player]: rank for player, rank in event.stated_ranks.items() if player in ids
        },
    )
