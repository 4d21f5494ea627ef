"""FIDE mode itself, and the settings that it locks. Items are those of docs/fide-mode.md."""

import re
from functools import partial
from pathlib import Path

import pytest

import upfloat
from tests.desk_events import Arbiter, FideArbiter, confirming, in_fide_mode, stored
from tests.team_chart import team_event
from tests.wall_chart import event
from upfloat import Forbidden, InputError, Scoring
from upfloat.desk.actions import ACTIONS
from upfloat.desk.errors import FideModeError
from upfloat.desk.fide import mode
from upfloat.desk.fide.policy import POLICY
from upfloat.desk.rating import reporting
from upfloat.desk.setup import importing, new_event
from upfloat.desk.storage import facts
from upfloat.pairing.acceleration import virtual_points

FIRST = "1 1-0 5, 6 0-1 2, 3 1-0 7, 8 0-1 4"
TIEBREAKS = ("BH", "SB")


@pytest.fixture
def fide(folder):
    return in_fide_mode(folder, event(8, total_rounds=5, tiebreaks=TIEBREAKS))


def refused(arbiter, action, **fields):
    """The items that refuse it. Their keys confirm nothing."""
    state = arbiter.file.state()
    attempt = partial(
        arbiter.file.apply, ACTIONS[action](**fields), who="", revision=state.revision
    )
    with pytest.raises(FideModeError) as first:
        attempt()
    with pytest.raises(FideModeError):
        attempt(confirmed=[it.key for it in first.value.warnings])
    assert arbiter.file.state() == state
    assert {it.level for it in first.value.warnings} == {5}
    return [it.item for it in first.value.warnings]


def imported(folder, tournament, preset="fide"):
    start = partial(
        new_event.start, folder, importing.normalise_import(tournament), "Import", preset, "Ann"
    )
    name, warnings = confirming(start)
    return FideArbiter(folder.open(name)), warnings


@pytest.mark.parametrize("preset", ["fide", "club", "school"])
def test_only_the_fide_preset_starts_in_fide_mode(folder, preset):
    name = new_event.start(
        folder, new_event.tournament_from_list("8", preset), "New", preset, "Ann"
    )
    arbiter = Arbiter(folder.open(name))
    arbiter("add-section", name="Juniors")
    carried_on, _warnings = imported(folder, event(8, FIRST), preset)
    sections = [*arbiter.file.state().event.sections, carried_on.section]
    assert [mode.is_on(it) for it in sections] == [preset == "fide"] * 3
    assert carried_on.section.tournament.system == "dutch"


def test_an_event_without_the_mode_has_no_ceremony(arbiter):
    arbiter.play_round()
    arbiter("set-scoring", win="3", draw="2")
    arbiter("book-bye", player=1, round=2, kind="full-point")
    assert not arbiter.section.incidents


@pytest.mark.parametrize(
    "tournament",
    [
        event(9, total_rounds=4, acceleration="baku"),
        event(7, total_rounds=4, system="double-swiss"),
        event(5, total_rounds=None, system="round-robin"),
        event(6, total_rounds=None, system="knockout"),
        team_event(5, total_rounds=3, system="swiss-team"),
    ],
    ids=lambda it: it.system,
)
def test_ordinary_rounds_ask_nothing(folder, tournament):
    arbiter = Arbiter(in_fide_mode(folder, tournament).file)  # who confirms nothing
    for number in 1, 2, 3:
        held = arbiter.start_round()
        for it in held.matches or held.games:
            arbiter.enter(it, "3-1" if held.matches else "1-0", is_match=bool(held.matches))
        if number == 1 and tournament.system is None:
            arbiter("add-players", text="Late, Lena")
            arbiter("book-bye", player=2, round=3)
            arbiter("withdraw", player=3)
    assert (arbiter.section.tournament.rounds_paired, arbiter.section.incidents) == (3, {})


