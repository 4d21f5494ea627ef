"""Who is in which round: late entry, withdrawal, return and check-in. Entrants may be teams."""

from collections.abc import Collection, Iterator

from upfloat.desk.event import Published, Section
from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model import ByeKind, Outcome, Player, PlayerId, Result, Tournament
from upfloat.model.limits import MOST_ROUNDS
from upfloat.model.matches import games_a_match
from upfloat.pairing import entries


def require_coming(event: Tournament, number: int) -> None:
    """Raise unless the event has this round and it is not yet published."""
    if number <= event.rounds_paired:
        raise InputError(
            Message(
                "round-already-published",
                "Round {round} is published already. Change it on the round’s page.",
                round=number,
            )
        )
    if number > (event.total_rounds or MOST_ROUNDS):
        raise InputError(
            Message(
                "round-beyond-last",
                "There is no round {round}: the last is round {last}.",
                round=number,
                last=event.total_rounds,
            )
        )


def missed_rounds(event: Tournament, entrant: PlayerId) -> list[int]:
    """Return the published rounds in which the entrant took part, but was not paired."""
    entrants, allocated = event.entrants, (entrant, ByeKind.PAIRING_ALLOCATED)
    rounds = entrants.rounds[: event.rounds_paired] if games_a_match(event.system) == 1 else ()
    return [
        number
        for number, round_ in enumerate(rounds, 1)
        if entrants.player(entrant).takes_part_in(number) and allocated not in round_.byes
        if not any(entrant in (game.white, game.black) for game in round_.games)
    ]


def leaving_after(
    event: Tournament, number: int
) -> tuple[tuple[PlayerId, ...], tuple[PlayerId, ...]]:
    """Return the entrants, and the members of teams, whose last round this is."""
    members = event.players if event.team_rules else ()
    return (
        tuple(player.id for player in event.entrants.players if player.last_round == number),
        tuple(member.id for member in members if member.last_round == number),
    )


def still_withdrawn(section: Section, number: int, record: Published | None) -> Section:
    """Return the section with those who withdrew during an unpaired round left out of it.

    Whoever has a bye that scores is left out by that, and keeps it.
    """
    event, record = section.tournament, record or Published(())
    leaving, members = leaving_after(event, number)
    byes = event.entrants.round(number).byes
    scoring = (bye.player for bye in byes if bye.kind is not ByeKind.ZERO_POINT)
    if gone := set(leaving).difference(record.leaving, scoring):
        event = entries.with_withdrawal(event, gone, number - 1)
    if gone := set(members).difference(record.members_leaving):
        last = number - 1
        listed = [
            player._replace(last_round=last) if player.id in gone else player
            for player in event.players
        ]
        event = event.replace(players=listed)
    return section._replace(tournament=event)


def with_readmitted(event: Tournament, entrant: PlayerId) -> Tournament:
    """Return the event with a withdrawn entrant back in it. Missed rounds stay absences."""
    last, paired = event.entrants.player(entrant).last_round, event.rounds_paired
    if last is None:
        return event
    if event.spec.is_knockout and last < paired:
        raise InputError(
            Message(
                "knockout-has-gone-on",
                "The knockout has gone on without {name}. Unpair the later rounds first.",
                name=event.entrants.named(entrant),
            )
        )
    # A round without games counts as held only while everybody is excused from it.
    idle = [
        number for number in range(last + 1, paired + 1) if not event.entrants.round(number).games
    ]
    changed = entries.with_entrants(event, [entrant], last_round=None)
    return entries.with_byes(changed, [entrant], idle, ByeKind.ZERO_POINT)


def left_waiting(event: Tournament) -> Iterator[tuple[PlayerId, PlayerId]]:
    """Yield each entrant who withdrew with a game of this round open, and the opponent."""
    entrants, number = event.entrants, event.rounds_paired
    for game in entrants.unfinished(number) if number else ():
        for one, other in (game.white, game.black), (game.black, game.white):
            if game.result is Result.PENDING and entrants.player(one).last_round == number:
                yield one, other


def is_in_play(event: Tournament) -> bool:
    """Return whether the last round that was published has a game that is not over."""
    number = event.rounds_paired
    games = event.entrants.unfinished(number) if number else ()
    return any(game.result is Result.PENDING for game in games)


def with_checked_in(section: Section, ids: Collection[PlayerId]) -> Section:
    """Return the section with these entrants checked in for the coming round."""
    marks = dict.fromkeys(ids, section.tournament.rounds_paired + 1)
    return section._replace(checked_in={**section.checked_in, **marks})


def no_shows(event: Tournament) -> set[PlayerId]:
    """Return those who lost the last round by forfeit."""
    last = event.rounds_paired
    return {
        entrant
        for game in (event.entrants.round(last).games if last else ())
        for entrant, outcome in zip((game.white, game.black), game.result.outcomes, strict=True)
        if outcome is Outcome.FORFEIT_LOSS
    }


def is_checking_in(section: Section) -> bool:
    """Return whether a check-in is under way. A returning no-show does not begin one."""
    coming = section.tournament.rounds_paired + 1
    here = {entrant for entrant, number in section.checked_in.items() if number == coming}
    return bool(here and here - no_shows(section.tournament))


def expected(section: Section) -> tuple[list[Player], list[Player]]:
    """Return those due in the coming round who have checked in, and those who have not."""
    entrants = section.tournament.entrants
    number = entrants.rounds_paired + 1
    due = [entrants.players[place] for place in entrants.to_be_paired(number)]
    here = {entrant for entrant, last in section.checked_in.items() if last == number}
    return [player for player in due if player.id in here], [
        player for player in due if player.id not in here
    ]
