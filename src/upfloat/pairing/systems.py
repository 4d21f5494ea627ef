"""The table of pairing systems, and the one call that serves them all."""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.model import Pairing, Result, Tournament, remedies
from upfloat.model.matches import is_second_game
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.model.player import counted
from upfloat.model.tournament import given_to


class Citations(NamedTuple):
    """What a FIDE system calls the rules that they all have. The code uses the Dutch names."""

    no_pairing: str
    rematch: str = "C1"
    bye: str = "C2"
    colours: str = "C3"
    completion: str = "C4"
    bye_bars: str = "a bye or a win without play"

    def of(self, rule: str) -> str:
        names = {"C1": self.rematch, "C2": self.bye, "C3": self.colours, "C4": self.completion}
        return names.get(rule, rule)


class System(NamedTuple):
    title: str
    module: str
    """In this package, with a `pair_round(tournament)`. It is imported when first used."""
    needs_results: bool = True
    draws_lots: bool = False
    accelerates: bool = False
    is_swiss: bool = True
    """Then `pair_round` also takes `Pins`, and `prepare_round(tournament, pins)` gives those who
    are left to pair, under the system's absolute rules. The others follow a schedule."""
    cites: Citations | None = None
    for_teams: bool = False
    """It pairs nothing else. The other systems pair the teams of a team event as if players."""
    has_colours: bool = True
    """If not, whoever is named first need not have White."""

    @property
    def is_fide_swiss(self) -> bool:
        """These rank by title too, draw an initial colour, and need the number of rounds."""
        return self.cites is not None

    def load(self) -> ModuleType:
        return import_module(f"upfloat.systems.{self.module}.round")


def _fide(title: str, module: str, cites: Citations, *, accelerates: bool = True) -> System:
    return System(f"FIDE {title}", module, accelerates=accelerates, cites=cites)


_DUTCH_2026 = _fide("Dutch system, 2026 rules", "dutch", Citations("C.04.3 1.9.3"))
_DUTCH_2012 = _fide(
    "Dutch system, 2012 rules",
    "dutch_2012",
    Citations("C13", "B1a", "B1b", "B2", "C13", "a bye, or any score without play"),
)
_LIM = _fide(
    "Lim system", "lim", Citations("C.04.4.3", "2.1", "1.1", "2.1", "2.6"), accelerates=False
)
_ROUND_ROBIN = System(
    "round robin", "round_robin", needs_results=False, draws_lots=True, is_swiss=False
)
_TEAM_ROUND_ROBIN = _ROUND_ROBIN._replace(title="team round robin", for_teams=True)
_OLYMPIAD = System(
    "FIDE Olympiad system, 2022 rules",
    "olympiad",
    cites=Citations(
        "Olympiad rules", "6.1", "4.2", "7.3", "8.4", "a bye, a win by default or a late entry"
    ),
    for_teams=True,
)

SYSTEMS = {
    "dutch": _DUTCH_2026,
    "dutch-2026": _DUTCH_2026,
    "dutch-2017": _fide(
        "Dutch system, 2017 rules", "dutch_2017", Citations("A.9", "C.1", "C.2", "C.3", "C.4")
    ),
    "dutch-2012": _DUTCH_2012,
    "dutch-2012-equalising-bye": _DUTCH_2012._replace(
        title=f"{_DUTCH_2012.title}, with the bye that equalises colours"
    ),
    "burstein": _fide("Burstein system", "burstein", Citations("C.04.4.2 1.9.3")),
    "dubov": _fide("Dubov system", "dubov", Citations("C.04.4.1 1.9.3")),
    "lim": _LIM,
    "lim-maxi": _LIM._replace(title=f"{_LIM.title}, for a maxi-tournament"),
    "double-swiss": _fide(
        "Double-Swiss system", "double_swiss", Citations("C.04.5 3.3.3", completion="C3")
    ),
    "swiss-team": _fide(
        "Swiss Team system", "swiss_team", Citations("C.04.6 3.3.3", completion="C3")
    )._replace(for_teams=True),
    "olympiad": _OLYMPIAD,
    "olympiad-2022": _OLYMPIAD,
    "olympiad-2010": _OLYMPIAD._replace(title="FIDE Olympiad system, 2010 rules"),
    "simple": System("simple Swiss system", "simple", has_colours=False),
    "club": System("club Swiss system", "club", draws_lots=True),
    "balanced": System("balanced Swiss system", "balanced", draws_lots=True),
    "round-robin": _ROUND_ROBIN,
    "double-round-robin": _ROUND_ROBIN,
    "berger-round-robin": _ROUND_ROBIN,
    "team-round-robin": _TEAM_ROUND_ROBIN,
    "team-double-round-robin": _TEAM_ROUND_ROBIN,
    "knockout": System("knockout", "knockout", is_swiss=False),
}
DEFAULT_SYSTEM = "dutch"


