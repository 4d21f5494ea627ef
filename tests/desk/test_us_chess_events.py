"""Quads, re-entries, merged schedules, house players and extra games at the desk."""

import pytest

from tests.desk_events import Arbiter, in_fide_mode, stored
from tests.us_events import read_back
from tests.wall_chart import event
from upfloat import InputError, Player, standings
from upfloat.desk.errors import ConflictError
from upfloat.desk.hall.public import public_event
from upfloat.desk.lists.comparing import ListComparison
from upfloat.desk.lists.edits import no_edits
from upfloat.desk.lists.listed import ListedEntry
from upfloat.desk.output.printouts.all_sections import sections_to_print
from upfloat.desk.output.printouts.awards import participation
from upfloat.desk.output.printouts.job import Job
from upfloat.desk.rating import us_report
from upfloat.desk.setup.copying import duplicate
from upfloat.desk.standings.prize_list import winners
from upfloat.model.reentries import earlier_entries


class Director(Arbiter):
    def __init__(self, folder, count, **settings):
        players = [Player(n, f"Player {n}", 2000 - 10 * n) for n in range(1, count + 1)]
        settings = {"system": "us-chess", "total_rounds": 4} | settings
        super().__init__(stored(folder, event(players, **settings), apart=("club",)))

    @property
    def event(self):
        return self.file.state().event

    def play_all(self, result="1-0"):
        self("pair-all")
        self("publish-all")
        for section in self.event.paired_sections:
            number = section.tournament.rounds_paired
            for white, black, *_ in section.tournament.unfinished(number):
                board = {"section": section.id, "round": number, "white": white, "black": black}
                self("enter-result", result=result, **board)

    def undoes(self, action, **fields):
        """Do an action, undo it, see that nothing is left of it, and do it again."""
        before = self.event
        applied = self(action, **fields)
        self.file.undo(applied.entry.revision, who=self.who)
        assert [(s.name, s.tournament, s.published) for s in self.event.sections] == [
            (s.name, s.tournament, s.published) for s in before.sections
        ]
        return self(action, **fields)


def names(section):
    return [player.name for player in section.tournament.players]


def entry_of(section, name):
    """The id of the latest entry of this name."""
    return max(player.id for player in section.tournament.players if player.name == name)


def meetings(section):
    named = section.tournament.player
    games = (game for one in section.tournament.rounds for game in one.games)
    return [(named(game.white).name, named(game.black).name, game.result) for game in games]


@pytest.fixture
def schedules(folder):
    """Two schedules after round 1. Players 1, 2 and 3 of the first have won, lost and won."""
    director = Director(folder, 10)
    director("add-section", name="Fast")
    director("move-players", to=2, players=(7, 8, 9, 10))
    director.play_all()
    return director


@pytest.mark.parametrize(("two_games", "rounds"), [(False, 3), (True, 6)])
def test_22_players_make_four_quads_and_a_swiss_that_are_played_together(folder, two_games, rounds):
    director = Director(folder, 22, system="dutch", acceleration="baku", tiebreaks=["BH"])
    director.undoes("make-quads", two_games=two_games)
    sections = director.event.sections
    assert [section.name for section in sections] == [*(f"Quad {n}" for n in (1, 2, 3, 4)), "Swiss"]
    assert [name for section in sections for name in names(section)] == [
        f"Player {n}" for n in range(1, 23)
    ]
    for _ in range(rounds):
        director.play_all()
    director("finish-all")
    sections = director.event.sections
    assert [len(meetings(section)) for section in sections] == [2 * rounds] * 4 + [3 * rounds]
    assert sorted(table for section in sections for table in section.tables(1)) == [*range(1, 12)]
    assert all(section.is_finished for section in sections)


def test_quads_of_a_second_section_go_on_with_the_numbers(folder):
    director = Director(folder, 16)
    director("split-section", by="rating", limits="1920")
    for section in director.event.sections:
        director("make-quads", section=section.id)
    assert [section.name for section in director.event.sections] == [
        f"Quad {n}" for n in (1, 2, 3, 4)
    ]


def test_quads_are_refused_after_the_start_and_with_a_withdrawn_player(schedules, folder):
    with pytest.raises(InputError, match="already started"):
        schedules("make-quads")
    director = Director(folder, 9)
    director("withdraw", player=9)
    with pytest.raises(InputError, match="would not: Player 9"):
        director("make-quads")


