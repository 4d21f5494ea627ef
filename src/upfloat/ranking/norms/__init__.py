"""Who has made a title norm in an event, and who still can (FIDE Title Regulations, B.01)."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, get_args

from upfloat.errors import InputError, LimitError
from upfloat.messages import Message, Remedy, sentences, some_of
from upfloat.model import Outcome, Player, PlayerId, Tournament
from upfloat.model.choices import Championship
from upfloat.model.corrections import as_played
from upfloat.ranking import rateable
from upfloat.ranking.games import HALVES, OPEN, PlayerGame, last_round_of, meetings, open_games
from upfloat.ranking.norms import rules
from upfloat.ranking.norms.event import NormEvent, event_of, is_international, obstacles
from upfloat.ranking.norms.rules import Bid, NormCondition, NormGame
from upfloat.ranking.norms.search import (
    NormGames,
    NormNeed,
    Record,
    find_norm,
    needs_against,
    needs_against_anyone,
)
from upfloat.ranking.time_control import time_control_of, unreadable_time_control

CHAMPIONSHIPS: tuple[Championship, ...] = get_args(Championship)
MOST_ROUNDS = 30
_WORLD_CUP_GAMES = 8  # 1.4.1: they count as 9
_FEWEST_ROUNDS = 7  # 1.4.1, in a team championship


class Norm(NamedTuple):
    """One player's games, held against the requirements for one title."""

    player: PlayerId
    title: str
    achieved: bool
    games: tuple[NormGame, ...]
    """The games that count, with the lowest rating raised to the title's floor."""
    conditions: tuple[NormCondition, ...]
    counts_as: int | None = None
    """The games that an achieved norm gives towards the 27 of a title."""
    dropped: tuple[int, ...] = ()
    """The rounds left out to achieve it."""
    needs: tuple[NormNeed, ...] = ()
    """Each way in which the last round can still make the norm, until it is played."""
    remark: str = ""

    def __bool__(self) -> bool:
        """Say whether the norm is made."""
        return self.achieved

    def value(self, condition: str) -> int | Fraction:
        """Return the value of one condition, such as "score", "average" or "performance"."""
        return {known.name: known.value for known in self.conditions}[condition]


class Norms(NamedTuple):
    """The title norms of an event: one check for each player and title."""

    checks: tuple[Norm, ...]
    """For each player who has played, one for each title still open to them."""
    notes: tuple[str, ...]
    is_possible: bool = True
    """False if the time control or the schedule rules out all norms. The notes then say why."""


def title_norms(
    tournament: Tournament, *, championship: Championship | None = None, host: str | None = None
) -> Norms:
    """Check every player for the GM and IM norms, and every woman for WGM and WIM too.

    `championship` is "national" (a final), "zonal", "team" (world or continental) or
    "world-cup". `host` is the federation that registers the event, if not as its details say.
    """
    host = _checked_host(tournament, championship, host)
    if reasons := tuple(obstacles(tournament)):
        verdict = Message("no-norm-possible", "No norm can be made in this event.")
        return Norms((), (verdict, *reasons), False)
    tournament = as_played(tournament)
    played = meetings(tournament)
    event = event_of(tournament, played)
    international = not event.cycles and is_international(tournament, played, host)
    least_games = {"team": 7 if event.last_round <= 9 else 9, "world-cup": _WORLD_CUP_GAMES}
    checks: list[Norm] = []
    for player in tournament.players:
        own = rules.federation_code(player.federation)
        at_home = championship == "national" and own == host
        bids = [
            Bid(
                title,
                own,
                least_games.get(championship or "", 9),
                international or at_home or championship == "zonal",
                len(tournament.players) if event.cycles == 2 else None,
            )
            for title in _open_titles(player)
        ]
        if field := _whole_field(player.id, played[player.id], event):
            bids = [bid._replace(unmet_by_field=rules.unmet_by_field(bid, field)) for bid in bids]
        checks += _norms_of(player.id, bids, played[player.id], event)
    return Norms(tuple(checks), tuple(_notes(tournament, event, checks, host, international)))


