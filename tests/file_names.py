"""A mark for the tests that give a file a name with accents."""

import sys

import pytest

names_take_accents = pytest.mark.skipif(
    not "éëö".encode(sys.getfilesystemencoding(), "ignore"),
    reason="in this locale, Python can give files only names in ASCII",
)
