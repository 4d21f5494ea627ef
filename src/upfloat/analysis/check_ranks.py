"""Whether the ranks that a file states follow from its results and its tie-breaks."""

from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import takewhile

from upfloat.errors import InputError
from upfloat.model import PlayerId, Tournament
from upfloat.model.choices import RanksOutcome
from upfloat.model.team import MATCH_POINTS
from upfloat.ranking.descriptors import is_foreign
from upfloat.ranking.standings import standings

WrongRank = tuple[PlayerId, int, int, int]


def check_ranks(tournament: Tournament) -> tuple[RanksOutcome, tuple[WrongRank, ...], list[str]]:
    """The finding, the wrong ranks and notes. Those still tied may be in any order."""
    stated = tournament.stated_ranks
    if not stated:
        return "not checked", (), ["The file states no ranks."]
    entrants = tournament.entrants
    if not tournament.tiebreaks and shares_by_points(tournament):
        return "agree", (), ["The ranks go by points alone, with ties shared."]
    if all(rank == entrants.number(player) for player, rank in stated.items()):
        return "not checked", (), ["The ranks only repeat the starting numbers."]
    # What follows a tie-break that we cannot work out says nothing about the order.
    own = [text.replace(" ", "") for text in tournament.tiebreaks]
    known = list(takewhile(lambda text: not is_foreign(text), own))
    try:
        table = standings(tournament, known)
    except InputError as error:
        return "not checked", (), [f"The ranks cannot be worked out. {error.problems[0]}"]
    if not own:
        usual = standings(tournament)
        if stated == {row.player.id: row.rank for row in usual} and usual.tiebreaks:
            names = ", ".join(usual.tiebreaks)
            return "agree", (), [f"The ranks follow the default tie-breaks: {names}."]
        basis = "The file names no tie-breaks, so only the order by points is checked."
    else:
        basis = f"The ranks are checked by {', '.join(['points', *known])}."
        if known != own:
            basis += f" The list stops at {own[len(known)]}, another program's tie-break."
    sharing = Counter(row.rank for row in table)
    # The file may or may not have counted those whom it gives no rank, such as a dummy player.
    unranked = [row.rank for row in table if row.rank and row.player.id not in stated]
    wrong = []
    for row in table:
        if row.rank is not None and (rank := stated.get(row.player.id)):
            best = row.rank - bisect_left(unranked, row.rank)
            worst = row.rank + sharing[row.rank] - 1
            if not best <= rank <= worst:
                wrong.append((row.player.id, rank, best, worst))
    return "differ" if wrong else "agree", tuple(wrong), [basis, *(table.notes if wrong else ())]


def shares_by_points(tournament: Tournament) -> bool:
    """Say whether the stated ranks go by points alone, as when a program applies no tie-breaks."""
    if rules := tournament.team_rules:  # `entrants` would count an open match as drawn
        by_games = rules.primary != MATCH_POINTS
        totals = tournament.team_scores().items()
        scores = {team: game if by_games else match for team, (match, game) in totals}
    else:
        scores = tournament.scores()
    rising = sorted(scores.values())
    ranks = {score: len(rising) - bisect_right(rising, score) + 1 for score in set(rising)}
    return all(tournament.stated_ranks.get(it) == ranks[score] for it, score in scores.items())
