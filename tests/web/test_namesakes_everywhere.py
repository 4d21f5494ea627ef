"""No page, printout or command shows a namesake's bare name, and the public sees no note."""

import re

import pytest

from tests.desk.test_printouts import URL, made
from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from tests.web.client import words
from upfloat import Player
from upfloat.cli import main
from upfloat.desk.output.printouts import PRINTOUTS
from upfloat.desk.output.printouts.job import Job
from upfloat.web import quick

AT = "/events/test-open"
SECRET = "Nut allergy"


@pytest.fixture
def school(folder):
    players = [
        Player(1, "Emma Li", 1500, club="Oak", grade="3", note=SECRET, paid=True, birth="2019"),
        Player(2, "Emma Li", 1400, club="Oak", grade="5"),
        Player(3, "Ben Roy", 1300, club="Elm"),
        Player(4, "Cy Fox", 1200, club="Elm"),
    ]
    arbiter = Arbiter(stored(folder, event(players, total_rounds=2), prizes="40, 30, 20, 10"))
    arbiter.play_round()
    arbiter.play_round()
    return arbiter


def marks_in(text):
    """Return what stands in brackets after each mention of the name, or "" for a bare one."""
    return set(re.findall(r"Emma\sLi(?:\s\(([^)]*)\))?", re.sub("[\u2068\u2069]", "", text)))


BOTH = {"grade 3", "grade 5"}


def test_the_desk(client, school):
    pages = ["players", "players/apart", "round/1", "round/1/names", "round/1/boards", "standings"]
    for page in (
        *pages,
        "standings/ties",
        "crosstable",
        "prizes",
        "players?q=emma",
        "../players?q=emma",
    ):
        assert marks_in(words(client.get(f"{AT}/1/{page}"))) == BOTH, page


def test_the_printouts(school):
    whole = school.file.state().event
    job = Job(whole, whole.sections[0], round=1, url=URL)
    for name in "pairings", "names", "results", "standings", "crosstable", "prizes", "games":
        for form in "txt", "csv":
            text = made(name, job, form).decode()
            assert (marks_in(text), SECRET in text) == (BOTH, False), (name, form)
    for name in "slips", "place-cards", "awards":
        report = PRINTOUTS[name].build(job)
        assert marks_in(str([list(table.rows) for table in report.tables])) == BOTH, name


def test_the_public_site(school, tmp_path):
    assert main(["publish", str(school.file.path), "-o", str(tmp_path / "site")]) == 0
    texts = [path.read_text("utf-8") for path in (tmp_path / "site").rglob("*.html")]
    assert marks_in(" ".join(texts)) == BOTH
    assert not any(SECRET in text or "2019" in text for text in texts)


def test_phones_and_the_projector(hall, school):
    school("set-hall", is_open=True)
    for page in "/index.html", "/1-round.html", "/1-standings.html", "/projector?show=all":
        text = hall.get(AT + page).text
        assert (marks_in(text), SECRET in text) == (BOTH, False), page


@pytest.mark.parametrize(
    "command", ["standings", "crosstable", "ratings", "prizes --prizes 9,8,7,6"]
)
def test_the_command_line_but_not_its_json(school, capsys, command):
    name, *options = command.split()
    for form, marks in ("text", BOTH), ("csv", BOTH), ("json", {""}):
        assert main([name, str(school.file.path), *options, "--format", form]) == 0
        assert marks_in(capsys.readouterr().out) == marks, form


def test_the_quick_page():
    answer = quick.answer("Emma Li, 1500\nEmma Li, 1400\nBen, 1300\nCy, 1200", "", "club", "")
    assert marks_in(answer) == {"rated 1500", "rated 1400"}
