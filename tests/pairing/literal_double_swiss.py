"""Game 1 of a Double-Swiss match (C.04.5) by enumeration. It shares no code with the engine."""

from math import ceil

from tests.pairing import literal_upfloating as common
from tests.pairing.literal_cards import History
from tests.pairing.literal_upfloating import legal_sets, pairings, without
from upfloat.model import ByeKind, Colour, Outcome


class MatchHistory(History):
    def _baku_points(self, player, number):
        starters, match = self.paired_by(1), ceil(number / 2)
        group_a = starters[: 2 * ceil(len(starters) / 4)]
        accelerated = ceil(self.event.total_rounds / 4)
        if not group_a or self.tpn[player] > self.tpn[group_a[-1]] or match > accelerated:
            return 0
        return self.event.scoring.win * (2 if match <= ceil(accelerated / 2) else 1)


class Player:
    def __init__(self, event, player, history):
        self.id, self.tpn = player, history.tpn[player]
        self.score = history.pairing_score(player, history.round)
        self.colours, self.played, self.floated, self.may_have_bye = [], 0, False, True
        self.may_not_meet = set()
        for group in event.forbidden:
            if player in group.players and group.holds_in(history.round):
                self.may_not_meet.update(group.players)
        for number in range(1, history.round, 2):
            self._enter_match(event, history, number)

    def _enter_match(self, event, history, number):
        first, second = event.round(number), event.round(number + 1)
        if dict(first.byes).get(self.id) in (ByeKind.PAIRING_ALLOCATED, ByeKind.FULL_POINT):
            self.may_have_bye = False
        games = [game for game in first.games + second.games if self.id in game[:2]]
        if not games:
            return
        opponent = games[0].black if games[0].white == self.id else games[0].white
        mine, theirs = (
            all(game.result.outcomes[game.black == who] is Outcome.FORFEIT_LOSS for game in games)
            for who in (self.id, opponent)
        )
        if mine or theirs:
            self.may_have_bye &= mine
            return
        self.played += 1
        self.may_not_meet.add(opponent)
        if any(not game.result.is_forfeit for game in games):
            self.colours.append(Colour.WHITE if games[0].white == self.id else Colour.BLACK)
        if number == history.round - 2:
            scores = {history.pairing_score(who, number) for who in (self.id, opponent)}
            self.floated = len(scores) == 2

    def may_meet(self, other):
        return other.id not in self.may_not_meet


def players_of(event):
    history = MatchHistory(event)
    return [Player(event, player, history) for player in history.to_be_paired]


def pair(event):
    """The boards and the bye, or None."""
    history, players = MatchHistory(event), players_of(event)
    if not (start := common.give_bye(players)):
        return None
    in_round = [it for it in (*history.to_be_paired, history.given_bye) if it is not None]
    scores = {history.pairing_score(player, history.round) for player in in_round}
    floats_count = history.round + 1 < event.total_rounds
    (unpaired, bye), pairs = start, []
    while unpaired:
        bracket, upfloaters = next_bracket(unpaired, scores, floats_count)
        pairs += pair_bracket(bracket, upfloaters if floats_count else ())
        unpaired = without(unpaired, bracket)
    return common.boards(pairs, colour_rule(event)), bye.id if bye else history.given_bye


def colour_rule(event):
    numbered = MatchHistory(event).paired_by(event.rounds_paired + 1)

    def colour(higher, lower):
        if not higher.colours and not lower.colours:
            is_odd = numbered.index(higher.id) % 2 == 0
            return event.initial_colour if is_odd else event.initial_colour.opposite
        mine, theirs = (it.colours.count(Colour.WHITE) for it in (higher, lower))
        if mine != theirs:
            return Colour.WHITE if mine < theirs else Colour.BLACK
        last = higher.colours[-1].opposite if higher.colours else lower.colours[-1]
        return common.latest_difference(higher, lower) or last

    return colour


def next_bracket(unpaired, scores, floats_count):
    """3.5."""
    residents, sets = common.best_on_scores(unpaired)
    below = max((score for score in scores if score < residents[0].score), default=None)

    def quality(chosen):
        rest = without(unpaired, [*residents, *chosen])
        group = [it for it in rest if it.score == below]
        fails = not legal_sets(group, without(rest, group), len(group) % 2)
        return fails, floats_count * sum(it.floated for it in chosen), [it.tpn for it in chosen]

    chosen = min(sets, key=quality)
    return [*residents, *chosen], chosen


def identifier(pairs):
    """3.6.2."""
    numbers = sorted(sorted((one.tpn, other.tpn)) for one, other in pairs)
    return [top for top, _ in numbers] + [bottom for _, bottom in numbers]


def pair_bracket(bracket, upfloaters):
    def c8(pairs):
        return sum(b.floated for pair in pairs for a, b in (pair, pair[::-1]) if a in upfloaters)

    return min(pairings(bracket), key=lambda pairs: (c8(pairs), identifier(pairs)))
