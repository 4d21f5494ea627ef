"""What other programs find in our TRFs, and that we still read back all that we wrote."""

import json
from fractions import Fraction

import pytest

import upfloat
from benchmarks import engines, exports
from upfloat import Details, Game, Player, Round, TeamRules, Tournament, dumps, loads
from upfloat.analysis.check_ranks import check_ranks
from upfloat.cli import main
from upfloat.formats.trf.rating_file import write_report
from upfloat.model import RatingPeriod, Ties


def played(**rules):
    event = upfloat.simulate(14, 4, 3, acceleration="none", scoring=upfloat.Scoring(), **rules)
    return event.replace(stated_ranks={})


def records(text, code):
    return [line for line in text.splitlines() if line.startswith(code)]


def ranks_of(event):
    return {row.player.id: row.rank for row in upfloat.standings(event)}


def gacrux_refusal(text, tmp_path, is_report=False):
    (tmp_path / "event.trf").write_bytes(text.encode())
    return exports.refusal("ranks", tmp_path / "event.trf", is_report=is_report)


def without_comments(text):
    return loads("\n".join(line for line in text.splitlines() if not line.startswith("###")))


@pytest.mark.parametrize("format", ["trf", "trf16"])
def test_ranks_follow_the_tiebreaks(format):
    event = played(tiebreaks=["BH/C1", "SB", "TPN"])
    assert sorted(ranks_of(event).values()) == list(range(1, 15))
    assert loads(dumps(event, format)).stated_ranks == ranks_of(event)


def test_the_ranks_of_teams_follow_their_tiebreaks():
    event = played(system="swiss-team", team_rules=TeamRules(2), tiebreaks=["MPvGP", "TPN"])
    assert loads(dumps(event)).stated_ranks == ranks_of(event)


def test_ranks_by_the_usual_tiebreaks_come_with_their_names(tmp_path):
    event = played(tiebreaks=())
    text = dumps(event.replace(stated_ranks=ranks_of(event)))
    assert records(text, "202") == ["202 BH/C1,BH,SB,DE,WIN"]
    assert (gacrux_refusal(text, tmp_path), loads(text), dumps(loads(text))) == ("", event, text)
    note = "The ranks follow the default tie-breaks: BH/C1, BH, SB, DE, WIN."
    assert check_ranks(loads(text)) == ("agree", (), [note])


def test_ranks_by_points_beside_tiebreaks_fail_the_check_and_convert_mends_them(tmp_path):
    event = played(tiebreaks=())
    old, new = tmp_path / "old.trf", tmp_path / "new.trf"
    old.write_text(dumps(event) + "202 BH,TPN\n", "utf-8")
    assert check_ranks(upfloat.read(old))[0] == "differ"
    assert main(["convert", str(old), "-o", str(new)]) == 0
    assert upfloat.read(new).stated_ranks == ranks_of(event.replace(tiebreaks=["BH", "TPN"]))


@pytest.mark.parametrize("kind", ["estimate", "rule for the unrated", "later rating"])
def test_the_ratings_of_a_tiebreak_are_in_the_file_but_not_in_fides_column(kind, tmp_path):
    event = played(tiebreaks=["ARO"])
    first, *others = event.players
    player, ties, column = {
        "estimate": (first._replace(fide_rating=0), Ties(), ""),
        "rule for the unrated": (first._replace(rating=None), Ties(unrated=1400), ""),
        "later rating": (first, Ties(ratings=((1, 1000),)), str(first.rating)),
    }[kind]
    event = event.replace(players=[player, *others], ties=ties)
    text = dumps(event)
    assert records(text, "001")[0][48:52].strip() == column
    assert records(text, "072") == [f"072 {13 + bool(column)}"]
    assert (gacrux_refusal(text, tmp_path), loads(text)) == ("", event)
    assert check_ranks(loads(text))[0] == "agree"


