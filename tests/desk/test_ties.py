"""Settling ties at the desk."""

import pytest

import upfloat
from tests.desk_events import Arbiter, in_fide_mode, stored
from tests.ranking.charts import places
from tests.wall_chart import event
from upfloat import InputError, standings
from upfloat.desk.output import exports
from upfloat.desk.records.ratings import Period, PlayerRatings, Rating, RatingRules
from upfloat.desk.setup import new_event
from upfloat.desk.standings import ties
from upfloat.desk.storage.differences import differences
from upfloat.desk.storage.event_file import read


@pytest.fixture
def tied(folder):
    """1, 3, 6 and 8 have a point, and the others none."""
    start = event(8, total_rounds=1, initial_colour="white", tiebreaks=["BH"])
    arbiter = Arbiter(stored(folder, start))
    arbiter.play_round()
    arbiter("finish-section")
    return arbiter


def ranks(arbiter):
    return places(standings(read(arbiter.file.path).event.sections[0].tournament))


@pytest.mark.parametrize(
    ("method", "values", "top"),
    [
        ("hand", {1: "4", 3: "2", 6: "1", 8: "3"}, "1.6 2.3 3.8 4.1 5."),
        ("values", {1: "2400", 3: 2500, 6: "2400", 8: "-1,5"}, "1.3 2.1 2.6 4.8 5."),
        ("play-off", {1: "", 6: "½", 8: "1.5"}, "1.8 2.6 3.1 3.3 5."),
    ],
)
def test_a_tie_is_settled_and_the_exported_file_agrees(tied, method, values, top):
    applied = tied("settle-tie", method=method, values=values)
    assert ranks(tied).startswith(top)
    file = exports.tournament_file(tied.file.state().event, tied.section, "trf")
    exported = upfloat.loads(file.content)
    assert places(standings(exported)) == ranks(tied)
    assert upfloat.check(exported).ranks == "agree"
    tied.file.undo(applied.entry.revision, who="Arbiter")
    assert ranks(tied).startswith("1.1 1.3 1.6 1.8")


@pytest.mark.parametrize(
    ("method", "values", "problem"),
    [
        ("hand", {1: "1", 3: "2"}, "everybody in the tie"),
        ("hand", {1: "1", 3: "1", 6: "2", 8: "3"}, "different place for each"),
        ("play-off", {1: "1", 3: "1"}, "do not break the tie"),
        ("play-off", {1: "1", 2: "0"}, "tie no longer exists"),
        ("values", {1: "x", 3: "1"}, "The number for"),
        ("values", {1: "1", 99: "2"}, "no player"),
    ],
)
def test_what_settles_no_tie_is_refused(tied, method, values, problem):
    with pytest.raises(InputError, match=problem):
        tied("settle-tie", method=method, values=values)


def test_no_tie_is_settled_while_a_game_is_open(arbiter):
    arbiter.start_round()
    with pytest.raises(InputError, match="every game has a result"):
        arbiter("draw-lots")


def test_drawing_again_gives_the_same_order_even_after_an_undo(folder):
    played = event(24, total_rounds=1, initial_colour="white")
    played = played.with_pairing(upfloat.pair(played))
    played = played.with_results(1, {it.white: "1-0" for it in played.round(1).games})
    one, other = (
        Arbiter(folder.open(new_event.start(folder, played, it, "club", "A"))) for it in "AB"
    )
    applied, order = one("draw-lots"), ranks(one)
    assert not ties.shared(standings(one.section.tournament))
    one.file.undo(applied.entry.revision, who="A")
    assert ranks(one) != order
    one("draw-lots", player=1)
    one("draw-lots")
    assert ranks(one) == order
    one("unsettle-tie")
    one("draw-lots")
    other("draw-lots")
    assert ranks(one) == order != ranks(other)


def test_a_correction_makes_a_settlement_lapse_until_it_is_settled_again(tied):
    tied("settle-tie", method="hand", values={8: 1, 6: 2, 3: 3, 1: 4})
    tied("reopen-section")
    tied("correct-result", round=1, white=1, black=5, result="0-1")
    assert ranks(tied).startswith("1.3 1.5 1.6 1.8")
    assert standings(tied.section.tournament).lapsed
    tied("draw-lots", player=3)
    table = standings(tied.section.tournament)
    assert not table.lapsed
    assert [it.method for it in table.settled] == ["lots"]


def test_teams_are_settled_too(folder):
    played = upfloat.simulate(
        players=8, rounds=1, seed=3, system="swiss-team", team_rules=upfloat.TeamRules(2)
    )
    arbiter = Arbiter(stored(folder, played.replace(tiebreaks=["WIN"])))
    arbiter("expel", player=1)
    arbiter("draw-lots")
    assert [row.rank for row in standings(arbiter.section.tournament)] == [*range(1, 8), None]
    file = exports.tournament_file(arbiter.file.state().event, arbiter.section, "trf")
    assert places(standings(upfloat.loads(file.content))) == ranks(arbiter)


def test_the_expelled_are_withdrawn_and_left_out(folder):
    arbiter = in_fide_mode(folder)
    arbiter.play_round()
    arbiter("expel", player=1)
    assert all(1 not in game[:2] for game in arbiter.start_round().games)
    assert ranks(arbiter).endswith("None.1")
    arbiter("expel", player=1, expelled=False)
    assert "None" not in ranks(arbiter)


def test_somebody_who_is_named_can_still_be_removed(arbiter):
    arbiter("expel", player=8)
    arbiter("remove-player", player=8)
    assert arbiter.section.tournament.ties.expelled == ()


def test_a_long_event_advises_against_ratings_and_uses_the_first_unless_told(folder):
    start = event(2, total_rounds=3, tiebreaks=["RTNG"])
    start = start.replace(players=[it._replace(rating=2010 - it.id) for it in start.players])
    records = {2: PlayerRatings(Rating(2008), later=(Period(3, Rating(2100)),))}
    arbiter = Arbiter(
        stored(folder, start, rating_rules=RatingRules(is_long=True), ratings=records)
    )
    assert ranks(arbiter) == "1.1 2.2"
    assert "not recommended" in ties.advice(arbiter.section)[0]
    assert ties.advice(arbiter.section._replace(rating_rules=RatingRules())) == []
    arbiter("set-tie-ratings", round=3)
    assert (ranks(arbiter), ties.ratings_round(arbiter.section)) == ("1.2 2.1", 3)
    arbiter("set-tie-ratings")
    assert ranks(arbiter) == "1.1 2.2"


def test_buchholz_cannot_be_chosen_in_a_round_robin(folder):
    arbiter = in_fide_mode(folder, event(6, system="round-robin", total_rounds=5))
    for tiebreak in "BH/C1", "FB", "AOB":
        with pytest.raises(InputError, match="Buchholz"):
            arbiter("set-tiebreaks", tiebreaks=("DE", tiebreak))


def test_the_history_words_a_settlement(tied):
    entry = tied("settle-tie", method="play-off", values={6: "0.5", 8: "1.5"}).entry
    told = differences(tied.file, tied.file.state().event, tied.file.changes(entry.revision))
    assert list(told) == [("Ties: Tie broken", "", "Play-off: Player 8 1.5; Player 6 0.5")]
