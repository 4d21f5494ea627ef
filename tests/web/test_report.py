"""The Report tab: the check, the replay, the files, and what the cards make of them."""

from datetime import date

import pytest
from playwright.sync_api import expect

import upfloat
from tests.desk_events import Arbiter, in_fide_mode, stored
from tests.formats.test_rating_check import DETAILS
from tests.wall_chart import event
from tests.web.client import words
from upfloat.desk.rating import replaying, reporting
from upfloat.desk.rating.official import with_official_data
from upfloat.desk.records.ratings import PlayerRatings, Rating
from upfloat.desk.rounds import chess960
from upfloat.errors import InputError
from upfloat.model import Details, Player

AT = "/events/test-open/1"
REPORT = f"{AT}/report"


def rated(*rounds, count=8, **rules):
    players = [
        Player(n, f"Novak, {n}", 2100 - 10 * n, "", "CRO", "", f"145000{n:02}", "2001-02-03", "w")
        for n in range(1, count + 1)
    ]
    details = DETAILS._replace(round_dates=("2027-03-01",) * 3)
    return event(players, *rounds, **{"total_rounds": 3, "details": details} | rules)


def finished(arbiter):
    while arbiter.section.tournament.rounds_paired < arbiter.section.tournament.total_rounds:
        arbiter.play_round()
    arbiter("finish-section")
    return arbiter


def issued(client, **fields):
    answer = client.send_form(REPORT, htmx=False, **fields)
    assert answer.status_code < 300, words(answer)
    return answer.text


def correct(arbiter, number, result):
    game = arbiter.section.tournament.round(number).games[0]
    arbiter("correct-result", round=number, white=game.white, black=game.black, result=result)
    return game


def test_there_is_no_final_file_while_a_result_is_missing(client, folder):
    arbiter = in_fide_mode(folder, rated(total_rounds=1))
    first, *others = arbiter.start_round().games
    arbiter.enter(first, "?")
    for game in others:
        arbiter.enter(game, "1-0")
    assert "1 result is missing, in round 1." in words(client.get(REPORT))
    with pytest.raises(InputError, match="has no result"):
        arbiter("finish-section")
    assert "There is no final report" in words(client.send_form(REPORT, htmx=False))
    with pytest.raises(InputError, match="while a result is missing"):
        reporting.report_text(arbiter.file.state().event, arbiter.section)
    for format in "trf", "trf16":
        interim = client.get(f"{AT}/export/{format}").text
        assert interim.startswith('### upfloat note "This is NOT the rating report.')
        assert f"     5 w {'?' if format == 'trf' else 'D'}" in interim
        assert "is adjourned" in interim
    arbiter.enter(first, "1/2-1/2")
    arbiter("finish-section")
    assert "NOT the rating report" not in issued(client) + client.get(f"{AT}/export/trf").text


def test_an_import_does_not_keep_the_mark_of_an_interim_file(client, folder):
    stored(folder, rated())
    read = upfloat.loads(client.get(f"{AT}/export/trf").text)
    assert (read.details, read.notes) == (rated().details, ())


def test_the_final_file_has_official_ratings_late_corrections_and_the_desks_ranks(client, folder):
    arbiter = in_fide_mode(folder, rated(scoring=upfloat.Scoring(3, 1)))
    arbiter("edit-ratings", player=8, fide=None, estimate=2020, national=1987, national_id="A17")
    arbiter("edit-ratings", player=1, k=40)
    for _ in range(3):
        arbiter.play_round()
    ranks = {it.player.id: it.rank for it in upfloat.standings(arbiter.section.tournament)}
    game = correct(arbiter, 1, "0-1")
    arbiter("finish-section")
    assert "1 player has a rating that is not FIDE’s" in words(client.get(REPORT))

    text = issued(client)
    report, lines = upfloat.loads(text), text.splitlines()
    assert (report.notes, report.player(8).as_rated().rating) == ((), None)
    assert not any("2020" in line for line in lines if not line.startswith("###"))
    assert report.round(1).games[0][:3] == (game.white, game.black, "0-1")
    assert (report.stated_ranks, report.system, report.scoring.win) == (ranks, "dutch", 3)
    assert report.tiebreaks == upfloat.standings(arbiter.section.tournament).tiebreaks
    assert {"222 5400+30", "172 CRO FIDON"} < set(lines)
    assert [(it[4:8], it[48:52], it[57:68]) for it in lines if it[:4] == "CRO "] == [
        ("   8", "1987", "        A17")
    ]
    assert "### Round 1, for rating only" in text
    assert upfloat.check(upfloat.loads(client.get(f"{AT}/export/trf").text)).agrees

    [row] = upfloat.rating_changes(with_official_data(arbiter.section), player=1).changes
    assert (row.k, row.k_estimated, row.games[0].score, row.games[0].change * 10) == (
        40,
        False,
        0,
        -224,
    )
    assert "Change: 40 (K) ×" in words(client.get(f"{AT}/card/1"))
    assert "FIDE rating none" in words(client.get(f"{AT}/card/8"))


