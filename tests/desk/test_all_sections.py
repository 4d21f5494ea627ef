"""Pairing, publishing and finishing all sections at once."""

import pytest

from tests.desk_events import FideArbiter
from tests.several_sections import arbiter_of, enter_results, section, sections_of
from tests.team_chart import team_event
from upfloat.desk.actions.all_sections import event_progress
from upfloat.desk.errors import ConflictError
from upfloat.desk.event import Section
from upfloat.desk.output.printouts import PRINTOUTS
from upfloat.desk.output.printouts.job import Job
from upfloat.desk.records.fide import FideMode
from upfloat.desk.results.last_change import last_change
from upfloat.desk.storage.listing import events_on
from upfloat.errors import InputError


def steps(arbiter):
    return [state.step for state in event_progress(arbiter.file.state().event)]


def start_all(arbiter):
    arbiter("pair-all")
    return arbiter("publish-all")


def left_out(applied):
    """Return the code of the reason for each section that the notes name as left out."""
    return {
        note.params["section"]: note.params["reason"].code
        for note in applied.notes
        if note.code == "section-left-out"
    }


def test_all_at_once_gives_the_rounds_and_tables_of_one_by_one(folder):
    sections = (
        section(1, "Swiss", 9, fixed_tables={2: 12}),
        section(2, "Robin", 4, {"system": "round-robin"}),
        section(3, "Cup", 8, {"system": "knockout"}),
        section(4, "Double", 8, {"system": "double-swiss", "total_rounds": 4}),
    )
    together, singly = arbiter_of(folder, *sections), arbiter_of(folder, *sections)
    for number in 1, 2, 3:
        assert not start_all(together).notes
        for action in "pair-round", "publish-round":
            for own in sections:
                singly(action, section=own.id, round=number)
        assert sections_of(together) == sections_of(singly)
        tables = [table for own in sections_of(together) for table in own.tables(number)]
        assert len(tables) == len(set(tables)) > 10
        enter_results(together)
        enter_results(singly)
    assert left_out(together("finish-all")) == {"Double": "step-pair"}
    assert steps(together) == ["none", "none", "none", "pair"]


def test_team_sections_are_paired_together_too(folder):
    arbiter = arbiter_of(folder, Section(1, "A", team_event(4)), Section(2, "B", team_event(6)))
    start_all(arbiter)
    assert [own.tables(1) for own in sections_of(arbiter)] == [(1, 2), (3, 4, 5)]


def test_each_is_one_step_to_undo(folder):
    arbiter = arbiter_of(folder)
    before, paired, published = sections_of(arbiter), arbiter("pair-all"), arbiter("publish-all")
    assert published.entry.summary == "The round is published in Ants, Bees and Cats."
    arbiter.file.undo(published.entry.revision, who="Arbiter")
    assert steps(arbiter) == ["publish"] * 3
    arbiter.file.undo(paired.entry.revision, who="Arbiter")
    assert sections_of(arbiter) == before


def test_sections_that_are_not_ready_are_named_and_left_as_they_are(folder):
    names = ["Ready", "Playing", "Forfeit", "Check-in", "Dispute", "Stale"]
    sections = [section(place, name) for place, name in enumerate(names, 1)]
    sections += [section(7, "Dead end", 2), section(8, "Level", 4, {"system": "knockout"})]
    arbiter = arbiter_of(folder, *sections, section(9, "Lonely", 1))
    arbiter("pair-all")
    assert left_out(arbiter("publish-all")) == {
        "Dead end": "step-dead-end-ahead",
        "Lonely": "step-too-few",
    }
    arbiter("publish-round", section=7, round=1)
    revision = arbiter.file.state().revision
    enter_results(arbiter, 1, 4, 5, 6, 7)
    enter_results(arbiter, 3, result="+-")
    enter_results(arbiter, 8, result="1/2-1/2")
    arbiter("check-in", section=4, round=2, player=1)
    game = sections_of(arbiter)[4].tournament.round(1).games[0]
    type(arbiter)(arbiter.file, "Helper").enter(game, "0-1", section=5, revision=revision)
    arbiter("pair-by-hand", section=6, round=2)
    arbiter("book-bye", section=6, round=2, player=1)
    before, applied = sections_of(arbiter), arbiter("pair-all")
    reasons = {
        "Playing": "step-open-boards",
        "Forfeit": "step-no-shows",
        "Check-in": "step-not-checked-in",
        "Dispute": "step-dispute",
        "Stale": "step-stale-draft",
        "Dead end": "step-dead-end",
        "Level": "step-level-match",
        "Lonely": "step-too-few",
    }
    assert left_out(applied) == left_out(arbiter("publish-all")) == reasons
    assert sections_of(arbiter)[1:] == before[1:]
    assert sections_of(arbiter)[0].tournament.rounds_paired == 2
    with pytest.raises(InputError, match="No section is ready") as refusal:
        arbiter("pair-all")
    assert len(refusal.value.problems) == 10


