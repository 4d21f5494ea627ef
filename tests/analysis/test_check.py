"""The checker passes what the rules give, and finds what is planted."""

import json
import tarfile
from itertools import combinations

import pytest

from tests.wall_chart import event
from upfloat import (
    ByeKind,
    Game,
    InputError,
    Result,
    Round,
    check,
    dumps,
    loads,
    read,
    simulate,
    write,
)
from upfloat.cli import main

SYSTEMS = {"dutch": 5, "simple": 5, "club": 5, "round-robin": 11, "knockout": 4}


def kinds(found):
    return [held.kind for held in found.rounds]


def rules(held):
    return [verdict.rule for verdict in held.verdicts]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(12))
def test_our_own_files_pass(system, seed):
    played = simulate(11 + seed, SYSTEMS[system], seed, system=system).replace(tiebreaks=["SB"])
    assert check(played).agrees
    found = check(loads(dumps(played)))
    assert (found.agrees, found.ranks) == (True, "agree")


def planted(held):
    """Every swap of two opponents, reversal of colours, and move of the bye."""
    for one, other in combinations(held.games, 2):
        rest = [game for game in held.games if game not in (one, other)]
        swapped = [one._replace(black=other.black), other._replace(black=one.black)]
        yield "opponents", Round(rest + swapped, held.byes)
    for game in held.games:
        rest = [other for other in held.games if other != game]
        yield "colours", Round([*rest, Game(game.black, game.white, game.result)], held.byes)
        for bye in held.byes:
            if bye.kind is ByeKind.PAIRING_ALLOCATED:
                byes = [it._replace(player=game.white) if it == bye else it for it in held.byes]
                yield "bye", Round([*rest, game._replace(white=bye.player)], byes)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(4))
def test_every_planted_change_is_found(system, seed):
    played = simulate(11 + seed, SYSTEMS[system], seed, system=system)
    for number, held in enumerate(played.rounds[:5], 1):
        for what, changed in planted(held):
            found = check(played.replace(rounds=[*played.rounds[: number - 1], changed]))
            *earlier, last = found.rounds
            assert all(it.kind == "identical" for it in earlier)
            assert found.agrees == ((system, what) == ("simple", "colours")), (number, what)
            if not found.agrees:
                assert last.verdicts
                assert len(last.played) == len(last.expected) == (1 if what == "colours" else 2)


@pytest.mark.parametrize(
    ("second", "kind", "deciders"),
    [
        ("4 = 1, 2 = 3", "identical", []),
        ("1 = 4, 2 = 3", "different", ["5.2.4"]),
        ("2 = 1, 4 = 3", "different", ["C6"]),
        ("3 = 1, 2 = 4", "illegal", ["C1", "C1"]),
        ("4 = 1, 2 U, 3 U", "illegal", ["C.04.1 3"]),
    ],
)
def test_the_three_findings(second, kind, deciders):
    held = check(event(4, "1 1-0 3, 4 1-0 2", second)).rounds[1]
    assert (held.kind, rules(held)) == (kind, deciders)


def test_an_equally_good_round_only_comes_later():
    (held,) = check(event(4, "1 = 4, 3 = 2")).rounds
    assert (held.kind, held.verdicts[0].kind, rules(held)) == ("different", "later", ["4.2"])


def test_a_round_that_the_rules_cannot_pair():
    held = check(event(2, "1 = 2", "2 = 1")).rounds[1]
    assert (held.kind, rules(held), held.expected) == ("illegal", ["C1"], ())
    assert "round 2" in held.no_pairing


def test_a_forfeit_without_colours_has_none_to_compare():
    game = Game(2, 1, Result.WHITE_WINS_BY_FORFEIT, colours_known=False)
    assert check(event(2).replace(rounds=[Round([game])])).agrees
    assert not check(event(2, "2 +- 1")).agrees


def test_a_round_without_games_is_passed_over():
    assert kinds(check(event(4, "1 1-0 3, 4 1-0 2", "", "4 = 1, 2 = 3"))) == ["identical"] * 3


def test_what_the_file_leaves_out_is_assumed_and_said():
    found = check(event(4, "3 1-0 1, 2 1-0 4", total_rounds=None, initial_colour=None))
    assert found.agrees
    assert "round 1 is assumed to be the last" in found.notes[0]
    assert "Black" in found.notes[1]


def test_a_game_for_third_place_is_part_of_a_knockout():
    assert check(event(4, "1 1-0 4, 2 1-0 3", "1 1-0 2, 3 1-0 4", system="knockout")).agrees


def test_a_round_robin_with_its_own_schedule_is_legal():
    rounds = "1 = 2, 3 = 4", "1 = 3, 2 = 4", "1 = 4, 2 = 3"
    assert kinds(check(event(4, *rounds, total_rounds=3), "round-robin")) == ["different"] * 3


