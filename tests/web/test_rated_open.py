"""A FIDE-rated open of 400 players, through the pages, from its entry list to its report.

Three rounds are typed key by key. To save time, the results of the others are posted to the route
that those keys post to. Gacrux then checks the file that was downloaded.
"""

import re
import subprocess
import sys
from collections import Counter
from random import Random

from playwright.sync_api import expect

import upfloat
from tests.web.test_whole_events import LIST, POINTS, RESULTS, downloaded, sides

FIELD, ROUNDS = 400, 9
LATE = {2: ("Östlund, Åsa", 2455), 4: ("Late, Lee", 1777), 7: ("Tardy, Tom", 2011)}
BY_HAND, CORRECTED, TABLE = 5, 6, 8
TYPED = 1, 7, 9
KEYS = RESULTS | {"+": "+-", "-": "-+", "x": "--"}
SCORES = POINTS | {"-": (0, 1), "x": (0, 0)}


def entry_list(chance):
    rows = ["Name;Rating;Federation;FIDE ID;Birth;Sex"]
    for n in range(1, FIELD - len(LATE) + 1):
        rating = "" if n % 25 == 0 else chance.randint(1400, 2650)
        federation, sex = chance.choice(["CRO", "SLO", "HUN", "NOR"]), chance.choice("mw")
        rows.append(f"Player, No{n:03};{rating};{federation};{14_500_000 + n};1990-05-17;{sex}")
    return "\n".join(rows)


