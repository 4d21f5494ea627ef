"""The web site: what it tells, what it keeps private, and how little an update sends."""

import random
import re
from contextlib import suppress
from html import unescape

import pytest

import upfloat
from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from upfloat import Player
from upfloat.desk.errors import ConflictError
from upfloat.desk.hall.public_details import public_details
from upfloat.desk.setup import new_event
from upfloat.errors import InputError, NoLegalPairingError
from upfloat.model.details import Details
from upfloat.web.hall import boards
from upfloat.web.hall.site import Site
from upfloat.web.hall.static_site import build_site, has_mark, is_site_name

PLAYERS = [
    Player(1, "Novak, Ana", 1800, club="Oak", birth="2014/03/04", sex="w", grade="6"),
    Player(2, "Quist, Bo", 1700, club="Elm", fide_id="7654321", grade="5", note="asthma"),
    Player(3, "Øster, Zoë", 1600, club="Oak", sex="w", grade="5", paid=True),
    Player(4, "Wójcik, Leo", 1500, club="Elm", grade="6"),
]
DETAILS = Details(
    city="Bergen",
    start_date="2026-05-01",
    end_date="2026-05-03",
    chief_arbiter="IA Berg, Kari (1503014)",
    deputy_arbiters=("Dahl, Per per@example.org",),
    time_control="90 min + 30 s",
)
ROUNDS = "1 1-0 3, 4 0-1 2", "2 0-1 1, 3 1-0 4"
PRIZES = "Overall: 2 trophies\nOverall: 100, 50\nBest girl = girls: 1 medal\nEach grade: 1 medal"


def build(file, known=None):
    return build_site(file.state().event, file.as_published, known or {})


def texts(file):
    """Return each file of the site, and for a page only its words."""
    return {
        name: " ".join(unescape(re.sub(r"(?s)<.*?>", " ", content.decode())).split())
        for name, content in build(file).changed.items()
    }


@pytest.fixture
def played(folder):
    tournament = event(PLAYERS, *ROUNDS, total_rounds=2, details=DETAILS)
    return Arbiter(stored(folder, tournament, prizes=PRIZES))


def test_the_site_has_the_details_and_the_starting_list(played):
    info = texts(played.file)["1-info.html"]
    assert "Venue Bergen Dates 2026-05-01 – 2026-05-03 Time control 90 min + 30 s" in info
    assert "Chief arbiter IA Berg, Kari Deputy arbiters Dahl, Per Starting list" in info
    assert "1 Novak, Ana 1800 Oak 2 Quist, Bo 1700 Elm" in info


@pytest.mark.parametrize(
    "typed",
    ["Kari Berg 1503014", "1503014 Kari Berg", "Kari Berg (FIDE ID: 1503014)",
     "Kari Berg, tel. +47 55 12 34 56", "Kari Berg <kari@example.org>", "Kari Berg [1503014]",
     "Kari Berg (kari@example.org)"],
)  # fmt: skip
def test_an_arbiter_is_shown_without_ids_or_contacts(typed):
    assert public_details(Details(chief_arbiter=typed)).chief_arbiter == "Kari Berg"


def test_a_card_has_ratings_performance_and_the_desks_rating_change(played):
    card = texts(played.file)["1-player-1.html"]
    # Two wins against an average of 1650. A junior's K is 40, and 0.64 + 0.76 were expected.
    assert "Performance 2450 Rating change +24" in card
    assert "2 Quist, Bo 1700 Won 2 1 Øster, Zoë 1600 Won 1" in card


def test_winners_are_named_only_while_the_section_is_finished(played):
    before = texts(played.file)["1-awards.html"]
    assert "2 × Trophy" in before
    assert "Novak" not in before
    played("finish-section")
    after = texts(played.file)["1-awards.html"]
    assert "Overall 1st Novak, Ana Trophy + 100" in after
    assert "Grade 5" in after
    played("reopen-section")
    assert texts(played.file)["1-awards.html"] == before


