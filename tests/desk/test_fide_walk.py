"""Whatever is done or undone in FIDE mode, and confirmed, its promises hold."""

import random
from functools import partial
from itertools import repeat

import msgspec
import pytest

from tests.desk_events import confirming, in_fide_mode
from tests.web.test_random_walk import KINDS, any_action, next_step
from upfloat.desk.actions import ACTIONS
from upfloat.desk.fide import mode
from upfloat.desk.results import late
from upfloat.desk.setup import new_event
from upfloat.desk.storage import event_file
from upfloat.errors import UpfloatError
from upfloat.model.system import system_named

BY_HAND = ("swap-players", "seat-players", "unseat-player", "give-bye", "end-manual-pairing")
LOCKED = ("system", "acceleration", "scoring", "team_rules")


def finished(section, number):
    games = section.tournament.round(number).games
    return {game[:3] for game in games if game.result not in ("*", "?")}


def check_step(before, after):
    old, new = before.tournament, after.tournament
    assert mode.log(after)[: len(before.incidents)] == mode.log(before)
    if old.rounds_paired and new.rounds_paired:
        assert [getattr(old, it) for it in LOCKED] == [getattr(new, it) for it in LOCKED]
    for number in range(1, old.rounds_paired + 1):
        for white, *_rest in finished(before, number) - finished(after, number):
            is_fresh = late.is_fresh(before, number, white)
            assert is_fresh or late.timing(before, number) != "rating only"
            assert mode.comments(after) != mode.comments(before)


def walk(folder, kind, seed, steps):
    rng, (system, text) = random.Random(f"{kind} {seed}"), KINDS[kind]
    rounds = 6 if system_named(system).is_swiss else None
    listed = new_event.tournament_from_list(text, "fide", system=system, rounds=rounds, boards=2)
    file = in_fide_mode(folder, listed).file
    for _step in range(steps):
        before, luck = file.state(), rng.random()
        section = before.event.sections[0]
        name, fields = (next_step if luck < 0.4 else any_action)(rng, section)
        if rng.random() < 0.15:  # on the boards, where most of the policy is
            offered = map(any_action, repeat(rng), repeat(section))
            name, fields = next(it for it in offered if it[0] in BY_HAND)
        if name in ("leave-fide-mode", "remove-section"):
            continue
        try:
            if luck > 0.88:
                attempt = partial(file.undo, max(1, before.revision - rng.choice([0, 0, 1, 5, 12])))
            else:
                action = msgspec.convert(fields, ACTIONS[name])
                attempt = partial(file.apply, action, revision=before.revision)
            applied, _warnings = confirming(partial(attempt, who="A"))
        except (UpfloatError, msgspec.ValidationError):
            assert file.state() == before
        else:
            print(applied.entry)  # shown if the test fails
            check_step(section, applied.state.event.sections[0])
    assert event_file.read(file.path) == file.state()
    return file.state().event.sections[0]


@pytest.mark.parametrize("kind", ["dutch", "double-swiss", "round-robin", "knockout", "rosters"])
def test_nothing_slips_past(folder, kind):
    assert walk(folder, kind, seed=0, steps=150).incidents