def test_a_rating_that_is_typed_into_the_column_replaces_an_estimate():
    text = dumps(Tournament([Player(1, "Ann", 1700, fide_rating=0)]))
    [line] = records(text, "001")
    read = loads(text.replace(line, f"{line[:48]}1850{line[52:]}")).player(1)
    assert (read.rating, read.as_rated().rating) == (1850, 1850)


@pytest.mark.parametrize("format", ["trf", "trf16"])
def test_both_titles_k_and_later_periods_are_read_back(format):
    periods = RatingPeriod(3, 2210, 20, "FM", "WIM"), RatingPeriod(6, None)
    event = Tournament([Player("a", "Ann", 2250, "FM", second_title="WFM", k=40, periods=periods)])
    assert loads(dumps(event, format)) == event


def test_our_comments_are_read_when_their_blanks_no_longer_break():
    event = Tournament([Player("a", "Ann", 1700, fide_rating=0)])
    assert loads(dumps(event).replace(" ", "\xa0")).players == event.players


def round_robin_with_an_early_withdrawal(**rules):
    calm = dict.fromkeys(("forfeits", "draws", "unusual_results", "withdrawals"), 0)
    event = upfloat.simulate(6, None, 2, scoring=upfloat.Scoring(), **calm, **rules)
    event = event.replace(rounds=event.rounds[:2])
    field = "teams" if event.teams else "players"
    first, *others = getattr(event, field)
    return event.replace(**{field: [first._replace(last_round=2), *others]})


def test_the_points_column_leaves_out_a_round_robins_annulled_games(tmp_path):
    event = round_robin_with_an_early_withdrawal(system="round-robin", tiebreaks=["TPN"])
    points = {row.player.id: row.points for row in upfloat.standings(event)}
    assert points != event.scores()
    text = dumps(event)
    assert {int(line[4:8]): Fraction(line[80:84]) for line in records(text, "001")} == points
    assert without_comments(text).scores() == points
    assert "(C.05 6.6)" in text
    assert "Error" not in gacrux_refusal(text, tmp_path)
    assert (loads(text), loads(text).notes) == (event, ())


@pytest.mark.parametrize("format", ["trf", "trf16"])
def test_the_totals_of_teams_leave_out_annulled_matches(format):
    event = round_robin_with_an_early_withdrawal(system="team-round-robin", team_rules=TeamRules(2))
    totals = upfloat.standings(event).team_scores
    assert totals != event.team_scores()
    text = dumps(event, format)
    assert (loads(text), loads(text).notes) == (event, ())
    if format == "trf":
        written = [(Fraction(line[54:60]), Fraction(line[61:67])) for line in records(text, "310")]
        assert written == list(totals.values())


@pytest.mark.parametrize("format", ["trf", "trf16"])
@pytest.mark.parametrize(
    ("birth", "column"),
    [
        ("1987", "1987/00/00"),
        ("12.03.1987", "1987/03/12"),
        ("12 March 1987", "1987/03/12"),
        ("04/05/1987", "1987/00/00"),
        ("1987-99-99", ""),
        ("10.09.13", ""),
    ],
)
def test_a_date_of_birth_is_written_in_fides_form(birth, column, format):
    event = Tournament([Player(1, "Ann", birth=birth)])
    text = dumps(event, format)
    assert (records(text, "001")[0][69:79].strip(), loads(text)) == (column, event)


@pytest.mark.parametrize(("birth", "column"), [("12 March 1987", ""), ("1987-99-99", "1987/99/99")])
def test_a_date_of_birth_in_a_file_of_the_first_release_is_kept(birth, column):
    line = f"001    1      {'Ann':55}{column:10}  0.0    1"
    read = loads(f'{line}\n### upfloat player 1 "Ann" "birth" "{birth}"\n')
    assert (read.player(1).birth, read.notes) == (birth, ())


