"""Lists of teams and their rosters."""

import pytest

from tests.formats.typed.test_spreadsheet import xlsx
from upfloat import InputError, loads_typed

ROSTERS = {"Lions": ["Ana", "Ben", "Cara"], "Tigers": ["Dev", "Eli", "Fay"]}


def read(teams, results="", **options):
    return loads_typed(teams, results, **{"system": "swiss-team"} | options)


def rosters(event):
    return {team.name: [event.player(it).name for it in team.players] for team in event.teams}


def refusal(*lists, **options):
    with pytest.raises(InputError) as caught:
        read(*lists, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "names",
    [
        ["Zebras", "Lions", "Tigers"],
        ["Leeds Chess Club", "King's School", "Lions", "Tigers"],
        ["1. FC Köln", "64 Squares", "Munich 1860", "Schalke 04"],
        ["Leeds 1", "Leeds 2", "York 1", "York 2"],
        ["Team A", "Team B"],
        ["Staff", "School", "Old Boys"],
        ["Kings, Leeds", "Lions", "Tigers"],
    ],
)
def test_an_unrated_list_keeps_its_names_and_its_order(names):
    event = read("\n".join(names))
    assert [(team.id, team.name) for team in event.teams] == list(enumerate(names, 1))
    assert (event.players, event.team_rules.boards) == ((), 4)


@pytest.mark.parametrize(
    "text",
    [
        "Lions, 9800\nTigers, 10450",
        "Lions, 9,800\nTigers, 10,450",
        "Lions;9.800\nTigers;10 450",
        "Lions, 9.800E+03\nTigers, 1.0450E+04",
        "Lions 9800\nTigers 10450",
        "1. Lions (9800)\n2. Tigers (10449.6)",
        "Schools League 2026\n\n- Lions, 9800\n- Tigers, 10450",
        "Team,Rating\nLions,9800\nTigers,10,450\nTotal,20250",
        "No;Name;Total rating\n1;Lions;9800\n2;Tigers;10450",
        "Team name,Captain name,Strength\nLions,Ana,9800\nTigers,Dev,10450",
        "Team,Name,Elo\n1,Lions,9800\n2,Tigers,10450",
        "Rating\tCountry\n9800\tLions\n10450\tTigers",
    ],
)
def test_strengths_seed_the_teams(text):
    event = read(text)
    assert [(it.id, it.name, it.strength) for it in event.teams] == [
        (1, "Tigers", 10450),
        (2, "Lions", 9800),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Team,Name\nLions,Ana\nTigers,Dev\nlions,Ben\nLions,Cara\nTigers,Eli\nTigers,Fay",
        "Team,Player\nLions,Ana\n,Ben\n,Cara\nTigers,Dev\n,Eli\n,Fay",
        "Team,Player\nLions,\n,Ana\n,Ben\n,Cara\nTigers,\n,Dev\n,Eli\n,Fay",
        "Name,Board,Team\nCara,R,Lions\nBen,2,Lions\nAna,1,Lions\nFay,,Tigers\nDev,1,Tigers\n"
        "Eli,Board 2,Tigers",
        "Mannschaft;Brett;Spieler\nLions;1;Ana\n;2;Ben\n;Ersatz;Cara\nTigers;1;Dev\n;2;Eli\n"
        ";3;Fay\n;4;",
        "Équipe;Joueur\nLions;Ana\n;Ben\n;Cara\nTigers;Dev\n;Eli\n;Fay",
        "Name,School\nAna,Lions\nBen,Lions\nCara,Lions\nDev,Tigers\nEli,Tigers\nFay,Tigers",
        "Team,Board 1,Board 2,Reserve\nLions,Ana,Ben,Cara\nTigers,Dev,Eli,Fay",
        "Name,Rating\nLions:\nAna,\nBen,\nCara,\nTigers:\nDev,\nEli,\nFay,",
        "Lions:\nAna\nBen\nReserves:\nCara\n\nTigers:\nDev\nEli\nFay (reserve)",
        "Autumn night\nTeam: Lions\nAna\nBen\nCara\nTeam: Tigers\nDev\nEli\nFay",
        "Lions\n  Ana\n  Ben\n  Cara\nTigers\n\tDev\n\tEli\n\tFay",
        "Schools League\nLions\n1. Ana\n2. Ben\n3. Cara\nTigers\n1. Dev\n2. Eli\n3. Fay",
        "1. Lions\n- Ana\n- Ben\n- Cara\n2. Tigers\n- Dev\n- Eli\n- Fay",
        "Lions,\n,Ana\n,Ben\n,Cara\nTigers,\n,Dev\n,Eli\n,Fay",
        "Lions\nAna 1900\nBen 1800\nCara 1700\n\nTigers\nDev, 1600\nEli, 1500\nFay, 1400",
        "Lions: Ana, Ben, Cara\nTigers: Dev, Eli, Fay",
        xlsx(Teams=[["Lions"], ["", "Ana"], ["", "Ben"], ["", "Cara"], ["Tigers"], ["", "Dev"],
                    ["", "Eli"], ["", "Fay"]]),
    ],
    ids=lambda text: text[:30] if isinstance(text, str) else "xlsx",
)  # fmt: skip
def test_rosters(text):
    assert rosters(read(text)) == ROSTERS


