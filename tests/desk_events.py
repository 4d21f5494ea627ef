"""Stored events for the tests of the desk and the pages."""

from functools import partial

from tests.wall_chart import event
from upfloat.desk.actions import ACTIONS
from upfloat.desk.errors import FideModeError
from upfloat.desk.event import Event, Section
from upfloat.desk.records.fide import FideMode


class Arbiter:
    """Does each action against the latest revision, as `arbiter("pair-round", round=1)`."""

    def __init__(self, file, who="Arbiter"):
        self.file, self.who = file, who

    def __call__(self, action, revision=None, **fields):
        revision = revision or self.file.state().revision
        return self.file.apply(ACTIONS[action](**fields), who=self.who, revision=revision)

    @property
    def section(self):
        return self.file.state().event.sections[0]

    def start_round(self):
        number = self.section.tournament.rounds_paired + 1
        self("pair-round", round=number)
        self("publish-round", round=number)
        return self.section.tournament.round(number)

    def enter(self, game, result, action="enter-result", **more):
        number = self.section.tournament.rounds_paired
        fields = {"round": number, "white": game.white, "black": game.black, "result": result}
        return self(action, **fields | more)

    def play_round(self, result="1-0"):
        for game in self.start_round().games:
            self.enter(game, result)


def confirming(attempt):
    """Calls `attempt(confirmed=keys)` until FIDE mode lets it pass. Gives the warnings too."""
    shown = []
    while True:
        try:
            return attempt(confirmed=[it.key for it in shown]), shown
        except FideModeError as error:
            if error.warnings[0].level == 5:
                raise
            shown += error.warnings


class FideArbiter(Arbiter):
    """Confirms all that FIDE mode asks. `asked` has (item, level) of the last action's warnings."""

    def __call__(self, action, revision=None, **fields):
        revision = revision or self.file.state().revision
        action = ACTIONS[action](**fields)
        return self._confirmed(partial(self.file.apply, action, who=self.who, revision=revision))

    def undo(self, applied):
        return self._confirmed(partial(self.file.undo, applied.entry.revision, who=self.who))

    def _confirmed(self, attempt):
        applied, self.warnings = confirming(attempt)
        self.asked = [(it.item, it.level) for it in self.warnings]
        return applied


def in_fide_mode(folder, tournament=None, **of_section):
    """The arbiter of a new event in FIDE mode, by default of eight players and five rounds."""
    tournament = tournament or event(8, total_rounds=5)
    return FideArbiter(stored(folder, tournament, fide_mode=FideMode(), **of_section))


def stored(folder, tournament=None, name="Test open", **of_section):
    """The file of a new event with one section, by default of eight players."""
    section = Section(1, "Open", tournament or event(8, total_rounds=3), **of_section)
    return folder.open(folder.create(Event(name, "club", (section,)), "Arbiter", "Started."))
