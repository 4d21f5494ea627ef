"""A forecast, for the field or for one player."""

from collections.abc import Iterator
from typing import Any

from upfloat.analysis.forecast import Estimate, Forecast, Prospect
from upfloat.language import _, ngettext, render
from upfloat.messages import Message, Remedy, sentences, template
from upfloat.model import PlayerId, Tournament
from upfloat.model.player import name_of
from upfloat.ranking.descriptors import parse
from upfloat.ranking.editions import TITLES
from upfloat.ranking.tiebreaks import Family
from upfloat.reports.parts import POINTS_COLUMN, titled
from upfloat.reports.sides import side_headings
from upfloat.reports.table import Cell, Column, Report, Table, as_json, translated

_WHO = (
    Column("number", template("No.")),
    Column("name", template("Name")),
    Column("rating", template("Rating")),
)
_LIKELIEST = 3


def forecast_report(tournament: Tournament, found: Forecast, player: PlayerId | None) -> Report:
    """Return the chances of the top places and of next opponents, for all or for one player."""
    tables = [_places(tournament, found, player)]
    if found.round and player is not None:
        tables.append(_own_opponents(tournament, found, _chosen(found, player)[0]))
    elif found.round:
        tables += [_boards(tournament, found), _opponents(tournament, found)]
    shared = Message("forecast-shared-ranks", "Those who share a rank share its credit.")
    footer = [*_basis(found), sentences(_tiebreaks(found), shared), *found.notes]
    heading = titled(tournament, _title(tournament.rounds_paired, len(found.open_games)))
    return Report(heading, tables, list(map(render, footer)), wraps_footer=True)


def _title(number: int, open_games: int) -> str:
    if open_games:
        text = ngettext(
            "Forecast in round {round}, with {count} game still open",
            "Forecast in round {round}, with {count} games still open",
            open_games,
        )
    else:
        text = _("Forecast after round {round}") if number else _("Forecast before round 1")
    return text.format(round=number, count=open_games)


def _tiebreaks(found: Forecast) -> Message | None:
    """Say which tie-breaks ranked the runs, if any did."""
    if not (descriptors := [parse(text) for text in found.tiebreaks]):
        return None
    is_plain = {own.tiebreak.family for own in descriptors} <= {Family.CLUB, Family.US_CHESS}
    text = (
        template("Tie-breaks: {names:commas}.")
        if is_plain
        else template("Tie-breaks: {names:commas} ({edition}).")
    )
    names = tuple(descriptor.heading for descriptor in descriptors)
    return Message("forecast-tiebreaks", text, names=names, edition=TITLES[found.edition])


def _basis(found: Forecast) -> Iterator[Message]:
    """Yield the sentences on how the chances were worked out."""
    if found.combinations is None and found.round:
        yield Message(
            "forecast-sampled",
            "Too many games are unfinished to pair every combination of results, so only a sample "
            "was paired for round {round}. Nothing is certain, and an opponent who is not listed "
            "may still be possible.",
            round=found.round,
        )
    elif found.combinations and found.combinations > 1:
        yield Message(
            "forecast-exact",
            "Round {round} was paired for all {combinations:,} combinations of win, draw and loss "
            "in the unfinished games, so its chances are exact under the assumptions below. A "
            "forfeit could still change any board.",
            round=found.round,
            combinations=found.combinations,
        )
    yield Message.plural(
        "forecast-runs",
        "The event was played out once, with seed {seed}. The ranges are 95% intervals.",
        "The event was played out {count:,} times, with seed {seed}. The ranges are 95% intervals.",
        count=found.runs,
        seed=found.seed,
        remedy=Remedy("More runs make the ranges narrower.", setting="runs"),
    )


def _name(tournament: Tournament, player: PlayerId) -> str:
    return render(tournament.named(player))


def _chosen(found: Forecast, player: PlayerId | None) -> list[Prospect]:
    return [own for own in found.prospects if player is None or own.player.id == player]


def _who(tournament: Tournament, player: PlayerId) -> list[Cell]:
    own = tournament.player(player)
    return [tournament.number(player), tournament.shown_name(player) or None, own.rating or None]


def _figures(**headings: str) -> list[Column]:
    return [Column(key, heading, to_the_right=True) for key, heading in headings.items()]


def _percent(chance: float) -> str:
    """Return a chance in per cent. Rounding never makes a thing certain or impossible."""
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
    top = _("Top {count}").format(count=found.top)
    figures = _figures(first=_("First"), first_range=_("Range"), top=top, top_range=_("Range"))
    columns = [*translated([*_WHO, POINTS_COLUMN]), *figures]
    rows = [
        [*_who(tournament, own.player.id), own.points, *_with_range(own.first)]
        + (_with_range(own.top) if found.top > 1 else [None, None])
        for own in shown
    ]
    remark = ""
    if player is None and (rest := len(found.prospects) - len(shown)):
        if found.top > 1:
            text = ngettext(
                "{count} other player never reached the top {top} in these runs (range {span}).",
                "{count} other players never reached the top {top} in these runs (range {span}).",
                rest,
            )
        else:
            text = ngettext(
                "{count} other player never reached first place in these runs (range {span}).",
                "{count} other players never reached first place in these runs (range {span}).",
                rest,
            )
        span = _with_range(found.prospects[-1].top)[1]
        remark = text.format(count=rest, top=found.top, span=span)
    return Table(columns, rows, _("At the end of the event"), remark)


