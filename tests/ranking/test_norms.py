from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tests.wall_chart import event
from upfloat import (
    Details,
    Game,
    InputError,
    LimitError,
    Player,
    Result,
    Round,
    Tournament,
    title_norms,
)
from upfloat.ranking.norms.rules import TITLES, Bid, NormGame, is_norm
from upfloat.ranking.norms.search import NormNeed, Record, find_norm

RESULTS = {"1": "1-0", "=": "=", "0": "0-1", "+": "+-", "-": "-+", "*": "*"}
FEDERATIONS = ["GER", "FRA", "ESP"] * 6
HALF = Fraction(1, 2)


def bid(results, ratings=2380, titles=None, federations=FEDERATIONS, own=None, **settings):
    """Player 1 meets 2, 3, ... with these results. "U" is the bye; "." is not paired yet."""
    count = len(results)
    ratings = [ratings] * count if isinstance(ratings, int) else ratings
    titles = titles or ["GM"] * count
    players = [Player(1, "Own", 2300, **{"federation": "IRL"} | (own or {}))]
    players += [Player(n + 2, "", ratings[n], titles[n], federations[n]) for n in range(count)]
    rounds = [
        f"1 U, 2 = {n}" if code == "U" else f"1 {RESULTS[code]} {n}"
        for n, code in enumerate(results.rstrip("."), 2)
    ]
    return event(players, *rounds, **{"total_rounds": count} | settings)


def check(tournament, title="GM", **options):
    checks = title_norms(tournament, **options).checks
    return next(norm for norm in checks if (norm.player, norm.title) == (1, title))


def failed(norm):
    names = [condition.name for condition in norm.conditions if not condition.met]
    assert norm.achieved == (not names)
    return names


SEVEN = "11111===="


def test_seven_of_nine_needs_an_average_of_2380():
    norm = check(bid(SEVEN))
    assert (norm.achieved, norm.value("performance"), norm.counts_as) == (True, 2600, 9)
    assert failed(check(bid(SEVEN, 2379))) == ["average", "performance"]
    assert check(bid(SEVEN, [2376] + [2380] * 8)).achieved  # 2379.56 is rounded up


@pytest.mark.parametrize(("title", "least"), [("IM", 2230), ("WGM", 2180), ("WIM", 2030)])
def test_the_other_titles(title, least):
    assert check(bid(SEVEN, least, own={"sex": "w"}), title).achieved
    assert not check(bid(SEVEN, least - 1, own={"sex": "w"}), title).achieved


@pytest.mark.parametrize(
    ("own", "titles"),
    [
        ({}, ["GM", "IM"]),
        ({"title": "IM"}, ["GM"]),
        ({"title": "GM"}, []),
        ({"title": "WIM"}, ["GM", "IM", "WGM"]),
        ({"title": "FM", "sex": "w"}, ["GM", "IM", "WGM", "WIM"]),
    ],
)
def test_only_titles_still_open_are_checked(own, titles):
    checks = title_norms(bid(SEVEN, own=own)).checks
    assert [norm.title for norm in checks if norm.player == 1] == titles


def test_one_opponent_is_raised_to_the_floor_and_the_unrated_count_as_1400():
    played = bid(SEVEN, [None, None, 1900] + [2600] * 6)
    assert [game.rating for game in check(played).games[:3]] == [2200, 1400, 1900]
    assert [game.rating for game in check(played, "IM").games[:3]] == [2050, 1400, 1900]


@pytest.mark.parametrize(
    ("changes", "names"),
    [
        ({"titles": ["GM"] * 3 + ["WFM", "FM"] + [""] * 4}, []),
        ({"titles": ["GM"] * 3 + ["FM", "CM", "WCM"] + [""] * 3}, ["titled"]),
        ({"titles": ["GM"] * 2 + ["IM"] * 7}, ["key_titles"]),
        ({"federations": ["IRL"] * 5 + ["GER"] * 3 + ["FRA"]}, []),
        ({"federations": ["IRL"] * 6 + ["GER"] * 2 + ["FRA"]}, ["own_federation"]),
        ({"federations": [""] * 6 + ["GER"] * 2 + ["FRA"]}, ["own_federation", "one_federation"]),
        ({"federations": ["GER"] * 6 + ["FRA"] * 3}, []),
        ({"federations": ["GER"] * 7 + ["FRA"] * 2}, ["one_federation"]),
        ({"federations": ["IRL", "GER", "FID"] * 3}, ["federations"]),
    ],
)
def test_the_mix_of_opponents(changes, names):
    assert failed(check(bid(SEVEN, **changes))) == names


