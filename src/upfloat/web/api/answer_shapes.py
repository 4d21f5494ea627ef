"""The answers that `reports` gives as plain data, as the OpenAPI description tells them."""

from typing import Literal

from msgspec import UNSET, UnsetType

from upfloat.model.choices import (
    PrizeMethod,
    RanksOutcome,
    ReasonTopic,
    RoundOutcome,
    TiebreakEdition,
    VerdictKind,
)
from upfloat.web.api.tournament_shape import AnyId, Shape


class NamedJson(Shape):
    """A player, or in a team event a team. `number` is the pairing number."""

    id: AnyId
    number: int
    name: str


class ScoredJson(NamedJson, kw_only=True):
    """A player with their points. A team also has both of its scores."""

    rating: int | None
    points: float
    match_points: float | UnsetType = UNSET
    game_points: float | UnsetType = UNSET


class BoardJson(Shape):
    """Who plays whom on one board."""

    board: int
    white: ScoredJson
    black: ScoredJson


class NotPairedJson(ScoredJson, kw_only=True):
    """Somebody who has no game in the round, and why."""

    reason: str


class PairingJson(Shape):
    """The pairing of one round."""

    system: str
    round: int
    boards: list[BoardJson]
    bye: ScoredJson | None
    not_paired: list[NotPairedJson]
    notes: list[str]


class KeizerJson(Shape):
    """A Keizer score with the player's old and new value, each an exact fraction such as "52/3"."""

    score: str
    value_used: str
    value: str


class StandingJson(ScoredJson, kw_only=True):
    """One row of the standings. `values` are in the order of the tie-breaks."""

    rank: int | None
    values: list[float | None]
    keizer: KeizerJson | None = None
    games: int | None = None
    """The games played. It and `percentage` are given if the event's options ask for them."""
    percentage: float | None = None


class OpenGameJson(Shape):
    """A game that has no result yet. Its players are given by number."""

    round: int
    white: int
    black: int


class StandingsJson(Shape):
    """The standings after a round."""

    after: int
    edition: TiebreakEdition
    tiebreaks: list[str]
    provisional: bool
    open_games: list[OpenGameJson]
    standings: list[StandingJson]
    notes: list[str]


class ReasonJson(Shape):
    """One reason for a player's pairing. The other players in it are given by number."""

    about: ReasonTopic
    rule: str
    text: str
    players: list[int]


class PlayerReasonsJson(NamedJson):
    """A player, with the reasons for their pairing."""

    reasons: list[ReasonJson]


class GroupJson(Shape):
    """Players who were paired together, such as a bracket. They are given by number."""

    score: float | None
    moved_down: list[int]
    residents: list[int]
    pairs: list[tuple[int, int]]
    left_over: list[int]
    text: str


class _AboutRoundJson(Shape):
    system: str
    round: int
    altered: int
    notes: list[str]


class ExplanationJson(_AboutRoundJson):
    """Why a round is paired as it is."""

    groups: list[GroupJson]
    players: list[PlayerReasonsJson]


class VerdictJson(Shape):
    """How another pairing compares with that of the rules. Players are given by number."""

    kind: VerdictKind
    rule: str
    text: str
    players: list[int]
    score: float | None
    values: list[float | list[float]] | None
    pairs: list[tuple[int, int]]


class WhyNotJson(_AboutRoundJson):
    """Why a player does not have another opponent, the other colour or the bye."""

    player: NamedJson
    verdict: VerdictJson


class RoundCheckJson(Shape):
    """One round, compared with the rules. A board is two numbers, and a bye has a null."""

    round: int
    kind: RoundOutcome
    verdicts: list[VerdictJson]
    played: list[tuple[int, int | None]]
    expected: list[tuple[int, int | None]]
    no_pairing: str


class WrongRankJson(Shape):
    """A stated rank that the results do not allow. The player is given by number."""

    player: int
    stated: int
    best: int
    worst: int


class CheckJson(Shape):
    """Whether every round is the one that the rules give."""

    system: str
    agrees: bool
    rounds: list[RoundCheckJson]
    ranks: RanksOutcome
    wrong_ranks: list[WrongRankJson]
    notes: list[str]


class PrizeJson(Shape):
    """One announced prize. An overall prize has no category."""

    category: str | None
    place: int
    amount: float


class AwardJson(ScoredJson, kw_only=True):
    """What one player wins, and the prizes that it comes from."""

    rank: int
    title: str | None
    amount: float
    prizes: list[PrizeJson]
    shared_by: int


class WinnerJson(Shape):
    """A player or team, or a school or club, which has `members` and no number or id."""

    number: int | None
    name: str
    id: AnyId | None
    rank: int
    points: float
    members: list[NamedJson]


class TrophyJson(Shape):
    """A prize that cannot be split. One that depends on a tie has candidates, and no winner."""

    name: str
    place: int
    item: str
    status: Literal["awarded", "provisional", "tied", "unawarded"]
    winner: WinnerJson | None
    candidates: list[WinnerJson]


class PrizesJson(Shape):
    """The prize fund, shared out."""

    method: PrizeMethod
    after: int
    tiebreaks: list[str]
    edition: TiebreakEdition
    provisional: bool
    currency: str | None
    fund: float
    awards: list[AwardJson]
    unawarded: list[PrizeJson]
    trophies: list[TrophyJson]
    notes: list[str]


class DraftJson(PairingJson):
    """A round that is paired, but not yet published."""

    is_stale: bool


class StaleDraftJson(Shape):
    """A draft that has to be paired again."""

    round: int
    is_stale: bool


class EstimateJson(Shape):
    """A chance from 0 to 1, with its 95% interval."""

    chance: float
    low: float
    high: float


class OpponentJson(EstimateJson, kw_only=True):
    """The chance of meeting the player with this pairing number in the next round."""

    number: int
    with_white: float


class ProspectJson(NamedJson, kw_only=True):
    """One player's chances."""

    rating: int | None
    points: float
    first: EstimateJson
    top: EstimateJson
    bye: EstimateJson
    opponents: list[OpponentJson]


class ForeseenBoardJson(Shape):
    """A board of the next round that is `certain`, or else was seen in every run."""

    white: int
    black: int
    certain: bool


class ForecastJson(Shape):
    """Everybody's chances in the rest of an event, the favourite first."""

    top: int
    runs: int
    seed: int
    dead_ends: int
    open_games: list[OpenGameJson]
    round: int | None
    combinations: int | None
    boards: list[ForeseenBoardJson]
    tiebreaks: list[str]
    edition: TiebreakEdition
    notes: list[str]
    prospects: list[ProspectJson]
