import sys

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="the benchmarks need POSIX")
def test_a_small_run_reaches_every_phone(capsys):
    from benchmarks import hall

    options = "--players 12 --phones 15 --rounds 2 --repeats 2 --results 4 --pause 0"
    hall.main(options.split())
    table, _, targets = capsys.readouterr().out.partition("## Targets")
    assert "| From Publish to a phone’s page | 30 |" in table
    assert "| Save a result | 8 |" in table
    assert "| A volunteer sends a result | 2 |" in table
    assert all(what in targets for what in ("The last phone", "Save a result"))
