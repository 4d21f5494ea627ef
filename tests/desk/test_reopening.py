"""The desk's own files, opened again, and the reports of an event that lasts over 30 days."""

from datetime import date

import pytest

import upfloat
from tests.desk_events import Arbiter, confirming, in_fide_mode, stored
from tests.wall_chart import event
from upfloat import Player, TeamRules
from upfloat.desk.output import exports
from upfloat.desk.rating import ratings, replaying, reporting
from upfloat.desk.rating.official import with_official_data
from upfloat.desk.results import late
from upfloat.desk.setup import importing, new_event
from upfloat.desk.standings import ties
from upfloat.desk.storage import backups
from upfloat.model import LateCorrection, RatedAs
from upfloat.model.corrections import as_played


def rated_open(folder, **rules):
    players = [Player(n, f"Novak, {n}", 2100 - 10 * n, fide_id=f"145000{n}") for n in range(1, 11)]
    return in_fide_mode(folder, event(players, **{"total_rounds": 3} | rules))


def played_out(arbiter):
    while arbiter.section.tournament.rounds_paired < arbiter.section.tournament.total_rounds:
        arbiter.play_round()
    return arbiter


def correct(arbiter, number, result):
    game = arbiter.section.tournament.round(number).games[0]
    arbiter("correct-result", round=number, white=game.white, black=game.black, result=result)


def reopened(folder, arbiter, format):
    content = exports.tournament_file(arbiter.file.state().event, arbiter.section, format).content
    tournament = importing.normalise_import(upfloat.loads(content))
    name, _ = confirming(
        lambda confirmed: new_event.start(folder, tournament, "Again", "fide", "Arbiter", confirmed)
    )
    return Arbiter(folder.open(name))


def report_of(arbiter):
    return reporting.report_text(arbiter.file.state().event, arbiter.section)


@pytest.mark.parametrize("format", ["trf", "trf16", "json"])
def test_a_correction_for_rating_and_an_estimate_survive_reopening(folder, format):
    arbiter = rated_open(folder)
    arbiter("edit-ratings", player=10, fide=None, estimate=1700)
    correct(played_out(arbiter), 1, "0-1")
    again = reopened(folder, arbiter, format)
    assert again.section.late_corrections == arbiter.section.late_corrections != ()
    assert again.section.tournament.scores() == arbiter.section.tournament.scores()
    assert (ratings.of(again.section, 10).estimate, ratings.official(again.section, 10).value) == (
        1700,
        None,
    )
    report = report_of(again)
    assert upfloat.loads(report).round(1).games[0].result == "0-1"
    assert report.count("for rating only (") == 1
    assert not [line for line in again.section.tournament.details.other_records if "only (" in line]


@pytest.mark.parametrize("format", ["trf", "trf16"])
def test_a_correction_of_a_team_match_is_read_back(format):
    teams = upfloat.simulate(6, 2, 1, system="swiss-team", team_rules=TeamRules(2), forfeits=0)
    held = teams.round(1)
    match = held.matches[0]
    absent, present = match.white_lineup[1], match.black_lineup[1]
    game = next(game for game in held.games if absent in game[:2])
    correction = LateCorrection(
        1,
        recorded=(game,),
        matches=(match._replace(white_lineup=(match.white_lineup[0], None)),),
        byes=(*held.byes, upfloat.Bye(present, upfloat.ByeKind.FULL_POINT)),
    )
    teams = teams.replace(rated_as=RatedAs("rapid", True, (correction,)))
    read = upfloat.loads(upfloat.dumps(teams, format))
    assert (read, read.notes) == (teams, ())
    assert game not in as_played(read).round(1).games


def test_a_correction_that_names_nobody_in_the_file_is_ignored_with_a_note(folder):
    arbiter = played_out(rated_open(folder))
    correct(arbiter, 1, "0-1")
    text = upfloat.dumps(with_official_data(arbiter.section))
    read = upfloat.loads(text.replace('"played" ', '"played" 9'))
    assert (read.rated_as, "no longer agrees" in read.notes[0]) == (RatedAs(), True)


