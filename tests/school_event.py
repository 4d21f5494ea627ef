"""A played school section with grades, schools and a few gaps in its data."""

import random

from upfloat import Details, Player, Tournament, pair

SCHOOLS = ["Oak Hill Elementary", "St. Mary's", "st marys", "Homeschool", "Riverside Academy"]


def school(count=24, rounds=4, seed=1, **settings):
    chance = random.Random(seed)
    players = [
        Player(
            number,
            f"Child {number}",
            club=chance.choice(SCHOOLS),
            grade="" if number == 5 else chance.choice(["K", "1", "2nd", "2", "3"]),
            sex=chance.choice("mw"),
            birth=str(chance.randint(2017, 2021)),
            category=chance.choice(["", "", "Newcomer"]),
        )
        for number in range(1, count + 1)
    ]
    details = Details(start_date="2027-01-09", city="Springfield")
    event = Tournament(players, total_rounds=rounds, details=details, **settings)
    for number in range(1, rounds + 1):
        pairing = pair(event)
        event = event.with_pairing(pairing)
        outcomes = ["1-0", "0-1", "1-0", "0-1", "1/2-1/2"]
        results = {board.white: chance.choice(outcomes) for board in pairing.boards}
        event = event.with_results(number, results)
    return event
