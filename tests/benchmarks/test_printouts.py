from benchmarks import printouts


def test_the_benchmark_runs(capsys):
    printouts.main(["--boards", "5", "--rounds", "2", "--repeats", "1", "--only", "pairings"])
    assert "| pairings | 1 |" in capsys.readouterr().out
