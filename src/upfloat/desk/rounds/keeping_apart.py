"""The organiser's rules on who is not to meet, as rounds are published and taken back."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from upfloat.analysis.constraints import Wish
from upfloat.analysis.steering import Wishes
from upfloat.desk.event import Section
from upfloat.messages import Message, some_of
from upfloat.model import Board, Forbidden, PlayerId, Tournament
from upfloat.model.limits import MOST_ROUNDS
from upfloat.model.matches import is_second_game

_MOST_WARNINGS = 3


class ForbiddenGame(NamedTuple):
    """A game that two players had against a firm rule."""

    round: int
    players: tuple[PlayerId, PlayerId]


def in_force(tournament: Tournament) -> set[Forbidden]:
    """Return the firm rules that have begun by the next round, whether or not they have ended."""
    return {
        rule for rule in tournament.forbidden if rule.first_round <= tournament.rounds_paired + 1
    }


def brought_forward(tournament: Tournament, rules: Collection[Forbidden]) -> Tournament:
    """Return the event with these rules holding from its next round at the latest.

    A rule is made "from the next round on". When rounds are taken back, that is an earlier one.
    """
    coming = tournament.rounds_paired + 1
    late = [rule for rule in tournament.forbidden if rule in rules and rule.first_round > coming]
    if not late:
        return tournament
    groups = {frozenset(rule.players) for rule in late}
    kept = []
    for rule in tournament.forbidden:
        if rule in late:
            kept.append(rule._replace(first_round=coming))
        elif frozenset(rule.players) not in groups or rule not in rules:
            kept.append(rule)
        elif rule.first_round < coming:  # an earlier rule for the same players, now replaced
            kept.append(rule._replace(last_round=min(rule.last_round or MOST_ROUNDS, coming - 1)))
    return tournament.replace(forbidden=dict.fromkeys(kept))


def broken_rules(tournament: Tournament) -> set[ForbiddenGame]:
    """Return the games of published rounds that a firm rule forbids."""
    entrants, found = tournament.entrants, set[ForbiddenGame]()
    for rule in entrants.forbidden:
        group = set(rule.players)
        for number, this_round in enumerate(entrants.rounds, 1):
            games = this_round.games if rule.holds_in(number) else ()
            found.update(
                ForbiddenGame(number, (game.white, game.black))
                for game in games
                if group.issuperset((game.white, game.black))
            )
    return found


def together(section: Section, boards: Iterable[Board]) -> list[Board]:
    """Return those of these boards whose players are from now on to be kept apart."""
    entrants = section.tournament.entrants
    coming = entrants.rounds_paired + 1
    groups: list[Wish] = [rule.players for rule in entrants.forbidden if rule.holds_in(coming)]
    if (section.apart_until or coming) >= coming:
        groups += section.apart
    wishes = Wishes(entrants, groups, None)
    return [board for board in boards if wishes.shared(board.white, board.black)]


def open_boards(section: Section) -> list[Board]:
    """Return the boards still in play whose players are to be kept apart, with their tables."""
    entrants, number = section.tournament.entrants, section.tournament.rounds_paired
    if not number:
        return []
    unfinished = {game.white for game in entrants.unfinished(number)}
    games = zip(section.tables(number), entrants.round(number).games, strict=True)
    return together(
        section,
        (Board(table, game.white, game.black) for table, game in games if game.white in unfinished),
    )


def second_games(section: Section, group: Collection[PlayerId]) -> Iterator[str]:
    """Yield sentences that say who of the group is between the two games of a match."""
    entrants, number = section.tournament.entrants, section.tournament.rounds_paired
    if not is_second_game(entrants.system, number + 1):
        return
    unfinished = entrants.unfinished(number)  # those boards can still be changed
    for game in entrants.round(number).games:
        if game.white in group and game.black in group and game not in unfinished:
            yield Message(
                "still-meet-in-game-two",
                "{names} still meet in round {round}, which is game 2 of their match. "
                "They are kept apart from the next match on.",
                names=some_of((game.white, game.black), entrants.named),
                round=number + 1,
            )


def warnings(section: Section, boards: list[Board]) -> Iterator[str]:
    """Yield sentences that say who already shares one of these boards of the round in play."""
    entrants = section.tournament.entrants
    for board in boards[:_MOST_WARNINGS]:
        names = some_of((board.white, board.black), entrants.named)
        yield Message(
            "board-already-paired",
            "{names} are already paired with each other in round {round}, at table {table}. They "
            "will play that game unless you change the pairing.",
            names=names,
            round=entrants.rounds_paired,
            table=board.number,
        )
    if more := len(boards[_MOST_WARNINGS:]):
        yield Message.plural(
            "more-boards-already-paired",
            "The same is true of {count} more board.",
            "The same is true of {count} more boards.",
            count=more,
        )
