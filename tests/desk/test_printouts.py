import csv
import io
import re
import sys
import zipfile

import pypdfium2
import pytest
import zxingcpp

from tests.paper import cells, pages, places
from tests.team_chart import team_event
from tests.wall_chart import event
from upfloat import Player
from upfloat.desk.event import Event, Published, Section
from upfloat.desk.hall.public import public_names
from upfloat.desk.output import printouts
from upfloat.desk.output.paper import ReportRenderer
from upfloat.desk.output.printouts import PRINTOUTS
from upfloat.desk.output.printouts.job import Job
from upfloat.errors import InputError, LimitError
from upfloat.model.details import Details
from upfloat.reports import pdf
from upfloat.reports.links import Link, links_report
from upfloat.reports.table import Column, Report, Table

URL = "http://127.0.0.1:8081/open?a=1&b=2"
AWKWARD = ["=1+1", "#set page(fill: red)", "<b>", "<r>x</r>", "$x$ *y* _z_ // @w", '"a" \\ b']
SHEETS = {name: own for name, own in PRINTOUTS.items() if own.layout != "certificate"}
NO_FONT_HAS = "\U0010fff0"


def job_of(tournament, **of_section):
    section = Section(2, "Juniors", tournament, prizes="100, 50", **of_section)
    return Job(Event("Spring open", "club", (Section(1, "A", event(2)), section)), section, url=URL)


def made(name, job, form="pdf", **renderer_options):
    wanted = PRINTOUTS[name]
    report = wanted.report(job, form)
    content, warnings = ReportRenderer(42, **renderer_options).render(
        report, form, wanted.layout_for(job)
    )
    assert not warnings
    return content


def named(*names, games="1 1-0 2", **settings):
    return event([Player(n, name, 2000 - n) for n, name in enumerate(names, 1)], games, **settings)


def rows(name, job):
    return list(csv.DictReader(io.StringIO(made(name, job, "csv").decode("utf-8-sig"))))


@pytest.mark.parametrize("name", ["results", "games"])
def test_a_list_of_games_tells_namesakes_apart_on_paper_and_in_a_spreadsheet(name):
    job = job_of(named("Ann Lee", "Ann Lee"))
    [text] = pages(made(name, job))
    assert re.search(r"Ann Lee \(rated 1999\)\s+1–0\s+Ann Lee \(rated 1998\)", text)
    assert [(row["white_name"], row["black_name"]) for row in rows(name, job)] == [
        ("Ann Lee (rated 1999)", "Ann Lee (rated 1998)")
    ]


@pytest.mark.parametrize("name", SHEETS)
def test_every_page_says_what_it_is_of_and_has_no_colour(name):
    games = ", ".join(f"{n} 1-0 {n + 30}" for n in range(1, 31))
    for paper, size in ("a4", [595, 842]), ("letter", [612, 792]):
        content = made(name, job_of(event(60, games)), paper=paper)
        for text in pages(content):
            assert "Spring open, Juniors" in text
            assert re.search(r"Printed \d{4}-\d\d-\d\d \d\d:\d\d · Revision 42", text)
            assert name == "poster" or re.search("[Rr]ound [12] of 9", text)
        page = pypdfium2.PdfDocument(content)[0]
        assert sorted(map(round, page.get_size())) == size
    picture = page.render(scale=0.4, prefer_bgrx=True)
    dots = bytes(picture.buffer)
    assert dots[0::4] == dots[1::4] == dots[2::4]


@pytest.mark.parametrize(
    "tournament",
    [
        event([]),
        event(3),
        event(3, "2 1-0 3, 1 Z", system="round-robin", total_rounds=3),
        event(4, "1 1-0 4, 2 0-1 3", "1 * 3", system="knockout", total_rounds=None),
        event(4, "1 1-0 4, 2 0-1 3", system="double-swiss", total_rounds=4),
        event([Player(1), Player(2)], "1 ? 2", system="simple", total_rounds=None),
        team_event(3, "1 3-1 2, 3 U"),
        team_event(2, "1 * 2", roster=4).with_match_results(1, {1: ["1-0"] * 4}),
    ],
)
def test_every_kind_of_event_prints_in_every_form(tournament):
    job = job_of(tournament)
    for name, wanted in SHEETS.items():
        if wanted.group == "round" and name != "place-cards" and not tournament.rounds_paired:
            with pytest.raises(InputError, match="No round has been published"):
                wanted.build(job)
            continue
        assert "Spring open" in pages(made(name, job))[0]
        if "txt" in wanted.forms:
            assert made(name, job, "txt").startswith(b"Spring open, Juniors\n")
            assert cells(made(name, job, "xlsx"))[0][0] == "Spring open, Juniors"


