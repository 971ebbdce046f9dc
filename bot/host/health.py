"""`/health` and `/metrics`, for a monitor."""

import asyncio

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.host.bot import Bot
from bot.host.workers import Workers


def health_app(bot: Bot, workers: Workers) -> web.Application:
    async def health(_request: web.Request) -> web.Response:
        """A shard is up if it is connected and its heartbeat has lately reached the database."""
        shards = bot.client.shard_ids or range(bot.uptime.total)
        up = sorted(set(shards) & set(bot.uptime.steady.ids))
        down = [shard for shard in shards if shard not in up]
        stuck = ["workers"] * workers.quick.is_stuck + ["delivery"] * bot.delivery.is_stuck
        report = {"ok": not (down or stuck), "shards_up": up, "shards_down": down, "stuck": stuck}
        return web.json_response(report, status=200 if report["ok"] else 503)

    async def metrics(_request: web.Request) -> web.Response:
        body = await asyncio.to_thread(generate_latest, bot.metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    return app
