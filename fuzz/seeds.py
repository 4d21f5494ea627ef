"""Where mutation starts: the project's samples, generated events, and lists as people type them."""

import re
import struct
from pathlib import Path

from upfloat import TeamRules, Tournament, dumps, loads, simulate
from upfloat.model.system import SYSTEMS
from upfloat.ranking.tiebreaks import PLAYERS, TEAMS, TIEBREAKS

ROOT = Path(__file__).parent.parent
BETWEEN = "\n%%\n"
"""Stands between the system, the players and the results of a typed event."""

_RULES = """\
XXC rank
162  W 3.0    D 1.0    P 2.0
240 H 005    2
250       1.0 001 002    1    2
260 001 004    1    2
299          -1.0  001    3
299 H         2.0  002
XXP 3 1
XXA    3  1.0  0.0  0.5
XXZ 3
212 PTS,BH/C1,DE
"""
_EVERY_KEY = """{"players": [{"id": 1, "name": "Ana", "rating": 1900, "number": 2, "birth": 2010},
 {"id": "b", "last_round": 1, "number": 5}, {"id": 3, "number": 7, "fide_id": "1503014"}],
 "total_rounds": 4, "system": "club", "lots": 7, "seeding": "rating", "acceleration": "baku",
 "scoring": {"win": 3, "black_draw": 1.5, "zero_point_bye": 0.25}, "tiebreaks": ["ARO", "DE"],
 "virtual_points": [{"players": [1], "points": 1, "first_round": 1, "last_round": 2}],
 "forbidden": [{"players": [1, 3], "first_round": 3}], "advances": [{"player": 1, "round": 1}],
 "adjustments": [{"player": 3, "points": -0.5, "round": 1}],
 "ties": {"unrated": 1400, "ratings": [{"player": 3, "rating": 1500}], "expelled": ["b"],
  "settled": [{"method": "values", "round": 1, "points": 1, "players": [1, 3], "values": [2, 1]}]},
 "details": {"start_date": "2026-10-03", "round_dates": ["2026-10-03"], "other_records": ["182 x"]},
 "rounds": [{"games": [{"white": 1, "black": "b", "result": "+-", "colours_known": false}]}]}"""
_DETAILS = """{"version": 2, "system": "us-chess", "total_rounds": 4, "players": [
 {"id": 1, "name": "Ana", "rating": 1900, "fide_rating": 1850, "rapid_rating": 1800, "k": 20,
  "blitz_rating": 1700, "title": "FM", "second_title": "WIM", "federation": "USA", "sex": "w",
  "periods": [{"first_round": 2, "rating": 1880, "k": 40, "title": "IM", "second_title": "WGM"}],
  "national_ids": [{"federation": "USA", "id": "90000001"}], "state": "MI", "expires": "2028-01-31",
  "national_ratings": [{"federation": "USA", "rating": 1900, "rate": "rapid", "games": 7,
   "floor": 1700}]},
 {"id": 2, "name": "Ben", "club": "Elm", "grade": "5", "category": "Girls", "section": "Open",
  "paid": true, "note": "Late", "last_round": 1}, {"id": 3, "name": "Cara", "is_house": true},
 {"id": 4, "name": "Ben", "reentry_of": 2, "first_round": 2}],
 "options": {"us_chess": {"alternation_limit": 100, "teammates": "may-meet"}},
 "details": {"chief_arbiter": "Dev", "deputy_arbiters": ["Eli"], "end_date": "2026-10-04",
  "federation": "USA", "time_control": "G/60;d5"},
 "ties": {"club_players": 3, "club_minimum": 2, "club_rollins": true, "unranked_clubs": ["Oak"]},
 "rated_as": {"rate": "rapid", "is_chess960": true, "corrections": [{"round": 1,
  "recorded": [{"white": 1, "black": 2, "result": "1-0"}],
  "games": [{"white": 1, "black": 2, "result": "0-1"}]}]},
 "rounds": [{"games": [{"white": 1, "black": 2, "result": "1-0"}]}]}"""
