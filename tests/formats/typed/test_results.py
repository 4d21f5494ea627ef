import pytest

from upfloat import Bye, ByeKind, Game, InputError, Result, Round, loads_typed

PLAYERS = "Ana\nBen\nNovak, Cara\nJosé Díaz-Rey\nEli"


def first_round(text, players=PLAYERS):
    return loads_typed(players, text).round(1)


SPELLINGS = {
    Result.WHITE_WINS: ["1-0", "1:0", "1 – 0", "1—0", "1,0", "1.0-0.0", "'1-0", "WHITE", "Ana"],
    Result.BLACK_WINS: ["0-1", "0 : 1", "0,1", "0,0-1,0", "black", "ben"],
    Result.DRAW: ["Draw", "½-½", "1/2-1/2", "0.5-0.5", "0,5-0,5", "0,5:0,5", "=", "½", ".5, .5"],
    Result.WHITE_WINS_BY_FORFEIT: ["+-", "+/-", "+:-", "+ –", "1-0 (forfeit)", "1-0, forfeit"],
    Result.BLACK_WINS_BY_FORFEIT: ["-+", "-/+", "0F-1F"],
    Result.DOUBLE_FORFEIT: ["--", "-:-"],
    Result.BOTH_LOSE: ["0-0"],
    Result.PENDING: ["", "*", "?", "-", "___"],
}


@pytest.mark.parametrize(
    ("text", "result"), [(text, result) for result, texts in SPELLINGS.items() for text in texts]
)
def test_results(text, result):
    assert first_round(f"Ana, Ben, {text}") == Round([Game(1, 2, result)])


@pytest.mark.parametrize(
    "text",
    [
        "Novak, Cara, José Díaz-Rey, 0-1",
        '"Novak, Cara","José Díaz-Rey",0-1,,',
        "“NOVAK, CARA”; josé díaz-rey; 0-1",
        "Novak, Cara\tJosé Díaz-Rey\t0\t1",
        "Cara Novak - Jose Diaz Rey 0-1",
        "Cara Novak vs José Díaz-Rey: 0:1",
        "Cara Novak 0-1 José Díaz-Rey",
        "3. Novak, Cara, José Díaz-Rey, 0-1",
        "Board 3: Novak, Cara, José Díaz-Rey, 0-1",
        "Round 1: Novak, Cara, José Díaz-Rey, 0-1",
        "1;3;Novak, Cara;José Díaz-Rey;0-1",
        "Novak, Cara, José Díaz-Rey, 0-1, 2026-03-01",
        "Novak, Cara, José Díaz-Rey, 0-1, late (again)",
        "Spring 2026\n== Round 1 (3 March) ==\nNovak, Cara, José Díaz-Rey, 0-1",
        "White, Black, Result\nNovak, Cara, José Díaz-Rey, 0-1",
        "Our games\nBd;Result;Black;White;Room\n1;0-1;José Díaz-Rey;Novak, Cara;4\n2;;;;",
        "Player 1;Player 2;Winner\nNovak, Cara;José Díaz-Rey;José Díaz-Rey",
    ],
)
def test_layouts(text):
    assert first_round(text) == Round([Game(3, 4, Result.BLACK_WINS)])


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Novak, Cara, bye", ByeKind.PAIRING_ALLOCATED),
        ("Novak, Cara, BYE, 1-0", ByeKind.PAIRING_ALLOCATED),
        ("Bye: Cara Novak", ByeKind.PAIRING_ALLOCATED),
        ("Novak, Cara;;half bye", ByeKind.HALF_POINT),
        ("Novak, Cara, bye, 0,5", ByeKind.HALF_POINT),
        ("Novak, Cara, bye, half point", ByeKind.HALF_POINT),
        ("Novak, Cara, bye (half)", ByeKind.HALF_POINT),
        ("Novak, Cara, bye, no points", ByeKind.ZERO_POINT),
        ("Novak, Cara, bye # came late", ByeKind.PAIRING_ALLOCATED),
        ("Novak, Cara, absent, ill", ByeKind.ZERO_POINT),
        ("White;Black;Result;Note\nNovak, Cara;;bye;half point", ByeKind.HALF_POINT),
        ("Novak, Cara, full bye", ByeKind.FULL_POINT),
        ("Novak, Cara, absent", ByeKind.ZERO_POINT),
    ],
)
def test_byes(text, kind):
    assert first_round(text) == Round([], [Bye(3, kind)])