def test_leaving_is_confirmed_twice_and_is_for_good(fide):
    fide.play_round()
    left = fide("leave-fide-mode")
    assert fide.asked == [(4, 4), (4, 4)]
    assert [it.is_second for it in fide.warnings] == [False, True]
    assert "cannot switch FIDE mode on again" in fide.warnings[0].advice
    with pytest.raises(InputError, match="permanently"):
        fide.undo(left)
    fide.undo(fide("set-scoring", win="3", draw="1"))
    assert (fide.asked, mode.is_on(fide.section)) == ([], False)
    assert mode.comments(fide.section) == ["The section left FIDE mode in round 1."]


def test_a_confirmation_covers_only_what_was_shown(fide):
    def book(player, **confirmed):
        action = ACTIONS["book-bye"](player=player, round=1, kind="full-point")
        return fide.file.apply(action, who="Ann", revision=1, **confirmed)

    with pytest.raises(FideModeError) as shown:
        book(1)
    keys = [it.key for it in shown.value.warnings]
    with pytest.raises(FideModeError, match="Player 2"):
        book(2, confirmed=keys)
    assert book(1, confirmed=keys).entry.revision == 2
    assert book(1).is_repeat
    assert [(it.item, it.who) for it in mode.log(fide.section)] == [(35, "Ann")]


def test_a_section_comes_and_goes_with_its_log(fide):
    added = fide("add-section", name="Juniors")
    fide.undo(fide.undo(added))
    fide("leave-fide-mode", section=2)
    fide.undo(fide("remove-section", section=2))
    first, second = fide.file.state().event.sections
    assert (mode.is_on(first), mode.is_on(second)) == (True, False)
    assert mode.comments(second) == ["The section left FIDE mode before round 1."]


def test_every_row_has_its_own_name_and_watches_real_facts():
    kinds = {*facts.KINDS, "import"}
    assert len({it.name for it in POLICY}) == len(POLICY)
    assert {kind for it in POLICY for kind in it.watches} <= kinds


def test_a_system_outside_the_handbook_is_named_as_such(fide):
    fide("set-pairing-rules", system="club")
    assert fide.asked == [(3, 2)]
    fide.start_round()
    assert fide.asked == [(3, 3)]
    assert mode.comments(fide.section) == [
        "The club Swiss system is not in FIDE’s current Handbook."
    ]


LOCKED = [
    (14, "set-pairing-rules", {"system": "dubov"}),
    (14, "set-pairing-rules", {"acceleration": "baku"}),
    (14, "set-pairing-rules", {"initial_colour": "black"}),
    (15, "set-scoring", {"win": "3", "draw": "1"}),
    (15, "set-scoring", {"bye": "0.5"}),
    (16, "set-pairing-rules", {"rounds": 4}),
    (16, "add-round", {}),
    (16, "set-tiebreaks", {"tiebreaks": ["SB", "BH"]}),
    (20, "keep-apart", {"players": (1, 2)}),
    (20, "keep-apart", {"players": (1, 2), "is_firm": False}),
    (20, "set-wishes", {"club": True}),
]


@pytest.mark.parametrize(("item", "action", "fields"), LOCKED)
def test_rules_are_free_before_round_1_and_locked_after(fide, item, action, fields):
    fide.undo(fide(action, **fields))
    assert not fide.section.incidents
    fide.start_round()
    assert refused(fide, action, **fields) == [item]


def test_undo_does_not_get_past_a_lock(fide):
    scored = fide("set-scoring", win="3", draw="1")
    fide.start_round()
    with pytest.raises(FideModeError, match="locked"):
        fide.undo(scored)


def test_team_rules_are_locked_too(folder):
    fide = in_fide_mode(folder, team_event(6, total_rounds=3))
    assert refused(fide, "set-team-rules", draw="1.5") == [17]
    fide.start_round()
    assert refused(fide, "set-team-rules", win="3") == [15]


def test_what_a_file_leaves_out_is_given_once(folder):
    fide, warnings = imported(folder, event(8, FIRST, total_rounds=None, initial_colour=None))
    assert not warnings
    fide("set-pairing-rules", rounds=5, initial_colour="white")
    assert fide.asked == [(16, 4)] * 2
    fide("set-tiebreaks", tiebreaks=["SB"])
    assert fide.asked == [(16, 4)] * 2
    assert len(mode.comments(fide.section)) == 2
    assert refused(fide, "set-pairing-rules", rounds=6) == [16]


