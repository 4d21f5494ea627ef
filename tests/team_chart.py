"""Small team events written as a wall chart would show them."""

from tests.wall_chart import BYES
from upfloat import Bye, Match, Player, Result, Round, Team, TeamRules, Tournament


def team_event(teams, *rounds, roster=0, rules=None, **settings):
    """Teams 1 to N. A round reads "1 2.5-1.5 4, 5 +- 2, 3 * 6, 7 U": White first, then the byes.

    With `roster`, team 3 has that many players, whose ids are 31, 32 and so on.
    """
    settings = {"total_rounds": 9, "initial_colour": "white"} | settings
    if isinstance(teams, int):
        teams = [
            Team(number, f"Team {number}", tuple(10 * number + n for n in range(1, roster + 1)))
            for number in range(1, teams + 1)
        ]
    players = [Player(player, f"Player {player}") for team in teams for player in team.players]
    return Tournament(
        players, map(_round, rounds), teams=teams, team_rules=rules or TeamRules(), **settings
    )


def _round(text):
    matches, byes = [], []
    for words in map(str.split, text.split(",")):
        if len(words) == 2:
            byes.append(Bye(int(words[0]), BYES[words[1]]))
        elif words:
            match, told = Match(int(words[0]), int(words[2])), words[1]
            if told in ("+-", "-+", "--"):
                match = match._replace(forfeit=Result(told))
            elif told != "*":
                match = match._replace(score=told.split("-"))
            matches.append(match)
    return Round(matches=matches, team_byes=byes)
