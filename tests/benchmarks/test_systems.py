"""The benchmarks of the systems run, and their checks can fail."""

import pytest

pytest.importorskip("resource", reason="the benchmarks need POSIX")

from benchmarks import system_peers, systems


@pytest.fixture
def wrong_peer(tmp_path):
    """Takes the arguments of py4swiss, and always pairs 1 with 2."""
    peer = tmp_path / "peer"
    peer.write_text('#!/bin/sh\necho "1 1 2" > "$6"\n', "utf-8")
    peer.chmod(0o755)
    return str(peer)


def test_each_system_is_timed_beside_its_peer(wrong_peer, capsys):
    arguments = [
        "--sizes",
        "12",
        "--repeats",
        "1",
        "--systems",
        "dubov",
        "double-swiss",
        "--py4swiss",
    ]
    assert systems.main([*arguments, wrong_peer]) == 0
    rows = [line.strip("| ").split(" | ") for line in capsys.readouterr().out.splitlines()]
    assert [(row[4], row[-1]) for row in rows if row[0] == "dubov"] == [("py4swiss", "another")]
    assert any(row[0] == "double-swiss" for row in rows)


def test_a_peer_that_differs_is_reported(wrong_peer, capsys):
    assert system_peers.main(["--events", "1", "--py4swiss", wrong_peer]) == 1
    assert "| seed 0, round 1; seed 0, round 2;" in capsys.readouterr().out
