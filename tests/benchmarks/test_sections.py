from benchmarks import sections


def test_a_small_run_compares_every_request(capsys):
    sections.main(["--players", "40", "--sections", "2", "--rounds", "2", "--repeats", "1"])
    targets = capsys.readouterr().out.partition("## Targets")[2]
    assert all(f"| {what} |" in targets for what in ("Pair", "Publish", "Page with drafts"))
