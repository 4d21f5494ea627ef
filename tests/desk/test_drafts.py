"""When a draft is out of date."""

import shutil
from pathlib import Path

import pytest

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from upfloat import Player
from upfloat.desk.errors import ConflictError
from upfloat.desk.rounds import drafts

NAMES = ["Ana", "Ben", "Cara", "Dev", "Eli", "Fay", "Gus", "Hana"]
BASIS_OF_VERSION_2 = "27ec7834ce3a967a"
"""What an event file of version 2 holds for the draft of `by_name`."""


@pytest.fixture
def by_name(folder):
    """With a draft of round 2 under the simple system, which ranks by name."""
    players = [Player(number, name) for number, name in enumerate(NAMES, 1)]
    arbiter = Arbiter(stored(folder, event(players, system="simple")))
    arbiter.play_round()
    arbiter("pair-round", round=2)
    return arbiter


def test_a_new_name_that_changes_the_pairing_makes_the_draft_stale(by_name):
    notes = by_name("edit-player", player=1, name="Zoe").notes
    assert notes == ("The draft of round 2 has to be paired again.",)
    with pytest.raises(ConflictError, match="Pair it again"):
        by_name("publish-round", round=2)


def test_a_mended_name_that_moves_nobody_leaves_the_draft(by_name):
    assert by_name("edit-player", player=1, name="Anna").notes == ()
    assert not drafts.is_stale(by_name.section)


def test_a_draft_that_version_2_stored_can_still_be_published(folder):
    folder.path.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).with_name("samples") / "released" / "fide-open.upfloat", folder.path)
    section = folder.open("fide-open").state().event.sections[0]
    assert not drafts.is_stale(section)
    assert (section.draft.by_wish, section.draft.by_hand) == (True, False)
    assert section.draft.pairing.boards == drafts.pair_draft(section).pairing.boards


def test_a_draft_stored_with_no_digest_of_names_is_stale_only_if_a_name_moves_somebody(by_name):
    stored_draft = by_name.section.draft._replace(basis=BASIS_OF_VERSION_2)
    assert not drafts.is_stale(by_name.section._replace(draft=stored_draft))
    by_name("edit-player", player=1, name="Zoe")
    assert drafts.is_stale(by_name.section._replace(draft=stored_draft))
