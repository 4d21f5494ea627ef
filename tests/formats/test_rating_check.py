"""The check of a rating report, and the time controls and dates that it reads."""

import json
from datetime import date

import pytest

import upfloat
from upfloat.cli import main
from upfloat.formats.trf.rating_check import problems
from upfloat.formats.trf.rating_file import for_rating
from upfloat.model import Details, Game, Player, Round, Tournament
from upfloat.model.dates import as_date
from upfloat.ranking.time_control import read_time_control

DETAILS = Details(
    *("Split", "CRO", "2027-03-01", "2027-03-02", "", "Horvat, Iva", (), "90 min + 30 s"),
    round_dates=("2027-03-01", "27/03/02"),
)
PLAYERS = [
    Player(n, f"Novak, {name}", 2000 - n, "", "CRO", "", f"1450000{n}", "2001-02-03", "w")
    for n, name in enumerate(["Ana", "Bea", "Cora", "Dina"], 1)
]


def sound(first=None, result="1-0", rules=None, **details):
    players = [PLAYERS[0]._replace(**first or {}), *PLAYERS[1:]]
    held = Round([Game(1, 3, result), Game(4, 2, "0-1")])
    given = {"name": "Open", "total_rounds": 2, "details": DETAILS._replace(**details)}
    return Tournament(players, [held], **given | (rules or {}))


@pytest.mark.parametrize(
    ("text", "code", "rate"),
    [
        ("90+30", "5400+30", "standard"),
        ("5400+30", "5400+30", "standard"),
        ("90'+30''", "5400+30", "standard"),
        ("90’ + 30”", "5400+30", "standard"),
        ("1h30 + 30s", "5400+30", "standard"),
        ("2 hours", "7200", "standard"),
        ("120 minutes per player per game", "7200", "standard"),
        ("All moves in 90 minutes, plus 10 seconds per move", "5400+10", "standard"),
        ("90 min with 30 sec increment", "5400+30", "standard"),
        ("90 min for 40 moves, then 30 min + 30 s", "40/5400+30:1800+30", "standard"),
        ("90 min/40 moves + 30 min + 30 sec/move from move 1", "40/5400+30:1800+30", "standard"),
        ("40/90+30, 30+30", "40/5400+30:1800+30", "standard"),
        ("40/120, 60", "40/7200:3600", "standard"),
        ("40/6000+30:20/3000+30:900+30", "40/6000+30:20/3000+30:900+30", "standard"),
        ("45+15", "2700+15", "standard"),
        ("15 minutes plus 10 sec per move", "900+10", "rapid"),
        ("10+1", "600+1", "rapid"),
        ("10", "600", "blitz"),
        ("3+2", "180+2", "blitz"),
        ("180+2", "180+2", "blitz"),
        ("W300-B240", "W300-B240", "blitz"),
        ("3 min", "180", None),
        ("Standard: 60 minutes with 30 second increment from move 1", "3600+30", "standard"),
        ("Standard: 90min/40moves+30min/end+30sec increment", "40/5400+30:1800+30", "standard"),
        ("Rapid 15 min + 10 sec", "900+10", "rapid"),
        ("3+2 (blitz)", "180+2", "blitz"),
        ("Blitz 180+2", "180+2", "blitz"),
    ],
)
def test_a_time_control_is_encoded(text, code, rate):
    control = read_time_control(text)
    assert (control.code, control.rate) == (code, rate)
    if control.white == control.black:
        assert read_time_control(control.words) == control


@pytest.mark.parametrize(
    "text",
    [
        *("", "Standard", "1:30 + 10", "40/90+30", "90+30+30", "90 min 30", "1.5 hours", "0"),
        *("90 min, 5 s later", "120/40, 60 + 30 s from move 41", "+30", "9" * 5000),
        *("Blitz 180", "Standard 90 min, blitz 5 min"),
    ],
)
def test_a_doubtful_time_control_is_not_guessed(text):
    assert read_time_control(text) is None


@pytest.mark.parametrize(
    ("text", "day"),
    [
        *[
            (it, date(2027, 3, 4))
            for it in ("2027-03-04", "2027/3/4", "4. 03. 2027", "Mar 4, 2027")
        ],
        *[(it, date(2027, 3, 24)) for it in ("24/03/2027", "03/24/2027", "24 March 2027")],
        *[(it, None) for it in ("04/03/2027", "2027-02-30", "2027", "March 2027", "10.09.13")],
    ],
)
def test_dates(text, day):
    assert as_date(text).day == day


