"""Results by secret links: what counts, what goes to the arbiter, and what is never done."""

import re
import shutil
import sqlite3
from functools import partial

import pytest

from tests.desk_events import Arbiter, in_fide_mode, stored
from tests.wall_chart import event
from tests.web.client import words
from tests.web.phones import link_of, report
from upfloat.desk.hall.links import Links
from upfloat.desk.setup import new_event
from upfloat.desk.storage import history
from upfloat.web.hall import guesses


@pytest.fixture
def games(arbiter):
    """1-5, 6-2, 3-7 and 8-4, on tables 1 to 4."""
    arbiter("set-hall", is_open=True)
    return arbiter.start_round().games


@pytest.fixture
def send(hall, arbiter):
    return partial(report, hall, arbiter.file)


def results(arbiter, number=1):
    return [game.result for game in arbiter.section.tournament.round(number).games]


def test_a_report_counts_once_the_opponent_confirms_it(arbiter, games, send, hall):
    white, black = link_of(arbiter.file, 1), link_of(arbiter.file, 5)
    for result in "0-1", "1-0", "1-0":  # it can be changed, but not confirmed by oneself
        said = send(white, games[0], result)
        assert ("Waiting for your opponent" in said, "Saved" in said) == (True, False)
    assert results(arbiter) == ["*"] * 4
    assert "Your opponent reports: Player 1 beat Player 5." in words(hall.get(black))
    assert "Saved: Player 1 beat Player 5." in send(black, games[0], "1-0")
    assert (results(arbiter)[0], arbiter.section.claims) == ("1-0", {})
    entry = arbiter.file.history(1)[0]
    assert entry.who == "Player 5 (5), by phone"
    assert entry.summary.endswith("Player 1 (1) had reported the same.")


def test_players_who_disagree_go_to_the_arbiter(arbiter, games, send, client):
    white, black = link_of(arbiter.file, 1), link_of(arbiter.file, 5)
    send(white, games[0], "1-0")
    assert "The reported results do not match" in send(black, games[0], "0-1")
    for path in white, black, link_of(arbiter.file, tables=(1, 4)):
        assert "NOT saved" in send(path, games[0], "0-1")
    assert (results(arbiter)[0], len(arbiter.section.disputes)) == ("*", 1)
    assert "Player 1 reports 1-0" in words(client.get("/events/test-open/1/round/1"))
    arbiter.enter(games[0], "1-0", "correct-result")
    assert (results(arbiter)[0], arbiter.section.disputes) == ("1-0", ())


@pytest.mark.parametrize("scope", [{"player": 1}, {"tables": (1, 1)}])
def test_a_phone_replaces_no_result(arbiter, games, send, scope):
    arbiter.enter(games[0], "1-0")
    said = send(link_of(arbiter.file, **scope), games[0], "0-1")
    assert ("The reported results do not match" in said, "Saved" in said) == (True, False)
    assert results(arbiter)[0] == "1-0"
    assert [it.result for it in arbiter.section.disputes] == ["0-1"]


def test_a_volunteer_does_not_silence_a_player(arbiter, games, send):
    send(link_of(arbiter.file, 1), games[0], "1-0")
    send(link_of(arbiter.file, tables=(1, 1)), games[0], "0-1")
    assert results(arbiter)[0] == "0-1"
    assert [it[-2:] for it in arbiter.section.disputes] == [("1-0", "Player 1 (1), by phone")]


def test_a_link_reaches_its_own_boards_and_results_only(arbiter, games, send):
    volunteer, player = link_of(arbiter.file, tables=(2, 3)), link_of(arbiter.file, 1)
    arbiter.enter(games[2], "?")
    before = arbiter.file.state()
    wider = {"scope.first_table": 1, "scope.player": 8, "scope": "1,8", "section": 2}
    for path, game, result, more in [
        *((it, games[3], "1-0", more) for it in (volunteer, player) for more in ({}, wider)),
        *((volunteer, games[1], it, {}) for it in ("?", "*", "0-0", "1/2-0", "2-0", "")),
        *((player, games[0], it, {}) for it in ("+-", "--", "?")),
        (volunteer, games[0], "1-0", {}),
        (volunteer, games[2], "1-0", {}),
        (volunteer, games[1], "1-0", {"white": 2, "black": 6}),
        (volunteer, games[1], "1-0", {"is_match": "true"}),
        (volunteer, games[1], "1-0", {"revision": 999}),
        (volunteer, games[1], "1-0", {"revision": "9" * 30}),
    ]:
        said = send(path, game, result, **more)
        assert ("NOT saved" in said, "Saved:" in said) == (True, False), (game, result, more)
    assert arbiter.file.state() == before
    assert "Saved: Player 6 won by forfeit" in send(volunteer, games[1], "+-")
    assert arbiter.file.history(1)[0].who == "Sam, a volunteer"


