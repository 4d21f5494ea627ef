import pytest

from tests.team_chart import team_event
from tests.wall_chart import event, shown
from upfloat import (
    Bye,
    ByeKind,
    Forbidden,
    Game,
    InputError,
    Match,
    Player,
    Result,
    Round,
    Team,
    TeamAdjustment,
    TeamRules,
    check,
    pair,
    teams_in_seeding_order,
)


def one_match():
    return team_event(2, "1 * 2", roster=5)


def test_match_points_follow_game_points():
    played = team_event(7, "1 2.5-1.5 2, 3 2-2 4, 5 -+ 6, 7 U", "1 H, 2 F, 3 Z, 5 -- 7")
    assert played.team_scores(1) == {
        1: (2, 2.5),
        2: (0, 1.5),
        3: (1, 2),
        4: (1, 2),
        5: (0, 0),
        6: (2, 4),
        7: (1, 2),
    }
    assert [played.team_scores()[team] for team in (1, 2, 3, 7)] == [
        (3, 4.5),
        (2, 5.5),
        (1, 2),
        (1, 2),
    ]


def test_the_rules_give_the_points():
    rules = TeamRules(6, win=3, unplayed={"pairing-allocated": (3, 4), "forfeit loss": (-1, 0)})
    penalty = TeamAdjustment(1, -1, "-0.5", 1)
    played = team_event(5, "1 4-2 2, 3 +- 4, 5 U", rules=rules, team_adjustments=[penalty])
    assert played.team_scores() == {1: (2, 3.5), 2: (0, 2), 3: (3, 6), 4: (-1, 0), 5: (3, 4)}
    assert played.team_scores(0)[1] == (0, 0)


@pytest.mark.parametrize(
    ("primary", "scores"), [("match points", [2, 0, 1]), ("game points", [2.5, 1.5, 2])]
)
def test_teams_are_paired_on_the_primary_score(primary, scores):
    played = team_event(3, "1 2.5-1.5 2, 3 U", rules=TeamRules(primary=primary))
    assert list(played.entrants.scores().values()) == scores


def test_line_ups_make_games_with_the_colours_of_their_boards():
    seated = one_match().with_lineup(1, 1)
    assert seated.round(1).games == ()
    seated = seated.with_lineup(1, 2, [21, 23, 24, 25])
    assert [game[:2] for game in seated.round(1).games] == [(11, 21), (23, 12), (13, 24), (25, 14)]
    results = {11: "1-0", 23: "1-0", 13: "1/2-1/2"}
    assert seated.with_results(1, results).team_scores() == {1: (0, 1.5), 2: (0, 1.5)}
    assert seated.with_results(1, results | {25: "-+"}).team_scores() == {1: (2, 2.5), 2: (0, 1.5)}


def test_board_results_are_told_from_the_white_teams_side():
    played = one_match().with_match_results(1, {1: ["1-0", "1-0", "0-1", "+-"]})
    assert [game.result for game in played.round(1).games] == ["1-0", "0-1", "0-1", "-+"]
    assert played.team_scores() == {1: (2, 3), 2: (0, 1)}


def test_a_mended_line_up_keeps_the_results():
    played = one_match().with_match_results(1, {1: ["1-0", "1-0", "0-1", "1/2-1/2"]})
    mended = played.with_lineup(1, 2, [21, 22, 23, 25])
    assert mended.round(1).games[3] == Game(25, 14, Result.DRAW)
    assert mended.team_scores() == played.team_scores()
    with pytest.raises(InputError, match=r"Round 1: Team 2 \(2\) has nobody on board 4"):
        played.with_lineup(1, 2, [21, 22, 23])


def test_an_empty_board_is_lost_by_forfeit():
    short = one_match().with_lineup(1, 1).with_lineup(1, 2, [21, None, 23, 24])
    assert short.round(1).byes == (Bye(12, ByeKind.FULL_POINT),)
    played = short.with_results(1, {11: "0-1", 13: "1-0", 24: "1/2-1/2"})
    assert played.team_scores() == {1: (2, 2.5), 2: (0, 1.5)}
    assert short.with_lineup(1, 2).round(1).byes == ()


def test_a_match_without_a_played_board_is_forfeited():
    for result in ["-+"] * 4, "-+":
        lost = one_match().with_lineup(1, 1).with_lineup(1, 2).with_match_results(1, {1: result})
        assert lost.entrants.round(1).games[0].result is Result.BLACK_WINS_BY_FORFEIT
        assert lost.team_scores() == {1: (0, 0), 2: (2, 4)}


def test_open_boards_stop_the_pairing_unless_adjourned():
    position = team_event(4, "1 * 3, 4 1-3 2", roster=4, system="dutch")
    position = position.with_match_results(1, {1: ["1-0", "1-0", "*", "*"]})
    with pytest.raises(
        InputError, match=r"Round 1: Team 1 \(1\) against Team 3 \(3\) has no result"
    ):
        pair(position)
    pairing = pair(position, adjourn=True)
    assert shown(pairing) == "2-1 3-4"
    assert "1 unfinished match. For this pairing, each unfinished game counts" in pairing.notes[0]


def test_a_team_round_robin_is_played_through():
    played = team_event(4, system="team-round-robin", total_rounds=None)
    for number in (1, 2, 3):
        played = played.with_pairing(pairing := pair(played))
        played = played.with_match_results(number, {it.white: "3-1" for it in pairing.boards})
    assert len({frozenset(it[:2]) for held in played.rounds for it in held.matches}) == 6
    assert check(played).agrees
    assert played.before_round(2).rounds == played.rounds[:1]


