"""The configuration files of the generators in bbpPairings and JaVaFo: lines of Key=Value.

Also how their events are named and saved.
"""

import re
from fractions import Fraction
from typing import Any, NamedTuple

from upfloat.analysis.simulate.recipe import Recipe, rating_range, size_of
from upfloat.errors import InputError
from upfloat.formats.trf.scoring import XXS_FIELDS
from upfloat.messages import Message, Place, Remedy
from upfloat.model import Scoring, Tournament
from upfloat.model.checks import check_size
from upfloat.model.limits import HIGHEST_RATING
from upfloat.model.points import to_points

# Neither program draws any of these.
PLAIN = Recipe(
    unusual_results=0,
    unrated_games=0,
    full_point_byes=0,
    withdrawals=0,
    late_entries=0,
    acceleration="none",
    scoring=Scoring(),
    tiebreaks=(),
)

_PER_THOUSAND = {
    "QuickgameRate": "unrated_games",
    "ZPBRate": "zero_point_byes",
    "HPBRate": "half_point_byes",
    "FPBRate": "full_point_byes",
}
_ONE_PLAYER_IN = {"RetiredRate": "zero_point_byes", "HalfPointByeRate": "half_point_byes"}
_BBP_POINTS = {
    "PointsForWin": "win",
    "PointsForDraw": "draw",
    "PointsForLoss": "loss",
    "PointsForZPB": "zero_point_bye",
    "PointsForForfeitLoss": "forfeit_loss",
    "PointsForPAB": "pairing_allocated_bye",
}
_JAVAFO_POINTS = {f"{code}Points": field for code, field in XXS_FIELDS.items()}
_UNUSED = ("Groups", "Separator")
_ANY = 2**64
_WHOLE = {
    "PlayersNumber": (2, _ANY),
    "RoundsNumber": (1, _ANY),
    "HighestRating": (0, HIGHEST_RATING),
    "LowestRating": (0, HIGHEST_RATING),
    "ForfeitRate": (0, _ANY),
    "DrawPercentage": (0, 100),
    "RetiredRate": (2, _ANY),
    "HalfPointByeRate": (1, _ANY),
    "FirstSeed": (0, _ANY),
    **dict.fromkeys((*_PER_THOUSAND, *_UNUSED), (0, 1000)),
}
_ONLY_BBP = {"DrawPercentage", *_ONE_PLAYER_IN, *_BBP_POINTS}
_ONLY_JAVAFO = {"FirstSeed", *_UNUSED, *_PER_THOUSAND, *_JAVAFO_POINTS}
_KEYS = {key.lower(): key for key in (*_WHOLE, *_BBP_POINTS, *_JAVAFO_POINTS)}
_KEYS["halfpointbyterate"] = "HalfPointByeRate"  # as bbpPairings first spelt it


class Config(NamedTuple):
    """The recipe that a configuration file gives, with notes on what had no effect."""

    recipe: Recipe
    notes: tuple[str, ...]


def read_config(text: str, start: Recipe, *, as_javafo: bool, keep_seed: bool = False) -> Config:
    """Return the recipe `start` with what the file sets.

    Some keys differ in meaning between the two programs. `as_javafo` decides, unless the keys show
    whose file it is.
    """
    values = _values(text)
    if bool(_ONLY_BBP & values.keys()) != bool(_ONLY_JAVAFO & values.keys()):
        as_javafo = bool(_ONLY_JAVAFO & values.keys())
    recipe = start._replace(
        players=values.get("PlayersNumber"),
        rounds=values.get("RoundsNumber"),
        seed=start.seed if keep_seed else values.get("FirstSeed", start.seed),
        scoring=_scoring(values),
    )
    check_size(recipe.players or 0, recipe.rounds or 0)
    lowest, highest = values.get("LowestRating"), values.get("HighestRating")
    if not (ratings := rating_range(recipe.seed, lowest, highest)):
        raise InputError(
            Message(
                "rating-range-reversed",
                "LowestRating is {lowest}, above HighestRating, {highest}.",
                lowest=lowest,
                highest=highest,
                remedy=Remedy("Swap them."),
            )
        )
    rates = _rates(values, size_of(recipe)[1], as_javafo)
    notes = [
        Message("config-key-unused", "{key} has no effect in Upfloat.", key=key)
        for key in _UNUSED
        if key in values
    ]
    if not values:
        notes.append(
            Message(
                "config-empty",
                "The configuration has no settings, so all of them are chosen at random.",
            )
        )
    return Config(recipe._replace(ratings=ratings, **rates), tuple(notes))