def test_nobody_is_named_for_a_trophy_that_depends_on_a_tie(folder):
    tournament = event(PLAYERS[:2], "1 = 2", total_rounds=1, tiebreaks=("BH",))
    file = stored(folder, tournament, prizes="Overall: 1 trophy", is_finished=True)
    awards = texts(file)["1-awards.html"]
    assert "A tie has still to be settled" in awards
    assert not re.search("Novak|Quist", awards)


def test_with_short_names_no_file_tells_a_private_detail(played):
    played("finish-section")
    played("set-hall", short_names=True)
    files = build(played.file).changed
    private = "Novak|Quist|Øster|Wójcik|2014|7654321|1503014|asthma|per@|Grade [56]"
    assert not re.findall(private, " ".join([*files, *map(bytes.decode, files.values())]))
    won, withheld = texts(played.file)["1-awards.html"].split("More awards")
    assert "1st Ana N." in won
    assert "Best girl" not in won
    assert "Best girl Medal" in withheld


def test_with_short_names_shared_money_does_not_tell_who_won_a_personal_award(folder):
    tournament = event(PLAYERS[:2], "1 = 2", total_rounds=1)
    file = stored(folder, tournament, prizes="Overall: 100\nLadies = girls: 80", is_finished=True)
    assert "Ladies" in texts(file)["1-awards.html"].partition("Novak")[2]
    Arbiter(file)("set-hall", short_names=True)
    assert "Ana N." not in texts(file)["1-awards.html"]


def test_a_private_change_sends_nothing(folder):
    arbiter = Arbiter(stored(folder, event(PLAYERS, ROUNDS[0], total_rounds=3)))
    known = build(arbiter.file).fingerprints
    arbiter("edit-player", player=1, note="late", paid=True, fide_id="123456", grade="7")
    arbiter("keep-apart", players=(1, 4))
    arbiter("book-bye", player=4, round=3)
    arbiter("pair-round", round=2)
    assert not build(arbiter.file, known).changed


@pytest.mark.parametrize(("preset", "is_short"), [("school", True), ("club", False)])
def test_a_new_school_event_has_short_names(folder, preset, is_short):
    name = new_event.start(folder, event(PLAYERS), "Cup", preset, "Arbiter")
    assert folder.open(name).state().event.hall.short_names is is_short


def test_every_file_is_known_as_ours_and_every_link_leads_to_one(played):
    files = build(played.file).changed
    assert all(is_site_name(name) and has_mark(content[:200]) for name, content in files.items())
    pages = b"".join(content for name, content in files.items() if name.endswith(".html")).decode()
    assert set(re.findall(r'(?:href|src|data-news|data-ranks)="(.*?)"', pages)) <= set(files)
    assert list(files)[-1] == "upfloat-news.js"


def test_one_result_renders_only_the_pages_that_show_it(folder, monkeypatch):
    monkeypatch.setattr(boards, "_MOST_IN_LIVE_CROSSTABLE", 10)
    arbiter = Arbiter(stored(folder, upfloat.simulate(12, 2, 1).replace(total_rounds=4)))
    first, game, *others = arbiter.start_round().games
    arbiter.enter(first, "1-0")
    known, rendered, render = build(arbiter.file).fingerprints, set(), Site.page
    assert "Round 3 is added here" in texts(arbiter.file)["1-standings-crosstable.html"]
    arbiter.enter(game, "0-1")
    monkeypatch.setattr(Site, "page", lambda site, name: rendered.add(name) or render(site, name))
    sent = build(arbiter.file, known).changed
    cards = {f"1-player-{game.white}.html", f"1-player-{game.black}.html"}
    assert rendered == {"1-round.html", "1-standings.html", "1-embed.html", *cards}
    assert set(sent) == rendered | {"upfloat-ranks.js", "upfloat-news.js"}
    for game in others:
        arbiter.enter(game, "1-0")
    assert "Standings after round 3" in texts(arbiter.file)["1-standings-crosstable.html"]