def test_finishing_early_and_reopening_are_commented(fide):
    fide.play_round()
    fide("finish-section")
    assert fide.asked == [(16, 4)] * 2
    fide("reopen-section")
    assert fide.asked == [(6, 3)]
    assert mode.comments(fide.section)[0] == "The section is finished after round 1 of 5."


def test_two_draws_are_not_worth_more_than_a_win_and_a_loss(fide):
    assert fide.section.tournament.scoring == Scoring(1, "0.5", 0)
    fide("set-scoring", win="3", draw="1")
    fide("set-scoring", win="3", draw="2", loss="1")
    assert refused(fide, "set-scoring", loss="0") == [17]


def test_the_value_of_the_bye(fide):
    for points in "0", "0.5", "1":
        fide("set-scoring", bye=points)
    assert refused(fide, "set-scoring", bye="0.75") == [18]
    with pytest.raises(InputError, match="between 0 and a win"):
        fide("set-scoring", bye="2")
    fide("set-scoring", win="3", draw="1", bye="2")
    assert fide.section.tournament.scoring.pairing_allocated_bye == 2


def test_too_many_rounds_are_warned_of_and_can_be_finished_by_hand(folder):
    fide = in_fide_mode(folder, event(2, total_rounds=2))
    [game] = fide.start_round().games
    assert fide.asked == [(19, 2)]
    fide.enter(game, "1-0")
    fide("pair-by-hand", round=2)
    fide("seat-players", round=2, white=2, black=1, overrule=True)
    assert fide.asked == [(31, 3)]
    fide("publish-round", round=2)
    fide("enter-result", round=2, white=2, black=1, result="1-0")
    fide("finish-section")
    assert "Automatic pairing: no legal pairing." in mode.comments(fide.section)[0]


def test_forbidden_pairs_count_against_the_rounds_and_may_be_lifted(folder):
    fide = in_fide_mode(folder, event(4, total_rounds=3, forbidden=[Forbidden((1, 2))]))
    fide.start_round()
    assert "enough opponents for 2 rounds" in fide.warnings[0].text
    lifted = fide("allow-to-meet", players=(1, 2))
    assert (fide.asked, len(mode.comments(fide.section))) == ([(6, 3)], 1)
    with pytest.raises(FideModeError, match="cannot keep more players apart"):
        fide.undo(lifted)


def test_a_round_robin_has_no_buchholz(fide):
    assert "Buchholz" in " ".join(fide("set-pairing-rules", system="round-robin").notes)
    assert fide.section.tournament.tiebreaks == ("SB",)
    for code in "BH/C1", "FB", "AOB":
        assert refused(fide, "set-tiebreaks", tiebreaks=["SB", code]) == [40]


def test_a_faulty_import_is_confirmed_and_commented(folder):
    faulty = event(8, FIRST, "5 1-0 1, 2 1-0 3, 4 1-0 7, 6 F, 8 Z", scoring=Scoring(3, 2, 0))
    with pytest.raises(FideModeError):
        new_event.start(folder, importing.normalise_import(faulty), "Import", "fide", "Ann")
    assert folder.names() == []
    fide, warnings = imported(folder, faulty)
    assert [(it.item, it.level) for it in warnings] == [(12, 3), (12, 3), (35, 2)]
    assert mode.comments(fide.section) == [it.text for it in warnings]
    assert warnings[0].text.startswith("Round 2 differs from the automatic pairing.")
    assert "C1" in warnings[0].text or "met" in warnings[0].text


def test_imported_boards_are_ordered_with_their_virtual_points(folder):
    rounds = "1 0-1 3, 4 1-0 2, 5 1-0 7, 8 1-0 6", "8 * 5, 2 * 1, 3 * 4, 6 * 7"
    for acceleration, whites in ("baku", [3, 2, 8, 6]), (None, [3, 8, 2, 6]):
        games = (
            importing.normalise_import(event(8, *rounds, acceleration=acceleration)).round(2).games
        )
        assert [game.white for game in games] == whites


