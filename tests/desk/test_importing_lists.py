"""Importing an entry list, and a newer copy of it, into an event."""

import random

import pytest

from tests.desk_events import Arbiter, FideArbiter
from upfloat import ByeKind
from upfloat.desk.errors import FideModeError
from upfloat.desk.lists.comparing import ListComparison
from upfloat.desk.lists.listed import ListedEntry, entries_of, sections_in_order
from upfloat.desk.rating import ratings
from upfloat.desk.setup import from_list, new_event
from upfloat.desk.storage.desk_edits import edits_of
from upfloat.errors import InputError
from upfloat.formats.typed.entries import open_table, read_entries
from upfloat.formats.typed.rows import Source
from upfloat.model.system import system_named

LIST = """\
Name;FIDE ID;Rating;Club;Section;Byes
Adler, Zeno;25100111;1900;Harbour;Open;
Zobel, Yara;25100222;1800;Elm;Open;
Moser, Xaver;;1700;Elm;Open;3
Müller, Wim;;1600;Harbour;Open;
Varma, Anil;;1300;Oak;U1400;
Ito, Flo;;1200;Oak;U1400;
Lee, Ann;;1100;Elm;U1400;
Chen, Bo;;1000;Elm;U1400;
"""
ROSTERS = "Team;Name;Rating\n" + "".join(
    f"{team};{name};{2000 - 10 * len(name)}\n"
    for team, names in {
        "Lions": "Ana Benedikt",
        "Tigers": "Cara Devendra",
        "Owls": "Eli Francesca",
        "Bears": "Gus Henrietta",
    }.items()
    for name in names.split()
)


def entries(text, for_teams=False):
    return tuple(entries_of(read_entries(open_table(Source("list", text), for_teams)).check()))


class Importer(Arbiter):
    """Imports a list as the page does: with the proposals that the history leads to."""

    def compare(self, text, **answers):
        event = self.file.state().event
        listed = entries(text, bool(self.section.tournament.team_rules))
        return listed, ListComparison(
            event, event.sections[0], listed, answers, edits_of(self.file)
        )

    def proposals(self, text):
        _listed, comparison = self.compare(text)
        return {
            (
                change.entered.entry.label
                if change.entered
                else comparison.entries[change.row].label,
                change.kind if change.kind != "detail" else change.detail,
            ): change.is_accepted if change.is_possible else None
            for change in comparison.changes
        }

    def load(self, text, accept_all=False, answers=None, **more):
        listed, comparison = self.compare(text, **answers or {})
        given = comparison.all_answers()
        if accept_all:
            given |= {change.key: "yes" for change in comparison.changes}
        return self("import-list", entries=listed, answers=given, **more)

    def names(self):
        return {
            section.name: [player.name for player in section.tournament.players]
            for section in self.file.state().event.sections
        }

    def find(self, name):
        [found] = [
            (section, player)
            for section in self.file.state().event.sections
            for player in section.tournament.players
            if player.name == name
        ]
        return found


def started(folder, text=LIST, system="dutch", rounds=3, preset="club"):
    def like(count):
        return new_event.tournament_from_list(
            str(count), preset, system=system, rounds=rounds, boards=2
        )

    sections, _notes = from_list.sections_from(entries(text, system_named(system).for_teams), like)
    return Importer(folder.open(new_event.start_sections(folder, sections, "Test", preset, "Ann")))


@pytest.fixture
def desk(folder):
    return started(folder)


@pytest.mark.parametrize(
    "names",
    [
        ["K-1", "K-3", "K-8", "K-12"],
        ["Open", "U1800", "U1400", "Under 900"],
        ["U8", "U10", "U14"],
        ["Group A", "Group B", "Group C"],
    ],
)
def test_sections_come_in_the_order_that_an_organiser_would_give(names):
    listed = [ListedEntry(name="Ann", section=name) for name in reversed(names)]
    assert sections_in_order(listed) == names


def test_the_same_list_again_changes_nothing(desk):
    assert desk.proposals(LIST) == {}
    assert desk.load(LIST).entry is None


