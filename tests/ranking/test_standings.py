from fractions import Fraction

import pytest

from tests.ranking.charts import mixed, places, played, values
from upfloat import Adjustment, Details, Game, InputError, standings

CLUB_NIGHT = (
    "Ana 1-0 Ben, Cara = Dev, Eli 0-1 Fay, Gus 1-0 Hana",
    "Ana 1-0 Cara, Fay 1-0 Gus, Dev 1-0 Hana, Eli 1-0 Ben",
)


def test_the_club_night_by_plain_buchholz_and_then_name():
    table = standings(played("Hana Gus Fay Eli Dev Cara Ben Ana", *CLUB_NIGHT, system="simple"))
    assert places(table) == "1.Fay 2.Ana 3.Dev 4.Eli 4.Gus 6.Cara 7.Ben 8.Hana"
    assert [row.points for row in table] == [2, 2, 1.5, 1, 1, 0.5, 0, 0]
    assert [row.values for row in table[:2]] == [(2,), (0.5,)]


def test_with_no_results_the_order_is_that_of_the_list():
    assert places(standings(played("Cy Ann Bo", system="simple"))) == "1.Cy 1.Ann 1.Bo"


def test_plain_tiebreaks_give_nothing_for_a_bye_and_adjust_no_score():
    event = mixed()
    assert values(event, "OTHER_PLAIN_BH")["Ann"] == 2 + 1
    assert values(event, "OTHER_PLAIN_BH/C1")["Ann"] == 2
    assert values(event, "OTHER_PLAIN_SB")["Di"] == 1.5 / 2


def test_the_club_list_has_the_average_rating_only_if_all_are_rated():
    plain = ("OTHER_PLAIN_BH", "OTHER_PLAIN_BH/C1", "OTHER_PLAIN_SB", "OTHER_PLAIN_DE", "WIN")
    assert standings(mixed(system="club")).tiebreaks == (*plain, "ARO")
    unrated = standings(played("Ann Bo", system="club", ratings=[1500]))
    assert (unrated.tiebreaks, unrated.notes) == (plain, ())


def test_the_events_own_list_comes_before_the_default_and_after_one_given():
    event = mixed(tiebreaks=["SB", "OTHER_KASHDAN", "WIN"])
    assert standings(event).tiebreaks == ("SB", "WIN")
    assert "OTHER_KASHDAN" in standings(event).notes[0]
    assert standings(event, "bh-c1; GE").tiebreaks == ("bh-c1", "GE")
    assert places(standings(event, [])) == "1.Ann 2.Bo 3.Cy 4.Di 4.Ed"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("BHC1", "Did you mean BH/C1?"),
        ("Bucholz", "Did you mean BH?"),
        ("BS", "Did you mean SB?"),
        ("OTHER_KASHDAN", "There is no tie-break"),
        ("BH/C3", "BH takes /C1, /C2, /M1, /M2, /P"),
        ("BH/", "cannot have"),
        ("WIN/C1", "takes no modifier"),
        ("BH/C1/M1", "two modifiers"),
        ("KS/L+²", "KS takes /L"),
        ("BH:GP", "for teams"),
        ("EDE", "for teams"),
    ],
)
def test_a_wrong_tiebreak_is_explained(text, message):
    with pytest.raises(InputError) as error:
        standings(mixed(), text)
    assert message in str(error.value)


@pytest.mark.parametrize(
    "option", [{"after": 4}, {"after": -1}, {"edition": "2025"}, {"unrated": 0}], ids=str
)
def test_a_wrong_option_is_refused(option):
    with pytest.raises(InputError, match=str(*option.values())):
        standings(mixed(), **option)


def test_standings_after_a_round_ignore_what_followed():
    event = mixed(adjustments=[Adjustment("Ann", Fraction(-1), 3)])
    then = event.replace(rounds=event.rounds[:2], adjustments=())
    assert list(standings(event, "BH,SB,FB", after=2)) == list(standings(then, "BH,SB,FB"))


def test_a_penalty_lowers_the_score_but_not_the_opponents_buchholz():
    event = mixed(adjustments=[Adjustment("Bo", Fraction(-1))])
    assert standings(event)[1].player.id == "Cy"
    assert values(event, "BH")["Ann"] == values(mixed(), "BH")["Ann"]


def test_rating_tiebreaks_are_dropped_unless_the_unrated_are_given_a_rating():
    event = played("Ann Bo Cy Di", "Ann 1-0 Bo, Cy 1-0 Di", ratings=(2000, 1300, 1800))
    assert places(standings(event, "ARO")) == "1.Ann 1.Cy 3.Bo 3.Di"
    assert standings(event, "ARO").notes[0].remedy.setting == "unrated"
    assert places(standings(event, "ARO", unrated=1400)) == "1.Cy 2.Ann 3.Bo 4.Di"


def test_an_undefined_value_ranks_last():
    event = played("Ann Bo Cy", "Ann U, Bo 1-0 Cy", ratings=(2000, 1900, 1800))
    assert places(standings(event, "ARO")) == "1.Bo 2.Ann 3.Cy"


def test_a_game_without_a_result_is_neither_an_absence_nor_a_loss():
    rounds = ("Ann 1-0 Cy, Bo 1-0 Di", "Bo * Ann, Cy = Di")
    event = played("Ann Bo Cy Di", *rounds, ratings=(2000, 1900, 1800, 1700), total_rounds=2)
    table = standings(event, "REP,BH,TPR,DE")
    assert table.open_games == ((2, Game("Bo", "Ann")),)
    assert "provisional" in table.notes[0]
    assert table.notes[1] == "Round 2: 2 (Bo) against 1 (Ann) is open."
    assert table[0].values == (2, 0.5 + 1, 1800 + 800, 0)
    finished = standings(event.with_results(2, {"Bo": "1-0"}))
    assert (finished[0].player.id, finished.open_games, finished.notes) == ("Bo", (), ())


@pytest.mark.parametrize(
    ("date", "edition"),
    [
        ("2026/03/01", "2026"),
        ("2026-02-28", "2024"),
        ("20240731", "2023"),
        ("31.08.2023", "virtual"),
        ("8/25/2024", "2024"),
        ("03/04/2025", "2024"),
        ("May 10, 2020", "virtual"),
        ("2025", "2024"),
        ("05.09.2024", "2024"),
        ("27 February 2026, Marseille", "2024"),
    ],
)
def test_the_start_date_chooses_the_edition(date, edition):
    table = standings(mixed(details=Details(start_date=date)))
    assert (table.edition, table.notes) == (edition, ())


@pytest.mark.parametrize("date", ["02/03/2026", "05/09/2024", "10.09.13", "2024", "spring"])
def test_a_date_that_does_not_settle_the_edition_is_reported(date):
    event = mixed(details=Details(start_date=date))
    assert standings(event).edition == "2026"
    assert date in standings(event).notes[0]
    assert standings(event, edition="2023").notes == ()
