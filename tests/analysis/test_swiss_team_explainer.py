"""What the Swiss Team explainer says, held against enumeration."""

import re
from functools import cache
from itertools import combinations

from tests.pairing import literal_swiss_team
from tests.pairing.literal_upfloating import can_pair, give_bye, without
from tests.pairing.swiss_team_events import swiss_team_positions
from tests.pairing.upfloating_events import answer
from tests.team_chart import team_event
from upfloat import Colour, Match, Round, TeamRules, check, explain, simulate

OF_INDIVIDUALS = re.compile(r"\bplayers?\b|\bgames?\b(?! point)", re.IGNORECASE)


@cache
def explained():
    return [
        (explain(position, position.rounds_paired + 1), literal_swiss_team.players_of(position))
        for seed in range(30)
        for position in swiss_team_positions(seed, 10)
        if answer(position)
    ]


def test_why_not_is_illegal_exactly_when_no_legal_round_grants_it():
    rules = set()

    def ask(verdict, is_possible):
        assert (verdict.kind != "illegal") == is_possible, verdict
        assert verdict.kind != "worse" or verdict.values[0] < verdict.values[1], verdict
        assert verdict.kind != "same" or "The rules do" in verdict.text
        assert not OF_INDIVIDUALS.search(verdict.text), verdict
        rules.add(verdict.rule)

    for explanation, teams in explained():
        for one, other in combinations(teams, 2):
            is_possible = one.may_meet(other) and bool(give_bye(without(teams, [one, other])))
            ask(explanation.why_not(one.id, against=other.id), is_possible)
        for one in teams:
            is_possible = one.may_have_bye and can_pair(without(teams, [one]))
            ask(explanation.why_not(one.id, bye=True), is_possible)
            for colour in Colour:
                verdict = explanation.why_not(one.id, colour=colour)
                ask(verdict, verdict.kind != "illegal")
    assert {*(f"C{n}" for n in range(1, 9)), "C10", "3.4", "3.5", "3.6", "4.3"} <= rules


def test_strong_preferences_are_kept_apart():
    """All four leaders prefer Black, and 1 and 3 strongly."""
    rounds = "1 3-1 5, 3 3-1 7, 2 3-1 6, 4 3-1 8", "1 3-1 7, 3 3-1 5, 2 F, 4 F, 6 Z, 8 Z"
    played = team_event(8, *rounds, rules=TeamRules(preferences="B"))
    verdict = explain(played, 3).why_not(1, against=3)
    assert (verdict.rule, verdict.values, set(verdict.players)) == ("C9", (0, 1), {1, 3})


def test_reasons_state_facts_about_teams():
    for explanation, teams in explained():
        by_id = {it.id: it for it in teams}
        assert not any(OF_INDIVIDUALS.search(group.text) for group in explanation.groups)
        for _, white, black in explanation.pairing.boards:
            one, other, reasons = by_id[white], by_id[black], explanation.reasons(black)
            assert not any(OF_INDIVIDUALS.search(reason.text) for reason in reasons)
            assert any(it.about == "float" for it in reasons) == (one.score != other.score)
            cited = {it.rule for it in reasons if it.about == "opponent"}
            had_choice = not any("the only two" in it.text for it in reasons)
            clash = had_choice and bool(one.wants) and one.wants == other.wants
            assert ("C8" in cited) == clash
            assert ("C9" in cited) == (clash and one.strongly and other.strongly)
            assert f"({one.tpn}) has White on board 1" in reasons[-1].text


def test_a_colour_is_told_with_what_names_the_first_team():
    assert explain(team_event(4, "1 3-1 3, 2 4-0 4"), 2).reasons(1)[-1].text == (
        "Team 1 (1) has White on board 1. Neither has a colour preference. They have the same "
        "colour balance, and have never had different colours. Team 2 (2) has priority, "
        "because it has more game points. So it changes colour. See pairing rule 4.3.8."
    )


def test_a_simulated_event_passes_and_a_planted_swap_is_found():
    played = simulate(21, 5, 3, team_rules=TeamRules(2, preferences="B"), varied=True)
    assert check(played).agrees
    first, second, *rest = played.round(3).matches
    pairs = (first.white, second.black), (second.white, first.black), *(it[:2] for it in rest)
    swapped = Round(matches=[Match(*it) for it in pairs], team_byes=played.round(3).team_byes)
    found = check(played.replace(rounds=[*played.rounds[:2], swapped])).rounds
    assert [it.round for it in found if it.kind != "identical"] == [3]
    assert found[-1].verdicts[0].rule
