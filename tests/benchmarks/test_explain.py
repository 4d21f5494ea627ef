from benchmarks import explain


def test_a_small_run_reports_every_target(capsys):
    explain.main(["--players", "21", "--checked", "12", "--rounds", "3", "--questions", "4"])
    targets = capsys.readouterr().out.partition("## Targets")[2]
    assert all(what in targets for what in ("One why not", "Reasons for everyone", "Checker"))


def test_the_percentile_is_a_measured_time():
    assert explain.percentile_95(range(100, 0, -1)) == 95
