"""The library adds, changes and withdraws players, and the desk does it by the same rules."""

import pytest

import upfloat
from upfloat import InputError, Player, Team, TeamRules, Tournament
from upfloat.desk.actions.attendance import Withdraw
from upfloat.desk.actions.players import AddPlayer, EditPlayer
from upfloat.desk.event import Event, Section


def after_rounds(rounds, system="dutch", **settings):
    players = [Player(number, f"P{number}", 2100 - 100 * number) for number in range(1, 13)]
    event = Tournament(players, total_rounds=11, system=system, initial_colour="white", **settings)
    for number in range(1, rounds + 1):
        pairing = upfloat.pair(event)
        results = {board.white: "1-0" for board in pairing.boards}
        event = event.with_pairing(pairing).with_results(number, results)
    return event


def at_the_desk(tournament, action):
    event = Event("Open", "club", (Section(1, "Open", tournament),))
    return action.apply(event, "Arbiter").event.sections[0].tournament


@pytest.mark.parametrize("rounds", [0, 2, 4])
@pytest.mark.parametrize("acceleration", [None, "baku"])
def test_the_desk_and_the_library_agree(rounds, acceleration):
    event = after_rounds(rounds, acceleration=acceleration)
    added = upfloat.add_player(event, Player(13, "New", 1850), missed="half-point")
    assert added == at_the_desk(event, AddPlayer(name="New", rating=1850, missed="half-point"))
    assert (added.number(13), added.scores()[13]) == (3, rounds / 2)
    assert added.player(13).first_round == rounds + 1

    changed = upfloat.change_player(event, 12, rating=2400)
    assert changed == at_the_desk(event, EditPlayer(player=12, rating=2400))
    assert changed.number(12) == (1 if rounds < 4 else 12)

    booked = event.with_bye(6, 5, "half-point")
    withdrawn = upfloat.withdraw_player(booked, 5)
    assert withdrawn == at_the_desk(booked, Withdraw(player=5))
    assert (withdrawn.player(5).last_round, withdrawn.round(6).byes) == (rounds, ())


def test_a_member_joins_a_team_and_a_team_withdraws():
    teams = [Team("lions", "Lions"), Team("owls", "Owls"), Team("bees", "Bees")]
    event = Tournament([], teams=teams, team_rules=TeamRules(1), total_rounds=2)
    event = upfloat.add_player(event, Player("ann", "Ann", 2000), team="owls")
    event = upfloat.add_player(event, Player("bo", "Bo", 1500), team="lions")
    assert [team.id for team in event.teams] == ["owls", "lions", "bees"]
    assert upfloat.change_player(event, "bo", rating=2200).teams[0].id == "lions"
    assert upfloat.pair(upfloat.withdraw_player(event, "bees")).bye is None


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda event: upfloat.add_player(event, Player(3, "Again")), "have the id 3"),
        (lambda event: upfloat.add_player(event, {"id": 20}), "takes a Player"),
        (lambda event: upfloat.add_player(event, Player(20), team=1), "not a team event"),
        (lambda event: upfloat.change_player(event, 3, id=4), "cannot change 'id'"),
        (lambda event: upfloat.change_player(event, 3, rating="high"), "whole number"),
        (lambda event: upfloat.withdraw_player(event, 99), "no player with the id 99"),
        (lambda event: upfloat.withdraw_player(event, 3, last_round=0), "from 1 to 11"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(call, words):
    with pytest.raises(InputError, match=words):
        call(after_rounds(1))


def test_a_round_robin_that_has_begun_takes_nobody():
    with pytest.raises(InputError, match="cannot take a late entry"):
        upfloat.add_player(after_rounds(1, "round-robin"), Player(13, "Late"))
