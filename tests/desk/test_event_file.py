from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.desk_events import Arbiter, stored
from tests.events import positions
from tests.team_chart import team_event
from tests.wall_chart import event
from upfloat import InputError, Player, TeamAdjustment, TeamRules, pair
from upfloat.desk.actions.base import Changed, SectionAction
from upfloat.desk.errors import ConflictError
from upfloat.desk.hall.claims import PhoneResult
from upfloat.desk.hall.links import Scope
from upfloat.desk.rounds import drafts
from upfloat.desk.storage import event_file
from upfloat.desk.storage.event_file import EventFile


def reopened(arbiter):
    return EventFile(arbiter.file.path).state()


def test_whatever_is_stored_is_read_back(folder):
    events = [last for seed in range(40) for *_, last in [positions(seed, 9, pair, portable=True)]]
    rules = TeamRules(4, win=3, unplayed={"pairing-allocated": (2, "2.5")}, preferences=None)
    teams = team_event(5, "1 * 2, 3 2.5-1.5 4, 5 U", roster=5, rules=rules)
    teams = teams.with_lineup(1, 2, [21, None, 23]).with_lineup(1, 1)
    for each in (*events, teams.replace(team_adjustments=[TeamAdjustment(1, -1, "0.5", 1)])):
        file = stored(folder, each, spare=2, apart=("club", (1, 2)), fixed_tables={2: 9})
        section = event_file.read(file.path).event.sections[0]
        assert section.tournament == each
        assert (section.spare, section.apart) == (2, ("club", (1, 2)))
        assert section.fixed_tables == {2: 9}


def test_a_draft_and_its_basis_survive_a_restart(arbiter):
    arbiter.play_round()
    arbiter("pair-round", round=2, pins=((1, 2),))
    assert reopened(arbiter) == arbiter.file.state()
    assert not drafts.is_stale(reopened(arbiter).event.sections[0])


def test_a_double_click_pairs_and_publishes_once(arbiter):
    for action in "pair-round", "publish-round":
        revision = arbiter.file.state().revision
        with ThreadPoolExecutor(4) as pool:
            calls = [pool.submit(arbiter, action, revision, round=1) for _ in range(4)]
        assert sorted(call.result().is_repeat for call in calls) == [False, True, True, True]
    assert [entry.revision for entry in arbiter.file.history()] == [3, 2, 1]
    with pytest.raises(ConflictError, match="to pair is round 2"):
        Arbiter(arbiter.file, "Deputy")("pair-round", 1, round=1)


def test_two_results_for_one_board_are_both_kept(arbiter):
    game, seen = arbiter.start_round().games[0], arbiter.file.state().revision
    deputy = Arbiter(arbiter.file, "Deputy")
    arbiter.enter(game, "1-0")
    assert deputy.enter(game, "1-0", revision=seen).entry is None
    assert "entered as 1-0, but also reported as 0-1" in deputy.enter(game, "0-1").notes[0]
    assert arbiter.section.tournament.round(1).games[0].result == "1-0"
    assert arbiter.section.disputes == ((1, 1, 5, False, "0-1", "Deputy"),)
    with pytest.raises(InputError, match="two different results for one board"):
        arbiter("pair-round", round=2)
    arbiter.enter(game, "0-1", "correct-result")
    assert arbiter.section.disputes == ()


def test_a_stale_tab_overwrites_nothing(arbiter):
    first, second, *_ = arbiter.start_round().games
    seen = arbiter.file.state().revision
    Arbiter(arbiter.file, "Deputy").enter(first, "1-0")
    with pytest.raises(ConflictError, match=r"Deputy has just changed this.*Player 1 \(1\) 1-0"):
        arbiter.enter(first, "0-1", "correct-result", revision=seen)
    assert arbiter.enter(second, "0-1", "correct-result", revision=seen).entry


def test_a_correction_makes_the_draft_stale(arbiter):
    arbiter.play_round()
    arbiter("pair-round", round=2)
    corrected = arbiter.enter(arbiter.section.tournament.round(1).games[0], "0-1", "correct-result")
    with pytest.raises(ConflictError, match="Pair it again"):
        arbiter("publish-round", round=2)
    arbiter.file.undo(corrected.entry.revision, who="Arbiter")
    assert arbiter("publish-round", round=2).entry


def test_every_action_is_undone_and_redone(arbiter):
    arbiter.play_round()
    arbiter.play_round("1/2-1/2")
    arbiter("unpair-round", round=2)
    arbiter("finish-section")
    end, undos = arbiter.file.state(), []
    for revision in range(end.revision, 1, -1):
        undos.append(arbiter.file.undo(revision, who="Arbiter").entry)
    assert reopened(arbiter).event.sections[0].tournament == event(8, total_rounds=3)
    for entry in reversed(undos):
        last = arbiter.file.undo(entry.revision, who="Arbiter").entry
    assert reopened(arbiter).event == end.event
    assert last.summary == "Redone: The standings are final."


