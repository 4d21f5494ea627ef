"""Random actions and undos, wise and foolish, on small events of each kind."""

import random
import re
from collections import Counter

import msgspec
import pytest
from msgspec import inspect

import upfloat
from tests.desk_events import stored
from upfloat.desk.actions import ACTIONS
from upfloat.desk.actions.results import stored_result
from upfloat.desk.players import states
from upfloat.desk.rounds import drafts, keeping_apart, roll_call
from upfloat.desk.setup import new_event
from upfloat.desk.storage import event_file
from upfloat.errors import UpfloatError
from upfloat.model.system import SYSTEMS

PLAYERS = "\n".join(f"Player {letter} {2100 - 70 * n}" for n, letter in enumerate("ABCDEFG"))
TEAMS = "Team\tStrength\n" + "\n".join(f"Team {it}\t{2000 - ord(it)}" for it in "ABCDE")
ROSTERS = "Name\tTeam\n" + "\n".join(f"{t} {it}son\tTeam {t}" for t in "ABCDE" for it in "XYZ")
KINDS = {
    **{it: (it, PLAYERS) for it in ("dutch", "club", "balanced", "simple", "double-swiss")},
    **{it: (it, PLAYERS) for it in ("round-robin", "knockout")},
    "teams": ("swiss-team", TEAMS),
    "rosters": ("swiss-team", ROSTERS),
    "olympiad": ("olympiad", ROSTERS),
    "sections": ("dutch", PLAYERS),
}
GAMES = ["1-0", "1-0", "0-1", "0-1", "1/2-1/2", "+-", "-+", "--", "0-0", "?", "*"]
MATCHES = ["2-0", "1-1", "0.5-1.5", "1.5-0.5", "+-", "--", "*"]
TEXTS = {
    "name": ["Zoë", "Åke Berg", "<b>", "Player A", "7"],
    "text": ["New One 1850\nNew Two", "Name\tTeam\nP\tLate\nQ\tLate", "Team\nLate"],
    "prizes": ["Overall: 100, 50", "U1900: 20\nMethod: hort", "For: players\nBest: 5"],
    "system": [*(system for system, _ in KINDS.values()), "dubov", "burstein", "lim"],
    "tiebreaks": ["BH", "SB", "DE", "ARO", "BH/C1", "MPvGP", "BC"],
    "start_date": ["2025-01-31"],
}
EXPORTS = ["trf", "trf16", "json", "standings.csv", "crosstable.csv", "prizes.csv", "ratings.csv"]
ID_FIELDS = ("player", "other", "white", "black", "team", "players", "pins", "bye")
MAY_REPLACE_RESULTS = {"correct-result", "unpair-round", "undo", "set-lineups"}
MAY_MOVE_RESULTS = {"swap-colours", "exchange-players", "set-lineup", "set-lineups"}


def value(rng, name, kind, section):
    event = section.tournament
    match kind:
        case inspect.Metadata():
            return value(rng, name, kind.type, section)
        case inspect.UnionType():
            return value(rng, name, rng.choice(kind.types), section)
        case inspect.LiteralType():
            return rng.choice(kind.values)
        case inspect.BoolType():
            return rng.random() < 0.4
        case inspect.TupleType():
            return [value(rng, name, it, section) for it in kind.item_types]
        case inspect.VarTupleType() | inspect.ListType():
            return [value(rng, name, kind.item_type, section) for _ in range(rng.randrange(4))]
        case inspect.StrType():
            return rng.choice(TEXTS.get(name, []) * 3 + ["", "1", "2", "0.5", "-1", "x", "NOR"])
        case inspect.FloatType():
            return rng.choice([0, 0.5, 1, 3, -1, 0.3])
        case inspect.IntType() if name in ID_FIELDS:
            listed = rng.choice([event.entrants.players] * 2 + [event.players])
            return rng.choice([it.id for it in listed] * 3 + [99])
        case inspect.IntType() if name.endswith("round"):
            return event.rounds_paired + rng.choice([-1, 0, 0, 0, 1, 1, 1, 2, 9])
        case inspect.IntType():
            return rng.choice([1, 2, 2, 3, 5, 1950 if name in ("rating", "below") else 8])
    return None


