"""Team standings: FIDE's exercises, a real Olympiad, and small events worked out by hand."""

from fractions import Fraction

import pytest

import upfloat
from tests import olympiad_2022
from tests.ranking.charts import places, values
from tests.ranking.test_exercises import rows_of
from tests.team_chart import team_event
from upfloat import InputError, TeamAdjustment, TeamRules, standings
from upfloat.analysis.check_ranks import check_ranks
from upfloat.ranking.tiebreaks import TIEBREAKS

FOR_TEAMS = [name for name, it in TIEBREAKS.items() if it.only_for != "player"]
_RESULTS = {"1": "1-0", "=": "1/2-1/2", "0": "0-1", "*": "*", "?": "?", "+": "+-"}


def by_board(teams, *rounds, **settings):
    """A round reads "1 1=00 2, 3 U": the boards are told from the first team's side."""
    rounds = [[item.split() for item in text.split(",")] for text in rounds]
    texts = [", ".join(" * ".join(it[::2]) if it[2:] else " ".join(it) for it in r) for r in rounds]
    event = team_event(teams, *texts, roster=5, **settings)
    for number, items in enumerate(rounds, 1):
        results = {int(it[0]): [_RESULTS[sign] for sign in it[1]] for it in items if it[2:]}
        event = event.with_match_results(number, results)
    return event


def five(**settings):
    """Match points 5, 3, 3, 2, 1, with each kind of unplayed round."""
    return team_event(
        5,
        "1 3-1 2, 3 2-2 4, 5 U",
        "5 1.5-2.5 1, 2 +- 3, 4 H",
        "4 0-4 3, 1 U, 2 H",
        **{"total_rounds": 3} | settings,
    )


@pytest.fixture
def exercise(shared):
    return upfloat.read(shared / "data/tiebreak-exercises/team-swiss.trf")


@pytest.mark.parametrize(("edition", "decimals"), [("2023", 10), ("2026", 100)])
def test_every_value_of_the_exercises(shared, exercise, edition, decimals):
    path = shared / f"data/tiebreak-exercises/team-swiss.{edition}.csv"
    published = {int(row.pop("id")): row for row in rows_of(path)}
    table = standings(exercise, published[1], edition=edition)
    assert len(table) == len(published) == 14
    for row in table:
        for descriptor, value in zip(table.tiebreaks, row.values, strict=True):
            if descriptor == "SSSC":
                value = Fraction(int(value * decimals + Fraction(1, 2)), decimals)
            if text := published[row.player.id][descriptor]:
                assert value == Fraction(text), f"{descriptor} of team {row.player.id}"


@pytest.mark.parametrize("edition", ["2023", "2026"])
@pytest.mark.parametrize("tiebreak", ["MPvGP", "EDE", "EDEBT", "EDEBB", "EDET", "EDEB"])
def test_every_order_of_the_exercises(shared, exercise, tiebreak, edition):
    published = {
        int(row["id"]): int(row["rank"])
        for row in rows_of(shared / "data/tiebreak-exercises/ranks.csv")
        if (row["tournament"], row["order"]) == ("team-swiss", f"PTS {tiebreak}")
    }
    assert {
        it.player.id: it.rank for it in standings(exercise, tiebreak, edition=edition)
    } == published


def test_the_top_of_the_chennai_olympiad(shared):
    table = standings(olympiad_2022.as_it_ended(shared))
    assert [(row.player.name, row.points, *row.values) for row in table[:5]] == [
        ("Uzbekistan", 19, 435, 33, 154),
        ("Armenia", 19, 382.5, 28.5, 159),
        ("India 2", 18, 427.5, 32.5, 155),
        ("India", 17, 409, 29, 158),
        ("United States of America", 17, 352, 26.5, 157),
    ]
    assert [term.value for term in table.explain(table[0].player.id)[0].terms if term.cut] == [40]