def _checked_host(tournament: Tournament, championship: str | None, host: str | None) -> str:
    """Return the host federation's code, or raise if the norms cannot be checked as asked."""
    if championship not in (None, *CHAMPIONSHIPS):
        raise InputError(
            Message(
                "unknown-championship",
                "The championship is {given!r}. Use one of {choices:commas}.",
                given=championship,
                choices=CHAMPIONSHIPS,
            )
        )
    if tournament.rounds_paired > MOST_ROUNDS:
        raise LimitError(
            Message(
                "too-many-rounds-for-norms",
                "The event has {rounds} rounds. Norms are checked in events of up to {limit}.",
                rounds=tournament.rounds_paired,
                limit=MOST_ROUNDS,
            )
        )
    if host and not rules.federation_code(host):
        raise InputError(
            Message(
                "host-not-a-code",
                "The host is {host!r}. Give its three-letter code, such as GER.",
                host=host,
            )
        )
    code = rules.federation_code(host or tournament.details.federation)
    if championship == "national" and not code:
        remedy = Remedy("Say whose championship it is.", setting="host")
        raise InputError(
            Message("championship-without-host", "The event has no federation code.", remedy=remedy)
        )
    return code


def may_make_norm(tournament: Tournament, player: Player, opponents: Iterable[Player]) -> bool:
    """Say quickly whether this player's norms are worth checking."""
    return (
        _FEWEST_ROUNDS <= last_round_of(tournament) <= MOST_ROUNDS
        and rateable.rate_of(tournament) == "standard"
        and not unreadable_time_control(tournament.details)
        and not tournament.rated_as.is_chess960
        and bool(_open_titles(player))
        and any(rules.norm_title(opponent) in rules.TITLED for opponent in opponents)
    )


def _whole_field(player: PlayerId, met: Sequence[PlayerGame], event: NormEvent) -> list[NormGame]:
    """Return all of a player's scheduled games in a round robin, played or not."""
    rounds = {game.opponent.id: game.round for game in met}
    games = []
    for opponent in event.field:
        if opponent.id != player:
            number = rounds.get(opponent.id, event.last_round)
            games.append(_norm_game(PlayerGame(number, opponent.as_rated(number), Outcome.PENDING)))
    return games * event.cycles


def _open_titles(player: Player) -> list[rules.Title]:
    own_title = rules.norm_title(player)
    woman = rules.is_woman(player)
    return [
        title
        for title in rules.TITLES
        if own_title not in title.key_titles and (woman or not title.name.startswith("W"))
    ]


def _norm_game(game: PlayerGame) -> NormGame:
    opponent = game.opponent
    return NormGame(
        game.round,
        opponent.id,
        opponent.rating or rules.UNRATED,
        rules.norm_title(opponent),
        rules.federation_code(opponent.federation),
        HALVES.get(game.outcome, 0),
    )


def _norms_of(
    player: PlayerId, bids: Sequence[Bid], met: Sequence[PlayerGame], event: NormEvent
) -> Iterator[Norm]:
    counted = [game for game in met if game.opponent.id not in event.not_counted]
    games = tuple(_norm_game(game) for game in counted if game.outcome in HALVES)
    if not games:
        return
    last = counted[-1] if counted[-1].round == event.last_round else None
    record = Record(
        games,
        may_stop_early=not event.cycles,
        may_have_eight=_may_have_eight(player, met, event),
        last_forfeit=_norm_game(last) if last and last.outcome is Outcome.FORFEIT_WIN else None,
    )
    must_play_on = _must_play_on(player, met, event)
    for bid in bids:
        found = None if must_play_on else find_norm(bid, record)
        norm = _as_norm(player, found or NormGames(bid, games), record, found is not None)
        if not found and last and last.outcome in OPEN:
            norm = norm._replace(needs=needs_against(bid, record, _norm_game(last)))
        elif not found and player in event.to_be_paired:
            needs = needs_against_anyone(bid, record, event.last_round, event.highest_rating)
            norm = norm._replace(needs=needs)
        yield norm


def _may_have_eight(player: PlayerId, met: Sequence[PlayerGame], event: NormEvent) -> bool:
    """Return whether a forfeit win or the bye cost the player one of nine games (1.4.1)."""
    walkover = any(game.outcome is Outcome.FORFEIT_WIN for game in met)
    # In a round robin the bye is no loss of a game: it is part of the schedule.
    had_the_bye = player in event.had_the_bye and not event.cycles
    return event.last_round == 9 and (walkover or had_the_bye)


def _must_play_on(player: PlayerId, met: Sequence[PlayerGame], event: NormEvent) -> bool:
    """Return whether the player has a game to come in a round robin, where none may be ignored."""
    return bool(event.cycles) and (
        event.rounds_paired < event.last_round - 1
        or player in event.to_be_paired
        or any(game.outcome in OPEN for game in met)
    )


