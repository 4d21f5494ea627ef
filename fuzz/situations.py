"""Events in each state that an action can need, and an example of every action that works in one.

Random values rarely name a real board in a round that is in play, so fuzzing starts from these.
"""

import tempfile
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from upfloat import from_dict
from upfloat.desk.actions import ACTIONS
from upfloat.desk.errors import FideModeError
from upfloat.desk.event import Event
from upfloat.desk.setup import importing, new_event
from upfloat.desk.storage.folder import Folder

Order = dict[str, Any]
"""An action as the JSON API takes it."""


class Situation(NamedTuple):
    """A tournament in Upfloat's JSON, and the actions that are done to it once it is stored."""

    tournament: dict[str, Any]
    preset: str = "club"
    steps: tuple[Order, ...] = ()

    def then(self, *steps: Order) -> "Situation":
        """Return the situation after these further actions."""
        return self._replace(steps=(*self.steps, *steps))


def do(action: str, **fields: object) -> Order:
    """Return the order for an action with these fields."""
    return {"action": action, **fields}


def _players(system: str, rounds: int | None = 3, count: int = 8) -> dict[str, Any]:
    players = [
        {
            "id": number,
            "name": f"Player, {chr(64 + number)}",
            "rating": 2000 - 50 * max(number, 2),
            "club": ("Elm", "Oak")[number % 2],
            "federation": "IRL",
            "fide_id": str(2500000 + number),
            "birth": "2010",
            "sex": "m",
        }
        for number in range(1, count + 1)
    ]
    length = {"total_rounds": rounds} if rounds else {}
    return {"players": players, "system": system, "initial_colour": "white", **length}


def _teams() -> dict[str, Any]:
    teams = [
        {
            "id": number,
            "name": f"Team {number}",
            "players": [*range(3 * number - 2, 3 * number + 1)],
        }
        for number in range(1, 5)
    ]
    return _players("swiss-team", 3, 12) | {"teams": teams, "team_rules": {"boards": 2}}


def _results(result: str, *games: tuple[int, int], number: int = 1) -> list[Order]:
    return [
        do("enter-result", round=number, white=white, black=black, result=result)
        for white, black in games
    ]


_PAIR, _PUBLISH = do("pair-round", round=1), do("publish-round", round=1)
_BOARD = {"round": 1, "white": 1, "black": 5}
_MATCH = {"round": 1, "white": 1, "black": 3}
_WINS = _results("1-0", (1, 5), (6, 2), (3, 7), (8, 4))
_DETAILS = {"city": "Cork", "federation": "IRL", "chief_arbiter": "Arbiter, An"}
_DETAILS |= {"start_date": "2026-10-03", "end_date": "2026-10-03", "time_control": "90+30"}
_PRIZES = "Overall: 3 trophies\nOverall: 50, 30\nU1800: 20"

_ENTRY = Situation(_players("dutch"))
_PLAYING = _ENTRY.then(_PAIR, _PUBLISH)
_PLAYED = _PLAYING.then(*_WINS)
_OVER = Situation(_players("dutch", 1)).then(_PAIR, _PUBLISH, *_WINS)
_FIDE = Situation(_players("dutch", 5), "fide")
_TEAMS = Situation(_teams())
_US_CHESS = Situation(_players("us-chess"), "us-chess")
_EXTRA_GAME = do("add-extra-game", white_entry=[1, 1], black_entry=[1, 2])
_SECOND = do("add-section", name="Minor")