def test_a_re_entry_takes_over_the_table_and_the_old_entry_cannot_return(schedules):
    schedules("fix-table", player=2, table=20)
    schedules.undoes("reenter-player", player=2)
    section = schedules.section
    [new] = [player for player in section.tournament.players if player.reentry_of == 2]
    assert (new.name, new.rating, new.first_round) == ("Player 2", 1980, 2)
    assert section.fixed_tables == {new.id: 20}
    for action, fields in ("readmit", {}), ("check-in", {"round": 2}):
        with pytest.raises(InputError, match="gave up this entry"):
            schedules(action, player=2, **fields)
    seated = {player for game in schedules.start_round().games for player in game.sides}
    assert new.id in seated
    assert 2 not in seated


def test_merged_schedules_play_on_as_one_section(schedules):
    games = sorted(game for section in schedules.event.sections for game in meetings(section))
    schedules("book-bye", section=2, player=1, round=3, kind="half-point")
    schedules.undoes("merge-sections", section=2, to=1)
    [merged] = schedules.event.sections
    assert names(merged) == [f"Player {n}" for n in range(1, 11)]
    assert sorted(meetings(merged)) == games
    assert sorted(merged.tables(1)) == [1, 2, 3, 4, 5]
    assert merged.tournament.round(3).byes == ((entry_of(merged, "Player 7"), "half-point"),)
    for _ in range(3):
        schedules.play_all()
    pairs = [frozenset(game[:2]) for game in meetings(schedules.section)]
    assert len(pairs) == len(set(pairs)) == 19


@pytest.mark.parametrize(("source", "target"), [(2, 1), (1, 2)])
@pytest.mark.parametrize(("player", "score"), [(1, 1), (2, 0.5)])
def test_a_re_entry_in_another_schedule_is_linked_by_the_merge(
    schedules, source, target, player, score
):
    schedules("reenter-player", player=player, to=2)
    with pytest.raises(InputError, match="already re-entered in Fast"):
        schedules("reenter-player", player=player)
    applied = schedules("merge-sections", section=source, to=target)
    merged = schedules.section.tournament
    own = [entry for entry in merged.players if entry.name == f"Player {player}"]
    [carried] = [entry for entry in own if entry.last_round is None]
    assert {carried.id, carried.reentry_of} == {entry.id for entry in own}
    assert merged.scores()[carried.id] == score
    assert [note.code for note in applied.notes] == ["earlier-entry-carried-on"] * (player == 1)
    assert not schedules.section.entered_from


def test_a_withdrawn_namesake_is_not_taken_for_a_re_entry(schedules):
    schedules("withdraw", player=1)
    schedules("edit-player", section=2, player=1, name="Player 1")
    applied = schedules("merge-sections", section=2, to=1)
    assert all(player.reentry_of is None for player in schedules.section.tournament.players)
    assert [note.code for note in applied.notes] == ["possible-duplicate-name"]


def test_fide_mode_allows_no_quads_and_no_merge(folder):
    arbiter = in_fide_mode(folder)
    with pytest.raises(InputError, match="Leave FIDE mode first"):
        arbiter("make-quads")
    arbiter("add-section", name="Fast")
    arbiter("move-players", to=2, players=(7, 8))
    with pytest.raises(InputError, match="FIDE mode allows neither"):
        arbiter("merge-sections", section=2, to=1)


@pytest.mark.parametrize("system", ["us-chess", "dutch"])
def test_a_house_player_plays_only_to_make_the_number_even(folder, system):
    director = Director(folder, 7, system=system)
    director.undoes("set-spare", player=1, is_house=True)
    director.play_all()
    director("withdraw", player=7)
    director.play_all()
    event = director.section.tournament
    assert [any(1 in game.sides for game in one.games) for one in event.rounds] == [False, True]
    assert event.player(1).is_house
    assert all(bye.kind == "zero-point" for one in event.rounds for bye in one.byes)


def test_a_replaced_house_player_is_withdrawn_and_a_released_one_plays_on(folder):
    director = Director(folder, 7)
    director("set-spare", player=1, is_house=True)
    director("set-spare", player=2, is_house=True)
    director("set-spare")
    first, second = director.section.tournament.players[:2]
    assert (first.is_house, first.last_round) == (True, 0)
    assert (second.is_house, second.last_round) == (False, None)


