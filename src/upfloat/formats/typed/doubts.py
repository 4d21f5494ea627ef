"""Notes on results that can be read, but may not be what was meant."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from upfloat.formats.typed.calendar import Calendar
from upfloat.formats.typed.results import Entry
from upfloat.formats.typed.rows import MOST_OF_A_KIND, Source
from upfloat.formats.typed.words import Status
from upfloat.model import ByeKind, Player, PlayerId, Result

# By chance, White wins this many decisive games out of as many about once in 40 events.
_TELLING_WINS = 6

Names = Mapping[PlayerId, str]
Doubts = Iterator[tuple[int, str]]


def note_all(
    entries: Sequence[Entry],
    calendar: Calendar,
    players: Sequence[Player],
    family: str,
    source: Source,
) -> list[str]:
    """Returns those of the notes that hold only while the games stay in the inferred rounds."""
    if family == "knockout":
        return []
    names = {player.id: player.name for player in players}
    games = [entry for entry in entries if isinstance(entry.what, Result)]
    inferred, missing = [], []
    if games and family != "simple":
        inferred = list(_about_rounds(calendar, source))
        source.notes += [*inferred, *_about_colours(games)]
    source.note_some(_repeated_games(games, names, family, source))
    source.note_some(_late_byes(calendar, games, names, source.encounter))
    source.note_some(_returns(entries, names))
    if family != "round_robin":
        source.note_some(_second_byes(calendar, names, source.unit))
        source.note_some(_needless_byes(calendar, players, names))
    if not calendar.is_packed:
        missing = list(_about_missing_players(calendar, players, family, source.encounter))
        source.notes += missing
    return inferred + missing


def _plural(source: Source) -> str:
    return "matches" if source.encounter == "match" else "games"


def _about_rounds(calendar: Calendar, source: Source) -> Iterator[str]:
    rounds = {number: calendar.rounds[number] for number in range(1, calendar.played + 1)}
    games = {n: [entry for entry in held if entry.is_game] for n, held in rounds.items()}
    inferred = [n for n, held in games.items() if any(game.round != n for game in held)]
    if inferred:
        spans = []
        for number in inferred[:20]:
            first, final = rounds[number][0].line, rounds[number][-1]
            last = max(final.line, final.last_line)
            lines = f"s {first}-{last}" if last > first else f" {first}"
            spans.append(f"round {number} is {source.unit}{lines}")
        yield f"{source.name}: {', '.join(spans)}{', ...' if inferred[20:] else '.'}"
    if empty := [number for number, held in games.items() if not held]:
        yield f"Round {empty[0]} has no {_plural(source)}. Check the numbers of the rounds."
    elif inferred:
        listed = Counter(p for held in rounds.values() for entry in held for p in entry.players)
        most = max(map(len, games.values()))
        thin = any(2 * len(games[number]) <= most for number in inferred if number < len(games))
        if thin or len(games) > max(listed.values()):
            yield (
                "These rounds look wrong: a new one begins whenever a name recurs. Put the "
                f'{_plural(source)} in the order of play, or a line such as "Round 2" above each '
                "round."
            )


def _about_colours(games: Sequence[Entry]) -> Iterator[str]:
    results = Counter(game.what for game in games)
    if results[Result.WHITE_WINS] >= _TELLING_WINS and not results[Result.BLACK_WINS]:
        yield (
            "The first name never loses. If the winner was typed first, the colours are wrong: "
            "put White first, and write 0-1 when Black won."
        )


def _repeated_games(games: Sequence[Entry], names: Names, family: str, source: Source) -> Doubts:
    """A round robin meets again in its next cycle, which has begun once a whole one is typed."""
    cycle = len(names) * (len(names) - 1) // 2
    lines: dict[frozenset[PlayerId], list[int]] = {}
    for count, game in enumerate(games):
        if isinstance(game.what, Result) and game.what.is_forfeit:
            continue
        earlier = lines.setdefault(frozenset(game.players), [])
        allowed = count // cycle if family == "round_robin" else int(family == "double_swiss")
        if len(earlier) > allowed:
            white, black = (names[player] for player in game.players)
            text = f"{white} and {black} also meet on {source.unit} {earlier[-1]}."
            yield game.line, f"{text} Both {_plural(source)} count."
        earlier.append(game.line)


def _late_byes(calendar: Calendar, games: Sequence[Entry], names: Names, noun: str) -> Doubts:
    """Those after the last game, which may have been meant for the coming round."""
    for number in range(1, calendar.played + 1):
        for entry in calendar.rounds[number]:
            closes = entry.what is ByeKind.PAIRING_ALLOCATED and number == calendar.played
            if entry.line > games[-1].line and not closes and entry.round != number:
                yield (
                    entry.line,
                    f"{names[entry.players[0]]} has no {noun} in round {number}, so this counts "
                    f'for that round. For the next, put "Round {calendar.played + 1}" above it.',
                )


def _allocated_byes(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.what is ByeKind.PAIRING_ALLOCATED]


def _second_byes(calendar: Calendar, names: Names, unit: str) -> Doubts:
    """Yield a doubt for each bye of somebody who has had one already."""
    first_lines: dict[PlayerId, int] = {}
    for number in sorted(calendar.rounds):
        for bye in _allocated_byes(calendar.rounds[number]):
            player = bye.players[0]
            # In the Double Swiss one line gives the bye for both games.
            if (first := first_lines.setdefault(player, bye.line)) != bye.line:
                text = f"{names[player]} also has a bye on {unit} {first}. Both count, but nobody"
                yield bye.line, f"{text} should get the bye twice."


def _needless_byes(calendar: Calendar, players: Sequence[Player], names: Names) -> Doubts:
    """Yield a doubt for a round's second bye, and for a bye that makes a coming round odd."""
    staying = {player.id for player in players if player.last_round is None}
    doubted = {}
    for number, entries in sorted(calendar.rounds.items()):
        if not (byes := _allocated_byes(entries)):
            continue
        to_pair = staying.difference(player for entry in entries for player in entry.players)
        if len(byes) > 1 and not calendar.is_packed:
            cause = f"{names[byes[0].players[0]]} already has the bye in round {number}"
        elif number > calendar.played and len(to_pair) % 2:
            cause = f"the number in round {number} is even, so nobody needs the bye"
        else:
            continue
        name = names[byes[-1].players[0]]
        doubted[byes[-1].line] = (
            f'{cause}. If {name} misses the round, write "absent" in place of "bye" for no '
            'points, "half bye" for a draw, or "full bye" for a win.'
        )
    yield from doubted.items()


def _returns(entries: Sequence[Entry], names: Names) -> Doubts:
    withdrawals: dict[PlayerId, int] = {}
    for entry in entries:
        if entry.what is Status.WITHDRAWN:
            withdrawals[entry.players[0]] = entry.line
        elif isinstance(entry.what, Result) and not entry.what.is_forfeit:
            for player in entry.players:
                if player in withdrawals:
                    text = f"{names[player]} withdraws, but plays later. Remove this to pair them."
                    yield withdrawals.pop(player), text


def _about_missing_players(
    calendar: Calendar, players: Sequence[Player], family: str, noun: str
) -> Iterator[str]:
    """A game that was forgotten looks just like two absences."""
    number = calendar.played
    missing = [
        player.name
        for player in players
        if number and player.last_round is None and not calendar.seat(number, (player.id,))
    ]
    resting = 1 if family == "round_robin" else 0
    if len(missing) > resting:
        more = len(missing) - MOST_OF_A_KIND
        listing = "; ".join(missing[:MOST_OF_A_KIND]) + (f" and {more:,} more" * (more > 0))
        yield f"No {noun} or bye in round {number}, so no points for it: {listing}."