def _changes(arbiter, chance):
    """Return what an arbiter might do next, by name. Some of it will be refused."""
    tournament = arbiter.section.tournament
    paired, player = tournament.rounds_paired, chance.choice(tournament.players).id
    result = chance.choice(["1-0", "0-1", "1/2-1/2", "+-", "--", "?"])

    def enter(number, action, among):
        if games := [game for game in tournament.round(number).games if among(game)]:
            arbiter.enter(chance.choice(games), result, action, round=number)

    def next_round():
        for game in tournament.unfinished(paired):
            arbiter.enter(game, "1-0", "correct-result")
        arbiter.start_round()
        if tournament.team_rules:
            arbiter("fill-lineups", round=paired + 1)

    def undo():
        arbiter.file.undo(arbiter.file.state().revision, who="Arbiter")

    weakest = min(tournament.players, key=lambda own: (own.id > 11, own.rating or 9999)).id
    word = f"Name {chance.randrange(999)}"
    return {
        "result": lambda: enter(paired, "enter-result", lambda game: game.result == "*"),
        "correction": lambda: enter(chance.randint(1, paired), "correct-result", bool),
        "undo": undo,
        "round": next_round,
        "late entry": lambda: arbiter("add-player", name=word, rating=chance.randint(1400, 2600)),
        "rename": lambda: arbiter("edit-player", player=player, name=word),
        "birth": lambda: arbiter("edit-player", player=weakest, birth="2015"),
        "withdrawal": lambda: arbiter("withdraw", player=player),
        "bonus": lambda: arbiter("adjust-score", player=player, round=1, points="0.5"),
        "short names": lambda: arbiter("set-hall", short_names=chance.random() < 0.5),
        "tie-breaks": lambda: arbiter("set-tiebreaks", tiebreaks=[chance.choice(["SB", "BH"])]),
        "details": lambda: arbiter("set-details", city=word),
        "prizes": lambda: arbiter("set-prizes", prizes=f"Overall: {chance.randint(1, 3)} medals"),
        "title": lambda: arbiter("rename-event", name=word),
    }


@pytest.mark.parametrize("kind", ["dutch", "large dutch", "round-robin", "double-swiss", "teams"])
def test_an_updated_site_equals_a_full_build_after_every_change(folder, monkeypatch, kind):
    chance, is_dutch = random.Random(kind), kind.endswith("dutch")
    if kind == "large dutch":
        monkeypatch.setattr(boards, "_MOST_IN_LIVE_CROSSTABLE", 4)
    if kind == "teams":
        tournament = upfloat.simulate(6, 1, 5, system="swiss-team").replace(total_rounds=5)
    else:
        tournament = upfloat.simulate(11 if is_dutch else 7, 2, 5, system=kind.split()[-1])
        total = None if kind == "round-robin" else 8
        tournament = tournament.replace(total_rounds=total, details=DETAILS)
    arbiter = Arbiter(stored(folder, tournament))
    names = list(_changes(arbiter, chance))
    steps = [*names, *["result"] * 6, "correction", "undo", "round"]
    chance.shuffle(steps)
    hosted, known, effective = {}, {}, set()
    for step in "round", "result", "result", *steps:
        with suppress(InputError, ConflictError, NoLegalPairingError):
            _changes(arbiter, chance)[step]()
        update = build(arbiter.file, known)
        assert all(hosted.get(name) != content for name, content in update.changed.items())
        hosted = {name: update.changed.get(name) or hosted[name] for name in update.fingerprints}
        known = update.fingerprints
        assert hosted == build(arbiter.file).changed, step
        if update.changed:
            effective.add(step)
    expected = {*names} - {"short names", "withdrawal"} if is_dutch else {"result", "rename"}
    assert effective >= expected
