"""Re-entries, and the merging of two schedules into one section (US Chess 28S)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy
from upfloat.model import ByeKind, Player, PlayerId, Result, Round, Tournament
from upfloat.model.checks import require
from upfloat.model.matches import is_second_game
from upfloat.model.reentries import abandoned_entries, earlier_entries
from upfloat.pairing import entries, numbering
from upfloat.pairing.acceleration import virtual_points
from upfloat.pairing.numbering import OrderOfEquals


def require_may_reenter(event: Tournament, player: PlayerId) -> None:
    """Raise `InputError` unless the player may give up this entry now."""
    require_takes_reentries(event)
    name = event.named(player)
    if player in abandoned_entries(event):
        raise InputError(
            Message("already-re-entered", "{name} has already given up this entry.", name=name)
        )
    games = [game for played in event.rounds for game in played.games if player in game.sides]
    if not games:
        raise InputError(
            Message(
                "nothing-to-re-enter",
                "{name} has not played yet, so there is no need to start again.",
                name=name,
            )
        )
    is_mid_match = is_second_game(event.system, event.rounds_paired + 1) and any(
        player in game.sides for game in event.round(event.rounds_paired).games
    )
    if is_mid_match or any(game.result is Result.PENDING for game in games):
        raise InputError(
            Message(
                "re-entry-needs-results",
                "{name} still has a game to finish. Enter its result first.",
                name=name,
            )
        )


def require_takes_reentries(event: Tournament) -> None:
    """Raise `InputError` unless the event's pairing system knows re-entries."""
    if not takes_reentries(event):
        raise InputError(
            Message(
                "system-takes-no-re-entries",
                "Only a Swiss for individual players under the US Chess system takes re-entries.",
            )
        )


def takes_reentries(event: Tournament) -> bool:
    """Return whether a player of this event can give up an entry and start again."""
    return event.spec.is_us_chess and event.spec.is_swiss and not event.team_rules


def fresh_entry(event: Tournament, player: PlayerId) -> Player:
    """Return a player's details as a new entry, whose fee is still to be paid."""
    return event.player(player)._replace(
        number=None, first_round=1, last_round=None, paid=False, reentry_of=None, is_house=False
    )


def with_reentry(
    event: Tournament, old: PlayerId, new: PlayerId, missed: ByeKind, *, latest_counts: bool
) -> Tournament:
    """Return the event in which the late entry `new` takes over from `old`, with byes (28S4).

    Raise if the old score is the better one and would be carried on (28S5).
    """
    event = with_missed_rounds(event, new, missed)
    scores = event.scores(event.player(new).first_round - 1)
    if scores[old] > scores[new] and not latest_counts:
        raise InputError(
            Message(
                "re-entry-loses-points",
                "{name} has {old} and would start again with {new}. The better score is carried "
                "on (28S5), so the player can simply play on.",
                name=event.named(old),
                old=scores[old],
                new=scores[new],
                remedy=Remedy("If you announced that the latest score counts, choose that."),
            )
        )
    return with_entries_linked(event, [*reversed(earlier_entries(event, old)), old, new])


def with_missed_rounds(event: Tournament, new: PlayerId, missed: ByeKind) -> Tournament:
    """Return the event with a bye for each round that a new entry has missed.

    Raise if no round is left to play.
    """
    first = entries.entry_round(event)
    if first > (event.total_rounds or first):
        raise InputError(
            Message("too-late-to-re-enter", "The last round is paired, so nobody can re-enter.")
        )
    return entries.with_entry(event, [new], first, missed)


def with_entries_linked(event: Tournament, own: Sequence[PlayerId]) -> Tournament:
    """Return the event in which these are one player's entries, and only the last plays on.

    That entry is kept apart from everybody whom the others were kept from.
    """
    carried = own[-1]
    event = entries.with_entrants(event, own[:1], reentry_of=None)
    for earlier, later in pairwise(own):
        event = entries.with_entrants(event, [later], reentry_of=earlier)
    still_in = [entry for entry in own[:-1] if not is_withdrawn(event, entry)]
    groups = [
        group._replace(players=tuple(dict.fromkeys((*group.players, carried))))
        if not set(own).isdisjoint(group.players)
        else group
        for group in event.forbidden
    ]
    return entries.with_withdrawal(event, still_in, event.rounds_paired).replace(forbidden=groups)


def is_withdrawn(event: Tournament, entry: PlayerId) -> bool:
    """Return whether an entry is paired in no further round."""
    last = event.player(entry).last_round
    return last is not None and last <= event.rounds_paired


