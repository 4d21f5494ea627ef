"""What the literal Dutch reference knows of each player (C.04.3 Article 1; C.04.7)."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from upfloat.model import ByeKind, Colour, PlayerId, Tournament

NO_PREFERENCE, MILD, STRONG, ABSOLUTE = range(4)
DOWN, UP = "downfloat", "upfloat"


class Entry(NamedTuple):
    """One player's round. Only a played game has an opponent and a colour."""

    points: Fraction
    opponent: PlayerId | None = None
    colour: Colour | None = None
    paired: bool = False
    pairing_allocated_bye: bool = False


class Card:
    """A player as the coming round sees them. Cards sort in the order of 1.2."""

    def __init__(self, event: Tournament, player: PlayerId, history: "History") -> None:
        entries = history.entries[player]
        held = len(entries)
        unplayed = [entry for entry in entries if entry.colour is None]
        self.id = player
        self.tpn = history.tpn[player]
        self.score = history.pairing_score(player, held + 1)
        self.colours = [entry.colour for entry in entries if entry.colour]
        self.difference = colour_difference(self.colours)
        self.strength, self.wants = colour_preference(self.colours)
        self.unplayed = len(unplayed)
        self.floats = {back: history.float_in(player, held + 1 - back) for back in (1, 2)}
        self.topscorer = (  # 1.8
            held + 1 == event.total_rounds and self.score > held * event.scoring.win / 2
        )
        self.may_have_bye = not any(  # C2
            entry.pairing_allocated_bye or entry.points >= event.scoring.win for entry in unplayed
        )
        self.may_not_meet = {entry.opponent for entry in entries if entry.colour}  # C1
        for group in event.forbidden:
            if player in group.players and group.holds_in(held + 1):
                self.may_not_meet.update(group.players)

    def __lt__(self, other: "Card") -> bool:
        return (-self.score, self.tpn) < (-other.score, other.tpn)


def colour_difference(colours: list[Colour]) -> int:
    """1.6."""
    return colours.count(Colour.WHITE) - colours.count(Colour.BLACK)


def colour_preference(colours: list[Colour]) -> tuple[int, Colour | None]:
    """1.7: the first line that fits decides."""
    difference = colour_difference(colours)
    rarer = Colour.BLACK if difference > 0 else Colour.WHITE
    if not colours:
        return NO_PREFERENCE, None
    if abs(difference) >= 2:
        return ABSOLUTE, rarer
    if colours[-2:] == [colours[-1]] * 2:
        return ABSOLUTE, colours[-1].opposite
    if difference:
        return STRONG, rarer
    return MILD, colours[-1].opposite


class History:
    """The rounds held so far, player by player."""

    def __init__(self, event: Tournament) -> None:
        self.event = event
        self.round = event.rounds_paired + 1
        self.tpn = {player.id: tpn for tpn, player in enumerate(event.players, 1)}
        rounds = [self._entries_of(number) for number in range(1, self.round)]
        self.entries = {player: [held[player] for held in rounds] for player in self.tpn}
        byes = event.round(self.round).byes
        self.given_bye = next(
            (bye.player for bye in byes if bye.kind is ByeKind.PAIRING_ALLOCATED), None
        )
        self.to_be_paired = [
            player.id
            for player in event.players
            if player.takes_part_in(self.round) and all(bye.player != player.id for bye in byes)
        ]

    def _entries_of(self, number: int) -> dict[PlayerId, Entry]:
        scoring, held = self.event.scoring, self.event.round(number)
        entries = dict.fromkeys(self.tpn, Entry(scoring.zero_point_bye))
        for player, kind in held.byes:
            allocated = kind is ByeKind.PAIRING_ALLOCATED
            entries[player] = Entry(scoring.of_bye(kind), None, None, allocated, allocated)
        for game in held.games:
            white, black = scoring.of_game(game.result)
            if game.result.is_forfeit:
                entries[game.white] = Entry(white, paired=True)
                entries[game.black] = Entry(black, paired=True)
            else:
                entries[game.white] = Entry(white, game.black, Colour.WHITE, paired=True)
                entries[game.black] = Entry(black, game.white, Colour.BLACK, paired=True)
        return entries

    def paired_by(self, number: int) -> list[PlayerId]:
        """Who is paired in this round or was in an earlier one, in the order of their TPNs."""
        coming = [*self.to_be_paired, self.given_bye] if number == self.round else []
        return [
            player
            for player, entries in self.entries.items()
            if player in coming or any(entry.paired for entry in entries[:number])
        ]

    def pairing_score(self, player: PlayerId, number: int) -> Fraction:
        """The score on which this round was, or is to be, paired (C.04.7 1.5)."""
        earned = sum(entry.points for entry in self.entries[player][: number - 1])
        adjusted = sum(
            change.points
            for change in self.event.adjustments
            if change.player == player and change.round < number
        )
        return earned + adjusted + self._virtual_points(player, number)

    def _virtual_points(self, player: PlayerId, number: int) -> Fraction:
        if self.event.acceleration == "baku" and not self.event.virtual_points:
            return self._baku_points(player, number)
        return Fraction(
            sum(
                extra.points
                for extra in self.event.virtual_points
                if player in extra.players and extra.first_round <= number <= extra.last_round
            )
        )

    def _baku_points(self, player: PlayerId, number: int) -> Fraction:
        starters = self.paired_by(1)
        group_a = starters[: 2 * ceil(len(starters) / 4)]  # C.04.7 1.2
        accelerated = ceil(self.event.total_rounds / 2)  # 1.4
        if not group_a or self.tpn[player] > self.tpn[group_a[-1]] or number > accelerated:  # 1.3
            return Fraction(0)
        return self.event.scoring.win / (1 if number <= ceil(accelerated / 2) else 2)

    def float_in(self, player: PlayerId, number: int) -> str | None:
        """1.4.2 to 1.4.4."""
        if number < 1:
            return None
        entry = self.entries[player][number - 1]
        if entry.colour is None:
            scored = entry.pairing_allocated_bye or entry.points > self.event.scoring.loss
            return DOWN if scored else None
        lead = self.pairing_score(player, number) - self.pairing_score(entry.opponent, number)
        return DOWN if lead > 0 else UP if lead < 0 else None
