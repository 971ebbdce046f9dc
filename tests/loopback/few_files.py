"""The bot, under a limit on open files that it can't raise."""

import resource

from bot import cli


def main(args):
    resource.setrlimit(resource.RLIMIT_NOFILE, (400, 400))
    return cli.main(args)
