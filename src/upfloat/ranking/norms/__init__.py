"""Who has made a title norm in an event, and who still can (FIDE Title Regulations, B.01)."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, get_args

from upfloat.errors import InputError, LimitError
from upfloat.model import Outcome, Player, PlayerId, Tournament, remedies
from upfloat.model.choices import Championship
from upfloat.model.corrections import as_played
from upfloat.ranking import rateable
from upfloat.ranking.games import HALVES, OPEN, Meeting, last_round_of, meetings, open_games
from upfloat.ranking.norms import rules
from upfloat.ranking.norms.event import Event, event_of, is_international, obstacles
from upfloat.ranking.norms.rules import Bid, NormCondition, NormGame
from upfloat.ranking.norms.search import (
    Found,
    NormNeed,
    Record,
    find_norm,
    needs_against,
    needs_against_anyone,
)
from upfloat.ranking.time_control import time_control_of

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
    """Those that count, with the lowest rating raised to the title's floor."""
    conditions: tuple[NormCondition, ...]
    counts_as: int | None = None
    """The games that an achieved norm gives towards the 27 of a title."""
    dropped: tuple[int, ...] = ()
    """The rounds left out to achieve it."""
    needs: tuple[NormNeed, ...] = ()
    """Before the last round: each way in which that round can still make the norm."""
    remark: str = ""

    def __bool__(self) -> bool:
        """Say whether the norm is made."""
        return self.achieved

    def value(self, condition: str) -> int | Fraction:
        """Such as "score", "average" or "performance"."""
        return {each.name: each.value for each in self.conditions}[condition]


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
    if championship not in (None, *CHAMPIONSHIPS):
        raise InputError(
            f"The championship is {championship!r}. Use one of {', '.join(CHAMPIONSHIPS)}."
        )
    if tournament.rounds_paired > MOST_ROUNDS:
        raise LimitError(
            f"The event has {tournament.rounds_paired} rounds. "
            f"Norms are checked in events of up to {MOST_ROUNDS}."
        )
    if host and not rules.federation_code(host):
        raise InputError(f"The host is {host!r}. Give its three-letter code, such as GER.")
    host = rules.federation_code(host or tournament.details.federation)
    if championship == "national" and not host:
        raise InputError(f"The event has no federation code. {remedies.WHOSE_CHAMPIONSHIP}")
    if reasons := tuple(obstacles(tournament)):
        return Norms((), ("No norm can be made in this event.", *reasons), False)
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
        checks += _check(player.id, bids, played[player.id], event)
    return Norms(tuple(checks), tuple(_notes(tournament, event, checks, host, international)))


def may_make_norm(tournament: Tournament, player: Player, opponents: Iterable[Player]) -> bool:
    """Say quickly whether this player's norms are worth checking."""
    return (
        _FEWEST_ROUNDS <= last_round_of(tournament) <= MOST_ROUNDS
        and rateable.rate_of(tournament) == "standard"
        and not tournament.rated_as.is_chess960
        and bool(_open_titles(player))
        and any(rules.norm_title(opponent) in rules.TITLED for opponent in opponents)
    )


def _whole_field(player: PlayerId, met: Sequence[Meeting], event: Event) -> list[NormGame]:
    """Return all of a player's scheduled games in a round robin, played or not."""
    rounds = {game.opponent.id: game.round for game in met}
    games = []
    for opponent in event.field:
        if opponent.id != player:
            number = rounds.get(opponent.id, event.last_round)
            games.append(_norm_game(Meeting(number, opponent.as_rated(number), Outcome.PENDING)))
    return games * event.cycles


def _open_titles(player: Player) -> list[rules.Title]:
    held = rules.norm_title(player)
    woman = rules.is_woman(player)
    return [
        title
        for title in rules.TITLES
        if held not in title.key_titles and (woman or not title.name.startswith("W"))
    ]


def _norm_game(game: Meeting) -> NormGame:
    opponent = game.opponent
    return NormGame(
        game.round,
        opponent.id,
        opponent.rating or rules.UNRATED,
        rules.norm_title(opponent),
        rules.federation_code(opponent.federation),
        HALVES.get(game.outcome, 0),
    )


