"""Seeded events for comparing tie-breaks: Upfloat's own, and those of Gacrux's generator."""

import re
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Any

import upfloat
from benchmarks import engines
from upfloat import Bye, ByeKind, NoLegalPairingError, Scoring, TeamRules, Tournament
from upfloat.model import Adjustment, PlayerId
from upfloat.model.round import by_forfeit
from upfloat.model.team import GAME_POINTS, MATCH_POINTS, TeamAdjustment
from upfloat.model.team.entry import MatchCards

FIRST_DAYS = {"2026": "2026/06/01", "2024": "2025/06/01"}
"""A date in each edition. Both programs choose the edition by the file's date."""
_SCORINGS = (
    *[Scoring()] * 5,
    Scoring(3, 1),
    Scoring(2, 1),
    Scoring(3, 2, 1),
    Scoring(pairing_allocated_bye="0.5"),
)
_PENALTY = Fraction(-9)
_GACRUX_SCORINGS = (*["W:1,D:0.5"] * 4, "W:3,D:1", "W:2,D:1", "W:1,D:0.5,P:D")


def as_trf(event: Tournament, edition: str, trf: Path) -> Path:
    upfloat.write(event.replace(details=upfloat.Details(start_date=FIRST_DAYS[edition])), trf)
    return trf


def _options(absent: float) -> dict[str, Any]:
    """Return the options that both kinds of event share, for this chance of an absence."""
    chances = dict.fromkeys(("half_point_byes", "zero_point_byes", "late_entries"), absent)
    return {**chances, "full_point_byes": absent / 4, "acceleration": "none", "tiebreaks": ()}


def of_players(rng: Random, swiss: bool) -> Tournament:
    size = rng.randint(*((7, 40) if swiss else (4, 12)))
    mess = rng.choice((0.02, 0.05, 0.1, 0.2))
    absent = mess / 2 if swiss else 0
    try:
        event = upfloat.simulate(
            size,
            rng.randint(3, min(11, size - 3)) if swiss else None,
            rng.randrange(10**9),
            system="dutch" if swiss else f"{rng.choice(('', '', 'double-'))}round-robin",
            draws=rng.choice((0.1, 0.35, 0.8)),
            forfeits=mess,
            unusual_results=rng.choice((0, 0, 0, 0.05)),
            unrated_games=rng.choice((0, 0, 0, 0.05)),
            withdrawals=mess / 4 if swiss else mess / 8,
            scoring=rng.choice(_SCORINGS),
            **_options(absent),
        )
    except NoLegalPairingError:
        return of_players(rng, swiss)
    if rng.random() < 0.4:
        players = [
            player._replace(rating=None) if rng.random() < 0.2 else player
            for player in event.players
        ]
        event = event.replace(players=players)
    if rng.random() < 0.1:
        player, points = rng.choice(event.players), Fraction(rng.choice((-1, 1, 2)), 2)
        event = event.replace(adjustments=[Adjustment(player.id, points, 1)])
    return event


def of_teams(rng: Random, swiss: bool) -> Tournament:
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
            unusual_results=rng.choice((0, 0, 0, 0.05)),
            withdrawals=absent / 2,
            scoring=rng.choice((*[Scoring()] * 4, Scoring(3, 1))),
            **_options(absent),
        )
    except NoLegalPairingError:
        return of_teams(rng, swiss)
    if rng.random() < 0.1:
        penalty = TeamAdjustment(rng.choice(event.teams).id, Fraction(-1), Fraction(-1, 2), 1)
        event = event.replace(team_adjustments=[penalty])
    event = _with_absences_stated(event)
    return _with_a_team_withdrawn(event, rng) if not swiss and rng.random() < 0.3 else event


