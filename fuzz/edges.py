"""The stated limits, and shapes of input that could cost far more than their size."""

import io
import json
import zipfile
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import upfloat
from fuzz import desk_edges as desk
from fuzz.desk_edges import Job
from fuzz.seeds import RATING_LISTS, members
from fuzz.targets import workbook_of
from upfloat import Category, loads, loads_typed, simulate
from upfloat.desk.setup import quick
from upfloat.formats.prizes import read_prizes
from upfloat.formats.us_report.sections import UsSection
from upfloat.formats.us_report.writer import us_rating_report
from upfloat.reports.table import Column, Report, Table
from upfloat.reports.xlsx import as_xlsx

MB = 2**20


class Limit(NamedTuple):
    most: int
    job: Callable[[int], Job]
    """Makes an input of that size, and gives the call that takes it."""
    is_heavy: bool = False
    """Then it is left out of the tests."""
    is_tried_at_edge: bool = True
    """If not, only the input past it is tried, since the one at it needs more than the caps."""


def _trf(players: int, cells: str = "", more: str = "") -> Job:
    lines = (f"001 {n:4}      {f'Player {n}':75}{cells}\n" for n in range(1, players + 1))
    return partial(loads, "".join(lines) + more)


def _json(**keys: object) -> Job:
    return partial(loads, json.dumps({"players": ["Ann", "Bo"]} | keys))


def _to_trf(**keys: object) -> Job:
    return partial(upfloat.dumps, upfloat.from_dict(keys))


def _names(count: int) -> list[str]:
    return [f"P{number}" for number in range(count)]


def _padded(size: int) -> Job:
    return partial(loads, b'{"players": ["Ann"]}'.ljust(size))


def _sheet(*cells: tuple[str, str]) -> Job:
    rows = "".join(f'<row><c r="{at}" t="str"><v>{text}</v></c></row>' for at, text in cells)
    sheet = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return partial(loads_typed, workbook_of(sheet.encode()))


def _unpacked(size: int) -> Job:
    data = io.BytesIO(_sheet(("A1", "Ann")).args[0])
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("picture", bytes(size - sum(it.file_size for it in archive.infolist())))
    return partial(loads_typed, data.getvalue())


