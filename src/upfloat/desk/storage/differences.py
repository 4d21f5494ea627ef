"""An entry of the history in words: what it changed, from what and to what."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from upfloat.desk.event import Event
from upfloat.desk.setup.opening import presets
from upfloat.desk.setup.setup_rules import tiebreak_title
from upfloat.desk.storage import fact_words
from upfloat.desk.storage.event_file import EventFile
from upfloat.desk.storage.fact_words import CODED, IDS, OF_PEOPLE, UNTOLD
from upfloat.desk.storage.facts import ORDERS, Change, Key, value_of
from upfloat.desk.wish_titles import wish_title
from upfloat.language import _
from upfloat.model import Bye, Game, Pairing, PlayerId
from upfloat.model.points import show_points
from upfloat.model.system import SYSTEMS

_MEMBERS = ("white_lineup", "black_lineup", "members_leaving", "member")
_BOARDS = ("game", "match")
_GISTS = {"bye": "kind", "team_bye": "kind", "game": "result", "draft": "pairing"}
"""By kind, the one field that is told. Of a game, only if it comes or goes."""
_MOST_LISTED = 12


class Difference(NamedTuple):
    what: str
    old: str
    new: str


def differences(file: EventFile, event: Event, changes: Sequence[Change]) -> Iterator[Difference]:
    names, sections = _Names(file, event, changes), {it.id: it for it in event.sections}
    labels, codes = fact_words.labels(), fact_words.codes()
    wholes = fact_words.sentences() | fact_words.pairs()
    # In a team event a player's own bye is a win against an empty board.
    of_a_board = labels | {"bye": _("Empty board")}, codes | {"full-point": _("Won by forfeit")}
    for change in changes:
        at, kind = change.key[:2]
        has_teams = at in sections and sections[at].tournament.team_rules
        whose = "team" if has_teams and kind not in OF_PEOPLE else "player"
        words = of_a_board if has_teams and kind == "bye" else (labels, codes)
        for found in _Teller(partial(names.of, at, whose), *words, wholes).told(change):
            if len(sections) > 1 and at in sections:
                found = found._replace(what=f"{sections[at].name}: {found.what}")
            if found.old != found.new:
                yield found


class _Names:
    """People go by the names that they have now, or that they had when they were removed."""

    def __init__(self, file: EventFile, event: Event, changes: Sequence[Change]) -> None:
        self._file = file
        self._known: dict[tuple[int, str, PlayerId], str] = {}
        for at, _name, tournament, *_rest in event.sections:
            self._known |= {(at, "player", it.id): it.name for it in tournament.players}
            self._known |= {(at, "team", it.id): it.name for it in tournament.teams}
        for (at, kind, _round, item), old, new in changes:
            if kind in ORDERS and (at, kind, item) not in self._known:
                self._known[at, kind, item] = value_of(kind, new or old or "").name

    def of(self, section: int, whose: str, field: str, id: PlayerId) -> str:
        kind = "player" if field in _MEMBERS else whose
        if (key := (section, kind, id)) not in self._known:
            last = self._file.last_value(Key(section, kind, 0, int(id)))
            self._known[key] = value_of(kind, last).name if last else ""
        return self._known[key] or _("No name ({number})").format(number=id)


class _Teller(NamedTuple):
    name: Callable[[str, PlayerId], str]
    labels: dict[str, str]
    codes: dict[str, str]
    wholes: dict[str, Callable[[Any, fact_words.Name], str]]

    def label(self, field: str) -> str:
        return self.labels.get(field) or field.replace("_", " ").capitalize()

    def told(self, change: Change) -> Iterator[Difference]:
        section, kind, number, item = change.key
        if kind in UNTOLD or (not section and f"event.{kind}" in UNTOLD):
            return
        old, new = (None if it is None else value_of(kind, it) for it in change[1:])
        either: Any = old if new is None else new
        is_both = bool(old and new)
        if kind in ORDERS.values():
            if old and new and sorted(old) == sorted(new):  # or else somebody came or went
                yield self._whole(self.label(kind), "players", old, new)
            return
        if type(either).__name__ in self.wholes:
            yield self._whole(self.label(kind), kind, old, new)
            return
        is_reseated = kind in _BOARDS and old and new and old[:2] != new[:2]
        what = self.label(kind) if is_reseated else self._subject(kind, item, either)
        if number:
            what = _("Round {round}, {what}").format(round=number, what=what)
        if kind in _GISTS and not (kind == "game" and is_both):
            yield self._whole(what, kind, *(it and getattr(it, _GISTS[kind]) for it in (old, new)))
        elif hasattr(either, "_fields") and not is_reseated and (is_both or not item):
            # A setting that is not stored has its defaults.
            blank = None if number or item or kind == "team_rules" else type(either)()
            for field in (it for it in either._fields if UNTOLD.isdisjoint((it, f"{kind}.{it}"))):
                values = (getattr(it or blank, field, None) for it in (old, new))
                yield self._whole(f"{what}: {self.label(field)}", field, *values)
        else:
            yield self._whole(what, kind, old, new)

    def _subject(self, kind: str, item: int, value: Any) -> str:
        if kind in ORDERS:
            return value.name or self.label(kind)
        if kind in _BOARDS:
            return self._sides(value)
        return f"{self.name(kind, item)}: {self.label(kind)}" if item else self.label(kind)

    def _whole(self, what: str, field: str, old: Any, new: Any) -> Difference:
        return Difference(what, self.text(field, old), self.text(field, new))

    def _sides(self, board: Any, field: str = "") -> str:
        return f"{self.name(field, board.white)} – {self.name(field, board.black)}"

    def text(self, field: str, value: Any) -> str:
        if value is None or value == ():
            return ""
        if isinstance(value, bool):
            return _("Yes") if value else _("No")
        if isinstance(value, Fraction):
            return show_points(value)
        if isinstance(value, int):
            return self.name(field, value) if field in IDS else str(value)
        if isinstance(value, str):
            if field in CODED:
                return self.codes.get(value, value.replace("1/2", "½"))
            return _setting_in_words(field, value)
        is_pair = type(value) is tuple and not isinstance(value[0], tuple)
        if whole := self.wholes.get(field if is_pair else type(value).__name__):
            return whole(value, lambda it: self.name(field, it))
        if field in ("recorded", "games") and isinstance(value, Game):
            told = f"{self._sides(value, 'member')}: {self.text('result', value.result)}"
            return told if value.rated else _("{game} (not rated)").format(game=told)
        if field == "byes" and isinstance(value, Bye):
            return self.name("member", value.player)
        if isinstance(value, Pairing):
            bye = f"\n{self.label('bye')}: {self.text('bye', value.bye)}" if value.bye else ""
            return "\n".join(map(self._sides, value.boards)) + bye
        if hasattr(value, "_fields"):
            usual = getattr(value, "_field_defaults", {})
            parts = ((it, getattr(value, it)) for it in value._fields if it not in UNTOLD)
            texts = ((it, self.text(it, part)) for it, part in parts if part != usual.get(it))
            return " · ".join(f"{self.label(it)}: {text}" for it, text in texts if text)
        shown = [self.text(field, it) for it in value[:_MOST_LISTED]]
        if more := len(value) - len(shown):
            shown.append(_("and {count} more").format(count=more))
        between = "\n" if isinstance(value[0], tuple) else "–" if field == "score" else "; "
        return between.join(shown)


def _setting_in_words(field: str, code: str) -> str:
    """Return a setting by the name that its menu gives it. Any other text stays as it is."""
    match field:
        case "tiebreaks":
            return tiebreak_title(code)
        case "system" if code in SYSTEMS:
            return SYSTEMS[code].title
        case "preset" if code in presets():
            return presets()[code].title
        case "initial_colour":
            return _("White") if code == "white" else _("Black")
        case "acceleration" | "primary":
            return code.capitalize()
        case "apart":
            return wish_title(code)
    return code
