"""Re-entries, merged schedules and two games a round under the US Chess system (28S)."""

import pytest

from tests.wall_chart import event, shown
from upfloat import (
    InputError,
    Player,
    Team,
    check,
    explain,
    merge_schedules,
    pair,
    reenter_player,
    simulate,
    standings,
)
from upfloat.model import ByeKind, Forbidden
from upfloat.model.renaming import with_ids
from upfloat.pairing.entries import with_byes
from upfloat.systems import prepare_round


def swiss(count, *rounds, first=1, **settings):
    """Players from `first` on. The rounds name them from 1."""
    players = [Player(n, f"P{n + first - 1}", 2000 - 50 * n - first) for n in range(1, count + 1)]
    made = event(players, *rounds, **{"system": "us-chess", "total_rounds": 4} | settings)
    return with_ids(made, {player.id: player.id + first - 1 for player in players}, {})


def card_of(tournament, player):
    cards = prepare_round(tournament)[0].cards
    own = next(card for card in cards if card.id == player)
    return own.colours, {cards[place].id for place in own.met}


OPEN = swiss(6, "1 0-1 4, 5 0-1 2, 3 1-0 6")


def test_a_new_entry_has_a_half_point_bye_no_colours_and_the_old_opponents():
    after = reenter_player(OPEN, 1, "again")
    assert (after.player(1).last_round, after.player("again").reentry_of) == (1, 1)
    assert after.round(1).games == OPEN.round(1).games
    assert after.scores()["again"] == 0.5
    assert card_of(after, "again") == ("", {4})


def test_a_booked_bye_goes_to_the_new_entry():
    after = reenter_player(with_byes(OPEN, [1], [4], ByeKind.HALF_POINT), 1, "again")
    assert after.round(4).byes == (("again", "half-point"),)


def test_two_who_have_both_re_entered_may_meet_again():
    after = reenter_player(reenter_player(OPEN, 1, "one"), 4, "four", latest_counts=True)
    assert "four" not in card_of(after, "one")[1]


def test_a_re_entry_that_lowers_the_score_needs_the_announced_variation():
    with pytest.raises(InputError, match="has 1 and would start again with"):
        reenter_player(OPEN, 4, "again")
    assert reenter_player(OPEN, 4, "again", latest_counts=True).scores()["again"] == 0.5


def test_a_keep_apart_rule_follows_the_new_entry():
    after = reenter_player(OPEN.replace(forbidden=[Forbidden((1, 2))]), 1, "again")
    assert after.forbidden[0].players == (1, 2, "again")


@pytest.mark.parametrize(
    ("tournament", "words"),
    [
        (OPEN.replace(system="dutch"), "takes re-entries"),
        (OPEN.replace(total_rounds=1), "last round is paired"),
        (OPEN.with_results(1, {1: "*"}), "still has a game"),
        (swiss(6), "has not played yet"),
        (reenter_player(OPEN, 1, "first"), "already given up"),
    ],
)
def test_a_re_entry_is_refused_in_plain_words(tournament, words):
    with pytest.raises(InputError, match=words):
        reenter_player(tournament, 1, "again")


def rosters(tournament):
    return {team.name: set(team.players) for team in tournament.teams}


def test_a_new_entry_scores_for_the_team_of_the_old_one():
    schools = OPEN.replace(teams=[Team("a", "Elm", (1, 2)), Team("b", "Oak", (3,))])
    assert rosters(reenter_player(schools, 1, "again")) == {"Elm": {1, 2, "again"}, "Oak": {3}}
    assert rosters(reenter_player(schools, 4, "again", latest_counts=True)) == rosters(schools)


def test_merging_joins_the_teams_of_both_schedules():
    slow = swiss(2, "1 1-0 2").replace(teams=[Team(1, "Elm", (1, 2))])
    fast = swiss(2, "1 0-1 2", first=11)
    in_teams = fast.replace(teams=[Team(1, "Oak", (11,)), Team(2, "ELM", (12,))])
    in_clubs = fast.replace(players=[player._replace(club="Oak") for player in fast.players])
    assert rosters(merge_schedules(slow, in_teams)) == {"Elm": {1, 2, 12}, "Oak": {11}}
    assert rosters(merge_schedules(in_clubs, slow)) == {"Elm": {1, 2}, "Oak": {11, 12}}