def test_what_was_issued_is_kept_and_goes_out_of_date(client, folder):
    arbiter = finished(in_fide_mode(folder, rated()))
    first = issued(client)
    assert (issued(client), len(arbiter.section.sent)) == (first, 1)
    assert "up to date" in words(client.get(REPORT))
    arbiter("set-details", city="Zadar")
    assert "Its rated games are the same, but other parts" in words(client.get(REPORT))
    arbiter("edit-players", detail="fide_id", values={2: "14599999"})
    assert "FIDE IDs have changed in rounds 1, 2, 3." in words(client.get(REPORT))
    assert "14599999" in issued(client)
    said = words(client.get(REPORT))
    assert ("replaced" in said, "out of date" in said) == (True, False)
    assert client.get(f"{REPORT}/sent/1").text == first
    assert client.get(f"{REPORT}/sent/3").status_code == 404


def test_a_period_that_is_unreported_at_the_end_goes_before_the_final_report(client, folder):
    arbiter = in_fide_mode(folder, rated())
    arbiter("set-rating-rules", is_long=True)
    arbiter.play_round()
    arbiter("edit-ratings", player=1, fide=2222, from_round=3)
    finished(arbiter)
    page = words(client.get(REPORT))
    assert "Rounds 1 to 2" in page
    assert "Download the rating report" not in page
    assert "NOT the rating report" in client.get(f"{AT}/export/trf").text
    with pytest.raises(InputError, match="earlier period"):
        arbiter("issue-report", day=date(2027, 3, 31))
    period = upfloat.loads(issued(client, last_round=2))
    with pytest.raises(InputError, match="cannot yet end"):
        arbiter("issue-report", day=date(2027, 3, 31), last_round=3)
    final = upfloat.loads(issued(client))
    assert [(len(file.rounds), file.player(1).rating) for file in (period, final)] == [
        (2, 2090),
        (1, 2222),
    ]


def test_a_long_event_reports_every_game_once(client, folder):
    def rated_in(text):
        rounds = enumerate(upfloat.loads(text).rounds, 1)
        return [number for number, held in rounds for game in held.games if game.rated]

    arbiter = in_fide_mode(folder, rated(total_rounds=4))
    arbiter.play_round()
    with pytest.raises(InputError, match="cannot yet end"):
        arbiter("issue-report", day=date(2027, 3, 31), last_round=1)
    arbiter("set-rating-rules", is_long=True)
    arbiter.play_round()
    games = arbiter.start_round().games
    assert "Rounds 1 to 2" in words(client.get(REPORT))
    arbiter.undo(arbiter("issue-report", day=date(2027, 3, 31), last_round=1))
    assert rated_in(issued(client, last_round=2)) == [1] * 4 + [2] * 4
    for last in 2, 3:  # one has been sent, and the other has no results
        assert "has been reported" in words(client.send_form(REPORT, htmx=False, last_round=last))
    correct(arbiter, 2, "0-1")
    assert "has changed in round 2. Tell the rating officer." in words(client.get(REPORT))
    arbiter("edit-ratings", player=1, fide=2200, from_round=3)
    for game in games:
        arbiter.enter(game, "1-0")
    finished(arbiter)
    final = issued(client)
    assert rated_in(final) == [1] * 4 + [2] * 4
    report = upfloat.loads(final)
    assert (report.rounds, report.player(1).rating) == (arbiter.section.tournament.rounds[2:], 2200)

    [row] = upfloat.rating_changes(with_official_data(arbiter.section), player=1).changes
    assert [it.difference + it.opponent_rating for it in row.games] == [2090, 2090, 2200, 2200]
    assert row.change == sum(it.change for it in row.games)
    assert "Remark: over 2 rating periods." in words(client.get(f"{AT}/card/1"))


