"""The check-list in the layout of bbpPairings: each player's pairing card, and new opponent.

Managers read it by the position of a cell, so every system has the same columns.
"""

from fractions import Fraction
from itertools import groupby

from upfloat.model import Pairing, PlayerId, Tournament
from upfloat.model.points import PARTS, show_points
from upfloat.model.system import system_named
from upfloat.pairing.cards import Card, Preference, Strength, deal_cards
from upfloat.systems import prepare_round

_FLOATS = ("", "D", "U", "DU")


def checklist(position: Tournament, number: int, pairing: Pairing | None) -> str:
    """Return the table for a round yet to be played. At a dead end, nobody has an opponent."""
    now, past = _current(position, pairing), _opponents(position, number)
    headings = position.spec.checklist_headings
    header = ["ID", "Pts", "-" * number, "Pref", *headings, "Cur", ""]
    header += [f"R{earlier}" for earlier in range(1, number)]
    groups = [
        [
            [
                *_card(position, card),
                now.get(card.id, ""),
                "",
                *(opponents.get(card.id, "") for opponents in past),
            ]
            for card in group
        ]
        for _, group in groupby(_ranked(position, number), lambda card: card.score)
    ]
    rows = [header, *(row for group in groups for row in group)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def line(row: list[str]) -> str:
        return "".join(f"{cell:>{width}}\t" for cell, width in zip(row, widths, strict=True)) + "\n"

    body = "".join("\n" + "".join(map(line, group)) for group in groups)
    return f"\n{line(header)}{body}\n\n"


def _ranked(position: Tournament, number: int) -> list[Card]:
    """Return the cards of those who are in the round, as their system deals and orders them."""
    system, places = system_named(position.system), position.to_be_paired(number)
    if system.is_swiss and places:
        roll, field = prepare_round(position)
        cards = [*field.cards, *filter(None, [roll.bye])]
    else:
        everyone = deal_cards(position, number)
        cards = [everyone[place] for place in places]
    return sorted(cards, key=lambda card: -card.score)


def _card(position: Tournament, card: Card) -> list[str]:
    points = show_points(Fraction(card.score, PARTS))
    return [
        str(position.number(card.id)),
        points if "." in points else f"{points}.0",
        card.colours.upper(),
        _preference(card.preference),
        "Y" if card.takes_bye else "N",
        _FLOATS[card.floats & 3],
        _FLOATS[card.floats >> 2 & 3],
    ]


def _preference(preference: Preference) -> str:
    colour = preference.colour
    return {
        Strength.NONE: "A ",
        Strength.MILD: f"{colour} ",
        Strength.STRONG: f"({colour.upper()})",
        Strength.ABSOLUTE: f"{colour.upper()} ",
    }[preference.strength]


def _current(position: Tournament, pairing: Pairing | None) -> dict[PlayerId, str]:
    if pairing is None:
        return {}
    cells: dict[PlayerId, str] = {} if pairing.bye is None else {pairing.bye: "(bye)"}
    for _, white, black in pairing.boards:
        cells[white] = f"({position.number(black)}W)"
        cells[black] = f"({position.number(white)}B)"
    return cells


def _opponents(position: Tournament, number: int) -> list[dict[PlayerId, str]]:
    """Return for each earlier round the number of each player's opponent in a played game."""
    numbers = {player.id: str(position.number(player.id)) for player in position.players}
    return [
        {
            player: numbers[opponent]
            for game in position.round(earlier).games
            if not game.result.is_forfeit
            for player, opponent in ((game.white, game.black), (game.black, game.white))
        }
        for earlier in range(1, number)
    ]
