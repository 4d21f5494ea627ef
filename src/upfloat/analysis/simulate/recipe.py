"""What is asked of a random tournament, and the entry list that follows. The rest is drawn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from random import Random
from typing import Any, NamedTuple, TypeVar

from upfloat.analysis.chances import ODD_RESULTS, Chances, expectancy
from upfloat.analysis.simulate.teams import with_rosters
from upfloat.errors import InputError
from upfloat.model import ByeKind, Colour, Player, Result, Scoring, TeamRules, Tournament, checks
from upfloat.model.limits import HIGHEST_RATING
from upfloat.model.matches import games_a_match, rounds_as_games
from upfloat.model.system import DEFAULT_TEAM_SYSTEM, RoundRobinOptions, system_named
from upfloat.model.team import MATCH_POINTS
from upfloat.pairing.schedule import rounds_for, safe_rounds
from upfloat.ranking import descriptors

USUAL_RATINGS = range(1400, 2751)

# Each rate: its name in `Chances`, and the bounds between which it is drawn.
RATES = {
    "draws": ("draw", 0.1, 0.5),
    "forfeits": ("forfeit", 0.01, 0.1),
    "unusual_results": ("odd_result", 0.0, 0.01),
    "unrated_games": ("unrated_game", 0.0, 0.01),
    "half_point_byes": ("half_point_bye", 0.0, 0.04),
    "zero_point_byes": ("zero_point_bye", 0.0, 0.02),
    "full_point_byes": ("full_point_bye", 0.0, 0.004),
    "withdrawals": ("withdrawal", 0.0, 0.01),
    "late_entries": ("", 0.0, 0.05),
}
_OF_GAMES = ("draws", "forfeits", "unusual_results", "unrated_games")
_SWISS_ONLY = ("half_point_byes", "zero_point_byes", "full_point_byes", "late_entries")
_SCORINGS = (*[Scoring()] * 8, Scoring(pairing_allocated_bye="0.5"), Scoring(3, 1))
_ACCELERATIONS = (*["none"] * 7, "baku", "baku", "classic")
_TIEBREAKS = ("DE", "WIN", "WON", "BPG", "BWG", "PS", "SB", "SB/C1", "ARO", "TPR", "APRO")
_BUCHHOLZ = ("BH", "BH/C1", "BH/C2", "BH/M1", "FB", "AOB")
_OF_TEAMS = ("MPvGP", "EDE", "EMMSB", "EMGSB", "EGMSB", "EGGSB", "TBR", "BBE", "WIN")
_OF_TEAMS_IN_A_SWISS = ("BH:MP", "BH:GP", "BH:MP/C1", "EMGSB/C1", "SSSC")
_LONGEST_KNOCKOUT = 99  # it stops when the final is won

_Item = TypeVar("_Item")


class Recipe(NamedTuple):
    """The arguments of `simulate`. None is for what is to be drawn."""

    players: int | None = None
    rounds: int | None = None
    seed: int = 0
    system: str | None = None
    varied: bool = False
    like: Tournament | None = None
    ratings: Sequence[int] | None = None
    draws: float | None = None
    forfeits: float | None = None
    unusual_results: float | None = None
    unrated_games: float | None = None
    half_point_byes: float | None = None
    zero_point_byes: float | None = None
    full_point_byes: float | None = None
    withdrawals: float | None = None
    late_entries: float | None = None
    acceleration: str | None = None
    scoring: Scoring | None = None
    tiebreaks: Sequence[str] | None = None
    team_rules: TeamRules | None = None

    @property
    def is_ordinary(self) -> bool:
        """A size alone asks for the ordinary open, which benchmarks need to stay as it is."""
        plain = Recipe(
            self.players, self.rounds, self.seed, self.system, team_rules=self.team_rules
        )
        return None not in (self.players, self.rounds) and self == plain


def set_up(recipe: Recipe) -> tuple[Tournament, Chances, Random]:
    """The event before round 1, the chances of its rounds, and the lots to play it with."""
    checks.require(_problems(recipe))
    recipe = _with_model(recipe, recipe.like) if recipe.like else recipe
    if recipe.team_rules:
        recipe = recipe._replace(system=recipe.system or DEFAULT_TEAM_SYSTEM)
    elif system_named(recipe.system).for_teams:
        recipe = recipe._replace(team_rules=TeamRules())
    event, chances, rng = _set_up(recipe)
    if recipe.team_rules:
        checks.check_size(len(event.players) * (recipe.team_rules.boards + 1), 0)
        event = with_rosters(event, recipe.team_rules, rng)
    return event, chances, rng


def _set_up(recipe: Recipe) -> tuple[Tournament, Chances, Random]:
    """In a team event, its players are yet to become teams."""
    rng, is_swiss = Random(recipe.seed), system_named(recipe.system).is_swiss
    count, rounds = size_of(recipe)
    checks.check_size(count, rounds)
    if recipe.is_ordinary:
        chances = Chances() if is_swiss else Chances(half_point_bye=0, zero_point_bye=0)
        return _event(recipe, random_players(count, rng), rounds, rng), chances, rng
    rates = _rates(recipe, is_swiss, rng)
    late = rates.pop("")
    players = _with_late_entries(_entrants(recipe, count, rng), late, rounds, rng)
    event = _with_rules(_event(recipe, players, rounds, rng), recipe, rng)
    return event, Chances(white_advantage=0, by_table=True)._replace(**rates), rng


def size_of(recipe: Recipe) -> tuple[int, int]:
    """The players and the rounds. What is drawn leaves the pairings room not to run out."""
    rng, system = Random(f"size {recipe.seed}"), system_named(recipe.system)
    listed = None if isinstance(recipe.ratings, range) else recipe.ratings
    count, rounds = recipe.players or len(listed or ()), recipe.rounds
    if system.is_swiss:
        fewest = max(15, 3 * (rounds or 0))
        count = count or _one_of(range(fewest, fewest + 201), rng)
        most = min(15, max(count // 3, min(3, safe_rounds(count))))
        return count, rounds or _one_of(range(min(5, most), most + 1), rng)
    count = count or _one_of(range(4, 17), rng)
    if system.is_knockout:
        return count, rounds or _LONGEST_KNOCKOUT
    cycles = system.options_of(RoundRobinOptions).cycles
    return count, rounds or cycles * rounds_for(count).round_robin


def random_players(count: int, rng: Random, ratings: range = USUAL_RATINGS) -> list[Player]:
    """A field in rating order, thickest in the middle, whose ids are the pairing numbers."""
    last = len(ratings) - 1
    return _rated([ratings[int(last * (rng.random() + rng.random()) / 2)] for _ in range(count)])


def _rated(ratings: Sequence[int]) -> list[Player]:
    ranked = enumerate(sorted(ratings, reverse=True), 1)
    return [Player(number, f"Player {number}", rating or None) for number, rating in ranked]


def _one_of(items: Sequence[_Item], rng: Random) -> _Item:
    return items[int(rng.random() * len(items))]


def _event(recipe: Recipe, players: list[Player], rounds: int, rng: Random) -> Tournament:
    return Tournament(
        players,
        name=f"Simulated open, seed {recipe.seed}",
        total_rounds=rounds_as_games(recipe.system, rounds),
        system=recipe.system,
        initial_colour=Colour.WHITE if rng.random() < 0.5 else Colour.BLACK,
    )


def _rates(recipe: Recipe, is_swiss: bool, rng: Random) -> dict[str, Any]:
    rates = {}
    for name, (field, least, most) in RATES.items():
        given, drawn = getattr(recipe, name), least + (most - least) * rng.random()
        if not is_swiss and name in _SWISS_ONLY:
            if given and not recipe.like:
                raise InputError(f"A fixed schedule has no {_words(name)}. Leave them out.")
            given = 0.0
        rates[field] = drawn if given is None else given
    return rates


def _entrants(recipe: Recipe, count: int, rng: Random) -> list[Player]:
    listed = recipe.like.entrants.players if recipe.like else ()
    if recipe.ratings is None and count == len(listed):
        return [it._replace(first_round=1, last_round=None) for it in listed]
    if recipe.ratings is None:
        return random_players(count, rng, rating_range(recipe.seed))
    if isinstance(recipe.ratings, range):
        return random_players(count, rng, recipe.ratings)
    return _rated(recipe.ratings)


def rating_range(seed: int, lowest: int | None = None, highest: int | None = None) -> range:
    """An end that is not given is drawn, and kept on its side of the other."""
    rng = Random(f"ratings {seed}")
    low, high = _one_of(range(1400, 2301), rng), _one_of(range(2400, 2801), rng)
    if highest is None:
        highest = max(high, lowest or 0)
    return range(min(low, highest) if lowest is None else lowest, highest + 1)


def _with_late_entries(
    players: list[Player], chance: float, rounds: int, rng: Random
) -> list[Player]:
    """They join in the first half of the event. Two players always start."""
    starts, spare = range(2, min(rounds, rounds // 2 + 1) + 1), len(players) - 2
    for place, player in enumerate(players):
        if starts and spare and rng.random() < chance:
            players[place] = player._replace(first_round=_one_of(starts, rng))
            spare -= 1
    return players


def _with_rules(event: Tournament, recipe: Recipe, rng: Random) -> Tournament:
    system = system_named(recipe.system)
    scoring, method = _one_of(_SCORINGS, rng), _one_of(_ACCELERATIONS, rng)
    teams = recipe.team_rules
    scoring = recipe.scoring or (Scoring() if teams or recipe.acceleration == "baku" else scoring)
    paired_on = teams or scoring
    suits_baku = paired_on.win == 2 * paired_on.draw and not paired_on.loss  # C.04.7 1.1
    accelerates = system.accelerates and (not teams or teams.primary == MATCH_POINTS)  # C.04.7 1.4
    if not accelerates or (method == "baku" and not suits_baku):
        method = "none"
    method = recipe.acceleration or method
    pool = [*_TIEBREAKS, *(_BUCHHOLZ if system.is_swiss else ["KS"])]
    if teams:
        pool = [*_OF_TEAMS, *(_OF_TEAMS_IN_A_SWISS if system.is_swiss else ())]
    drawn = [pool.pop(int(rng.random() * len(pool))) for _ in range(_one_of(range(2, 6), rng))]
    if recipe.tiebreaks is not None:
        drawn = [descriptors.parse(text).text for text in descriptors.split(recipe.tiebreaks)]
    elif system.is_knockout:
        drawn = []
    acceleration = None if method == "none" else method
    return event.replace(scoring=scoring, acceleration=acceleration, tiebreaks=drawn)


def _with_model(recipe: Recipe, model: Tournament) -> Recipe:
    """What is not given is as in the model: its field, its rules, and how often things happen."""
    whole, model = model, model.entrants
    rated = [player.rating for player in model.players if player.rating]
    is_resized = rated and recipe.players not in (None, len(model.players))
    has_list = recipe.ratings is not None and not isinstance(recipe.ratings, range)
    games = model.total_rounds or model.rounds_paired
    found: dict[str, Any] = {
        "players": None if has_list else len(model.players),
        "ratings": range(min(rated), max(rated) + 1) if is_resized else None,
        "rounds": ceil(games / games_a_match(model.system)) or None,
        "system": model.system,
        "scoring": whole.scoring,
        "team_rules": whole.team_rules,
        "acceleration": model.acceleration or "none",
        "tiebreaks": [text for text in whole.tiebreaks if not descriptors.is_foreign(text)],
        **(_rates_in(model) if model.rounds_paired else {}),
    }
    if whole.team_rules:  # how games end is for the boards to tell
        of_games = _rates_in(whole) if any(held.games for held in whole.rounds) else {}
        found |= {name: of_games.get(name) for name in _OF_GAMES}
    unset = {name: value for name, value in found.items() if getattr(recipe, name) is None}
    return recipe._replace(**unset)


def _rates_in(model: Tournament) -> dict[str, float]:
    held, players = model.rounds[: model.rounds_paired], model.players
    games = [game for it in held for game in it.games]
    played = [game for game in games if not game.result.is_forfeit]
    results = Counter(game.result for game in played)
    byes = Counter(bye.kind for it in held for bye in it.byes)
    places = len(players) * len(held)
    for number in range(1, len(held) + 1):
        byes[ByeKind.ZERO_POINT] += sum(it.takes_part_in(number) for it in model.unlisted(number))
    rating = {it.id: it.rating or USUAL_RATINGS.start for it in players}
    always = Chances(draw=1, white_advantage=0, by_table=True)
    most_draws = sum(expectancy(rating[it.white] - rating[it.black], always)[1] for it in played)
    counted = {
        "draws": (results[Result.DRAW], most_draws),
        "forfeits": (len(games) - len(played), len(games)),
        "unusual_results": (sum(results[result] for result in ODD_RESULTS), len(played)),
        "unrated_games": (sum(not game.rated for game in played), len(played)),
        "half_point_byes": (byes[ByeKind.HALF_POINT], places),
        "zero_point_byes": (byes[ByeKind.ZERO_POINT], places),
        "full_point_byes": (byes[ByeKind.FULL_POINT], places),
        "withdrawals": (sum(it.last_round is not None for it in players), places),
        "late_entries": (sum(it.first_round > 1 for it in players), len(players)),
    }
    return {name: min(1.0, part / (whole or 1)) for name, (part, whole) in counted.items()}


def _words(name: str) -> str:
    return name.replace("_point", "-point").replace("_", " ")


def _problems(recipe: Recipe) -> Iterator[str]:
    for what, value, least in (
        ("number of players", 2 if recipe.players is None else recipe.players, 2),
        ("number of rounds", 1 if recipe.rounds is None else recipe.rounds, 1),
        ("seed", recipe.seed, 0),
    ):
        if type(value) is not int or value < least:
            yield f"The {what} is {value!r}. Give a whole number from {least}."
    for name in RATES:
        rate = getattr(recipe, name)
        if rate is not None and not (type(rate) in (int, float) and 0 <= rate <= 1):
            yield f"The chance of {_words(name)} is {rate!r}. Give a number from 0 to 1."
    if not isinstance(recipe.scoring, Scoring | None):
        yield f"The scoring is {recipe.scoring!r}. Give one such as Scoring(3, 1, 0)."
    if not isinstance(recipe.team_rules, TeamRules | None):
        yield f"The team rules are {recipe.team_rules!r}. Give some such as TeamRules(4)."
    model = recipe.like
    if model is not None and not (isinstance(model, Tournament) and model.entrants.players[1:]):
        yield "The model must be a tournament of at least two players."
    if (ratings := recipe.ratings) is None:
        return
    is_range = isinstance(ratings, range)
    ends = [*ratings[:1], *ratings[-1:]] if isinstance(ratings, range) else ratings
    if not isinstance(ends, list | tuple) or len(ends) < 2:
        yield "Give the ratings as a range from the lowest to the highest, or one for each player."
    elif not all(checks.is_whole(rating, 0, HIGHEST_RATING) for rating in ends):
        yield f"Each rating must be a whole number from 0 to {HIGHEST_RATING}."
    elif not is_range and recipe.players not in (None, len(ratings)):
        yield f"There are {len(ratings)} ratings for {recipe.players} players. Give one each."
