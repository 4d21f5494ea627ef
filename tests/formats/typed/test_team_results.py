"""Results by match and by board."""

from fractions import Fraction
from random import Random

import pytest

import upfloat
from tests.formats.typed.test_teams import read, refusal
from upfloat import Bye, ByeKind, Game, Match, Result
from upfloat.reports.typed import as_typed

TEAMS = "Lions\nTigers\nOtters\nHerons"
ROSTERS = "Lions: Ana, Ben, Cara, Dev, Eli\nTigers: Fay, Gus, Hana, Ivo\nOtters: Jo, Kai, Lena, Mo"
GAMES = "Ana, Fay, 1-0\nGus, Ben, draw\nCara, Hana, 0-1\nIvo, Dev, 0-1\n"
SCORE = Fraction(5, 2), Fraction(3, 2)


def notes(event):
    return "\n".join(event.notes)


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"Lions, Tigers, {score}"
            for score in [
                "2.5-1.5",
                "2½-1½",
                "2,5:1,5",
                "2,5-1,5",
                "2.5 – 1.5",
                "2 1/2 - 1 1/2",
                "2 ½ : 1 ½",
                "2.5, 1.5",
                "2,5,1,5",
                "2.50-1.50",
                '"2,5","1,5"',
                "2.5 to 1.5",
                "(2.5-1.5)",
                "2.5-1.5 # late",
            ]
        ),
        "Lions;Tigers;2,5;1,5",
        "Lions, Tigers, 2=-1=",
        "Away,Home,Result\nLions,Tigers,2.5-1.5",
        "Lions\t2,5\t:\t1,5\tTigers",
        "Lions - Tigers 2,5-1,5",
        "lions v TIGERS: 2½–1½",
        "Lions 2.5 - 1.5 Tigers",
        "Lions 2.5, Tigers 1.5",
        "Lions, 2,5, Tigers, 1,5",
        "1. Lions, Tigers, 2.5-1.5",
        "Match 1: Lions - Tigers 2.5-1.5",
        "Schools League\nRound 1: Lions, Tigers, 2.5-1.5",
        "Round,Home,Away,Result\n1,Lions,Tigers,2,5-1,5",
        "Away team,Away score,Home team,Home score\nTigers,1.5,Lions,2.5",
        "Team 1,Score 1,Score 2,Team 2\nLions,2.5,1.5,Tigers",
        "Team,Score,Team,Score\nLions,2.5,Tigers,1.5",
        "Team A,Team B,Winner,Score A,Score B\nLions,Tigers,Lions,2.5,1.5",
        "No,Team,Pts,Res.,:,Res.,Pts,Team\n1,Lions,4,2½,:,1½,6,Tigers",
        "Heim;Gast;Ergebnis;;\nLions;Tigers;2,5;:;1,5",
        "White,Pts,Result,Pts,Black\nLions,4,2.5-1.5,2,Tigers",
        "Home,Points,Away,Points\nLions,2.5,Tigers,1.5",
    ],
)
def test_spellings_of_a_score(text):
    event = read(TEAMS, text)
    assert event.round(1).matches == (Match(1, 2, SCORE),)
    assert event.team_rules.boards == 4


@pytest.mark.parametrize(
    ("text", "score", "forfeit"),
    [
        ("4, 0", (4, 0), None),
        ("0,5-3,5", (0.5, 3.5), None),
        ("½-3½", (0.5, 3.5), None),
        ("2,0:2,0", (2, 2), None),
        ("draw", (2, 2), None),
        ("", None, None),
        ("+-", None, "+-"),
        ("-, +", None, "-+"),
        ("--", None, "--"),
        ("4-0 forfeit", None, "+-"),
        ("0:4 (w/o)", None, "-+"),
        ("4F-0F", None, "+-"),
        ("1-0 forfeit", None, "+-"),
        ("3-0, by default", (3, 0), "+-"),
    ],
)
def test_other_results(text, score, forfeit):
    match = read(TEAMS, f"Lions, Tigers, {text}", boards=4).round(1).matches[0]
    assert (match.score, match.forfeit) == (score, forfeit)


def test_a_forfeit_beside_columns_of_points():
    text = "Home,Away,Home score,Away score,Result\nLions,Tigers,4,0,forfeit"
    assert read(TEAMS, text).round(1).matches == (Match(1, 2, None, "+-"),)


def test_names_that_end_in_numbers():
    teams = "Leeds\nLeeds 2\nYork\nYork 2"
    event = read(teams, "2, Leeds, York, 3-1\nLeeds 2, York 2,\nRound 2\nLeeds, 2, York 2, 2")
    assert event.round(1).matches == (Match(1, 3, (3, 1)), Match(2, 4))
    assert event.round(2).matches == (Match(1, 4, (2, 2)),)


