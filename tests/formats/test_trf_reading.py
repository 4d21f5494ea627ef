from fractions import Fraction

import pytest

from upfloat.errors import InputError, LimitError
from upfloat.formats import files, loads, read
from upfloat.model import Adjustment, Bye, ByeKind, Forbidden, Game, Player, Result, Scoring
from upfloat.model import VirtualPoints as Virtual

HALF = Fraction(1, 2)


def player(number, points="", *cells, name=None, rating=2000):
    name = name or f"Player {number}"
    rounds = "".join(cell.rjust(10) for cell in cells)
    return f"001 {number:4}      {name:33} {rating:>4}{'':28}{points:>4}     {rounds}"


def trf(*lines):
    return loads("\n".join(lines))


def problems(*lines):
    with pytest.raises(InputError) as raised:
        trf(*lines)
    return raised.value.problems


def five(*points, last=("0000 - U",)):
    points = points or ("1.0", "0.5", "0.0", "0.5", "1.0")
    cells = [["3 w 1"], ["4 b ="], ["1 b 0"], ["2 w ="], last]
    return [player(n, p, *c) for n, (p, c) in enumerate(zip(points, cells, strict=True), 1)]


def test_every_field_of_a_player():
    event = trf(
        "001    7 f wg Example, Anna                     2350 NOR    15000001 1999/04/30  0.0    3"
    )
    assert event.players == (
        Player(7, "Example, Anna", 2350, "WGM", "NOR", "", "15000001", "1999/04/30", "w", 7),
    )
    assert event.stated_ranks == {7: 3}
    assert (event.total_rounds, event.system, event.notes) == (None, None, ())


@pytest.mark.parametrize(
    ("first", "second", "game"),
    [
        ("2 w 1", "1 b 0", Game(1, 2, Result.WHITE_WINS)),
        ("0002 B 1", "0001 W 0", Game(2, 1, Result.BLACK_WINS)),
        ("2 w ½", "1 b =", Game(1, 2, Result.DRAW)),
        ("2 w =", "1 b 0", Game(1, 2, Result.HALF_FOR_WHITE)),
        ("2 w 0", "1 b 0", Game(1, 2, Result.BOTH_LOSE)),
        ("2 w -", "1 b -", Game(1, 2, Result.DOUBLE_FORFEIT)),
        ("2 b w", "1 w l", Game(2, 1, Result.BLACK_WINS, rated=False)),
        ("2 - -", "1 - +", Game(1, 2, Result.BLACK_WINS_BY_FORFEIT, colours_known=False)),
        ("2 - 1", "1 w 0", Game(2, 1, Result.BLACK_WINS)),
        ("2 w  ", "1 b  ", Game(1, 2, Result.PENDING)),
        ("2 w ?", "1 b X", Game(1, 2, Result.ADJOURNED)),
    ],
)
def test_games(first, second, game):
    assert trf(player(1, "", first), player(2, "", second)).round(1).games == (game,)


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["0000 - U", "U", "0000 - +", "0000 - 1"], ByeKind.PAIRING_ALLOCATED),
        (["0000 - F", "0000 - f"], ByeKind.FULL_POINT),
        (["0000 - H", "H", "0000 - =", "0 - h"], ByeKind.HALF_POINT),
        (["0000 - Z", "0000 - -", "-", "0000 - 0", "0000 -  "], ByeKind.ZERO_POINT),
    ],
)
def test_byes_old_and_new(cells, kind):
    for cell in cells:
        assert trf(*five(*[""] * 5, last=[cell])).round(1).byes == (Bye(5, kind),)


@pytest.mark.parametrize(
    ("first", "second", "remedy"),
    [
        ("2 w 1", "1 b 1", "Correct one result"),
        ("2 w 1", "1 b =", "Correct one result"),
        ("2 w 1", "1 b  ", "Correct one result"),
        ("2 w 1", "1 w 0", "Give one of them w"),
        ("2 w 1", "", "each of the two has the other"),
        ("2 b Z", "1 w 1", "A bye has no opponent"),
        ("9 w 1", "", "not in the file"),
        ("1 w 1", "", "the same player"),
        ("2 w 7", "", "one of 1 = 0"),
    ],
)
def test_a_contradiction_names_line_player_round_and_remedy(first, second, remedy):
    [problem] = problems("012 X", player(1, "", first), player(2, "", second))
    assert all(part in problem for part in ("Line ", "Player 1", "round 1", remedy))


