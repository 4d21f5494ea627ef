"""What the desk adds to `upfloat.errors`. After any of them the event is as it was."""

from upfloat.errors import InputError, UpfloatError


class ConflictError(InputError):
    """The action was made against an older state of something that has changed since."""


class NotFoundError(InputError):
    """There is no such event, section or entry of the history."""


class StorageError(UpfloatError):
    """The file could not be read or written: a full disk, for instance."""
