"""The Olympiad rules of 2022 and 2010 by enumeration, for events with results by match only."""

from functools import cache

from upfloat.model import ByeKind, Colour, Result

W, B = Colour.WHITE, Colour.BLACK
BYES = {"pairing-allocated": (1, 2), "half-point": (1, 2), "full-point": (2, 4)}


class Side:
    """One team before the round, under the usual scoring of four boards."""

    def __init__(self, event, team, coming):
        self.id, self.number = team.id, event.teams.index(team) + 1
        self.colours, self.barred, self.was_paired = [], set(), False
        self.may_have_bye = coming == 1 or team.first_round == 1
        earned = [it[1:3] for it in event.team_adjustments if it.team == team.id and it[3] < coming]
        for number, held in enumerate(event.rounds[: coming - 1], 1):
            kind = dict(held.team_byes).get(team.id)
            earned.append(BYES.get(kind, (0, 0)))
            if kind is ByeKind.PAIRING_ALLOCATED:
                self.may_have_bye, self.was_paired = False, True
            earned += [self._enter(match) for match in held.matches if team.id in match[:2]]
            if number == 1 and not self.was_paired and kind not in BYES:
                self.may_have_bye = False
        self.mp, self.gp = (sum(it[side] for it in earned) for side in (0, 1))
        self.cd = self.colours.count(W) - self.colours.count(B)
        for group in event.forbidden:
            if team.id in group.players and group.holds_in(coming):
                self.barred.update(group.players)

    def _enter(self, match):
        side, self.was_paired = match[:2].index(self.id), True
        if match.forfeit:
            won = match.forfeit is (Result("+-"), Result("-+"))[side]
            self.may_have_bye &= not won
            return (2, 4) if won else (0, 0)
        self.colours.append((W, B)[side])
        self.barred.add(match[1 - side])
        own, other = match.score[side], match.score[1 - side]
        return (own >= other) + (own > other), own

    def may_have(self, colour):
        """7.3."""
        difference = self.cd + (1 if colour is W else -1)
        return abs(difference) <= 2 and self.colours[-2:] != [colour] * 2

    def must_have(self):
        """In 2010, where rounds made by hand leave no colour, the difference decides."""
        if abs(self.cd) > 1:
            return B if self.cd > 0 else W
        return next((it.opposite for it in (W, B) if not self.may_have(it)), None)


def unmet(one, other):
    return other.id not in one.barred


def colours_ok(one, other):
    return [it for it in (W, B) if one.may_have(it) and other.may_have(it.opposite)]


def compatible(one, other):
    return unmet(one, other) and bool(colours_ok(one, other))


def less(teams, *gone):
    return tuple([team for team in teams if team not in gone])


def trials(teams, may_meet):
    """9.3: every pairing of teams in service order, in the order of the Handbook's table."""
    if not teams:
        yield []
        return
    half = len(teams) // 2
    for other in (*teams[half:], *reversed(teams[1:half])):
        if may_meet(teams[0], other):
            for rest in trials(less(teams[1:], other), may_meet):
                yield [(teams[0], other), *rest]