def test_an_undo_never_takes_later_work_with_it(arbiter):
    first, second, *_ = arbiter.start_round().games
    published, entered = arbiter.file.state().revision, arbiter.enter(first, "1-0").entry
    arbiter.enter(second, "0-1")
    with pytest.raises(ConflictError, match="Undo that change first"):
        arbiter.file.undo(published, who="Arbiter")
    arbiter.file.undo(entered.revision, who="Arbiter")
    assert arbiter.file.undo(entered.revision, who="Arbiter").entry is None
    assert [game.result for game in arbiter.section.tournament.round(1).games[:2]] == ["*", "0-1"]


class Enlist(SectionAction, kw_only=True):
    ids: tuple[int, ...]

    def change(self, section, who):
        return Changed(section.changed(players=map(Player, self.ids)), "The list is changed.")


def test_players_come_and_go_in_any_order_of_undoing(folder):
    file = stored(folder, event([Player(1), Player(2), Player(3)]))
    for revision, ids in enumerate([(1, 4, 2, 3), (1, 4, 3), (5, 1, 4, 3)], 1):
        file.apply(Enlist(ids=ids), who="Arbiter", revision=revision)
    for revision, ids in (3, [5, 1, 4, 2, 3]), (2, [5, 1, 2, 3]):
        players = file.undo(revision, who="Arbiter").state.event.sections[0].tournament.players
        assert [player.id for player in players] == ids
    Arbiter(file).start_round()
    with pytest.raises(ConflictError, match="later changes depend on it"):
        file.undo(4, who="Arbiter")


def test_a_round_keeps_what_it_was_paired_from(arbiter):
    arbiter.play_round()
    arbiter.start_round()
    arbiter("correct-result", round=1, white=1, black=5, result="0-1")
    assert arbiter.file.as_published(1, 2).round(1).games[0].result == "1-0"


@pytest.mark.parametrize("result", ["*", "?"])
def test_an_open_game_is_neither_an_absence_nor_a_loss(folder, result):
    """The top board of the last round is still playing when the arbiter closes the event."""
    arbiter = Arbiter(stored(folder, event(4, f"1 {result} 3, 4 0-1 2", total_rounds=1)))
    with pytest.raises(InputError, match=r"Player 1 \(1\) against Player 3 \(3\) has no result"):
        arbiter("finish-section")
    arbiter("enter-result", round=1, white=1, black=3, result="1-0")
    assert arbiter("finish-section").state.event.sections[0].tournament.scores()[1] == 1


@pytest.mark.parametrize(("players", "plays"), [(8, True), (9, False)])
def test_the_spare_player_evens_the_numbers(folder, players, plays):
    held = Arbiter(stored(folder, event(players), spare=3)).start_round()
    assert (len(held.games), any(3 in game[:2] for game in held.games)) == (4, plays)


def test_a_fixed_table_changes_only_the_label(folder):
    arbiter = Arbiter(stored(folder, first_table=11, fixed_tables={8: 12, 3: 40}))
    assert [game[:2] for game in arbiter.start_round().games] == [(1, 5), (6, 2), (3, 7), (8, 4)]
    assert arbiter.section.tables(1) == (11, 13, 40, 12)


@pytest.mark.parametrize(
    "tournament", [event(8), team_event(4, roster=4)], ids=["players", "teams"]
)
def test_another_process_catches_up_on_results_without_reading_it_all(
    folder, tournament, monkeypatch
):
    arbiter = Arbiter(stored(folder, tournament))
    arbiter.start_round()
    if tournament.team_rules:
        arbiter("fill-lineups", round=1)
    other, games = EventFile(arbiter.file.path), arbiter.section.tournament.round(1).games
    other.state()
    monkeypatch.setattr(event_file, "_event", None)
    for player, result in (games[1].white, "1-0"), (games[1].black, "1-0"):
        seat = {"round": 1, "white": games[1].white, "black": games[1].black}
        action = PhoneResult(scope=Scope(1, player), result=result, **seat)
        arbiter.file.apply(action, who=str(player), revision=arbiter.file.state().revision)
        assert other.state() == arbiter.file.state()
    for actions in ["enter-result"] * 2, ["correct-result"]:
        for action, result in zip(actions, ("0-1", "1-0"), strict=False):
            arbiter.enter(games[0], result, action)
        assert other.state() == arbiter.file.state()
    monkeypatch.undo()
    arbiter("set-rated", rated=False, **seat)
    assert other.state() == reopened(arbiter)


def test_a_copy_that_went_another_way_is_read_afresh(arbiter, tmp_path):
    games, copy = arbiter.start_round().games, tmp_path / "copy.upfloat"
    copy.write_bytes(arbiter.file.path.read_bytes())
    arbiter.enter(games[0], "1-0")
    for game in games[1:3]:
        Arbiter(EventFile(copy)).enter(game, "0-1")
    copy.replace(arbiter.file.path)
    now = arbiter.section.tournament.round(1).games
    assert [it.result for it in now[:3]] == [
        "*",
        "0-1",
        "0-1",
    ]
