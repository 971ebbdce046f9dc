"""What a player can do."""

import json

from tests.support.seen import Seen, as_read


class Person:
    """Each action returns the last message that answered it."""

    def __init__(self, club, actor):
        self.club, self.actor, self.id, self.taps = club, actor, actor.id, 0

    def _answer(self, result, clicked=None):
        assert result.acknowledged
        self.taps += 1
        sent = [one for one in (result.response, *result.followups) if one]
        self.answers = [Seen(self.club, one.channel_id, one.id) for one in sent]
        return self.answers[-1] if self.answers else clicked

    async def slash(self, name, where=None, **options):
        options = {k: v.actor if isinstance(v, Person) else v for k, v in options.items()}
        return self._answer(await self.actor.slash(where or self.club.channel, name, **options))

    async def tap(self, message, label):
        return await self.use(message, message.button(label)["custom_id"])

    async def confirm(self, message, label):
        """Tap a button that asks first, and say yes. Returns the board as it is then."""
        game_id, is_private = message.game_id, message.private
        answer = await self.tap(await self.tap(message, label), label)
        if is_private or message.exists:
            return answer if is_private else message
        return next(one for one in self.club.messages()[::-1] if one.game_id == game_id)

    async def choose(self, message, label):
        found = message.menu_with(lambda one: label in as_read(one["label"]))
        assert found, f"no {label!r} among {[one['label'] for one in message.options]}"
        return await self.use(message, *found)

    async def use(self, message, custom_id, *values):
        if values and values != (None,):
            result = await self.actor.select(message.handle, list(values), custom_id=custom_id)
        else:
            result = await self.actor.click(message.handle, custom_id=custom_id)
        return self._answer(result, message)

    async def make(self, board, move):
        """Play a move by what is on the board, turning the menu's pages if need be."""
        for _ in range(30):
            if control := board.control_for(move):
                return await self.use(board, *control)
            await self.choose(board, "Next page")
        raise AssertionError(f"{move} can't be reached")

    async def type_in(self, board, text):
        box = await self.actor.click(board.handle, label="Type")
        return self._answer(await self.actor.submit_modal(box, {"moves": text}), board)

    async def suggestions(self, text=""):
        return await self.actor.autocomplete(self.club.channel, "move", "moves", text)

    async def prefer(self, *labels):
        page = await self.slash("settings")
        for label in labels:
            await self.choose(page, label)

    async def erase(self):
        question = await self.tap(await self.slash("privacy"), "Delete")
        return await self.tap(question, "Delete my data")

    async def export(self):
        (data,) = (await self.slash("export")).files.values()
        return json.loads(data)
