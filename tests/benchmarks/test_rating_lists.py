import pytest

pytest.importorskip("resource", reason="the benchmarks need POSIX")

from benchmarks import rating_lists


def test_a_small_run_reports_both_layouts_and_every_target(capsys):
    rating_lists.main(["--players", "20"])
    tables, _, targets = capsys.readouterr().out.partition("## Targets")
    assert all(f"| {what} |" in tables for what in ("TXT", "XML", "One letter", "A FIDE ID"))
    assert all(what in targets for what in ("Load zipped XML", "Memory for TXT", "slowest search"))