@pytest.mark.parametrize(
    "name", [it for it in PRINTOUTS if it not in ("rules", "poster", "changes")]
)
def test_names_stay_text(name):
    job = job_of(named(*AWKWARD, games="1 = 2, 3 = 4, 5 = 6", total_rounds=1))
    text = " ".join(pages(made(name, job)))
    assert [it for it in AWKWARD if it not in text] == []
    if "csv" in PRINTOUTS[name].forms:
        values = {value for row in rows(name, job) for value in row.values()}
        assert {"'=1+1", *AWKWARD[1:]} <= values
        book = made(name, job, "xlsx")
        assert set(AWKWARD) <= {cell for row in cells(book) for cell in row}
        assert b"<f>" not in zipfile.ZipFile(io.BytesIO(book)).read("xl/worksheets/sheet1.xml")


def test_the_real_tables_and_everybody_who_is_not_playing():
    played = event(8, "1 1-0 4, 5 * 2, 3 U, 6 H, 7 Z")
    played = played.replace(players=[*played.players[:7], played.players[7]._replace(last_round=0)])
    job = job_of(played, published={1: Published((30, 11), by_hand=True, amended=1)})
    text = pages(made("pairings", job))[0]
    assert "11 5 Player 5 0 2 Player 2 0 30 1 Player 1 0 1–0 4 Player 4 0" in text
    assert "This replaces any earlier sheet." in text
    assert [(it["table"], it["colour"], it["opponent"]) for it in rows("names", job)] == [
        ("30", "White", "Player 4"),
        ("11", "Black", "Player 5"),
        ("", "", "Bye"),
        ("30", "Black", "Player 1"),
        ("11", "White", "Player 2"),
        ("", "", "Half-point bye"),
        ("", "", "Absent"),
        ("", "", "Withdrawn"),
    ]
    assert "8 players: 4 on 2 boards, 4 not playing." in text
    for name in "slips", "place-cards":
        assert re.findall(r"Table (\d+)", " ".join(pages(made(name, job))))[-1] == "30"
    assert re.findall(rb'\[Round "(.*)"', printouts.pgn("games", job)) == [b"1.11", b"1.30"]


def test_a_match_is_told_from_the_first_team_and_its_games_by_colour():
    played = team_event(2, "1 * 2", roster=4).with_match_results(1, {1: ["1-0"] * 4})
    job = job_of(played, first_table=5)
    assert "5.2 Black Player 12 1–0 Player 22 White" in pages(made("pairings", job))[0]
    assert "2 Black Player 12 – Player 22 White" in pages(made("slips", job))[0]
    second = printouts.pgn("pairings", job).decode().split("[Event ")[2]
    for tag in 'White "Player 22"', 'Result "0-1"', 'Board "2"', 'WhiteTeam "Team 2"':
        assert f"[{tag}]" in second


def test_only_the_arbiter_makes_standings_final():
    played = event(2, "1 1-0 2", total_rounds=1)
    assert b"\nStandings after round 1 of 1" in made("standings", job_of(played), "txt")
    assert b"\nFinal standings" in made("standings", job_of(played, is_finished=True), "txt")


def test_a_sheet_has_numbers_as_numbers():
    sheet = cells(made("prizes", job_of(named("007", "Bo", games="1 = 2")), "xlsx"))
    assert next(row for row in sheet if "007" in row)[2:6] == ["007", 1999, 0.5, 75]


