"""The Open section of the Chennai Olympiad of 2022, from the public test data.

A team's id is its pairing number from round 2 on. The results are by match only.
"""

import csv

from upfloat import Bye, ByeKind, Match, Result, Round, Team, TeamRules, Tournament

ROUNDS = 11


def as_it_ended(shared):
    """Each round's matches are in the order of their tables."""
    return _event(shared, ROUNDS, "rank")


def before_round(shared, number):
    """With that round's pairing numbers, and with only its entrants left to be paired."""
    return _event(shared, number - 1, "rank_round1" if number == 1 else "rank")


def _event(shared, played, numbers):
    rows, listed = _rows(shared, "matches"), {}
    for row in rows:
        for team in (row["white"], row["black"]):
            listed.setdefault(int(team), []).append(int(row["round"]))
    teams = [
        Team(team, row["team"], first_round=min(listed[team]), last_round=_last(listed[team]))
        for row in sorted(_rows(shared, "teams"), key=lambda row: int(row[numbers] or 0))
        if row[numbers] and (team := int(row["rank"]))
    ]
    rounds = []
    for number in range(1, min(played + 1, ROUNDS) + 1):
        held = [row for row in rows if int(row["round"]) == number and number <= played]
        byes = [
            Bye(team.id, ByeKind.ZERO_POINT)
            for team in teams
            if team.as_player().takes_part_in(number) and number not in listed[team.id]
        ]
        byes += [
            Bye(int(row["white"]), ByeKind.PAIRING_ALLOCATED)
            for row in held
            if row["status"] == "bye"
        ]
        matches = [_match(row) for row in held if row["status"] != "bye"]
        rounds.append(Round(matches=matches, team_byes=byes))
    return Tournament(
        (),
        rounds,
        name="44th Chess Olympiad, Open",
        total_rounds=ROUNDS,
        system="olympiad",
        initial_colour="black",
        teams=teams,
        team_rules=TeamRules(),
    )


def _rows(shared, name):
    with open(shared / f"data/olympiad/2022-open-{name}.csv", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _last(rounds):
    return None if max(rounds) == ROUNDS else max(rounds)


def _match(row):
    match, score = Match(int(row["white"]), int(row["black"])), row["white_points"]
    if row["status"] == "forfeit":
        return match._replace(forfeit=Result("+-" if float(score) else "-+"))
    return match._replace(score=(score, row["black_points"]))