def test_a_newer_copy_is_one_action_that_can_be_undone(desk):
    before = desk.file.state().event
    newer = (
        LIST.replace("Adler, Zeno", "Adeler, Zeno")
        .replace("1800;Elm", "1950;Elm")
        .replace("1600;Harbour;Open;", "1600;Harbour;U1400;2")
        .replace("Chen, Bo;;1000;Elm;U1400;", "Roy, Kit;;900;Oak;U1000;\nSato, Jun;;800;Oak;U1000;")
    )
    applied = desk.load(newer)
    assert (
        applied.entry.summary
        == "A list has been imported: 2 new, 3 changed, 1 removed or withdrawn."
    )
    assert desk.names() == {
        "Open": ["Zobel, Yara", "Adeler, Zeno", "Moser, Xaver"],
        "U1400": ["Müller, Wim", "Varma, Anil", "Ito, Flo", "Lee, Ann"],
        "U1000": ["Roy, Kit", "Sato, Jun"],
    }
    section, moved = desk.find("Müller, Wim")
    assert section.tournament.round(2).byes == ((moved.id, ByeKind.HALF_POINT),)
    assert desk.proposals(newer) == {}

    desk.file.undo(applied.entry.revision, who="Ann")
    after = desk.file.state().event
    assert [own.tournament for own in after.sections] == [own.tournament for own in before.sections]
    assert all(desk.proposals(newer).values())


def test_a_name_is_known_in_any_order_case_and_accents(desk):
    newer = LIST.replace("Müller, Wim", "WIM MULLER").replace("Ito, Flo", "Flo Ito")
    assert desk.proposals(newer) == {("Müller, Wim", "name"): True}


def test_a_national_id_knows_a_corrected_name(folder):
    text = "Name;US Chess ID;USCF rating\nJon Smith;31885302;900\nAnn Lee;31634976;800\n"
    desk = started(folder, text)
    desk.load(text.replace("Jon Smith", "Jonathan Smith").replace("900", "700"))
    section, player = desk.find("Jonathan Smith")
    own = ratings.of(section, player.id)
    assert (own.national_id, own.national.value, own.fide.value) == ("31885302", 700, None)
    assert desk.names() == {"Open": ["Ann Lee", "Jonathan Smith"]}


def test_an_empty_cell_or_a_shorter_date_erases_nothing(folder):
    desk = started(folder, "Name;Rating;Club;Birth\nAnn Lee;1500;Elm;2012-03-04\nBo Chen;;Oak;\n")
    assert desk.proposals("Name;Rating;Club;Birth\nAnn Lee;;;2012\nBo Chen;;Oak;\n") == {}


def test_what_was_changed_at_the_desk_is_shown_but_not_changed_back(desk):
    desk("edit-player", player=3, name="Mooser-Brandt, Franz", club="Ash", rating=1750)
    desk("cancel-bye", player=3, round=3)
    desk("move-players", players=(4,), to=2)
    desk("remove-player", section=2, player=4)
    desk("add-player", name="Walker, Ines")
    desk("withdraw", section=2, player=3)
    assert desk.proposals(LIST) == {
        ("Mooser-Brandt, Franz", "name"): False,
        ("Mooser-Brandt, Franz", "club"): False,
        ("Mooser-Brandt, Franz", "rating"): False,
        ("Mooser-Brandt, Franz", "bye"): False,
        ("Müller, Wim", "move"): False,
        ("Chen, Bo", "add"): False,
        ("Walker, Ines", "remove"): False,
        ("Lee, Ann", "return"): False,
    }
    assert desk.load(LIST).entry is None
    desk.load(LIST, accept_all=True)
    assert desk.proposals(LIST) == {}
    assert desk.find("Moser, Xaver")[1].rating == 1700


def test_an_edit_that_was_undone_protects_nothing(desk):
    desk.file.undo(desk("edit-player", player=3, club="Ash").entry.revision, who="Ann")
    assert desk.proposals(LIST.replace("1700;Elm", "1700;Oak")) == {("Moser, Xaver", "club"): True}


def test_a_renamed_section_is_known_by_its_players(desk):
    desk("edit-section", section=2, name="Minor")
    desk.load(LIST + "Roy, Kit;;900;Oak;U1400;\n")
    assert (list(desk.names()), desk.find("Roy, Kit")[0].name) == (["Open", "Minor"], "Minor")


def test_a_few_late_entries_or_one_section_remove_nobody(desk):
    assert desk.proposals("Roy, Kit 900") == {("Roy, Kit", "add"): True}
    assert desk.proposals("".join(LIST.splitlines(keepends=True)[:5])) == {}
    assert not any(desk.proposals("Name\nAdler, Zeno").values())


