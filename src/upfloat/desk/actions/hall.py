"""Opening an event to the phones in the hall."""

from upfloat.desk.actions.base import Action, Done
from upfloat.desk.event import Event
from upfloat.messages import Message, sentences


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
        announcements = {
            "is_open": (
                Message("phones-switched-off", "Phones are switched off."),
                Message("phones-switched-on", "Phones are switched on."),
            ),
            "forecasts": (
                Message("forecasts-made-private", "Forecasts are private."),
                Message("forecasts-made-public", "Forecasts are public."),
            ),
            "short_names": (
                Message("full-names-shown", "Public pages show full names."),
                Message("short-names-shown", "Public pages show shortened names."),
            ),
        }
        changes = {
            name: value
            for name in announcements
            if (value := getattr(self, name)) not in (None, getattr(event.hall, name))
        }
        summary = sentences(*(announcements[name][value] for name, value in changes.items()))
        return Done(event._replace(hall=event.hall._replace(**changes)), summary)
