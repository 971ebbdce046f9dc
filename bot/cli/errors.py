"""How a command fails."""

# EX_CONFIG. Starting again can't help, so the systemd unit does not.
BAD_SETTINGS = 78

TOKEN_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Reset it on the Bot page of the Developer Portal, "
    "and put the new one in .env"
)


class CommandError(Exception):
    """One line for whoever ran the command, and an exit status."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status