def _with_a_team_withdrawn(event: Tournament, rng: Random) -> Tournament:
    """Forfeit one team's later matches. They keep their line-ups, which Gacrux needs."""
    leaver, last = rng.choice(event.teams), rng.randint(1, event.rounds_paired - 1)
    rounds = list(event.rounds[:last])
    for number in range(last + 1, event.rounds_paired + 1):
        cards = MatchCards(event, number)
        for match in event.round(number).matches:
            if leaver.id in match.sides:
                result = by_forfeit(match.white != leaver.id, match.black != leaver.id)
                cards.enter({match.white: [result] * len(match.white_lineup)})
        rounds.append(cards.round())
    teams = [team._replace(last_round=last) if team == leaver else team for team in event.teams]
    return event.replace(teams=teams, rounds=rounds)


def _with_absences_stated(event: Tournament) -> Tournament:
    """Gacrux fails on game points if a team has a round with no record at all."""
    rounds = []
    for number, held in enumerate(event.rounds, 1):
        absent = [Bye(team.id, ByeKind.ZERO_POINT) for team in event.entrants.unlisted(number)]
        rounds.append(held.replace(team_byes=(*held.team_byes, *absent)))
    teams = [team._replace(first_round=1, last_round=None) for team in event.teams]
    return event.replace(teams=teams, rounds=rounds)


def without_games_of(gone: set[PlayerId], event: Tournament) -> Tournament:
    """Return the event as if these entrants had never been paired. A penalty puts them last."""
    if event.team_rules:
        return _without_matches_of(gone, event)
    rounds = [
        held.replace(games=[game for game in held.games if gone.isdisjoint(game[:2])])
        for held in event.rounds
    ]
    return event.replace(
        rounds=rounds,
        players=[player._replace(last_round=None) for player in event.players],
        adjustments=[*event.adjustments, *(Adjustment(player, _PENALTY, 1) for player in gone)],
    )


def _without_matches_of(gone: set[PlayerId], event: Tournament) -> Tournament:
    rounds = []
    for held in event.rounds:
        matches = [match for match in held.matches if gone.isdisjoint(match.sides)]
        playing = {player for match in matches for _, lineup in match.lineups for player in lineup}
        games = [game for game in held.games if game.white in playing]
        byes = [bye for bye in held.byes if bye.player in playing]
        rounds.append(held.replace(matches=matches, games=games, byes=byes))
    penalties = [TeamAdjustment(team, _PENALTY, _PENALTY, 1) for team in gone]
    changes = [*event.team_adjustments, *penalties]
    return _with_absences_stated(event.replace(rounds=rounds, team_adjustments=changes))


def by_gacrux(rng: Random, swiss: bool, edition: str, folder: Path) -> Path:
    """Return a file from Gacrux's generator, changed only in its dates, which are today's."""
    size, mess = rng.randint(*((7, 24) if swiss else (4, 12))), rng.choice((0.02, 0.05, 0.1, 0.2))
    cycles = 1 if swiss else rng.choice((1, 1, 2))
    rounds = rng.randint(3, min(9, size - 3)) if swiss else cycles * (size - 1 + size % 2)
    options: list[object] = ["-g", rng.randrange(10**6), 1, "-o", folder / "made%d.trf"]
    options += ["-p", size, "-N", rounds, "-K", cycles, "-m", "dutch" if swiss else "berger"]
    options += ["-R", 2400, rng.choice((2, 10, 30)), 50, "-S", mess / 2, mess / 2, mess]
    options += ["-G", rng.choice(_GACRUX_SCORINGS)]
    options += ["-a"] if swiss and rng.random() < 0.1 else []
    said = engines.run_here("gacrux.tournamentgenerator", [str(word) for word in options])
    for made in folder.glob("made*.trf"):
        dated = re.sub(r"(?m)^(0[45]2) .*", rf"\1 {FIRST_DAYS[edition]}", made.read_text("latin-1"))
        made.write_text(dated, "latin-1")
        return made.replace(folder / "event.trf")
    raise engines.NoAnswerError(f"Gacrux made no event: {said}")
