"""The policy's tests of a section's rules and state."""

from fractions import Fraction
from operator import attrgetter

from upfloat.desk.event import is_swiss
from upfloat.desk.fide import mode
from upfloat.desk.fide.change import Change, Found
from upfloat.desk.rounds import roll_call
from upfloat.desk.setup import setup_rules
from upfloat.explaining import words
from upfloat.language import _
from upfloat.model import PlayerId, Tournament
from upfloat.model.limits import MOST_ROUNDS
from upfloat.pairing import numbering
from upfloat.pairing.colours import initial_colour

_USUAL = (Fraction(1), Fraction(1, 2), Fraction(0))


def _if(condition: object, **told: object) -> Found:
    return [told] if condition else []


def left(change: Change) -> Found:
    number = change.new.rounds_paired
    when = _("in round {round}").format(round=number) if number else _("before round 1")
    return _if(not mode.is_on(change.after), when=when)


def _outside_the_handbook(event: Tournament) -> list[str]:
    system = setup_rules.system_of(event)
    is_own = system.is_swiss and not system.is_fide_swiss
    found = [system.title] if is_own or system.is_superseded else []
    return [*found, _("classic acceleration")] if event.acceleration == "classic" else found


def unpublished_system_chosen(change: Change) -> Found:
    old, new = map(_outside_the_handbook, (change.old, change.new))
    return [{"what": it} for it in new if it not in old]


def _starts(change: Change) -> bool:
    return not change.old.rounds_paired and change.new.rounds_paired > 0


def unpublished_system_used(change: Change) -> Found:
    return [{"what": it} for it in _outside_the_handbook(change.new) if _starts(change)]


def too_many_rounds(change: Change) -> Found:
    """More than somebody has opponents for, with one bye."""
    entrants, rounds = change.new.entrants, setup_rules.rounds(change.new) or 0
    if not (_starts(change) and is_swiss(entrants)):
        return []
    barred: dict[PlayerId, set[PlayerId]] = {}
    for rule in entrants.forbidden:
        if rule.first_round == 1 and rule.holds_in(entrants.total_rounds or MOST_ROUNDS):
            for player in rule.players:
                barred.setdefault(player, set()).update(rule.players)
    field = len(entrants.players)
    most = field - max(map(len, barred.values()), default=1) + field % 2
    return _if(rounds > most, rounds=rounds, most=most)


def system(change: Change) -> Found:
    """A late entry may join an accelerated group, and an imported file may only imply a colour."""
    if not change.paired:
        return []
    old, new = change.old.entrants, change.new.entrants
    colours = {initial_colour(old), initial_colour(new)} - {None}
    is_recoloured = change.differs("initial_colour") and len(colours) > 1
    is_changed = change.differs("system", "acceleration", "lots") or is_recoloured
    return _if(is_changed or numbering.is_regrouped(change.old, change.new))


def rules_after_the_start(change: Change) -> Found:
    """Taking round 1 back lifts the locks, but not unseen."""
    rules = ("system", "acceleration", "scoring", "team_rules", "total_rounds", "tiebreaks")
    is_changed = change.differs(*rules) or _is_more_forbidden(change)
    is_same_field = len(change.old.entrants.players) == len(change.new.entrants.players)
    is_taken_back = mode.furthest_round(change.before) and not change.old.rounds_paired
    return _if(is_taken_back and is_same_field and is_changed)


def scoring(change: Change) -> Found:
    return _if(change.paired and change.differs("scoring", "team_rules"))


def _is_recounted(change: Change) -> bool:
    """A knockout's replays lengthen it by themselves."""
    old, new = map(roll_call.last_round, (change.old, change.new))
    return bool(change.paired) and old != new


def round_count(change: Change) -> Found:
    return _if(_is_recounted(change) and roll_call.last_round(change.old))


def round_count_given(change: Change) -> Found:
    is_given = _is_recounted(change) and not roll_call.last_round(change.old)
    return _if(is_given, count=change.new.total_rounds)


def finished_early(change: Change) -> Found:
    last, ends = roll_call.last_round(change.new), change.after.is_finished
    is_early = last and change.new.rounds_paired < last
    return _if(ends and not change.before.is_finished and is_early, last=last)


def reopened(change: Change) -> Found:
    return _if(change.before.is_finished and not change.after.is_finished)


def tiebreaks(change: Change) -> Found:
    return _if(change.paired and change.differs("tiebreaks") and change.old.tiebreaks)


def tiebreaks_given(change: Change) -> Found:
    is_given = change.paired and change.new.tiebreaks and not change.old.tiebreaks
    return _if(is_given, codes=", ".join(change.new.tiebreaks))


