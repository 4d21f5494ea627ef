"""Telling players of one name apart, wherever people read their names."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from upfloat.messages import Message
from upfloat.model.letters import words_of
from upfloat.model.player import Player, PlayerId, name_of

_CODE = "name-namesake"


def told_apart(
    numbered: Mapping[int, Player], team_names: Mapping[PlayerId, str]
) -> dict[PlayerId, str]:
    """Return the name of each player who has a namesake, with what tells them apart in brackets.

    `numbered` has the players by pairing number. Nothing private is ever added to a name.
    """
    alike = defaultdict[tuple[str, ...], dict[int, Player]](dict)
    for number, player in numbered.items():
        alike[words_of(name_of(player))][number] = player
    return {
        player.id: Message(_CODE, "{name} ({mark})", name=name_of(player), mark=mark)
        for words, players in alike.items()
        if words and len(players) > 1
        for player, mark in zip(players.values(), _marks(players, team_names), strict=True)
    }


def as_entered(value: object) -> object:
    """Return a name that `told_apart` made without its brackets, and any other value as it is."""
    return value.params["name"] if isinstance(value, Message) and value.code == _CODE else value


def number_ending(number: int) -> Message:
    """Return what follows the name of a namesake whom only this pairing number tells apart."""
    return Message(_CODE, "{name} ({mark})", name="", mark=_number(number))


def _marks(numbered: Mapping[int, Player], team_names: Mapping[PlayerId, str]) -> Sequence[str]:
    """Return the first kind of detail that all these namesakes have, and in which all differ."""
    players = numbered.values()
    clubs = [player.club.strip() for player in players]
    teams = [team_names.get(player.id, "") for player in players]
    grades = [_grade(player.grade.strip()) for player in players]
    both = [
        club and grade and Message("name-club-and-grade", "{club}, {grade}", club=club, grade=grade)
        for club, grade in zip(clubs, grades, strict=True)
    ]
    ratings = [
        Message("name-rated", "rated {rating}", rating=str(player.rating))
        if player.rating
        else Message("name-unrated", "unrated")
        for player in players
    ]
    for marks in teams, clubs, grades, both, ratings:
        if all(marks) and len(set(map(words_of, marks))) == len(players):
            return marks
    return list(map(_number, numbered))


def _number(number: int) -> Message:
    return Message("name-pairing-number", "no. {number}", number=number)


def _grade(grade: str) -> str:
    """Return "grade 5" for "5". A grade that has a word of its own, such as "Year 7", stays."""
    if len(grade) > 4 or not grade:
        return grade
    return Message("name-grade", "grade {grade}", grade=grade)