def test_one_workbook_holds_both_lists():
    book = xlsx(
        Matches=[["Home", "Away", "Score", ""], ["Lions", "Tigers", 0.5, 1.5]],
        Teams=[["Team", "Name"], ["Lions", "Ana"], ["", "Ben"], ["Tigers", "Dev"], ["", "Eli"]],
    )
    assert read(book, book).team_scores() == {1: (0, 0.5), 2: (2, 1.5)}


def test_rated_rosters_are_seeded_by_the_best_line_up():
    text = "Lions:\nAna 2000\nBen 1500\nCara 1500\nTigers:\nDev, 1800\nEli, 1800\nFay, 1000"
    assert [team.name for team in read(text, boards=3).teams] == ["Lions", "Tigers"]
    event = read(text, boards=2)
    assert [(team.name, team.players) for team in event.teams] == [
        ("Tigers", (1, 2, 3)),
        ("Lions", (4, 5, 6)),
    ]
    assert event.player(4).rating == 2000


def test_reserves_are_no_boards():
    event = read("Team,Board 1,Board 2,Reserve\nLions,Ana,Ben,Cara\nTigers,Dev,Eli,Fay")
    assert event.team_rules.boards == 2
    assert "2 boards, as the rosters suggest" in event.notes[0]


def test_below_a_header_nothing_is_a_title():
    assert list(rosters(read("Team\nCup Holders\nLions"))) == ["Cup Holders", "Lions"]


def test_a_number_of_teams():
    event = read(4, "Team 1, Team 2, 3-1\nTeam 3, Team 4,")
    assert [team.name for team in event.teams] == ["Team 1", "Team 2", "Team 3", "Team 4"]
    assert len(event.round(1).matches) == 2


def test_blocks_are_not_guessed_to_be_rosters():
    event = read("Lions\nAna\nBen\n\nTigers\nDev\nEli")
    assert len(event.teams) == 6
    assert 'put a colon after each team\'s name, as in "Lions:"' in event.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Lions:\nAna\nBen\nTigers:\nana", "line 5: ana is in both Lions and Tigers: see line 2"),
        ("Team,Name\nLions,Ana\nLions,Ana", "line 3: Ana is twice in Lions"),
        ("Lions\nTigers\nLIONS", 'line 3: "LIONS" is also on line 1'),
        ("Team,Name\nLions,Ana\nLions,Ben\n,Cara", "line 4: Cara has no team"),
        ("Team,Board,Name\nLions,1,Ana\n,2,Ben\n,1,Dev", "Board 1 of Lions is also on line 2"),
        ("Team,Board,Name\nLions,top,Ana", 'The board of Ana is "top"'),
        ("Ana, Lions\nBen, Lions\nDev, Tigers\nEli, Tigers", "not clear which of these is the"),
        ("Lions, Ana, Ben\nTigers, Dev, Eli", "not clear which of these is the team"),
        ("Lions\tAna\n\tBen\n\tCara\nTigers\tDev\n\tEli\n\tFay", "not clear which of these"),
        ("Surname,First name\nNovak,Ana", "no column for the teams"),
        ("Team,Rating\nLions,strong", 'The strength of Lions is "strong"'),
        ("Lions, 12345678\nTigers, 1", 'The strength of Lions is "12345678"'),
        ("Lions, Tigers, 2.5-1.5", "This is a match, not a team"),
        ("# nobody yet", "There are no teams"),
        (0, "There are no teams"),
    ],
)
def test_refusals(text, message):
    assert message in refusal(text)


def test_a_team_column_in_an_individual_event():
    text = "Name,Rating,Team\nAna,1500,Lions\nBen,1900,Tigers\nCara,1700,lions\nDev,1600,"
    event = read(text, "Ana, Ben, 1-0", system="dutch")
    assert event.team_rules is None
    assert rosters(event) == {"Lions": ["Ana", "Cara"], "Tigers": ["Ben"]}
    assert [player.club for player in event.players] == ["Tigers", "lions", "", "Lions"]
    assert read(text.replace("Team", "Club"), system="dutch").teams == ()


def test_merged_cells_in_an_individual_event():
    event = read("Team,Name\nLions,Ana\n,Ben\n,Cara\nTigers,Dev\n,Eli\n,Fay", system="club")
    assert rosters(event) == ROSTERS
    assert "taken to be in the one above" in event.notes[0]
