import re

from tests.web.client import words
from upfloat.desk.actions.base import Action, Done
from upfloat.desk.storage import database, history
from upfloat.model import ByeKind, Scoring

URL = "/events/test-open/history"


def changed(arbiter, change):
    class Anything(Action):
        def apply(self, event, who):
            return Done(event.with_section(change(event.sections[0])), "Changed.")

    state = arbiter.file.state()
    return arbiter.file.apply(Anything(), who="Arbiter", revision=state.revision).entry.revision


def test_a_correction_shows_names_and_both_results(arbiter, client):
    game = arbiter.start_round().games[0]
    arbiter.enter(game, "1-0")
    entry = arbiter.enter(game, "-+", "correct-result").entry
    white, black = (arbiter.section.tournament.player(it).name for it in game[:2])
    assert words(client.get(f"{URL}/{entry.revision}")) == (
        f"What Before After Round 1, {white} – {black}: Result 1-0 Black wins by forfeit"
    )
    for revision in range(1, entry.revision):
        told = words(client.get(f"{URL}/{revision}"))
        assert white in told
        assert not re.search(r'[{}\[\]"_]|None', told)


def test_settings_byes_and_removed_players_are_told_in_words(arbiter, client):
    *others, last = arbiter.section.tournament.players
    bye = changed(
        arbiter,
        lambda it: it._replace(tournament=it.tournament.with_bye(2, last.id, ByeKind.HALF_POINT)),
    )
    points = changed(arbiter, lambda it: it.changed(scoring=Scoring(win=3), total_rounds=4))
    changed(arbiter, lambda it: it.changed(players=others, rounds=()))
    assert f"Round 2, {last.name}: Bye – Half-point bye" in words(client.get(f"{URL}/{bye}"))
    told = words(client.get(f"{URL}/{points}"))
    assert "Points: Win 1 3" in told
    assert "Number of rounds 3 4" in told


def test_each_entry_offers_undo_or_redo(arbiter, client):
    def buttons():
        found = re.findall(r'(?s)hx-post="\S*/undo/(\d+)".*?id="undo-(\d+)".*?>(\w+)<', page())
        return {int(entry): (label, int(undone)) for undone, entry, label in found}

    def page():
        return client.get(URL).text

    arbiter("pair-round", round=1)
    assert buttons() == {2: ("Undo", 2)}
    assert "Redo" in words(client.send_form("/events/test-open/undo/2"))
    assert buttons() == {2: ("Redo", 3), 3: ("Redo", 3)}
    assert words(client.send_form("/events/test-open/undo/3")).endswith("Undo ×")
    assert buttons() == {2: ("Undo", 4), 4: ("Undo", 4)}


def test_a_long_history_is_paged(arbiter, client):
    with database.connected(arbiter.file.path) as file, database.transaction(file, writes=True):
        for number in range(2, 10_001):
            history.append(file, [], who="Ana", summary=f"Step {number}.", action="")
    assert re.findall(r"Step (\d+)", client.get(URL).text) == [*map(str, range(10_000, 9950, -1))]
    assert "Changes 1 to 50 of 10000" in words(client.get(f"{URL}?from=50"))
    assert client.get(f"{URL}/10001").status_code == 404


def test_paging_steps_over_a_gap_in_the_revisions_and_a_break_has_no_undo(arbiter, client):
    def steps_and_links(query):
        page = client.get(URL + query).text
        links = {label: top for top, label in re.findall(r'from=(\d+)">(\w+)<', page)}
        return re.findall(r"Step (\d+)", page), links

    with database.connected(arbiter.file.path) as file, database.transaction(file, writes=True):
        for number in range(2, 101):
            history.append(file, [], who="Ana", summary=f"Step {number}.", action=history.BREAK)
        file.execute("UPDATE history SET revision = revision + 500 WHERE revision > 50")
    latest, links = steps_and_links("")
    earlier, links = steps_and_links(f"?from={links['Earlier']}")
    assert latest + earlier == [*map(str, range(100, 1, -1))]
    assert steps_and_links(f"?from={links['Later']}")[0] == latest
    assert 'id="undo-' not in client.get(URL).text


def test_an_entry_that_changes_a_player_has_its_values(client, arbiter):
    arbiter("edit-player", player=3, club="Rooks")
    answer = client.get("/events/test-open/history/2")
    assert answer.status_code == 200
    assert "Rooks" in answer.text
