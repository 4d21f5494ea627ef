"""A round of the Swiss Team system (C.04.6) by enumeration. It shares no code with the engine."""

from math import ceil

from tests.pairing import literal_upfloating as common
from tests.pairing.literal_double_swiss import identifier, next_bracket
from tests.pairing.literal_upfloating import pairings, without
from upfloat.model import ByeKind, Colour, Outcome

WHITE, BLACK = Colour.WHITE, Colour.BLACK


class History:
    """Of the model it takes who met whom, which matches were forfeited, and the teams' totals."""

    def __init__(self, event):
        self.event, self.rules, self.table = event, event.team_rules, event.entrants
        self.round = event.rounds_paired + 1
        self.tpn = {team.id: tpn for tpn, team in enumerate(event.teams, 1)}
        self._totals = [event.team_scores(after) for after in range(self.round)]
        self.byes = dict(event.round(self.round).team_byes)
        given = (team for team, kind in self.byes.items() if kind is ByeKind.PAIRING_ALLOCATED)
        self.given_bye = next(given, None)
        self.to_be_paired = [
            team.id
            for team in event.teams
            if team.id not in self.byes
            and team.first_round <= self.round <= (team.last_round or self.round)
        ]

    def scores(self, team, number):
        """1.2: primary and secondary, before this round."""
        match, game = self._totals[number - 1][team]
        primary, secondary = (
            (match, game) if self.rules.primary == "match points" else (game, match)
        )
        return primary, secondary if self.rules.secondary else 0

    def pairing_score(self, team, number):
        listed = sum(
            extra.points
            for extra in self.event.virtual_points
            if team in extra.players and extra.first_round <= number <= extra.last_round
        )
        is_baku = self.event.acceleration == "baku" and not self.event.virtual_points
        return self.scores(team, number)[0] + (self._baku(team, number) if is_baku else listed)

    def _baku(self, team, number):
        first = self.event.round(1)
        starters = [it for match in first.matches for it in match[:2]] or [*self.to_be_paired]
        starters += [it for it, kind in first.team_byes if kind is ByeKind.PAIRING_ALLOCATED]
        group_a = sorted(self.tpn[it] for it in starters)[: 2 * ceil(len(starters) / 4)]
        accelerated = ceil(self.event.total_rounds / 2)
        if self.tpn[team] > group_a[-1] or number > accelerated:
            return 0
        return self.rules.win / (1 if number <= ceil(accelerated / 2) else 2)


class Team:
    def __init__(self, team, history):
        self.id, self.tpn = team, history.tpn[team]
        self.score = history.pairing_score(team, history.round)
        self.real_scores = history.scores(team, history.round)
        self.colours, self.floated, self.may_have_bye, self.may_not_meet = [], False, True, set()
        for group in history.event.forbidden:
            if team in group.players and group.holds_in(history.round):
                self.may_not_meet.update(group.players)
        for number in range(1, history.round):
            self._enter(history, number)
        self.played = len(self.colours)
        self.difference = self.colours.count(WHITE) - self.colours.count(BLACK)
        is_last = history.round == history.event.total_rounds
        self.wants, self.strongly = self._preference(history.rules.preferences, is_last)

    def _enter(self, history, number):
        held = history.table.round(number)
        if dict(held.byes).get(self.id) in (ByeKind.PAIRING_ALLOCATED, ByeKind.FULL_POINT):
            self.may_have_bye = False
        for match in held.games:
            if self.id not in match[:2]:
                continue
            side = match[:2].index(self.id)
            if match.result.is_forfeit:
                self.may_have_bye &= match.result.outcomes[side] is not Outcome.FORFEIT_WIN
                continue
            self.may_not_meet.add(match[1 - side])
            self.colours.append((WHITE, BLACK)[side])
            if number == history.round - 1:
                self.floated = len({history.pairing_score(it, number) for it in match[:2]}) == 2

    def _preference(self, kind, is_last):
        """1.7: the first line that fits."""
        cd, last_two = self.difference, self.colours[-2:]
        lines = [
            (cd <= -2, WHITE),
            (cd in (0, -1) and last_two == [BLACK, BLACK], WHITE),
            (cd >= 2, BLACK),
            (cd in (0, 1) and last_two == [WHITE, WHITE], BLACK),
            (cd == -1, WHITE),
            (cd == 1, BLACK),
            (cd == 0 and last_two and not is_last, last_two and last_two[-1].opposite),
        ][: {None: 0, "A": 4, "B": 7}[kind]]
        fitting = ((it, kind == "B" and line < 4) for line, (fits, it) in enumerate(lines) if fits)
        return next(fitting, (None, False))

    def may_meet(self, other):
        return other.id not in self.may_not_meet


def players_of(event):
    history = History(event)
    return [Team(team, history) for team in history.to_be_paired]


def pair(event):
    """The matches and the bye, or None."""
    history = History(event)
    if not (start := common.give_bye([Team(it, history) for it in history.to_be_paired])):
        return None
    in_round = [it for it in (*history.to_be_paired, history.given_bye) if it is not None]
    scores = {history.pairing_score(team, history.round) for team in in_round}
    floats_count = history.round <= event.total_rounds - 2
    (unpaired, bye), pairs = start, []
    while unpaired:
        bracket, upfloaters = next_bracket(unpaired, scores, floats_count)  # 3.5, as in C.04.5
        pairs += pair_bracket(bracket, upfloaters if floats_count else ())
        unpaired = without(unpaired, bracket)

    def colour(one, other):
        first, second = sorted((one, other), key=lambda it: (it.real_scores, -it.tpn), reverse=True)
        found = first_teams_colour(first, second, event.initial_colour)
        return found if first is one else found.opposite

    return common.boards(pairs, colour), bye.id if bye else history.given_bye


def pair_bracket(bracket, upfloaters):
    """3.6."""

    def quality(pairs):
        clashes = [(a, b) for a, b in pairs if a.wants and a.wants == b.wants]
        c9 = sum(a.strongly and b.strongly for a, b in clashes)
        c10 = sum(b.floated for pair in pairs for a, b in (pair, pair[::-1]) if a in upfloaters)
        return len(clashes), c9, c10, identifier(pairs)

    return min(pairings(bracket), key=quality)


def first_teams_colour(first, other, initial):
    """4.3."""
    if not first.played and not other.played:
        return initial if first.tpn % 2 else initial.opposite
    if bool(first.wants) != bool(other.wants):
        return first.wants or other.wants.opposite
    if first.wants != other.wants:
        return first.wants
    if first.strongly != other.strongly:
        return first.wants if first.strongly else other.wants.opposite
    if first.difference != other.difference:
        return WHITE if first.difference < other.difference else BLACK
    return (
        common.latest_difference(first, other)
        or first.wants
        or (first.colours[-1].opposite if first.played else other.colours[-1])
    )
