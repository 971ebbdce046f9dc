"""Where the full-colour pictures are drawn: results, daily cards, calendars and rules.

In the worker they would hold up the boards, and a thread will do, as their time is spent outside
Python. It is one thread, so that one large picture is in memory at a time.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec

from bot.chat.pages.page import Page

P = ParamSpec("P")

_EASEL = ThreadPoolExecutor(1, "easel")


async def paint(make: Callable[P, Page], *args: P.args, **options: P.kwargs) -> Page:
    return await asyncio.get_running_loop().run_in_executor(_EASEL, partial(make, *args, **options))
