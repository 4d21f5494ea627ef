"""What the rating report needs beside the tournament."""

from typing import NamedTuple


class Reporting(NamedTuple):
    pass