def leaders_table(tournament: Tournament, so_far: Forecast) -> Table:
    """Return the leaders' chances in a forecast that is not complete."""
    caption = ngettext(
        "Estimate so far, after {count:,} run", "Estimate so far, after {count:,} runs", so_far.runs
    )
    places = _places(tournament, so_far, None)
    return places._replace(caption=caption.format(count=so_far.runs), remark="")


def first_place_line(tournament: Tournament, so_far: Forecast, player: PlayerId | None) -> str:
    """Return the favourites' chances of first place, or one player's, on one line."""
    parts = []
    for own in _chosen(so_far, player)[:_LIKELIEST]:
        chance, span = _with_range(own.first)
        parts.append(f"{chance} ({span}) {tournament.shown_name(own.player.id)}")
    return "; ".join(parts)


def _boards(tournament: Tournament, found: Forecast) -> Table:
    if found.combinations:
        caption = _("Round {round}: boards that are certain")
        if_none = _("Round {round}: no board is certain.")
    else:
        caption = _("Round {round}: boards that are seen in every run")
        if_none = _("Round {round}: no board is seen in every run.")
    rows = [[_name(tournament, player) for player in board] for board in found.boards]
    byes = [_name(tournament, own.player.id) for own in found.prospects if own.bye.chance == 1]
    if not rows and not byes:
        return Table([], [], remark=if_none.format(round=found.round))
    return Table(
        list(map(Column, ("white", "black"), side_headings(tournament.entrants))),
        rows,
        caption.format(round=found.round),
        _("Bye: {player}").format(player=byes[0]) if byes else "",
    )


def _options(own: Prospect) -> list[tuple[PlayerId | None, Estimate]]:
    """Return a player's possible opponents, the likeliest first. None is the bye."""
    options: list[tuple[PlayerId | None, Estimate]] = [*own.opponents.items(), (None, own.bye)]
    return sorted(
        (option for option in options if option[1].chance), key=lambda option: -option[1].chance
    )


def _opponents(tournament: Tournament, found: Forecast) -> Table:
    settled = {player for board in found.boards for player in board}
    rows: list[list[Cell]] = []
    for own in sorted(found.prospects, key=lambda prospect: tournament.number(prospect.player.id)):
        options = _options(own)
        if own.player.id in settled or own.bye.chance == 1 or not options:
            continue
        who = _who(tournament, own.player.id)[:2]
        lines = [
            (_("the bye") if other is None else _name(tournament, other), estimate.chance)
            for other, estimate in options
        ]
        if len(rest := lines[_LIKELIEST:]) > 1:
            others = ngettext("{count} other", "{count} others", len(rest))
            lines[_LIKELIEST:] = [
                (others.format(count=len(rest)), sum(chance for _text, chance in rest))
            ]
        for text, chance in lines + _no_game(own):
            rows.append([*who, text, _percent(chance)])
            who = [None, None]
    columns = [
        *translated(_WHO[:2]),
        Column("opponent", _("May meet")),
        *_figures(chance=_("Chance")),
    ]
    remedy = Remedy("Choose one player to see all their opponents, with colours.", setting="player")
    remark = render(Message("advice", "{advice}", advice=remedy)) if rows else ""
    caption = _("Round {round}: possible opponents").format(round=found.round)
    return Table(columns, rows, caption, remark)


def _no_game(own: Prospect) -> list[tuple[str, float]]:
    """Return any chance of no game at all, as when knocked out or at a dead end."""
    left = round(1 - sum(estimate.chance for _other, estimate in _options(own)), 12)
    return [(_("nobody"), left)] if left > 0 else []


def _own_opponents(tournament: Tournament, found: Forecast, own: Prospect) -> Table:
    who = _name(tournament, own.player.id)
    rows: list[list[Cell]] = []
    for other, estimate in _options(own):
        if other is None:
            rows.append([None, _("the bye"), None, *_with_range(estimate), None, None])
            continue
        white = own.with_white[other]
        colours = [_percent(part) if part else None for part in (white, estimate.chance - white)]
        rows.append([*_who(tournament, other), *_with_range(estimate), *colours])
    if not rows:
        text = _("Round {round}: {player} has no game.")
        return Table([], [], remark=text.format(round=found.round, player=who))
    rows += [[None, text, None, _percent(left), None, None, None] for text, left in _no_game(own)]
    by_colour = _figures(with_white=_("With White"), with_black=_("With Black"))
    if not tournament.spec.has_colours:
        by_colour = [column._replace(heading="") for column in by_colour]
    columns = [*translated(_WHO), *_figures(chance=_("Chance"), range=_("Range")), *by_colour]
    caption = _("Round {round}: possible opponents of {player}")
    return Table(columns, rows, caption.format(round=found.round, player=who))


def forecast_sheet(tournament: Tournament, found: Forecast, player: PlayerId | None) -> Report:
    """Return CSV rows: each player with the likeliest opponent, or one player with each."""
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
    """Return the forecast as plain data for JSON, with the players given by number."""
    number = tournament.number
    return {
        "top": found.top,
        "runs": found.runs,
        "seed": found.seed,
        "dead_ends": found.dead_ends,
        "open_games": [
            {"round": round_number, "white": number(game.white), "black": number(game.black)}
            for round_number, game in found.open_games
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
                    {
                        "number": number(other),
                        **estimate._asdict(),
                        "with_white": own.with_white[other],
                    }
                    for other, estimate in own.opponents.items()
                ],
            }
            for own in _chosen(found, player)
        ],
    }
