"""Generates the small programs on which two searches are compared."""

import random
from dataclasses import dataclass
from typing import Callable

from . import files, messages, silent
from .schedules import schedules

RELEASES = ["18", "20", "22", "26"]

ANY_LAG = ("--max-lag", "none")
SMALL_LAG = ("--max-lag", "2")
CALM = ("--calm-lag", "20")
VERY_CALM = ("--calm-lag", "1")

MOSTLY_ANY_LAG = [ANY_LAG] * 7 + [SMALL_LAG, CALM, VERY_CALM]
# In a run that is not calm, any socket may sit out any poll. The plain search then finishes few.
OFTEN_CALM = [ANY_LAG, ANY_LAG, CALM, CALM, VERY_CALM]
MOSTLY_CALM = [ANY_LAG, CALM, CALM, CALM, CALM, VERY_CALM]


@dataclass(frozen=True)
class Family:
    write: Callable[[random.Random, int], str]
    scopes: list[tuple[str, str]]


FAMILIES = {
    "schedules": Family(schedules, [ANY_LAG]),
    "values": Family(silent.values, MOSTLY_ANY_LAG),
    "accumulators": Family(silent.accumulators, MOSTLY_ANY_LAG),
    "timers": Family(silent.timers, MOSTLY_ANY_LAG),
    "promises": Family(silent.promises, MOSTLY_ANY_LAG),
    "files": Family(files.files, MOSTLY_ANY_LAG),
    "streams": Family(files.streams, MOSTLY_ANY_LAG),
    "ports": Family(messages.ports, MOSTLY_ANY_LAG),
    "net": Family(messages.net, OFTEN_CALM),
    "dgram": Family(messages.dgram, OFTEN_CALM),
    "http": Family(messages.http, MOSTLY_CALM),
}


@dataclass(frozen=True)
class Program:
    seed: str
    source: str
    release: str
    scope: tuple[str, str]  # The option of `loopcheck oracle` that says which outcomes to list


def generate(seed: str, extra: int = 0) -> Program:
    """`seed` is a family's name, a dot and any text. `extra` asks for about so many more callbacks
    than the plain search can follow."""
    family = FAMILIES[seed.partition(".")[0]]
    chance = random.Random(seed)
    release, scope = chance.choice(RELEASES), chance.choice(family.scopes)
    return Program(seed, family.write(chance, extra), release, scope)
