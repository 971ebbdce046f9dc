"""A page whose time moves only by `pause`: a busy machine can't part two taps, nor a quick one
join them."""

from tests.support.service import ANN

OWN_TIME = """window.time = 1e4;
    performance.now = () => time;
    Object.defineProperty(Event.prototype, 'timeStamp', { get: () => time });"""


async def sit(room, game, **options):
    table = await room.blank(**options)
    await table.page.add_init_script(OWN_TIME)
    await table.visit(await room.site.link(ANN, game))
    await table.settled()
    await pause(table)
    return table


async def pause(table, milliseconds=1000):
    await table.page.evaluate("by => { time += by }", milliseconds)