def test_a_tiebreak_by_an_estimate_is_advised_on_and_can_be_checked_from_the_report(folder):
    arbiter = rated_open(folder, tiebreaks=["ARO"])
    assert ties.advice(arbiter.section) == []
    arbiter("edit-ratings", player=10, fide=None, estimate=2000)
    assert "Announce this before round 1" in ties.advice(arbiter.section)[0]
    assert ties.advice(arbiter.section._replace(fide_mode=None)) == []
    played_out(arbiter)("finish-section")
    assert replaying.ranks(arbiter.file.state().event, arbiter.section).finding == "agree"
    report = upfloat.loads(report_of(arbiter))
    assert [row.values for row in upfloat.standings(report)] == [
        row.values for row in upfloat.standings(arbiter.section.tournament)
    ]
    assert report.player(10).as_rated().rating is None


def test_a_round_that_only_a_wish_changed_is_replayed_as_sound(folder):
    arbiter = Arbiter(stored(folder, apart=((1, 5),)))
    assert {1, 5} not in [{game.white, game.black} for game in arbiter.start_round().games]
    assert replaying.rounds(arbiter.file, arbiter.section) == [(1, "by wish", (), False)]


@pytest.mark.parametrize(
    "rules",
    [{"system": "knockout"}, {"system": "team-round-robin", "team_rules": TeamRules(2)}],
    ids=["knockout", "teams"],
)
def test_other_kinds_of_event_are_reported_by_period_too(folder, rules):
    whole = upfloat.simulate(8, None, 2, forfeits=0, **rules).replace(stated_ranks={})
    arbiter = Arbiter(stored(folder, whole))
    arbiter("set-rating-rules", is_long=True)
    arbiter("issue-report", day=date(2027, 1, 31), last_round=1)
    arbiter("finish-section")
    assert upfloat.loads(report_of(arbiter)).rounds == whole.rounds[1:]


def test_a_later_period_is_reported_without_the_games_that_were_sent(folder):
    arbiter = rated_open(folder, total_rounds=4)
    arbiter("set-rating-rules", is_long=True)
    arbiter("set-details", round_dates={n: f"2027-0{n}-15" for n in range(1, 5)})
    arbiter.play_round()
    arbiter.play_round()
    arbiter("issue-report", day=date(2027, 2, 28), last_round=2)
    arbiter("withdraw", player=10)
    played_out(arbiter)("finish-section")
    arbiter("issue-report", day=date(2027, 4, 30))
    whole, sent = late.with_late_corrections(arbiter.section), arbiter.section.sent[2]
    report = upfloat.loads(sent.text)
    assert report.rounds == whole.rounds[2:]
    assert report.details.round_dates == ("27/03/15", "27/04/15")
    assert report.stated_ranks == {row.player.id: row.rank for row in upfloat.standings(whole)}
    assert reporting.out_of_date(arbiter.file.state().event, arbiter.section, sent) == ""
    arbiter("reopen-section")
    correct(arbiter, 3, "0-1")
    assert "in round 3." in reporting.out_of_date(arbiter.file.state().event, arbiter.section, sent)


def test_a_restored_backup_does_not_ask_for_a_sent_period_again(folder):
    arbiter = rated_open(folder, total_rounds=4)
    arbiter("set-rating-rules", is_long=True)
    arbiter.play_round()
    arbiter.start_round()
    arbiter("issue-report", day=date(2027, 1, 31), last_round=1)
    sent, name = arbiter.section.sent, arbiter.file.path.stem
    for backup in backups.list_backups(arbiter.file.path):
        folder.restore(name, backup.path.name, "Arbiter")
        section = arbiter.section
        assert (section.sent, reporting.first_unreported(section)) == (sent, 2)
        assert not reporting.reportable(section)
        stale = reporting.out_of_date(arbiter.file.state().event, section, sent[1])
        assert bool(stale) == (section.tournament.rounds_paired == 0)
    assert arbiter.section.tournament.rounds_paired < 2
