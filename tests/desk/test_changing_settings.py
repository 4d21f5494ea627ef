"""Several groups of settings as one change, in one section or in all."""

import msgspec
import pytest

from tests.desk_events import Arbiter, in_fide_mode, stored
from tests.team_chart import team_event
from tests.wall_chart import event
from upfloat.desk.actions.settings import ChangeSettings
from upfloat.desk.errors import SettingError
from upfloat.desk.setup import tiebreak_choices
from upfloat.desk.storage.folder import Folder


@pytest.fixture
def arbiter(tmp_path):
    return Arbiter(stored(Folder(tmp_path), event(8, total_rounds=3, system="dutch")))


def change(arbiter, **groups):
    action = msgspec.convert(groups, ChangeSettings)
    return arbiter.file.apply(action, who="Ana", revision=arbiter.file.state().revision)


def tournaments(arbiter):
    return [section.tournament for section in arbiter.file.state().event.sections]


def test_one_save_is_one_step_to_undo(arbiter):
    before = arbiter.file.state()
    applied = change(
        arbiter,
        event={"name": "Spring"},
        pairing={"rounds": 4},
        scoring={"win": "3", "draw": "1"},
        ranking={"tiebreaks": ["SB"]},
    )
    [after] = tournaments(arbiter)
    assert (after.total_rounds, after.scoring.win, after.tiebreaks) == (4, 3, ("SB",))
    assert applied.state.revision == before.revision + 1
    assert applied.entry.summary.startswith(
        "The event is now called Spring. The number of rounds is now 4"
    )
    assert arbiter.file.undo(applied.entry.revision, who="Ana").state.event == before.event


@pytest.mark.parametrize(
    ("groups", "field"),
    [
        ({"scoring": {"win": "1", "draw": "2", "bye": "1"}}, "scoring.draw"),
        (
            {"details": {"city": "Split", "start_date": "soon", "end_date": ""}},
            "details.start_date",
        ),
        ({"pairing": {"rounds": None, "acceleration": "none"}}, "pairing.rounds"),
        ({"ranking": {"tiebreaks": ["XYZ"]}}, "ranking.tiebreaks"),
        ({"event": {"name": " "}}, "event.name"),
    ],
)
def test_a_refused_field_is_named_and_nothing_is_saved(arbiter, groups, field):
    before = arbiter.file.state()
    with pytest.raises(SettingError) as refused:
        change(arbiter, this_section={"name": "Major"}, **groups)
    assert (refused.value.field, arbiter.file.state()) == (field, before)


def test_acceleration_and_points_change_together_in_either_direction(arbiter):
    change(arbiter, scoring={"win": "3", "draw": "1"})
    change(arbiter, pairing={"acceleration": "baku"}, scoring={"win": "2"})
    assert tournaments(arbiter)[0].acceleration == "baku"
    change(arbiter, pairing={"acceleration": "none"}, scoring={"win": "3"})
    assert tournaments(arbiter)[0].scoring.win == 3


def test_only_what_is_given_goes_to_the_other_sections(arbiter):
    arbiter("add-section", name="Minor")
    arbiter("set-pairing-rules", section=2, rounds=2)
    arbiter("set-details", section=2, time_control="15+10")
    dates = {1: "2027-03-01", 3: "2027-03-03"}
    applied = change(
        arbiter,
        details={"city": "Split", "round_dates": dates},
        ranking={"tiebreaks": ["SB"]},
        all_sections=["details"],
    )
    major, minor = tournaments(arbiter)
    assert (minor.details.city, minor.details.time_control) == ("Split", "15+10")
    assert (minor.details.round_dates, len(major.details.round_dates)) == (("2027-03-01",), 3)
    assert (major.tiebreaks, minor.tiebreaks) == (("SB",), ())
    assert applied.entry.summary.startswith("All sections: The event’s details have been changed.")


def test_a_section_that_cannot_take_a_rule_is_named_with_the_reason(arbiter):
    for name in "Quad", "Minor":
        arbiter("add-section", name=name)
    arbiter("set-pairing-rules", section=2, system="round-robin")
    applied = change(
        arbiter, pairing={"rounds": 4}, scoring={"win": "2"}, all_sections=["pairing", "scoring"]
    )
    assert [tournament.total_rounds for tournament in tournaments(arbiter)] == [4, None, 4]
    assert {tournament.scoring.win for tournament in tournaments(arbiter)} == {2}
    assert applied.notes[0].startswith(
        "Quad keeps its own pairing rules. In this system the number"
    )


def test_rules_that_fide_mode_has_locked_in_another_section_stay(tmp_path):
    arbiter = in_fide_mode(Folder(tmp_path))
    arbiter("add-section", name="Minor")
    arbiter.start_round()
    applied = change(
        arbiter, section=2, scoring={"win": "2", "draw": "1"}, all_sections=["scoring"]
    )
    assert [tournament.scoring.win for tournament in tournaments(arbiter)] == [1, 2]
    assert applied.notes == ("Open keeps its own points. FIDE mode does not allow this change.",)


@pytest.mark.parametrize("tournament", [event(8), event(8, system="balanced"), team_event(4)])
def test_every_tiebreak_has_a_name_of_its_own_and_an_explanation(tournament):
    choices = tiebreak_choices.choices(tournament)
    assert len({choice.name for choice in choices}) == len(choices) > 20
    assert all(choice.about and "C.07" not in choice.name for choice in choices)
    usual = [choice.is_usual for choice in choices]
    assert usual == sorted(usual, reverse=True)
    assert 4 < sum(usual) < 15
