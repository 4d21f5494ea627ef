"""The paper of a large open: changed boards, the top boards' PGN, and norm certificates."""

import re

import pytest

from tests.desk.test_printouts import job_of, made
from tests.desk_events import Arbiter, stored
from tests.paper import pages
from tests.team_chart import team_event
from tests.wall_chart import event
from upfloat import InputError, Player, title_norms
from upfloat.cli import main
from upfloat.desk.output import printouts
from upfloat.desk.output.paper import ReportRenderer
from upfloat.desk.output.printouts.job import Job
from upfloat.formats.json.writer import write_json
from upfloat.model import Details
from upfloat.reports.norm_certificates import LAYOUT, certificates_report


def changes(arbiter):
    whole = arbiter.file.state().event
    return printouts.PRINTOUTS["changes"].build(Job(whole, whole.sections[0]))


def test_the_sheet_has_only_the_boards_that_differ_from_the_first_publication(folder):
    arbiter = Arbiter(stored(folder, event(9, total_rounds=3, initial_colour="white")))
    first, second, _third, fourth = arbiter.start_round().games
    assert changes(arbiter).footer == ["No board has changed since the round was published."]
    arbiter("swap-players", round=1, player=first.black, other=second.white)
    with_bye = arbiter("give-bye", round=1, player=fourth.white)
    boards, people = changes(arbiter).tables
    assert [row[0] for row in boards.rows] == [1, 2, 4]
    seats = {name: (now, before) for name, now, before in people.rows}
    assert len(seats) == 7
    assert seats["Player 1"] == (
        "Table 1, White against Player 6",
        "Table 1, White against Player 5",
    )
    assert seats["Player 9"] == ("Table 4, White against Player 4", "No game")
    assert "bye" in seats["Player 8"][0].lower()
    arbiter.file.undo(with_bye.entry.revision, who="Arbiter")
    assert [row[0] for row in changes(arbiter).tables[0].rows] == [1, 2]
    arbiter("swap-players", round=1, player=first.black, other=second.white)
    assert not changes(arbiter).tables


def test_changed_matches_name_the_teams(folder):
    arbiter = Arbiter(stored(folder, team_event(6)))
    first, second, _third = arbiter.start_round().matches
    arbiter("swap-players", round=1, player=first.black, other=second.white)
    boards, teams = changes(arbiter).tables
    assert (len(boards.rows), len(teams.rows)) == (2, 4)
    assert teams.rows[0][1].startswith("Table 1, against ")


def test_printed_pairings_show_titles_and_federations():
    players = [Player(1, "Ana", 2500, "GM", "CRO"), Player(2, "Ben", 2300, "FM", "NOR")]
    [text] = pages(made("pairings", job_of(event(players, "1 * 2"))))
    assert re.search(r"GM\s+Ana\s+CRO\s.*FM\s+Ben\s+NOR", text, re.DOTALL)


def test_the_pdf_of_the_pair_command_shows_them_too(tmp_path):
    players = [Player(1, "Ana", 2500, "GM", "CRO"), Player(2, "Ben", 2300, "FM", "NOR")]
    source, paper = tmp_path / "open.json", tmp_path / "round.pdf"
    source.write_text(write_json(event(players, total_rounds=1, initial_colour="white")), "utf-8")
    assert main(["pair", str(source), "-o", str(paper)]) == 0
    assert re.search(r"GM\s+Ana\s+CRO", pages(paper.read_bytes())[0])


def test_a_pgn_can_be_limited_to_the_top_boards_of_each_round(tmp_path):
    played = event(6, "1 1-0 4, 2 1-0 5, 3 1-0 6", "1 * 2, 3 * 4, 5 * 6")
    source, live = tmp_path / "open.json", tmp_path / "live.pgn"
    source.write_text(write_json(played), "utf-8")
    assert main(["print", "games", str(source), "--top", "2", "-o", str(live)]) == 0
    assert re.findall(r'Round "(.+)"', live.read_text("utf-8")) == ["1.1", "1.2", "2.1", "2.2"]
    assert main(["print", "games", str(source), "--top", "2"]) != 0
    with pytest.raises(InputError, match="at least 1"):
        printouts.pgn("pairings", job_of(played)._replace(top=0))


def norm_event(rounds=9):
    """Ana wins five games and draws the others, against grandmasters who are rated 2500."""
    ana = Player(1, "Novak, Ana", 2400, "FM", "CRO", fide_id="14500001", birth="2004", sex="w")
    masters = [
        Player(number, f"Master, {number}", 2500, "GM", ("SLO", "HUN", "CRO")[number % 3])
        for number in range(2, rounds + 2)
    ]
    games = [f"1 {'1-0' if master.id < 7 else '='} {master.id}" for master in masters]
    details = Details("Split", "CRO", "2027-03-01", "2027-03-20", chief_arbiter="Horvat, Iva")
    return event([ana, *masters], *games, details=details, name="Split Open", total_rounds=rounds)


def test_a_certificate_has_the_figures_of_the_norm():
    played = norm_event()
    result = dict(certificates_report(played, title_norms(played)).tables[3].rows)
    # B.01 1.4.9: against an average of 2500, nine games need 6 points for a GM norm.
    assert (result["Score required"], result["Score"]) == ("6", "7")
    assert result["Points above the requirement"] == "1"
    assert result["Titled opponents"] == "9 (9 GM)"
    assert result["Opponents not from own federation"] == "6"
    assert result["Opponents from the host federation"] == "3"


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_certificate_is_one_page_to_sign(paper):
    played = norm_event(13)
    report = certificates_report(played, title_norms(played))
    sheets = pages(ReportRenderer(paper=paper).render(report, "pdf", LAYOUT)[0])
    assert [re.search(r"(\w+) norm of Novak", text)[1] for text in sheets] == [
        *("GM", "IM", "WGM", "WIM")
    ]
    for text in sheets:
        for words in "Split Open", "14500001", "Horvat, Iva", "signature", "not issued or approved":
            assert words in text


def test_the_command_line_writes_certificates_only_for_norms_that_are_made(tmp_path, capsys):
    source, paper = tmp_path / "open.json", tmp_path / "norms.pdf"
    source.write_text(write_json(norm_event()), "utf-8")
    command = ["norms", str(source), "--certificates", "-o", str(paper)]
    assert main([*command, "--player", "2"]) != 0
    assert "No norm has been made" in capsys.readouterr().err
    assert main([*command, "--championship", "zonal"]) == 0
    assert "rules on federations are waived" in pages(paper.read_bytes())[0]
