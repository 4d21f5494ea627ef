"""Turns the lines about a match into its line-ups, its games and its score."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from upfloat.formats.typed.results import ResultLine
from upfloat.formats.typed.rows import Source
from upfloat.formats.typed.teams.cards import GatheredMatches, MatchCard
from upfloat.formats.typed.teams.results import NOBODY, MatchReader
from upfloat.formats.typed.teams.scores import Score, format_score
from upfloat.messages import Message, Remedy, template
from upfloat.model import Bye, ByeKind, Game, Match, PlayerId, Result, Round, Scoring
from upfloat.model.points import PARTS
from upfloat.model.round import Outcome
from upfloat.model.team.entry import turned

_POINTS = Scoring().games_in_parts


class _Board(NamedTuple):
    """One board of a match, with its players and result as the card's first team sees them."""

    one: PlayerId | None
    other: PlayerId | None
    result: Result
    one_is_first: bool | None = None
    """Whether `one` is named first on the board's line, if that names two players."""


_EMPTY = _Board(None, None, Result.DOUBLE_FORFEIT)
_CORRECT_EITHER = Remedy("Correct one or the other.")


def name_boards(count: int) -> Message:
    """Name a number of boards, as "4 boards"."""
    return Message.plural("name-board-count", "{count} board", "{count} boards", count)


