import pytest

from upfloat import InputError, LimitError, Player, loads_typed

RATED = [("Novak, Ana", 1850), ("Ben", None), ("Cara Müller", 1700)]


def listed(text, **options):
    return [(player.name, player.rating) for player in loads_typed(text, **options).players]


@pytest.mark.parametrize(
    "text",
    [
        "Novak, Ana, 1850\nBen\nCara Müller, 1700",
        '"Novak, Ana",1850\r\nBen,\r\n\r\n,\r\nCara Müller,1700\r\n',
        "“Novak, Ana”, 1850\rBen, unrated\rCara\xa0Mu\u0308ller, 1700",
        "Novak, Ana\t1850\nBen\t0\nCara Müller; 1700,0",
        "Novak, Ana, 1,850\nBen\nCara Müller;1.700",
        "1. Novak, Ana, 1850\n2) Ben\n#3 Cara Müller, 1700\n4.",
        '1 "Novak, Ana", 1850\n2 Ben\n3 Cara Müller, 1700',
        "1;Novak;Ana;1850\n2;Ben;;\n3;Cara Müller;;1700\n4;;;",
        "Novak, Ana 1850?\nBen\nCara Müller 1700*",
        "- Novak, Ana (1850)\n• Ben\n* Cara Müller 1700",
        "# who came\nPlayers:\nName\nNovak, Ana, 1850\nBen\nCara Müller, 1700\nTotal: 3",
        "Spring Chess Evening\n\nNovak, Ana, 1850\nBen\nCara Müller, 1700\nBYE",
        "Tuesday\n1. Novak, Ana, 1850\n2. Ben\n3. Cara Müller, 1700",
        "Name, Rating\nNovak, Ana, 1850\nBen\nCara Müller, 1700",
        "sep=;\nOur evening;;\nNo.;ELO;NAME\n1;1850;Novak, Ana\n2;-;Ben\n3;1.700E+03;Cara Müller",
        "First name,Last name,Rating (FIDE)\nAna,Novak,1850\nBen,,\n,Cara Müller,1700",
        "Name;Vorname;DWZ\nNovak;Ana;1850\nBen;;\nCara Müller;;1700",
        'Name,Note,Rating\n"Novak, Ana","late;\nphone",1850\nBen,a;b,\nCara Müller,,1700',
        "| Name | Rating |\n|---|---|\n| Novak, Ana | 1850 |\n| Ben | |\n| Cara Müller | 1700 |",
    ],
)
def test_every_spelling_gives_the_same_list(text):
    assert listed(text) == RATED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert listed("Novak, Ana, 1850\nBen\nCara Müller, 1700".encode(encoding)) == RATED


def test_another_encoding_is_named():
    assert listed("Иван".encode("cp1251"), encoding="cp1251")[0] == ("Иван", None)


@pytest.mark.parametrize(
    "names",
    [
        ["Player 1", "Player 100", "Player 1850"],
        ["Ana", "Child, Julia", "Li, Na", "Last, James"],
        ["Ana", "Tom Swiss", "Ben", "Cara", "Dev"],
        ["Eva List", "Ben Chess", "Cara", "Dev"],
        ["Ana", "Chess Club", "Cara", "Dev"],
        ["Kind, Jan", "Post, Tim", "Novak, Ad"],
        ["Li, Ben", "Young, Cat", "Player, Nat", "Novak, Pol"],
        ["Kit", "Elo", "Ad", "Ime"],
        ["NEW, TIM", "DU, NIL", "NOVAK, ANA", "LI, BEN"],
        ["4 Knights", "Ben", "Cara"],
        ["Kings Club", "Rooks Club", "Oak School", "Elm School"],
        ['Robert "Bobby" Lee', "O'Neil"],
    ],
)
def test_names_are_not_taken_for_something_else(names):
    assert listed("\n".join(names)) == [(name, None) for name in names]


@pytest.mark.parametrize(
    ("text", "rating", "told"),
    [
        ("Seed,Sprog,Rating\n1,Ana,900", 900, 'Name is read from "Sprog"'),
        ("Player,Child,Rating\n1,Ana,900", 900, 'not read: "Player"'),
        ("Board,Your name,Rating\n1,Ana,900", 900, 'not read: "Board"'),
        ("Class,Parent's name,Child's name\n5B,Eva,Ana", None, 'not read: "Parent\'s name"'),
        ("Name,Rapid rating,Standard rating\nAna,1500,1600", 1600, 'paired by "Standard rating".'),
        ("Name,Elo (blitz),Elo\nAna,1500,", None, 'paired by "Elo".'),
        ("Name,Rapid\nAna,1500", 1500, 'paired by "Rapid".'),
        ("Name;DWZ;Elo\nAna;1850;", 1850, 'by "Elo", or failing that by "DWZ"'),
        ("Name;DWZ;Elo\nAna;1700;1750", 1750, 'paired by "Elo"'),
        ("Ana\t2014", 2014, "taken for ratings, not for years of birth"),
        ("Ana\t2014\t900", 900, 'birth is read from column 2 ("2014")'),
        ("Boys:\nGirls:\nAna", None, 'line 2: "Girls:" is taken for a heading'),
        ("Name,Rating\nGirls:,\nAna,900", 900, '"Girls:" is taken for a heading'),
    ],
)
def test_the_choice_of_columns_and_lines(text, rating, told):
    assert listed(text) == [("Ana", rating)]
    assert told in " ".join(loads_typed(text).notes)


