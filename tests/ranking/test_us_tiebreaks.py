"""The tie-breaks of US Chess: worked examples, a real crosstable and a literal reference."""

import csv
from fractions import Fraction
from random import Random

import pytest

import upfloat
from tests.ranking.charts import places, played, values
from tests.ranking.test_teams import by_board
from upfloat import Bye, Game, InputError, Player, Round, Tournament, standings
from upfloat.ranking.descriptors import split
from upfloat.reports.standings import standings_report
from upfloat.reports.text import as_text

FIVE = "Modified Median, Solkoff, Cumulative, Cumulative of Opposition, Kashdan"


def six_players(**settings):
    return played(
        "1 2 3 4 5 6",
        "1 1-0 4, 5 0-1 2, 3 1-0 6",
        "3 0-1 1, 2 = 6, 4 1-0 5",
        "1 = 2, 4 -+ 3, 6 0-1 5",
        "5 0-1 1, 2 1-0 3, 6 U",
        total_rounds=4,
        **settings,
    )


def test_an_event_with_forfeits_a_bye_and_a_withdrawal_comes_out_as_worked_by_hand():
    assert {row.player.id: row.values for row in standings(six_players(), FIVE)} == {
        "1": (6.5, 7.5, 9, 17.5, 14),
        "2": (6, 7, 7.5, 17.5, 12),
        "3": (4, 7.5, 5, 18, 6),
        "4": (1, 4.5, 3, 11, 5),
        "5": (6, 9.5, 2, 21, 7),
        "6": (2.5, 5.5, 1.5, 14.5, 4),
    }


def test_cumulative_takes_off_a_bye_once():
    rounds = "A U", "A 1-0 B", "A 0-1 C", "A = D", "A 1-0 E"
    assert values(played("A B C D E", *rounds), "Cumulative")["A"] == 10


def test_an_opponent_who_withdrew_counts_half_a_point_for_each_missed_round():
    rounds = "A 1-0 B", "A 1-0 C", "A 0-1 D", "B 1-0 C", "C 1-0 B"
    assert values(played("A B C D", *rounds), "Solkoff")["D"] == 3


def test_the_real_crosstable_gives_the_values_of_a_second_reading(shared):
    folder = shared / "data/us-chess"
    table = standings(upfloat.read(folder / "open-64.trf"), FIVE)
    found = {table.entrants.number(row.player.id): row.values for row in table}
    columns = ("modified_median", "solkoff", "cumulative", "opposition_cumulative", "kashdan")
    rows = csv.DictReader((folder / "open-64-expected.csv").read_text("utf-8").splitlines())
    assert found == {
        int(row["trf_no"]): tuple(Fraction(row[column]) for column in columns) for row in rows
    }


_HALF = Fraction(1, 2)
_POINTS = {"W": 1, "D": _HALF, "L": 0, "X": 1, "F": 0, "B": 1, "H": _HALF, "U": 0}
_RESULTS = {"WL": "1-0", "LW": "0-1", "DD": "1/2-1/2", "XF": "+-", "FX": "-+", "FF": "--"}


def random_chart(rng):
    """An event, and the same as a wall chart of (letter, opponent, had Black) for each player."""
    numbers = list(range(1, rng.randint(5, 14)))
    chart, rounds = {number: [] for number in numbers}, []
    for _ in range(rng.randint(1, 11)):
        waiting, games, byes = rng.sample(numbers, len(numbers)), [], []
        while waiting:
            white = waiting.pop()
            if not waiting or rng.random() < 0.15:
                letter = rng.choice("BHU")
                chart[white].append((letter, None, False))
                if letter != "U":
                    byes.append(Bye(white, "full-point" if letter == "B" else "half-point"))
                continue
            black, letters = waiting.pop(), rng.choices(list(_RESULTS), (6, 6, 4, 1, 1, 1))[0]
            games.append(Game(white, black, _RESULTS[letters]))
            chart[white].append((letters[0], black, False))
            chart[black].append((letters[1], white, True))
        rounds.append(Round(games, byes))
    ratings = {own: rng.choice([None, *[rng.randint(500, 2200)] * 4]) for own in numbers}
    return Tournament([Player(own, str(own), ratings[own]) for own in numbers], rounds), chart