def test_a_side_event_takes_players_who_are_in_another_section_too(desk):
    desk("add-section", name="Blitz")
    for _again in range(2):
        desk("import-list", section=3, only_section=True, entries=entries(LIST)[3:5])
    assert desk.names()["Blitz"] == ["Müller, Wim", "Varma, Anil"]
    assert len(desk.names()["Open"]) == 4


def test_somebody_who_has_played_is_withdrawn_and_never_removed_or_moved(desk):
    desk.play_round()
    games = desk.section.tournament.round(1).games
    newer = LIST.replace("Müller, Wim;;1600;Harbour;Open;\n", "").replace(
        "1800;Elm;Open", "1800;Elm;U1400"
    )
    assert desk.proposals(newer) == {
        ("Müller, Wim", "withdraw"): False,
        ("Zobel, Yara", "move"): None,
    }
    notes = desk.load(newer, accept_all=True).notes
    assert desk.section.tournament.round(1).games == games
    assert desk.find("Müller, Wim")[1].last_round == 1
    assert "Zobel, Yara. Nobody can change section after being paired." in notes[0]


def test_a_late_entry_gets_only_the_byes_that_are_still_to_come(desk):
    desk.play_round()
    notes = desk.load(LIST + "Roy, Kit;;900;Oak;Open;1, 3, 7\n").notes
    section, late = desk.find("Roy, Kit")
    booked = [late.id in dict(section.tournament.round(number).byes) for number in (1, 2, 3)]
    assert (late.first_round, booked) == (2, [False, False, True])
    assert "Round 1 is published already" in notes[0]
    assert "There is no round 7" in notes[1]


def test_a_bye_that_moves_to_another_round_is_moved(desk):
    desk.load(LIST.replace("Open;3", "Open;2"))
    assert [len(desk.section.tournament.round(number).byes) for number in (2, 3)] == [1, 0]


def test_a_double_swiss_books_a_bye_for_the_match(folder):
    desk = started(folder, system="double-swiss")
    assert desk.section.tournament.round(5).byes == ((3, ByeKind.HALF_POINT),)
    assert desk.proposals(LIST) == {}


def test_namesakes_are_told_apart_by_their_details(folder):
    text = "Name;Birth;Rating\nVarma, Anil;1990;1650\nVarma, Anil;2012;1500\nLee, Ann;;1000\n"
    desk = started(folder, text)
    desk.load("Name;Birth;Rating\nVarma, Anil;2012;1650\nVarma, Anil;1990;1400\nLee, Ann;;1000\n")
    players = desk.section.tournament.players
    assert [(player.id, player.birth, player.rating) for player in players[:2]] == [
        (2, "2012", 1650),
        (1, "1990", 1400),
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Varma, Anil;", "Verma, Anil;"),
        ("Varma, Anil;", "Varma, Anil Kumar;"),
        ("Chen, Bo;;1000", "Chen, B.;;1010"),
        ("Müller, Wim;", "Müller, Bill;"),
        ("Adler, Zeno;25100111", "Adler, Zeno;25100999"),
        ("Adler, Zeno;25100111", "Roy, Kit;25100111"),
    ],
)
def test_where_nothing_decides_it_asks(desk, old, new):
    newer = LIST.replace(old, new)
    [question] = desk.compare(newer)[1].questions
    with pytest.raises(InputError, match="may be in the event already"):
        desk.load(newer)
    as_new = desk.compare(newer, **{question.key: "new"})[1]
    assert sorted(change.kind for change in as_new.changes) == ["add", "remove"]
    applied = desk.load(newer, answers={question.key: question.candidates[0].key})
    assert (
        applied.entry.summary
        == "A list has been imported: 0 new, 1 changed, 0 removed or withdrawn."
    )


def test_one_row_for_two_namesakes_is_asked_about(folder):
    desk = started(folder, "Name;Club\nAnil Varma;Elm\nAnil Varma;Oak\n")
    [question] = desk.compare("Anil Varma")[1].questions
    assert [candidate.entry.club for candidate in question.candidates] == ["Elm", "Oak"]


def test_a_namesake_is_not_chosen_for_lacking_details(folder):
    desk = started(folder, "Name;Rating;Club\nAnil Varma;1200;Elm\nAnil Varma;;Oak\n")
    [question] = desk.compare("Anil Varma 1210")[1].questions
    assert [candidate.entry.club for candidate in question.candidates] == ["Elm", "Oak"]