_SEASON = """{"version": 2, "system": "keizer", "players": [{"id": 1}, {"id": 2},
 {"id": 3}, {"id": 4}],
 "options": {"rematches": {"gap": 2}, "season_table": {"shows_games": true, "least_games": 1},
  "keizer": {"top": 60, "bye_share": "1/2", "aalsmeer": 2, "recalculation": "one-pass",
   "reasons": [{"name": "club", "share": "2/3", "cap": 2}]}},
 "rounds": [{"games": [{"white": 1, "black": 2, "result": "1-0"}],
  "byes": [{"player": 3, "kind": "zero-point"}], "absences": [{"player": 3, "reason": "club"}]}]}"""
_LEAGUE = """{"system": "swiss-team", "total_rounds": 3,
 "teams": [{"id": 1, "name": "Lions", "nickname": "LIO", "strength": 1800}, {"id": 2}, {"id": 3},
  {"id": 4}],
 "team_rules": {"boards": 2, "colours": "WB", "preferences": "B", "primary": "game points",
  "secondary": false}, "scoring": {"forfeit_win": 1, "forfeit_loss": 0, "adjourned": 0.5},
 "team_adjustments": [{"team": 1, "match_points": -1, "game_points": -0.5, "round": 1}],
 "rounds": [{"matches": [{"white": 1, "black": 2, "score": [1.5, 0.5]},
  {"white": 3, "black": 4, "result": "+-"}]}]}"""

_PLAYERS = (
    "Ana\nBen\nCara\nDev\nEli",
    "Spring cup\n\n1. Ana (1850)\n2. Ben, 1700, GER\nGirls:\n3. Cara 1600\n4. Dev\n5. Eli, unrated",
    "No;Name;Title;Elo;DWZ;Fed;Team;FIDE ID;Born;Sex\n1;Ana;WFM;2100;;CRO;Rooks;1503014;2001;f\n"
    '2;Ben;;;1650;GER;;;39000;m\n3;"Cara";;1.500;;;Pawns;;;\n4;Dev\n5;Eli;;0',
    'Surname,Given name,Rating\nAna,,1850\nBen\nCara\nDev\nEli\n"Novak",Ivo,"1,700"',
)
_RESULTS = (
    "",
    "Round 1\nAna, Ben, 1-0\nCara - Dev ½-½\nEli, bye\n\nRound two\n1. Eli Ana 0-1 (time)\n"
    "Ben, Cara, +-\nDev, half bye\nBen, withdrawn\nRound 3\nCara, absent # ill",
    "Round,Board,White,Black,Result,Note\n1,1,Ana,Ben,Ben won,\n1,2,Cara,Dev,1-0,no show\n"
    "2,1,Ben,Cara,adjourned,\nDev, Ana,",
    "Ana, Ben, draw\nBen, Ana, draw\nCara, Dev, 1-0\nDev, Cara, 0-0\nEli, bye",
)
_OTHER_SYSTEMS = ("double-swiss", "club", "keizer", "us-chess", "us-chess-two-games")
_TEAMS = (
    "Lions, 7125\nOwls, 6900\nBees\nElks (1800)\nFoxes",
    "Team,Board,Name,Rating\nLions,1,Ana,1910\n,2,Ben,1820\n,Reserve,Ivo,\nOwls,1,Cara,1880\n"
    ",2,Dev,1790\nBees,1,Eli,1500\nBees,2,Fay,1400\nElks,1,Gus",
    "Lions:\n Ana\n Ben\nReserve: Ivo\nOwls:\n Cara, 1800\n Dev\nBees:\n Eli\n Fay\nElks:\n Gus",
    "Lions: Ana, Ben (1850), Ivo\nOwls: Cara, Dev\nBees: Eli, Fay\nElks: Gus",
    "Team,Board 1,Board 2,Reserve\nLions,Ana,Ben,Ivo\nOwls,Cara,Dev\nBees,Eli,Fay\nElks,Gus",
)
_MATCHES = (
    "",
    "Round 1\nLions, Owls, 1½-½\nBees 1 - 1 Elks\nRound 2\nOwls, Bees, +-\nLions, bye\nElks, away",
    "Home,Away,Home score,Away score\nLions,Owls,2,0\nBees,Elks,0.5,1.5\nLions,Bees,,",
    "Lions, Owls, 1.5-0.5\n1. Ana, Cara, 1-0\n2. Dev, Ivo, draw\nEli, Gus, 0-1\nFay, nobody, +-\n"
    "Round 2\nElks, Lions, 0-2 forfeit\nCara, Eli,\nFay, Dev,\nBen, withdrawn",
)