def buchholz_in_round_robin(change: Change) -> Found:
    old, new = map(setup_rules.unfit_tiebreaks, (change.old, change.new))
    return [{"title": setup_rules.tiebreak_title(code)} for code in new if code not in old]


def draws_outweigh(change: Change) -> Found:
    both = (change.old.scoring, change.new.scoring), (change.old.team_rules, change.new.team_rules)
    return _if(any(it and it != was and 2 * it.draw > it.win + it.loss for was, it in both))


def bye_value(change: Change) -> Found:
    points = change.new.scoring
    usual, bye = (points.win, points.draw, points.loss), points.pairing_allocated_bye
    is_wrong = bye > points.win or (usual == _USUAL and bye not in usual)
    return _if(change.differs("scoring") and is_wrong)


def adjourned_value(change: Change) -> Found:
    return _if(change.new.scoring.adjourned != change.new.scoring.draw)


def _kept_apart(event: Tournament, coming: int) -> dict[frozenset[PlayerId], int]:
    """The firm rules that are still to hold, with their last rounds."""
    rules = sorted(event.forbidden, key=lambda it: it.last_round or MOST_ROUNDS)
    found = {frozenset(it.players): it.last_round or MOST_ROUNDS for it in rules}
    return {group: last for group, last in found.items() if last >= coming}


def _beyond(one: Tournament, other: Tournament, coming: int) -> list[frozenset[PlayerId]]:
    """The groups that the one keeps apart, and the other does not or not for as long."""
    theirs, known = _kept_apart(other, coming).items(), {it.id for it in other.entrants.players}
    return [
        group
        for group, last in _kept_apart(one, coming).items()
        if len(group & known) > 1
        if not any(group & known <= wider and last <= until for wider, until in theirs)
    ]


def forbidden_added(change: Change) -> Found:
    return _if(change.paired and _is_more_forbidden(change))


def _is_more_forbidden(change: Change) -> bool:
    """A wish forbids a pair too, for as long as it can."""
    before, after = change.before, change.after
    is_longer = (after.apart_until or MOST_ROUNDS) > (before.apart_until or MOST_ROUNDS)
    is_wished = any(
        is_longer or not any(_is_within(wish, old) for old in before.apart) for wish in after.apart
    )
    return bool(is_wished or _beyond(change.new, change.old, change.paired + 1))


def _is_within(wish: str | tuple[PlayerId, ...], old: str | tuple[PlayerId, ...]) -> bool:
    return wish == old if isinstance(wish, str) or isinstance(old, str) else {*wish} <= {*old}


def forbidden_lifted(change: Change) -> Found:
    groups = _beyond(change.old, change.new, change.paired + 1) if change.paired else []
    return [{"names": words.names(change.old.entrants, sorted(it))} for it in groups]


def rating_rules(change: Change) -> Found:
    ruling = attrgetter("method", "rate", "equals", "is_long")
    old, new = ruling(change.before.rating_rules), ruling(change.after.rating_rules)
    return _if(change.paired and old != new)


def tie_ratings(change: Change) -> Found:
    old, new = ((it.ties.unrated, it.ties.ratings) for it in (change.old, change.new))
    return _if(change.paired and old != new)


def expelled(change: Change) -> Found:
    new = (it for it in change.new.ties.expelled if it not in change.old.ties.expelled)
    return [{"name": words.name(change.new.entrants, it)} for it in new]


def ranked_again(change: Change) -> Found:
    gone = (it for it in change.old.ties.expelled if it not in change.new.ties.expelled)
    return [{"name": words.name(change.old.entrants, it)} for it in gone]


def renumbered(change: Change) -> Found:
    """Whoever only moves down for a late entry keeps their place among the others."""
    old, new = ([it.id for it in each.entrants.players] for each in (change.old, change.new))
    both = {*old} & {*new}
    pairs = zip(*([it for it in each if it in both] for each in (old, new)), strict=True)
    moved = [now for was, now in pairs if was != now]
    return _if(change.paired and moved, names=words.names(change.new.entrants, moved))


def renumbered_at_the_start(change: Change) -> Found:
    """Until round 1 the numbers follow the entries by themselves. This is any other change."""
    old, new = (numbering.unnumbered(it.entrants.players) for it in (change.old, change.new))
    is_alone = {*old} == {*new} and not change.differs("system", "team_rules")
    is_alone &= change.before.rating_rules == change.after.rating_rules
    is_alone &= not (change.old.team_rules and change.differs("players"))
    moved = [now.id for was, now in zip(old, new, strict=False) if was != now]
    is_swiss = setup_rules.system_of(change.new).is_swiss
    told = words.names(change.new.entrants, moved)
    return _if(is_swiss and is_alone and moved and not change.paired, names=told)
