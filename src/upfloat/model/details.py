"""What describes an event and takes no part in pairing it."""

from typing import NamedTuple


class Details(NamedTuple):
    """Free text, kept as it was given."""

    city: str = ""
    federation: str = ""
    start_date: str = ""
    end_date: str = ""
    kind: str = ""
    chief_arbiter: str = ""
    deputy_arbiters: tuple[str, ...] = ()
    time_control: str = ""
    round_dates: tuple[str, ...] = ()
    other_records: tuple[str, ...] = ()
    """The lines of a TRF that Upfloat does not interpret. They are written back unchanged."""