def test_a_draft_that_was_changed_by_hand_is_published_only_on_its_own_page(folder):
    arbiter = arbiter_of(folder)
    arbiter("pair-all")
    arbiter("pair-round", section=2, round=1, pins=((1, 2),))
    arbiter("pair-by-hand", section=3, round=1)
    by_hand = dict.fromkeys(("Bees", "Cats"), "step-draft-by-hand")
    assert left_out(arbiter("publish-all")) == by_hand


def test_nothing_that_fide_mode_would_ask_about_is_done(folder):
    rated = {"settings": {"total_rounds": 5}, "fide_mode": FideMode()}
    sections = (
        section(1, "Plain", 12, **rated),
        section(2, "Adjourned", 12, **rated),
        section(3, "Apart", 12, apart=((1, 3, 5, 8, 10, 12),), apart_until=2, **rated),
    )
    arbiter = arbiter_of(folder, *sections)
    arbiter("pair-all")
    with pytest.raises(InputError, match="locks the rules"):
        arbiter("publish-all")
    confirming = FideArbiter(arbiter.file)
    for own in sections:
        confirming("publish-round", section=own.id, round=1)
    confirming.enter(sections_of(arbiter)[1].tournament.round(1).games[0], "?", section=2)
    enter_results(arbiter, 1, 3)
    for game in sections_of(arbiter)[1].tournament.round(1).games[1:]:
        arbiter.enter(game, "1-0", section=2)
    assert left_out(arbiter("pair-all")) == {"Adjourned": "step-postponed-game"}
    assert steps(arbiter) == ["publish", "decide", "decide"]
    published = arbiter("publish-all")
    assert left_out(published) == {"Adjourned": "step-postponed-game", "Apart": "step-fide-mode"}


def test_pair_all_replaces_only_the_drafts_that_are_out_of_date(folder):
    arbiter = arbiter_of(folder)
    arbiter("pair-all")
    arbiter("book-bye", section=2, round=1, player=1)
    assert steps(arbiter) == ["publish", "pair", "publish"]
    arbiter("pair-all")
    assert left_out(arbiter("publish-all")) == {}
    games = sections_of(arbiter)[1].tournament.round(1).games
    assert games
    assert all(1 not in (game.white, game.black) for game in games)


def test_a_second_window_never_publishes_a_draft_that_it_has_not_seen(folder):
    arbiter = arbiter_of(folder)
    seen = arbiter("pair-all").entry.revision
    arbiter("book-bye", section=2, round=1, player=1)
    arbiter("pair-round", section=2, round=1)
    with pytest.raises(ConflictError):
        arbiter("publish-all", revision=seen)
    assert steps(arbiter) == ["publish"] * 3


def test_the_undo_key_stops_at_pairing_and_publishing_all(folder):
    arbiter = arbiter_of(folder)
    start_all(arbiter)
    enter_results(arbiter, 1, 2)
    assert last_change(arbiter.file, "Arbiter", {1: 1, 2: 1, 3: 1}).section == 2
    assert last_change(arbiter.file, "Arbiter", {3: 1}) is None
    arbiter("pair-all")
    assert not last_change(arbiter.file, "Arbiter", {1: 1}).is_on_boards
    arbiter("publish-all")
    assert last_change(arbiter.file, "Arbiter", {1: 2, 2: 2, 3: 1}) is None


def test_an_empty_section_holds_nothing_up(folder):
    played = section(1, "Ants", 2, {"total_rounds": 1}, prizes="1 trophy")
    arbiter = arbiter_of(folder, played, section(2, "Empty", 0, prizes="1 trophy"))
    assert not start_all(arbiter).notes
    enter_results(arbiter)
    assert not events_on(folder, "current")[0].is_finished
    assert not arbiter("finish-all").notes
    assert events_on(folder, "current")[0].is_finished
    job = Job(arbiter.file.state().event, sections_of(arbiter)[0], all_sections=True)
    assert PRINTOUTS["awards"].build(job).heading[1] == "Awards ceremony"
    assert [page[1] for page in PRINTOUTS["certificates"].build(job).tables[0].rows] == ["Ants 1"]
