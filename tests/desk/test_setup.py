from fractions import Fraction

import pytest

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from upfloat.desk.setup import setup_rules, tiebreak_choices
from upfloat.desk.storage.event_file import read
from upfloat.desk.storage.folder import Folder
from upfloat.errors import InputError
from upfloat.model import ByeKind, Player, Team, TeamRules
from upfloat.ranking.standings import standings

RATED = [Player(n, f"Player {n}", 2100 - 100 * n) for n in range(1, 9)]
TEAMS = {"teams": [Team(n, f"Team {n}", (2 * n - 1, 2 * n)) for n in range(1, 5)]}
TEAMS["team_rules"] = TeamRules(2)
PAIRING = "set-pairing-rules"


@pytest.fixture
def desk(tmp_path):
    def desk(players=RATED, **rules):
        return Arbiter(stored(Folder(tmp_path), event(players, **{"total_rounds": 3} | rules)))

    return desk


@pytest.mark.parametrize("kind", [{}, TEAMS], ids=["players", "teams"])
def test_every_system_on_offer_pairs(desk, kind):
    arbiter = desk(**kind)
    offered = setup_rules.systems(arbiter.section.tournament)
    assert ("olympiad" in offered, "dutch-2026" in offered) == (bool(kind), False)
    for key in offered:
        arbiter(PAIRING, system=key)
        arbiter("pair-round", round=1)
        assert arbiter.section.draft.pairing.boards, key
        arbiter("discard-draft")


@pytest.mark.parametrize("kind", [{}, TEAMS], ids=["players", "teams"])
def test_every_tiebreak_on_offer_ranks(desk, kind):
    arbiter = desk(**kind)
    arbiter.start_round()
    for code, *_words in tiebreak_choices.choices(arbiter.section.tournament):
        arbiter("set-tiebreaks", tiebreaks=[code.lower()])
        assert standings(arbiter.section.tournament).tiebreaks == (code,)


def test_rounds_are_matches_in_the_double_swiss_and_cycles_in_a_round_robin(desk):
    arbiter = desk()
    for fields, total in [
        ({"system": "double-swiss"}, 6),
        ({"rounds": 4}, 8),
        ({"system": "dutch"}, 4),
        ({"system": "round-robin", "cycles": 2}, 14),
    ]:
        arbiter(PAIRING, **fields)
        assert arbiter.section.tournament.total_rounds == total


def test_a_new_system_reseeds_only_before_round_1(desk):
    early, late = (desk(RATED[::-1], system="simple") for _ in range(2))
    late.play_round()
    for arbiter, first in (early, 1), (late, 8):
        notes = arbiter(PAIRING, system="dubov").notes
        assert arbiter.section.tournament.players[0].id == first
        assert any("needs a rating" in note for note in notes)
    assert "Earlier rounds do not change" in notes[0]


@pytest.mark.parametrize(
    ("rules", "played", "action", "fields", "words"),
    [
        ({"acceleration": "baku"}, 0, "set-scoring", {"win": 3, "draw": 1}, "two draws"),
        ({"acceleration": "baku"}, 0, PAIRING, {"system": "lim"}, "no acceleration"),
        (
            {"acceleration": "baku"} | TEAMS,
            0,
            "set-team-rules",
            {"primary": "game points"},
            "1.4.4",
        ),
        ({"acceleration": "baku"} | TEAMS, 0, "set-team-rules", {"win": 3}, "two draws"),
        ({"system": "club"}, 0, PAIRING, {"acceleration": "classic"}, "no acceleration"),
        ({}, 2, PAIRING, {"rounds": 1}, "cannot be shorter"),
        ({}, 0, PAIRING, {"rounds": None}, "needs the number"),
        ({"system": "club", "total_rounds": None}, 0, PAIRING, {"system": "dutch"}, "the number"),
        ({}, 1, PAIRING, {"system": "double-swiss"}, "Unpair the rounds"),
        ({"system": "knockout"}, 1, PAIRING, {"system": "dutch"}, "Unpair the rounds"),
        ({"system": "round-robin"}, 1, PAIRING, {"lots": 5}, "already been paired"),
        ({"system": "round-robin", "total_rounds": 7}, 6, PAIRING, {"cycles": 2}, "this cycle"),
        ({}, 0, PAIRING, {"system": "olympiad"}, "cannot have"),
        ({}, 0, "set-scoring", {"draw": 2}, "between a loss and a win"),
        ({}, 0, "set-tiebreaks", {"tiebreaks": ["BH/C1", "bh-c1"]}, "twice"),
        ({}, 0, "set-tiebreaks", {"tiebreaks": ["EDE"]}, "is for teams"),
        (TEAMS, 0, "set-details", {"start_date": "2027-02-30"}, "Enter a date"),
        ({}, 0, "add-section", {"name": " open"}, "already"),
        ({}, 0, "remove-section", {"section": 1}, "only section"),
    ],
)
def test_what_would_break_later_is_refused(desk, rules, played, action, fields, words):
    arbiter = desk(**rules)
    for _ in range(played):
        arbiter.play_round()
    with pytest.raises(InputError, match=words):
        arbiter(action, **fields)