def test_extra_games_count_nowhere_but_in_their_own_section(schedules):
    before = [list(standings(section.tournament)) for section in schedules.event.sections]
    schedules.undoes("add-extra-game", white_entry=(1, 2), black_entry=(2, 1), result="1-0")
    schedules("reenter-player", player=2)
    schedules(
        "add-extra-game",
        white_entry=(1, 3),
        black_entry=(1, entry_of(schedules.section, "Player 2")),
    )
    *_, extra = schedules.event.sections
    schedules("set-extra-result", section=extra.id, round=2, white=3, black=1, result="0-1")
    *_, extra = schedules.event.sections
    assert meetings(extra) == [("Player 2", "Player 7", "1-0"), ("Player 3", "Player 2", "0-1")]
    assert len(extra.tournament.players) == 3
    assert list(standings(schedules.event.sections[1].tournament)) == before[1]
    assert [section.name for section in public_event(schedules.event).sections] == ["Open", "Fast"]
    assert extra not in sections_to_print(schedules.event, "standings")
    schedules.play_all()
    assert schedules.event.sections[-1] == extra
    with pytest.raises(InputError, match="only holds extra rated games"):
        schedules("pair-round", section=extra.id, round=3)


def test_extra_games_take_no_tables_and_change_no_public_name(schedules):
    schedules("set-hall", short_names=True)
    schedules("edit-player", player=1, name="Ann Lee")
    schedules("add-extra-game", white_entry=(1, 1), black_entry=(2, 1))
    schedules.play_all()
    assert [section.tables(2) for section in schedules.event.paired_sections] == [(1, 2, 3), (4, 5)]
    assert public_event(schedules.event).sections[0].tournament.player(1).name == "Ann L."


def test_the_players_of_a_quad_can_toss_for_themselves(folder):
    director = Director(folder, 4)
    director("make-quads")
    director.play_all()
    director.play_all()
    white, black = director.start_round().games[0].sides
    director("swap-colours", round=3, white=white, black=black)
    assert director.section.tournament.round(3).games[0].sides == (black, white)


def test_the_section_of_extra_games_goes_with_its_last_game(schedules):
    with pytest.raises(InputError, match="two different players"):
        schedules("add-extra-game", white_entry=(1, 2), black_entry=(1, 2))
    schedules("add-extra-game", white_entry=(1, 1), black_entry=(1, 2))
    with pytest.raises(ConflictError):
        schedules("remove-extra-game", section=1, round=1, white=1, black=4)
    schedules.undoes("remove-extra-game", section=3, round=1, white=1, black=2)
    assert [section.name for section in schedules.event.sections] == ["Open", "Fast"]


def test_a_player_is_known_again_for_extra_games_after_a_merge(schedules):
    schedules("add-extra-game", white_entry=(1, 1), black_entry=(2, 1))
    schedules("merge-sections", section=2, to=1)
    schedules(
        "add-extra-game",
        white_entry=(1, entry_of(schedules.section, "Player 7")),
        black_entry=(1, 1),
    )
    assert names(schedules.event.sections[-1]) == ["Player 1", "Player 7"]


def test_the_rating_report_has_the_extra_games_and_both_entries(schedules, tmp_path):
    schedules("reenter-player", player=2)
    schedules("add-extra-game", white_entry=(1, 1), black_entry=(2, 1), result="0-1")
    schedules.play_all()
    _event, sections, entries = read_back(us_report.files(schedules.event), tmp_path)
    assert [section["S_SEC_NAME"] for section in sections] == ["Open", "Fast", "Extra games"]
    twice = [entry["D_RND01"][0] for entry in entries if entry["D_RATING"] == "1980"]
    assert twice == ["L", "H"]
    extra = [
        (entry["D_RATING"], entry["D_RND01"]) for entry in entries if entry["D_SEC_NUM"] == "3"
    ]
    assert extra == [("1990", "L2W"), ("1930", "W1B")]


def test_a_copy_without_results_has_everybody_once(schedules, folder):
    schedules("reenter-player", player=2)
    schedules("reenter-player", player=4, to=2)
    schedules("add-extra-game", white_entry=(1, 1), black_entry=(2, 1))
    name = duplicate(folder, "test-open", "Next year", "Arbiter", with_results=False)
    copied = folder.open(name).state().event
    assert [name for section in copied.sections for name in names(section)] == [
        f"Player {n}" for n in range(1, 11)
    ]


def test_an_entry_given_up_for_another_schedule_cannot_return(schedules):
    schedules("reenter-player", player=2, to=2)
    for action, fields in ("readmit", {}), ("check-in", {"round": 2}):
        with pytest.raises(InputError, match="gave up this entry"):
            schedules(action, player=2, **fields)
    schedules("withdraw", player=2, last_round=3)
    assert schedules.section.tournament.player(2).last_round == 1


