"""Compare the teams' tie-break values and ranks with Gacrux's on seeded events.

Exits 1 if anything differs, other than for a cause that docs/team-standings.md lists.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import takewhile
from pathlib import Path
from random import Random

import upfloat
from benchmarks import engines, report
from benchmarks.options import Parser
from benchmarks.tiebreaks import CUTS, Case, dated_file, gacrux, tallied, without_forfeit_wins
from upfloat import Bye, ByeKind, NoLegalPairingError, Outcome, Scoring, TeamRules, Tournament
from upfloat.model.team import GAME_POINTS, MATCH_POINTS
from upfloat.model.team.scores import Scorer

_SCORES = ("", ":MP", ":GP")
_FORFEITS = ("", "/P")
_ANY_EVENT = (
    *(name + score for name in ("WIN", "WON", "BPG", "BWG", "REP", "STD") for score in _SCORES),
    *(f"{name}{score}{cut}" for name in ("PS", "SB") for score in _SCORES for cut in CUTS[:3]),
    *(f"KS{score}{limit}" for score in _SCORES for limit in ("", "/L+1", "/L-2")),
    *(f"E{a}{b}SB{cut}{p}" for a in "MG" for b in "MG" for cut in CUTS[:3] for p in _FORFEITS),
)
_BUCHHOLZ = (
    *(f"BH{score}{cut}{p}" for score in _SCORES for cut in CUTS for p in _FORFEITS),
    *(f"AOB{score}" for score in _SCORES),
)
_SCHEDULE = ("SSSC", "SSSC/P", "SSSC/K5")
# In Gacrux these can change the values listed after them, so each is asked for alone.
_FORE = ("FB:MP", "FB:GP", "FB:MP/C1", "FB:GP/M1/P", "AOB:MP/F", "AOB:GP/F", "SSSC/F")
_EXTENDED = tuple(name + p for name in ("EDE", "EDEBT", "EDEBB", "EDET", "EDEB") for p in _FORFEITS)
_BY_GROUP = ("TBR", "BBE", "DE", "DE:MP/P", "DE:GP")
_VOLUNTARY = (Outcome.FORFEIT_LOSS, ByeKind.ZERO_POINT, ByeKind.HALF_POINT)
_KNOWN_CAUSES = ("divisor", "fore", "boards", "koya", "forfeits", "unanswered")
_ROUNDING = Fraction(1, 200)  # Gacrux gives AOB and SSSC to two decimals or more


def case_of(seed: int) -> Case:
    rng = Random(seed)
    swiss = seed % 4 != 3
    event = _event(rng, swiss)
    plain = [*_ANY_EVENT, *(_BUCHHOLZ if swiss else ())]
    lists = [
        ["MPvGP", "BC", *rng.sample(plain, len(plain)), "TPN"],
        [rng.choice(_EXTENDED), rng.choice(_BY_GROUP)],
        [rng.choice(_BY_GROUP), rng.choice(_EXTENDED)],
        ["MPvGP", rng.choice(_EXTENDED[2:])],
        [*_SCHEDULE],
        *([[rng.choice(_FORE)]] if swiss else []),
    ]
    paired = event.rounds_paired
    after = rng.choice((paired, paired, paired, rng.randint(1, paired)))
    return Case(event, after, rng.choice(("2026", "2026", "2024")), None, tuple(lists))


def _event(rng: Random, swiss: bool) -> Tournament:
    teams, mess = rng.randint(*((7, 24) if swiss else (4, 9))), rng.choice((0, 0.05, 0.15))
    absent = mess / 2 if swiss else 0
    rules = TeamRules(
        rng.choice((2, 3, 4, 4, 6)),
        win=rng.choice((2, 2, 3)),
        primary=rng.choice((MATCH_POINTS, MATCH_POINTS, GAME_POINTS)),
    )
    try:
        event = upfloat.simulate(
            teams,
            rng.randint(3, min(9, teams - 3)) if swiss else None,
            rng.randrange(10**9),
            system="swiss-team" if swiss else f"team-{rng.choice(('', 'double-'))}round-robin",
            team_rules=rules,
            draws=rng.choice((0.3, 0.8)),
            forfeits=mess,
            unusual_results=0,
            half_point_byes=absent,
            zero_point_byes=absent,
            full_point_byes=absent / 4,
            withdrawals=absent / 2,
            late_entries=absent,
            acceleration="none",
            scoring=Scoring(),
            tiebreaks=(),
        )
    except NoLegalPairingError:
        return _event(rng, swiss)
    return _with_absences_stated(event)


def _with_absences_stated(event: Tournament) -> Tournament:
    """Gacrux fails on game points if a team has a round with no record at all."""
    rounds = []
    for number, held in enumerate(event.rounds, 1):
        absent = [Bye(team.id, ByeKind.ZERO_POINT) for team in event.entrants.unlisted(number)]
        rounds.append(held.replace(team_byes=(*held.team_byes, *absent)))
    teams = [team._replace(first_round=1, last_round=None) for team in event.teams]
    return event.replace(teams=teams, rounds=rounds)


def differences(case: Case, folder: Path, compared: Counter[str]) -> Iterator[str]:
    trf = dated_file(case, folder)
    event = upfloat.read(trf)
    for descriptors in case.lists:
        table = upfloat.standings(event, descriptors, after=case.after)
        try:
            theirs = gacrux(case, descriptors, trf, f"{table.primary}TS")
        except engines.NoAnswerError:
            if descriptors[0].startswith("SSSC") and _divisor_is_zero(case):
                compared.update(unanswered=1)
            else:
                yield f"Gacrux has no answer for {' '.join(descriptors)}"
            continue
        found = []
        for row in table:
            number = table.entrants.number(row.player.id)
            rank, values = theirs[number]
            compared.update(ranks=1, values=len(values))
            names, ours = ("rank", "PTS", *descriptors), (row.rank, row.points, *row.values)
            for name, mine, other in zip(names, ours, (rank, *values), strict=True):
                if not _agree(name, mine, other):
                    found.append(f"{name} of team {number} is {mine}, and for Gacrux {other}")
        found = without_forfeit_wins(case, found, compared)
        differing = {text.split()[0] for text in found} - {"rank"}
        if differing and (cause := _cause(case, differing)):
            compared[cause] += len(found)
        else:
            yield from found


def _divisor_is_zero(case: Case) -> bool:
    rules = case.event.team_rules or TeamRules()
    if rules.primary == MATCH_POINTS:
        return case.after * rules.win < rules.boards
    return case.after * rules.boards < rules.win


def _cause(case: Case, differing: set[str]) -> str:
    """That of the differences in these tie-breaks, if it is a known one."""
    table = case.event.entrants
    if differing <= {"SSSC", "SSSC/P"} and "robin" in table.system_key and len(table.players) % 2:
        return "divisor"  # Gacrux takes the round of rest for a match that could be won
    acronyms = {re.split("[:/]", name)[0] for name in differing}
    if acronyms == {"KS"} and "robin" in table.system_key and case.after < table.rounds_paired:
        return "koya"  # as for players
    if acronyms <= {"BC", "TBR", "BBE", "WIN", "REP", "STD"} and any(
        tally.result.is_forfeit and len({(a.outcome, b.outcome) for a, b in tally.boards}) > 1
        for number in range(1, case.after + 1)
        for tally in Scorer(case.event).tallies(number)
    ):
        return "boards"  # Gacrux gives the winner of a forfeited match a board that it left empty
    if differing <= {*_FORE} and case.after == table.total_rounds:
        # Once the final round is drawn, a bye before it is no longer a closing one (16.2).
        cards = map(upfloat.standings(case.event, ()).card, (it.id for it in table.players))
        for card in cards:
            closing = [*takewhile(_VOLUNTARY.__contains__, (it.outcome for it in card[::-1]))]
            if closing[:1] == [Outcome.FORFEIT_LOSS] and ByeKind.ZERO_POINT in closing:
                return "fore"
    return ""


def _agree(name: str, mine: Fraction | int | None, other: Fraction | int | None) -> bool:
    if mine is not None and other is not None and name.startswith(("AOB", "SSSC")):
        return abs(mine - other) <= _ROUNDING
    return mine == other


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser("team_tiebreaks", __doc__)
    parser.events(300)
    options = parser.parse_args(arguments)
    counts = tallied(range(options.seed, options.seed + options.events), case_of, differences)
    heads = ("events", "values", "ranks", *_KNOWN_CAUSES, "other")
    report.print_table(
        "Team tie-breaks beside Gacrux",
        ("System and edition", *map(str.capitalize, heads)),
        [(kind, *(f"{counts[kind][head]:,}" for head in heads)) for kind in sorted(counts)],
    )
    return int(any(count["other"] for count in counts.values()))


if __name__ == "__main__":
    sys.exit(main())
