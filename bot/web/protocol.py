"""What the page may send. docs/table-protocol.md has both directions."""

import hashlib
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, model_validator

from solitaire.rules.moves import PILES, parse_move
from solitaire.rules.variants import SIMULTANEOUS_KEY, SOLO_VARIANTS
from solitaire.service.games import commands
from solitaire.service.games.model import Reaction
from solitaire.service.players.model import Back, Felt
from solitaire.solver.advice.dealer import DAILY_VARIANTS, Grade
from solitaire.solver.players.opponent import Level

Json = dict[str, Any]

RACES = ("klondike", SIMULTANEOUS_KEY)  # that the start page offers
MAX_MESSAGE_BYTES = 1024
MALFORMED, SIGNED_OUT, REPLACED, TOO_MANY = 4400, 4401, 4409, 4429


def digest_of(player_id: int, request_id: str) -> bytes:
    """Names a request for good. Nobody can choose it, or take another player's."""
    return hashlib.sha256(f"{player_id} {request_id}".encode()).digest()


def id_for(player_id: int, request_id: str) -> int:
    """Of the game, race or link that a request makes, so that a repeat makes no second one."""
    return int.from_bytes(digest_of(player_id, request_id)[:8]) >> 1


def _fits_the_store(game_id: str) -> str:
    if int(game_id) >= 2**63:
        raise ValueError("too large")
    return game_id


GameId = Annotated[str, Field(pattern="^[0-9]{1,19}$"), AfterValidator(_fits_the_store)]


class _Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Request(_Message):
    """One that gets a `done`."""

    id: str = Field(pattern="^[A-Za-z0-9_-]{1,40}$")


class Hello(_Message):
    type: Literal["hello"]
    session: str
    language: str = "en"  # of the words that the page has


class Ping(_Message):
    type: Literal["ping"]


class Lobby(_Message):
    type: Literal["lobby"]


class Open(Request):
    type: Literal["open"]
    game: GameId


class Sheet(Request):
    type: Literal["review", "replay", "share", "rules", "story"]
    game: GameId


class Record(Request):
    type: Literal["record"]


class Start(Request):
    type: Literal["start"]
    kind: Literal[
        "challenge",
        "call",
        "join",
        "solo",
        "daily",
        "computer",
        "lesson",
        "rematch",
        "accept",
        "race",
        "again",
        "practice",
    ]
    variant: str = ""
    level: Level = "hard"
    grade: Grade | Literal[""] = ""
    game: GameId = "0"
    player: GameId = "0"  # to challenge; 0 is anyone
    at: int = Field(default=0, ge=0, lt=2**31)

    @model_validator(mode="after")
    def _check_variant(self) -> "Start":
        known = {"solo": SOLO_VARIANTS, "daily": DAILY_VARIANTS, "race": RACES, "call": RACES}
        if self.variant not in known.get(self.kind, ("",)):
            raise ValueError("no such variant")
        return self


class Time(Request):
    type: Literal["time"]
    game: GameId
    runs: bool


class React(Request):
    type: Literal["react"]
    game: GameId
    reaction: Reaction


class Room(Request):
    type: Literal["room"]
    game: GameId
    act: Literal["start", "leave", "computer"]


class Entry(Request):
    type: Literal["tournament"]
    game: GameId
    act: Literal["join", "leave", "start", "standings"]


class Invite(Request):
    type: Literal["invite"]
    act: Literal["new", "withdraw"]
    invitation: GameId = "0"


class Forget(Request):
    """A guest deletes their data."""

    type: Literal["forget"]


class Command(Request):
    type: Literal["command"]
    game: GameId
    version: int = Field(ge=0, lt=2**31)
    name: str
    move: str = ""
    draws: int = Field(default=0, ge=0, le=500)
    target: str = "f"

    @model_validator(mode="after")
    def _check_names(self) -> "Command":
        if self.name not in (*commands.NAMED, "play", "stock") or self.target not in PILES:
            raise ValueError("no such command")
        return self

    def meaning(self) -> commands.Command:
        """Raises `RuleError` for a move that is none."""
        if self.name == "play":
            return commands.Play((parse_move(self.move),))
        if self.name == "stock":
            return commands.PlayFromStock(self.draws, PILES[self.target])
        return commands.NAMED[self.name]


class Choices(_Message):
    four_colour: bool = False
    high_contrast: bool = False
    light: bool = False
    autoplay: bool = True
    end_turn: Literal["always", "relaxed", "never"] = "always"
    streak_reminder: bool = False
    one_tap: bool | None = None
    listed: bool = False
    left_handed: bool = False
    figures: bool = True
    sound: bool = True
    vibration: bool = True
    notify: bool = False
    reactions: bool = True
    felt: Felt = "green"
    back: Back = "blue"


class Settings(Request):
    type: Literal["settings"]
    changes: Choices


Message = (
    Hello
    | Ping
    | Lobby
    | Open
    | Sheet
    | Record
    | Start
    | Time
    | React
    | Room
    | Entry
    | Invite
    | Forget
    | Command
    | Settings
)
MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])