@pytest.mark.parametrize(
    ("name", "teams"),
    [
        ("2010-armstrong-team-league", 12),
        ("2024-crete-team-swiss", 15),
        ("trial-2024-fide-trf25-teams", 50),
    ],
)
def test_real_files_give_standings(shared, name, teams):
    event = upfloat.read(shared / f"data/real-trf/{name}.trf")
    table = standings(event)
    assert len(table) == teams
    assert table.team_scores == event.team_scores()
    assert [row.points for row in table] == sorted((row.points for row in table), reverse=True)
    assert {row.board for row in upfloat.board_standings(event)} == {
        *range(1, event.team_rules.boards + 1)
    }


def test_the_rows_are_teams_with_both_scores():
    table = standings(five())
    assert places(table) == "1.1 2.2 3.3 4.4 5.5"
    assert table.tiebreaks == ("MPvGP", "EDE", "EMGSB/C1", "BH/C1")
    assert (table.primary, table[0].player.name, table[0].points) == ("MP", "Team 1", 5)
    assert table.team_scores == {1: (5, 7.5), 2: (3, 7), 3: (3, 6), 4: (2, 4), 5: (1, 3.5)}
    assert [held.points for held in table.card(2, "GP")] == [1, 4, 2]
    assert [held.total for held in table.card(2)] == [0, 2, 3]
    assert repr(table).startswith("<Standings of 5 teams")


def test_game_points_can_be_the_primary_score():
    event = team_event(4, "1 2.5-1.5 2, 3 4-0 4", rules=TeamRules(primary="game points"))
    assert [(it.player.id, it.points, *it.values) for it in standings(event, "MPvGP,BH")] == [
        (3, 4, 2, 0),
        (1, 2.5, 2, 1.5),
        (2, 1.5, 0, 2.5),
        (4, 0, 0, 4),
    ]


def test_the_events_own_list_comes_before_the_default():
    assert standings(five(tiebreaks=["EGGSB", "BH:GP"])).tiebreaks == ("EGGSB", "BH:GP")


@pytest.mark.parametrize(
    ("tiebreak", "edition", "value"),
    [
        # Team 2 lost 1-3 to team 1, won by forfeit against 3, and had a half-point bye.
        ("BH", "2026", 5 + 3 + 3),
        ("BH:GP", "2026", 7.5 + 6 + 6),  # capped by team 3's score, and by a draw a round
        ("BH:GP", "2024", 7.5 + 7 + 7),
        ("bh:gp/c1", "2026", 7.5 + 6),
        ("BH:GP", "virtual", 7.5 + (1 + 0 + 2) + (5 + 2)),
        ("EMMSB", "2026", 5 * 0 + 3 * 2 + 3 * 1),
        ("EMGSB", "2026", 5 * 1 + 3 * 4 + 3 * 2),
        ("EGMSB", "2026", 7.5 * 0 + 6 * 2 + 6 * 1),
        ("EGGSB", "2026", 7.5 * 1 + 6 * 4 + 6 * 2),
        ("EGGSB/C1", "2026", 7.5 * 1 + 6 * 4),
        ("PS:GP", "2026", 1 + 5 + 7),
        ("GPTS", "2026", 7),
        ("SSSC", "2026", 7 + 11),  # 6 match points over 4 game points make the divisor 1
        ("SSSC/K3", "2026", 7 + Fraction(11, 3)),
    ],
)
def test_unplayed_rounds_count_in_both_scores(tiebreak, edition, value):
    assert values(five(), tiebreak, edition=edition)[2] == value


def test_a_penalty_changes_the_scores_but_not_what_opponents_count():
    event = five(team_adjustments=[TeamAdjustment(1, -3, -1, round=2)])
    assert standings(event).team_scores[1] == (2, 6.5)
    assert standings(event, after=1).team_scores[1] == (2, 3)
    assert values(event, "BH")[2] == 11


