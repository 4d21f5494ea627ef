"""A forecast, for the field or for one player."""

from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from upfloat.analysis.forecast import Estimate, Forecast, Prospect
from upfloat.explaining.words import count, name
from upfloat.model import PlayerId, Tournament, remedies
from upfloat.model.player import name_of
from upfloat.ranking.descriptors import parse
from upfloat.ranking.editions import TITLES
from upfloat.ranking.tiebreaks import Family
from upfloat.reports.parts import POINTS_COLUMN, PROSE_WIDTH, titled
from upfloat.reports.sides import side_headings
from upfloat.reports.table import Cell, Column, Report, Table, as_json

_WHO = (Column("number", "No."), Column("name", "Name"), Column("rating", "Rating"))
_LIKELIEST = 3


def forecast_report(tournament: Tournament, found: Forecast, player: PlayerId | None) -> Report:
    games = len(found.open_games)
    when = f"after round {tournament.rounds_paired}"
    if games:
        when = f"in round {tournament.rounds_paired}, with {count(games, 'game')} still open"
    elif not tournament.rounds_paired:
        when = "before round 1"
    tables = [_places(tournament, found, player)]
    if found.round and player is not None:
        tables.append(_own_opponents(tournament, found, _chosen(found, player)[0]))
    elif found.round:
        tables += [_boards(tournament, found), _opponents(tournament, found)]
    footer = [
        *_basis(found),
        f"{_order(found)}Those who share a rank share its credit.",
        *found.notes,
    ]
    return Report(
        titled(tournament, f"Forecast {when}"),
        tables,
        [line for text in footer for line in wrap(text, PROSE_WIDTH)],
    )


def _order(found: Forecast) -> str:
    if not (descriptors := [parse(text) for text in found.tiebreaks]):
        return ""
    is_plain = all(it.tiebreak.family is Family.CLUB for it in descriptors)
    edition = "" if is_plain else f" ({TITLES[found.edition]})"
    return f"Tie-breaks: {', '.join(it.heading for it in descriptors)}{edition}. "


def _basis(found: Forecast) -> Iterator[str]:
    if found.combinations is None and found.round:
        yield (
            f"Too many games are open to pair every combination of results, so round {found.round} "
            "is sampled: nothing is certain, and an opponent who is not listed may be possible."
        )
    elif found.combinations and found.combinations > 1:
        yield (
            f"Round {found.round} was paired for all {found.combinations:,} combinations of win, "
            "draw and loss in the open games, so its chances are exact for the model below. "
            "A forfeit could still change any board."
        )
    yield (
        f"The event was played out {'once' if found.runs == 1 else f'{found.runs:,} times'}, with "
        f"seed {found.seed}. The ranges are 95% intervals{remedies.MORE_RUNS}."
    )


def _chosen(found: Forecast, player: PlayerId | None) -> list[Prospect]:
    return [own for own in found.prospects if player is None or own.player.id == player]


def _who(tournament: Tournament, player: PlayerId) -> list[Cell]:
    own = tournament.player(player)
    return [tournament.number(player), name_of(own) or None, own.rating or None]


def _figures(*headings: str) -> list[Column]:
    return [Column(heading, heading, to_the_right=True) for heading in headings]