PRIZES = (
    "500,300,100\nU1800: 200,100\nBest junior = U18 or unrated: 50",
    "€1.000; €500; 3x€62,50\n1600-1799 women: 2x10 EUR\nnumbers 3 4: 5\n50+: 1,00,000;",
    "$1,000, $500\nS65: 20,-\nfederation IRL: 1 000 Kč\nclub Elm: 7.5",
)
CONFIGS = (
    "PlayersNumber=8\nRoundsNumber=3\nDrawPercentage=30\nForfeitRate=20\nRetiredRate=9\n"
    "HalfPointByeRate=5\nPointsForWin=3.0\nPointsForDraw=1\nPointsForPAB=1\nPointsForZPB=0.5",
    "# JaVaFo\nPlayersNumber: 7\nRoundsNumber 2\nHighestRating=2600\nLowestRating=1400\nFirstSeed=3"
    "\nQuickgameRate=50\nZPBRate=9\nHPBRate=9\nFPBRate=9\nWWPoints=2\nBDPoints=1.5\nGroups=2",
)
DESCRIPTORS = (
    *(
        ",".join([name for name, it in TIEBREAKS.items() if it.only_for in ("", who)][at::4])
        for who in (PLAYERS, TEAMS)
        for at in range(4)
    ),
    *("BH/C1 BH-M2/P;SB/C2", "KS/L+1,KS/L-2,AOB/F,TPN/R,DE/P", "BH:GP/C1,MPTS,SSSC/K4"),
    "Modified Median, Solkoff, Cumulative",
)
SHEET = (
    '<worksheet><dimension ref="A1:B3"/><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c>'
    '<c r="B1" t="inlineStr"><is><t>Rating</t></is></c></row><row r="2"><c r="A2" t="str">'
    '<v>Ana</v></c><c r="B2"><v>1850</v></c></row><row><c t="s"><v>1</v></c><c/><c s="1"><v>39000.5'
    '</v></c><c t="b"><v>1</v></c><c t="e"><v>#N/A</v></c><c t="d"><v>2001-02-03</v></c></row>'
    "</sheetData></worksheet>",
    '<table:table table:name="Players"><table:table-row table:number-rows-repeated="1">'
    '<table:table-cell office:value-type="string" table:number-columns-repeated="1"><text:p>Ana'
    '<text:s text:c="2"/>Novak</text:p></table:table-cell><table:table-cell office:value-type='
    '"float" office:value="1850"/><table:covered-table-cell/><table:table-cell office:value-type='
    '"date" office:date-value="2001-02-03"/><table:table-cell office:value-type="time" '
    'office:time-value="PT01H00M00S"/></table:table-row></table:table>',
)
RATING_LISTS = (
    f"{'ID Number':15}{'Name':61}Fed Sex Tit  WTit OTit           FOA SRtng SGm SK RRtng RGm Rk "
    "BRtng BGm BK B-day Flag\n"
    f"{'1503014':15}{'Novak, Ana':61}CRO F   FM   WGM                     2301  4   10 2250  0   "
    "20              2001  w   \n"
    f"{'25000001':15}{'Müller, Bo':61}GER M                                1650  0   40"
    "                           0000  i   \n",
    '<?xml version="1.0"?>\n<playerslist>\n<player><fideid>1503014</fideid><name>Novak, Ana</name>'
    "<country>CRO</country><sex>F</sex><title>FM</title><w_title/><rating>2301</rating><k>10</k>"
    "<birthday>2001</birthday><flag>w</flag></player>\n<player><fideid>7</fideid><name>O&apos;Neil"
    "</name><rapid_rating>1500</rapid_rating></player>\n</playerslist>\n",
    "Member ID;Name;Rating;Club;FIDE ID;Born;Fed\nA17;Novak, Ana;1850;Harbour;1503014;2001;CRO\n"
    "18;Bo;;;;;",
)
_MEMBERS = (
    ("MEM_ID", "MEM_NAME", "EXPIRED", "STATE", "R_LPB_RAT", "Q_LPB_RAT", "R_FLOOR"),
    ("90000001", "BRINDLE,ALDA", "20280131", "MI", "1794*", "1650/12", "1500"),
    ("90000002", "O'DALE,CLEO", "12/31/2026", "ON", "", "0900/04", ""),
)