def test_merging_keeps_every_game_bye_colour_and_opponent():
    slow = swiss(5, "1 1-0 3, 4 = 2, 5 U").with_bye(3, 2, "half-point")
    fast = swiss(3, "1 0-1 2, 3 U", first=11).with_bye(2, 13, "half-point")
    both = merge_schedules(slow, fast)
    assert both.scores() == slow.scores() | fast.scores()
    assert [player.id for player in both.players] == [1, 11, 2, 12, 3, 13, 4, 5]
    assert (card_of(both, 11), card_of(both, 1)) == (("w", {12}), ("w", {3}))
    assert (both.round(2).byes, both.round(3).byes) == (fast.round(2).byes, slow.round(3).byes)
    assert pair(both).bye not in (None, 5)


@pytest.mark.parametrize(
    ("result", "latest_counts", "carried", "colours"),
    [
        ("1-0", False, 11, "w"),
        ("=", False, 11, "w"),
        ("0-1", False, 3, "b"),
        ("0-1", True, 11, "w"),
    ],
)
def test_the_better_score_is_carried_on_with_its_colours(result, latest_counts, carried, colours):
    slow, fast = swiss(4, "1 = 3, 4 0-1 2"), swiss(2, f"1 {result} 2", first=11)
    fast = fast.with_bye(3, 11, "half-point")
    both = merge_schedules(slow, fast, reentries={11: 3}, latest_counts=latest_counts)
    given_up = 14 - carried
    assert (both.player(carried).reentry_of, both.player(carried).last_round) == (given_up, None)
    assert (both.player(given_up).reentry_of, both.player(given_up).last_round) == (None, 1)
    assert card_of(both, carried) == (colours, {1, 12})
    assert both.round(3).byes == ((carried, "half-point"),)


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (swiss(2, first=11), "same number of rounds"),
        (swiss(2, "1 * 2", first=11), "Enter their results"),
        (swiss(2, "1 = 2", first=11, system="dutch"), "same pairing system"),
        (swiss(2, "1 = 2", first=11, system="quad"), "Only Swiss"),
        (swiss(2, "1 = 2", first=11, acceleration="classic"), "accelerated"),
        (swiss(2, "1 = 2"), "Two players have the id"),
    ],
)
def test_schedules_that_do_not_fit_are_not_merged(other, words):
    with pytest.raises(InputError, match=words):
        merge_schedules(OPEN, other)


def test_game_two_keeps_the_boards_and_a_bye_scores_two():
    blitz = swiss(5, system="us-chess-two-games", total_rounds=6)
    first = pair(blitz)
    second = pair(blitz := blitz.with_pairing(first))
    assert (shown(first), shown(second)) == ("1-3 4-2 bye 5", "3-1 2-4 bye 5")
    blitz = blitz.with_pairing(second).with_results(1, {1: "1-0", 4: "0-1"})
    blitz = blitz.with_results(2, {3: "0-1", 2: "1/2-1/2"})
    assert {row.player.id: row.points for row in standings(blitz)} == {
        1: 2,
        5: 2,
        2: 1.5,
        4: 0.5,
        3: 0,
    }
    assert shown(pair(blitz)) == "1-2 4-5 bye 3"
    assert "game 2 of match 1" in explain(blitz, 2).reasons(1)[0].text
    assert "both colours" in explain(blitz, 1).reasons(1)[-1].text


@pytest.mark.parametrize("seed", range(3))
def test_nobody_has_a_second_match_with_one_opponent(seed):
    played = simulate(13, 5, seed, system="us-chess-two-games", half_point_byes=0.05)
    games = [game.sides for one in played.rounds for game in one.games]
    assert len(games) == len(set(games)) > 50
    assert set(games) == {(black, white) for white, black in games}
    assert check(played).agrees