def _check(
    player: PlayerId, bids: Sequence[Bid], met: Sequence[Meeting], event: Event
) -> Iterator[Norm]:
    counted = [game for game in met if game.opponent.id not in event.not_counted]
    games = tuple(_norm_game(game) for game in counted if game.outcome in HALVES)
    if not games:
        return
    last = counted[-1] if counted[-1].round == event.last_round else None
    walkover = any(game.outcome is Outcome.FORFEIT_WIN for game in met)
    # In a round robin the bye is no loss of a game: it is part of the schedule.
    had_the_bye = player in event.had_the_bye and not event.cycles
    record = Record(
        games,
        may_stop_early=not event.cycles,
        may_have_eight=event.last_round == 9 and (walkover or had_the_bye),
        last_forfeit=_norm_game(last) if last and last.outcome is Outcome.FORFEIT_WIN else None,
    )
    # With predetermined pairings no game may be ignored, so none may be still to come.
    must_play_on = event.cycles and (
        event.rounds_paired < event.last_round - 1
        or player in event.to_be_paired
        or any(game.outcome in OPEN for game in met)
    )
    for bid in bids:
        found = None if must_play_on else find_norm(bid, record)
        norm = _as_norm(player, found or Found(bid, games), record, found is not None)
        if not found and last and last.outcome in OPEN:
            norm = norm._replace(needs=needs_against(bid, record, _norm_game(last)))
        elif not found and player in event.to_be_paired:
            needs = needs_against_anyone(bid, record, event.last_round, event.highest_rating)
            norm = norm._replace(needs=needs)
        yield norm


def _as_norm(player: PlayerId, found: Found, record: Record, achieved: bool) -> Norm:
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
    tournament: Tournament, event: Event, checks: Sequence[Norm], host: str, international: bool
) -> Iterator[str]:
    players = tournament.players
    least_games = checks[0].conditions[0].limit if checks else 9
    if tournament.total_rounds is None and event.last_round < least_games:
        yield f"The number of rounds is not known. {remedies.IF_MORE_ROUNDS}"
    elif event.last_round < least_games:
        yield f"A norm takes {least_games} games, and the event has {event.last_round} rounds."
    if not any(rules.norm_title(player) in rules.TITLED for player in players):
        yield "No player has a title, so there can be no norm. Add the titles to the file."
    if unknown := sum(not player.federation.strip() for player in players):
        yield (
            f"The federation is missing for {unknown} of {len(players)} players. "
            "They count as compatriots of everyone they meet."
        )
    named = {player.federation.strip() for player in players} - {""}
    if strays := sorted(text for text in named if not rules.federation_code(text)):
        listed = ", ".join(map(repr, strays[:5])) + ", ..." * (len(strays) > 5)
        yield (
            f"Not a three-letter code, and so counted as a missing federation: {listed}. "
            "This can hide a norm. Write FIDE's codes, such as GER."
        )
    codes = [rules.federation_code(player.federation) for player in players]
    if rules.NO_MEMBER in codes:
        yield "Games against players who belong to no federation (NON) do not count (1.4.2)."
    if rules.NO_FEDERATION in codes:
        yield (
            "FID counts as no federation. Players from Russia and Belarus whom FIDE lists as FID "
            "count under their own flags: give them RUS or BLR."
        )
    if any(norm.achieved or norm.needs for norm in checks):
        if not time_control_of(tournament.details):
            yield "The time control is not known. A norm needs 120 minutes for 60 moves."
        if not rateable.busiest_day(tournament)[0]:
            yield "The dates of the rounds are not known. A norm allows 2 rounds a day."
    if not any(player.sex for player in players):
        yield "No sex is given, so WGM and WIM are checked only for holders of a women's title."
    if international:
        yield (
            "The field is international enough to waive the rules on federations (1.4.3). "
            "One norm of an application must still meet them."
        )
    elif not host and not event.cycles and len(players) - unknown >= 20:
        yield f"The waiver for an international field (1.4.3) is not checked. {remedies.NAME_HOST}"
    if event.cycles:
        yield "This is a round robin: a norm is made only once all of the player's games are over."
    if waiting := open_games(tournament, max(0, event.last_round - 1)):
        yield f"{waiting} Only finished games are counted."
