"""Whether an event was paired and ranked as its rules say."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from upfloat.analysis.check_ranks import WrongRank, check_ranks
from upfloat.analysis.replay import is_scheduled, prepare_replay
from upfloat.errors import InputError, NoLegalPairingError
from upfloat.explaining.answers import answer_first
from upfloat.explaining.base import Explainer
from upfloat.explaining.reasons import Verdict
from upfloat.messages import Message, Remedy
from upfloat.model import Board, Game, Pairing, PlayerId, Tournament
from upfloat.model.choices import RanksOutcome, RoundOutcome
from upfloat.model.matches import allocated_byes
from upfloat.model.notes import ByeGuess
from upfloat.model.system import DEFAULT_SYSTEM, SYSTEMS, SystemName
from upfloat.model.tournament import require_tournament
from upfloat.ranking.round_robin import looks_like_one
from upfloat.systems import explainer_of

Seat = tuple[PlayerId, PlayerId | None]
"""White and Black, or a player and None for the bye."""

# By when each edition was replaced.
_OLDER_EDITIONS = {
    (2017, 7): Remedy("Try the Dutch rules of 2012.", setting="system", set_to="dutch-2012"),
    (2026, 2): Remedy("Try the Dutch rules of 2017.", setting="system", set_to="dutch-2017"),
}


class RoundCheck(NamedTuple):
    """The result of checking one round. It is false unless the rules give that round."""

    round: int
    kind: RoundOutcome
    """One of identical; different, though legal; and illegal."""
    verdicts: tuple[Verdict, ...] = ()
    """Every rule that it breaks; or if it is legal, the first thing that tells against it."""
    played: tuple[Seat, ...] = ()
    """The boards that the rules do not give."""
    expected: tuple[Seat, ...] = ()
    """The boards that they give instead."""
    no_pairing: str = ""
    """Why the rules give no pairing for the round, if they give none."""

    def __bool__(self) -> bool:
        """Return whether the round is the one that the rules give."""
        return self.kind == "identical"


class Check(NamedTuple):
    """The result of checking an event against its rules. It is false if they disagree."""

    system: str
    rounds: tuple[RoundCheck, ...]
    ranks: RanksOutcome
    wrong_ranks: tuple[WrongRank, ...]
    """The stated ranks that the results do not allow."""
    notes: tuple[str, ...]

    @property
    def agrees(self) -> bool:
        """Whether every round, and any stated ranks, are as the rules give them."""
        return self.ranks != "differ" and all(self.rounds)

    def __bool__(self) -> bool:
        """Return whether the event `agrees` with its rules, so that `assert check(event)` works."""
        return self.agrees


def check(
    tournament: Tournament,
    system: SystemName | None = None,
    *,
    progress: Callable[[int, int], None] | None = None,
) -> Check:
    """Replay every round from the results before it, and check the ranks that the file states.

    `system` overrides the tournament's own. `progress(done, total)` is called after each round.
    Raises `InputError` if no round has been paired.
    """
    tournament = require_tournament("check", tournament, system)
    if not tournament.rounds_paired:
        raise InputError(
            Message("nothing-to-check", "No round has been paired, so there is nothing to check.")
        )
    event, notes = prepare_replay(tournament.entrants)
    rounds, paired = [], event.rounds_paired
    for number in range(1, paired + 1):
        rounds.append(check_round(event, number))
        if progress:
            progress(number, paired)
    ranks, wrong, remarks = check_ranks(tournament)
    notes += [*_hints(tournament, rounds), *remarks]
    return Check(event.system_key or DEFAULT_SYSTEM, tuple(rounds), ranks, wrong, tuple(notes))


def check_round(event: Tournament, number: int) -> RoundCheck:
    """Compare one round with the one that the rules give. `prepare_replay` makes the event."""
    recorded, gives_colours = event.round(number), event.spec.has_colours
    byes = allocated_byes(event, number)
    if not recorded.games and not byes:
        return RoundCheck(number, "identical")
    explainer = explainer_of(event.before_round(number))
    expected, no_pairing = _expected_seats(explainer, event, number)
    due = set(expected)
    boards = [
        Board(place, *_seated(explainer, game, due, game.colours_known and gives_colours))
        for place, game in enumerate(recorded.games, 1)
    ]
    played: list[Seat] = [
        *((board.white, board.black) for board in boards),
        *((bye, None) for bye in byes),
    ]
    if (seen := set(played)) == due:
        return RoundCheck(number, "identical")
    if verdicts := explainer.breaches(boards, byes):
        kind: RoundOutcome = "illegal"
    else:
        kind = "different"
        bye = byes[0] if byes else None
        verdicts = [] if no_pairing else [answer_first(explainer.compare(boards, bye))]
        if verdicts and verdicts[0].kind == "same":  # such as a game for third place
            return RoundCheck(number, "identical")
    strays = () if no_pairing else tuple(seat for seat in played if seat not in due)
    missing = tuple(seat for seat in expected if seat not in seen)
    return RoundCheck(number, kind, tuple(verdicts), strays, missing, no_pairing)


def _expected_seats(explainer: Explainer, event: Tournament, number: int) -> tuple[list[Seat], str]:
    """Return the seats that the rules give, or else no seats and the reason."""
    try:
        return _seats(explainer.pairing), ""
    except NoLegalPairingError as error:
        return [], error.message
    except InputError as error:
        if not is_scheduled(event, number):
            raise
        return [], error.message


def _seats(pairing: Pairing) -> list[Seat]:
    seats: list[Seat] = [(board.white, board.black) for board in pairing.boards]
    seats += [(game.white, game.black) for game in pairing.forfeits]
    return seats if pairing.bye is None else [*seats, (pairing.bye, None)]


def _seated(
    explainer: Explainer, game: Game, due: set[Seat], is_known: bool
) -> tuple[PlayerId, PlayerId]:
    """Return White and Black. A game without colours is given those that tell least against it."""
    seat, turned = (game.white, game.black), (game.black, game.white)
    if is_known or seat in due:
        return seat
    return turned if turned in due or explainer.breaches([Board(1, *seat)], []) else seat


def _hints(tournament: Tournament, rounds: Sequence[RoundCheck]) -> Iterator[Message]:
    """Yield any innocent causes of a difference."""
    if all(rounds):
        return
    if tournament.system is None and looks_like_one(tournament):
        yield Message(
            "seems-a-round-robin",
            "The event seems to be a round robin.",
            remedy=Remedy(
                "If it is, choose round robin as the system.",
                setting="system",
                set_to="round-robin",
            ),
        )
    elif tournament.spec is SYSTEMS[DEFAULT_SYSTEM]:
        start = tournament.details.start_month()
        if older := [advice for end, advice in _OLDER_EDITIONS.items() if start and start < end]:
            yield Message(
                "paired-under-older-rules",
                "The event began before February 2026, so it was paired under older rules.",
                remedy=older[0],
            )
    stray_bye = any(black is None for checked in rounds for _, black in checked.played)
    if stray_bye and any(isinstance(note, ByeGuess) for note in tournament.notes):
        yield Message(
            "bye-may-be-requested",
            "The file does not say what kind each bye is. A bye that a player asked for may have "
            "been read as a pairing-allocated bye.",
            remedy=Remedy("If so, mark it F or H, and check again."),
        )
