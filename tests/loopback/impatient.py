"""A `BotProcess` target: the bot, giving up on Discord after a second and stuck after two."""


def main(arguments):
    from bot.chat.api import patience
    from bot.chat.posting import delivery
    from bot.cli import main

    patience.PATIENCE, delivery.STUCK_AFTER = 1, 2
    return main(arguments)