def _adjusted(count: int) -> Job:
    for_all = "299           1.0\n"
    return _trf(1000, more=for_all * (count // 1000) + f"{for_all[:-1]}  000    1" * (count % 1000))


def _prizes(prizes: int, categories: int = 0) -> Job:
    listed = [Category(f"U{1500 + number}", [1]) for number in range(categories)]
    return partial(upfloat.award_prizes, simulate(40, 5, 1), [10] * prizes, listed)


def _norms(rounds: int) -> Job:
    return partial(upfloat.title_norms, simulate(32, rounds, 1, system="round-robin"))


def _one_round(players: int) -> upfloat.Tournament:
    return upfloat.from_dict({"players": _names(players), "total_rounds": 1})


def _forecast(players: int, runs: int = 1) -> Job:
    return partial(upfloat.forecast, _one_round(players), runs=runs)


def _rating_list(text: str) -> Job:
    path = desk.scratch() / "list"
    path.write_bytes(text.encode())
    return partial(desk.read_rating_list, path)


def _listed(players: int) -> Job:
    header = f"{'ID Number':10}{'Name':10}Fed OCT26\n"
    return _rating_list(header + f"{7:<10}{'Zz':10}CRO 1500 \n" * players)


def _in_fides_list(name: str, line: int = 0) -> Job:
    header = f"{'ID Number':10}{'Name':110}Fed OCT26\n"
    return _rating_list(header + f"{7:<10}{name:110}CRO 1500".ljust(line) + "\n")


def _members(count: int) -> Job:
    return _rating_list("MEM_ID\tMEM_NAME\tR_LPB_RAT\n" + "90000001\tA\t\n" * count)


def _full_trf(rounds: int) -> Job:
    """Return the reading of 9,999 players, of whom two and two meet in every round."""
    cells = (f"  {n + 1:4} w =" if n % 2 else f"  {n - 1:4} b =" for n in range(1, 9_999))
    lines = (
        f"001 {number:4}      {f'Player {number}':75}{cell * rounds}\n"
        for number, cell in enumerate([*cells, "  0000 - H"], 1)
    )
    return partial(loads, "".join(lines).encode())


def _us_report(sections: int = 1, rounds: int = 1, players: int = 2) -> Job:
    game = {"games": [{"white": 1, "black": 2, "result": "1-0"}]}
    listed = [{"id": number} for number in range(1, players + 1)]
    event = upfloat.from_dict({"players": listed, "system": "simple", "rounds": [game] * rounds})
    return partial(us_rating_report, "Open", [UsSection("Open", event)] * sections)


def _sheet_rows(count: int) -> Job:
    table = Table([Column("name", "Name")], [("Ann",)] * count)
    return partial(as_xlsx, Report([], [table]))


def _option_items(count: int) -> Job:
    reasons = [{"name": f"reason-{number}"} for number in range(count)]
    return _json(system="keizer", options={"keizer": {"reasons": reasons}})


def _trophies(count: int) -> Job:
    lists = [upfloat.TrophyList("Overall", 250), upfloat.TrophyList("U2000", count - 250)]
    return partial(upfloat.award_prizes, simulate(9, 3, 1), [], trophies=lists)


def _to_api(path: str, body: str, size: int) -> Job:
    return desk.posted(f"/api/{path}", "application/json", body.encode(), b"", size)


def _past(most: int, job: Callable[[int], Job]) -> Limit:
    return Limit(most, job, is_heavy=True, is_tried_at_edge=False)


_AN_EVENT = '{"players": ["A", "B"], "total_rounds": 1}'
_AN_ACTION = '{"revision": 2, "do": {"action": "rename-event", "name": "b"}}'
_FORM = "application/x-www-form-urlencoded"
LIMITS = {
    "bytes in a file": Limit(128 * MB, _padded, True),
    "lines of a TRF": Limit(2_000_000, lambda n: _trf(1, more="\n" * (n - 1)), True),
    "players written to a TRF": Limit(9_999, lambda n: _to_trf(players=_names(n))),
    "teams written to a TRF": Limit(999, lambda n: _to_trf(teams=_names(n))),
    "players in JSON": Limit(10**6, lambda n: _json(players=_names(n)), True),
    "players, typed": Limit(10**6, lambda n: partial(loads_typed, "\n".join(_names(n))), True),
    "rounds in a TRF's columns": Limit(999, lambda n: _trf(2, "  0000 - H" * n)),
    "rounds in record 142": Limit(999, lambda n: _trf(2, more=f"142 {n}")),
    "rounds in JSON": Limit(999, lambda n: _json(rounds=[{}] * n)),
    "rounds, typed": Limit(999, lambda n: partial(loads_typed, "A\nB", "A, B, 1-0\n" * n)),
    "boards in JSON": Limit(100, lambda n: _json(teams=["A"], team_rules={"boards": n})),
    "boards in a TRF": Limit(100, lambda n: _trf(1, more=f"013 A\n352 {'W' * n}")),
    "boards, typed": Limit(100, lambda n: partial(loads_typed, 4, system="swiss-team", boards=n)),
    "rating in JSON": Limit(9_999, lambda n: _json(players=[{"id": 1, "rating": n}])),
    "rating, typed": Limit(9_999, lambda n: partial(loads_typed, f"Ann, {n}")),
    "strength, typed": Limit(999_999, lambda n: partial(loads_typed, f"A, {n}", system="olympiad")),
    "text in JSON": Limit(1_000, lambda n: _json(name="x" * n)),
    "text, typed": Limit(1_000, lambda n: partial(loads_typed, "x" * n)),
    "points": Limit(1_000, lambda n: _json(scoring={"win": n, "loss": -n})),
    "decimals": Limit(3, lambda n: _json(scoring={"draw": 10**-n})),
    "adjustments in a TRF": Limit(200_000, _adjusted, True),
    "lines, typed": Limit(2_000_000, lambda n: partial(loads_typed, "\n" * (n - 1) + "A"), True),
    "a line, typed": Limit(10_000, lambda n: partial(loads_typed, "Ann\n" + "#" * n)),
    "a cell of a sheet": Limit(
        32_767, lambda n: _sheet(("A1", "Ann"), ("A2", "# x".ljust(n, "x")))
    ),
    "rows of a sheet 100 wide": Limit(50_000, lambda n: _sheet(("CV1", "A"), (f"A{n}", "B")), True),
    "bytes in a workbook": Limit(100 * MB, _unpacked, True),
    "tie-breaks": Limit(200, lambda n: partial(upfloat.standings, simulate(9, 3, 1), "SB," * n)),
    "prizes, typed": Limit(500, lambda n: partial(read_prizes, f"{n}x10", "The fund")),
    "prizes": Limit(500, _prizes),
    "categories": Limit(100, partial(_prizes, 1)),
    "rounds for norms": Limit(30, _norms, True),
    "players in a forecast": Limit(10_000, _forecast, True),
    "runs of a forecast": _past(10**6, partial(_forecast, 30)),
    "runs of a forecast of 985, by its work": _past(100_000, partial(_forecast, 985)),
    "processes of a forecast": _past(
        61, lambda n: desk.command(_one_round(4), "forecast", "FILE", "--jobs", str(n))
    ),
    "players on the quick page": Limit(
        2_000, lambda n: partial(quick.read, str(n), "", "club", "")
    ),
    "bytes of an event in the API": Limit(32 * 10**6, partial(_to_api, "pair", _AN_EVENT), True),
    "bytes of an action": Limit(
        4 * 10**6, partial(_to_api, "events/fuzz/actions", _AN_ACTION), True
    ),
    "players in a rating list": Limit(5_000_000, _listed, True),
    "US Chess members": _past(5_000_000, _members),
    "a name in a rating list": Limit(100, lambda n: _in_fides_list("x" * n), True),
    "a line of a rating list": Limit(1_000, partial(_in_fides_list, "Ann"), True),
    "bytes of FIDE's list": _past(2 * 10**9, partial(desk.list_bytes, RATING_LISTS[0])),
    "bytes of a zipped list": _past(2 * 10**9, partial(desk.zipped_list, [RATING_LISTS[0]])),
    "bytes of another list": _past(128 * MB, partial(desk.list_bytes, RATING_LISTS[2])),
    "files in a zipped list": Limit(1, lambda n: desk.zipped_list([RATING_LISTS[0]] * n), True),
    "bytes of a download": _past(500 * 10**6, partial(desk.downloaded, states_length=True)),
    "bytes of an endless download": _past(
        500 * 10**6, partial(desk.downloaded, states_length=False)
    ),
    "bytes of a form": Limit(
        4 * 10**6,
        partial(desk.posted, "/events/fuzz/do/rename-event", _FORM, b"revision=2&name=b&_=", b""),
        True,
    ),
    "bytes of an uploaded event": Limit(200 * 10**6, partial(desk.uploaded, "/open"), True),
    "bytes of an uploaded entry list": _past(
        200 * 10**6, partial(desk.uploaded, "/events/fuzz/1/players/import/open")
    ),
    "bytes of an uploaded member list": _past(
        200 * 10**6, partial(desk.uploaded, "/club/import/open")
    ),
    "bytes of an uploaded club": _past(200 * 10**6, partial(desk.uploaded, "/club/restore")),
    "bytes of an uploaded rating list": _past(
        2 * 10**9, partial(desk.posted, "/rating-lists/upload", "text/plain", b"", b"")
    ),
    "the port of a site's host": Limit(65_535, partial(desk.site_destination, "port")),
    "the folder of a site": Limit(500, lambda n: desk.site_destination("folder", "x" * n)),
    "bytes from a phone": Limit(4_000, desk.sent_from_a_phone, True),
    "wrong links": Limit(20, desk.wrong_links, True),
    "public requests at once": Limit(20_000, desk.public_requests, True),
    "public requests a second": Limit(600, partial(desk.public_requests, after_burst=True), True),
    "public requests left open": Limit(3_000, partial(desk.public_requests, stay_open=True), True),
    "live pages": Limit(5_000, desk.live_pages, True),
    "rounds in an event file": Limit(999, desk.stored_rounds, True),
    "text in an event file": Limit(1_000, desk.stored_name, True),
    "sections": Limit(100, desk.sections, True),
    "rounds in a TRF of 9,999 players": Limit(999, _full_trf, True),
    "filled lines, typed": _past(10**6, lambda n: partial(loads_typed, "A\nB", "A, B, 1-0\n" * n)),
    "K": Limit(100, lambda n: _json(players=[{"id": 1, "k": n}])),
    "lots": Limit(10**15, lambda n: _json(lots=n)),
    "items of an option": Limit(100, _option_items),
    "trophies": Limit(500, _trophies),
    "events of a grand prix": Limit(
        200, lambda n: partial(upfloat.grand_prix, [simulate(4, 1, 1)] * n), True
    ),
    "sections for US Chess": Limit(99, _us_report, True),
    "rounds for US Chess": Limit(99, partial(_us_report, 1), True),
    "players for US Chess": Limit(9_999, partial(_us_report, 1, 1), True),
    "rows of an xlsx file": _past(1_048_575, _sheet_rows),
    # The manual gives round figures for a PDF, so these are the next round ones.
    "boards in a PDF": _past(33_000, partial(desk.printed, "pairings", 2, 1)),
    "slips in a PDF": _past(12_000, partial(desk.printed, "slips", 2, 1)),
    "place cards in a PDF": _past(12_000, partial(desk.printed, "place-cards", 1, 1)),
    "players of a crosstable in a PDF": _past(23_000, partial(desk.printed, "crosstable", 1, 9)),
    "player cards in a PDF": _past(14_000, partial(desk.printed, "cards", 1, 9)),
}


def _reworth(records: int) -> Job:
    text = upfloat.dumps(simulate(400, 9, 1, system="simple"))
    return partial(loads, text + "299 W         1.0  000    1\n" * records)


_LONG = 300_000
SHAPES: dict[str, Callable[[], Job]] = {
    "letters in record 162": lambda: _trf(1, more="162 " + "W" * _LONG),
    "blanks in record 162": lambda: _trf(1, more="162 W" + " " * _LONG + "x"),
    "blanks in record 362": lambda: _trf(1, more="013 A\n362 W" + " " * _LONG + "x"),
    "acceleration for all, always": lambda: _trf(9_999, more="250       1.0 001 999    1 9999"),
    "many records 299": lambda: _reworth(2_000),
    "byes that no total explains": lambda: partial(
        loads,
        "".join(f"001 {n:<76} 0.3     {'  0000 -  ' * 998}  0000 - Z\n" for n in range(1, 99)),
    ),
    "a long line-up": lambda: _trf(
        2, more=f"013 {'A':32}   1\n013 {'B':32}   2\n300 001 001 002{'    1' * 50_000}"
    ),
    "a big file that is no TRF": lambda: partial(loads, "Ann,1850,GER\n" * 1_900_000),
    "an unknown key in every player": lambda: _json(players=[{"id": 1, "elo": 1}] * 200_000),
    "many unknown keys": lambda: _json(**dict.fromkeys(_names(200_000), 1)),
    "deep JSON": lambda: partial(loads, "[" * _LONG),
    "many kept team records": lambda: _json(details={"other_records": _kept(20_000)}),
    "many prizes in few words": lambda: partial(read_prizes, "999x1;" * 20_000, "The fund"),
    "a huge cell": lambda: _sheet(("A1", "(" * _LONG)),
    "a player of FIDE's list, endless": lambda: _rating_list(RATING_LISTS[0] + " " * 30 * MB),
    "a zipped list that understates its size": lambda: desk.zipped_list([" " * 50 * MB], 1000),
    "a US Chess member, endless": lambda: _rating_list(members()[0] + "x" * 30 * MB),
    "an XML list with entities": lambda: _rating_list(
        '<!DOCTYPE playerslist [<!ENTITY a "aaaa">]>' + RATING_LISTS[1]
    ),
    "a site on a full disk": desk.site_on_a_full_disk,
}


def _kept(count: int) -> list[str]:
    return [f"{code} {number}" for number in range(count) for code in ("013", "182")]


def _stretched(filler: str, players: str, results: str, system: str | None) -> Job:
    """Twenty lines that are as long as a line may be."""
    line = (filler * 9_900)[:9_900]
    lists = (it.replace("~", line) for it in (players, results))
    grown = (it + ("\n" + it.rpartition("\n")[2]) * 20 * (len(it) > 9_900) for it in lists)
    return partial(loads_typed, *grown, system=system)


for _filler in (".", "(", "-,", " 1"):
    for _place, _lists in {
        "a name": ("Ann\n~x", "", None),
        "a total": ("Ann\nTotal~x", "", None),
        "a table": ("Name;Rating\nAnn;1\nab~@x;1", "", None),
        "a result": ("A\nB", "A;B;1-0\nA;B;1~x", None),
        "a team": ("Ann\nTotal~x", "", "olympiad"),
        "a score": ("A\nB", "A;B;3-1\nA;B;1~x", "olympiad"),
    }.items():
        SHAPES[f"{_filler!r} over and over in {_place}"] = partial(_stretched, _filler, *_lists)
