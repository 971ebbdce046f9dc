"""`proof`: how a host can tell that it is their own bot which answers at an address."""

import hmac

from aiohttp import web


def proof(token: str, challenge: str) -> str:
    """It takes the bot's token to give it, and it tells nothing of the token."""
    return hmac.new(token.encode(), f"table proof {challenge!a}".encode(), "sha256").hexdigest()


def add_proof(app: web.Application, token: str) -> None:
    async def answer(request: web.Request) -> web.Response:
        text = proof(token, request.match_info["challenge"])
        return web.Response(text=text, headers={"Cache-Control": "no-store"})

    # A post is answered only if it comes from the table's own origin.
    app.add_routes([web.get("/proof/{challenge}", answer), web.post("/proof/{challenge}", answer)])
