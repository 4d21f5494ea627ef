"""The harnesses work without atheris, and each stated limit that is cheap to try holds."""

from random import Random

import pytest

from fuzz import oracle
from fuzz.edges import LIMITS
from fuzz.mutation import Mutator
from fuzz.targets import TARGETS, is_accepted
from upfloat import InputError, from_dict


@pytest.mark.parametrize("name", TARGETS)
def test_the_seeds_are_accepted_and_their_mutants_read_or_refused(name):
    target, rng = TARGETS[name], Random(name)
    seeds = target.seeds()
    for seed in seeds:
        target.check(seed.encode())
    mutator = Mutator(seeds)
    mutants = (mutator.mutate(rng.choice(seeds).encode(), rng) for _ in range(60))
    assert {is_accepted(target, mutant) for mutant in mutants} == {True, False}


def test_the_oracle_notices_a_loss(monkeypatch):
    write = oracle.dumps
    monkeypatch.setattr(oracle, "dumps", lambda event, form: write(event.replace(name=""), form))
    with pytest.raises(AssertionError, match="trf changes name"):
        oracle.require_round_trip(from_dict({"name": "Lost", "players": ["Ann"]}))


@pytest.mark.parametrize("name", [name for name, limit in LIMITS.items() if not limit.is_heavy])
def test_a_limit_is_where_it_is_stated(name):
    most, job, *_how = LIMITS[name]
    assert job(most)() is not None
    past = job(most + 1)
    with pytest.raises(InputError, match=f"{most}|{most:,}|three decimals"):
        past()