def any_action(rng, section):
    """On a real board, mostly, if it takes one."""
    name, event = rng.choice(sorted(ACTIONS)), section.tournament
    if rng.random() < 0.08:
        name = rng.choice(["swap-players", "seat-players", "unseat-player", "give-bye"])
    elif rng.random() < 0.2:
        name = rng.choice(["enter-result", "enter-result", "correct-result", "set-lineup"])
    fields = {
        it.name: value(rng, it.name, it.type, section)
        for it in inspect.type_info(ACTIONS[name]).fields
        if it.required or rng.random() < 0.4
    }
    held = event.round(max(1, fields.get("round") or 1))
    seats = (held.matches if fields.get("is_match") else held.games) or held.matches
    if "white" in fields and name != "seat-players" and seats and rng.random() < 0.9:
        fields["white"], fields["black"] = rng.choice(seats)[:2]
    if "to" in fields:
        fields["to"] = rng.choice([1, 2])
    if "result" in fields:
        fields["result"] = rng.choice(MATCHES if fields.get("is_match") else GAMES)
    if "overrule" in ACTIONS[name].__struct_fields__:
        fields["overrule"] = rng.random() < 0.8
    if name == "set-lineup" and event.teams:
        team = rng.choice(event.teams)
        fields |= {"team": team.id, "players": rng.sample([*team.players, 0, 0], 2)}
    return name, fields


def next_step(rng, section):
    """What an arbiter would do to get on."""
    event, number = section.tournament, section.tournament.rounds_paired
    if section.is_finished:
        return "reopen-section", {}
    for it in section.disputes:
        fields = {"round": it.round, "white": it.white, "black": it.black, "result": it.result}
        return "correct-result", fields | {"is_match": it.is_match}
    for it in roll_call.open_boards(section):
        fields = {"round": it.round, "white": it.white, "black": it.black}
        if not event.team_rules:
            return "enter-result", fields | {"result": rng.choice(GAMES[:6])}
        if rng.random() < 0.4:
            return "fill-lineups", {"round": it.round}
        return "enter-result", fields | {"result": rng.choice(MATCHES), "is_match": True}
    if (level := list(roll_call.tied_knockout_matches(event.entrants))) and rng.random() < 0.5:
        return "advance-player", {"player": rng.choice(level[0])}
    if roll_call.is_over(section):
        return rng.choice(["add-round", "finish-section"]), {}
    is_ready = section.draft and not drafts.is_stale(section) and rng.random() < 0.8
    return "publish-round" if is_ready else "pair-round", {"round": number + 1}


def results(event):
    found = {}
    for section in event.sections:
        for number, held in enumerate(section.tournament.rounds, 1):
            for game in (it for it in held.games if it.result not in ("*", "?")):
                found[section.id, number, "game", *game[:2]] = game.result
            for match in (it for it in held.matches if it.score or it.forfeit):
                found[section.id, number, "match", *match[:2]] = match.score, match.forfeit
    return found


def played(results):
    return Counter(key[:3] for key, it in results.items() if it not in ("+-", "-+", "--"))


def by_the_rules(section):
    wishes = {"apart": section.apart, "apart_until": section.apart_until}
    return upfloat.steer(drafts.position(section), adjourn=True, **wishes).pairing


