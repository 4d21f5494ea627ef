"""Rounds that other engines paired, and real opens."""

import tarfile

import pytest

from upfloat import ByeKind, loads, pair, read


def different_rounds(event):
    different = []
    for number in range(1, event.rounds_paired + 1):
        held, pairing = event.round(number), pair(event.before_round(number))
        played = {(game.white, game.black) for game in held.games}
        byes = [bye.player for bye in held.byes if bye.kind is ByeKind.PAIRING_ALLOCATED]
        ours = {(board.white, board.black) for board in pairing.boards}
        if (pairing.round, ours, [pairing.bye]) != (number, played, byes or [None]):
            different.append(number)
    return different


def test_a_thousand_events_paired_by_bbppairings(shared):
    with tarfile.open(shared / "data/dutch/2026.tar.xz") as archive:
        events = {it.name: loads(archive.extractfile(it).read()) for it in archive if it.isfile()}
    assert len(events) == 1000
    assert {name: rounds for name, it in events.items() if (rounds := different_rounds(it))} == {}


@pytest.mark.parametrize("players", [400, 1000, 2001])
def test_large_opens(shared, players):
    event = read(shared / f"data/dutch/large/open-{players}.trf")
    assert (event.rounds_paired, different_rounds(event)) == (9, [])


@pytest.mark.parametrize("name", ["2026-aeroflot-open", "2026-prague-open-d"])
def test_real_opens_and_their_next_round(shared, name):
    event = read(shared / f"data/real-trf/{name}.trf")
    assert (event.rounds_paired, different_rounds(event)) == (8, [])
    pairing = pair(event)
    assert (pairing.round, len(pairing.boards)) == (9, len(event.to_be_paired(9)) // 2)


def test_an_event_paired_under_the_older_rules_differs_where_they_do(shared):
    assert different_rounds(read(shared / "data/real-trf/2026-budapest-a.trf")) == [8]
