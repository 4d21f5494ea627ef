"""Play-offs, lots, orders by hand and expulsions, in the library and its files."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import upfloat
from tests.ranking.charts import places, played
from upfloat import InputError, Settlement, Ties, standings
from upfloat.ranking.playoffs import drawn


def level(*settled, tiebreaks=("WON",), third="Ed +- Flo", **ties):
    """Ann, Cy and Ed have a point. Ed's was a forfeit, so WON parts only him."""
    return played(
        "Ann Bo Cy Di Ed Flo",
        f"Ann 1-0 Bo, Cy 1-0 Di, {third}",
        ratings=(2000, 1900, 1800, 1700, 1600),
        total_rounds=1,
        tiebreaks=tiebreaks,
        ties=Ties(settled=settled, **ties),
    )


def by(method, players, *values, points=1):
    return Settlement(method, 1, points, players.split(), values)


def test_ties_stand_unless_they_are_settled():
    assert places(standings(level())) == "1.Ann 1.Cy 3.Ed 4.Bo 4.Di 4.Flo"


@pytest.mark.parametrize(
    ("settled", "ranks"),
    [
        ([by("hand", "Cy Ann")], "1.Cy 2.Ann 3.Ed 4.Bo 4.Di 4.Flo"),
        ([by("lots", "Flo Bo Di", points=0)], "1.Ann 1.Cy 3.Ed 4.Flo 5.Bo 6.Di"),
        ([by("values", "Bo Di Flo", -1, 2450.5, -1, points=0)], "1.Ann 1.Cy 3.Ed 4.Di 5.Bo 5.Flo"),
        ([by("play-off", "Ed Cy Ann", 2, 1, 0)], "1.Ed 2.Cy 3.Ann 4.Bo 4.Di 4.Flo"),
        ([by("play-off", "Cy Ann Ed", 1.5, 0.5, None)], "1.Cy 2.Ann 3.Ed 4.Bo 4.Di 4.Flo"),
        ([by("play-off", "Cy Ed Ann", 2, 0.5, 0.5)], "1.Cy 2.Ann 3.Ed 4.Bo 4.Di 4.Flo"),
        (
            [by("play-off", "Ed Ann Cy", 2, 0.5, 0.5), by("lots", "Cy Ann")],
            "1.Ed 2.Cy 3.Ann 4.Bo 4.Di 4.Flo",
        ),
        (
            [by("hand", "Cy Ann"), by("play-off", "Cy Ed Ann", None, 1, 0)],
            "1.Cy 2.Ed 3.Ann 4.Bo 4.Di 4.Flo",
        ),
    ],
)
def test_a_settlement_gives_the_ranks_and_survives_every_file(settled, ranks):
    event = level(*settled)
    table = standings(event)
    assert (places(table), table.settled, table.lapsed) == (ranks, event.ties.settled, ())
    assert all("are settled" in note for note in table.notes)
    for form in "json", "trf", "trf16":
        assert upfloat.loads(upfloat.dumps(event, form)).ties == event.ties


@pytest.mark.parametrize(
    "event",
    [
        level(by("hand", "Cy Ann"), third="Ed 1-0 Flo"),
        level(by("hand", "Cy Ann", points=2)),
        level(by("lots", "Ed Cy Ann")),
        level(by("play-off", "Cy Ann Ed", 1, 0, None), third="Ed -+ Flo"),
        level(by("play-off", "Cy Ann Ed", 1, 0, None), third="Ed = Flo"),
        level(by("play-off", "Ann Ed Cy", None, 1, 0)),
        level(by("play-off", "Cy Ann Ed", 1, 0, None), expelled=["Cy"]),
    ],
)
def test_a_settlement_is_not_used_for_another_tie_and_a_note_says_so(event):
    table, plain = standings(event), standings(event.replace(ties=event.ties._replace(settled=())))
    assert (places(table), table.settled) == (places(plain), ())
    assert table.lapsed == event.ties.settled
    assert "has changed, so that order is no longer used" in table.notes[0]


def test_a_settlement_is_for_one_round():
    event = level(by("hand", "Cy Ann")).replace(total_rounds=2)
    later = event.replace(rounds=[*event.rounds, upfloat.Round([upfloat.Game("Bo", "Di", "0-0")])])
    assert places(standings(later)).startswith("1.Ann 1.Cy")
    assert places(standings(later, after=1)).startswith("1.Cy 2.Ann")


def test_lots_are_fair_and_no_third_player_turns_two_round():
    orders = Counter(drawn("abc", str(seed)) for seed in range(3000))
    assert len(orders) == 6
    assert all(430 < count < 570 for count in orders.values())
    for seed in map(str, range(50)):
        assert drawn("ba", seed) == tuple(it for it in drawn("abcd", seed) if it in "ab")