def check_rules(section):
    """Standings exist, a draft that is not stale is the system's, and firm rules hold."""
    event, draft = section.tournament, section.draft
    upfloat.standings(event)
    if draft and not drafts.is_stale(section) and not draft.by_hand:
        due = by_the_rules(section)
        assert draft.pairing.bye == due.bye
        assert {board[1:] for board in draft.pairing.boards} == {board[1:] for board in due.boards}
        assert (draft.pairing.idle, draft.pairing.forfeits) == (due.idle, due.forfeits)
        listed = states.kept_apart(section)
        is_free = not drafts.is_scheduled(event, due.round)
        for rule in (rule for rule in listed if rule.is_firm and is_free):
            assert not any({*board[1:]} <= {*rule.players} for board in draft.pairing.boards)
    for number, _players in keeping_apart.broken_rules(event):
        assert section.published[number].by_hand or drafts.is_scheduled(event, number)


def check_step(file, name, before, after):
    assert event_file.read(file.path) == after
    old, new = results(before.event), results(after.event)
    if name in MAY_MOVE_RESULTS:
        assert played(old) <= played(new)
    elif name not in MAY_REPLACE_RESULTS:
        assert old.items() <= new.items()
    for section in after.event.sections:
        check_rules(section)
        event, number = section.tournament, section.tournament.rounds_paired
        for dispute in section.disputes:
            stored_result(event, dispute)  # or it could never be settled
        held = {it for it in range(1, number + 1) if event.entrants.round(it).games}
        assert held <= section.published.keys() <= set(range(1, number + 1))
        was = next((it for it in before.event.sections if it.id == section.id), section)
        if was.is_finished and section.is_finished:
            assert event.rounds == was.tournament.rounds
        if name not in ("publish-round", "publish-all", "unpair-round", "undo"):
            assert number == was.tournament.rounds_paired
        elif name.startswith("publish-") and section != was and not was.draft.by_hand:
            due = by_the_rules(was)
            seats = [game[:2] for game in event.entrants.round(due.round).games]
            assert seats == [it[1:] for it in due.boards] + [it[:2] for it in due.forfeits]


def check_pages(rng, client, name, event):
    section = rng.choice(event.sections)
    ids = [it.id for it in section.tournament.entrants.players] or [1]
    one, other = rng.choice(ids), rng.choice(ids)
    given = {"name": name, "section": section.id, "player": one, "entrant": one, "table": 1}
    given |= {"number": max(1, section.tournament.rounds_paired + rng.choice([-1, 0, 0, 1]))}
    given |= {
        "board": 1,
        "kind": rng.choice(["no-fide-id", "no-birth"]),
        "serial": 1,
        "salt": "unknown",
        "code": "unknown",
        "wanted": rng.choice(["it1", "it3"]),
        "entry": rng.randint(1, client.app.state.desk.folder.open(name).state()[1]),
    }
    query = {"p": rng.choice([[one], [one, other]]), "ask": rng.choice(["why", "colour", "bye"])}
    for route in client.app.routes:
        if "GET" in route.methods and "{name" in route.path:
            given["what"] = rng.choice(EXPORTS)
            url = re.sub(r"{(\w+):\w+}", lambda it: str(given[it[1]]), route.path)
            assert client.get(url, params=query).status_code < 500, (url, query)


