"""The benchmark of the web site runs, on a small event."""

from benchmarks import web_site


def test_it_reports_the_builds_and_the_targets(capsys, monkeypatch):
    monkeypatch.setattr(web_site, "measured", lambda file, known: web_site._build(file.path, known))
    web_site.main(["--players", "12", "--large", "14", "--rounds", "2", "--repeats", "1"])
    report = capsys.readouterr().out
    assert "| Full build, 14 players |" in report
    assert "| The round’s last result |" in report
    assert "| Growth of a full build | at most 10× |" in report
