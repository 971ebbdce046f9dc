"""A `BotProcess` target: the bot with its clock set to the first argument."""

import time


def main(arguments):
    true_time = time.time
    offset = float(arguments[0]) - true_time()
    time.time = lambda: true_time() + offset
    from bot.cli import main

    return main(arguments[1:])