def merged(
    main: Tournament,
    other: Tournament,
    reentries: Sequence[tuple[PlayerId, PlayerId]] = (),
    *,
    latest_counts: bool = False,
    rules: OrderOfEquals | None = None,
) -> Tournament:
    """Return `main` with the players, games and byes of `other`, whose ids must be different.

    Each of `reentries` is an entry that was given up, and the one that replaced it in the other
    schedule. The better score is carried on, with its colours, unless `latest_counts` (28S5).
    """
    require(merging_problems(main, other))
    rounds = [
        Round(one.games + two.games, one.byes + two.byes, absences=one.absences + two.absences)
        for one, two in zip_longest(main.rounds, other.rounds, fillvalue=Round())
    ]
    event = main.replace(
        players=numbering.unnumbered([*main.players, *other.players]),
        rounds=rounds,
        virtual_points=(*virtual_points(main), *virtual_points(other)),
        forbidden=(*main.forbidden, *other.forbidden),
        adjustments=(*main.adjustments, *other.adjustments),
        ties=main.ties._replace(
            ratings=(*main.ties.ratings, *other.ties.ratings),
            expelled=(*main.ties.expelled, *other.ties.expelled),
            settled=(),
        ),
    )
    if reentries:
        require_takes_reentries(event)
    for own in _entries_of_each(event, reentries):
        event = _with_one_carried_on(event, own, latest_counts)
    return numbering.with_earned_numbers(event, [player.id for player in other.players], rules)


def _entries_of_each(
    event: Tournament, reentries: Sequence[tuple[PlayerId, PlayerId]]
) -> Iterator[list[PlayerId]]:
    """Yield all the entries of each player who is in both schedules, from the first on."""
    earlier: dict[PlayerId, PlayerId] = {}
    for old, new in reentries:  # an earlier merge may have put other entries before the new one
        before = earlier_entries(event, new)
        earlier[before[-1] if before and old not in before else new] = old
    linked = event.replace(
        players=[
            player._replace(reentry_of=earlier.get(player.id, player.reentry_of))
            for player in event.players
        ]
    )
    given_up = abandoned_entries(linked)
    for player in linked.players:
        if player.reentry_of is not None and player.id not in given_up:
            own = [*reversed(earlier_entries(linked, player.id)), player.id]
            if not earlier.keys().isdisjoint(own):
                yield own


def _with_one_carried_on(event: Tournament, own: list[PlayerId], latest_counts: bool) -> Tournament:
    """Return the event in which a player goes on with one entry. Of equal scores, the latest."""
    latest, scores, given_up = own[-1], event.scores(), abandoned_entries(event)
    best = max((entry for entry in reversed(own) if entry not in given_up), key=scores.__getitem__)
    if latest_counts or best == latest or is_withdrawn(event, latest):
        return with_entries_linked(event, own)
    event = entries.with_entrants(event, [best], last_round=event.player(latest).last_round)
    for number in range(event.rounds_paired + 1, len(event.rounds) + 1):
        event = entries.with_byes(
            event, [best], [number], dict(event.round(number).byes).get(latest)
        )
    return with_entries_linked(event, [*(entry for entry in own if entry != best), best])


def merging_problems(main: Tournament, other: Tournament) -> Iterator[Message]:
    """Yield the first reason why two schedules cannot be merged now, if there is one."""
    both, paired = (main, other), main.rounds_paired
    if any(event.team_rules or not event.spec.is_swiss for event in both):
        yield Message("merge-needs-swiss", "Only Swiss sections of individual players can merge.")
    elif (main.spec, main.scoring) != (other.spec, other.scoring):
        yield Message(
            "merge-needs-same-rules",
            "The two sections need the same pairing system and the same points for a game.",
        )
    elif paired != other.rounds_paired:
        yield Message(
            "merge-needs-same-round",
            "One section has reached round {one} and the other round {other}. They can merge "
            "only when both have played the same number of rounds.",
            one=paired,
            other=other.rounds_paired,
        )
    elif is_second_game(main.system, paired + 1) or any(
        game.result is Result.PENDING
        for event in both
        for played in event.rounds
        for game in played.games
    ):
        yield Message(
            "merge-needs-results", "Some games are still to be finished. Enter their results first."
        )
    elif any(stage.last_round > paired for event in both for stage in virtual_points(event)):
        yield Message(
            "merge-while-accelerated",
            "The sections can merge only after their accelerated rounds are over.",
        )