def test_nothing_to_check():
    with pytest.raises(InputError, match="No round has been paired"):
        check(event(4))


@pytest.mark.parametrize(
    ("ranks", "tiebreaks", "finding", "wrong"),
    [
        ((), (), "not checked", []),
        ((1, 2, 3, 4), (), "not checked", []),
        ((2, 3, 4, 1), (), "agree", []),
        ((1, 2, 4, 3), (), "differ", [(4, 3, 1, 2), (2, 2, 3, 4)]),
        ((1, 3, 4, 2), ("BWG",), "agree", []),
        ((1, 3, 4, 2), ("TPN",), "agree", []),
        ((2, 3, 4, 1), ("TPN",), "differ", [(1, 2, 1, 1), (4, 1, 2, 2)]),
        ((1, 3, 3, 1), (), "agree", []),
        ((1, 3, 3, 1), ("TPN",), "differ", [(4, 1, 2, 2), (3, 3, 4, 4)]),
        ((2, 3, 4, 1), ("OTHER_THEIRS", "TPN"), "agree", []),
        ((2, 3, 4, 1), ("NONSENSE",), "not checked", []),
    ],
)
def test_ranks(ranks, tiebreaks, finding, wrong):
    stated = dict(enumerate(ranks, 1))
    found = check(event(4, "1 1-0 3, 4 1-0 2", tiebreaks=tiebreaks, stated_ranks=stated))
    assert (found.ranks, list(found.wrong_ranks), found.agrees) == (finding, wrong, not wrong)


def test_a_player_without_a_rank_need_not_be_counted():
    assert check(event(4, "1 1-0 3, 4 1-0 2", stated_ranks={4: 1, 2: 2, 3: 3})).ranks == "agree"


def test_the_command(tmp_path, capsys):
    path = str(tmp_path / "event.trf")
    write(event(4, "1 1-0 3, 4 1-0 2"), path)
    assert main(["check", path]) == 0
    assert capsys.readouterr().out.endswith("1 round: 1 identical. The ranks agree.\n")
    write(event(4, "1 1-0 3, 4 1-0 2", "3 = 1, 2 = 4"), path)
    assert main(["check", path]) == 1
    assert "Round 2: illegal\n  - Player 2 (2) and Player 4 (4)" in capsys.readouterr().out
    assert main(["check", path, "--format", "json"]) == 1
    second = json.loads(capsys.readouterr().out)["rounds"][1]
    assert (second["kind"], second["expected"]) == ("illegal", [[4, 1], [2, 3]])


def test_the_corpus_passes(shared):
    with tarfile.open(shared / "data/dutch/2026.tar.xz") as archive:
        events = {it.name: loads(archive.extractfile(it).read()) for it in archive if it.isfile()}
    for name in (
        "dutch/large/open-1000",
        "real-trf/2026-aeroflot-open",
        "real-trf/2026-prague-open-d",
    ):
        events[name] = read(shared / f"data/{name}.trf")
    assert len(events) == 1003
    assert [name for name, it in events.items() if not check(it).agrees] == []


def test_a_real_event_under_the_older_rules(shared):
    found = check(read(shared / "data/real-trf/2026-budapest-a.trf"))
    assert (kinds(found), rules(found.rounds[7])) == (["identical"] * 7 + ["different"], ["C5"])


def test_a_double_swiss_is_reported_by_match_and_game(tmp_path, capsys):
    write(simulate(6, 2, seed=1, system="double-swiss"), tmp_path / "double.json")
    assert main(["check", str(tmp_path / "double.json")]) == 0
    report = capsys.readouterr().out
    assert "Match 2, game 1: identical" in report
    assert "4 games: 4 identical." in report


def test_a_check_that_fails_is_false():
    first = "1 1-0 3, 4 0-1 2"
    assert check(event(4, first, total_rounds=3))
    found = check(event(4, first, "1 1-0 3, 2 1-0 4", total_rounds=3))
    assert not found
    assert [bool(checked) for checked in found.rounds] == [True, False]


def test_the_hint_on_byes_is_only_for_a_bye_whose_kind_was_guessed():
    stray = event(5, "2 1-0 4, 5 1-0 3", total_rounds=3).with_bye(1, 1, "pairing-allocated")

    def is_hinted(tournament):
        return any("what kind each bye is" in note for note in check(tournament).notes)

    assert not is_hinted(stray.replace(notes=["The name Abyeva was shortened."]))
    lines = dumps(stray, "trf").replace("0000 - U", "0000 - +").splitlines()
    assert is_hinted(loads("\n".join(line for line in lines if not line.startswith("###"))))
