"""A `BotProcess` target: the bot with its clock set to the first argument."""

import time
from functools import partialmethod

from bot import cli
from solitaire.service.context import Service


def main(arguments):
    true_time = time.time
    offset = float(arguments[0]) - true_time()
    time.time = lambda: true_time() + offset
    # Its default is the function that it found when it was imported.
    Service.__init__ = partialmethod(Service.__init__, clock=time.time)
    return cli.main(arguments[1:])