def test_an_event_that_was_stored_without_the_mode_stays_without(folder):
    arbiter = Arbiter(stored(folder))
    arbiter("add-section", name="Juniors")
    assert {it.fide_mode for it in arbiter.file.state().event.sections} == {None}


def test_a_round_that_turns_out_not_to_be_the_last_is_checked_again(folder):
    two = "1 1-0 5, 2 1-0 6, 3 = 7, 4 = 8", "1 1-0 6, 2 1-0 5, 7 = 4, 8 = 3"
    last = event(8, *two, total_rounds=3)  # in which two topscorers who are both due Black meet
    played = last.with_pairing(upfloat.pair(last)).replace(total_rounds=None)
    fide, _warnings = imported(folder, played)
    assert [it.round for it in mode.log(fide.section)] == [1, 2]
    fide("set-pairing-rules", rounds=6)
    assert fide.asked == [(16, 4), (16, 3), (16, 4)]
    assert mode.comments(fide.section)[-1].startswith("Round 3 differs from the automatic pairing.")


def test_the_checklist_has_every_item_and_names_real_tests():
    root = Path(__file__).parents[2]
    page = (root / "docs/fide-mode.md").read_text("utf-8")
    rows = re.findall(r"^\| (\d+) \|[^|]+\| (Met|Partly|Not) \|[^|]*\|([^|]*)\|$", page, re.M)
    assert [int(item) for item, _met, _tests in rows] == list(range(1, 46))
    assert all("test_" in tests for _item, met, tests in rows if met != "Not")
    sources = "".join(it.read_text("utf-8") for it in root.glob("tests/**/test_*.py"))
    assert {*re.findall(r"`(test_\w+)`", page)} <= {*re.findall(r"^def (\w+)", sources, re.M)}


def test_taking_round_1_back_does_not_lift_the_locks_unseen(fide):
    fide.play_round()
    taken = fide("unpair-round", round=1)
    fide("add-player", name="Late, Lena")
    assert fide.asked == []
    fide("set-tiebreaks", tiebreaks=["WIN"])
    assert fide.asked == [(16, 4)] * 2
    fide.undo(taken)
    assert "The rules are changed after round 1 was unpaired." in mode.comments(fide.section)


@pytest.mark.parametrize("has_mode", [True, False])
@pytest.mark.parametrize("cause", ["rating", "late entries"])
def test_the_accelerated_group_stays_as_it_was_in_round_1(folder, cause, has_mode):
    listed = "\n".join(f"Player {letter} {2400 - 50 * n}" for n, letter in enumerate("ABCDEFGH"))
    start = importing.normalise_import(new_event.tournament_from_list(listed, "fide", rounds=5))
    start = start.replace(acceleration="baku")
    desk = in_fide_mode(folder, start) if has_mode else FideArbiter(stored(folder, start))
    desk.start_round()
    if cause == "rating":
        done = desk("edit-player", player=8, rating=2500)
        assert "The accelerated group stays" in " ".join(done.notes)
    else:  # with whom there would be ten in round 1, and six in the group
        desk("add-players", text="Late, Lena\nTardy, Tom")
        done = desk("seat-players", round=1, white=9, black=10)

    def stages(tournament):
        name = {it.id: it.name[-1] for it in tournament.players}
        return [
            ("".join(sorted(map(name.get, it[0]))), *it[1:]) for it in virtual_points(tournament)
        ]

    exported = reporting.exchange_file(desk.file.state().event, desk.section, "trf")
    due = [("ABCD", 1, 1, 2), ("ABCD", 0.5, 3, 3)]
    assert stages(desk.section.tournament) == stages(upfloat.loads(exported)) == due
    desk.undo(desk.undo(done))
    desk("unpair-round", round=1)
    assert stages(desk.section.tournament)[0][0] == ("ABCH" if cause == "rating" else "ABCDEF")


def test_no_undo_changes_the_accelerated_group(folder):
    fide = in_fide_mode(folder, event(8, total_rounds=5, acceleration="baku"))
    rated = fide("edit-player", player=8, rating=2500)
    fide.start_round()
    with pytest.raises(FideModeError, match="acceleration"):
        fide.undo(rated)