def test_what_is_left_out_stays_and_byes_follow_the_win(desk):
    arbiter = desk()
    arbiter("set-scoring", bye="½")
    arbiter("set-scoring", win=3, draw=1)
    arbiter("set-details", city="Oslo", federation="nor")
    arbiter("set-details", deputy_arbiters=["Ana", " "])
    saved = read(arbiter.file.path).event.sections[0].tournament
    scoring, details = saved.scoring, saved.details
    assert (scoring.forfeit_win, scoring.black_win, scoring.half_point_bye) == (3, 3, 1)
    assert scoring.pairing_allocated_bye == Fraction(1, 2)
    assert (details.city, details.federation, details.deputy_arbiters) == ("Oslo", "NOR", ("Ana",))


def test_boards_change_only_before_round_1(desk):
    arbiter = desk(**TEAMS)
    arbiter("set-team-rules", boards=3, preferences="none")
    assert arbiter.section.tournament.team_rules == TeamRules(3, preferences=None)
    arbiter.start_round()
    with pytest.raises(InputError, match="is fixed"):
        arbiter("set-team-rules", boards=2)


def test_splitting_by_rating_keeps_byes_and_merging_restores_the_order(desk):
    arbiter = desk()
    arbiter("book-bye", player=8, round=2, kind="half-point")
    arbiter("add-section", name="Minor")
    arbiter("move-players", to=2, below=1600, players=(1,))
    minor = read(arbiter.file.path).event.section(2).tournament
    assert [it.name[-1] for it in minor.players] == ["1", "6", "7", "8"]
    assert minor.round(2).byes == ((4, ByeKind.HALF_POINT),)
    arbiter("move-players", section=2, to=1, everybody=True)
    arbiter("remove-section", section=2)
    (whole,) = read(arbiter.file.path).event.sections
    assert [it.name for it in whole.tournament.players] == [it.name for it in RATED]


def test_teams_move_with_their_players_and_a_round_robin_keeps_its_cycles(desk):
    arbiter = desk(system="round-robin", total_rounds=6, **TEAMS)
    arbiter("add-section", name="B")
    arbiter("move-players", to=2, players=(2, 3, 4))
    moved = arbiter.file.state().event.section(2).tournament
    assert [moved.player(it).name for it in moved.teams[0].players] == ["Player 3", "Player 4"]
    assert moved.total_rounds == 6


def test_whoever_has_played_stays_and_so_does_the_section(desk):
    arbiter = desk()
    arbiter("add-section", name="Minor")
    arbiter.start_round()
    with pytest.raises(InputError, match="already been paired"):
        arbiter("move-players", to=2, players=(1,))
    with pytest.raises(InputError, match="cannot be removed"):
        arbiter("remove-section", section=1)


def test_a_round_robin_says_that_it_keeps_nobody_apart(desk):
    arbiter = desk()
    arbiter("set-wishes", club=True)
    assert "cannot keep players apart" in arbiter(PAIRING, system="round-robin").notes[0]
