"""Opening an event to the phones in the hall."""

from upfloat.desk.actions.base import Action, Done
from upfloat.desk.event import Event
from upfloat.language import _


class SetHall(Action, kw_only=True):
    """Switch the hall's phones on or off, and choose what they see. What is left out stays."""

    is_open: bool | None = None
    forecasts: bool | None = None
    short_names: bool | None = None

    @property
    def switches_phones_on(self) -> bool:
        """Return whether this needs a person at this computer, and gives the event its permit."""
        return bool(self.is_open)

    def apply(self, event: Event, who: str) -> Done:
        sentences = {
            "is_open": (_("Phones are switched off."), _("Phones are switched on.")),
            "forecasts": (_("Forecasts are private."), _("Forecasts are public.")),
            "short_names": (_("The hall sees full names."), _("The hall sees short names.")),
        }
        changes = {
            name: value
            for name in sentences
            if (value := getattr(self, name)) not in (None, getattr(event.hall, name))
        }
        summary = " ".join(sentences[name][value] for name, value in changes.items())
        return Done(event._replace(hall=event.hall._replace(**changes)), summary)
