"""Notes from a reader that other code must recognise, without reading their words."""

from upfloat.messages import Message


class ByeGuess(Message):
    """A note that a file did not say what kind a bye is, so it may be taken for the pairing's."""