def _percent(chance: float) -> str:
    """Rounding never makes a thing certain or impossible."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{chance:.0%}"


def _with_range(estimate: Estimate) -> list[Cell]:
    if estimate.low == estimate.high:
        return [_percent(estimate.chance), None]
    low, high = int(100 * estimate.low), 100 - int(100 * (1 - estimate.high))
    return [_percent(estimate.chance), f"{low}-{high}%"]


def _places(tournament: Tournament, found: Forecast, player: PlayerId | None) -> Table:
    shown = [own for own in _chosen(found, player) if own.top.chance or player is not None]
    columns = [*_WHO, POINTS_COLUMN, *_figures("First", "Range", f"Top {found.top}", "Range")]
    rows = [
        [*_who(tournament, own.player.id), own.points, *_with_range(own.first)]
        + (_with_range(own.top) if found.top > 1 else [None, None])
        for own in shown
    ]
    remark = ""
    if player is None and (rest := len(found.prospects) - len(shown)):
        goal = f"the top {found.top}" if found.top > 1 else "first place"
        span = _with_range(found.prospects[-1].top)[1]
        remark = f"{count(rest, 'other player')} reached {goal} in no run (range {span})."
    return Table(columns, rows, "At the end of the event", remark)


def _boards(tournament: Tournament, found: Forecast) -> Table:
    state = "certain" if found.combinations else "seen in every run"
    rows = [[name(tournament, player) for player in board] for board in found.boards]
    byes = [name(tournament, own.player.id) for own in found.prospects if own.bye.chance == 1]
    if not rows and not byes:
        return Table([], [], remark=f"Round {found.round}: no board is {state}.")
    return Table(
        list(map(Column, ("white", "black"), side_headings(tournament.entrants))),
        rows,
        f"Round {found.round}: boards that are {state}",
        f"Bye: {byes[0]}" if byes else "",
    )


def _options(own: Prospect) -> list[tuple[PlayerId | None, Estimate]]:
    """The likeliest first. None is the bye."""
    options: list[tuple[PlayerId | None, Estimate]] = [*own.opponents.items(), (None, own.bye)]
    return sorted((it for it in options if it[1].chance), key=lambda it: -it[1].chance)


def _opponents(tournament: Tournament, found: Forecast) -> Table:
    settled = {player for board in found.boards for player in board}
    rows: list[list[Cell]] = []
    for own in sorted(found.prospects, key=lambda it: tournament.number(it.player.id)):
        options = _options(own)
        if own.player.id in settled or own.bye.chance == 1 or not options:
            continue
        who = _who(tournament, own.player.id)[:2]
        lines = [
            ("the bye" if other is None else name(tournament, other), estimate.chance)
            for other, estimate in options
        ]
        if len(rest := lines[_LIKELIEST:]) > 1:
            lines[_LIKELIEST:] = [(f"{len(rest)} others", sum(chance for _, chance in rest))]
        for text, chance in lines + _no_game(own):
            rows.append([*who, text, _percent(chance)])
            who = [None, None]
    columns = [*_WHO[:2], Column("opponent", "May meet"), *_figures("Chance")]
    remark = remedies.FORECAST_OF_PLAYER if rows else ""
    return Table(columns, rows, f"Round {found.round}: possible opponents", remark)


def _no_game(own: Prospect) -> list[tuple[str, float]]:
    """As when knocked out, or at a dead end."""
    left = round(1 - sum(estimate.chance for _, estimate in _options(own)), 12)
    return [("nobody", left)] if left > 0 else []


def _own_opponents(tournament: Tournament, found: Forecast, own: Prospect) -> Table:
    who = name(tournament, own.player.id)
    rows: list[list[Cell]] = []
    for other, estimate in _options(own):
        if other is None:
            rows.append([None, "the bye", None, *_with_range(estimate), None, None])
            continue
        white = own.with_white[other]
        colours = [_percent(part) if part else None for part in (white, estimate.chance - white)]
        rows.append([*_who(tournament, other), *_with_range(estimate), *colours])
    if not rows:
        return Table([], [], remark=f"Round {found.round}: {who} has no game.")
    rows += [[None, text, None, _percent(left), None, None, None] for text, left in _no_game(own)]
    by_colour = _figures("With White", "With Black")
    if not tournament.spec.has_colours:
        by_colour = [column._replace(heading="") for column in by_colour]
    columns = [*_WHO, *_figures("Chance", "Range"), *by_colour]
    return Table(columns, rows, f"Round {found.round}: possible opponents of {who}")


def forecast_sheet(tournament: Tournament, found: Forecast, player: PlayerId | None) -> Report:
    """For CSV: a row for each player, with the likeliest opponent; for one player, with each."""
    keys = ["number", "name", "rating", "points"]
    keys += [f"{what}{end}" for what in ("first", "top", "bye") for end in ("", "_low", "_high")]
    keys += ["opponent", "chance", "chance_low", "chance_high", "with_white"]

    def cells(*chances: float) -> list[Cell]:
        return [f"{chance:.6g}" for chance in chances]

    rows: list[list[Cell]] = []
    for own in _chosen(found, player):
        start = [*_who(tournament, own.player.id), own.points]
        start += cells(*own.first, *own.top, *own.bye)
        ends: list[list[Cell]] = [
            [tournament.number(other), *cells(*estimate, own.with_white[other])]
            for other, estimate in list(own.opponents.items())[: 1 if player is None else None]
        ]
        rows += [start + end for end in ends or [[None] * (len(keys) - len(start))]]
    return Report([], [Table([Column(key, "") for key in keys], rows)])


def forecast_data(
    tournament: Tournament, found: Forecast, player: PlayerId | None
) -> dict[str, Any]:
    """The same for programs, as plain data for JSON."""
    number = tournament.number
    return {
        "top": found.top,
        "runs": found.runs,
        "seed": found.seed,
        "dead_ends": found.dead_ends,
        "open_games": [
            {"round": held, "white": number(game.white), "black": number(game.black)}
            for held, game in found.open_games
        ],
        "round": found.round,
        "combinations": found.combinations,
        "boards": [
            {"white": number(white), "black": number(black), "certain": bool(found.combinations)}
            for white, black in found.boards
        ],
        "tiebreaks": list(found.tiebreaks),
        "edition": found.edition,
        "notes": [*tournament.notes, *found.notes],
        "prospects": [
            {
                "number": number(own.player.id),
                "name": name_of(own.player),
                "id": own.player.id,
                "rating": own.player.rating or None,
                "points": as_json(own.points),
                "first": own.first._asdict(),
                "top": own.top._asdict(),
                "bye": own.bye._asdict(),
                "opponents": [
                    {"number": number(other), **it._asdict(), "with_white": own.with_white[other]}
                    for other, it in own.opponents.items()
                ],
            }
            for own in _chosen(found, player)
        ],
    }
