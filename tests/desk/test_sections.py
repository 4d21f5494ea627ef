"""Several sections in one event: the rules that they inherit, and their tables."""

import random
from collections import Counter

import pytest

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from upfloat import Forbidden, Player
from upfloat.desk.records.reporting import Reporting
from upfloat.desk.rounds import review, roll_call, tables
from upfloat.errors import InputError, UpfloatError
from upfloat.model.ties import Ties

PUPILS = [Player(n, f"Pupil {n}", club="Oak" if n % 2 else "Elm") for n in range(1, 17)]


def section_of(arbiter, section):
    return arbiter.file.state().event.section(section)


def publish(arbiter, section):
    """Finish the section's round, publish its next, and return that one's tables."""
    for board in roll_call.open_boards(section_of(arbiter, section)):
        game = {"round": board.round, "white": board.white, "black": board.black}
        arbiter("enter-result", section=section, result="1-0", **game)
    number = section_of(arbiter, section).tournament.rounds_paired + 1
    arbiter("pair-round", section=section, round=number)
    arbiter("publish-round", section=section, round=number)
    return section_of(arbiter, section).tables(number)


def add_two(arbiter, section):
    arbiter("add-players", section=section, text="Late One\nLate Two")


@pytest.fixture
def split(folder):
    """At an event with two sections of eight."""
    arbiter = Arbiter(stored(folder, event(PUPILS, system="balanced", total_rounds=None)))
    arbiter("add-section", name="Minor")
    arbiter("move-players", to=2, players=tuple(range(9, 17)))
    return arbiter


def test_a_new_section_has_the_rules_of_its_model(folder):
    chess960 = Reporting(is_chess960=True, start_positions=((1, 18),))
    arbiter = Arbiter(stored(folder, event(PUPILS, ties=Ties(unrated=1400)), reporting=chess960))
    arbiter("set-wishes", club=True, last_round=3)
    arbiter("keep-apart", players=(1, 2), is_firm=False)
    arbiter("add-section", name="Minor")
    minor = section_of(arbiter, 2)
    assert (minor.apart, minor.apart_until) == (("club",), 3)
    assert (minor.tournament.ties.unrated, minor.reporting) == (1400, chess960)
    arbiter("move-players", to=2, players=tuple(range(9, 17)))
    publish(arbiter, 2)
    event_now = section_of(arbiter, 2).tournament
    for game in event_now.round(1).games:
        assert event_now.player(game.white).club != event_now.player(game.black).club


def test_players_who_move_together_stay_apart_and_keep_their_table(arbiter):
    arbiter("keep-apart", players=(5, 7))
    arbiter("keep-apart", players=(6, 8), is_firm=False)
    arbiter("fix-table", player=8, table=30)
    arbiter("add-section", name="Minor")
    assert arbiter("move-players", to=2, players=(5, 6, 7, 8)).notes == ()
    minor = section_of(arbiter, 2)
    assert minor.tournament.forbidden == (Forbidden((1, 3)),)
    assert (minor.apart, minor.fixed_tables) == (((2, 4),), {4: 30})


def test_a_rule_that_cannot_move_is_mentioned(arbiter):
    arbiter("keep-apart", players=(1, 8))
    arbiter("add-section", name="Minor")
    [note] = arbiter("move-players", to=2, players=(8,)).notes
    assert "keep-apart rule" in note


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_sections_follow_each_other_whichever_is_published_first(split, order):
    published = {section: publish(split, section) for section in order}
    assert published == {1: (1, 2, 3, 4), 2: (5, 6, 7, 8)}


def test_a_draft_shows_the_tables_that_it_will_have(split):
    split("pair-round", section=2, round=1)
    minor = section_of(split, 2)
    taken = tables.of_other_sections(split.file.state().event, minor)
    assert [row.table for row in review.sheet(minor, 1, taken=taken).rows] == [5, 6, 7, 8]


