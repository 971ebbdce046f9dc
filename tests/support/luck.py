"""Deals that are the same in each run of a test, so that none passes or fails by luck.

`python -m tests.support.luck ARGS` is `solitaire-bot ARGS` with such deals.
"""

import os
import sys
from importlib import import_module
from itertools import count
from random import Random

_DEALERS = (
    "solitaire.rules.deals",
    "solitaire.service.dailies.deals",
    "solitaire.service.races.computers",
    "solitaire.service.solo.dealing",
)
VARIABLE = "TEST_DEALS"


class _Secrets(Random):
    """What the dealers use of the module `secrets`."""

    token_bytes, randbits, randbelow = Random.randbytes, Random.getrandbits, Random.randrange
    children = count()

    def token_hex(self, size):
        return self.randbytes(size).hex()


def seed_deals(seed):
    os.environ[VARIABLE], _Secrets.children = seed, count()
    for name in _DEALERS:
        import_module(name).secrets = _Secrets(f"{seed} {name}")


def for_a_child():
    """Settings for a bot's process. Each has a seed of its own, or a restart would repeat deals."""
    seed = os.environ.get(VARIABLE)
    return {VARIABLE: f"{seed} {next(_Secrets.children)}"} if seed else {}


def as_a_child():
    if seed := os.environ.get(VARIABLE):
        seed_deals(seed)


if __name__ == "__main__":
    from bot.cli import main

    as_a_child()
    sys.exit(main())
