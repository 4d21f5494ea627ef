"""The examples in the manual work, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import upfloat
from upfloat.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/library.md",
        "docs/standings.md",
        "docs/teams.md",
        "docs/team-standings.md",
        "docs/explaining.md",
    ],
)
def test_python_examples(page):
    failed, attempted = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/standings.md",
        "docs/teams.md",
        "docs/team-standings.md",
        "docs/explaining.md",
    ],
)
def test_a_page_shows_what_its_commands_print(page, capsys):
    text = (ROOT / page).read_text("utf-8")
    shown = re.findall(r"^\$ upfloat (.*)\n((?:(?!\$ |```).*\n)*)", text, re.MULTILINE)
    assert shown
    for command, output in shown:
        assert main(shlex.split(command)) == 0
        assert capsys.readouterr().out.startswith(output.strip().removesuffix("...")), command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_every_public_name_exists_and_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    for name in upfloat.__all__:
        assert getattr(upfloat, name).__name__ == name
        assert re.search(rf"[`.]{name}\b", manual), name
