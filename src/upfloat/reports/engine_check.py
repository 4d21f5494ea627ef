"""The checker's report in the layout of bbpPairings and JaVaFo."""

from collections.abc import Iterable
from itertools import zip_longest

from upfloat.formats.pair_list import Pair, in_order_of_scores, numbered, numbered_pairs
from upfloat.model import Pairing, PlayerId, Tournament
from upfloat.model.matches import allocated_byes


def round_report(
    name: str, event: Tournament, number: int, position: Tournament, pairing: Pairing | None
) -> str:
    """Return the heading, and the boards on which the round as held differs from the pairing."""
    heading = f"{name}: Round #{number}\n"
    if pairing is None:
        return f"{heading}No valid pairing exists for round {number}.\n\n"  # not prose
    due = numbered_pairs(position, pairing)
    due += numbered(position, [(game.white, game.black) for game in pairing.forfeits], [])
    turned = {(board.black, board.white) for board in pairing.boards}
    gives_colours = position.spec.has_colours
    games = [
        (game.black, game.white)
        if (game.white, game.black) in turned and not (game.colours_known and gives_colours)
        else (game.white, game.black)
        for game in event.round(number).games
    ]
    played = numbered(position, in_order_of_scores(position, games), allocated_byes(event, number))
    agreed = set(due).intersection(played)
    sides = ([_pair(pair) for pair in pairs if pair not in agreed] for pairs in (due, played))
    rows = [
        f"    {ours:9}{'':16}{theirs}".rstrip() + "\n"
        for ours, theirs in zip_longest(*sides, fillvalue="")
    ]
    if not rows:
        return heading
    columns = "  Checker pairings        Tournament pairings "  # not prose
    return f"{heading}{columns}\n{''.join(rows)}\n"


def _pair(pair: Pair) -> str:
    return f"{pair[0]:3} - {pair[1]:3}"


def ranks_report(
    name: str, event: Tournament, wrong: Iterable[tuple[PlayerId, int, int, int]]
) -> str:
    """Return the lines about stated ranks that are wrong, or nothing if there are none."""
    rows = [  # not prose
        f"  Player {event.number(player)} has rank {stated}, but the results give "
        f"{best if best == worst else f'{best} to {worst}'}.\n"
        for player, stated, best, worst in wrong
    ]
    return f"{name}: Ranks\n{''.join(rows)}\n" if rows else ""
