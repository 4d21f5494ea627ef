"""The US Chess Swiss as docs/us-chess-pairings.md words it, by listing every possibility.

It shares no code with the system: it reads the event's games, and knows no matching. A player is
a `Person`, and a pair is a tuple with the higher-ranked first. It suits about a dozen players.
"""

from dataclasses import dataclass, field, replace
from itertools import combinations, permutations
from random import Random

from upfloat import ByeKind, Colour, Result
from upfloat.model.us_chess import UsChessOptions

UNLIMITED = float("inf")
HALF = 0.5  # halves add up exactly as floats, and compare much faster than as fractions
BYE_POINTS = {ByeKind.PAIRING_ALLOCATED: 1, ByeKind.FULL_POINT: 1, ByeKind.HALF_POINT: HALF}
POINTS = {Result.WHITE_WINS: (1, 0), Result.DRAW: (HALF, HALF), Result.BLACK_WINS: (0, 1)}
FORFEITS = {Result.WHITE_WINS_BY_FORFEIT: (1, 0), Result.BLACK_WINS_BY_FORFEIT: (0, 1)}


@dataclass(eq=False)
class Person:
    id: object
    number: int
    rating: int
    club: str
    score: float = 0
    history: str = ""
    met: set = field(default_factory=set)
    may_have_bye: bool = True
    has_half_bye: bool = False
    rank: int = 0

    @property
    def colours(self):
        return self.history.replace("x", "")

    @property
    def balance(self):
        return self.history.count("W") - self.history.count("B")


def other_colour(colour):
    return "W" if colour == "B" else "B"


def read_people(event, number):
    people = {
        player.id: Person(player.id, place, player.rating or 0, player.club.lower())
        for place, player in enumerate(event.players)
    }
    for past in event.rounds[: number - 1]:
        colours = {}
        for game in past.games:
            white, black = people[game.white], people[game.black]
            if game.result in POINTS:
                colours |= {white: "W", black: "B"}
                white.met.add(black.id)
                black.met.add(white.id)
            points = (POINTS | FORFEITS).get(game.result, (0, 0))
            for person, gained in zip((white, black), points, strict=True):
                person.score += gained
                person.may_have_bye &= not (gained and game.result in FORFEITS)
        for bye in past.byes:
            people[bye.player].score += BYE_POINTS.get(bye.kind, 0)
            people[bye.player].may_have_bye &= BYE_POINTS.get(bye.kind) != 1
        for person in people.values():
            person.history += colours.get(person, "x")
    for any_round in event.rounds:
        for bye in any_round.byes:
            people[bye.player].has_half_bye |= bye.kind is ByeKind.HALF_POINT
    own_games = {person.id: set(person.met) for person in people.values()}
    for player in event.players:
        earlier = player.reentry_of
        while earlier is not None:
            people[player.id].met |= own_games[earlier]
            earlier = event.player(earlier).reentry_of
    return people


def pairings(people, may_meet):
    if not people:
        yield []
        return
    for other in people[1:]:
        if may_meet(people[0], other):
            for rest in pairings([one for one in people[1:] if one is not other], may_meet):
                yield [(people[0], other), *rest]


def exists(found):
    return next(found, None) is not None


def pair_of(one, other):
    return (one, other) if one.rank < other.rank else (other, one)


def by_rank(pairs):
    return sorted(pairs, key=lambda pair: pair[0].rank)


def opponents(pairs):
    return {one: other for pair in pairs for one, other in (pair, pair[::-1])}


def in_one_half(pairs, former):
    return sum(
        (one.rank < former[one].rank) == (other.rank < former[other].rank) for one, other in pairs
    )


def minus(one, other):
    return tuple(first - second for first, second in zip(one, other, strict=True))


def plus(*weights):
    return tuple(map(sum, zip(*weights, strict=True)))


NOTHING = (0, 0, 0)
"""A weight counts the conflicts of three running, of equalising, and of alternating."""


