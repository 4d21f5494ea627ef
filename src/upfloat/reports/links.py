"""Addresses to be printed as QR codes, by the layouts "links" and "poster" of a PDF."""

from collections.abc import Iterable
from typing import NamedTuple

from upfloat.reports.table import Column, Report, Table


class Link(NamedTuple):
    name: str
    """Whom it is for, or a poster's headline."""
    text: str
    """What to do with it."""
    url: str


def links_report(event: str, title: str, links: Iterable[Link]) -> Report:
    columns = [Column("name", "Name"), Column("text", "Use"), Column("url", "Address")]
    return Report([event, title], [Table(columns, list(links))])
