"""The `balanced` system, against its definition in terms of the literal references."""

from itertools import combinations

import pytest

from tests.events import positions
from tests.pairing import literal_dutch, literal_informal
from tests.wall_chart import event, shown
from upfloat import Forbidden, NoLegalPairingError, check, explain, pair


def dutch_or_club(position):
    coming = position.rounds_paired + 1
    by_dutch = coming > 1 and literal_dutch.pair(position.replace(total_rounds=coming + 1))
    return by_dutch or literal_informal.club(position)


def allows_another(position, boards, bye):
    players = literal_informal.Position(position)
    for white, black in boards:
        players.opponents[white].append(black)
        players.opponents[black].append(white)
    players.had_bye.add(bye)
    return players.split_off_bye(tuple(player.id for player in players.playing)) is not None


def by_definition(position):
    first_choice = dutch_or_club(position)
    if first_choice is None or allows_another(position, *first_choice):
        return first_choice
    for board in reversed(first_choice[0]):
        other = dutch_or_club(position.replace(forbidden=(*position.forbidden, Forbidden(board))))
        if other and allows_another(position, *other):
            return other
    return first_choice


def test_it_equals_its_definition():
    avoided = dead_ends = 0
    for seed in range(150):
        for position in positions(seed, 8, pair, by_hand=seed % 2 / 2, system="balanced"):
            try:
                pairing = pair(position)
                found = [board[1:] for board in pairing.boards], pairing.bye
            except NoLegalPairingError:
                found = None
            assert found == by_definition(position), seed
            assert (found is None) == (literal_informal.club(position) is None)
            avoided += found != dutch_or_club(position)
            dead_ends += found is None
    assert avoided > 3
    assert dead_ends > 3


def positions_with_a_game_put_off():
    for seed in range(200):
        for position in positions(seed, 6, pair, system="balanced"):
            if not position.forbidden and by_definition(position) != dutch_or_club(position):
                yield position


def test_a_game_that_is_put_off_is_not_blamed_on_the_organiser():
    found = 0
    for position in positions_with_a_game_put_off():
        played = position.with_pairing(pair(position))
        explained = explain(played, played.rounds_paired)
        seated = [
            player for game in played.round(played.rounds_paired).games for player in game[:2]
        ]
        for player in seated:
            texts = " ".join(reason.text for reason in explained.reasons(player))
            assert "impossible to pair another round" in texts
            assert "organiser" not in texts
        for one, other in combinations(seated, 2):
            assert "organiser" not in explained.why_not(one, against=other).text
        found += 1
    assert found > 3


def test_colours_give_way_when_nothing_else_is_left():
    stuck = event(4, "1 = 3, 2 = 4", "1 = 4, 2 = 3")
    with pytest.raises(NoLegalPairingError):
        pair(stuck, "dutch")
    assert shown(pair(stuck, "balanced")) == "2-1 3-4"


def test_a_third_white_by_hand_is_different_but_not_illegal():
    played = event(
        8, "1 = 5, 6 = 2, 3 = 7, 8 = 4", "1 = 6, 5 = 2, 3 = 8, 7 = 4", "1 = 3, 2 = 4, 5 = 7, 6 = 8"
    )
    assert check(played.replace(system="balanced")).rounds[2].kind == "different"