def test_byes_late_entries_and_forbidden_pairs_are_the_teams():
    teams = [Team(number) for number in range(1, 6)] + [Team(6, first_round=2)]
    position = team_event(teams, forbidden=[Forbidden((1, 3))]).with_bye(1, 5, "half-point")
    assert shown(pair(position, "dutch")) == "1-4 3-2"
    assert position.with_pairing(pair(position, "dutch")).team_scores()[5] == (1, 2)


def test_a_team_system_needs_teams():
    with pytest.raises(InputError, match="pairs teams, but this is not a team event"):
        pair(event(4), "olympiad")


def test_a_line_up_out_of_roster_order_is_a_warning():
    assert one_match().with_lineup(1, 2, [21, 24, 23]).notes == (
        "Round 1: the line-up of Team 2 (2) is out of roster order, "
        "with Player 24 (9) above Player 23 (8).",
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda it: it.replace(teams=[Team(1, "Lions", (11,)), Team(2, "Owls", (11,))]),
            r"Player 11 \(1\) is in both Lions \(1\) and Owls \(2\)",
        ),
        (lambda it: it.replace(teams=[Team(1), Team(1)]), "Two teams have the id 1"),
        (lambda it: it.replace(teams=[Team(1), Team(2, players=(7,))]), "names the player 7"),
        (lambda it: it.replace(team_rules=None), "Only a team event has matches"),
        (lambda it: it.with_bye(1, 2, "half-point"), r"Round 1 has Team 2 \(2\) more than"),
        (lambda it: it.with_bye(2, 9, "half-point"), "Round 2 names the team 9"),
        (lambda it: it.with_lineup(1, 1, [21]), r"Round 1: .* Team 1 .* not on its roster"),
        (lambda it: it.with_lineup(1, 1, [11, 11]), "on two boards"),
        (lambda it: it.with_lineup(1, 1, range(11, 16)), "has 5 boards, but a match has 4"),
        (lambda it: it.with_match_results(1, {2: "2-2"}), "does not have White"),
        (lambda it: it.with_match_results(1, {1: "3-2"}), "3-2, which is impossible on 4 boards"),
        (lambda it: it.with_match_results(1, {1: "won"}), "has the result 'won'"),
        (
            lambda it: it.with_match_results(1, {1: ["1-0"] * 4}).with_match_results(1, {1: "3-1"}),
            r"Round 1: the match Team 1 \(1\) against Team 2 \(2\) has the score 3-1, but its "
            "boards add up to 4-0",
        ),
        (
            lambda it: it.with_match_results(1, {1: ["1-0"] * 4}).with_match_results(1, {1: "+-"}),
            "is marked as forfeited, but has games",
        ),
        (
            lambda it: it.replace(
                rounds=[
                    Round(matches=[Match(1, 2, None, None, (11, 12, 13, 14), (21, 22, 23, 24))])
                ]
            ),
            "the games do not agree with the line-ups on board 1",
        ),
        (lambda it: TeamRules(3, colours="WB"), "each of the 3 boards"),
        (lambda it: TeamRules(unplayed={"bye": (1, 2)}), "pairing-allocated"),
    ],
)
def test_what_cannot_be_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        change(one_match())


def test_teams_are_seeded_by_their_best_then_the_reserve_then_name():
    ratings = {1: 2000, 2: 1800, 3: 1900, 4: 1900, 5: 1500, 6: 1900, 7: 1900, 8: 2100, 9: 1800}
    players = [Player(player, rating=rating) for player, rating in ratings.items()]
    teams = [Team(1, "Owls", (1, 2)), Team(2, "Zebras", (5, 3, 4)), Team(3, "Bees", (6, 7))]
    seeded = teams_in_seeding_order([*teams, Team(4, "Yaks", (8, 9))], players, 2)
    assert [team.name for team in seeded] == ["Yaks", "Zebras", "Bees", "Owls"]


def test_a_round_is_scored_afresh_under_other_rules():
    played = team_event(2, "1 3-1 2")
    assert played.team_scores()[1] == (2, 3)
    assert played.replace(team_rules=TeamRules(win=3)).team_scores()[1] == (3, 3)


def test_new_notes_reach_the_entrants_and_change_nothing_else():
    event = team_event(4, "1 3-1 3, 4 2-2 2", stated_ranks={1: 1})
    assert event.entrants.notes == ()
    noted = event.replace(notes=["Checked."])
    assert noted.notes == noted.entrants.notes == ("Checked.",)
    assert (noted, noted.stated_ranks, event.notes) == (event, {1: 1}, ())


@pytest.mark.parametrize("lineup", [None, [11]])
@pytest.mark.parametrize("wrong", ["+-", "-+", "--"])
@pytest.mark.parametrize("right", ["+-", "-+", "--", "*", "1-1"])
def test_a_forfeit_entered_by_mistake_leaves_no_trace_on_the_boards(lineup, wrong, right):
    event = team_event(2, "1 * 2", roster=2, rules=TeamRules(boards=2))
    event = event.with_lineup(1, 1, lineup).with_lineup(1, 2)
    mended = event.with_match_results(1, {1: wrong}).with_match_results(1, {1: right})
    assert mended == event.with_match_results(1, {1: right})
