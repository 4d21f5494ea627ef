"""Every round paired again from what it was paired from, and the ranks worked out again."""

from typing import NamedTuple

from upfloat import formats
from upfloat.analysis.check import RoundCheck, check_round
from upfloat.analysis.check_ranks import check_ranks
from upfloat.analysis.replay import prepare_replay
from upfloat.desk.event import Event, Section
from upfloat.desk.rating import reporting
from upfloat.desk.storage.event_file import EventFile
from upfloat.model import Details, Player, Tournament
from upfloat.model.matches import allocated_byes
from upfloat.ranking.standings import standings

_BY_HAND, _BY_WISH, _ILLEGAL_BY_HAND = "by hand", "by wish", "by hand, illegal"  # not prose


class Replayed(NamedTuple):
    """The outcome of pairing one round again."""

    round: int
    kind: str
    """The checker's finding, or "by hand", or "by wish" if announced wishes alone changed it."""
    remarks: tuple[str, ...]
    """The arbiter's reason, and what tells against the round."""
    differs_in_file: bool
    """The round is sound, but not from the results and numbers as they now stand."""


class Ranks(NamedTuple):
    """The outcome of working out the ranks again."""

    finding: str
    wrong: int
    notes: tuple[str, ...]


def _checked(event: Tournament, number: int) -> RoundCheck:
    return check_round(prepare_replay(event.entrants)[0], number)


def _seats(event: Tournament, number: int) -> tuple[object, ...]:
    entrants = event.entrants
    return {(game.white, game.black) for game in entrants.round(number).games}, allocated_byes(
        entrants, number
    )


def _input(event: Tournament, number: int) -> Tournament:
    """Return what a round was paired from, without what cannot bear on a pairing."""
    before = event.entrants.before_round(number)
    ranks_by_name = event.spec.ranks_by_name
    players = [
        Player(player.id, player.name if ranks_by_name else "", player.rating)
        for player in before.players
    ]
    return before.replace(players=players, name="", details=Details(), tiebreaks=())


def _kind(checked: str, *, is_by_hand: bool, is_by_wish: bool) -> str:
    """Return the checker's finding, or the kind that says who made the round differ."""
    if is_by_hand:
        return {"different": _BY_HAND, "illegal": _ILLEGAL_BY_HAND}.get(checked, checked)
    return _BY_WISH if is_by_wish and checked == "different" else checked


def rounds(file: EventFile, section: Section) -> list[Replayed]:
    """Pair each published round again, and return how it compares."""
    now, found = section.tournament, []
    imported = None
    for number in range(1, now.rounds_paired + 1):
        if record := section.published.get(number):
            then = file.as_published(section.id, number)
        else:
            imported = imported or {
                section.id: section.tournament for section in file.first().sections
            }
            then = imported.get(section.id, now)
        is_changed = _seats(then, number) != _seats(now, number)
        is_by_hand = is_changed or bool(record and record.by_hand)
        checked = _checked(now if is_changed else then, number)
        kind = _kind(
            checked.kind, is_by_hand=is_by_hand, is_by_wish=bool(record and record.by_wish)
        )
        remarks = [record.reason] if record and record.reason else []
        remarks += [
            verdict.text for verdict in checked.verdicts if kind not in (_BY_HAND, _BY_WISH)
        ]
        differs = (
            kind == "identical"
            and not is_changed
            and _input(then, number) != _input(now, number)
            and _checked(now, number).kind != "identical"
        )
        found.append(Replayed(number, kind, tuple(remarks), differs))
    return found


def ranks(event: Event, section: Section) -> Ranks:
    """Check the ranks in the file for checkers, as that file is read back."""
    read = formats.loads(reporting.exchange_file(event, section, "trf"))
    used = standings(section.tournament).tiebreaks  # the usual ones, if it names none
    finding, wrong, notes = check_ranks(
        read.replace(tiebreaks=used, stated_ranks=read.stated_ranks)
    )
    return Ranks(finding, len(wrong), tuple(notes))