def _as_norm(player: PlayerId, found: NormGames, record: Record, achieved: bool) -> Norm:
    bid, games = found.bid, found.games
    ratings = rules.adjusted_ratings(bid.title, games)
    adjusted = tuple(
        game if game.rating == rating else game._replace(rating=rating)
        for game, rating in zip(games, ratings, strict=True)
    )
    norm = Norm(player, bid.title.name, achieved, adjusted, rules.conditions(bid, games))
    if not achieved:
        return norm
    count = len(games) + found.games_credited
    if bid.least_games == _WORLD_CUP_GAMES:
        count = max(count, rules.LEAST_GAMES)
    return norm._replace(
        counts_as=min(count + rules.spare_points(bid, games), rules.MOST_GAMES),
        dropped=tuple(game.round for game in record.games if game not in games),
        remark=found.remark,
    )


def _notes(
    tournament: Tournament, event: NormEvent, checks: Sequence[Norm], host: str, international: bool
) -> Iterator[str]:
    """Yield what was assumed or could not be checked."""
    players = tournament.players
    yield from _length_notes(tournament, event, checks[0].conditions[0].limit if checks else 9)
    yield from _player_notes(players)
    if any(norm.achieved or norm.needs for norm in checks):
        if not time_control_of(tournament.details):
            yield Message(
                "norm-time-control-unknown",
                "The time control is not known. A norm needs 120 minutes for 60 moves.",
            )
        if not rateable.busiest_day(tournament)[0]:
            yield Message(
                "norm-dates-unknown",
                "The dates of the rounds are not known. A norm allows 2 rounds a day.",
            )
    if not any(player.sex for player in players):
        yield Message(
            "norm-sex-unknown",
            "The players' sex is not given, so WGM and WIM norms are checked only for holders of "
            "a women's title.",
        )
    with_federation = sum(bool(player.federation.strip()) for player in players)
    if international:
        yield Message(
            "norm-international-field",
            "The event is international enough that the rules on federations do not apply "
            "(1.4.3). One of the norms in a title application must still meet them.",
        )
    elif not host and not event.cycles and with_federation >= 20:
        yield Message(
            "norm-waiver-not-checked",
            "The exception for very international events (1.4.3) is not checked.",
            remedy=Remedy("Name the host federation.", setting="host"),
        )
    if event.cycles:
        yield Message(
            "norm-round-robin",
            "This is a round robin: a norm is made only once all of the player's games are over.",
        )
    if waiting := open_games(tournament, max(0, event.last_round - 1)):
        yield sentences(
            waiting, Message("norm-only-finished-games", "Only finished games are counted.")
        )


def _length_notes(
    tournament: Tournament, event: NormEvent, least_games: int | Fraction
) -> Iterator[str]:
    if event.last_round >= least_games:
        return
    if tournament.total_rounds is None:
        remedy = Remedy("If more are to come, give the number of rounds.", setting="rounds")
        yield Message("norm-rounds-unknown", "The number of rounds is not known.", remedy=remedy)
    else:
        yield Message(
            "norm-too-few-rounds",
            "A norm needs {games} games, but the event has {rounds} rounds.",
            games=least_games,
            rounds=event.last_round,
        )


def _player_notes(players: Sequence[Player]) -> Iterator[str]:
    """Yield the notes on titles and federations that are missing or that count in a special way."""
    if not any(rules.norm_title(player) in rules.TITLED for player in players):
        yield Message(
            "norm-nobody-titled",
            "No player has a title, so there can be no norm. Add the titles to the file.",
        )
    if unknown := sum(not player.federation.strip() for player in players):
        yield Message(
            "norm-federations-missing",
            "The federation is missing for {count} of {players} players. They count as being from "
            "the same federation as each of their opponents.",
            count=unknown,
            players=len(players),
        )
    named = {player.federation.strip() for player in players} - {""}
    if strays := sorted(text for text in named if not rules.federation_code(text)):
        yield Message(
            "norm-federations-not-codes",
            "These are not three-letter codes, so they count as missing federations: "
            "{texts:commas}. This can hide a norm. Use FIDE's codes, such as GER.",
            texts=some_of(strays, repr),
        )
    codes = [rules.federation_code(player.federation) for player in players]
    if rules.NO_MEMBER in codes:
        yield Message(
            "norm-non-members",
            "Games against players who belong to no federation (NON) do not count (1.4.2).",
        )
    if rules.NO_FEDERATION in codes:
        yield Message(
            "norm-fide-flag",
            "FID counts as no federation. Players from Russia and Belarus whom FIDE lists as FID "
            "count under their own flags: give them RUS or BLR.",
        )
