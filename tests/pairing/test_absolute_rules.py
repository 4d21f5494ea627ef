"""No FIDE system breaks an absolute rule, on fields too large for its literal reference."""

from contextlib import suppress

import pytest

from tests.events import positions
from tests.pairing.literal_cards import History
from upfloat import ByeKind, NoLegalPairingError, pair

# The Double Swiss and the team systems have such a test among their own.
NAMES = ["dutch-2026", "dutch-2017", "dutch-2012", "dutch-2012-equalising-bye"]
NAMES += ["burstein", "dubov", "lim", "lim-maxi"]


def may_break_colours(position, history, white, black):
    """The exceptions of the last round: topscorers, or in the Lim system equal scores."""
    if history.round != position.total_rounds:
        return False
    scores = [history.pairing_score(player, history.round) for player in (white, black)]
    if position.system.startswith("lim"):
        return scores[0] == scores[1]
    is_dutch = position.system.startswith("dutch")
    return is_dutch and max(scores) > (history.round - 1) * position.scoring.win / 2


def breaches(position, pairing):
    history = History(position)
    seated = [player for board in pairing.boards for player in (board.white, board.black)]
    bye = [] if pairing.bye in (None, history.given_bye) else [pairing.bye]
    if sorted(map(str, seated + bye)) != sorted(map(str, history.to_be_paired)):
        yield "not everybody is paired once"
    if any(
        (player, ByeKind.PAIRING_ALLOCATED) in it.byes for it in position.rounds for player in bye
    ):
        yield "a second bye"
    for _, white, black in pairing.boards:
        if black in [entry.opponent for entry in history.entries[white]]:
            yield "a rematch"
        for group in position.forbidden:
            if group.holds_in(pairing.round) and {white, black} <= set(group.players):
                yield "a forbidden pair"
        for player, colour in (white, "white"), (black, "black"):
            colours = [*filter(None, (entry.colour for entry in history.entries[player])), colour]
            too_many = colours[-3:] == [colour] * 3 or 2 * colours.count(colour) > len(colours) + 2
            if too_many and not may_break_colours(position, history, white, black):
                yield "a colour too often"


@pytest.mark.parametrize("system", NAMES)
def test_large_rounds_keep_the_absolute_rules(system):
    checked = 0
    for seed in range(12):
        for position in positions(seed, 220, pair, fewest_players=40, system=system):
            with suppress(NoLegalPairingError):
                assert list(breaches(position, pair(position))) == [], seed
                checked += 1
    assert checked > 70