def literal(chart, ratings, player):
    """Rule 34E, sentence by sentence."""

    def games(own):
        return [game for game in chart[own] if game[0] in "WDL"]

    def score(own):
        return sum(_POINTS[letter] for letter, *_ in chart[own])

    def adjusted(own):
        return sum(_POINTS[letter] if letter in "WDL" else _HALF for letter, *_ in chart[own])

    def cumulative(own):
        points = [_POINTS[letter] for letter, *_ in chart[own]]
        running = sum(sum(points[: end + 1]) for end in range(len(points)))
        return running - sum(_POINTS[letter] for letter, *_ in chart[own] if letter in "XBH")

    def average(numbers):
        return Fraction(sum(numbers), len(numbers)) if numbers else None

    def performance(own):
        bonus = {"W": 400, "D": 0, "L": -400}
        return average([ratings[met] + bonus[sign] for sign, met, _ in games(own) if ratings[met]])

    rounds, opponents = len(chart[player]), [met for _, met, _ in games(player)]
    scores = sorted([*map(adjusted, opponents), *[0] * (rounds - len(opponents))])
    drop = 2 if rounds >= 9 else 1
    modified = median = scores[drop:-drop]
    if score(player) != Fraction(rounds, 2):
        modified = scores[drop:] if score(player) > Fraction(rounds, 2) else scores[:-drop]
    untied = [performance(met) for met in opponents if score(met) != score(player)]
    return (
        sum(modified),
        sum(scores),
        cumulative(player),
        sum(map(cumulative, opponents)),
        sum({"W": 4, "D": 2, "L": 1}[letter] for letter, *_ in games(player)),
        sum(median),
        sum(had_black for *_, had_black in games(player)),
        sum(_POINTS[letter] * score(met) for letter, met, _ in games(player)),
        average([(own + _HALF) // 1 for own in untied if own is not None]),
        average([ratings[met] for met in opponents if ratings[met]]),
    )


def test_a_literal_reference_agrees_on_seeded_events_and_the_terms_add_up():
    more = "Median, Most Blacks, Sonneborn-Berger, Opposition's performance, Opp. Rating"
    for seed in range(150):
        event, chart = random_chart(Random(seed))
        if not event.rounds[-1].games:  # a round of byes alone has not begun
            continue
        ratings = {player.id: player.rating for player in event.players}
        table = standings(event, f"{FIVE}, {more}")
        for row in table:
            assert row.values == literal(chart, ratings, row.player.id), seed
        for working in table.explain(1)[:8]:
            assert sum(term.value for term in working.terms if not term.cut) == working.value


def test_the_result_between_tied_players_is_wins_minus_losses_even_if_not_all_have_met():
    event = played("A B C D E", "A 0-1 B, C 1-0 D", "A 1-0 D, B 0-1 E, C Z", "D 0-1 E")
    assert places(standings(event, "Result between tied players")) == "1.E 2.B 3.C 4.A 5.D"


def test_a_round_robin_counts_neither_its_rests_nor_forfeits_in_sonneborn_berger():
    rounds = "A 1-0 B", "B 1-0 C", "C -+ A"
    event = played("A B C", *rounds, system="round-robin")
    assert values(event, "US Sonneborn-Berger") == {"A": 1, "B": 0, "C": 0}
    assert values(event, "Solkoff") == {"A": 1, "B": 2, "C": 1}


def test_with_two_games_a_round_each_opponent_and_each_running_score_counts_once():
    rounds = "A 1-0 B, C = D", "B 0-1 A, D 1-0 C", "A 1-0 D, B = C", "D +- A, C = B"
    event = played("A B C D", *rounds, system="double-swiss", total_rounds=4)
    assert values(event, "Solkoff")["A"] == 1 + 2
    assert values(event, "Cumulative") == {"A": 5, "B": 1, "C": 2, "D": 3}


def test_the_amateur_team_tiebreak_is_game_points_times_the_opponents_match_points():
    event = by_board(4, "1 11=0 2, 3 1111 4", "1 1==1 3, 2 1100 4")
    table = standings(event, "game points, US Amateur Team")
    assert [row.values for row in table] == [(5.5, 8.5), (5, 8), (3.5, 8), (2, 2)]
    assert [term.remark for term in table.explain(table[0].player.id)[1].terms] == [
        "1 × 2.5",
        "2 × 3",
    ]
    with pytest.raises(InputError, match="is for teams"):
        standings(six_players(), "USAT")


@pytest.mark.parametrize(
    ("typed", "codes"),
    [
        ("modified median solkoff BH", "OTHER_US_MM OTHER_US_SOLKOFF BH"),
        ("Modified-Median; Mod. Med", "OTHER_US_MM OTHER_US_MM"),
        ("cumulative cumulative of opposition", "OTHER_US_CUMULATIVE OTHER_US_OPP_CUMULATIVE"),
        ("Opponents’ Cumulative, head-to-head", "OTHER_US_OPP_CUMULATIVE OTHER_US_DE"),
        ("Solkoff:GP", "OTHER_US_SOLKOFF:GP"),
        ("Sonneborn Berger, Solkoff, SB", "OTHER_US_SB OTHER_US_SOLKOFF SB"),
        ("BH Sonneborn-Berger", "BH Sonneborn-Berger"),
    ],
)
def test_names_are_read_as_people_type_them(typed, codes):
    assert split(typed) == codes.split()


def test_names_in_an_events_own_list_rank_it_and_reach_a_trf_as_codes():
    event = six_players(tiebreaks=["Modified Median", "Sonneborn-Berger"])
    assert standings(event).tiebreaks == ("OTHER_US_MM", "OTHER_US_SB")
    assert "OTHER_US_MM,OTHER_US_SB" in upfloat.dumps(event, "trf")


def test_the_terms_say_what_was_cut_and_how_unplayed_games_count():
    median, _, cumulative, *_ = standings(six_players(), FIVE).explain("3")
    assert [(term.value, term.cut, term.remark) for term in median.terms] == [
        (1, False, "has 1.5, but 1 with unplayed rounds as draws"),
        (3.5, True, ""),
        (0, True, "not played, so it counts as 0"),
        (3, False, ""),
    ]
    assert median.remark.startswith("With exactly half of the possible points")
    assert cumulative.terms[2].remark == "a score of 2, less 1 that came without playing"


def test_the_standings_name_the_rules_of_us_chess_and_not_those_of_fide():
    text = as_text(standings_report(standings(six_players(), FIVE)))
    assert "Cumulative of Opposition (US Chess 34E9)" in text
    assert "C.07" not in text
