"""Dice. `random()` is the quickest source in both CPython and Numba, and `randint` is slow."""

from random import random, seed

from backend import compiled


@compiled
def reseed(number: int) -> None:
    """Numba has a generator of its own, which only compiled code can seed."""
    seed(number)


@compiled
def die(sides: int) -> int:
    return int(random() * sides) + 1


@compiled
def chance(per_cent: float) -> bool:
    return random() * 100 < per_cent


@compiled
def volley(shots: int, per_cent: float) -> int:
    hits = 0
    for _ in range(shots):
        if random() * 100 < per_cent:
            hits += 1
    return hits
