import sys

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="the benchmarks need POSIX")
def test_a_small_run_reaches_every_phone(capsys):
    from benchmarks import hall

    hall.main(["--players=12", "--phones=15", "--rounds=2", "--repeats=2", "--pause=0"])
    table, _, targets = capsys.readouterr().out.partition("## Targets")
    assert "| From Publish to a phone’s page | 30 |" in table
    assert "| Save a result | 12 |" in table
    assert all(what in targets for what in ("The last phone", "Save a result"))
