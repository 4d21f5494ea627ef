"""A school event of 150 children in four sections, from its sign-up form to its awards list."""

import csv
import re
from collections import Counter
from random import Random

import pypdfium2
from playwright.sync_api import expect

GRADES = {"K-1": "K1", "K-3": "23", "K-5": "45", "K-8": "678"}
FIRST_NAMES = ["Ava", "Ben", "Cleo", "Dev", "Emma", "Finn", "Gia", "Hugo", "Isla", "Jon"]
FIRST_NAMES += ["Kai", "Lena", "Mei", "Noor", "Zoë"]
LAST_NAMES = ["Adams", "Brown", "Chen", "Diaz", "Evans", "Fox", "García", "Hall", "Ito", "Jones"]
SCHOOLS = ["Elm Street", "Oak Park", "Riverside", "St. Mary's"]
POINTS = {"1": (1, 0), "=": (0.5, 0.5), "0": (0, 1)}
ROUNDS = 3
OPEN_BOARDS = """rows => rows.map(row =>
  [row.dataset.table, ...[...row.querySelectorAll(".name")].map(name => name.textContent)])"""


def write_form_export(path, rng):
    """Write what a web form would export, and return each child's section by name."""
    sections = {}
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Timestamp", "Player name", "Section", "Grade", "School", "Parent email"])
        for name in (f"{first} {last}" for first in FIRST_NAMES for last in LAST_NAMES):
            section = sections[name] = rng.choice(list(GRADES))
            grade, school = rng.choice(GRADES[section]), rng.choice(SCHOOLS)
            writer.writerow(["2027-01-02 10:00", name, section, grade, school, "a@example.com"])
    return sections


def downloaded_pages(page, steps, label):
    with page.expect_download() as download:
        steps.click(label)
    pdf = pypdfium2.PdfDocument(download.value.path())
    return [sheet.get_textpage().get_text_range() for sheet in pdf]


def enter_slips(page, steps, rng, points):
    """Enter every result by its table's number, in the order in which slips might come in."""
    steps.click("Results")
    boards = page.locator("#boards tr.is-open").evaluate_all(OPEN_BOARDS)
    assert len({table for table, _white, _black in boards}) == len(boards) >= 73
    rng.shuffle(boards)
    typed = ""
    for table, white, black in boards:
        key = rng.choice("11100=")
        typed += f"{table}\n{key}"
        points.update(dict(zip((white, black), POINTS[key], strict=True)))
    for bye in page.locator("#boards").get_by_text("Bye: ").all_inner_texts():
        points[bye.removeprefix("Bye: ")] += 1
    page.locator("#table-box").focus()
    page.keyboard.type(typed)
    expect(page.locator("#entry")).not_to_have_attribute("aria-busy", "true", timeout=120_000)


def test_from_the_form_export_to_the_awards_list(page, steps, tmp_path):
    rng, points = Random(1), Counter()
    sections = write_form_export(tmp_path / "sign-ups.csv", rng)
    page.goto("/")
    steps.upload(page.locator("[type=file]"), tmp_path / "sign-ups.csv")
    steps.click("Open")
    steps.fill(page.locator("[name=rounds]"), str(ROUNDS))
    steps.click("Pair round 1")
    page.wait_for_url("**/overview")
    expect(page.locator("#section-states h2")).to_have_text(list(GRADES))

    for number in range(1, ROUNDS + 1):
        steps.count = 0
        if number > 1:
            steps.click("Pair all")
        steps.click("Publish all")
        sheets = downloaded_pages(page, steps, "Print all pairings")
        assert steps.count <= 3
        assert all(f"Round {number} of {ROUNDS}" in sheet for sheet in sheets)
        for name, section in sections.items():
            assert any(name in sheet and section in sheet for sheet in sheets), name
        enter_slips(page, steps, rng, points)

    steps.click("Finish all")
    steps.click("Set up awards")
    steps.click("Top 3 overall")
    steps.click("Copy to all sections")
    steps.click("Copy the awards")
    for section_id in range(1, len(GRADES) + 1):
        page.goto(re.sub(r"/\d+/prizes", f"/{section_id}/prizes", page.url))
        while page.get_by_text("Break the tie").count():
            steps.click(page.get_by_text("Break the tie").first)
            steps.click("Draw lots")
        expect(page.get_by_text("Ready to present")).to_be_visible()
    steps.click("All sections")
    ceremony = "\n".join(downloaded_pages(page, steps, "Print the awards"))

    assert "Awards ceremony" in ceremony
    assert "example.com" not in ceremony
    winners = re.findall("|".join(sections), ceremony)
    for section in GRADES:
        best = sorted(points[name] for name in sections if sections[name] == section)[-3:]
        read_out = [points[name] for name in dict.fromkeys(winners) if sections[name] == section]
        assert read_out == best