def system_named(name: str | None) -> System:
    try:
        return SYSTEMS[(name or DEFAULT_SYSTEM).strip().lower()]
    except KeyError:
        raise InputError(
            f"Upfloat has no pairing system {name!r}. {remedies.CHOOSE_SYSTEM} "
            f"{', '.join(SYSTEMS)}."
        ) from None


def has_colours(tournament: Tournament) -> bool:
    return SYSTEMS.get(tournament.system_key, _DUTCH_2026).has_colours


def pair(tournament: Tournament, system: str | None = None, *, adjourn: bool = False) -> Pairing:
    """Pair the next round. Nothing is changed: `Tournament.with_pairing` adds it to the event.

    `system` overrides the tournament's own, and with neither it is the Dutch system, or for
    teams the Swiss Team system. A game that has no result yet is an error, unless `adjourn` allows
    it to count as a draw (C.04.2 3.1).

    Raises `InputError` if the event is not ready to be paired, and `NoLegalPairingError` if the
    absolute rules leave no way to pair it.
    """
    position = given_to("pair", tournament, system)
    pairing = pair_pinned(position, NO_PINS, adjourn)
    return pairing._replace(notes=(*position.notes[len(tournament.notes) :], *pairing.notes))


def pair_pinned(tournament: Tournament, pins: Pins, adjourn: bool) -> Pairing:
    """Only a Swiss system takes pins. They must name players of the round, each once."""
    tournament = tournament.entrants
    chosen = system_named(tournament.system)
    if chosen.for_teams and tournament.entrant != "team":
        raise InputError(
            f"The system {tournament.system_key} pairs teams, and this is no team event. "
            "Choose another, or give the teams: as a TRF's 310 records, or one team a line."
        )
    number = tournament.rounds_paired + 1
    if tournament.total_rounds is not None and number > tournament.total_rounds:
        raise InputError(
            f"Round {number - 1} has been paired already, and the event ends with round "
            f"{tournament.total_rounds}. {remedies.PLAY_ON}"
        )
    if (tournament.acceleration or tournament.virtual_points) and not chosen.accelerates:
        raise InputError(
            f"The event is accelerated, which its system does not allow ({chosen.title}). "
            + remedies.NO_ACCELERATION
        )
    notes = _unfinished_games(tournament, adjourn) if waits_for_results(tournament, number) else []
    pair_round = chosen.load().pair_round
    pairing: Pairing = pair_round(tournament, pins) if chosen.is_swiss else pair_round(tournament)
    return pairing._replace(notes=(*notes, *pairing.notes))


def waits_for_results(tournament: Tournament, number: int) -> bool:
    """Whether the pairing of this round depends on the results before it."""
    system = tournament.system
    return system_named(system).needs_results and not is_second_game(system, number)


def _unfinished_games(tournament: Tournament, adjourn: bool) -> list[str]:
    problems, notes = [], []
    for number in range(1, len(tournament.rounds) + 1):
        games, noun = tournament.unfinished(number), tournament.encounter
        if games:
            count = counted(len(games), f"unfinished {noun}")
            by_board = " on each open board" * (noun == "match")
            notes.append(f"Round {number} has {count}, paired as drawn{by_board} (C.04.2 3.1).")
        problems += [
            f"Round {number}: {tournament.label(game.white)} against "
            f"{tournament.label(game.black)} has no result. {remedies.ADJOURN}"
            for game in games
            if game.result is Result.PENDING and not adjourn
        ]
    if problems:
        raise InputError(*problems)
    return notes
