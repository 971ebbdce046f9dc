"""One process of the bot, and the only place where its parts are put together."""