def test_each_round_is_replayed_from_its_own_input(client, folder):
    arbiter = in_fide_mode(folder, rated("1 1-0 5, 6 0-1 2, 3 1-0 7, 8 0-1 4", total_rounds=4))
    games = arbiter.start_round().games
    correct(arbiter, 1, "0-1")
    for game in games:
        arbiter.enter(game, "1-0")
    board = upfloat.pair(arbiter.section.tournament).boards[0]
    arbiter("pair-round", round=3, pins=((board.black, board.white),))
    arbiter("publish-round", round=3, reason="The clock was on the other side.")
    found = replaying.rounds(arbiter.file, arbiter.section)
    assert [(it.kind, it.differs_in_file) for it in found] == [
        ("identical", False),
        ("identical", True),
        ("by hand", False),
    ]
    checked = upfloat.check(arbiter.section.tournament)
    assert [it.kind == "identical" for it in checked.rounds] == [True, False, False]
    said = words(client.get(f"{REPORT}/replay"))
    assert "Round 3 changed by hand The clock was on the other side." in said
    assert "Ranks correct" in said


def test_a_wrong_imported_round_is_not_taken_for_one_by_hand(folder):
    file = stored(
        folder, rated("1 1-0 2, 3 1-0 4, 5 1-0 6, 7 1-0 8", "2 1-0 1, 4 = 5, 6 = 7, 8 = 3")
    )
    found = replaying.rounds(file, file.state().event.sections[0])
    assert [it.kind for it in found] == ["different", "illegal"]


def test_details_of_players_are_changed_all_or_none(folder):
    arbiter = Arbiter(stored(folder, rated()))
    with pytest.raises(InputError, match=r"Novak, 2 \(2\): A FIDE ID is a number"):
        arbiter("edit-players", detail="fide_id", values={1: "12345678", 2: "none"})
    assert arbiter.section.tournament == rated()


def test_a_lists_rating_does_not_follow_a_changed_fide_id(folder):
    listed = {1: PlayerRatings(Rating(2090, "standard", "2027-03", 20))}
    arbiter = Arbiter(stored(folder, rated(), ratings=listed))
    arbiter("edit-players", detail="fide_id", values={1: "12345678"})
    assert reporting.as_rated(arbiter.section).player(1).rating is None


def test_a_new_time_control_drops_the_imported_code(folder):
    details = Details(time_control="slow", other_records=("222 7200",), round_dates=("27/03/01",))
    arbiter = Arbiter(stored(folder, rated(details=details)))
    arbiter("set-details", time_control="slow", round_dates={1: "2027-03-01", 2: ""})
    assert arbiter.section.tournament.details == details
    arbiter("set-details", time_control="3+2", round_dates={3: "2027-03-03"})
    assert arbiter.section.tournament.details == Details(
        time_control="3+2", round_dates=("27/03/01", "", "2027-03-03")
    )


def test_the_960_positions():
    ranks = [chess960.back_rank(it) for it in range(960)]
    assert (ranks[0], ranks[518], ranks[959]) == ("BBQNNRKR", "RNBQKBNR", "RKRNNQBB")
    assert len(set(ranks)) == 960
    for rank in ranks:
        assert rank.index("R") < rank.index("K") < rank.rindex("R")
        assert (rank.index("B") + rank.rindex("B")) % 2


def test_a_chess960_event(client, folder):
    arbiter = in_fide_mode(folder, rated(total_rounds=2))
    arbiter("set-details", is_chess960=True)
    arbiter.play_round()
    assert "no Chess960 position yet" in words(client.get(f"{AT}/round/1"))
    client.do("set-start-position", round=1, position=0)
    client.send_form(f"{REPORT}/start-position", round=2)
    assert "Chess960 position 0: B B Q N N R K R" in words(client.get(f"{AT}/round/1"))
    drawn = chess960.position_of(finished(arbiter).section, 2)
    assert "position 0: B B Q N N R K R" in client.get(f"{AT}/print/pairings.txt?round=1").text
    tags = client.get(f"{AT}/print/games.pgn").text
    assert '[FEN "bbqnnrkr/' in tags
    assert '[SetUp "1"]\n[TimeControl "5400+30"]\n[Variant "Chess960"]\n' in tags
    text = issued(client)
    assert "### Round 1 starts from position 0, BBQNNRKR." in text
    assert f"### Round 2 starts from position {drawn}," in text


