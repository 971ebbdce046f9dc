"""A post as it is stored. What it says is not: its feature draws it whenever it is due."""

from typing import NamedTuple

from solitaire.service.addresses import Address


class PostId(NamedTuple):
    kind: str  # tells chat what draws it
    owner: int  # such as a race's id
    part: str = ""  # if the owner has several of the kind


class Post(NamedTuple):
    id: PostId
    address: Address
    about: str = ""  # for its feature. Never a player's name or id: nothing would erase that
    owed: bool = True  # the channel has yet to get it, or its last state
    wanted: int = 0  # counts how often it was made due
    failures: int = 0  # in a row
    begun: str = ""  # the mark of a message that may have been sent unbeknown