class RoundBuilder:
    """Makes rounds of cards, for matches of `size` boards."""

    def __init__(
        self, gathered: GatheredMatches, reader: MatchReader, source: Source, size: int
    ) -> None:
        self.patterns: set[str] = set()
        """The colours of the boards, in the matches that show them all."""
        self.warnings: defaultdict[str, list[tuple[int, Message]]] = defaultdict(list)
        """The warnings and their lines, by kind."""
        self._home, self._names = gathered.home, gathered.names
        self._reader, self._source, self._size = reader, source, size
        self._rank = {player: rank for rank, player in enumerate(gathered.home)}
        self._number, self._games, self._byes = 0, list[Game](), list[Bye]()

    def round(self, number: int, cards: Iterable[MatchCard], team_byes: Iterable[Bye]) -> Round:
        """Return the round that these matches and byes make, and record any problems."""
        self._number, self._games, self._byes = number, [], []
        matches = [self._match(card) for card in cards]
        return Round(self._games, self._byes, matches, team_byes)

    def _about(
        self,
        card: MatchCard,
        code: str,
        wording: str,
        remedy: Remedy | None = None,
        **params: object,
    ) -> tuple[int, Message]:
        """Return a match's line, and a message that may name its {round}, {one} and {other}."""
        one, other = (self._names[team] for team in card.teams)
        params |= {"round": self._number, "one": one, "other": other}
        return (card.match or card.first).line, Message(
            code, wording, place=None, remedy=remedy, **params
        )

    def _lines(self, card: MatchCard) -> Message:
        return self._source.name_lines(sorted(game.line for game in card.games))

    def _match(self, card: MatchCard) -> Match:
        what = Result(card.match.what.value) if card.match else Result.PENDING
        score = self._reader.scores.get(card.match.line) if card.match else None
        forfeit = what if what.is_forfeit else None
        if forfeit and score and sum(score) in (0, 1, self._size):
            score = None  # "1-0 forfeit" says only who won
        elif what is Result.DRAW and not score:
            score = (Fraction(self._size, 2),) * 2
        match = Match(card.teams[0], card.teams[1], score, forfeit)
        if score and sum(score) > self._size:
            wording = template(
                "In round {round}, {one} against {other} is given as {score}, which is impossible "
                "on {boards}. Correct the score."
            )
            remedy = Remedy("Or give the right number of boards.", setting="boards")
            size = name_boards(self._size)
            self._source.refuse(
                *self._about(
                    card,
                    "score-above-boards",
                    wording,
                    remedy,
                    score=format_score(score),
                    boards=size,
                )
            )
        elif card.games:
            return self._with_boards(card, match)
        elif score and sum(score) < self._size:
            self.warnings["score"].append(self._low_score(card, score))
        return match

    def _low_score(self, card: MatchCard, score: Score) -> tuple[int, Message]:
        """Return the warning that a score has fewer points than the match has boards."""
        if any(score):
            wording = template(
                "In round {round}, {one} against {other} is given as {score}, but a match has "
                "{boards}. These count as its game points."
            )
            remedy = Remedy("Check that they are not match points.")
        else:
            wording = template(
                "In round {round}, {one} against {other} is given as {score}, but a match has "
                "{boards}. It counts as drawn."
            )
            remedy = Remedy("If neither team came, write --.")
        size = name_boards(self._size)
        return self._about(
            card, "score-below-boards", wording, remedy, score=format_score(score), boards=size
        )

    def _with_boards(self, card: MatchCard, match: Match) -> Match:
        boards = self._in_order(card)
        if match.forfeit:
            boards = [
                board._replace(result=match.forfeit) if board.result is Result.PENDING else board
                for board in boards
            ]
        if problem := self._problem(card, match, boards):
            self._source.refuse(*problem)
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
        ones, others = tuple(board.one for board in boards), tuple(board.other for board in boards)
        if whites[0]:
            return match._replace(white_lineup=ones, black_lineup=others)
        if card.match:
            wording = template(
                "In round {round}, {one} against {other} has {white} as White on board 1, so they "
                "count as White."
            )
            white = self._names[match.black]
            self.warnings["turned"].append(
                self._about(card, "match-colours-turned", wording, white=white)
            )
        score: Score | None = match.score and (match.score[1], match.score[0])
        forfeit = match.forfeit and turned(match.forfeit)
        return Match(match.black, match.white, score, forfeit, others, ones)

    def _board(self, card: MatchCard, game: ResultLine) -> _Board:
        first, second = (
            None if player == NOBODY else player for player in (*game.players, NOBODY)[:2]
        )
        result = game.what if isinstance(game.what, Result) else Result.PENDING
        if first is None:
            first, second, result = second, None, turned(result)
        if second is None and result in (Result.PENDING, Result.WHITE_WINS):
            result = Result.WHITE_WINS_BY_FORFEIT
        if second is None and result not in (Result.WHITE_WINS_BY_FORFEIT, Result.DOUBLE_FORFEIT):
            remedy = Remedy("Write +-, -+ or --.")
            self._source.refuse(
                game.line,
                Message(
                    "empty-board-scores",
                    "A team can only lose on a board where it has no player.",
                    remedy=remedy,
                ),
            )
        is_first = self._home[first or ""] == card.teams[0]
        board = _Board(first, second, result) if is_first else _Board(second, first, turned(result))
        return board._replace(one_is_first=is_first) if second else board

    def _in_order(self, card: MatchCard) -> list[_Board]:
        """Return the boards by their numbers, or as typed unless both rosters say otherwise."""
        games = sorted(card.games)
        boards = [self._board(card, game) for game in games]
        numbers = [self._reader.boards.get(game.line, 0) for game in games]
        numbered = dict(zip(numbers, boards, strict=True))
        if len(numbered) == len(boards) and all(numbered):
            places = range(1, self._size + 1) if max(numbered) <= self._size else sorted(numbered)
            return [numbered.get(place, _EMPTY) for place in places]

        def is_ordered(boards: Sequence[_Board]) -> bool:
            ones = [self._rank[board.one] for board in boards if board.one]
            others = [self._rank[board.other] for board in boards if board.other]
            return ones == sorted(ones) and others == sorted(others)

        full = "one" if all(board.one for board in boards) else "other"
        by_roster = sorted(boards, key=lambda board: self._rank.get(getattr(board, full), 0))
        if is_ordered(boards) or not is_ordered(by_roster):
            return boards
        wording = template(
            "In round {round}, {one} against {other} has its games ({lines}) out of roster order "
            "for both teams, so they are put in that order."
        )
        remedy = Remedy("To keep yours, put the number of the board before each.")
        self.warnings["order"].append(
            self._about(card, "boards-put-in-order", wording, remedy, lines=self._lines(card))
        )
        return by_roster

    def _problem(
        self, card: MatchCard, match: Match, boards: Sequence[_Board]
    ) -> tuple[int, Message] | None:
        """Return the line and the problem, if the boards do not fit each other or their match."""
        results = [board.result for board in boards]
        missing, still_open = self._size - len(card.games), results.count(Result.PENDING)
        seated = [player for board in boards for player in (board.one, board.other) if player]
        if len(set(seated)) < len(seated):
            wording = template(
                "In round {round}, {one} against {other} has {name} on two boards ({lines})."
            )
            name, remedy = (
                self._names[max(seated, key=seated.count)],
                Remedy("Correct one of them."),
            )
            return self._about(
                card, "typed-on-two-boards", wording, remedy, name=name, lines=self._lines(card)
            )
        if missing < 0:
            return self._wrong_size(
                card,
                Remedy("Remove the rest, or give the right number of boards.", setting="boards"),
            )
        if match.forfeit and not set(results) <= {match.forfeit, Result.DOUBLE_FORFEIT}:
            wording = template(
                "In round {round}, {one} against {other} is given as forfeited, but its boards "
                "({lines}) are not."
            )
            return self._about(
                card, "forfeit-against-boards", wording, _CORRECT_EITHER, lines=self._lines(card)
            )
        if match.score:
            sums = [
                Fraction(sum(_POINTS[result][side] for result in results), PARTS) for side in (0, 1)
            ]
            owed = [said - known for said, known in zip(match.score, sums, strict=True)]
            if min(owed) < 0 or sum(owed) > still_open + missing:
                return self._wrong_sum(card, match.score, sums, still_open + missing)
            if sum(owed) <= still_open:
                return None  # so nobody came to any boards that are missing
        if missing:
            return self._wrong_size(
                card,
                Remedy(
                    'Add the rest, as "Ana, Ben," without a result or "Ana, nobody, +-" against '
                    "an empty board. If both teams left one empty, add the score of the match."
                ),
            )
        return None

    def _wrong_size(self, card: MatchCard, remedy: Remedy) -> tuple[int, Message]:
        """Return the problem that a match has more or fewer games than boards."""
        wording = template(
            "In round {round}, {one} against {other} has {games} ({lines}) for {boards}."
        )
        games = Message.plural("name-game-count", "{count} game", "{count} games", len(card.games))
        lines, size = self._lines(card), name_boards(self._size)
        return self._about(
            card, "games-against-boards", wording, remedy, games=games, lines=lines, boards=size
        )

    def _wrong_sum(
        self, card: MatchCard, score: Score, sums: Sequence[Fraction], to_come: int
    ) -> tuple[int, Message]:
        """Return the problem that the games of a match cannot add up to its score."""
        if to_come:
            wording = template(
                "In round {round}, {one} against {other} is given as {score}, but its boards "
                "({lines}) add up to {total}, with {to_come} still to finish."
            )
        else:
            wording = template(
                "In round {round}, {one} against {other} is given as {score}, but its boards "
                "({lines}) add up to {total}."
            )
        return self._about(
            card,
            "score-against-boards",
            wording,
            _CORRECT_EITHER,
            score=format_score(score),
            lines=self._lines(card),
            total=format_score(sums),
            to_come=to_come,
        )

    def _whites(self, card: MatchCard, boards: Sequence[_Board]) -> list[bool]:
        """Return for each board whether the card's first team has White."""
        known = {
            at: board.one_is_first
            for at, board in enumerate(boards)
            if board.one_is_first is not None
        }
        at, starts = next(iter(known.items()), (0, True))
        is_one_sided = len(set(known.values())) == 1 and len({at % 2 for at in known}) == 2
        if is_one_sided and not self._reader.names_colours:
            if not self.warnings["card"]:
                wording = template(
                    "In round {round}, {one} against {other} has one team first on every board, "
                    "as a match card does. That team is taken to have White on the odd boards."
                )
                self.warnings["card"].append(self._about(card, "read-as-match-card", wording))
            at, known = 0, {}
        whites = [known.get(place, starts == (place % 2 == at % 2)) for place in range(self._size)]
        if all(board.one_is_first is not None for board in boards):
            self.patterns.add("".join("W" if is_white == whites[0] else "B" for is_white in whites))
        return whites