def test_only_a_table_has_footers():
    assert listed("Ana, 1500\nLate: Cara") == [("Ana", 1500), ("Late: Cara", None)]
    assert listed("Name,Rating\nAna,1500\nSource: our club,") == [("Ana", 1500)]


def test_a_heading_leaves_the_names_above_it():
    assert [name for name, _ in listed("Ana\nBen\nPlayers:\nCara")] == ["Ana", "Ben", "Cara"]


@pytest.mark.parametrize(
    "text",
    [
        "GM, Ana Novak, GER, 2500",
        "No.,,Name,FED,Rtg\n1,GM,Ana Novak,ger,2500",
    ],
)
def test_title_and_federation_without_headings(text):
    assert loads_typed(text).players == (Player(1, "Ana Novak", 2500, "GM", "GER"),)


def test_all_columns():
    text = (
        "Surname,Given name,Sex,Title,Fed,Club,FIDE-ID,Date of birth,Rating\n"
        "Novak,Ana,F,wfm,SLO,Kings,14600001.0,36964,2250"
    )
    assert loads_typed(text).players == (
        Player(1, "Novak, Ana", 2250, "WFM", "SLO", "Kings", "14600001", "2001-03-14", "w"),
    )


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Chess night\nAna\nBen", 'line 1: "Chess night" is taken for a title'),
        ("Oak Hill\n\nAna\nBen", '"Oak Hill" is taken for a name'),
        ("Ana, 18S0\nBen", 'not read: column 2 ("18S0")'),
        ("Ana Novak;Kings\nBen Lee;Rooks", 'not read: column 2 ("Kings")'),
        ("1850 Ana\n1700 Ben", "If they are ratings"),
        ("Oak Hill\nName\nAna", 'line 1: "Oak Hill" is taken for a title'),
        ("Class 5B\nAna\nBen", '"Class 5B" is taken for a name'),
        ("Ana\nTuesday 12 March\nBen", '"Tuesday 12 March" is taken for a name'),
        ("March 2026\nAna\nBen", '"March 2026" is taken for a name'),
        ("Ana Novak, Kings\nBen Li, Rooks", '"Ana Novak, Kings" is taken for one name'),
        ("Ana;Oak\nBen;Elm", '"Ana, Oak" is taken for one name'),
        ("Name,Fed\nAna,GER\nBen,Germany", 'line 3: The federation "Germany" is not a three'),
        ("Name,,Club\nAna,1500,Kings", 'not read: column 2 ("1500")'),
        ("Ana,1500\nName,Rating\nBen,1400", "all above it is left out"),
    ],
)
def test_a_guess_is_told(text, told):
    assert told in " ".join(loads_typed(text).notes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ana\nBen\n\nANA", 'line 4: "ANA" is also on line 1'),
        ("Name,Rating\nAna,18\u200d50", "The rating of Ana is"),
        ("Ana, 10450", 'The rating of Ana is "10450"'),
        ("Name;Rating\nAna;good", 'line 2: The rating of Ana is "good"'),
        ("Name,Club\nAna,Torre, Madrid", "line 2: There are more commas"),
        ("Name,Rating\n,1850", "line 2: There is no name"),
        ("Seed,Rating\n1,900\n2,800", "no column for the names"),
        ("Name,Rating,Name,Rating\nAna,1500,Cara,1300", "stand side by side"),
        ("Rating,Club\n1850,Kings", "no column for the names"),
        ("Team,Strength\nLions,1800\nTigers,1700", "choose a system for teams"),
        ('"Ana, 1850\n"Ben, 1700', "line 1: A quotation mark"),
        ("Ana, Ben, Cara, Dev", "all in one line"),
        ("Ana, Ben, 1-0", "This is a game"),
        ("012 Open\n001    1      Ana   0.0    1", "a whole tournament"),
        ("A\x1bna", "line 1: Name holds the control character"),
        ("\n\n", "no names"),
        (0, "no players"),
    ],
)
def test_errors(text, message):
    with pytest.raises(InputError, match=message):
        loads_typed(text)


@pytest.mark.parametrize("players", [10**9, "A" * 20_000, "\n" * 2_000_001], ids=type)
def test_limits(players):
    with pytest.raises(LimitError):
        loads_typed(players)


def test_a_bare_number():
    assert listed(3) == [("Player 1", None), ("Player 2", None), ("Player 3", None)]


@pytest.mark.parametrize(
    ("system", "order"),
    [
        ("simple", "Zoe Dev Ben Cy Al"),
        ("club", "Cy Dev Ben Zoe Al"),
        ("dutch", "Cy Ben Dev Al Zoe"),
    ],
)
def test_numbering(system, order):
    event = loads_typed("Zoe\nDev, 1500\nBen, 1500\nCy, 1600\nAl", system=system)
    assert [(p.id, p.name) for p in event.players] == list(enumerate(order.split(), 1))


def test_without_ratings_the_list_is_the_order():
    assert listed("Zoe\nAl", system="dutch") == [("Zoe", None), ("Al", None)]


def test_too_many_filled_lines_are_refused_before_any_is_read(monkeypatch):
    monkeypatch.setattr("upfloat.formats.typed.rows.MOST_FILLED_LINES", 2)
    assert listed("Ana\n;;\n\nBen") == [("Ana", None), ("Ben", None)]
    with pytest.raises(LimitError, match="More than 2 lines are filled"):
        listed("Ana\nAna\nBen")
