"""The standings of one school, grade or category, in the order of the overall ones."""

from bisect import bisect_left
from typing import NamedTuple

from upfloat.model import Player, PlayerId
from upfloat.model.grades import grade_number
from upfloat.ranking.club_names import club_key
from upfloat.ranking.prizes.categories import grade_label, simplified
from upfloat.ranking.standings import Standings


class Subgroup(NamedTuple):
    """The players of a school or club, a grade and a category. What is empty admits everybody."""

    club: str = ""
    grade: str = ""
    category: str = ""

    def admits(self, player: Player) -> bool:
        """Return whether the player belongs to the group."""
        return all(
            comparable(detail, wanted) == comparable(detail, getattr(player, detail))
            for detail, wanted in self._asdict().items()
            if wanted
        )


def comparable(detail: str, text: str) -> str:
    """Return a club, grade or category in the form that its spellings share: "5b" as "5"."""
    if detail == "club":
        return club_key(text)
    year = grade_number(text) if detail == "grade" else None
    return simplified(text) if year is None else grade_label(year)


def places_within(
    ranking: Standings, *, club: str = "", grade: str = "", category: str = ""
) -> dict[PlayerId, int | None]:
    """Return each player's place among those of this school or club, grade and category.

    The best come first. Those who share a rank share a place, and the unranked have None.
    """
    group = Subgroup(club, grade, category)
    rows = [row for row in ranking if group.admits(row.player)]
    ranks = [row.rank for row in rows if row.rank]
    return {row.player.id: row.rank and bisect_left(ranks, row.rank) + 1 for row in rows}
