"""How far up a channel a message has scrolled. Only message ids are kept, and only in memory."""

from collections import deque

from cachetools import LRUCache

from solitaire.service.addresses import Address

BURIED_UNDER = 5
_CHANNELS = 5000


class Scroll:
    def __init__(self) -> None:
        self._latest: LRUCache[int, deque[int]] = LRUCache(_CHANNELS)

    def watch(self, channel_id: int) -> None:
        self._latest.setdefault(channel_id, deque(maxlen=2 * BURIED_UNDER))

    def posted(self, channel_id: int, message_id: int) -> None:
        if channel_id in self._latest:
            self._latest[channel_id].append(message_id)

    def deleted(self, channel_id: int, message_id: int) -> None:
        if message_id in self._latest.get(channel_id, ()):
            self._latest[channel_id].remove(message_id)

    def has_buried(self, address: Address) -> bool:
        channel_id, message_id = address.channel_id, address.message_id
        later = [one for one in self._latest.get(channel_id, ()) if one > (message_id or 0)]
        return len(later) >= BURIED_UNDER
