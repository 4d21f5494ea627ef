"""`upfloat publish` writes a whole site, and touches only its own files."""

import csv
import re

import pytest

import upfloat
from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from upfloat import Player
from upfloat.cli import main
from upfloat.desk.storage.folder import Folder
from upfloat.web.hall.site import Site

NAMES = ["Novak, Ana", "Nilsson, Ana", "Øster, Zoë", "Quist, <b>Bo"]
PLAYERS = [Player(n, it, 1500 - n, birth="2015/03/04") for n, it in enumerate(NAMES, 1)]


@pytest.fixture
def site(tmp_path):
    return tmp_path / "www" / "open"


@pytest.fixture
def publish(tmp_path, site):
    def run(*options, tournament=None, file=tmp_path / "open.json"):
        if file.suffix == ".json":
            upfloat.write(tournament or event(PLAYERS, "1 1-0 3, 4 0-1 2"), file)
        return main(["publish", str(file), "-o", str(site), *options])

    return run


def files(site):
    return {it.name: it.read_text("utf-8") for it in site.iterdir()}


def test_every_link_is_relative_and_leads_to_a_file(publish, site, capsys):
    assert publish() == 0
    found = files(site)
    links = {
        it for text in found.values() for it in re.findall(r'<\w+ [^>]*(?:href|src)="(.*?)"', text)
    }
    assert {"1-why-4.html", "upfloat-public.js"} <= links <= set(found)
    assert "top half" in found["1-why-4.html"]
    assert not any("2015" in text or "<b>Bo" in text for text in found.values())
    assert "with full names" in capsys.readouterr().out


def test_publishing_again_removes_its_own_pages_and_no_others(publish, site):
    publish()
    theirs = {"notes.txt": "mine", "9-round.html": "mine", "kept.html": files(site)["1-why-1.html"]}
    for name, text in theirs.items():
        (site / name).write_text(text, "utf-8")
    killed = site / ".upfloat-publishing-x"
    killed.mkdir()
    (killed / "1-player-1.html").write_text("Novak", "utf-8")
    assert publish("--short-names", tournament=event(PLAYERS[:3])) == 0
    found = files(site)
    assert {name: found.pop(name) for name in theirs} == theirs
    assert not {"1-player-4.html", "1-why-1.html", "1-round-1.html"} & set(found)
    assert not re.search("Novak|Nilsson|Øster|Quist", str(found))


def test_an_id_that_is_a_name_is_in_no_address(publish, site):
    assert (
        publish("--short-names", tournament=event([Player("Ana Novak"), Player("Bo Quist")])) == 0
    )
    assert "Ana N." in files(site)["1-player-1.html"]
    assert not re.search("(?i)novak|quist", str(files(site)))


def test_another_index_is_not_replaced(publish, site, capsys):
    site.mkdir(parents=True)
    (site / "index.html").write_text("Our club", "utf-8")
    assert publish() == 3
    assert files(site) == {"index.html": "Our club"}
    assert "index.html was not written by Upfloat" in capsys.readouterr().err


def test_a_failure_leaves_the_old_site_whole(publish, site, monkeypatch):
    publish()
    before, page = files(site), Site.page

    def full_disk(self, name):
        if "player-3" in name:
            raise OSError(28, "No space left on device")
        return page(self, name)

    monkeypatch.setattr(Site, "page", full_disk)
    assert publish("--short-names") == 5
    assert files(site) == before


def test_an_event_file_is_published_as_the_desk_has_it(publish, site, tmp_path):
    arbiter = Arbiter(stored(Folder(tmp_path / "events"), event(PLAYERS, total_rounds=3)))
    arbiter.play_round()
    arbiter("pair-round", round=2)
    arbiter("set-hall", short_names=True)
    content = (path := arbiter.file.path).read_bytes()
    assert publish(file=path) == 0
    assert not re.search("Novak|Round 2", str(files(site)))
    assert "not changed by hand" in files(site)["1-round.html"]
    assert publish("--system", "club", file=path) == publish("--section", "U9", file=path) == 3
    assert path.read_bytes() == content


@pytest.mark.parametrize("system", ["round-robin", "knockout", "simple"])
def test_a_trf_has_the_tables_at_which_its_round_was_paired(system, site, tmp_path, capsys):
    played = upfloat.simulate(12, 1, 2, system=system).replace(total_rounds=None)
    pairing, trf = upfloat.pair(played), tmp_path / "open.trf"
    upfloat.write(played.with_pairing(pairing), trf)
    due = [played.player(it.white).name for it in pairing.boards]
    assert main(["publish", str(trf), "-o", str(site)]) == 0
    assert re.findall("<bdi>(.*?)</bdi>", files(site)["1-round.html"])[: 2 * len(due) : 2] == due
    assert main(["print", "results", str(trf), "-o", str(tmp_path / "sheet.csv")]) == 0
    rows = list(csv.reader((tmp_path / "sheet.csv").read_text("utf-8").splitlines()))
    assert [row[1] for row in rows[1:]] == due


def test_json_keeps_its_own_order_of_boards(publish, site):
    assert publish(tournament=event(4, "2 * 4, 1 * 3")) == 0
    names = re.findall("<bdi>Player (.)</bdi>", files(site)["1-round.html"])
    assert names == ["2", "4", "1", "3"]


def test_a_round_robin_is_finished_without_a_number_of_rounds(publish, site):
    played = event(2, "1 1-0 2", system="round-robin", total_rounds=None)
    assert publish(tournament=played) == 0
    assert "Rank so far" not in files(site)["1-player-1.html"]
    assert publish(tournament=played.replace(total_rounds=2)) == 0
    assert "Rank so far" in files(site)["1-player-1.html"]
