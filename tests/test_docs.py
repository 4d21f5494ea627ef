"""The examples on every page of the manual work, and its links lead somewhere."""

import doctest
import re
import shlex
import shutil
from contextlib import suppress
from pathlib import Path
from textwrap import dedent
from types import UnionType

import pytest

import upfloat
from upfloat.cli import main

ROOT = Path(__file__).parent.parent
PAGES = {
    file.relative_to(ROOT).as_posix(): file.read_text("utf-8")
    for file in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}
SHOWN = re.compile(r"^\$ upfloat (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)
SCRIPT = re.compile(r"^```python\n(?!>>>)(.*?)^```", re.MULTILINE | re.DOTALL)
# A command and its arguments, on a line of their own or between backticks.
NAMED = re.compile(r"(?:^ *|`)upfloat ([a-z][a-z-]+)(?![\w./-])((?:\\\n|[^`\n])*)", re.MULTILINE)


def pages_with(pattern, but=()):
    pages = [it for it in PAGES if re.search(pattern, PAGES[it]) and it not in but]
    return pytest.mark.parametrize("page", pages)


@pytest.fixture
def among_the_examples(tmp_path, monkeypatch):
    """Whatever an example writes stays out of the checkout. `open.trf` is any event."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    dated = upfloat.read("examples/harbour-open.trf").details
    upfloat.write(upfloat.simulate(20, 9, seed=1).replace(details=dated), "open.trf")


@pages_with("(?m)^>>> ")
def test_python_sessions(page, among_the_examples):
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pages_with(SCRIPT, but=["CONTRIBUTING.md"])  # test_adding.py puts its pieces in their places
def test_python_scripts_run(page, among_the_examples):
    for script in SCRIPT.findall(PAGES[page]):
        exec(compile(dedent(script), page, "exec"), {"__name__": "example", "upfloat": upfloat})


@pages_with(SHOWN)
def test_a_page_shows_what_its_commands_print(page, among_the_examples, capsys):
    for command, output in SHOWN.findall(PAGES[page]):
        assert main(shlex.split(command)) == 0
        printed = capsys.readouterr().out.replace("\r\n", "\n").strip()
        start, is_cut, _ = output.strip().partition("...")
        assert (printed[: len(start)] if is_cut else printed) == start, command


@pages_with(NAMED)
def test_the_commands_and_options_that_a_page_names_exist(page, capsys):
    for command, arguments in NAMED.findall(PAGES[page]):
        action = re.match(r" (load|download|search|remove)\b", arguments)
        with suppress(SystemExit):
            main([command, *(action.groups() if action else ()), "--help"])
        usage = capsys.readouterr().out
        assert f"upfloat {command}" in usage
        for option in re.findall(r"(?<!\S)--?[a-z][a-z-]*", arguments):
            assert re.search(rf"(?<![\w-]){option}(?![\w-])", usage), f"{command} {option}"


def test_the_readme_lists_every_page():
    listed = re.findall(r"\]\(([^)#]*)\)", PAGES["README.md"].partition("## Manual")[2])
    assert {it for it in PAGES if it.startswith("docs/")} <= set(listed)


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    """As a browser of the repository has them. The desk's are followed in web/test_manual.py."""
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]
            assert anchor in slugs, name


def test_every_public_name_exists_and_is_documented():
    manual = "".join(PAGES.values())
    for name in upfloat.__all__:
        value = getattr(upfloat, name)
        assert isinstance(value, UnionType) or getattr(value, "__name__", name) == name
        assert re.search(rf"[`.]{name}\b", manual), name