def test_the_expelled_have_no_rank_or_prize_but_count_for_their_opponents():
    event = level(tiebreaks=("BH", "DE"), expelled=["Ann"])
    table = standings(event)
    assert places(table).endswith("None.Ann")
    assert {row.player.id: row.values[0] for row in table}["Bo"] == 1
    assert [it.value for it in table.explain("Ann")] == [0, None]
    assert "Ann" not in [it.player for it in upfloat.award_prizes(event, [9, 6, 3]).awards]


def test_unrated_players_drop_the_tiebreak_or_count_as_a_given_rating():
    def of_ed(*, option=None, **ties):
        table = standings(level(tiebreaks=["ARO"], third="Ed 1-0 Flo", **ties), unrated=option)
        return next(row.values[0] for row in table if row.player.id == "Ed")

    assert (of_ed(), of_ed(unrated=1400), of_ed(unrated=1400, option=1000)) == (None, 1400, 1000)
    assert of_ed(unrated=1400, ratings=[("Flo", 1777)]) == 1777


def test_the_checker_holds_stated_ranks_to_the_settlement():
    event = level(by("play-off", "Ed Cy Ann", 2, 1, 0), expelled=["Bo"], unrated=1400)

    def finding(order):
        ranks = {name: rank for rank, name in enumerate(order.split(), 1)}
        read = upfloat.loads(upfloat.dumps(event.replace(stated_ranks=ranks), "trf"))
        assert read.ties == event.ties
        return upfloat.check(read).ranks

    assert (finding("Ed Cy Ann Di Flo Bo"), finding("Cy Ann Ed Di Flo Bo")) == ("agree", "differ")


@pytest.mark.parametrize(
    "edit", [('"hand"', '"coin"'), ('"1" 3 1', '"1" 3 9'), ('"1" 3 1', '"1" 3')]
)
def test_a_damaged_comment_is_left_out_with_a_note(edit):
    text = upfloat.dumps(level(by("hand", "Cy Ann")), "trf")
    read = upfloat.loads(text.replace(*edit))
    assert read.ties == Ties()
    assert "was ignored" in read.notes[0]


@pytest.mark.parametrize(
    ("ties", "problem"),
    [
        ({"expelled": ["Zed"]}, "Zed"),
        ({"unrated": 0}, "from 1 to 9999"),
        ({"settled": [by("hand", "Ann Ann")]}, "only once"),
        ({"settled": [by("coin", "Ann Cy")]}, "Use one of"),
        ({"settled": [by("values", "Ann Cy", 1, None)]}, "lacks values"),
        ({"settled": [by("play-off", "Ann Cy", Fraction(1))]}, "lacks values"),
        ({"settled": [by("lots", "Ann Cy", 1, 2)]}, "only the order"),
    ],
)
def test_unsound_ties_are_refused(ties, problem):
    with pytest.raises(InputError, match=problem):
        level().replace(ties=Ties(**ties))


def test_every_mandatory_tiebreak_is_offered():
    def each(acronyms, *modifiers):
        return ["".join(it) for it in product(acronyms.split(), *modifiers)]

    cuts, medians, forfeits = ["", "/C1", "/C2"], ["/M1", "/M2"], ["", "/P"]

    def common(*scores):
        return [
            *each("BH FB", scores, cuts + medians, forfeits),
            *each("AOB", scores, ["", "/F"]),
            *each("PS", scores, cuts),
            *each("KS", scores, ["", "/L+1", "/L-2"]),
            *each("WIN WON", scores[:2]),
            *each("TPN", ["", "/R"]),
        ]

    of_players = [*common(""), *each("SB", cuts, forfeits), *each("ARO", cuts + medians)]
    of_players += each("DE DE/P RTNG RTNG/R BPG BWG REP STD TPR PTP APRO APPO")
    of_teams = [*common("", ":MP", ":GP"), *each("EMMSB EMGSB EGMSB EGGSB", cuts, forfeits)]
    of_teams += each("EDE EDEBT EDEBB EDET EDEB SSSC SSSC/F SSSC/K4", forfeits)
    of_teams += each("MPvGP BC TBR BBE")
    players = upfloat.simulate(players=12, rounds=5, seed=1)
    teams = upfloat.simulate(
        players=10, rounds=5, seed=1, system="swiss-team", team_rules=upfloat.TeamRules(4)
    )
    for event, listed in (players, of_players), (teams, of_teams):
        table = standings(event, listed)
        assert table.tiebreaks == tuple(listed)
        assert None not in table[0].values
