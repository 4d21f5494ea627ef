"""The committee's ruling on the bye, read literally and not as C.04.3 (2012) A5 works it out."""

from bisect import bisect_left

from upfloat.matching.tree import NOBODY
from upfloat.systems.dutch.counting import first_perfect
from upfloat.systems.dutch.exact import first_best, plain_first_best
from upfloat.systems.dutch_2012.bracket import Bracket2012
from upfloat.systems.dutch_2012.procedure import BracketStep
from upfloat.systems.dutch_2012.requirements import B2, M1, P1, SCORE_GAPS, X
from upfloat.systems.dutch_2012.window import Below, Window2012, the_bye


def with_equalising_bye(step: BracketStep, shortcuts: bool) -> BracketStep:
    """Return the lowest bracket with the bye set aside. Scores and B2 still come before colours."""
    if not (step.bracket and step.candidate.pairs and step.downfloaters):
        return step
    whole, taker = step.bracket, _lowest_who_equalises(step.bracket)
    moved_down = [vertex for vertex in whole.moved_down if vertex != taker]
    residents = [vertex for vertex in whole.residents if vertex != taker]
    rest = Bracket2012(whole.field, moved_down, residents, whole.requirements)
    quick = first_perfect(rest) if shortcuts and SCORE_GAPS not in rest.requirements else None
    solve = first_best if shortcuts else plain_first_best
    candidate = quick or solve(Window2012(rest, Below()))
    return step._replace(aside=[taker], bracket=rest, candidate=candidate)


def _lowest_who_equalises(bracket: Bracket2012) -> int:
    field = bracket.field
    weighed = [
        requirement
        for requirement in bracket.requirements
        if requirement in (M1, P1, SCORE_GAPS, B2, X)
    ]
    matching = Window2012(bracket.under(weighed), Below(the_bye(field))).cheapest()
    assert matching is not None  # the bracket has been paired

    def nobody_from(vertex: int) -> bool:
        return matching.choose(field.bye_vertex, -1 << vertex) == NOBODY

    return bracket.players[bisect_left(bracket.players, True, key=nobody_from) - 1]
