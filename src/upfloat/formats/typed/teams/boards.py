"""From the lines about a match to its line-ups, its games and its score."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from upfloat.formats.typed.results import Entry
from upfloat.formats.typed.rows import Source
from upfloat.formats.typed.teams.cards import Card, Gathering
from upfloat.formats.typed.teams.results import NOBODY, MatchReader
from upfloat.formats.typed.teams.scores import Score, shown
from upfloat.model import Bye, ByeKind, Game, Match, PlayerId, Result, Round, Scoring, remedies
from upfloat.model.player import counted
from upfloat.model.points import PARTS
from upfloat.model.round import Outcome
from upfloat.model.team.entry import turned

_POINTS = Scoring().games_in_parts


class _Board(NamedTuple):
    """The players and the result are told from the side of the card's first team."""

    one: PlayerId | None
    other: PlayerId | None
    result: Result
    one_is_first: bool | None = None
    """On its line, if that names two players."""


_EMPTY = _Board(None, None, Result.DOUBLE_FORFEIT)


class Seating:
    """Makes rounds of cards, for matches of `size` boards."""

    def __init__(self, gathered: Gathering, reader: MatchReader, source: Source, size: int) -> None:
        self.patterns: set[str] = set()
        """The colours of the boards, in the matches that show them all."""
        self.doubts: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
        """By their kind."""
        self._home, self._names = gathered.home, gathered.names
        self._reader, self._source, self._size = reader, source, size
        self._rank = {player: rank for rank, player in enumerate(gathered.home)}
        self._number, self._games, self._byes = 0, list[Game](), list[Bye]()

    def round(self, number: int, cards: Iterable[Card], team_byes: Iterable[Bye]) -> Round:
        self._number, self._games, self._byes = number, [], []
        matches = [self._match(card) for card in cards]
        return Round(self._games, self._byes, matches, team_byes)

    def _about(self, card: Card, text: str) -> tuple[int, str]:
        one, other = (self._names[team] for team in card.teams)
        line = (card.match or card.first).line
        return line, f"in round {self._number}, {one} against {other} {text}"

    def _lines(self, card: Card) -> str:
        lines = sorted(game.line for game in card.games)
        if len(lines) > 1 and lines[-1] - lines[0] < len(lines):
            return f"{self._source.unit}s {lines[0]}-{lines[-1]}"
        return f"{self._source.unit}{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}"

    def _match(self, card: Card) -> Match:
        what = Result(card.match.what.value) if card.match else Result.PENDING
        score = self._reader.scores.get(card.match.line) if card.match else None
        forfeit = what if what.is_forfeit else None
        if forfeit and score and sum(score) in (0, 1, self._size):
            score = None  # "1-0 forfeit" says only who won
        elif what is Result.DRAW and not score:
            score = (Fraction(self._size, 2),) * 2
        match = Match(card.teams[0], card.teams[1], score, forfeit)
        if score and sum(score) > self._size:
            text = f"is given as {shown(score)}, which {counted(self._size, 'board')} cannot make."
            self._refuse(card, f"{text} {remedies.MEND_SCORE}")
        elif card.games:
            return self._with_boards(card, match)
        elif score and sum(score) < self._size:
            text = f"is given as {shown(score)}, but a match has {counted(self._size, 'board')}. "
            if any(score):
                text += "These count as its game points: check that they are not match points."
            else:
                text += "It counts as drawn. If neither team came, write --."
            self.doubts["score"].append(self._about(card, text))
        return match

    def _refuse(self, card: Card, text: str) -> None:
        self._source.refuse(*self._about(card, text))

    def _with_boards(self, card: Card, match: Match) -> Match:
        boards = self._in_order(card)
        if match.forfeit:
            boards = [
                it._replace(result=match.forfeit) if it.result is Result.PENDING else it
                for it in boards
            ]
        if problem := self._problem(card, match, boards):
            self._refuse(card, problem)
            return match
        if all(board.result is not Result.PENDING for board in boards):
            match = match._replace(score=None)  # it follows from them
        boards += [_EMPTY] * (self._size - len(boards))
        whites = self._whites(card, boards)
        for (one, other, result, _), is_white in zip(boards, whites, strict=True):
            if one and other:
                game = Game(one, other, result) if is_white else Game(other, one, turned(result))
                self._games.append(game)
            elif (present := one or other) and Outcome.FORFEIT_WIN in result.outcomes:
                self._byes.append(Bye(present, ByeKind.FULL_POINT))
        ones, others = (tuple(board[side] for board in boards) for side in (0, 1))
        if whites[0]:
            return match._replace(white_lineup=ones, black_lineup=others)
        if card.match:
            text = f"has {self._names[match.black]} as White on board 1, so they count as White."
            self.doubts["turned"].append(self._about(card, text))
        score: Score | None = match.score and (match.score[1], match.score[0])
        forfeit = match.forfeit and turned(match.forfeit)
        return Match(match.black, match.white, score, forfeit, others, ones)

    def _board(self, card: Card, game: Entry) -> _Board:
        first, second = (None if it == NOBODY else it for it in (*game.players, NOBODY)[:2])
        result = game.what if isinstance(game.what, Result) else Result.PENDING
        if first is None:
            first, second, result = second, None, turned(result)
        if second is None and result in (Result.PENDING, Result.WHITE_WINS):
            result = Result.WHITE_WINS_BY_FORFEIT
        if second is None and result not in (Result.WHITE_WINS_BY_FORFEIT, Result.DOUBLE_FORFEIT):
            self._source.refuse(game.line, "an empty board can only lose. Write +-, -+ or --.")
        is_first = self._home[first or ""] == card.teams[0]
        board = _Board(first, second, result) if is_first else _Board(second, first, turned(result))
        return board._replace(one_is_first=is_first) if second else board

    def _in_order(self, card: Card) -> list[_Board]:
        """By their numbers, or as typed, unless both rosters agree on another order."""
        games = sorted(card.games)
        boards = [self._board(card, game) for game in games]
        numbers = [self._reader.boards.get(it.line, 0) for it in games]
        numbered = dict(zip(numbers, boards, strict=True))
        if len(numbered) == len(boards) and all(numbered):
            places = range(1, self._size + 1) if max(numbered) <= self._size else sorted(numbered)
            return [numbered.get(place, _EMPTY) for place in places]

        def is_ordered(boards: Sequence[_Board]) -> bool:
            sides = ([self._rank[it] for board in boards if (it := board[side])] for side in (0, 1))
            return all(ranks == sorted(ranks) for ranks in sides)

        full = "one" if all(board.one for board in boards) else "other"
        by_roster = sorted(boards, key=lambda board: self._rank.get(getattr(board, full), 0))
        if is_ordered(boards) or not is_ordered(by_roster):
            return boards
        text = (
            f"has its games ({self._lines(card)}) out of roster order for both teams, so they are "
            "put in that order. To keep yours, put the number of the board before each."
        )
        self.doubts["order"].append(self._about(card, text))
        return by_roster

    def _problem(self, card: Card, match: Match, boards: Sequence[_Board]) -> str | None:
        results, lines = [board.result for board in boards], self._lines(card)
        sums = tuple(Fraction(sum(_POINTS[it][side] for it in results), PARTS) for side in (0, 1))
        missing, still_open = self._size - len(card.games), results.count(Result.PENDING)
        typed = (
            f"has {counted(len(card.games), 'game')} ({lines}) for {counted(self._size, 'board')}."
        )
        seated = [player for board in boards for player in board[:2] if player]
        if len(set(seated)) < len(seated):
            twice = self._names[max(seated, key=seated.count)]
            return f"has {twice} on two boards ({lines}). Correct one of them."
        if missing < 0:
            return f"{typed} {remedies.REMOVE_BOARDS}"
        if match.forfeit and not set(results) <= {match.forfeit, Result.DOUBLE_FORFEIT}:
            return (
                f"is given as forfeited, but its boards ({lines}) are not. Mend one or the other."
            )
        if match.score:
            owed = [said - known for said, known in zip(match.score, sums, strict=True)]
            if min(owed) < 0 or sum(owed) > still_open + missing:
                so_far = f", with {still_open + missing} to come" * (still_open + missing > 0)
                return (
                    f"is given as {shown(match.score)}, but its boards ({lines}) come to "
                    f"{shown(sums)}{so_far}. Mend one or the other."
                )
            if sum(owed) <= still_open:
                return None  # so nobody came to any boards that are missing
        if missing:
            return (
                f'{typed} Add the rest, as "Ana, Ben," without a result or "Ana, nobody, +-" '
                "against an empty board. If both teams left one empty, add the score of the match."
            )
        return None

    def _whites(self, card: Card, boards: Sequence[_Board]) -> list[bool]:
        """Whether the card's first team has White, on each board."""
        known = {at: it.one_is_first for at, it in enumerate(boards) if it.one_is_first is not None}
        at, starts = next(iter(known.items()), (0, True))
        is_one_sided = len(set(known.values())) == 1 and len({at % 2 for at in known}) == 2
        if is_one_sided and not self._reader.names_colours:
            text = (
                "has one team first on every board, as a match card does. That team is taken to "
                "have White on the odd boards."
            )
            self.doubts["card"] = self.doubts["card"] or [self._about(card, text)]
            at, known = 0, {}
        whites = [known.get(place, starts == (place % 2 == at % 2)) for place in range(self._size)]
        if all(board.one_is_first is not None for board in boards):
            self.patterns.add("".join("W" if it == whites[0] else "B" for it in whites))
        return whites