def test_a_player_who_comes_back_from_another_schedule_avoids_the_old_opponent(schedules):
    [game] = [game for game in schedules.section.tournament.round(1).games if 2 in game.sides]
    [opponent] = set(game.sides) - {2}
    schedules("reenter-player", player=2, to=2)
    schedules("withdraw", section=2, player=1)
    schedules.play_all()
    fast_entry = entry_of(schedules.event.sections[1], "Player 2")
    schedules.undoes("reenter-player", section=2, player=fast_entry, to=1)
    latest = entry_of(schedules.section, "Player 2")
    assert schedules.section.tournament.forbidden == (((latest, opponent), 3, None),)
    schedules("merge-sections", section=2, to=1)
    merged = schedules.section.tournament
    own = [entry for entry in merged.players if entry.name == "Player 2"]
    assert (len(own), sum(entry.last_round is None for entry in own)) == (3, 1)


def test_a_fifth_player_in_a_quad_is_told_to_lengthen_it(folder):
    director = Director(folder, 8)
    director("make-quads")
    added = director("add-player", name="Late")
    moved = director("move-players", to=2, players=(4,))
    for applied, name in (added, "Quad 1"), (moved, "Quad 2"):
        [note] = applied.notes
        assert (note.code, note.params["section"]) == ("quad-outgrown", name)


def test_a_copy_without_results_lists_once_who_re_entered_elsewhere_and_again(schedules, folder):
    schedules("reenter-player", player=2, to=2)
    schedules.play_all()
    second = entry_of(schedules.event.section(2), "Player 2")
    schedules("reenter-player", section=2, player=second, latest_counts=True)
    name = duplicate(folder, "test-open", "Next year", "Arbiter", with_results=False)
    copied = folder.open(name).state().event
    assert [name for section in copied.sections for name in names(section)] == [
        f"Player {n}" for n in range(1, 11)
    ]


def test_the_entries_of_one_player_in_three_schedules_stay_linked_through_both_merges(folder):
    director = Director(folder, 14, total_rounds=5)
    for section, players in (2, (7, 8, 9, 10)), (3, (11, 12, 13, 14)):
        director("add-section", name=f"Schedule {section}")
        director("move-players", to=section, players=players)
    director.play_all()
    director("reenter-player", player=2, to=2)
    director.play_all("1/2-1/2")
    second = entry_of(director.event.section(2), "Player 2")
    director("reenter-player", section=2, player=second, to=3, missed="zero-point")
    director("merge-sections", section=3, to=2)  # the second entry is better than the third
    director("merge-sections", section=2, to=1)
    merged = director.section.tournament
    own = [entry for entry in merged.players if entry.name == "Player 2"]
    [carried] = [entry.id for entry in own if entry.last_round is None]
    assert merged.scores()[carried] == 1
    assert len(earlier_entries(merged, carried)) == 2


def byes_of(section, name):
    rounds, entry = enumerate(section.tournament.rounds, 1), entry_of(section, name)
    return {number: bye.kind for number, one in rounds for bye in one.byes if bye.player == entry}


@pytest.mark.parametrize("to", [1, 2])
def test_a_re_entry_keeps_the_byes_that_were_booked(schedules, to):
    schedules("book-bye", player=2, round=4, kind="half-point")
    schedules.undoes("reenter-player", player=2, to=to)
    assert byes_of(schedules.event.section(to), "Player 2") == {1: "half-point", 4: "half-point"}
    assert sum(len(section.tournament.round(4).byes) for section in schedules.event.sections) == 1


@pytest.mark.parametrize(("entered_in", "moved_to"), [(1, 2), (2, 1)])
def test_a_re_entry_that_is_moved_before_it_plays_stays_a_re_entry(schedules, entered_in, moved_to):
    schedules("reenter-player", player=2, to=entered_in)
    new = entry_of(schedules.event.section(entered_in), "Player 2")
    moved = schedules.undoes("move-players", section=entered_in, to=moved_to, players=(new,))
    assert "moved-as-late-entries" not in [note.code for note in moved.notes]
    with pytest.raises(InputError, match="gave up this entry"):
        schedules("readmit", player=2)
    schedules("merge-sections", section=2, to=1)
    merged, latest = schedules.section.tournament, entry_of(schedules.section, "Player 2")
    assert (earlier_entries(merged, latest), merged.scores()[latest]) == ([2], 0.5)


def test_a_late_entry_plays_round_one_of_a_schedule_that_has_not_begun(schedules):
    schedules("add-section", name="Faster")
    schedules("add-player", name="Late", first_round=2, missed="half-point")
    schedules("move-players", to=3, players=(entry_of(schedules.section, "Late"),))
    faster = schedules.event.section(3)
    assert (faster.tournament.players[0].first_round, byes_of(faster, "Late")) == (1, {})