def test_a_retry_is_done_once_whatever_has_happened_since(arbiter, games, send):
    path, page = link_of(arbiter.file, tables=(1, 4)), arbiter.file.state().revision
    for _ in range(2):
        assert "Saved:" in send(path, games[0], "1-0", revision=page)
    assert arbiter.file.state().revision == page + 1
    arbiter.enter(games[0], "0-1", "correct-result")
    assert "The arbiter has recorded a different result" in send(
        path, games[0], "1-0", revision=page
    )
    arbiter.enter(games[0], "*", "correct-result")
    assert "Saved:" not in send(path, games[0], "1-0", revision=page)
    assert (results(arbiter)[0], arbiter.section.disputes) == ("*", ())


def test_a_stale_page_reaches_no_other_round(arbiter, games, send):
    path, page = link_of(arbiter.file, tables=(1, 4)), arbiter.file.state().revision
    send(link_of(arbiter.file, 1), games[0], "1-0")
    arbiter("unpair-round", round=1)
    assert arbiter.start_round().games == games
    assert "paired again" in send(path, games[0], "1-0", revision=page)
    assert "Waiting" in send(link_of(arbiter.file, 5), games[0], "1-0")  # the old report is void
    page = arbiter.file.state().revision
    for game in games:
        arbiter.enter(game, "1-0")
    arbiter.start_round()
    assert "a different round" in send(path, games[0], "0-1", round=1, revision=page)
    assert (results(arbiter), results(arbiter, 2)) == (["1-0"] * 4, ["*"] * 4)
    assert not arbiter.section.disputes


def test_a_full_disk_is_told(arbiter, games, send, monkeypatch):
    def full(*_, **__):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(history, "append", full)
    said = send(link_of(arbiter.file, tables=(1, 4)), games[0], "1-0")
    assert ("NOT saved" in said, "Saved:" in said, ".upfloat" in said) == (True, False, False)


def test_the_boards_of_a_match_are_in_the_order_of_its_card(folder, hall):
    teams = new_event.tournament_from_list(
        "Lions: Ana, Ben\nOwls: Cy, Di", "club", system="swiss-team", boards=2
    )
    arbiter = Arbiter(stored(folder, teams))
    arbiter("set-hall", is_open=True)
    arbiter.start_round()
    path = link_of(arbiter.file, tables=(1, 1))
    assert "no games yet" in words(hall.get(path))
    arbiter("fill-lineups", round=1)
    event = arbiter.section.tournament
    first, second = event.round(1).games
    left, right = event.player(second.black).name, event.player(second.white).name
    form = hall.get(path, params={"round": 1, "white": second.white, "black": second.black})
    assert f"Table 1.2 Black {left} White {right}" in words(form)
    assert f"{left} won 1-0 Draw ½-½ {right} won 0-1" in words(form)
    assert f"{left} won by forfeit: {right} did not come. 1F-0F" in words(form)
    offered = re.findall('name="result" value="(.*?)"', form.text)
    assert offered == ["0-1", "1/2-1/2", "1-0", "-+", "+-", "--"]
    assert "(Table 1.1, 1-0)" in report(hall, arbiter.file, path, first, "1-0")
    assert "1 – 0 so far" in words(hall.get("/events/test-open/1-round.html"))
    said = report(hall, arbiter.file, path, second, offered[0])
    assert f"Saved: {left} beat {right}. (Table 1.2, 1-0)" in said
    assert results(arbiter) == ["1-0", "0-1"]


def test_a_report_goes_with_a_publication_that_is_undone(arbiter, games, send):
    published = arbiter.file.state().revision
    send(link_of(arbiter.file, 1), games[0], "1-0")
    undoing = arbiter.file.undo(published, who="Arbiter")
    assert not arbiter.section.claims
    arbiter.file.undo(undoing.entry.revision, who="Arbiter")
    assert arbiter.section.claims[1].result == "1-0"