def walk(folder, client, kind, seed, steps, pages_every):
    """Returns how often each action was done."""
    rng, done, (system, text) = random.Random(f"{kind} {seed}"), Counter(), KINDS[kind]
    file = stored(folder, new_event.tournament_from_list(text, "club", system=system, boards=2))
    if kind == "sections":
        file.apply(ACTIONS["add-section"](name="Minor"), who="A", revision=1)
        file.apply(ACTIONS["move-players"](to=2, below=1900), who="A", revision=2)
    for step in range(1, steps + 1):
        before, luck = file.state(), rng.random()
        sections = before.event.sections
        [section] = rng.choices(
            sections, [1 + 2 * len(it.tournament.entrants.players) for it in sections]
        )
        name, fields = (next_step if luck < 0.4 else any_action)(rng, section)
        if "section" in ACTIONS[name].__struct_fields__:
            fields["section"] = section.id
        revision = max(1, before.revision - rng.choice([0] * 8 + [1, 3, 12]))
        try:
            if luck > 0.88:
                name, fields = "undo", rng.choice([revision, rng.randint(1, revision)])
                applied = file.undo(fields, who="A")
            else:
                action = msgspec.convert(fields, ACTIONS[name])
                applied = file.apply(action, who=rng.choice("AB"), revision=revision)
        except (UpfloatError, msgspec.ValidationError):
            assert file.state() == before
        else:
            print(applied.state.revision, name, fields)  # shown if the test fails
            check_step(file, name, before, applied.state)
            done[name] += applied.entry is not None
        if step % pages_every == 0:
            check_pages(rng, client, file.path.stem, file.state().event)
    return done


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_is_lost_and_nothing_breaks(folder, client, kind):
    done = walk(folder, client, kind, seed=0, steps=150, pages_every=150)
    assert all(done[it] for it in ("publish-round", "enter-result", "undo"))


ONE_OF_EACH_SYSTEM = list({system: key for key, system in reversed(SYSTEMS.items())}.values())


def organisers_step(rng, section):
    """A rule, a name or a result is changed, or a round is taken back."""
    event = section.tournament
    one, other = rng.choices([entrant.id for entrant in event.entrants.players] or [1], k=2)
    last, player = event.rounds_paired, rng.choice([player.id for player in event.players] or [1])
    if games := event.entrants.round(last).games if last else ():
        one, other = rng.choice([(one, other), rng.choice(games)[:2]])
    steps = [
        ("keep-apart", {"players": [one, other], "is_firm": rng.random() < 0.8}),
        ("allow-to-meet", {"players": rng.choice(event.forbidden or [[[one, other]]])[0]}),
        ("edit-player", {"player": player, "name": rng.choice("AMZ") + str(player)}),
        ("edit-player", {"player": player, "rating": rng.randint(1500, 2200)}),
        ("edit-team", {"team": one, "name": rng.choice("AMZ") + str(one)}),
        ("unpair-round", {"round": last}),
    ]
    number = rng.randint(1, max(1, last))
    for game in event.round(number).games[:1]:
        fields = {"round": number, "white": game.white, "black": game.black}
        steps.append(("correct-result", fields | {"result": rng.choice(GAMES)}))
    return rng.choice(steps)


def rule_walk(folder, system, seed, steps):
    """Return how many steps left a draft that could be published."""
    rng, fresh = random.Random(f"{system} {seed}"), 0
    text = ROSTERS if SYSTEMS[system].for_teams else PLAYERS
    file = stored(folder, new_event.tournament_from_list(text, "club", system=system, boards=2))
    for _step in range(steps):
        (event, revision), luck = file.state(), rng.random()
        section = event.sections[0]
        is_drafted = section.draft and not drafts.is_stale(section)
        choose = rng.choice([organisers_step, any_action])
        name, fields = (next_step if luck < (0.2 if is_drafted else 0.75) else choose)(rng, section)
        if name in ("set-pairing-rules", "remove-section"):
            continue
        try:
            if luck > 0.9:
                name, fields = "undo", max(2, revision - rng.choice([0, 0, 1, 2, 3, 5, 8, 13]))
                applied = file.undo(fields, who="A")
            else:
                action = msgspec.convert(fields, ACTIONS[name])
                applied = file.apply(action, who="A", revision=revision)
        except (UpfloatError, msgspec.ValidationError):
            continue
        print(applied.state.revision, name, fields)  # shown if the test fails
        section = applied.state.event.sections[0]
        check_rules(section)
        fresh += bool(section.draft and not drafts.is_stale(section))
    return fresh


@pytest.mark.parametrize("system", ONE_OF_EACH_SYSTEM)
def test_drafts_firm_rules_and_standings_hold_in_every_system(folder, system):
    assert rule_walk(folder, system, seed=0, steps=150) > 0