def gacrux(checker, path):
    command = [sys.executable, "-m", f"gacrux.{checker}", "-i", path, "-b", "utf-8", "-c", "-dT"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


class Open:
    """The arbiter's steps, and the points that they should come to."""

    def __init__(self, steps, client):
        self.steps, self.page, self.client = steps, steps.page, client
        self.chance, self.due = Random(1), Counter()

    def tab(self, name):
        self.steps.click(self.page.locator(".tabs").get_by_role("link", name=name))

    def player(self, name):
        self.tab("Players")
        self.steps.fill("Find a player", name)
        self.steps.click(self.page.locator("#list").get_by_role("link", name=name))

    def start(self):
        steps, page = self.steps, self.page
        page.goto("/")
        steps.fill(LIST, entry_list(self.chance))
        steps.check("FIDE-rated")
        steps.fill("Name of the event", "Harbour Open")
        steps.fill(page.locator("[name=rounds]"), str(ROUNDS))
        steps.click("Start without pairing")
        self.tab("Settings")
        steps.choose("Acceleration", "baku")
        steps.choose("Top seed’s colour in round 1", "white")
        steps.click("Place, dates and arbiters")
        for field, text in {
            "city": "Split",
            "federation": "CRO",
            "chief_arbiter": "Horvat, Iva",
            "start_date": "2027-03-01",
            "time_control": "90+30",
        }.items():
            steps.fill(page.locator(f"#{field}"), text)
        steps.click("One a day")
        steps.click("Save settings")

    def enter_late(self, name, rating):
        self.tab("Players")
        self.steps.fill(self.page.locator("#add-name"), name)
        self.steps.fill(self.page.locator("#add [name=rating]"), str(rating))
        self.steps.click("Add player")

    def book(self, name, number, kind):
        self.player(name)
        self.steps.choose(self.page.locator("select[name=round]").first, str(number))
        self.steps.choose("Kind of bye", kind)
        self.steps.click("Give the bye")
        self.due[name] += 0.5 * (kind == "half-point")

    def swap_on_the_top_boards(self):
        boxes = self.page.locator("#sheet [type=checkbox]")
        for place in 1, 3:
            self.steps.check(boxes.nth(place))
        self.steps.click("Swap them")
        self.steps.click(self.page.locator("dialog .actions button", has_not_text="Cancel"))
        self.steps.fill("Reason for the change", "A player asked for the accessible table.")
        for button in "End manual pairing and publish", "Confirm", "Confirm again":
            self.steps.click(button)

    def score(self, names, key, times=1):
        self.due.update({name: times * it for name, it in zip(names, SCORES[key], strict=True)})

    def typed(self, keys):
        self.page.locator("#table-box").press("Enter")
        self.page.keyboard.type("".join(keys))
        saving = self.page.locator("#entry")
        expect(saving).not_to_have_attribute("aria-busy", "true", timeout=120_000)

    def posted(self, keys):
        entry = self.page.locator("#boards [data-section]").evaluate("it => ({...it.dataset})")
        rows = self.page.locator("#boards tr[data-white]")
        revision = self.page.locator("#main").get_attribute("data-revision")
        form = {"csrf": self.client.token, "round": entry["round"], "revision": revision}
        seats = rows.evaluate_all("all => all.map(it => [it.dataset.white, it.dataset.black])")
        for (white, black), key in zip(seats, keys, strict=True):
            game = {"white": white, "black": black, "result": KEYS[key]}
            self.client.post(entry["url"], data=form | game).raise_for_status()
        self.page.reload()

    def results(self, enter):
        boards = sides(self.page)
        keys = self.chance.choices("10=", (4, 3, 3), k=len(boards))
        keys[TABLE - 1], keys[-1], keys[-4] = "1", self.chance.choice("+-x"), "+"
        enter(keys)
        expect(self.page.locator("#open-count")).to_have_text("0")
        for names, key in zip(boards, keys, strict=True):
            self.score(names, key)
        for line in self.page.locator("#boards p", has_text="Bye:").all_inner_texts():
            self.due[line.removeprefix("Bye: ")] += 1

    def correct(self, number):
        """While the round after it is being played."""
        self.steps.click(self.page.get_by_role("link", name=f"Round {number}", exact=True))
        self.page.locator("#table-box").focus()
        self.steps.press(*str(TABLE), "Enter", "0")
        self.steps.click("Confirm")
        self.score(sides(self.page)[TABLE - 1], "1", times=-1)
        self.score(sides(self.page)[TABLE - 1], "0")
        self.tab("Round")


def test_a_rated_open_from_its_entry_list_to_its_report(page, steps, client, tmp_path):
    page.set_default_timeout(60_000)
    desk = Open(steps, client)
    desk.start()
    desk.book("Player, No003", 1, "half-point")
    desk.book("Player, No007", 4, "half-point")
    desk.book("Player, No011", 8, "zero-point")
    for number in range(1, ROUNDS + 1):
        if number in LATE:
            desk.enter_late(*LATE[number])
        if number == 3:
            desk.player("Player, No013")
            steps.click("Withdraw")
        if "/round" not in page.url:
            desk.tab("Round")
        steps.click(f"Pair round {number}")
        if number == BY_HAND:
            desk.swap_on_the_top_boards()
        else:
            steps.click("Publish")
        expect(page.locator("#table-box")).to_be_focused()
        if number == CORRECTED + 1:
            desk.correct(CORRECTED)
        desk.results(desk.typed if number in TYPED else desk.posted)
    steps.click("Finish")

    desk.tab("Report")
    expect(page.locator("#errors li")).to_have_count(1)
    steps.click("3 players have no FIDE ID.")
    for place, (name, _) in enumerate(LATE.values()):
        steps.fill(name, str(14_600_000 + place))
    steps.click("Save")
    expect(page.locator("#status")).to_contain_text("The report is ready.")
    replayed = page.locator("#replay li")
    expect(replayed).to_have_count(ROUNDS + 1, timeout=60_000)
    assert replayed.evaluate_all("all => all.map(it => it.dataset.kind)") == [
        *("by hand" if it == BY_HAND else "identical" for it in range(1, ROUNDS + 1)),
        "ranks agree",
    ]
    noted = [it for it in replayed.all_inner_texts() if "will get a different pairing" in it]
    downloaded(steps, "Download the rating report").save_as(path := tmp_path / "report.trf")

    report, text = upfloat.read(path), path.read_text("utf-8")
    assert (len(report.players), report.acceleration, report.notes) == (FIELD, "baku", ())
    assert {it.name: report.scores()[it.id] for it in report.players} == desk.due
    assert len({bye.kind for held in report.rounds for bye in held.byes}) == 3
    assert f"### Round {BY_HAND} is paired by hand." in text
    assert re.search(f"### Round {CORRECTED}: .* is corrected from", text)

    ranked = gacrux("tiebreakchecker", path)
    ranks = {int(it[1]): int(it[2]) for it in re.finditer(r"^(\d+)\t(\d+)\t", ranked, re.MULTILINE)}
    assert (ranks, ranked.split()[-2:]) == (report.stated_ranks, ["Check:", "True"])
    said = re.split(r"=+ Round #\d+ =+", gacrux("pairingchecker", path).rpartition("Check:")[0])[1:]
    assert len(said) == ROUNDS
    assert [number for number, it in enumerate(said, 1) if it.strip()] == [BY_HAND, CORRECTED + 1]
    assert [int(it.split()[1]) for it in noted] == [CORRECTED + 1]
