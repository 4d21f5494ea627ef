"""Where mutation starts: the project's samples, generated events, and lists as people type them."""

import re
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
    listed = events(of_teams) if of_teams else [*events(False), loads(_EVERY_KEY)]
    texts += [dumps(event, ("trf", "trf16")[at % 2]) for at, event in enumerate(listed)]
    # Without totals to contradict them, more mutations are accepted and go further.
    blank = [re.sub(r"(?m)^(001 .{76}).{4}", r"\1    ", text) for text in texts]
    return [*texts, *blank, *([] if of_teams else [_RULES + blank[0]])]


def jsons() -> list[str]:
    listed = [*events(False)[::3], *events(True)[::2]]
    return [_EVERY_KEY, *_samples("*.json"), *(dumps(event, "json") for event in listed)]


def typed(of_teams: bool) -> list[str]:
    lists, results = (_TEAMS, _MATCHES) if of_teams else (_PLAYERS, _RESULTS)
    systems = ["", "swiss-team", "team-round-robin"] if of_teams else ["", "dutch", "round-robin"]
    pairs = [(listed, played) for listed in lists for played in results]
    if of_teams:
        pairs.remove((lists[0], results[-1]))  # boards need rosters
    seeds = [(systems[at % 3], *pair) for at, pair in enumerate(pairs)]
    if not of_teams:
        seeds += [(system, lists[0], results[-1]) for system in ("double-swiss", "club")]
        seeds.append(("knockout", lists[0], results[-1] + "\nAna, advances"))
    return [BETWEEN.join(seed) for seed in seeds]