@pytest.mark.parametrize(
    ("event", "kind", "is_error", "field"),
    [
        (sound(city=" "), "no-city", True, "city"),
        (sound(federation="Croatia"), "bad-federation", True, "federation"),
        (sound(chief_arbiter=""), "no-chief-arbiter", True, "chief_arbiter"),
        (sound(start_date="01/03/2027"), "bad-start-date", True, "start_date"),
        (sound(end_date="2027-02-28"), "end-before-start", True, "end_date"),
        (sound(end_date="2027-03-31"), "long-event", False, "end_date"),
        (sound(round_dates=("2027-03-01",)), "no-round-date", True, "round_dates"),
        (sound(round_dates=("27/03/01", "27/03/03")), "round-date-outside", True, "round_dates"),
        (sound(round_dates=("27/03/02", "27/03/01")), "round-date-order", True, "round_dates"),
        (sound(time_control=""), "no-time-control", True, "time_control"),
        (sound(time_control="slow"), "bad-time-control", True, "time_control"),
        (sound(time_control="2+1"), "unratable-time-control", True, "time_control"),
        (sound(time_control="W300-B240"), "unequal-times", True, "time_control"),
        (sound(time_control="20/60, 60"), "short-first-period", True, "time_control"),
        (sound(time_control="59+30"), "too-fast", False, "time_control"),
        (sound({"rating": 2400}, time_control="60+30"), "too-fast", False, "time_control"),
        (sound(result="*"), "no-result", True, "results"),
        (sound(result="?"), "no-result", True, "results"),
        (sound({"fide_id": ""}), "no-fide-id", True, "fide_id"),
        (sound({"fide_id": "CRO123456"}), "bad-fide-id", True, "fide_id"),
        (sound({"fide_id": "2105"}), "bad-fide-id", True, "fide_id"),
        (sound({"fide_id": "014500002"}), "same-fide-id", True, "fide_id"),
        (sound({"name": ""}), "no-player-name", True, "name"),
        (sound({"name": "Novak, " + "a" * 27}), "long-name", False, "name"),
        (sound({"name": "Ana Novak"}), "name-order", False, "name"),
        (sound({"federation": ""}), "no-player-federation", False, "federation"),
        (sound({"birth": ""}), "no-birth", False, "birth"),
        (sound({"birth": "2001-02-30"}), "bad-birth", False, "birth"),
        (sound({"name": "Иванов, Сергей"}), "name-letters", False, "name"),
        (sound({"sex": ""}), "no-sex", False, "sex"),
        (sound({"title": "NM"}), "unknown-title", False, "title"),
        (sound({"rating": 1399}), "low-rating", False, "rating"),
        (sound(rules={"system": "club"}), "own-system", False, "system"),
        (sound(rules={"acceleration": "classic"}), "own-acceleration", False, "system"),
    ],
)
def test_each_fault_is_its_own_problem(event, kind, is_error, field):
    assert [(it.kind, it.is_error, it.field) for it in problems(event)] == [(kind, is_error, field)]


@pytest.mark.parametrize(
    "event",
    [
        sound(),
        sound(end_date="2027-03-30"),
        sound({"rating": 2399}, time_control="60+30"),
        sound({"rating": 2400, "name": "Novak, " + "é" * 26}),
        sound(time_control="slow", other_records=("222 5400+30",)),
    ],
)
def test_what_is_just_within_the_limits_passes(event):
    assert problems(event) == []


def test_the_file_has_fides_forms():
    lines = upfloat.dumps(for_rating(sound({"birth": "2001", "club": "Harbour"}))).splitlines()
    assert {"042 2027/03/01", "222 5400+30", f"182 Upfloat {upfloat.__version__}"} < set(lines)
    assert "132".ljust(91) + "27/03/01  27/03/02" in lines
    assert [it[69:79] for it in lines if it[:3] == "001"][:2] == ["2001/00/00", "2001/02/03"]
    assert not [it for it in lines if it.startswith("###")]


def test_the_command_tells_400_missing_ids_once(tmp_path, capsys):
    players = [PLAYERS[0]._replace(id=it, fide_id="") for it in range(1, 401)]
    upfloat.write(sound().replace(players=players), path := tmp_path / "open.trf")
    assert main(["report", str(path)]) == 1
    said = capsys.readouterr().out
    assert "400 players have no FIDE ID." in said
    assert len(said.splitlines()) < 12
    main(["report", str(path), "--format", "json"])
    [problem] = json.loads(capsys.readouterr().out)["problems"]
    assert problem["players"] == list(range(1, 401))
    upfloat.write(sound({"sex": ""}), path)
    assert main(["report", str(path)]) == 0
