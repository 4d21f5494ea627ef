import pytest

from tests.ranking.charts import mixed, played, withdrawn
from upfloat import InputError, standings


def test_a_card_has_each_round_and_the_running_score():
    event = mixed()
    assert [held[:6] for held in standings(event).card("Di")] == [
        (1, event.player("Cy"), "black", "draw", 0.5, 0.5),
        (2, None, None, "half-point", 0.5, 1),
        (3, event.player("Bo"), "white", "loss", 0, 1),
    ]
    assert len(standings(event, after=2).card("Di")) == 2


def test_an_unknown_player_has_no_card():
    with pytest.raises(InputError, match="Zoe"):
        standings(mixed()).card("Zoe")


@pytest.mark.parametrize(("system", "rests"), [("round-robin", True), ("dutch", False)])
def test_only_a_round_robin_has_rest_rounds(system, rests):
    table = standings(played("Ann Bo Cy", "Ann 1-0 Bo", system=system))
    assert [table.card(name)[0].rests for name in ("Ann", "Cy")] == [False, rests]


def test_a_game_that_is_missing_is_no_rest():
    table = standings(played("Ann Bo Cy Di Ed", "Bo 1-0 Ed", system="round-robin"))
    assert [row.player.id for row in table if table.card(row.player.id)[0].rests] == ["Ann"]


def test_an_annulled_game_scores_nothing():
    event = played("Ann Bo Cy Di", "Ann 1-0 Di, Bo = Cy", system="round-robin")
    table = standings(withdrawn(event, "Di", 1))
    [won], [drawn] = table.card("Ann"), table.card("Bo")
    assert (won.outcome, won.total, won.annulled, drawn.annulled) == ("win", 0, True, False)