def test_an_answer_counts_before_the_details_of_namesakes(folder):
    desk = started(folder, "Name;Birth\nAnil Varma;1990\nAnil Varma;2012\n")
    desk("edit-player", player=1, club="Elm")
    newer = "Name;Club;Rating\nAnil Varma;Elm;1500\n"
    desk("import-list", entries=entries(newer), answers={"who:Anil Varma#1": "1.player.2"})
    assert [desk.section.tournament.player(own).rating for own in (1, 2)] == [None, 1500]


def test_two_windows_that_import_one_newcomer_add_them_once(desk):
    listed, comparison = desk.compare(LIST + "Roy, Kit;;900;Oak;Open;\n")
    for who in "Ann", "Bo":
        Arbiter(desk.file, who)("import-list", 1, entries=listed, answers=comparison.all_answers())
    assert desk.names()["Open"].count("Roy, Kit") == 1


def test_a_program_removes_nobody_unasked_and_cannot_list_anybody_twice(desk):
    assert desk("import-list", entries=entries(LIST)[1:]).entry is None
    with pytest.raises(InputError, match="in the list twice"):
        desk("import-list", entries=(ListedEntry(name="Roy, Kit"),) * 2)


def test_a_round_robin_that_has_begun_takes_only_corrections(folder):
    desk = started(folder, system="round-robin", rounds=None)
    desk.play_round()
    newer = LIST.replace("1900;Harbour", "1900;Ash") + "Roy, Kit;;900;Oak;Open;\n"
    assert desk.proposals(newer) == {
        ("Adler, Zeno", "club"): True,
        ("Moser, Xaver", "bye"): None,
        ("Roy, Kit", "add"): None,
    }


def test_fide_mode_is_asked(folder):
    desk = started(folder, preset="fide")
    FideArbiter(desk.file).play_round()
    with pytest.raises(FideModeError):
        desk.load(LIST.replace("Open;3", "Open;2, 3"))


def test_teams_and_their_rosters_follow_the_list(folder):
    desk = started(folder, ROSTERS, "swiss-team")
    newer = ROSTERS.replace("Lions;Benedikt", "Tigers;Benedikt").replace("Bears;", "Foxes;")
    newer = newer.replace("Gus", "Ivo").replace("Henrietta", "Josephine") + "Lions;Kim;1500\n"
    applied = desk.load(newer, accept_all=True)
    event = desk.section.tournament
    assert {
        team.name: [event.player(own).name for own in team.players] for team in event.teams
    } == {
        "Lions": ["Ana", "Kim"],
        "Tigers": ["Cara", "Devendra", "Benedikt"],
        "Owls": ["Eli", "Francesca"],
        "Foxes": ["Ivo", "Josephine"],
    }
    assert desk.proposals(newer) == {}
    desk.file.undo(applied.entry.revision, who="Ann")
    assert desk.proposals(ROSTERS) == {}


def test_a_team_column_makes_and_changes_the_teams_of_an_individual_event(folder):
    desk = started(folder, ROSTERS)
    desk.load(ROSTERS.replace("Lions;Ana", "Owls;Ana"))
    sizes = {team.name: len(team.players) for team in desk.section.tournament.teams}
    assert sizes == {"Lions": 1, "Tigers": 2, "Owls": 3, "Bears": 2}


@pytest.mark.parametrize("seed", range(8))
def test_random_copies_of_a_list_leave_exactly_its_players(folder, seed):
    rng = random.Random(seed)
    people = [(f"Name{'abcde'[number % 5]} Given", 25_000_000 + number) for number in range(30)]

    def copy():
        return [
            (name, str(fide_id), rng.randrange(1400, 1403), rng.choice(["Open", "U1800", "U1600"]))
            for name, fide_id in rng.sample(people, 24)
        ]

    def text(rows):
        return "Name;FIDE ID;Rating;Section\n" + "\n".join(";".join(map(str, row)) for row in rows)

    desk = started(folder, text(copy()))
    for _copy in range(3):
        rows = copy()
        questions = desk.compare(text(rows))[1].questions
        desk.load(text(rows), True, {question.key: "new" for question in questions})
        assert sorted(rows) == sorted(
            (player.name, player.fide_id, player.rating, section.name)
            for section in desk.file.state().event.sections
            for player in section.tournament.players
        )