class Olympiad:
    def __init__(self, event):
        self.event, self.is_2010 = event, event.system == "olympiad-2010"
        number = event.rounds_paired + 1
        byes = dict(event.round(number).team_byes)
        self.given_bye = next((it for it in byes if byes[it] is ByeKind.PAIRING_ALLOCATED), None)
        self.everyone = [Side(event, team, number) for team in event.teams]
        playing = [
            side
            for side, team in zip(self.everyone, event.teams, strict=True)
            if team.first_round <= number <= (team.last_round or number) and team.id not in byes
        ]
        self.teams = tuple(sorted(playing, key=self.rank))
        self.completes, self.most = cache(self._completes), cache(self._most)
        self.seen = set()
        """The rarer rules that came into play."""

    def rank(self, team):
        return -team.mp, -team.gp * self.is_2010, team.number

    def legal(self, one, other):
        """The absolute rules."""
        clash = one.must_have() and one.must_have() is other.must_have()
        return unmet(one, other) and not (self.is_2010 and clash)

    def _completes(self, teams):
        return not teams or any(
            self.legal(teams[0], it) and self.completes(less(teams[1:], it)) for it in teams[1:]
        )

    def _most(self, group, unpaired, may_meet):
        """The most pairs in the group after which the round can be completed, or less than 0."""
        if not group:
            return 0 if self.completes(unpaired) else -99
        first, rest = group[0], group[1:]
        most = -99
        for other in rest:
            if may_meet(first, other):
                after = self.most(less(rest, other), less(unpaired, first, other), may_meet)
                if (most := max(most, 1 + after)) == len(group) // 2:
                    return most
        return max(most, self.most(rest, unpaired, may_meet))

    def pair(self):
        """The matches in table order, each with White first, and the bye. None at a dead end."""
        teams, bye = self.teams, self.given_bye
        if len(teams) % 2:
            takers = [it for it in teams if it.may_have_bye and self.completes(less(teams, it))]
            if not takers:
                return None
            teams, bye = less(teams, takers[-1]), takers[-1].id
        if not self.completes(teams):
            return None
        self.unpaired, self.pairs = teams, []
        if teams:
            self._pair_groups(teams)
        pairs = [sorted(pair, key=self.rank) for pair in self.pairs]
        pairs.sort(key=lambda it: (-it[0].mp, -it[0].mp - it[1].mp, self.rank(it[0])))
        return [self.colours(*pair) for pair in pairs], bye

    def _pair_groups(self, teams):
        scores, median = sorted({team.mp for team in teams}), teams[len(teams) // 2].mp
        groups = [tuple(team for team in teams if team.mp == score) for score in scores]
        middle, down, up = scores.index(median), [], []
        for at in range(len(groups) - 1, middle, -1):
            down = self._group(groups[at], sorted(down, key=self.rank), groups[at - 1])
        for at in range(middle):
            up = self._group(groups[at][::-1], sorted(up, key=self.rank)[::-1], groups[at + 1])
        incoming = [*sorted(down, key=self.rank), *sorted(up, key=self.rank)[::-1]]
        assert self._group(groups[middle], incoming, ()) == []

    def _group(self, residents, incoming, adjacent):
        group, floaters = (*incoming, *residents), []
        may_meet = self.legal if self.is_2010 else compatible
        most = self.most(group, self.unpaired, may_meet)
        if not self.is_2010 and self.most(group, self.unpaired, unmet) > most:
            may_meet = unmet
            self.seen.add("7.4")
        if self.most(group, self.unpaired, may_meet) < self.most(group, (), may_meet):
            self.seen.add("8.4")
        for floater in incoming:
            if floater not in group:
                continue
            most = self.most(group, self.unpaired, may_meet)
            nearest = sorted(residents, key=self.rank, reverse=floater.mp < residents[0].mp)
            for other in (*nearest, *incoming):
                if other in less(group, floater) and may_meet(floater, other):
                    rest, unpaired = (less(it, floater, other) for it in (group, self.unpaired))
                    if self.most(rest, unpaired, may_meet) == most - 1:
                        self.pairs.append((floater, other))
                        group, self.unpaired = rest, unpaired
                        break
            else:
                floaters.append(floater)
                group = less(group, floater)
                self.seen.add("floats on")
        most = self.most(group, self.unpaired, may_meet)
        while len(group) > 2 * most:
            able = [
                it
                for it in group[::-1]
                if self.most(less(group, it), self.unpaired, may_meet) == most
            ]
            placed = [it for it in able if any(unmet(it, other) for other in adjacent)]
            floaters.append((placed or able)[0])
            group = less(group, floaters[-1])
        self.pairs += self._rest(group, may_meet)
        self.unpaired = less(self.unpaired, *group)
        return floaters

    def _rest(self, group, may_meet):
        first, top = next(trials(group, may_meet)), group[: len(group) // 2]
        if not self.is_2010 or all((a in top) != (b in top) for a, b in first):
            return first
        best = max(
            trials(group, may_meet), key=lambda it: sum((a in top) != (b in top) for a, b in it)
        )
        self.seen.update(["halves"] * (best != first))
        return best

    def colours(self, higher, lower):
        """The ids of White and Black."""
        return (higher.id, lower.id)[:: 1 if self._colour(higher, lower) is W else -1]

    def _colour(self, higher, lower):
        if len(within := colours_ok(higher, lower)) == 1:
            return within[0]
        if higher.cd != lower.cd:
            return W if higher.cd < lower.cd else B
        for mine, theirs in zip(higher.colours[::-1], lower.colours[::-1], strict=False):
            if mine is not theirs:
                return theirs
        if higher.cd:
            return W if higher.cd < 0 else B
        if higher.colours:
            return higher.colours[-1].opposite
        if lower.colours:
            return lower.colours[-1]
        numbered = [
            it
            for it in self.everyone
            if it.was_paired or it in self.teams or it.id == self.given_bye
        ]
        lot = self.event.initial_colour
        return lot.opposite if numbered.index(higher) % 2 else lot