def test_the_score_must_be_35_per_cent():
    assert failed(check(bid("======000", 2800))) == ["score"]
    assert failed(check(bid("=======00", 2800))) == []


def test_a_weak_win_and_the_games_after_the_norm_may_be_dropped():
    played = bid("1" + SEVEN + "0", [1500] + [2380] * 10)
    assert check(played).dropped == (1, 11)
    assert not check(played.replace(system="round-robin")).achieved


def test_a_loss_before_the_norm_may_not_be_dropped():
    assert not check(bid("0" + SEVEN)).achieved


@pytest.mark.parametrize(
    ("results", "rating", "games"),
    [("111111===", 2380, 9), ("1111111==", 2380, 10), ("1" * 11, 2600, 13)],
)
def test_each_spare_point_counts_as_a_game_up_to_13(results, rating, games):
    assert check(bid(results, rating)).counts_as == games


@pytest.mark.parametrize(
    ("results", "achieved"),
    [("+11111===", True), ("11U111===", True), ("-11111===", False), ("++1111111", False)],
)
def test_eight_games_in_nine_rounds(results, achieved):
    norm = check(bid(results))
    assert (norm.achieved, norm.counts_as) == (achieved, 9 if achieved else None)


def test_a_last_round_forfeit_counts_if_the_game_could_have_been_lost():
    assert "as a loss" in check(bid("-111111==+")).remark
    assert not check(bid("-11111===+")).achieved


@pytest.mark.parametrize(
    ("championship", "results"), [("team", "11111=="), ("world-cup", "11111===")]
)
def test_championships_with_fewer_games(championship, results):
    assert check(bid(results), championship=championship).achieved
    assert failed(check(bid(results))) == ["games"]


def test_championships_that_waive_the_federations():
    at_home = bid(SEVEN, federations=["IRL"] * 9)
    assert not check(at_home).achieved
    assert check(at_home, championship="zonal").achieved
    assert check(at_home, championship="national", host="irl").achieved
    assert not check(at_home, championship="national", host="ENG").achieved
    with pytest.raises(InputError, match="whose championship"):
        title_norms(at_home, championship="national")


@pytest.mark.parametrize(
    ("guests", "masters", "federations", "absences", "waived"),
    [
        (20, 10, 3, 0, True),
        (18, 10, 3, 0, False),
        (20, 9, 3, 0, False),
        (20, 10, 2, 0, False),
        (20, 10, 3, 1, False),
        (22, 12, 3, 1, True),
    ],
)
def test_an_international_swiss_waives_the_federations(
    guests, masters, federations, absences, waived
):
    home = bid(SEVEN, federations=["IRL"] * 9, details=Details(federation="IRL"))
    visitors = [
        Player(100 + n, "", 2400, "IM" if n < masters else "FM", FEDERATIONS[n % federations])
        for n in range(guests)
    ]
    games = [Game(100 + n, 101 + n, Result.DRAW) for n in range(0, guests, 2)]
    rounds = [
        Round([*held.games, *games[number < absences :]]) for number, held in enumerate(home.rounds)
    ]
    played = home.replace(players=[*home.players, *visitors], rounds=rounds)
    assert check(played).achieved == waived