def test_all_problems_are_reported_in_the_order_of_the_file():
    found = problems("XXP 1 9", player(1, "", "2 w 1"), player(2, "", "1 b 1"), "XXR nine")
    assert [problem[:6] for problem in found] == ["Line 1", "Line 2", "Line 4"]


def test_a_repeated_starting_number_names_both_lines():
    [problem] = problems(player(1), player(2), player(1, name="Twin"))
    assert "Line 3: Twin (1)" in problem
    assert (problem.code, problem.place.line) == ("trf-repeated-starting-number", 3)
    assert "line 1" in problem


def test_a_round_with_a_bye_and_no_games_is_still_to_be_paired():
    event = trf(player(1, "0.0"), player(2, "0.0"), player(3, "1.0", "0000 - U"))
    assert (event.rounds_paired, event.to_be_paired(1)) == (0, [0, 1])


def test_padding_for_rounds_to_come_excuses_nobody():
    event = trf(player(1, "1.0", "2 w 1", "0000 -  "), player(2, "0.0", "1 b 0", "0000 -  "))
    assert (event.rounds_paired, event.to_be_paired(2)) == (1, [0, 1])


@pytest.mark.parametrize("total", ["1.0", "1.5", "1,5", "1½", ""])
def test_a_coming_bye_may_be_in_or_out_of_the_points(total):
    event = trf(*five("1", "0.5", "0", ".5", total, last=["0000 - U", "0000 - H"]))
    assert (event.scores()[5], event.notes) == (1, ())


def test_a_total_that_neither_reading_explains_shows_both():
    [problem] = problems(*five("1.0", "0.5", "0.0", "0.5", "2.5", last=["0000 - U", "0000 - H"]))
    assert "Line 5: Player 5 (5) has 2.5 points, but the results give 1, or 1.5" in problem


def test_virtual_points_may_be_in_the_points():
    assert trf("XXA    1  1.0  1.0", *five("2.0", "0.5", "0.0", "0.5", "1.0")).scores()[1] == 1


@pytest.mark.parametrize(
    ("points", "scoring"),
    [
        (("3.0", "1.0", "0.0", "1.0", "3.0"), Scoring(3, 1, 0)),
        (("2.0", "1.0", "0.0", "1.0", "1.0"), Scoring(2, 1, 0, pairing_allocated_bye=1)),
        (("1.0", "0.5", "0.0", "0.5", "0.5"), Scoring(pairing_allocated_bye=HALF)),
    ],
)
def test_another_point_system_is_used_if_it_explains_every_total(points, scoring):
    event = trf(*five(*points))
    assert (event.scoring, len(event.notes)) == (scoring, 1)
    assert problems("162  W 1.0    P 1.0", *five(*points))


def test_one_wrong_total_does_not_change_the_point_system():
    [problem] = problems(*five("3.0", "0.5", "0.0", "0.5", "1.0"))
    assert "Player 1 (1)" in problem


def test_the_points_tell_what_a_bye_without_a_result_was_worth():
    event = trf("BBU  1.0", *five("1.0", "0.5", "0.0", "0.5", "0.5", last=["-  "]))
    assert (event.round(1).byes, len(event.notes)) == ((Bye(5, ByeKind.HALF_POINT),), 1)
    assert problems(*five("1.0", "0.5", "0.0", "0.5", "0.5", last=["0000 - Z"]))