def test_the_figures_for_the_forms(client, folder):
    hopeful = Player(1, "Novak, Ana", 2400, "IM", "CRO", fide_id="14500001")
    masters = [
        Player(n, f"Master, {n}", 2500, "GM", ("SLO", "HUN", "CRO")[n % 3]) for n in range(2, 11)
    ]
    nine_days = DETAILS._replace(start_date="2027-03-01", end_date="2027-03-09", round_dates=())
    rounds = [f"1 {'1-0' if n < 6 else '='} {n}" for n in range(2, 11)]
    stored(folder, event([hopeful, *masters], *rounds, details=nine_days))
    it3, it1 = (words(client.get(f"{REPORT}/forms/{it}")) for it in ("it3", "it1"))
    assert "All 10 3 4 6 Rated 10 3 4 6 GM 9 3 3 6 IM 1 1 1 0" in it3
    assert "Novak, Ana 14500001 CRO GM" in it3
    assert "GM norm of Novak, Ana" in it1
    assert "Opponents' average 2500 Performance 2666 Score required 6 Score 6.5" in it1
    assert client.get(f"{REPORT}/forms/it1.pdf").content.startswith(b"%PDF")


@pytest.mark.parametrize(
    "system", ["round-robin", "knockout", "double-swiss", "swiss-team", "club"]
)
def test_every_kind_of_event_is_reported(client, folder, system):
    played = upfloat.simulate(8, 3 if system != "round-robin" else None, seed=1, system=system)
    arbiter = Arbiter(stored(folder, played))
    arbiter("finish-section")
    assert "The city is missing." in words(client.get(REPORT))
    assert {it.kind for it in replaying.rounds(arbiter.file, arbiter.section)} == {"identical"}
    assert "differ" not in words(client.get(f"{REPORT}/replay"))
    assert "Rounds" in words(client.get(f"{REPORT}/forms/it3"))
    report = upfloat.loads(issued(client))
    assert (report.notes, report.rounds) == ((), played.rounds)
    assert "up to date" in words(client.get(REPORT))


def test_an_event_of_nobody_has_its_pages(client, folder):
    stored(folder, event(0, total_rounds=None))
    for page in "", "/replay", "/forms/it1", "/forms/it3", "/players/no-fide-id":
        assert client.get(REPORT + page).status_code == 200


def test_each_problem_leads_to_its_field(folder, page, steps, axe):
    blank = rated(details=Details())
    players = [it._replace(fide_id="") if it.id in (3, 6) else it for it in blank.players]
    arbiter = finished(in_fide_mode(folder, blank.replace(players=players)))
    page.goto(REPORT)
    expect(page.locator("#replay li")).to_have_count(4)
    axe(page)
    for problem, text in [
        ("The city is missing.", "Split"),
        ("The federation is missing.", "cro"),
        ("The chief arbiter is missing.", "Horvat, Iva"),
        ("The time control is missing.", "90+30"),
    ]:
        steps.click(problem)
        page.keyboard.type(text)
    expect(page.locator("#time-control-read")).to_contain_text("Standard: 90 min + 30 s a move.")
    steps.click("There is no date for rounds 1 to 3.")
    expect(page.get_by_label("Round 1")).to_be_focused()
    steps.fill("First day", "2027-03-31")
    steps.click("Two a day")
    steps.click("Save the details")
    assert arbiter.section.tournament.details == Details(
        *("Split", "CRO", "2027-03-31", "2027-04-01", "", "Horvat, Iva", (), "90+30"),
        round_dates=("2027-03-31", "2027-03-31", "2027-04-01"),
    )

    expect(page.locator("#errors li")).to_have_count(1)
    steps.click(page.locator("#errors").get_by_role("link", name="Novak, 6 (6)"))
    expect(page.get_by_label("Novak, 6")).to_be_focused()
    axe(page)
    page.keyboard.type("14500006")
    steps.fill("Novak, 3", "14500003")
    steps.press("Enter")
    expect(page.locator("#status")).to_contain_text("The report is ready.")


def test_a_round_robins_report_has_no_round_after_its_last(folder):
    fide = in_fide_mode(folder, event(4, system="round-robin", total_rounds=None))
    fide.play_round()
    fide.play_round()
    fide("withdraw", player=1)
    for game in fide.start_round().games:
        if game.result == "*":
            fide.enter(game, "1-0")
    text = reporting.report_text(fide.file.state().event, fide.section)
    assert ("\r\n142 3\r\n" in text, "\r\n240 " in text) == (True, False)
