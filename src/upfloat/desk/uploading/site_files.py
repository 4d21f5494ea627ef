"""What uploading needs to know of a web site. The pages themselves are made in `web/hall`."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

HEAD = 200
"""The number of bytes at the start of a file within which Upfloat's mark stands."""


class SiteBuild(NamedTuple):
    """A web site, set against the files that are known to be in place."""

    fingerprints: dict[str, str]
    """For every file of the site by its name, a text that changes whenever its content does."""
    changed: dict[str, bytes]
    """The content of each file whose fingerprint is not known, the index last."""


class SiteSource(NamedTuple):
    """How a web site is made, and how its files are told from other people's."""

    build: Callable[[Mapping[str, str]], SiteBuild]
    """It is given the fingerprints of the files that are in place."""
    is_site_name: Callable[[str], bool]
    has_mark: Callable[[bytes], bool]
