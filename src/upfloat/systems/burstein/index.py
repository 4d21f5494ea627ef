"""The Index and the ranking that it gives (C.04.4.2 1.7, 1.8). They are no C.07 tie-breaks."""

from typing import NamedTuple

from upfloat.model import ByeKind, PlayerId
from upfloat.model.points import in_parts
from upfloat.pairing.acceleration import virtual_points
from upfloat.pairing.cards import worth_of_played
from upfloat.pairing.round_input import RoundInput


class BursteinIndex(NamedTuple):
    """A player's Index (1.7), whose two values are compared in turn."""

    buchholz: int
    """The Buchholz score, in parts of a point."""
    sonneborn_berger: int
    """The Sonneborn-Berger score. It multiplies two scores, so it is in parts of a part."""


def indexes(round_input: RoundInput) -> list[BursteinIndex]:
    """Return everybody's Index, by place. An unplayed round is a game against oneself (1.7.2)."""
    tournament, rounds_held = round_input.tournament, round_input.round - 1
    place = {card.id: card.place for card in round_input.cards}
    scores = [card.score for card in round_input.cards]
    for extra in virtual_points(tournament):
        if extra.first_round <= round_input.round <= extra.last_round:
            points = in_parts(extra.points)
            for player in extra.players:
                scores[place[player]] -= points
    seen, draw = scores.copy(), in_parts(tournament.scoring.draw)
    for player, rounds in _absences(round_input).items():
        seen[place[player]] += draw * rounds
    # Count every point as scored against oneself, and then put right those of the played games.
    berger = [score * score for score in scores]
    for change in tournament.adjustments:
        if change.round <= rounds_held:
            berger[place[change.player]] -= in_parts(change.points) * scores[place[change.player]]
    played = worth_of_played(tournament.scoring)
    for past in tournament.rounds[:rounds_held]:
        for game in past.games:
            if worth := played.get(game.result):
                white, black = place[game.white], place[game.black]
                berger[white] += worth[0] * (seen[black] - scores[white])
                berger[black] += worth[1] * (seen[white] - scores[black])
    return [
        BursteinIndex(
            sum(map(seen.__getitem__, card.met)) + (rounds_held - len(card.met)) * score, sonneborn
        )
        for card, score, sonneborn in zip(round_input.cards, scores, berger, strict=True)
    ]


def _absences(round_input: RoundInput) -> dict[PlayerId, int]:
    """Return the length of each run of zero-point byes that reaches the last round held."""
    tournament, runs = round_input.tournament, dict[PlayerId, int]()
    for length, number in enumerate(range(round_input.round - 1, 0, -1)):
        byes = tournament.round(number).byes
        absent = [bye.player for bye in byes if bye.kind is ByeKind.ZERO_POINT]
        absent += [player.id for player in tournament.unlisted(number)]
        if not (still := [player for player in absent if runs.get(player, 0) == length]):
            break
        runs.update(dict.fromkeys(still, length + 1))
    return runs


def ranks(index: list[BursteinIndex]) -> list[int]:
    """Return each player's rank from 0, by place (1.8). The score plays no part."""
    rank = [0] * len(index)
    for at, place in enumerate(sorted(range(len(index)), key=index.__getitem__, reverse=True)):
        rank[place] = at
    return rank
