"""Stored events for the tests of the desk and the pages."""

from tests.wall_chart import event
from upfloat.desk.actions import ACTIONS
from upfloat.desk.event import Event, Section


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


def stored(folder, tournament=None, name="Test open", **of_section):
    """The file of a new event with one section, by default of eight players."""
    section = Section(1, "Open", tournament or event(8, total_rounds=3), **of_section)
    return folder.open(folder.create(Event(name, "club", (section,)), "Arbiter", "Started."))