def members() -> list[str]:
    """Return US Chess's file of members as text and as dBase, whose bytes are all ASCII here."""
    fields, *rows = _MEMBERS
    width, text = 12, "".join("\t".join(row) + "\r\n" for row in _MEMBERS)
    sizes = len(rows), 33 + 32 * len(fields), 1 + width * len(fields)
    header = struct.pack("<4BLHH20x", 3, 126, 1, 1, *sizes)
    header += b"".join(struct.pack("<11sc4xB15x", name.encode(), b"C", width) for name in fields)
    records = "".join(" " + "".join(cell.ljust(width) for cell in row) for row in rows)
    return [text, text.replace("MEM_", "R_MEM_"), f"{header.decode()}\r{records}\x1a"]


def events(of_teams: bool) -> list[Tournament]:
    """One for each system, with a round still to pair."""
    found = []
    for seed, (name, system) in enumerate(SYSTEMS.items()):
        if system.for_teams == of_teams or (of_teams and name in ("dutch", "knockout")):
            rules = TeamRules(2) if of_teams else None
            event = simulate(5 + seed % 2, 3, seed, system=name, varied=True, team_rules=rules)
            found.append(event.replace(rounds=event.rounds[:-1]))
    return found


def _samples(pattern: str) -> list[str]:
    paths = sorted([*ROOT.glob(f"tests/*/samples/{pattern}"), *ROOT.glob(f"examples/{pattern}")])
    return [path.read_text("utf-8") for path in paths]


def trfs(of_teams: bool) -> list[str]:
    texts = [it for it in _samples("*.trf") if bool(loads(it).teams) == of_teams]
    written = [_LEAGUE] if of_teams else [_EVERY_KEY, _DETAILS, _SEASON]
    listed = [*events(of_teams), *map(loads, written)]
    texts += [dumps(event, ("trf", "trf16")[at % 2]) for at, event in enumerate(listed)]
    # Without totals to contradict them, more mutations are accepted and go further.
    blank = [re.sub(r"(?m)^(001 .{76}).{4}", r"\1    ", text) for text in texts]
    return [*texts, *blank, *([] if of_teams else [_RULES + blank[0]])]


def jsons() -> list[str]:
    listed = [*events(False)[::3], *events(True)[::2]]
    written = [_EVERY_KEY, _DETAILS, _SEASON, _LEAGUE]
    return [*written, *_samples("*.json"), *(dumps(event, "json") for event in listed)]


def typed(of_teams: bool) -> list[str]:
    lists, results = (_TEAMS, _MATCHES) if of_teams else (_PLAYERS, _RESULTS)
    systems = ["", "swiss-team", "team-round-robin"] if of_teams else ["", "dutch", "round-robin"]
    pairs = [(listed, played) for listed in lists for played in results]
    if of_teams:
        pairs.remove((lists[0], results[-1]))  # boards need rosters
    seeds = [(systems[at % 3], *pair) for at, pair in enumerate(pairs)]
    if not of_teams:
        seeds += [(system, lists[0], results[-1]) for system in _OTHER_SYSTEMS]
        seeds.append(("knockout", lists[0], results[-1] + "\nAna, advances"))
    return [BETWEEN.join(seed) for seed in seeds]