def test_a_section_that_grows_or_shrinks_does_not_move_the_other(split):
    publish(split, 1)
    publish(split, 2)
    add_two(split, 1)
    add_two(split, 2)
    assert publish(split, 2) == (5, 6, 7, 8, 10)
    assert publish(split, 1) == (1, 2, 3, 4, 9)
    for player in 1, 2, 3, 4:
        split("withdraw", player=player)
    assert publish(split, 1) == (1, 2, 3)
    assert publish(split, 2) == (5, 6, 7, 8, 10)


def test_a_board_that_is_added_to_a_round_gets_a_free_table(split):
    publish(split, 1)
    publish(split, 2)
    add_two(split, 1)
    split("seat-players", round=1, white=17, black=18)
    assert section_of(split, 1).tables(1) == (1, 2, 3, 4, 9)


def test_a_round_that_comes_back_avoids_tables_taken_meanwhile(split):
    publish(split, 2)
    unpaired = split("unpair-round", section=2, round=1)
    add_two(split, 1)
    assert publish(split, 1) == (1, 2, 3, 4, 5)
    split.file.undo(unpaired.entry.revision, who="Arbiter")
    assert section_of(split, 2).tables(1) == (9, 6, 7, 8)


def test_a_first_table_that_the_organiser_set_is_kept(split):
    split("edit-section", section=2, first_table=3)
    assert (publish(split, 1), publish(split, 2)) == ((1, 2, 7, 8), (3, 4, 5, 6))


def test_sections_in_separate_rooms_may_both_start_at_table_1(split):
    [note] = split("edit-section", section=2, first_table=1).notes
    assert note.startswith("Open also starts at table 1")
    assert publish(split, 1) == publish(split, 2) == (1, 2, 3, 4)
    split("edit-section", section=2, first_table=None)
    assert (publish(split, 1), publish(split, 2)) == ((1, 2, 3, 4), (5, 6, 7, 8))


def test_a_fixed_table_is_left_free_by_the_other_section(split):
    split("fix-table", section=2, player=1, table=1)
    assert (publish(split, 1), publish(split, 2)) == ((2, 3, 4, 5), (1, 6, 7, 8))
    with pytest.raises(InputError, match="a fixed table in Minor"):
        split("fix-table", player=1, table=1)


def test_tables_in_play_never_collide(split):
    rng, rounds = random.Random(1), 0
    split("add-section", name="Junior")
    for _step in range(120):
        section = section_of(split, rng.choice([1, 2, 3]))
        tournament, luck = section.tournament, rng.random()
        player = rng.choice([player.id for player in tournament.players] or [1])
        try:
            if luck < 0.35:
                rounds += bool(publish(split, section.id))
            elif luck < 0.6:
                add_two(split, section.id)
            elif luck < 0.7:
                split("withdraw", section=section.id, player=player)
            elif luck < 0.8:
                split("fix-table", section=section.id, player=player, table=rng.randint(1, 15))
            elif luck < 0.9:
                split("unpair-round", section=section.id, round=max(1, tournament.rounds_paired))
            else:
                split.file.undo(split.file.state().revision - rng.randrange(3), who="Arbiter")
        except UpfloatError:
            continue
        sections = split.file.state().event.sections
        in_play = Counter(
            board.table
            for each in sections
            for board in roll_call.open_boards(each)
            if board.round == each.tournament.rounds_paired
        )
        assert set(in_play.values()) <= {1}
    assert rounds > 20


def test_an_entry_that_is_in_another_section_is_pointed_out(split):
    assert split("add-player", section=2, name="pupil 3").notes == (
        "pupil 3 is already entered in Open. Both entries are kept: check them.",
    )
    split("edit-player", player=1, fide_id="1503014")
    assert split("add-player", section=2, name="Zoe", fide_id="1503014").notes == (
        "Zoe has the FIDE ID of Pupil 1, who is already entered in Open.",
    )
    assert "already entered in Minor" in split("edit-player", player=2, name="Pupil 16").notes[0]
    assert split("add-player", section=2, name="Somebody New").notes == ()
