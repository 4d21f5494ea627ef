"""What Upfloat 0.1.0 stored still opens whole, and gives the tables that it gave then."""

import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from tests.desk_events import confirming
from upfloat.cli import main
from upfloat.desk.storage import event_file

RELEASED = Path(__file__).with_name("samples") / "released"
REVISIONS = {"fide-open": 69, "teams": 39, "school": 23, "knockout": 17, "round-robin": 22}
OUTPUTS = sorted(
    path.name
    for kind in ("standings.json", "crosstable.csv")
    for path in RELEASED.glob(f"*.{kind}")
)


def rows(path, query):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute(query).fetchall()


def source_of(output):
    """Return the stored file that gave this output, and the options that choose its section."""
    source = output.rsplit(".", 2)[0]
    if source.startswith("fide-open-") and source.endswith(".upfloat"):
        section = source.removeprefix("fide-open-").removesuffix(".upfloat")
        return "fide-open.upfloat", ["--section", section.title()]
    return source, []


def assert_gives(output, path, options, capsysbinary):
    _source, command, form = output.rsplit(".", 2)
    assert main([command, str(path), *options, "--format", form]) == 0
    assert capsysbinary.readouterr().out == (RELEASED / output).read_bytes()


def test_no_expected_output_is_missing():
    assert len(OUTPUTS) == 36


@pytest.mark.parametrize("output", OUTPUTS)
def test_a_released_file_gives_the_same_table(output, folder, capsysbinary):
    source, options = source_of(output)
    path = Path(shutil.copy(RELEASED / source, folder.path))
    assert_gives(output, path, options, capsysbinary)
    assert path.read_bytes() == (RELEASED / source).read_bytes()
    if path.suffix == ".upfloat":
        folder.open(path.stem).state()  # which upgrades it
        assert_gives(output, path, options, capsysbinary)


@pytest.mark.parametrize(("name", "revision"), REVISIONS.items())
def test_a_released_event_opens_with_its_history_and_an_undo(name, revision, folder):
    released = RELEASED / f"{name}.upfloat"
    shutil.copy(released, folder.path)
    file = folder.open(name)
    before = file.state()
    assert before.revision == revision
    assert [entry[:4] for entry in file.history(1000)] == rows(
        released, "SELECT revision, time, who, summary FROM history ORDER BY revision DESC"
    )
    unchanged = "kind NOT IN ('draft', 'published')"  # the upgrade tells wishes from hand changes
    for table in f"facts WHERE {unchanged}", f"changes WHERE {unchanged}", "links":
        query = f"SELECT * FROM {table}"
        assert rows(file.path, query) == rows(released, query)
    assert file.first().sections[0].tournament.rounds_paired == 0
    for section in before.event.sections:
        for number in section.published:
            assert file.as_published(section.id, number).rounds_paired == number

    undone, _warnings = confirming(partial(file.undo, revision, who="Arbiter"))
    assert undone.state.event != before.event
    assert event_file.read(file.path) == undone.state
    redone, _warnings = confirming(partial(file.undo, undone.entry.revision, who="Arbiter"))
    assert [section.tournament for section in redone.state.event.sections] == [
        section.tournament for section in before.event.sections
    ]


def test_an_upgraded_event_is_marked_as_newer_than_the_release(folder):
    path = Path(shutil.copy(RELEASED / "school.upfloat", folder.path))
    folder.open("school").state()
    assert rows(RELEASED / path.name, "PRAGMA user_version") == [(2,)]
    assert rows(path, "PRAGMA user_version") == [(3,)]