SITUATIONS = {
    "entry": _ENTRY,
    "requests": _ENTRY.then(
        do("book-bye", player=2, round=1),
        do("withdraw", player=3),
        do("keep-apart", players=[4, 5]),
        do("exchange-numbers", player=1, other=2),
    ),
    "sections": _ENTRY.then(_SECOND, do("set-prizes", prizes=_PRIZES)),
    "draft": _ENTRY.then(_PAIR),
    "odd-draft": Situation(_players("dutch", count=7)).then(_PAIR),
    "playing": _PLAYING,
    "played": _PLAYED,
    "over": _OVER,
    "settled": _OVER.then(do("draw-lots")),
    "finished": _OVER.then(
        do("set-details", **_DETAILS, round_dates={"1": "2026-10-03"}), do("finish-section")
    ),
    "chess960": _PLAYING.then(do("set-details", is_chess960=True)),
    "fide": _FIDE,
    "fide-altered": _FIDE.then(_PAIR, _PUBLISH, do("swap-players", round=1, player=5, other=7)),
    "fide-corrected": _FIDE.then(
        *(_PAIR, _PUBLISH, *_WINS),
        *(do("pair-round", round=2), do("publish-round", round=2)),
        *_results("1-0", (6, 1), (8, 3), (2, 5), (4, 7), number=2),
        *(do("pair-round", round=3), do("publish-round", round=3)),
        do("correct-result", **_BOARD, result="0-1"),
    ),
    "teams": _TEAMS,
    "teams-playing": _TEAMS.then(_PAIR, _PUBLISH),
    "round-robin": Situation(_players("round-robin", None, 4)),
    "double-swiss": Situation(_players("double-swiss", 4)).then(_PAIR, _PUBLISH),
    "knockout": Situation(_players("knockout", None, 4)).then(
        _PAIR, _PUBLISH, *_results("1/2-1/2", (1, 4))
    ),
    "keizer": Situation(_players("keizer", 9), "season").then(
        *(do("check-in", round=1, player=player) for player in (1, 2, 3))
    ),
    "us-chess": _US_CHESS.then(_PAIR, _PUBLISH, *_WINS),
    "us-schedules": _US_CHESS.then(_SECOND, do("move-players", to=2, players=[5, 6, 7, 8])),
    "us-extra-game": _US_CHESS.then(_EXTRA_GAME),
}

