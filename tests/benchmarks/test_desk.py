from benchmarks import desk


def test_a_small_run_reports_every_request_and_target(capsys):
    desk.main(["--players", "12", "--large", "21", "--rounds", "3", "--repeats", "2"])
    table, _, targets = capsys.readouterr().out.partition("## Targets")
    assert all(f"| {what} |" in table for what in ("Pair", "Preview a correction", "Crosstable"))
    assert all(what in targets for what in ("Save a result", "Slowest request", "Steepest growth"))
