"""Nobody gets less prize money than a lower-ranked player whose prizes were all open to them."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tests.ranking.test_prizes import finished, paid
from upfloat import Category, Player, award_prizes, standings
from upfloat.ranking.prizes import METHODS

LOW, HIGH = 1500, 2000


def test_the_best_of_three_tied_players_is_not_punished_for_a_rating_prize():
    played = finished([5, 4, 3, 3, 3, 2], [HIGH, HIGH, LOW, HIGH, HIGH, LOW])
    amounts = paid(played, [300, 200, 100, 50], [Category("U1600", [60, 30])])
    assert amounts == [300, 200, 70, 70, 70, 30]


@pytest.mark.parametrize(
    ("method", "amounts"),
    [
        ("equal", [87.5, 87.5, 40]),
        ("pool", [87.5, 87.5, 40]),
        ("hort", [85, 55, 0]),
        ("tiebreak", [100, 40, 0]),
    ],
)
def test_the_winner_of_a_tie_never_gets_less_than_its_loser(method, amounts):
    played = finished([5, 5, 4], [LOW, HIGH, HIGH])
    assert paid(played, [100, 40], [Category("U1680", [75])], method=method) == amounts


def test_a_prize_that_joins_the_pool_is_shared_by_the_hort_system_too():
    played = finished([5, 5, 4], [LOW, HIGH, HIGH])
    amounts = paid(played, [100, 40], [Category("U1680", [90])], method="hort")
    assert amounts == [97.5, 92.5, 40]


def test_only_the_prize_that_would_be_unfair_joins_the_pool():
    played = finished([5, 5, 5, 4], [LOW, LOW, HIGH, HIGH])
    amounts = paid(played, [100, 40], [Category("U1680", [200, 75])])
    assert amounts == [200, 87.5, 87.5, 40]


@pytest.mark.parametrize("method", METHODS)
def test_level_players_do_not_leave_a_larger_prize_to_somebody_below_them(method):
    played = finished([5, 5, 4], [LOW, LOW, HIGH], tiebreaks=["WIN"])
    amounts = paid(played, [100, 40], [Category("U1680", [75, 75])], method=method)
    assert amounts == [87.5, 87.5, 40]


def random_contest(rng):
    """A small field with many ties, and categories that overlap in any way."""
    size = rng.randint(3, 12)
    played = finished([rng.randint(1, rng.choice([1, 2, 4])) for _ in range(size)])
    if rng.random() < 0.5:  # a tie-break that leaves some players level
        ratings = [rng.choice([1500, 1600, 1700]) for _ in range(size)]
        players = [Player(n, f"Player {n}", rating) for n, rating in enumerate(ratings, 1)]
        played = played.replace(players=players, tiebreaks=["RTNG"])

    def amounts(most):
        return sorted((5 * rng.randint(1, 30) for _ in range(rng.randint(1, most))), reverse=True)

    members = {"": set(range(1, size + 1))}
    categories = []
    for name in "ABCD"[: rng.randint(1, 4)]:
        members[name] = set(rng.sample(range(1, size + 1), rng.randint(1, size)))
        rule = " ".join(["numbers", *(str(played.number(player)) for player in members[name])])
        categories.append(Category(name, amounts(3), rule, extra=rng.random() < 0.1))
    return played, amounts(5) if rng.random() < 0.9 else [], categories, members


def check_fairness(seed):
    rng = Random(seed)
    played, prizes, categories, members = random_contest(rng)
    ranking = standings(played)
    for method in METHODS:
        unit = rng.choice([Fraction(1, 100), 1, 5])
        minimum = rng.choice([None, 15, 40]) if method in ("equal", "hort") else None
        result = award_prizes(played, prizes, categories, method=method, unit=unit, minimum=minimum)
        assert result.fund == sum(each.amount for each in (*result.awards, *result.unawarded))
        money, sources = Counter(), {row.player.id: set() for row in ranking}
        for award in result.awards:
            money[award.player] += award.amount
            own = {
                prize.category for prize in award.prizes if award.player in members[prize.category]
            }
            assert own, (seed, method)
            sources[award.player] |= own
        for higher, lower in combinations(ranking, 2):
            one, other = higher.player.id, lower.player.id
            if higher.rank < lower.rank and all(one in members[name] for name in sources[other]):
                assert money[one] >= money[other], (seed, method, one, other)


@pytest.mark.parametrize("batch", range(10))
def test_no_method_pays_a_lower_ranked_player_more_from_the_same_prizes(batch):
    for seed in range(60 * batch, 60 * (batch + 1)):
        check_fairness(seed)