def test_a_long_table_repeats_its_headings_and_keeps_its_rows_level():
    names = [f"Name{n}x" for n in range(900)]
    names[3], names[7] = "Wide " + "W" * 26, "Long " * 30
    table = Table(
        [Column("name", "Who"), *(Column(f"c{n}", f"C{n}") for n in range(9))],
        [[name, *[None if n % 2 else "a b"] * 8, 50_000 + n] for n, name in enumerate(names)],
    )
    content = pdf.as_pdf(Report(["Event", "Title"], [table])).content
    texts = pages(content)
    assert len(texts) > 10
    assert all("Who C0 C1" in text for text in texts)
    for n in 2, 4, 6, 8, 899:
        assert places(content, names[n])[1] == pytest.approx(
            places(content, f"{50_000 + n}")[1], abs=1
        )


def test_a_wide_table_goes_on_below_and_a_long_word_stays_in_its_column():
    heads = [Column("name", "Who"), *(Column(f"c{n}", f"C{n}") for n in range(99))]
    content = pdf.as_pdf(Report([], [Table(heads, [["M" * 999, *range(7000, 7099)]])])).content
    assert {str(n) for n in range(7000, 7099)} <= set(" ".join(pages(content)).split())
    assert places(content, "MMMMMMMMMM")[2] < places(content, "7000")[0]
    assert all(places(content, str(n))[2] < 842 - 30 for n in range(7000, 7099, 7))


def test_a_pdf_has_a_limit(monkeypatch):
    monkeypatch.setattr(pdf, "MOST_MEMORY", 3)
    with pytest.raises(LimitError, match="xlsx or CSV"):
        made("standings", job_of(event(4)))


@pytest.mark.parametrize("name", ["محمد عبد الله", "גלפנד", "\u202eAna", "\u2069\u202eAna"])
def test_a_name_from_right_to_left_leaves_its_row_in_order(name):
    job = job_of(named(name, "Bo"))
    content = made("pairings", job)
    lefts = [places(content, it)[0] for it in ("1999", "Bo", "1998")]
    assert lefts == sorted(lefts)
    as_text = made("pairings", job, "txt").decode()
    assert "\u202e" not in as_text
    assert (" Ana " if "Ana" in name else f"\u2068{name.lstrip(chr(0x2069))}\u2069") in as_text


def test_the_bundled_fonts_set_these_scripts():
    names = "Nguyễn Trường", "Непомнящий", "محمد", "विश्वनाथन", "Արոնյան", "ნონა", "ஆனந்த்"
    content = made("entries", job_of(named(*names)))
    for family in "Arabic", "Devanagari", "Armenian", "Georgian", "Tamil":
        assert f"NotoSans{family}".encode() in content
    assert "Непомнящий" in pages(content)[0]


@pytest.mark.parametrize("name", ["pairings", "slips", "cards", "place-cards"])
def test_a_missing_letter_names_the_player_once(name):
    job = job_of(named("Ána", f"Bo{NO_FONT_HAS}"))
    wanted = PRINTOUTS[name]
    _, [warning] = ReportRenderer(event=job.tournament).render(
        wanted.build(job), "pdf", wanted.layout
    )
    assert warning.startswith(f"Player 2, “Bo{NO_FONT_HAS}”,")
    assert "U+10FFF0" in warning


def test_a_missing_letter_elsewhere_is_told_too():
    assert "“Open" in pdf.as_pdf(Report([f"Open {NO_FONT_HAS}", "Title"], [])).warnings[0]


def scanned(content):
    """The addresses in the QR codes on the first page."""
    picture = pypdfium2.PdfDocument(content)[0].render(scale=4, grayscale=True)
    dots = memoryview(bytes(picture.buffer)).cast("B", (picture.height, picture.stride))
    return sorted(code.text for code in zxingcpp.read_barcodes(dots))


@pytest.mark.parametrize("has_zxing", [True, False])
def test_the_poster_shows_the_code_of_its_address(monkeypatch, has_zxing):
    if not has_zxing:  # as in the browser app
        monkeypatch.setitem(sys.modules, "zxingcpp", None)
    assert scanned(made("poster", job_of(event(2)))) == [URL]


def test_each_link_slip_has_its_own_address_in_letters_and_as_a_code():
    addresses = [f"https://example.org/{'été/' * length}1-abcdefgh" for length in (0, 9, 20, 70)]
    report = links_report("Open", "Links", [Link("Ana", "Scan.", url) for url in addresses])
    content = pdf.as_pdf(report, "links").content
    assert scanned(content) == addresses
    assert all(url in pages(content)[0].replace(" ", "") for url in addresses)


