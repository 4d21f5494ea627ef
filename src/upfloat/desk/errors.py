"""What the desk adds to `upfloat.errors`. After any of them the event is as it was."""

from collections.abc import Sequence

from upfloat.desk.records.fide import FideWarning
from upfloat.errors import InputError, UpfloatError
from upfloat.messages import Message, sentences


class ConflictError(InputError):
    """The action was made against an older state of something that has changed since."""


class NotFoundError(InputError):
    """There is no such event, section or entry of the history."""


class FideModeError(InputError):
    """FIDE mode refuses what `summary` tells of, or wants these warnings confirmed first."""

    def __init__(
        self, warnings: Sequence[FideWarning], summary: str, notes: Sequence[str] = ()
    ) -> None:
        super().__init__(*(sentences(warning.text, warning.advice) for warning in warnings))
        self.warnings, self.summary, self.notes = warnings, summary, notes


class SettingError(InputError):
    """A setting is refused. `field` names it, as in "pairing.rounds"."""

    def __init__(self, field: str, *problems: str) -> None:
        super().__init__(*problems)
        self.field = field


class StorageError(UpfloatError):
    """The file could not be read or written: a full disk, for instance."""


class ReadOnlyError(StorageError):
    """The file or its folder may be read, but not written."""


class InUseError(StorageError):
    """Another program keeps the file locked."""


class MissingFileError(NotFoundError):
    """The event's file has been deleted, moved or renamed."""


class InBinError(MissingFileError):
    """The event was deleted at the desk, and can be restored from the bin."""


class UnreadableFileError(InputError):
    """The file is damaged, is no event file, or was saved by a newer Upfloat."""


def log_fault(error: Exception) -> str:
    """Log an error that no input explains, and return the message for it."""
    import logging  # the command line has its own way

    logging.getLogger("upfloat").error("An internal error in Upfloat", exc_info=error)
    return Message(
        "internal-fault", "An internal error in Upfloat: {fault}", fault=repr(error)[:300]
    )