def all_play_all(players, cycles):
    """Player 1 wins every game, and otherwise the lower number does."""
    ids, rounds = [player.id for player in players], []
    for _ in range(cycles * (len(ids) - 1)):
        pairs = [sorted((ids[n], ids[-1 - n])) for n in range(len(ids) // 2)]
        rounds.append(Round(Game(*pair, Result.WHITE_WINS) for pair in pairs))
        ids = [ids[0], ids[-1], *ids[1:-1]]
    return Tournament(players, rounds)


def test_a_double_round_robin_halves_the_key_titles():
    players = bid("11111", 2500, ["GM", "GM", "IM", "", ""]).players
    norm = check(all_play_all(players, 2))
    limits = {condition.name: condition.limit for condition in norm.conditions}
    assert (norm.achieved, limits["key_titles"], limits["players"]) == (True, 2, 6)


def test_a_round_robin_gives_no_norm_until_its_games_are_over():
    whole = all_play_all(bid("1" * 11, 2500).players, 1).replace(system="round-robin")
    early = check(whole.replace(rounds=whole.rounds[:10]))
    assert (early.achieved, early.needs) == (False, (NormNeed(0),))
    assert check(whole).achieved


def test_in_a_round_robin_an_unrated_player_without_a_point_is_not_counted():
    players = bid("1" * 11, [2500] * 10 + [None]).players
    norm = check(all_play_all(players, 1))
    assert (len(norm.games), norm.dropped) == (10, ())


@pytest.mark.parametrize(
    ("results", "score"), [("11111===*", HALF), ("1111====*", 1), ("111111==*", 0)]
)
def test_what_is_needed_against_a_known_opponent(results, score):
    assert check(bid(results)).needs == (NormNeed(score, 10),)


def test_nothing_is_needed_when_nothing_would_do():
    assert check(bid("111=====*")).needs == ()


def test_what_is_needed_before_the_pairing():
    titles = ["GM"] * 2 + ["IM"] * 7
    federations = ["IRL"] * 5 + FEDERATIONS
    played = bid("1111====.", [2400] * 8 + [2750], titles, federations)
    assert check(played).needs == (
        NormNeed(1, None, 2216, ("GM",), ("IRL",)),
        NormNeed(HALF, None, 2702, ("GM",), ("IRL",)),
    )


@pytest.mark.parametrize("seed", range(40))
def test_a_stated_need_is_enough_and_no_less_is(seed):
    rng = Random(seed)
    results = "".join(rng.choices("1=", k=rng.choice((8, 9, 10))))
    ratings = [rng.randrange(2150, 2450) for _ in results]
    titles = rng.choices(["GM", "IM", "IM", "FM", ""], k=len(results))
    federations = rng.choices(["IRL", "IRL", "GER", "FRA"], k=len(results))

    def last(code, rating, title, federation):
        played = bid(
            results + code, [*ratings, rating], [*titles, title], [*federations, federation]
        )
        return check(played, "IM")

    before = last(".", 2800, "GM", "NOR")
    assert before.achieved or bool(before.needs) == last("1", 2800, "GM", "NOR").achieved
    for need in before.needs:
        code, title = "0=1"[int(2 * need.score)], need.titles[-1] if need.titles else ""
        for federation in ("IRL", "GER", "FRA", "NOR"):
            norm = last(code, need.least_rating or 1400, title, federation)
            assert norm.achieved == (federation not in need.not_from)
        if need.least_rating:
            assert not last(code, need.least_rating - 1, "GM", "NOR").achieved


def test_the_search_finds_what_trying_every_subset_finds():
    rng, aim, dropping = Random(1), Bid(TITLES[1], "IRL"), 0
    for _ in range(150):
        games = tuple(
            NormGame(
                number,
                number,
                rng.randrange(1900, 2600),
                rng.choice(["GM", "IM", "FM", "", ""]),
                rng.choice(["IRL", "IRL", "IRL", "GER", "FRA", ""]),
                rng.choice((2, 2, 2, 1, 1, 0)),
            )
            for number in range(12)
        )
        sizes = [
            size
            for size in range(9, 13)
            for kept in combinations(games, size)
            if all(game in kept or game.halves == 2 for game in games[: kept[-1].round])
            and is_norm(aim, kept)
        ]
        found = find_norm(aim, Record(games))
        assert (len(found.games) if found else None) == max(sizes, default=None)
        dropping += bool(sizes) and max(sizes) < 12
    assert dropping > 5


def test_what_the_file_lacks_is_said():
    notes = " ".join(title_norms(event(4, "1 1-0 2, 3 * 4", total_rounds=5)).notes)
    for words in ("has 5 rounds", "No player has a title", "missing for 4 of 4", "no result"):
        assert words in notes


def test_bad_input_is_refused():
    with pytest.raises(InputError, match="zonal"):
        title_norms(bid(SEVEN), championship="open")
    with pytest.raises(LimitError):
        title_norms(event(2, *["1 = 2"] * 31, total_rounds=None))


def test_a_federation_written_out_is_not_a_second_one():
    federations = ["GER"] * 6 + ["FRA", "ESP", "ITA"]
    assert failed(check(bid(SEVEN, federations=federations, own={"federation": "GER"}))) == [
        "own_federation"
    ]
    written_out = bid(SEVEN, federations=federations, own={"federation": "Germany"})
    assert "own_federation" in failed(check(written_out))
    assert any(
        "three-letter code" in it and "'Germany'" in it for it in title_norms(written_out).notes
    )


def test_an_unknown_federation_may_be_the_commonest():
    federations = ["GER"] * 6 + ["Germany", "FRA", "ESP"]
    assert failed(check(bid(SEVEN, federations=federations))) == ["one_federation"]


def test_the_host_must_be_a_code():
    with pytest.raises(InputError, match="three-letter code"):
        title_norms(bid(SEVEN), host="Germany")
