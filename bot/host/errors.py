"""How a command fails."""

TOKEN_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Reset it on the Bot page of the Developer Portal, "
    "and put the new one in .env"
)


class CommandError(Exception):
    """One line for whoever ran the command, and an exit status."""

    status = 1


class SettingsError(CommandError):
    """It names the setting, and quotes no value that might be a secret."""

    status = 78  # EX_CONFIG. Starting again can't help, so the systemd unit does not.