@pytest.mark.parametrize("url", ["", "example.org", "http://", "http://[", "http://a b"])
def test_a_poster_needs_a_whole_address(url):
    with pytest.raises(InputError, match="whole address"):
        PRINTOUTS["poster"].build(job_of(event(2))._replace(url=url))


def test_pgn_has_the_seven_tags_in_order_and_escapes_them():
    details = Details("Cork", "IRL", "2026/03/01", round_dates=("26/03/02",), time_control="90+30")
    games = "1 = 2, 3 +- 4, 5 1/2-0 6, 7 U"
    played = named('O"Neil \\', *"BCDEFG", games=games, details=details)
    first, second = printouts.pgn("games", job_of(played)).decode().split("\n\n[")
    assert first.splitlines() == [
        '[Event "Spring open, Juniors"]',
        '[Site "Cork IRL"]',
        '[Date "2026.03.02"]',
        '[Round "1.1"]',
        r'[White "O\"Neil \\"]',
        '[Black "B"]',
        '[Result "1/2-1/2"]',
        '[BlackElo "1998"]',
        '[Board "1"]',
        '[EventDate "2026.03.01"]',
        '[TimeControl "5400+30"]',
        '[WhiteElo "1999"]',
        "",
        "1/2-1/2",
    ]
    assert '[Result "*"]' in second
    assert second.endswith("\n\n{Result: 1/2-0} *\n\n")


@pytest.mark.parametrize(
    ("day", "due"),
    [("1.3.2026", "2026.03.01"), ("1/3/2026", "????.??.??"), ("2026-02-30", "????.??.??")],
)
def test_pgn_guesses_no_date(day, due):
    played = event(2, "1 1-0 2", details=Details(start_date=day, end_date=day))
    assert f'[Date "{due}"]'.encode() in printouts.pgn("games", job_of(played))


@pytest.mark.parametrize(
    ("facts", "marks"),
    [
        ([(1500, "Rooks"), (1400, "Owls")], ["Rooks", "Owls"]),
        ([(1500, "Rooks"), (0, "")], ["rated 1500", "unrated"]),
        ([(0, "Rooks"), (0, "Rooks")], ["no. 1", "no. 2"]),
    ],
)
def test_namesakes_can_find_their_own_tables(facts, marks):
    players = [Player(n, "Ana Novak", it[0], club=it[1]) for n, it in enumerate(facts, 1)]
    players += [Player(3, "Łukasz"), Player(4, "Max")]
    job = job_of(event(players, "3 * 2, 1 * 4"))
    one, other = (f"Ana Novak ({it})" for it in marks)
    assert [(row[0], row[2], row[4]) for row in PRINTOUTS["names"].build(job).tables[0].rows] == [
        (one, 2, "Max"),
        (other, 1, "Łukasz"),
        ("Łukasz", 1, other),
        ("Max", 2, one),
    ]
    assert public_names(job.event)[2] == {1: one, 2: other, 3: "Łukasz", 4: "Max"}


@pytest.mark.parametrize("name", ["entries-by-name", "check-in"])
def test_a_letter_with_a_stroke_is_in_its_place(name):
    text = made(name, job_of(named("Zoe", "Øster", "Łukasz", "Max")), "txt").decode()
    assert re.findall("Zoe|Øster|Łukasz|Max", text) == ["Łukasz", "Max", "Øster", "Zoe"]


@pytest.mark.parametrize(("result", "is_marked"), [("*", False), ("1-0", True)])
def test_nobody_is_shown_as_withdrawn_during_their_last_game(result, is_marked):
    players = [Player(1, "Ana", last_round=1), Player(2, "Ben")]
    text = made("standings", job_of(event(players, f"1 {result} 2")), "txt").decode()
    assert ("Ana (withdrawn)" in text) == is_marked


def test_the_rules_give_a_double_swiss_bye_its_whole_worth():
    job = job_of(event(5, system="double-swiss", total_rounds=4))
    said = dict(PRINTOUTS["rules"].build(job).tables[0].rows)
    assert (said["Bye"], said["Half-point bye"]) == ("1.5 for the match", "1 for the match")