def test_in_fide_mode_a_phone_does_nothing_that_takes_a_warning(folder, hall):
    arbiter = in_fide_mode(folder, event(8, total_rounds=3))
    arbiter("set-hall", is_open=True)
    games, path = arbiter.start_round().games, link_of(arbiter.file, tables=(1, 4))
    arbiter.enter(games[1], "?")
    for game in games[:2]:
        report(hall, arbiter.file, path, game, "1-0")
    assert results(arbiter) == ["1-0", "?", "*", "*"]


def test_nothing_revives_a_link(arbiter, hall, client, folder):
    arbiter("set-hall", is_open=True)
    revoked, removed, kept = (link_of(arbiter.file, it) for it in (1, 8, 2))
    shutil.copy(arbiter.file.path, folder.path / "backup.upfloat")
    salt = Links(arbiter.file).of_section(1)[0].salt
    client.send_form("/events/test-open/1/hall/revoke", link=salt)
    removal = arbiter("remove-player", player=8)
    arbiter.file.undo(removal.entry.revision, who="Arbiter")
    again = [link_of(arbiter.file, it) for it in (1, 8)]
    copied = revoked.replace("test-open", "backup")
    found = [hall.get(it).status_code for it in (revoked, removed, copied, kept, *again)]
    assert found == [404, 404, 404, 200, 200, 200]
    client.send_form("/events/test-open/1/hall/revoke", all="true")
    assert {hall.get(it).status_code for it in (kept, *again)} == {404}


def test_a_section_that_is_removed_takes_its_links(arbiter, hall):
    arbiter("set-hall", is_open=True)
    added = arbiter("add-section", name="Minor")
    path = link_of(arbiter.file, tables=(1, 4), section=2)
    assert hall.get(path).status_code == 200
    arbiter.file.undo(added.entry.revision, who="Arbiter")
    arbiter("add-section", name="Junior")
    assert hall.get(path).status_code == 404


def test_no_secret_works_without_the_key(arbiter, games, hall, folder):
    path = link_of(arbiter.file, 1)
    (folder.path / ".hall-key").write_bytes(b"")
    links = Links(arbiter.file)
    unkeyed = links._code(b"", links.of_section(1)[0])
    assert [links.opened_by(it) for it in (path.rpartition("/")[2], unkeyed)] == [None, None]


def test_a_guesser_is_stopped_and_nobody_else(arbiter, games, hall, monkeypatch):
    used, unused = link_of(arbiter.file, 1), link_of(arbiter.file, 2)
    assert len(used.rpartition("/")[2]) > 32
    assert hall.get(used).status_code == 200
    tries = [
        used[:-1],
        used + "A",
        used[:-32] + "é" * 32,
        used[:-34] + "²-x",
        used[:-34] + "9" * 99,
    ]
    assert {hall.get(it).status_code for it in tries * (guesses.MOST_GUESSES // 5)} == {404}
    found = [hall.get(it).status_code for it in (used[:-1], unused, used, "/events/test-open")]
    assert found == [429, 429, 200, 200]
    assert hall.app.state.guesses.allows("another phone", unused)
    monkeypatch.setattr(guesses, "WINDOW", 0)
    assert hall.get(unused).status_code == 200


def test_an_undone_confirmation_is_not_shown_as_saved(arbiter, games, send):
    send(link_of(arbiter.file, 1), games[0], "1-0")
    path, page = link_of(arbiter.file, 5), arbiter.file.state().revision
    send(path, games[0], "1-0")
    arbiter.file.undo(page + 1, who="Arbiter")
    said = send(path, games[0], "1-0", revision=page)
    assert ("NOT saved" in said, "Saved:" in said, results(arbiter)[0]) == (True, False, "*")


def test_a_fixed_table_is_in_its_place_on_paper_at_the_desk_and_on_a_phone(arbiter, hall, client):
    arbiter("set-hall", is_open=True)
    arbiter("fix-table", player=1, table=20)
    arbiter.start_round()
    pages = [client.get(f"/events/test-open/1/{it}") for it in ("print/results.txt", "round/1")]
    for page in *pages, hall.get(link_of(arbiter.file, tables=(1, 20))):
        assert re.findall(r"Player (\d)", page.text)[:8] == list("62378415")