@pytest.mark.parametrize("write", [dumps, write_report])
@pytest.mark.parametrize(
    ("start", "end", "first", "last"),
    [
        ("27 June 2026, Marseille", "29.06.2026", "2026/06/27", "2026/06/29"),
        (*["28 December 2025 - 3 January 2026"] * 2, "2025/12/28", "2026/01/03"),
        ("", "2026-06-29", "2026/06/28", "2026/06/29"),
    ],
)
def test_the_events_dates_are_written_in_fides_form(start, end, first, last, write):
    details = Details(start_date=start, end_date=end, round_dates=("28 June 2026",))
    event = Tournament([Player(1)], details=details)
    text = write(event)
    assert records(text, ("042", "052")) == [f"042 {first}", f"052 {last}"]
    assert records(text, "132")[0][91:] == "26/06/28"
    assert loads(dumps(event)) == event


def test_an_adjourned_game_is_an_unrated_draw_in_trf16_until_its_result_is_typed():
    event = Tournament([Player(1), Player(2)], [Round([Game(1, 2, "?")])])
    text = dumps(event, "trf16")
    assert [line[91:] for line in records(text, "001")] == ["   2 w D", "   1 b D"]
    assert loads(text) == event
    drawn = loads(text.replace(" w D", " w =").replace(" b D", " b ="))
    assert drawn.round(1).games[0][2:4] == ("1/2-1/2", True)


def test_a_rating_report_has_its_names_in_plain_letters(tmp_path):
    event = played(tiebreaks=["BH"])
    names = ["Müller, Jürgen", "Østby, Łukasz", "O\u2019Neil, Æsa", "Иванов, Ян", "ß" * 33]
    renamed = [
        player._replace(name=name) for player, name in zip(event.players, names, strict=False)
    ]
    event = event.replace(players=[*renamed, *event.players[5:]])
    text = write_report(event)
    written = [line[14:47].strip() for line in records(text, "001")[:5]]
    assert written == ["Muller, Jurgen", "Ostby, Lukasz", "O'Neil, Aesa", "??????, ??", "s" * 33]
    assert gacrux_refusal(text, tmp_path, is_report=True) == ""
    assert [player.name for player in loads(text).players[:5]] == names


def test_a_rating_report_has_the_names_of_teams_in_plain_letters():
    event = played(system="swiss-team", team_rules=TeamRules(2))
    event = event.replace(teams=[team._replace(name=f"Køge {team.id}") for team in event.teams])
    text = write_report(event)
    assert records(text, "310")[0][8:40].strip() == "Koge 1"
    assert loads(text).teams == event.teams


@pytest.mark.parametrize("colour", ["white", "black"])
def test_gacrux_gives_round_1_our_colours_from_trf16(colour, tmp_path):
    players = [Player(number, f"P{number}", 2000 - number) for number in range(1, 7)]
    event = Tournament(players, total_rounds=3, initial_colour=colour)
    upfloat.write(event, tmp_path / "event.trfx")
    ours = engines.answer_of(event, upfloat.pair(event))
    # Without a colour that it can read, Gacrux draws one.
    assert {engines.ask(engines.GACRUX, tmp_path / "event.trfx", 1) for _ in range(8)} == {ours}


@pytest.mark.parametrize(
    ("start", "acceleration", "code"),
    [
        ("2026-02-01", "baku", "FIDE_DUTCH_BAKU"),
        ("", None, "FIDE_DUTCH"),
        ("2026-01-31", None, "FIDE_DUTCH_2025"),
    ],
)
def test_the_2026_rules_have_the_code_that_every_program_knows(start, acceleration, code):
    details = Details(start_date=start)
    event = Tournament([Player(1)], system="dutch-2026", acceleration=acceleration, details=details)
    assert (records(dumps(event), "192"), loads(dumps(event))) == ([f"192 {code}"], event)


@pytest.mark.parametrize("rounds", [{"total_rounds": 1000}, {"rounds": [{}] * 1000}])
def test_too_many_rounds_pass_the_limit_however_they_are_given(rounds, tmp_path):
    (tmp_path / "event.json").write_text(json.dumps({"players": ["Ann", "Bo"], **rounds}), "utf-8")
    assert main(["standings", str(tmp_path / "event.json")]) == 4