def test_the_secondary_score_decides_an_encounter_that_the_primary_does_not():
    event = team_event(3, "1 4-0 2", "2 3-1 3", "3 2.5-1.5 1")
    assert places(standings(event, "DE")) == "1.1 1.2 1.3"
    assert places(standings(event, "EDE")) == "1.1 2.3 3.2"


@pytest.mark.parametrize(
    ("boards", "expected"),
    [
        ("1001", {"BC": 0, "TBR": 1, "BBE": 2, "EDEBT": 1, "EDEBB": 2, "EDE": 0}),
        ("=10=", {"BC": 1, "TBR": 1, "BBE": 1, "EDET": 1, "EDEB": 1}),
        ("=01=", {"BC": 2, "TBR": 2, "BBE": 2}),
        ("====", {"BC": 0, "TBR": 0, "BBE": 0, "EDEBT": 0}),
    ],
)
def test_the_boards_decide_a_drawn_match(boards, expected):
    event = by_board(2, f"1 {boards} 2")
    for tiebreak, winner in expected.items():
        first, second = standings(event, tiebreak)
        assert (first.player.id if second.rank == 2 else 0) == winner, tiebreak


def test_board_count_is_only_for_teams_level_on_game_points():
    table = standings(by_board(4, "1 1111 2, 3 11=0 4"), "BC")
    assert [(row.rank, *row.values) for row in table[:2]] == [(1, 10), (1, 4.5)]
    assert "differ in game points" in table.explain(1)[0].remark


def test_the_allocated_bye_is_a_win_on_every_board():
    assert values(by_board(4, "1 ==== 2, 3 U, 4 H"), "BC") == {1: 5, 2: 5, 3: 10, 4: 5}


def test_on_game_points_the_counts_are_of_games():
    event = by_board(2, "1 1+10 2")
    counts = ("WIN", "WIN:GP", "WON:GP", "BPG", "BPG:GP", "BWG:GP", "REP:GP")
    assert [row.values for row in standings(event, counts)] == [
        (1, 3, 2, 0, 1, 0, 4),
        (0, 1, 1, 1, 2, 0, 3),
    ]


@pytest.mark.parametrize("tiebreak", ["BC", "TBR", "BBE", "WON:GP", "EDEBT"])
def test_results_by_match_have_no_boards(tiebreak):
    table = standings(five(), tiebreak)
    [note] = table.notes
    assert "1 (Team 1) against 2 (Team 2) in round 1 has only a match score" in note
    assert {row.values for row in table} == {(0 if tiebreak == "EDEBT" else None,)}


def test_an_open_match_has_its_game_points_so_far_and_no_match_points():
    table = standings(by_board(4, "1 111* 2, 3 1=?= 4"))
    assert table.team_scores == {1: (0, 3), 2: (0, 0), 3: (2, 2.5), 4: (0, 1.5)}
    assert table.notes == (
        "These standings are provisional: 2 matches have no result yet.",
        "Round 1: 1 (Team 1) against 2 (Team 2) is open.",
        "Round 1: 3 (Team 3) against 4 (Team 4) is adjourned.",
    )


def test_a_round_robin_has_no_dummies_and_its_forfeits_are_matches():
    event = team_event(3, "2 +- 3", "1 3-1 2", "3 2-2 1", system="team-round-robin", total_rounds=3)
    assert standings(event).tiebreaks == ("MPvGP", "EDE", "EMGSB", "EGGSB")
    assert values(event, "EMGSB") == {1: 2 * 3 + 1 * 2, 2: 1 * 4 + 3 * 1, 3: 3 * 2}
    assert values(event, "SSSC/K1")[2] == 5 + 1 + 3
    assert "does not apply to round robins" in standings(event, "BH").notes[0]