_NEWCOMER = {"name": "Novak, Ana", "rating": 1850, "federation": "CRO", "birth": "2001-02-03"}
_BY_SITUATION = {
    "entry": [
        _PAIR | {"pins": [[1, 2]]},
        _SECOND,
        do("pair-all"),
        do("pair-by-hand", round=1),
        do("split-section", by="rating", limits="1800"),
        do("enter-late", player=2, first_round=2, missed="half-point"),
        do("withdraw", player=3),
        do("book-bye", player=2, round=1, kind="half-point"),
        do("check-in", round=1, player=2),
        do("check-in-all", round=1),
        do("close-check-in", round=1, players=[2], outcome="absent"),
        do("keep-apart", players=[4, 5], is_firm=True, last_round=2),
        do("set-wishes", club=True, last_round=2),
        do("fix-table", player=2, table=3),
        do("set-spare", player=8),
        do("set-hall", forecasts=True, short_names=True),
        do("import-list", entries=[_NEWCOMER | {"byes": [[2, "half-point"]]}]),
        do("exchange-numbers", player=1, other=2),
        do("add-player", **_NEWCOMER),
        do("add-players", text="Novak, Ana, 1850\nBen 1700"),
        do("edit-player", player=2, **_NEWCOMER),
        do("edit-players", detail="fide_id", values={"2": "1503014"}),
        do("remove-player", player=2),
        do("set-printing", language="de", paper="letter"),
        do("set-prizes", prizes=_PRIZES),
        do("set-team-ranking", players_counted=3, left_out=["Oak"]),
        do("update-ratings", updates=[{"player": 2, "fide": {"value": 2100, "k": 20}}]),
        do("edit-ratings", player=2, fide=2100, national=1900, title="FM"),
        do("set-rating-rules", rate="rapid", equals="fide-id"),
        do("set-details", **_DETAILS),
        do("rename-event", name="Spring open"),
        do("edit-section", name="Major", first_table=11),
        do("set-player-details", players=[1, 2], grade="5", paid=True),
        do("book-byes", players=[1, 2], round=2),
        do("withdraw-players", players=[1, 2]),
        do("remove-players", players=[1, 2]),
        do("change-settings", event={"name": "Cup"}, pairing={"rounds": 4}),
        do("set-pairing-rules", system="dubov", rounds=5),
        do("set-scoring", win="3", draw="1"),
        do("set-tiebreaks", tiebreaks=["SB", "BH/C1"]),
    ],
    "requests": [
        do("cancel-bye", player=2, round=1),
        do("readmit", player=3),
        do("renumber"),
        do("allow-to-meet", players=[4, 5]),
    ],
    "sections": [
        do("move-section", section=1, place=2),
        do("remove-section", section=2),
        do("move-players", to=2, players=[7, 8]),
        do("save-award", award={"name": "Girls", "sex": "girls", "places": 2}),
        do("remove-award", position=1),
        do("move-award", position=2, up=True),
        do("set-award-rules", method="hort", minimum="5"),
        do("copy-awards"),
    ],
    "draft": [
        _PUBLISH,
        do("publish-all"),
        do("discard-draft"),
        do("swap-players", round=1, player=1, other=2),
        do("seat-players", round=1, white=1, black=2),
        do("unseat-player", round=1, player=1),
    ],
    "odd-draft": [do("give-bye", round=1, player=1)],
    "playing": [
        do("enter-result", **_BOARD, result="1/2-1/2"),
        do("swap-colours", **_BOARD),
        do("unpair-round", round=1),
    ],
    "played": [
        do("correct-result", **_BOARD, result="0-1"),
        do("set-rated", **_BOARD, rated=False),
        do("exchange-players", round=1, player=5, other=7),
        do("adjust-score", player=1, points="-0.5", round=1),
        do("expel", player=2),
        do("set-tie-ratings", unrated=1400),
    ],
    "over": [
        do("finish-section"),
        do("finish-all"),
        do("add-round"),
        do("draw-lots"),
        do("settle-tie", method="play-off", values={"1": "2", "3": "1"}),
    ],
    "settled": [do("unsettle-tie")],
    "finished": [do("reopen-section"), do("issue-report", day="2026-10-04")],
    "chess960": [do("set-start-position", round=1, position=518)],
    "fide": [do("leave-fide-mode"), do("allow-half-byes", player=1, is_allowed=False)],
    "fide-altered": [do("end-manual-pairing", round=1)],
    "fide-corrected": [do("withdraw-correction", **_BOARD)],
    "teams": [
        do("set-team-rules", boards=3, win="3"),
        do("add-team", name="Lions", strength=1800),
        do("add-teams", text="Lions: Ana, Ben\nOwls: Cara, Dev"),
        do("edit-team", team=2, name="Bees"),
        do("remove-team", team=4),
        do("place-player", player=3, team=2, place=1),
    ],
    "teams-playing": [
        do("set-lineup", round=1, team=1, players=[1, 3]),
        do("set-lineups", **_MATCH, white_players=[1, 3], black_players=[7, 8]),
        do("fill-lineups", round=1),
    ],
    "round-robin": [do("number-round-robin", players=[1, 2, 3, 4], numbers=[4, 3, 2, 1])],
    "knockout": [do("advance-player", player=1)],
    "keizer": [
        do("pair-evening", round=1),
        do("set-options", values={"top": 60, "gap": "4"}),
    ],
    "us-chess": [_EXTRA_GAME, do("reenter-player", player=5)],
    "us-schedules": [do("merge-sections", section=2, to=1), do("make-quads")],
    "us-extra-game": [
        do("set-extra-result", section=2, round=1, white=1, black=2, result="1-0"),
        do("remove-extra-game", section=2, round=1, white=1, black=2),
    ],
}
EXAMPLES = {
    order["action"]: (situation, order)
    for situation, orders in _BY_SITUATION.items()
    for order in orders
}
"""For each action, the name of a situation and an order that changes it."""


@cache
def event_in(situation: str) -> Event:
    """Return the event that the desk holds in this situation. Every warning is confirmed."""
    tournament, preset, steps = SITUATIONS[situation]
    with tempfile.TemporaryDirectory() as path:
        folder, imported = Folder(Path(path)), importing.normalise_import(from_dict(tournament))
        file = folder.open(new_event.start(folder, imported, "Fuzz", preset, "Arbiter"))
        for step in steps:
            action, confirmed = (
                msgspec.convert(step, ACTIONS[step["action"]], strict=False, str_keys=True),
                list[str](),
            )
            apply = partial(file.apply, action, who="Arbiter", revision=file.state().revision)
            while True:
                try:
                    apply(confirmed=confirmed)
                    break
                except FideModeError as error:
                    asked = [warning.key for warning in error.warnings]
                    if set(asked) <= set(confirmed):
                        raise
                    confirmed += asked
        return file.state().event._replace(lots=1)