def test_a_bye_after_the_last_round_of_the_new_section_does_not_move(schedules):
    schedules("set-pairing-rules", section=2, rounds=3)
    schedules("add-player", name="Late")
    late = entry_of(schedules.section, "Late")
    for number in 3, 4:
        schedules("book-bye", player=late, round=number, kind="half-point")
    schedules("move-players", to=2, players=(late,))
    assert byes_of(schedules.event.section(2), "Late") == {3: "half-point"}


def test_a_player_who_changed_schedules_after_playing_is_one_player_after_the_merge(schedules):
    schedules("move-players", to=2, players=(2,), withdraw_paired=True)
    schedules("merge-sections", section=2, to=1)
    latest = entry_of(schedules.section, "Player 2")
    assert earlier_entries(schedules.section.tournament, latest) == [2]


def test_nobody_moves_back_to_a_section_that_has_their_games(schedules):
    schedules("move-players", to=2, players=(1,), withdraw_paired=True)
    moved = entry_of(schedules.event.section(2), "Player 1")
    with pytest.raises(InputError, match="Player 1 has already played in Open"):
        schedules("move-players", section=2, to=1, players=(moved,))
    schedules("readmit", player=1)
    assert schedules.section.tournament.player(1).last_round is None


@pytest.mark.parametrize("is_merged", [False, True])
def test_a_list_and_a_copy_know_a_moved_player_by_the_new_entry(schedules, folder, is_merged):
    schedules("add-section", name="Reserve")
    schedules("move-players", section=2, to=3, players=(1,), withdraw_paired=True)
    if is_merged:
        schedules("merge-sections", section=2, to=1)
    rows = [ListedEntry(name=f"Player {n}", paid=n == 7) for n in range(1, 11)]
    comparison = ListComparison(schedules.event, schedules.section, rows, {}, no_edits())
    changes = [(one.kind, one.detail, one.entered.section.name) for one in comparison.changes]
    assert (changes, comparison.questions) == ([("detail", "paid", "Reserve")], [])
    name = duplicate(folder, "test-open", "Next year", "Arbiter", with_results=False)
    copied = folder.open(name).state().event.sections
    assert [section.name for section in copied if "Player 7" in names(section)] == ["Reserve"]


def test_an_extra_game_follows_a_player_who_is_moved(schedules):
    schedules("add-player", name="Late")
    late = entry_of(schedules.section, "Late")
    schedules("add-extra-game", white_entry=(1, late), black_entry=(1, 1), result="1-0")
    schedules("move-players", to=2, players=(late,))
    moved = entry_of(schedules.event.section(2), "Late")
    schedules("edit-player", section=2, player=moved, name="Later")
    schedules("add-extra-game", white_entry=(2, moved), black_entry=(1, 1), result="1-0")
    extra = us_report.as_reported(schedules.event)[-1].tournament
    assert [player.name for player in extra.players] == ["Player 1", "Later"]


@pytest.mark.parametrize("has_spare", [False, True])
def test_a_house_player_who_is_moved_is_the_spare_there_or_no_house_player(schedules, has_spare):
    schedules("add-player", name="House")
    house = entry_of(schedules.section, "House")
    schedules("set-spare", player=house, is_house=True)
    if has_spare:
        schedules("set-spare", section=2, player=1)
    schedules("move-players", to=2, players=(house,))
    fast = schedules.event.section(2)
    moved = fast.tournament.player(entry_of(fast, "House"))
    assert (fast.spare, moved.is_house) == ((1, False) if has_spare else (moved.id, True))


def test_a_player_who_re_entered_gets_one_certificate_for_taking_part(schedules):
    schedules("reenter-player", player=2)
    schedules.play_all()
    [pages] = participation(Job(schedules.event, schedules.section)).tables
    assert [page[1] for page in pages.rows] == [f"Player {n}" for n in range(1, 7)]


def test_an_exclusion_and_a_selected_award_follow_a_player_who_re_enters(schedules):
    schedules("set-prizes", prizes="Overall: 6x10\nExtra: Local = numbers 4: 5\nExclude: number 2")
    for player in 2, 4:
        schedules("reenter-player", player=player)
    named, awards = schedules.section.tournament.player, winners(schedules.section).prizes.awards
    won = sorted((named(award.player).name, award.amount) for award in awards)
    assert won == sorted([("Player 4", 5), *((f"Player {n}", 10) for n in (1, 3, 4, 5, 6))])
