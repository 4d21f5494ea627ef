"""Events written as a wall chart."""

from upfloat import Bye, Game, Player, Round, Tournament, standings

_BYES = {"U": "pairing-allocated", "F": "full-point", "H": "half-point", "Z": "zero-point"}


def played(names, *rounds, ratings=(), **settings):
    """played("Ann Bo Cy", "Ann 1-0 Bo, Cy U", "Cy = Ann, Bo H"). The names are the ids too."""
    rated = dict(zip(names.split(), ratings, strict=False))
    players = [Player(name, name, rated.get(name)) for name in names.split()]
    return Tournament(players, map(_round, rounds), **settings)


def _round(text):
    items = [item.split() for item in text.split(",")]
    return Round(
        [Game(i[0], i[2], "1/2-1/2" if i[1] == "=" else i[1]) for i in items if len(i) == 3],
        [Bye(i[0], _BYES[i[1]]) for i in items if len(i) == 2],
    )


def withdrawn(event, name, last_round):
    players = [p._replace(last_round=last_round) if p.id == name else p for p in event.players]
    return event.replace(players=players)


def values(event, tiebreak, **options):
    return {row.player.id: row.values[0] for row in standings(event, [tiebreak], **options)}


def places(table):
    return " ".join(f"{row.rank}.{row.player.id}" for row in table)


def mixed(**settings):
    """Ann 3, Bo 2, Cy 1.5, Di 1, Ed 1; with each kind of unplayed round."""
    return played(
        "Ann Bo Cy Di Ed",
        "Ann 1-0 Bo, Cy = Di, Ed U",
        "Ed 0-1 Ann, Bo +- Cy, Di H",
        "Di 0-1 Bo, Ann U, Cy F",
        ratings=(2000, 1900, 1800, 1700, 1601),
        **{"total_rounds": 3} | settings,
    )