def test_byes_late_entries_and_withdrawals():
    event = read(
        f"{TEAMS}\nLate",
        "Lions, Tigers, 3-1\nOtters, bye\nHerons, half bye\n"
        "Round 2\nLate, Lions, 2-2\nTigers, full bye\nOtters, absent\nHerons, withdrawn",
    )
    assert event.round(1).team_byes == (Bye(3, "pairing-allocated"), Bye(4, "half-point"))
    assert event.team_scores() == {1: (3, 5), 2: (2, 5), 3: (1, 2), 4: (1, 2), 5: (1, 2)}
    assert [team.last_round for team in event.teams] == [None, None, None, 1, None]


def test_a_round_robin_takes_a_postponed_match_at_any_point():
    text = "Lions, Herons, 3-1\nHerons, Otters, 2-2\nLions, Tigers, 4-0\nTigers, Otters, 1-3"
    event = read(TEAMS, text, system="team-round-robin", cycles=2)
    assert set(event.round(1).matches) == {Match(1, 4, (3, 1)), Match(2, 3, (1, 3))}
    assert (event.total_rounds, len(event.teams)) == (6, 4)


@pytest.mark.parametrize(
    "text",
    [
        GAMES,
        f"Lions, Tigers,\n{GAMES}",
        "Home,Home player,Result,Away player,Away\nLions,Ana,1-0,Fay,Tigers\n,Ben,=,Gus,\n"
        ",Cara,0-1,Hana,\n,Dev,1-0,Ivo,",
        f"Lions, Tigers, 2.5-1.5\n{GAMES}",
        f"{GAMES}Tigers, Lions, 1½-2½",
        f"Round 1\nLions, Tigers, 2.5-1.5\nRound 1\n{GAMES}",
        "Ana, Fay, 1-0\nBen, Gus, draw\nCara, Hana, 0-1\nDev, Ivo, 1-0",
        "Gus, Ben, draw\nIvo, Dev, 0-1\nAna, Fay, 1-0\nCara, Hana, 0-1",
        "Round,Board,White,Black,Result\n1,1.2,Gus,Ben,=\n1,1.1,Ana,Fay,1\n1,1.3,Cara,Hana,0\n"
        "1,1.4,Ivo,Dev,0",
    ],
)
def test_results_by_board(text):
    event = read(ROSTERS, text)
    assert event.round(1).matches == (Match(1, 2, None, None, (1, 2, 3, 4), (6, 7, 8, 9)),)
    assert event.round(1).games == (
        Game(1, 6, "1-0"),
        Game(7, 2, "1/2-1/2"),
        Game(3, 8, "0-1"),
        Game(9, 4, "0-1"),
    )
    assert event.team_scores()[1] == (2, 2.5)


@pytest.mark.parametrize(
    "line", ["Ana, nobody, +-", "Ana, -, +-", "Ana, bye", "empty, Ana, 0-1", "Ana, NN, 1-0"]
)
def test_an_empty_board(line):
    event = read(ROSTERS, GAMES.replace("Ana, Fay, 1-0", line))
    assert event.round(1).matches == (Match(1, 2, None, None, (1, 2, 3, 4), (None, 7, 8, 9)),)
    assert event.round(1).byes == (Bye(1, ByeKind.FULL_POINT),)
    assert event.team_scores()[1] == (2, 2.5)


def test_a_board_that_both_teams_left_empty():
    text = "Lions, Tigers, 1.5-1.5\n1. Ana, Fay, 1-0\n3. Cara, Hana, 0-1\n4. Ivo, Dev, draw"
    assert read(ROSTERS, text, boards=4).round(1).matches[0].white_lineup == (1, None, 3, 4)


def test_a_score_stands_while_a_board_is_open():
    event = read(ROSTERS, "Lions, Tigers, 2.5-1.5\n" + GAMES.replace("draw", ""))
    assert event.round(1).matches[0].score == SCORE
    assert event.round(1).games[1].result is Result.PENDING


def test_other_colours_on_the_boards():
    text = "Ana, Fay, 1-0\nGus, Ben, draw\nHana, Cara, 0-1\nDev, Ivo, 0-1"
    assert read(ROSTERS, text).team_rules.colours == "WBBW"


