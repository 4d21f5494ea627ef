import re

import pytest

import upfloat
from tests.desk_events import Arbiter, stored
from tests.paper import cells, pages
from tests.wall_chart import event
from upfloat import Player
from upfloat.cli import main
from upfloat.desk.storage.folder import Folder
from upfloat.reports.pdf import fonts


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    upfloat.write(event(5, "1 1-0 3, 4 0-1 2, 5 U"), "open.trf")

    def run(line):
        return main(line.split()), *capsys.readouterr()

    return run


def boards(text):
    return re.findall(r"^ +(\d+) +\d+ +(Player \d+) .*(Player \d+)", text, re.MULTILINE)


def test_a_finished_round_is_followed_by_the_next_which_is_not_saved(run, tmp_path):
    before = (tmp_path / "open.trf").read_bytes()
    code, out, err = run("print pairings open.trf")
    assert (code, "Round 2 of 9" in out, "is not saved" in err) == (0, True, True)
    assert boards(out) == boards(run("pair open.trf")[1]) != []
    assert (tmp_path / "open.trf").read_bytes() == before
    assert "1–0" in run("print pairings --round 1 open.trf")[1]


def test_a_round_saved_in_a_trf_keeps_the_boards_that_pair_gave(run):
    played = event(16, system="double-swiss", total_rounds=8)
    # Game 2 keeps the boards of game 1, whatever the scores are by then.
    played = played.with_pairing(upfloat.pair(played))
    results = {it.white: "1/2-1/2" if min(it[:2]) < 5 else "1-0" for it in played.round(1).games}
    upfloat.write(played.with_results(1, results), "open.trf")
    due = boards(run("pair open.trf --save open.trf")[1])
    assert boards(run("print pairings open.trf")[1]) == due
    assert len(due) == 8


def test_the_suffix_chooses_the_form(run, tmp_path):
    for suffix in "PDF", "xlsx", "csv", "txt", "pgn":
        assert run(f"print games open.trf -o g.{suffix}") == (0, "", "")
    assert "Player 1 1–0 Player 3" in pages(tmp_path / "g.PDF")[0]
    assert [1, 1, "Player 1", "1–0", "Player 3"] in cells((tmp_path / "g.xlsx").read_bytes())
    assert "1,1,,Player 1,1–0,Player 3" in (tmp_path / "g.csv").read_text("utf-8")
    assert (tmp_path / "g.pgn").read_text("utf-8").count("[Event ") == 2


def test_other_commands_write_their_tables_as_pdf_too(run, tmp_path):
    assert run("crosstable open.trf -o c.pdf")[0] == 0
    assert "3w1" in pages(tmp_path / "c.pdf")[0]


def test_an_event_file_has_its_tables_and_revision_and_hides_its_draft(run, tmp_path):
    arbiter = Arbiter(stored(Folder(tmp_path), first_table=21))
    arbiter.play_round()
    arbiter("pair-round", round=2)
    out = run("print pairings test-open.upfloat")[1]
    assert [table for table, *_ in boards(out)] == ["21", "22", "23", "24"]
    assert "Round 1 of 3" in out
    assert out.endswith(f"Revision {arbiter.file.state().revision}\n")
    assert "not been published" in run("print names test-open.upfloat --round 2")[2]
    assert "Leave out --system" in run("print names test-open.upfloat --system club")[2]


def test_a_font_folder_supplies_what_is_missing(run, tmp_path, monkeypatch):
    upfloat.write(event([Player(1, "Ana"), Player(2, "ஆனந்த்")]), "open.json")
    (tmp_path / "few").mkdir()
    latin = "NotoSans-Regular.ttf"
    everything, load = fonts._BUNDLED, fonts.typst.Fonts
    (tmp_path / "few" / latin).write_bytes((tmp_path / everything / latin).read_bytes())
    monkeypatch.setattr(fonts, "_BUNDLED", str(tmp_path / "few"))
    monkeypatch.setattr(fonts, "_bundled", fonts._bundled.__wrapped__)
    monkeypatch.setattr(fonts.typst, "Fonts", lambda system, *rest: load(False, *rest))
    code, _, err = run("print entries open.json -o e.pdf")
    assert (code, "Warning: Player 2, “ஆனந்த்”" in err, "--fonts" in err) == (0, True, True)
    assert main(["print", "entries", "open.json", "-o", "e.pdf", "--fonts", everything]) == 0
    assert b"NotoSansTamil" in (tmp_path / "e.pdf").read_bytes()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("slips open.trf", "slips.pdf"),
        ("standings open.trf -o s.pgn", "standings.xlsx"),
        ("standings open.trf -o open.trf", "standings.pdf"),
        ("names open.trf --round 3", "from 1 to 2"),
        ("entries open.trf --round 1", "Leave out --round"),
        ("names open.trf --url x", "only for: poster"),
        ("poster open.trf -o p.pdf", "--url"),
        ("prizes open.trf", "--prizes"),
        ("cards open.trf --player Zed", "No player is called"),
        ("names open.trf -o n.pdf --fonts nowhere", "nowhere"),
    ],
)
def test_what_cannot_be_printed_is_refused(run, tmp_path, line, words):
    code, out, err = run(f"print {line}")
    assert (code in (3, 5), out) == (True, "")
    assert words in err
    assert [it.name for it in tmp_path.iterdir()] == ["open.trf"]
