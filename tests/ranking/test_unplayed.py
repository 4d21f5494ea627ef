from tests.ranking.charts import mixed, played, values


def test_closing_absences_are_draws_to_opponents_but_earlier_ones_are_not():
    start = ("Ann 1-0 Bo, Cy 1-0 Di", "Ann 1-0 Cy")
    gone = played("Ann Bo Cy Di", *start, "Ann 1-0 Di")
    assert values(gone, "BH")["Ann"] == (0 + 0.5 + 0.5) + (1 + 0.5) + 0


def test_the_dummy_is_capped_only_from_2026():
    assert values(mixed(), "BH")["Ann"] == 2 + 1.5 + 1.5
    assert values(mixed(), "BH", edition="2024")["Ann"] == 2 + 1.5 + 3


def test_a_forfeit_dummy_is_capped_at_the_scheduled_opponent():
    assert values(mixed(), "BH")["Bo"] == 3 + 1.5 + 1


def test_a_voluntarily_unplayed_round_is_cut_before_a_lower_opponent():
    assert values(mixed(), "BH/C1")["Cy"] == 1 + 1.5
    assert values(mixed(), "BH/C1/P")["Cy"] == 2 + 1.5
    assert values(mixed(), "BH/C1", edition="virtual")["Cy"] == (0.5 + 1 + 0.5) + 1


def test_the_virtual_opponent_of_a_forfeit_win_in_round_3_of_9():
    draws = ["Ann = Cy, Bo = Di"]
    event = played("Ann Bo Cy Di", "Ann 1-0 Cy", *draws, "Ann +- Bo", *draws * 6)
    cy = 0 + 7 * 0.5 + 0.5  # to opponents, the absence in round 3 is a draw
    assert values(event, "BH", edition="virtual")["Ann"] == 8 * cy + (1.5 + 0 + 3)


def test_standard_points_compare_with_the_opponent():
    event = played("Ann Bo Cy Di Ed Flo", "Ann 1/2-0 Bo, Cy 0-0 Di, Ed -- Flo")
    assert values(event, "STD") == {"Ann": 1, "Bo": 0, "Cy": 0.5, "Di": 0.5, "Ed": 0, "Flo": 0}
