"""A Discord on 127.0.0.1 that drives a bot as a real process.

    async with LoopbackDiscord() as discord, BotProcess(discord, tmp_path) as bot:
        ann, channel = discord.user("Ann"), discord.channel()
        board = (await discord.slash(ann, channel, "play", game="double")).message
        await discord.click(ann, board, board.button("Draw"))
        await bot.kill()

Start with `server` and `process`. This file imports nothing, because the bot's worker processes
import it too and their memory is measured.
"""
