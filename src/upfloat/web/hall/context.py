"""What a handler of the hall is given, and the page that it answers with."""

from typing import Any, cast

from litestar import MediaType, Request, Response

from upfloat.desk.errors import NotFoundError
from upfloat.desk.hall.switch import Switches
from upfloat.desk.storage import permits
from upfloat.desk.storage.event_file import EventFile, State
from upfloat.desk.storage.folder import Folder
from upfloat.web.context import NO_SUCH_PAGE
from upfloat.web.render import TEMPLATES, Html


class Events:
    """The events that an app shows. The desk's own projector needs no phones to be on."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def open(self, name: str) -> tuple[EventFile, State]:
        """Return an event's file and its state."""
        file = self._folder.open(name)
        return file, file.state()


class OpenEvents(Events):
    """The hall's only way to an event. All of it reads the disk, so call it in a thread."""

    def __init__(self, folder: Folder) -> None:
        super().__init__(folder)
        self._switches = Switches(folder)

    def names(self) -> list[str]:
        """Return the names of the events whose phones are switched on."""
        return self._switches.open_names()

    def open(self, name: str) -> tuple[EventFile, State]:
        """Return an event's file and state. One that is switched off seems not to exist."""
        if self._switches.is_open(name):
            file, state = super().open(name)
            if state.event.hall.is_open and permits.granted_at(file.path):
                return file, state
        raise NotFoundError(NO_SUCH_PAGE)


class Guest(Request[Any, Any, Any]):
    """A request from anybody on the network."""

    @property
    def events(self) -> OpenEvents:
        """The events that are open to phones."""
        return cast(OpenEvents, self.app.state.events)


def hall_page(template: str, /, *, status: int = 200, **context: Any) -> Html:
    """Return a page for the hall, which is given nothing of the desk's."""
    content = TEMPLATES.get_template(template).render(context)
    return Response(content, status_code=status, media_type=MediaType.HTML)