def test_requests_from_columns_240_and_xxz_are_merged():
    lines = five(last=["0000 - U", "0000 - H"])
    event = trf(*lines, "240 H 002    5    1", "XXZ 2 5", "240 F   4    3")
    assert dict(event.round(2).byes) == {5: "half-point", 1: "half-point", 2: "zero-point"}
    assert event.round(4).byes == (Bye(3, ByeKind.FULL_POINT),)
    assert "has a game in it" in problems(*lines, "240 H 001    1")[0]


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("XXR 007", "total_rounds", 7),
        ("xxr=7", "total_rounds", 7),
        ("  142\t7", "total_rounds", 7),
        ("\x1b[1m142 7\x1b[0m", "total_rounds", 7),
        ("152 B ", "initial_colour", "black"),
        ("XXC rank white1", "initial_colour", "white"),
        ("192 FIDE_DUTCH", "system", "dutch"),
        ("192 FIDE_DUTCH_2026_BAKU", "system", "dutch-2026"),
        ("192 FIDE_DUTCH_2026_BAKU", "acceleration", "baku"),
        ("092 FIDE_DUTCH_2017", "system", "dutch-2017"),
        ("192 CUSTOM_SCHILLER", "system", "CUSTOM_SCHILLER"),
        ("212 PTS,BH/C1, SB", "tiebreaks", ("BH/C1", "SB")),
        ("162  W 3.0    D 1,0", "scoring", Scoring(3, 1)),
        ("162  Z 0.5", "scoring", Scoring(zero_point_bye=HALF, forfeit_loss=HALF)),
        ("BBW  3.0", "scoring", Scoring(3)),
        ("XXS W=3 D=1", "scoring", Scoring(3, 1, pairing_allocated_bye=1)),
        ("XXS BD=.6", "scoring", Scoring(black_draw="0.6")),
        ("299 +         0.5", "scoring", Scoring(forfeit_win=HALF)),
        ("299          -1.0  004    2", "adjustments", (Adjustment(2, -1, 4),)),
        ("299        -1.0   4    2", "adjustments", (Adjustment(2, -1, 4),)),
        ("299 D         1.0  001    2", "adjustments", (Adjustment(2, HALF, 1),)),
        ("XXP 1 2 3", "forbidden", (Forbidden((1, 2, 3)),)),
        ("260 002 003    1    2", "forbidden", (Forbidden((1, 2), 2, 3),)),
        ("250       1.0 001 003    2    3", "virtual_points", (Virtual((2, 3), 1, 1, 3),)),
        ("250  1.0  1.0   1   3    2    3", "virtual_points", (Virtual((2, 3), 1, 1, 3),)),
        ("XXA    2       0.5  0.5", "virtual_points", (Virtual((2,), HALF, 2, 3),)),
    ],
)
def test_rule_records(line, field, value):
    assert getattr(trf(*five(*[""] * 5), line), field) == value


def test_a_later_250_replaces_an_earlier_one():
    event = trf(*five(), "250       1.0 001 002    1    1", "250       0.5 002 002    1    1")
    assert event.virtual_points == (Virtual((1,), 1, 1, 1), Virtual((1,), HALF, 2, 2))


@pytest.mark.parametrize(
    "lines",
    [
        ["XXR 5", "142 7"],
        ["XXC white1", "152 B"],
        ["BBW  3.0", "XXS W=2"],
        ["XXC whte1"],
        ["162  Q 1.0"],
        ["162  W 0.0"],
        ["240 Q 002    1"],
        ["250       1.0 003 001    1    2"],
        ["260 001         1    2    3"],
        ["299 -1.0 4 2"],
        ["XXZ 6"],
        ["001|6|Name|2000|0.0"],
        [player(6).replace("001", "OO1")],
        [player(6, rating="10450")],
    ],
)
def test_a_bad_record_is_refused_with_its_line(lines):
    [problem] = problems(*five(*[""] * 5), *lines)
    assert problem.startswith(f"Line {5 + len(lines)}: ")


def test_players_are_in_number_order_unless_xxc_says_rank():
    lines = player(5), player(1), player(3)
    assert [(p.id, p.number) for p in trf(*lines).players] == [(1, None), (3, 3), (5, 5)]
    assert [(p.id, p.number) for p in trf("XXC rank", *lines).players] == [
        (5, 5),
        (1, 1),
        (3, None),
    ]


