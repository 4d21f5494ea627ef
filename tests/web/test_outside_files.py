"""An event file that is opened from outside the folder of events."""

import os
import shutil

import pytest

from tests.desk_events import Arbiter, stored
from tests.web.client import words
from upfloat.desk.storage import outside_files, places
from upfloat.desk.storage.folder import Folder


@pytest.fixture
def elsewhere(tmp_path):
    """An arbiter with the event on a memory stick."""
    return Arbiter(stored(Folder(tmp_path / "stick")))


@pytest.fixture
def file(elsewhere, tmp_path):
    return tmp_path / "stick" / "test-open.upfloat"


@pytest.fixture
def url(file):
    return f"/opened/{outside_files.issue_ticket(file)}"


def test_it_is_copied_only_when_asked_and_only_once(client, folder, file, url):
    before = file.read_bytes()
    said = words(client.get(url))
    assert "New results will not be saved in the file that you opened" in said
    assert all(text in said for text in (str(file), str(folder.path), "Copy and open"))
    assert not folder.names()
    for _press in range(2):
        assert client.send_form(url).headers["HX-Redirect"] == "/events/test-open"
    assert (folder.names(), file.read_bytes()) == (["test-open"], before)
    assert "This event is already in your events folder. " in words(client.get(url))


def test_opening_the_old_file_again_leads_to_the_results_entered_since(client, folder, file, url):
    shutil.copy(file, folder.path)
    Arbiter(folder.open("test-open")).play_round()
    folder.duplicate("test-open", "Test open (copy)", "Ana")
    page = client.get(url)
    assert "This file is an older copy" in words(page)
    assert 'class="button primary" href="/events/test-open"' in page.text


def test_a_file_with_other_changes_replaces_nothing(client, folder, elsewhere, url):
    client.send_form(url)
    elsewhere.play_round()
    assert "this file has changes that are not there" in words(client.get(url))
    target = client.send_form(url).headers["HX-Redirect"]
    [backup] = folder.backups("test-open")
    assert target == f"/events/test-open/backups?chosen={backup.path.name}"
    assert (folder.names(), folder.open("test-open").state().revision) == (["test-open"], 1)


def test_a_file_that_has_gone_is_told_of(client, folder, file, url):
    file.unlink()
    for answer in client.get(url), client.send_form(url):
        assert 400 <= answer.status_code < 500
        assert "test-open" in words(answer)
    assert not folder.names()


def test_only_a_recent_ticket_names_a_file(client, file, url):
    os.utime(places.state_folder() / "opened-files" / url.rpartition("/")[2], (1, 1))
    outside_files.issue_ticket(file)
    for page in url, "/opened/test-open.upfloat":
        assert "This page has expired" in words(client.get(page))
