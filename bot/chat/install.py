"""The links that add the bot to a server, and the app to a player's own account."""

import discord

# Answers to commands and clicks need none. docs/hosting/permissions.md says what each is for.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    read_message_history=True,
    send_messages_in_threads=True,
    create_public_threads=True,
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def account_link(application_id: int) -> str:
    link = discord.utils.oauth_url(application_id, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


def own_link(client: discord.Client) -> str | None:
    """None if User Install was off in the Developer Portal when the bot logged in."""
    app = client.application
    return account_link(app.id) if app and app.user_integration_config else None
