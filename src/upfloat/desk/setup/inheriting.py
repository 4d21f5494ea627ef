"""The rules that a new section takes over, and those that follow players to another section."""

from collections.abc import Iterable, Mapping

from upfloat.desk.event import Section, is_swiss
from upfloat.desk.fide import mode
from upfloat.desk.setup import setup_rules
from upfloat.messages import Message
from upfloat.model import Forbidden, PlayerId, Tournament
from upfloat.model.limits import MOST_ROUNDS
from upfloat.pairing import entries

_RULES = ("total_rounds", "system", "scoring", "initial_colour", "lots", "acceleration")


def empty_like(model: Section, own: int, name: str) -> Section:
    """Return a section without players, with every rule of the model that names no player."""
    like = model.tournament
    rules = {field: getattr(like, field) for field in (*_RULES, "tiebreaks", "team_rules")}
    if like.spec.is_round_robin and like.total_rounds:
        rules["total_rounds"] = setup_rules.cycles(like)  # a cycle of nobody is one round
    details = like.details._replace(other_records=())
    ties = like.ties._replace(ratings=(), expelled=(), settled=())
    return Section(
        own,
        name,
        Tournament([], details=details, ties=ties, options=like.options, **rules),
        apart=tuple(wish for wish in model.apart if isinstance(wish, str)),
        apart_until=model.apart_until,
        rating_rules=model.rating_rules,
        reporting=model.reporting,
    )


def with_conditions_from(
    source: Section, joined: Section, now: Mapping[PlayerId, PlayerId]
) -> tuple[Section, list[str]]:
    """Return the section with the conditions of those who moved to it, and notes on any lost.

    `now` has the new id of each, by the old one.
    """

    old, event, notes = source.tournament, joined.tournament, list[str]()
    rules, wishes = _rules_of_movers(source, now, event.rounds_paired + 1)
    is_allowed = is_swiss(event) and not (mode.is_on(joined) and event.rounds_paired)
    kept_rules = [rule for rule in rules if is_allowed and len(rule.players) > 1]
    kept_wishes = [wish for wish in wishes if is_allowed and len(wish) > 1]
    if (kept_rules, kept_wishes) != (rules, wishes):
        notes.append(
            Message(
                "keep-apart-not-moved",
                "One of their keep-apart rules does not move with them. Check it under Keep apart.",
            )
        )
    fixed, lost_tables = _fixed_tables(source, joined, now)
    notes += lost_tables
    adjustments = old.team_adjustments if old.team_rules else old.adjustments
    spare, moved_spare = joined.spare, now.get(source.spare or 0)
    if moved_spare and event.entrants.player(moved_spare).is_house:
        if spare is None and is_swiss(event):
            spare = moved_spare
        else:
            event = entries.with_entrants(event, [moved_spare], is_house=False)
    is_role_lost = moved_spare not in (None, spare)
    if is_role_lost or any(adjustment[0] in now for adjustment in adjustments):
        notes.append(
            Message(
                "adjustments-not-moved",
                "Bonuses, penalties and the role of spare player do not move with them.",
            )
        )
    event = event.replace(forbidden=(*event.forbidden, *kept_rules))
    apart = (*joined.apart, *kept_wishes)
    return joined._replace(tournament=event, spare=spare, apart=apart, fixed_tables=fixed), notes


def _rules_of_movers(
    source: Section, now: Mapping[PlayerId, PlayerId], coming: int
) -> tuple[list[Forbidden], list[tuple[PlayerId, ...]]]:
    """Return the firm rules and the wishes that name those who moved, under their new ids."""

    def moved(group: Iterable[PlayerId]) -> tuple[PlayerId, ...]:
        return tuple(now[player] for player in group if player in now)

    old = source.tournament
    rules = [
        Forbidden(moved(rule.players), coming, rule.last_round)
        for rule in old.forbidden
        if moved(rule.players)
        and (rule.last_round or MOST_ROUNDS) >= max(coming, old.rounds_paired + 1)
    ]
    wishes = [moved(wish) for wish in source.apart if not isinstance(wish, str) and moved(wish)]
    return rules, wishes


def _fixed_tables(
    source: Section, joined: Section, now: Mapping[PlayerId, PlayerId]
) -> tuple[dict[PlayerId, int], list[str]]:
    """Return the fixed tables with those of the newcomers, and a note on each that is taken."""
    fixed, notes = dict(joined.fixed_tables), list[str]()
    for player, table in source.fixed_tables.items():
        if player in now and table in fixed.values():
            notes.append(
                Message(
                    "fixed-table-given-up",
                    "Table {table} is somebody else’s fixed table in that section, so the player "
                    "who moved no longer has a fixed table.",
                    table=table,
                )
            )
        elif player in now:
            fixed[now[player]] = table
    return fixed, notes