class Round:
    """One round of an event with the usual scoring."""

    def __init__(self, event):
        self.event, self.options = event, event.options_of(UsChessOptions)
        self.number = event.rounds_paired + 1
        self.is_last = self.number == event.total_rounds
        self.bars_runs = self.options.never_three_running and not self.is_last
        self.people = read_people(event, self.number)
        self.stay_from = None

    # Colours.

    def due(self, person):
        colours = person.colours
        if not colours:
            return None
        if person.balance == 0 or (self.bars_runs and colours[-2:] in ("WW", "BB")):
            return other_colour(colours[-1])
        return "B" if person.balance > 0 else "W"

    def harm(self, person):
        """Return the weight of denying a player the due colour."""
        then = person.colours + other_colour(self.due(person))
        if then[-3:] in ("WWW", "BBB"):
            return (1, 0, 0)
        extra_blacks = then.count("B") - then.count("W")
        if extra_blacks >= 2 or (extra_blacks <= -2 and not self.options.extra_blacks_only):
            return (0, 1, 0)
        return (0, 0, 1)

    def weight(self, pairs):
        clashing = [pair for pair in pairs if self.due(pair[0]) == self.due(pair[1]) is not None]
        return plus(NOTHING, *(min(map(self.harm, pair)) for pair in clashing))

    def by_counting(self, people):
        """Return the least weight if anybody could meet anybody, and an odd one sat out."""
        total = NOTHING
        for colour in "WB":
            due = sorted(self.harm(person) for person in people if self.due(person) == colour)
            total = plus(total, *due[: max(0, len(due) - (len(people) + 1) // 2)])
        return total

    def limit(self, gain):
        if self.options.no_limits or gain[0]:
            return UNLIMITED
        return self.options.equalising_limit if gain[1] else self.options.alternation_limit

    def gets_due_colour(self, higher, lower, turns):
        runs = [self.harm(person)[0] for person in (higher, lower)]
        if self.bars_runs and runs[0] != runs[1]:
            return higher if runs[0] else lower
        if abs(higher.balance) != abs(lower.balance):
            return max(higher, lower, key=lambda person: abs(person.balance))
        if runs[0] != runs[1]:
            return higher if runs[0] else lower
        rounds = list(zip(higher.history, lower.history, strict=True))[::-1]
        for mine, theirs in rounds[:2] if self.options.short_history else rounds:
            if mine != theirs:
                gets = other_colour(mine) if mine != "x" else theirs
                return higher if gets == self.due(higher) else lower
        rule = self.options.equal_claims
        if rule == "lower-if-minus" and higher.score < HALF * (self.number - 1):
            return lower
        if rule == "in-turn":
            turns.append(higher.score)
            return higher if turns.count(higher.score) % 2 else lower
        if rule == "toss" and self.is_last:
            size = len(self.people)
            coin = Random(((self.event.lots or 0) * size + higher.number) * size + lower.number)
            return higher if coin.random() < coin.random() else lower
        return higher

    def seated(self, pairs):
        boards, turns = [], []
        tossed = "B" if self.event.initial_colour is Colour.BLACK else "W"
        for index, (higher, lower) in enumerate(by_rank(pairs)):
            mine, theirs = self.due(higher), self.due(lower)
            if not mine and not theirs:
                colour = other_colour(tossed) if index % 2 else tossed
            elif mine != theirs:
                colour = mine or other_colour(theirs)
            else:
                wins = self.gets_due_colour(higher, lower, turns) is higher
                colour = mine if wins else other_colour(mine)
            boards.append((higher.id, lower.id) if colour == "W" else (lower.id, higher.id))
        return boards

    # Who may meet.

    def legal(self, one, other):
        if other.id in one.met or one.id in other.met:
            return False
        if self.bars_runs and one.colours[-2:] == other.colours[-2:] in ("WW", "BB"):
            return False
        return not any(
            one.id in group.players and other.id in group.players for group in self.event.forbidden
        )

    def mates(self, pairs):
        if self.options.teammates == "may-meet":
            return 0
        return sum(one.club == other.club != "" for one, other in pairs)

    def possible(self, one, other):
        both_stay = min(one.score, other.score) >= self.stay_from
        return self.legal(one, other) and (both_stay or not self.mates([(one, other)]))

    def acceptable(self, before, after):
        is_possible = all(self.possible(*pair) for pair in after)
        return is_possible and self.mates(after) <= self.mates(before)

    def fewest_mates(self, people):
        return min(map(self.mates, pairings(people, self.legal)), default=UNLIMITED)

    # Switches.

    def distance(self, one, other):
        if (one.rating == 0) != (other.rating == 0):
            return self.options.alternation_limit
        return abs(one.rating - other.rating)

    def cost(self, pairs, former):
        return max(
            min(self.distance(other, former[one]), self.distance(one, former[other]))
            for one, other in pairs
        )

    def switches(self, boards, index, former):
        """Yield the board's acceptable switches, in the order of preference."""
        found, (upper, lower) = [], boards[index]
        for at, (its_upper, its_lower) in enumerate(boards):
            ways = (
                [(upper, its_lower), (its_upper, lower)],
                [(upper, its_upper), (lower, its_lower)],
            )
            for is_interchange, way in enumerate(ways):
                after = [pair_of(*pair) for pair in way]
                before = [boards[index], boards[at]]
                if at != index and all(self.legal(*pair) for pair in after):
                    cost = self.cost(after, former)
                    is_small = not is_interchange and cost <= self.options.alternation_limit
                    order = not is_small, cost, is_interchange, abs(at - index), -at
                    if self.mates(after) <= self.mates(before):
                        found.append((order, Switch(index, at, before, after, cost, is_small)))
        return [switch for _, switch in sorted(found, key=lambda entry: entry[0])]

    def base_pairs(self, people):
        half = len(people) // 2
        natural = list(zip(people[:half], people[half:], strict=True))
        if self.options.one_against_two:
            natural = list(zip(people[::2], people[1::2], strict=True))
        boards, former = natural, opponents(natural)
        while True:
            made = []
            for index, pair in enumerate(boards):
                is_legal = self.legal(*pair)
                for switch in self.switches(boards, index, former):
                    mends = not is_legal or (self.mates([pair]) and not self.mates(switch.after))
                    if mends and switch.fits(made):
                        made.append(switch)
            if not made:
                break
            boards = apply(boards, made)
        fewest = self.fewest_mates(people)

        def preference(pair):
            one, other = pair
            same_half = in_one_half([pair], former)
            return other is not former[one], same_half, self.cost([pair], former), other.rank

        best = [found for found in pairings(people, self.legal) if self.mates(found) == fewest]
        chain = min(best, key=lambda found: list(map(preference, found)))
        if boards not in best:
            return chain
        if in_one_half(chain, former) < in_one_half(boards, former):
            limit = max(self.options.alternation_limit, self.cost(boards, former))
            return chain if self.cost(chain, former) <= limit else boards
        return boards

    def gain(self, switches):
        before = [pair for switch in switches for pair in switch.before]
        after = [pair for switch in switches for pair in switch.after]
        return minus(self.weight(before), self.weight(after))

    def look_ahead(self, boards, former):
        everyone = [person for pair in boards for person in pair]
        most = [due for due in "WB" if sum(self.due(one) == due for one in everyone) > len(boards)]
        turn = [at for at, pair in enumerate(boards) if most and most[0] not in map(self.due, pair)]
        turn += [at for at, pair in enumerate(boards) if self.weight([pair]) > NOTHING]
        # A board that no switch could improve, whatever it cost, is not counted for nearness.
        helpful = [
            pair
            for pair in boards
            if any(
                minus(
                    self.weight([pair, other]),
                    self.weight([(pair[0], other[1]), (pair[1], other[0])]),
                )
                > NOTHING
                for other in boards
            )
        ]
        turn = [helpful.index(boards[at]) for at in turn if boards[at] in helpful]
        offers = [
            [
                switch
                for switch in self.switches(helpful, index, former)
                if self.gain([switch]) > NOTHING and switch.cost <= self.limit(self.gain([switch]))
            ]
            for index in range(len(helpful))
        ]
        every = [switch for some in offers for switch in some if switch.board < switch.other]
        sets = [
            chosen
            for size in range(len(helpful) // 2 + 1)
            for chosen in combinations(every, size)
            if all(switch.fits(chosen[:at]) for at, switch in enumerate(chosen))
        ]
        greatest = max(map(self.gain, sets))
        best = [chosen for chosen in sets if self.gain(chosen) == greatest]
        best = [chosen for chosen in best if all(switch.is_small for switch in chosen)] or best
        made = []
        for index in turn:
            for switch in offers[index]:
                having = [
                    chosen
                    for chosen in best
                    if any(set(one.after) == set(switch.after) for one in chosen)
                ]
                if having and switch.fits(made):
                    best = having
                    made.append(switch)
        return made

    def top_down(self, boards, former):
        boards = list(boards)
        for index in range(len(boards)):
            upper, lower = boards[index]
            weight = self.weight([boards[index]])
            below = sorted(range(index + 1, len(boards)), key=lambda at: boards[at][1].rank)
            for at in below if weight > NOTHING else ():
                after = [(upper, boards[at][1]), pair_of(boards[at][0], lower)]
                if (
                    self.weight(after[:1]) == NOTHING
                    and self.cost(after, former) <= self.limit(weight)
                    and self.acceptable([boards[index], boards[at]], after)
                ):
                    boards[index], boards[at] = after
                    break
        return boards

    def group_pairs(self, people):
        """Return a group's boards, and what they were before any switch for colour."""
        boards = base = self.base_pairs(people)
        former = opponents(base)
        if self.options.top_down:
            return self.top_down(base, former), base
        while boards and (made := self.look_ahead(boards, former)):
            boards = apply(boards, made)
        return boards, base

    # Odd players.

    def spread(self, pairs):
        scores = sorted({person.score for pair in pairs for person in pair}, reverse=True)
        lines = [sum(one.score >= line > other.score for one, other in pairs) for line in scores]
        return lines, self.mates(pairs)

    def odd_pairs(self, people):
        every = [(self.spread(found), found) for found in pairings(people, self.possible)]
        least = min(spread for spread, _ in every)
        best, chosen = [found for spread, found in every if spread == least], []
        for score in sorted({person.score for person in people}, reverse=True):
            own = []
            all_leave = not any(one.score == other.score == score for one, other in best[0])
            while open_pairs := {
                pair
                for found in best
                for pair in found
                if pair[0].score == score > pair[1].score and pair not in own
            }:
                if all_leave:
                    highest = by_rank(open_pairs)[0][0]
                    open_pairs = {pair for pair in open_pairs if pair[0] is highest}
                own.append(
                    min(
                        open_pairs,
                        key=lambda pair: (
                            -pair[1].score, not pair[0].rating, -pair[0].rank, pair[1].rank
                        ),
                    )
                )  # fmt: skip
                best = [found for found in best if own[-1] in found]
            odd = [pair[0] for pair in by_rank(own)]
            ways = [
                list(zip(odd, order, strict=True)) for order in permutations(dict(own).values())
            ]
            chosen += min(
                (way for way in ways if all(self.possible(*pair) for pair in way)),
                key=lambda way: (self.mates(way), [pair[1].rank for pair in way]),
            )
        return chosen

    def other_odd_pair(self, natural, odd_pairs, people):
        """Return the pair that takes the natural one's place for the colours, or that one."""
        away = {person for pair in odd_pairs if pair != natural for person in pair}
        upper, lower = (
            [person for person in people if person.score == end.score and person not in away]
            for end in natural
        )
        leaving_lower = [pair[0] for pair in odd_pairs if pair[0].score == natural[1].score]

        def staying(pair):
            return [[one for one in group if one not in pair] for group in (upper, lower)]

        def counted(pair):
            above, below = staying(pair)
            parts = self.by_counting(above), self.weight([pair])
            return plus(*parts, self.by_counting(below + leaving_lower)), *parts

        def really(pair):
            inside = [self.group_pairs(group)[0] for group in staying(pair)]
            return plus(self.weight([pair]), *map(self.weight, inside))

        def nearness(pair):
            return [
                (new is not old, self.distance(old, new), abs(new.rank - old.rank), new.rank)
                for old, new in zip(natural, pair, strict=True)
            ]

        candidates = [(one, other) for one in upper for other in lower]
        for pair in sorted(candidates, key=lambda pair: (counted(pair), nearness(pair))):
            gain = minus(counted(natural)[0], counted(pair)[0])
            cost = max(map(self.distance, natural, pair))
            if (
                gain > NOTHING
                and cost <= self.limit(gain)
                and (pair[0].rating or not natural[0].rating)
                and self.acceptable([natural], [pair])
                and all(
                    self.fewest_mates(after) <= self.fewest_mates(before)
                    for before, after in zip(staying(natural), staying(pair), strict=True)
                )
            ):
                gain = minus(really(natural), really(pair))
                return pair if gain > NOTHING and cost <= self.limit(gain) else natural
        return natural

    def last_switch(self, board, pairs, former, natural):
        """Return the boards before and after the best switch of this one with one or two more."""

        def scores(some):
            return sorted((one.score, other.score) for one, other in some)

        def odd_ones(some):
            return [one for one, other in some if one.score != other.score]

        def cost(pair):
            if not odd_ones([pair]):
                return self.cost([pair], former)
            alike = [odd_pair for odd_pair in natural if scores([odd_pair]) == scores([pair])]
            return min(max(map(self.distance, odd_pair, pair)) for odd_pair in alike)

        def is_interchanged(pair):
            four = [*pair, *map(former.get, pair)]
            return len({one.score for one in four}) == 1 and in_one_half([pair], former)

        near = [
            pair
            for pair in pairs
            if pair != board and any(abs(a.rank - b.rank) <= 6 for a in pair for b in board)
        ]
        found = []
        for others in [*combinations(near, 1), *combinations(near, 2)]:
            before = [board, *others]
            if self.options.top_down and (len(before) > 2 or not odd_ones(before)):
                continue
            people = sorted(opponents(before), key=lambda person: person.rank)
            for after in pairings(people, self.legal):
                gain = minus(self.weight(before), self.weight(after))
                if gain <= NOTHING or set(after) & set(before) or scores(after) != scores(before):
                    continue
                dearest = max(map(cost, after))
                unrated = [
                    sum(not one.rating for one in odd_ones(some)) for some in (before, after)
                ]
                if (
                    dearest <= min(self.limit(gain), self.limit(self.weight([board])))
                    and self.acceptable(before, after)
                    and unrated[1] <= unrated[0]
                ):
                    need = next(at for at, count in enumerate(gain) if count)
                    is_large = dearest > self.options.alternation_limit
                    is_large |= any(map(is_interchanged, after))
                    ranks = [(one.rank, other.rank) for one, other in after]
                    order = need, len(after), is_large, dearest, minus(NOTHING, gain), ranks
                    found.append((order, before, after))
        return min(found, key=lambda entry: entry[0])[1:] if found else ([], [])

    def even_pairs(self, people):
        """Return the pairs of an even field, made of copies that stand in the round's groups."""
        people = self.in_groups(people)
        self.stay_from = UNLIMITED
        if self.options.teammates == "plus-score":
            self.stay_from = HALF * (self.number - 1 + self.options.teammates_plus)
        elif self.is_last and people:
            self.stay_from = people[0].score
        if not exists(pairings(people, self.possible)):
            self.stay_from = -UNLIMITED
        natural = self.odd_pairs(people)
        odd_pairs, pairs, base = list(natural), [], []
        for score in sorted({person.score for person in people}, reverse=True):
            leaving = [pair for pair in odd_pairs if pair[0].score == score]
            if len(leaving) == 1 and not self.options.top_down:
                new = self.other_odd_pair(leaving[0], odd_pairs, people)
                odd_pairs[odd_pairs.index(leaving[0])] = new
            away = opponents(odd_pairs)
            boards, unswitched = self.group_pairs(
                [person for person in people if person.score == score and person not in away]
            )
            pairs += boards
            base += unswitched
        pairs += odd_pairs
        former, earlier = opponents(base + odd_pairs), None
        while earlier != set(pairs):
            earlier = set(pairs)
            for pair in sorted(by_rank(pairs), key=lambda pair: self.weight([pair]), reverse=True):
                if pair in pairs and self.weight([pair]) > NOTHING:
                    before, after = self.last_switch(pair, pairs, former, natural)
                    pairs = [board for board in pairs if board not in before] + after
        return pairs

    def in_groups(self, people):
        copies = [replace(person) for person in people]
        if self.options.adjusted_rating and self.number <= 2:
            copies = self.adjusted(sorted(copies, key=lambda one: (-one.rating, one.number)))
        for rank, person in enumerate(copies):
            person.rank = rank
        return copies

    def adjusted(self, people):
        def upper_half(listed):
            boards = len(listed) // 2
            return listed[: 2 * (boards - boards // 2)]

        if self.number == 1:
            top = upper_half(people)
            groups = [top, [], people[len(top) :]]
        else:
            everyone = sorted(self.people.values(), key=lambda one: (-one.rating, one.number))
            games = self.event.round(1).games
            started = [one for one in everyone if any(one.id in (g.white, g.black) for g in games)]
            last = everyone.index(upper_half(started)[-1]) if started else -1
            upper = [person.id for person in everyone[: last + 1]]
            for person in people:
                if person.score == HALF and person.rating:
                    person.rating += 100 if person.id in upper else -100
            top = [one for one in people if one.id in upper and one.score == 1]
            held = [one for one in people if one.id in upper and one.score < 1]
            risen = [one for one in people if one.id not in upper and one.score > 0]
            bottom = [one for one in people if one.id not in upper and one.score == 0]
            held, risen = (sorted(some, key=lambda one: -one.rating) for some in (held, risen))
            if len(top) % 2:
                held = [top.pop(), *held]
            while len(held) < len(risen) and bottom:
                held.append(bottom.pop(0))
            while len(held) > len(risen):
                bottom.insert(0, held.pop())
            groups = [top, held + risen, bottom]
        for level, group in zip((2, 1, 0), groups, strict=True):
            for person in group:
                person.score = level / 2000  # below any score that keeps teammates together
        return [person for group in groups for person in group]

    # The whole round.

    def playing(self):
        excused = {bye.player for bye in self.event.round(self.number).byes}
        here = [
            player
            for player in self.event.players
            if player.takes_part_in(self.number) and player.id not in excused
        ]
        people = [self.people[player.id] for player in here if not player.is_house]
        for house in (player for player in here if player.is_house and len(people) % 2):
            if exists(pairings([*people, self.people[house.id]], self.legal)):
                people.append(self.people[house.id])
                break
        if self.event.acceleration and self.number <= 2:
            self.add_scores()
        people.sort(key=lambda person: (-person.score, -person.rating, person.number))
        for rank, person in enumerate(people):
            person.rank = rank
        return people

    def add_scores(self):
        first = self.event.round(1)
        seated = {player for game in first.games for player in (game.white, game.black)}
        seated |= {bye.player for bye in first.byes if bye.kind is ByeKind.PAIRING_ALLOCATED}
        if not first.games:
            seated = {player.id for player in self.event.players if player.takes_part_in(1)}
            seated -= {bye.player for bye in first.byes}
        starters = [person for person in self.people.values() if person.id in seated]
        for person in self.people.values():
            if any(person.number <= top.number for top in starters[: len(starters) // 2]):
                person.score += 1

    def pair(self):
        """Return the boards and the bye, or None if the round cannot be paired."""
        people = self.playing()

        def standing(person):
            return person.score, person.has_half_bye, not person.rating

        def without(person):
            return [other for other in people if other is not person]

        line = sorted(people, key=lambda person: (standing(person), person.rating, -person.number))
        line = [person for person in line if person.may_have_bye] if len(people) % 2 else [None]
        spare = [person for person in line if exists(pairings(without(person), self.legal))]
        if not spare:
            return None
        bye, pairs = spare[0], self.even_pairs(without(spare[0]))
        rivals = [
            person
            for person in (line[line.index(bye) :] if bye and self.options.bye_for_colours else ())
            if standing(person) == standing(bye) and self.due(person) != self.due(bye)
        ]
        if rivals and rivals[0] in spare:
            others = self.even_pairs(without(rivals[0]))
            gain = minus(self.weight(pairs), self.weight(others))
            is_within = gain > NOTHING and rivals[0].rating - bye.rating <= self.limit(gain)
            if is_within and self.spread(others) <= self.spread(pairs):
                bye, pairs = rivals[0], others
        real = [pair_of(self.people[one.id], self.people[other.id]) for one, other in pairs]
        return self.seated(real), bye and bye.id


@dataclass
class Switch:
    board: int
    other: int
    before: list
    after: list
    cost: int
    is_small: bool

    def fits(self, made):
        return not any({self.board, self.other} & {one.board, one.other} for one in made)


def apply(boards, made):
    gone = [pair for switch in made for pair in switch.before]
    new = [pair for switch in made for pair in switch.after]
    return by_rank([pair for pair in boards if pair not in gone] + new)