def test_a_player_withdraws():
    event = read(ROSTERS, f"{GAMES}Ana, withdrawn")
    assert (event.player(1).last_round, event.team(1).last_round) == (1, None)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Lions, Tigers, 1-0", "line 1: In round 1, Lions against Tigers is given as 1-0, but a"),
        ("Lions, Tigers, 3-1\nOtters, Lions, 0-0", "If neither team came, write --"),
        (
            "Ben, Fay, 1-0\nGus, Ana, draw\nCara, Hana, 0-1\nIvo, Eli, 0-1",
            "Round 1: the line-up of Lions (1) is out of roster order, with Ben (2) above Ana (1)",
        ),
        (GAMES, "Round 1 is lines 1-4"),
        ("Black,White,Result\nLions,Tigers,3-1", "with White's points first"),
        (f"Tigers, Lions,\n{GAMES}", "has Lions as White on board 1"),
        (
            "Lions, Tigers, 3-1",
            ("These have no match or bye in round 1, and so get no points for it: Otters."),
        ),
        ("Lions, Tigers, 3-1\nLions, Tigers, 3-1", "Both matches count"),
    ],
)
def test_doubts(text, note):
    assert note in notes(read(ROSTERS, text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            f"Round 2\nLions, Tigers, 3-1\n{GAMES}",
            (
                "line 2: In round 2, Lions against Tigers is given as 3-1, but its boards (lines "
                "3-6) add up to 2.5-1.5."
            ),
        ),
        (f"Lions, Tigers, +-\n{GAMES}", "is given as forfeited, but its boards (lines 2-5)"),
        (f"{GAMES}Ana, Jo, 1-0", "line 5: In round 2, Lions against Otters has 1 game (line 5)"),
        (
            "Lions, Tigers, 3-1\nLions, Otters, 2-2\nTigers, Otters, 3-2",
            "is impossible on 4 boards",
        ),
        ("Ana, Ben, 1-0", "Ana and Ben both play for Lions"),
        ("Ana, Tigers, 1-0", "This names a team and a player"),
        ("Ana, Fey, 1-0", '"Fey" is not in the list of players. The nearest name is "Fay"'),
        ("Lions - Tigres 3-1", '"Tigres" is not in the list of teams. The nearest name is "Tig'),
        ("Loins, Tigres, 3-1", '"Loins" is not in the list of teams'),
        ("Lions, Lions, 2-2", "on both sides"),
        ("Lions, Tigers, Lions", "is not"),
        ("Lions, Tigers, won", '"won" is not the score of a match'),
        ("Lions;Tigers;2,5", '"2,5" is not the score of a match'),
        ("Lions, Tigers, 3,5,5", "is not the score of a match"),
        ("Lions, Tigers, 2.5-1.5 forfeit", "is not the score of a match"),
        ("Lions, Tigers, 01-Mar", "turned it into a date"),
        ("Lions, Tigers, 03:01", "turned it into a date"),
        ("Lions, Tigers, 2026-02-02", "turned it into a date"),
        ("Lions, Tigers, #REF!, 1.5", "is not the score of a match"),
        ("Lions, bye, 4-0", "It is not clear what"),
        ("Ana, half bye", "Ana is a player, and this is for a team"),
        ("Ana, bye\nAna, Fay, 1-0", "has Ana on two boards (lines 1-2)"),
        ("Ana, bye", "This board is in no match of Lions"),
        (GAMES.replace("Fay, 1-0", "nobody, draw"), "can only lose on a board"),
    ],
)
def test_refusals(text, message):
    assert message in refusal(ROSTERS, text)


def test_match_scores_make_a_team_event_where_no_system_is_given():
    event = read(TEAMS, "Lions, Tigers, 2.5-1.5\nOtters, Herons, 4-0", system=None)
    assert (event.system, event.team_scores()[3]) == ("swiss-team", (2, 4))
    assert "so this is a team event" in notes(event)
    assert "list of teams" in refusal(TEAMS, "Lions, Tigers, 3-1\nOtter, Herons, 2-2", system=None)
    assert "a system for players" in refusal(TEAMS, "Lions, Tigers, 3-1", system="round-robin")


@pytest.mark.parametrize(
    "text", ["Ana, Ben, 2-0", "Ana, Ben, 1-1", "Ana, Ben, 1-0\nAna, Ben, 10-1"]
)
def test_a_slip_makes_no_team_event(text):
    assert "line" in refusal("Ana\nBen", text, system=None)


@pytest.mark.parametrize("seed", range(5))
def test_what_is_printed_can_be_filled_in_and_read_back(seed):
    """Some matches by score and some by board, against a tally kept here."""
    random = Random(seed)
    names = ["Kings, Leeds", "1. FC Köln", "York", "York 2", 'The "Rooks"']
    teams = "Team;Name\n" + "".join(
        '"{}";P{}{}\n'.format(name.replace('"', '""'), "abcde"[team], board)
        for team, name in enumerate(names)
        for board in range(4)
    )
    results, points = "", dict.fromkeys(range(1, 6), 0)
    for _ in range(5):
        event = read(teams, results, system="team-round-robin", boards=3)
        pairing = upfloat.pair(event)
        lines = as_typed(event, pairing).splitlines()
        for at, match in enumerate(pairing.boards, 2):
            won = [random.choice((0, 0.5, 1)) for _ in range(3)]
            points[match.white] += sum(won)
            points[match.black] += 3 - sum(won)
            by_board = random.random() < 0.5
            if not by_board or random.random() < 0.5:
                lines[at] += f"{sum(won)}-{3 - sum(won)}"
            for board, own in enumerate(won if by_board else ()):
                sides = [(match.white, own), (match.black, 1 - own)][:: (-1) ** board]
                players = [f"P{'abcde'[team - 1]}{board}" for team, _ in sides]
                lines[at] += f"\n{players[0]}, {players[1]}, {sides[0][1]}-{sides[1][1]}"
        results += "\n".join(lines)
    event = read(teams, results, system="team-round-robin")
    assert {team: both[1] for team, both in event.team_scores().items()} == points
