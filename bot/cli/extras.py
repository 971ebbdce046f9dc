"""For `./run`: prints the extras that `solitaire-bot` needs for the same arguments."""

import sys
from collections.abc import Sequence

from bot.host.envfile import read_settings
from bot.host.errors import SettingsError


def extras_for(arguments: Sequence[str]) -> list[str]:
    if arguments and arguments[0] == "demo":
        return ["demo"]
    try:
        found = read_settings({"discord_token", "database_url"})
    except SettingsError:
        return []  # the command itself will say what is wrong
    needs = {
        "demo": not arguments and not found.get("discord_token"),
        "postgres": found.get("database_url", "").startswith("postgres"),
    }
    return [extra for extra, needed in needs.items() if needed]


if __name__ == "__main__":
    print(*extras_for(sys.argv[1:]))
