"""Upfloat's JSON: a tournament as plain data, with a site's own ids.

A change that an older reader would misread needs a new `VERSION`.
"""

VERSION = 1


def keeps_teams(other_records: tuple[str, ...]) -> bool:
    """Without a key `teams`, such records are those that an earlier Upfloat left unread."""
    return any(line.startswith(("013 ", "310 ")) for line in other_records)