@pytest.mark.parametrize("remark", ["no show", "walkover", "by default", "w/o"])
@pytest.mark.parametrize(
    "form",
    [
        "Ana, Ben, 0-1, {}",
        "Ana, Ben, -+ ({})",
        "Ana, Ben, 0-1 # {}",
        "White,Black,Result,Remarks\nAna,Ben,0-1,{}",
    ],
)
def test_a_remark_makes_a_forfeit(form, remark):
    assert first_round(form.format(remark)).games == (Game(1, 2, Result.BLACK_WINS_BY_FORFEIT),)


@pytest.mark.parametrize(
    "text", ["Ben won", "Ana lost", "0-1 # Ana, late", "0-1 (time)", "0-1, time forfeit"]
)
def test_a_win_with_more_words(text):
    assert first_round(f"Ana, Ben, {text}").games == (Game(1, 2, Result.BLACK_WINS),)


def test_each_remark_is_told_once_up_to_a_limit():
    lines = [f"Player {n}, Player {n + 8}, 1-0, room {max(n, 2)}" for n in range(1, 9)]
    notes = loads_typed(16, "\n".join(lines), system="simple").notes
    assert notes[1] == 'Results, line 3: The remark "room 3" is left out.'
    assert notes[5:] == ("... and 2 more like it.",)


def test_a_game_of_white_and_black_is_not_a_header():
    with pytest.raises(InputError, match='nearest name is "Tom White"'):
        first_round("White, Black, 1-0", "Tom White\nAna Black")


def test_a_name_within_another():
    players = "Lee\nAna\nLee, Ana\nAna, Lee"
    assert first_round("Lee, Ana, 1-0", players).games == (Game(1, 2, Result.WHITE_WINS),)
    assert first_round("Lee, Ana, bye", players).byes[0].player == 3
    assert first_round('"Lee, Ana", Lee, 1-0', players).games[0][:2] == (3, 1)
    with pytest.raises(InputError, match="two ways"):
        first_round("Lee, Ana, Lee, 1-0", players)


def test_numbered_players_are_not_a_header():
    assert first_round("Player 1, Player 2,", 2).games == (Game(1, 2),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ana, Ben, 1-0\n\nEli, Bem, 1-0", 'line 3: "Bem" is not .* nearest name is "Ben"'),
        ("Anna - Ben 1-0", '"Anna" is not .* nearest name is "Ana"'),
        ("Ana, Novak, Kara, draw", '"Novak, Kara" is not .* "Novak, Cara"'),
        ("Ana Benn 1-0", '"Benn" is not .* "Ben"'),
        ("Ana - Ben 2-0", '"2-0" is the score of a match'),
        ("Ana, Cara", '"Cara" is not .* "Novak, Cara"'),
        ("Elli, bye", '"Elli" is not .* "Eli"'),
        ("Anna, Benn, 1\nEli, bye", 'line 1: "Anna" is not'),
        ("Anna, Benn", 'line 1: "Anna" is not'),
        ("Ana, ana, 1-0", "line 1: The same player is on both sides"),
        ("Ana, Ben, 2-0", '"2-0" is the score of a match'),
        ("Ana, Ben, 1, 2", '"1, 2" is not a result'),
        ("Ana, Ben, 1-1", '"1-1" is the score of a match'),
        ("Ana, Ben, Eli", '"Eli" is not a result'),
        ("Ana, Ben, 1-0, Eli", '"1-0, Eli" is not a result'),
        ("Ana, Ben, 1-0, 0-1", "is not a result"),
        ("Ana, Ben, draw, no show", "is not a result"),
        ("Ana, Ben, 1-0, maybe a walkover", "is not a result"),
        ("Ana, Ben won", "not clear who won"),
        ("Ana, bye, draw", 'not clear what "bye, draw" is worth'),
        ("Ana, bye, requested", 'not clear what "bye, requested" is worth'),
        ("Ana, absent, half point", "not clear what"),
        ("1-0, Ben, Ana", "The result comes first"),
        ("Ana, 1-0", "is not a game or a bye"),
        ("Ana, Ben, 1-0\nsee you soon", "line 2: .* is not a game or a bye"),
        ("Ana, Ben, Jan-00", "turned it into a date"),
        ("Ana, Ben, 02-Jan", "turned it into a date"),
        ("Ana, Ben, 01:00", "turned it into a date"),
        ("Round,White,Black,Result\nx,Ana,Ben,1-0", 'line 2: The round is "x"'),
        ("Round 0\nAna, Ben, 1-0", "no round 0"),
        ("Round 1000\nAna, Ben, 1-0", "The limit is 999"),
        ("Ana, Ben, draw\nAna, advances", "line 2: Only in a knockout"),
        ("Zed, Ana, 1-0\n" * 5000, "over 100 problems"),
    ],
    ids=lambda text: text[:30],
)
def test_errors(text, message):
    with pytest.raises(InputError, match=message):
        first_round(text)