def _values(text: str) -> dict[str, Any]:
    """Return the value of each key. A later line takes the place of an earlier one."""
    values, problems = {}, []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if (line := line.strip()) and not line.startswith(("#", "!")):
            word, *rest = re.split(r"[\s=:]+", line.partition("#")[0].strip(), maxsplit=1)
            try:
                key = _key(word)
                values[key] = _value(key, "".join(rest).strip("\"'"))
            except InputError as error:
                problems.append(error.message.at(Place(line=number)))
    if problems:
        raise InputError(*problems)
    return values


def _key(word: str) -> str:
    if word.lower() not in _KEYS:
        from difflib import get_close_matches

        nearest = get_close_matches(word.lower(), _KEYS, 1)
        remedy = (
            Remedy("Did you mean {key}?", key=_KEYS[nearest[0]])
            if nearest
            else Remedy("Write as PlayersNumber=40.")
        )
        raise InputError(
            Message("unknown-config-key", "There is no key {key!r}.", key=word[:40], remedy=remedy)
        )
    return _KEYS[word.lower()]


def _value(key: str, text: str) -> int | Fraction:
    if key not in _WHOLE:
        return to_points(text, key)
    least, most = _WHOLE[key]
    if text.isdecimal() and len(text) <= 20 and least <= int(text) <= most:
        return int(text)
    if most == _ANY:
        remedy = Remedy("Give a whole number of {least} or more.", least=least)
    else:
        remedy = Remedy("Give a whole number from {least} to {most}.", least=least, most=most)
    raise InputError(
        Message("bad-config-value", "{key} is {text!r}.", key=key, text=text[:40], remedy=remedy)
    )


def _rates(values: dict[str, Any], rounds: int, as_javafo: bool) -> dict[str, Any]:
    rates = {name: values[key] / 1000 for key, name in _PER_THOUSAND.items() if key in values}
    for key, name in _ONE_PLAYER_IN.items():
        if key in values:  # so that about one in N has such a bye at some time in the event
            rates[name] = min(1, 1 / ((values[key] - 0.5) * rounds))
    if "DrawPercentage" in values:
        rates["draws"] = values["DrawPercentage"] / 100
    if (rate := values.get("ForfeitRate")) is not None:
        if as_javafo and rate > 1000:
            raise InputError(
                Message(
                    "forfeit-rate-too-high",
                    "ForfeitRate is {rate} games in a thousand.",
                    rate=rate,
                    remedy=Remedy("Give at most 1000."),
                )
            )
        if not as_javafo and not rate:
            raise InputError(
                Message(
                    "forfeit-rate-zero",
                    "ForfeitRate is one game in 0.",
                    remedy=Remedy("For no forfeits, give a huge number."),
                )
            )
        rates["forfeits"] = rate / 1000 if as_javafo else 1 / rate
    return rates


def _scoring(values: dict[str, Any]) -> Scoring:
    """Return the points that the keys set.

    In bbpPairings the byes follow the win and the draw. In JaVaFo each value stands alone.
    """
    points = {field: values[key] for key, field in _BBP_POINTS.items() if key in values}
    if "forfeit_loss" in points:
        points.setdefault("zero_point_bye", points["forfeit_loss"])
    alone = {field: values[key] for key, field in _JAVAFO_POINTS.items() if key in values}
    return Scoring(**points).replace(**alone)


def as_test_event(event: Tournament, recipe: Recipe) -> Tournament:
    """Return the event with bbpPairings' names, since scripts read the seed from the first line."""
    players = [
        player if recipe.like else player._replace(name=f"Test{number:04} Player{number:04}")
        for number, player in enumerate(event.players, 1)
    ]
    return event.replace(name=f"AutoTest Tournament {recipe.seed}", players=players)


def trf_dialect(event: Tournament, as_javafo: bool) -> str:
    """Return the format of TRF that the caller's own checker can read.

    JaVaFo and bbpPairings 5 know only TRF16, and bbpPairings 6 refuses 162's points for absence.
    """
    scoring = event.scoring
    simple = Scoring(scoring.win, scoring.draw, scoring.loss)
    is_simple = scoring.replace(pairing_allocated_bye=scoring.win) == simple
    is_older = event.spec.is_superseded and not event.spec.for_teams
    return "trf16" if as_javafo or is_older or not is_simple else "trf"