def test_a_team_that_leaves_a_round_robin_forfeits_what_it_owes_or_is_annulled():
    def left_after(last):
        rounds = ("1 4-0 4, 2 2-2 3", "4 1-3 3, 1 2-2 2", "3 2-2 1")
        rounds = (rounds[0], rounds[1] if last == 2 else "1 2-2 2", rounds[2])
        event = team_event(4, *rounds, system="team-round-robin", total_rounds=3)
        return standings(
            event.replace(teams=[*event.teams[:3], event.teams[3]._replace(last_round=last)])
        )

    assert left_after(2).team_scores[2] == (4, 8)
    assert left_after(1).team_scores == {1: (2, 4), 2: (2, 4), 3: (2, 4), 4: (0, 0)}
    assert left_after(1)[-1].rank is None


def test_a_knockout_of_teams_ranks_by_progress():
    event = team_event(4, "1 1.5-2.5 4, 2 4-0 3", "2 1.5-2.5 4", system="knockout")
    assert places(standings(event)) == "1.4 2.2 3.1 3.3"


def test_the_olympiad_cuts_the_bye_and_credits_rounds_without_a_pairing():
    table = standings(five(system="olympiad"))
    assert table.tiebreaks == ("OTHER_OLYMPIAD_SB", "MPvGP", "OTHER_OLYMPIAD_MP")
    found = {row.player.id: row.values for row in table}
    assert found[1] == (3 * 3 + 2 * 2.5, 7.5, 3 + 2)  # team 5 has 1, and 1 for its absence
    assert found[2] == (5 * 1 + 3 * 4, 7, 5 + 3)
    assert found[3] == (2 * 4 + 3 * 0, 6, 2 + 3)  # of its two matches with team 4, the worse goes


def test_at_the_olympiad_a_team_that_defaults_and_leaves_keeps_what_it_had():
    event = team_event(4, "1 3-1 2, 3 4-0 4", "1 +- 3, 2 2-2 4", "1 2-2 4, 3 U", system="olympiad")
    [_, beaten, _] = standings(event).explain(1)[0].terms
    assert (beaten.value, beaten.remark) == (2 * 4, "2 × 4; has 3, but 2 for tie-breaks")


@pytest.mark.parametrize("primary", ["match points", "game points"])
def test_every_tiebreak_shows_terms_that_make_its_value(primary):
    rules = TeamRules(primary=primary)
    event = upfloat.simulate(9, 5, 4, team_rules=rules, forfeits=0.2, half_point_byes=0.1)
    asked = [*FOR_TEAMS, "BH:GP/C1", "SB:MP", "FB:GP", "SSSC/F", "WIN:GP"]
    table, added = standings(event, asked), 0
    for row in table:
        for working, value in zip(table.explain(row.player.id), row.values, strict=True):
            assert (working.value, bool(working.remark)) == (value, True)
            if working.remark.startswith("The sum of the"):
                assert sum(term.value for term in working.terms if not term.cut) == value
                added += 1
    assert added > 20 * len(table)


@pytest.mark.parametrize(
    ("tiebreak", "problem"),
    [
        ("TPR", "is for players, and these standings rank teams"),
        ("BH:XP", "BH takes :MP or :GP"),
        ("EMGSB:GP", "EMGSB takes no choice of score"),
        ("SSSC/K0", "SSSC takes /P, /F, /Kn"),
        ("BC/C1", "BC takes no modifier"),
        ("GP", "Did you mean GPTS"),
        ("EMGBS", "Did you mean EMGSB"),
    ],
)
def test_a_tiebreak_that_will_not_do_is_refused(tiebreak, problem):
    with pytest.raises(InputError, match=problem):
        standings(five(), tiebreak)


def test_stated_ranks_are_those_of_the_teams():
    event = five(tiebreaks=["BH:GP"]).replace(stated_ranks={1: 1, 2: 3, 3: 2, 4: 4, 5: 5})
    assert check_ranks(event)[:2] == ("differ", ((2, 3, 2, 2), (3, 2, 3, 3)))
    assert check_ranks(event.replace(stated_ranks={1: 1, 2: 2, 3: 2, 4: 4, 5: 5}))[0] == "differ"
