"""Seeded team events with everything that the model allows."""

import random
from fractions import Fraction

from tests.formats.test_round_trip import POINTS, TEXTS
from upfloat import (
    Bye,
    ByeKind,
    Game,
    Match,
    Player,
    Result,
    Round,
    Scoring,
    Team,
    TeamRules,
    Tournament,
)
from upfloat.model import Adjustment, Advance, Forbidden, TeamAdjustment, VirtualPoints

SYSTEMS = [None, "swiss-team", "olympiad", "olympiad-2010", "team-round-robin", "dutch", "knockout"]
SYSTEMS += ["team-double-round-robin", "berger-round-robin", "CUSTOM_TEAM_SWISS", "FIDE_TEAM_GP"]
NAMES = [*TEXTS, "Under 12 1", "Team  2", "PAB", "1 w", "9" * 40]
FORFEITS = [result for result in Result if result.is_forfeit]


def any_team_event(seed):
    rng = random.Random(seed)
    oddity = rng.choice([0.03, 0.2, 0.5])

    def maybe(make, usual=None):
        return make() if rng.random() < oddity else usual

    def points():
        return Fraction(rng.choice(POINTS))

    def ids(count):
        return maybe(lambda: rng.sample([*TEXTS, *range(-2, 80)], count), range(1, count + 1))

    count, boards = rng.randint(0, 8), rng.choice([1, 2, 4, 4, 5])
    sizes = [rng.choice([0, boards - 1, boards, boards + 2, boards + 2]) for _ in range(count)]
    sizes = maybe(lambda: [0] * count, sizes)
    players = [
        Player(it, f"Player {n}") for n, it in enumerate(ids(sum(sizes) + maybe(lambda: 2, 0)))
    ]
    free = rng.sample([player.id for player in players], len(players))
    numbers = maybe(lambda: rng.sample([*range(1, 12), 999, 5000], count), [None] * count)
    numbers = maybe(lambda: sorted(numbers, key=lambda it: it or 0), numbers)
    teams = [
        Team(
            team,
            maybe(lambda: rng.choice(NAMES), f"Team {place}"),
            tuple(free.pop() for _ in range(sizes[place])),
            maybe(lambda: rng.choice(NAMES), ""),
            rng.choice([None, 0, 2100, 999_999]),
            numbers[place],
            maybe(lambda: rng.randint(1, 5), 1),
            maybe(lambda: rng.randint(0, 5)),
        )
        for place, team in enumerate(ids(count))
    ]
    if rng.random() < 0.1:
        return Tournament(players, teams=teams, system=rng.choice([None, "dutch", "swiss-team"]))
    kinds = [*map(str, ByeKind), "forfeit win", "forfeit loss"]
    rules = TeamRules(
        boards,
        colours=maybe(lambda: "W" + "".join(rng.choices("WB", k=boards - 1)), ""),
        **maybe(lambda: {"win": rng.choice(["3", "0.001", "12.25"]), "draw": points()}, {}),
        unplayed={it: (points(), points()) for it in kinds if rng.random() < oddity / 2},
        primary=rng.choice(["match points", "game points"]),
        secondary=rng.random() < 0.7,
        preferences=rng.choice(["A", "A", "B", None]),
    )
    if rules.primary == "game points":  # the table of teams holds differences of these
        rules = rules.replace(unplayed={k: (m, min(g, 9)) for k, (m, g) in rules.unplayed})

    def group():
        return tuple(rng.sample([team.id for team in teams], min(count, 3)))

    def some(make):
        return maybe(lambda: [make() for _ in range(2 * bool(count))], ())

    rounds = [
        _round(rng, teams, rules, maybe, rng.random() < 0.9) for _ in range(rng.randint(0, 4))
    ]
    rounds += [_round(rng, teams, rules, maybe, False) for _ in range(rng.randint(0, 2))]
    return Tournament(
        players,
        rounds,
        teams=teams,
        team_rules=rules,
        system=rng.choice(SYSTEMS),
        total_rounds=rng.choice([None, 2, 9]),
        scoring=maybe(lambda: rng.choice([Scoring(3, 1), Scoring(forfeit_win=2)]), Scoring()),
        acceleration=maybe(lambda: "baku"),
        virtual_points=some(lambda: VirtualPoints(group(), points(), 1, rng.randint(1, 3))),
        forbidden=some(lambda: Forbidden(group())),
        advances=some(lambda: Advance(group()[0], 1)),
        adjustments=some(lambda: Adjustment(players[0].id, points(), 1)) if players else (),
        team_adjustments=some(
            lambda: TeamAdjustment(group()[0], points(), points(), rng.randint(0, 6))
        ),
    )


def _round(rng, teams, rules, maybe, is_paired):
    free, matches, games, byes = rng.sample(teams, len(teams)), [], [], []

    def lineup(team):
        named = sorted(
            rng.sample(team.players, min(rules.boards, len(team.players))), key=team.players.index
        )
        seats = [None if maybe(lambda: rng.random() < 0.4) else it for it in named]
        seats += [None] * (rules.boards - len(seats))
        return tuple(maybe(lambda: rng.sample(seats, len(seats)), seats))

    while is_paired and len(free) > 1 and rng.random() < 0.93:
        white, black = free.pop(), free.pop()
        match = Match(white.id, black.id, forfeit=maybe(lambda: rng.choice(FORFEITS)))
        if rng.random() < 0.35:
            won = Fraction(rng.randint(0, 8 * rules.boards), 8)
            score = rng.choice([None, (0, 0), *[(won, rules.boards - won)] * 4])
            match = match._replace(score=score, white_lineup=maybe(lambda it=white: lineup(it), ()))
        else:
            match = match._replace(white_lineup=lineup(white), black_lineup=lineup(black))
            for one, other, colour in zip(*match[4:], rules.colours, strict=True):
                if None not in (one, other):
                    result = rng.choice(list(Result)[: maybe(lambda: 11, 3)])
                    in_order = (colour == "W") != bool(maybe(lambda: rng.random() < 0.2))
                    pair = (one, other) if in_order or match.forfeit else (other, one)
                    games.append(Game(*pair, match.forfeit or result))
                elif (one, other) != (None, None) and not match.forfeit and rng.random() < 0.8:
                    byes.append(Bye(other if one is None else one, ByeKind.FULL_POINT))
        matches.append(match)
    seated = {player for match in matches for player in (*match[4], *match[5])}
    idle = [player for team in teams for player in team.players if player not in seated]
    if len(idle) > 1 and maybe(lambda: rng.random() < 0.3):
        games.append(Game(idle.pop(0), idle.pop(), Result.DRAW))
    byes += [Bye(it, rng.choice(list(ByeKind))) for it in idle if maybe(lambda: rng.random() < 0.5)]
    share = rng.choice([0, 0.4, 1])
    team_byes = [Bye(team.id, rng.choice(list(ByeKind))) for team in free if rng.random() < share]
    return Round(games, byes, matches, team_byes)