@pytest.mark.parametrize("name", ["Müller, Jörg", "Παπαδόπουλ", "Ζωήας", "王小明"])
@pytest.mark.parametrize("points", ["1.0", ""])
def test_a_name_padded_by_bytes(name, points):
    line = player(1, points, "", "2 w 1", name="@" * len(name.encode()))
    event = trf(line.replace("@" * len(name.encode()), name), player(2, "0.0", "", "1 b 0"))
    assert event.players[0] == Player(1, name, 2000)
    assert event.round(2).games == (Game(1, 2, Result.WHITE_WINS),)


def test_a_long_name_that_pushed_the_columns_aside():
    event = trf(player(1, "1.0", "2 w 1", name="N" * 40), player(2, "0.0", "1 b 0"))
    assert (event.players[0], len(event.notes)) == (Player(1, "N" * 40, 2000), 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " \t\n\n"])
def test_encodings_and_line_ends(encoding, end):
    lines = [player(6, name="Muñoz, José"), *five(), "XXR 5", ""]
    event = loads(end.join(lines).encode(encoding))
    assert event == trf(*lines)
    assert ["cp1252" in note for note in event.notes] == [True] * (encoding == "latin-1")


def test_misused_headers_are_kept_with_one_note():
    event = trf("022 https://example.org/swiss/1", "032 Lichess", "042 May 10, 2020", *five())
    assert event.details[:3] == ("https://example.org/swiss/1", "Lichess", "May 10, 2020")
    assert len(event.notes) == 1


def test_other_records_are_kept_and_rulers_are_not():
    kept = ("### Played in the annexe", "FRA    1    A", "182 Somebody", "352 WB")
    rulers = ("0123456789012345678901", "DDD SSSS sTTT", "### T RRR PPP1 PPP2")
    event = trf(*kept, *rulers, *five())
    assert (event.details.other_records, event.name) == (kept, "")


@pytest.mark.parametrize(
    ("lines", "system", "notes"),
    [
        (["092 Individual: Swiss-System (Dubov)"], "dubov", 1),
        (["092 Swiss Lim"], "lim", 1),
        (["092 Limited open"], None, 0),
        (["092 Dubov or Burstein"], None, 1),
        (["092 Burstein", "192 FIDE_DUTCH"], "dutch", 0),
        (["192 FIDE_LIM"], "lim", 0),
        (["192 FIDE_DUTCH_2012"], "dutch-2012", 0),
        (["192 FIDE_DUTCH", "042 2026/01/31"], "dutch-2017", 1),
        (["192 FIDE_DUTCH_BAKU", "042 28. 07. 2005"], "dutch-2017", 1),
        (["192 FIDE_DUTCH", "042 2026/02/01"], "dutch", 0),
        (["192 FIDE_DUTCH", "042 10.09.13"], "dutch", 0),
        (["192 FIDE_DUTCH_2026", "042 2025/10/01"], "dutch-2026", 0),
    ],
)
def test_the_system_by_name_and_by_date(lines, system, notes):
    event = trf(*lines, *five())
    assert (event.system, len(event.notes)) == (system, notes)


def test_files_that_are_not_tournaments():
    for data in (b"", b"Name,Rating\nAnn,2000\n", b"PK\x03\x04\0\0", b"\x81\x8d\xff"):
        with pytest.raises(InputError):
            loads(data)
    with pytest.raises(LimitError):
        trf("XXR 1000", *five())


def test_real_files_load_with_their_stated_points(shared):
    paths = sorted((shared / "data" / "real-trf").glob("*.trf"))
    assert len(paths) >= 29
    for path in paths:
        event = read(path)
        text = files.decode(path.read_bytes())
        stated = {
            int(line[4:8]): Fraction(line[80:84]) for line in text.split("\n") if line[:4] == "001 "
        }
        assert len(event.players) == len(stated), path.name
        if "team" not in path.name:
            assert stated in (event.scores(), event.scores(event.rounds_paired + 1)), path.name


def test_a_note_has_its_code_and_first_line_and_names_the_other_lines():
    [note] = trf(*(player(number, rating="n/a") for number in (1, 2, 3))).notes
    assert (note.code, note.place.line) == ("trf-bad-rating", 1)
    assert note.endswith("read as no rating. The same applies to lines 2 and 3.")
