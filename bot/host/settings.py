"""The host's settings, from the environment and a `.env` file."""

import base64
import re
from collections.abc import Mapping
from typing import Annotated, Self

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)

from bot.host.envfile import named_file, read_settings
from bot.host.errors import SettingsError
from bot.host.store_path import SQLITE, check_new_store
from bot.host.table_address import page_address, table_address
from bot.host.values import unquote
from data.url import DatabaseError, address_of
from solitaire.service.addresses import Shards

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
MAX_SHARDS = 65_536

_POSTGRES = ("postgresql://", "postgres://")


def _default_database() -> str:
    folder = user_data_path("solitaire-bot", appauthor=False)
    return f"sqlite:///{(folder / 'solitaire.sqlite3').as_posix()}"


class Settings(BaseModel, frozen=True, extra="forbid", hide_input_in_errors=True):
    """`.env.example` describes each field."""

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database, repr=False)
    shard_count: int | None = Field(default=None, ge=1, le=MAX_SHARDS)
    shard_ids: tuple[int, ...] | None = None
    solver_workers: int = Field(default=1, ge=1, le=61)  # the most that Windows allows a pool
    table_url: Annotated[str, AfterValidator(table_address)] | None = None
    table_host: str = "127.0.0.1"
    table_port: int = Field(default=8080, ge=1, le=65_535)
    table_guests: bool = True
    discord_client_secret: SecretStr | None = None
    run_by: str | None = Field(default=None, max_length=300)
    privacy_url: Annotated[str, AfterValidator(page_address)] | None = None
    terms_url: Annotated[str, AfterValidator(page_address)] | None = None
    backup_days: int = Field(default=7, ge=3, le=365)
    health_port: int | None = Field(default=None, ge=1, le=65_535)
    health_host: str = "127.0.0.1"
    log_level: str = "INFO"

    def required_token(self) -> str:
        if self.discord_token is None:
            raise SettingsError(
                "DISCORD_TOKEN is not set. Run init, or put your bot's token in .env"
            )
        return self.discord_token.get_secret_value()

    @property
    def application_id(self) -> int | None:
        """A token starts with the bot's id in base 64, so an invite link needs no network."""
        if self.discord_token is None:
            return None
        first = self.required_token().partition(".")[0]
        try:
            digits = base64.urlsafe_b64decode(first + "==")
        except ValueError:
            return None
        return int(digits) if re.fullmatch(rb"[0-9]{1,20}", digits) else None

    @property
    def shards(self) -> Shards:
        """This process's share of the servers. One shard of one stands for all of them."""
        return Shards(self.shard_count or 1, self.shard_ids) if self.shard_ids else Shards()

    @field_validator("discord_token")
    @classmethod
    def _check_token(cls, secret: SecretStr) -> SecretStr:
        token = re.sub(r"(?i)^bot\s+", "", secret.get_secret_value())
        if not re.fullmatch(r"[!-~]+", token):
            raise ValueError(
                "has a space or a character that no token has: "
                "copy it again from the Bot page of the Developer Portal"
            )
        return SecretStr(token)

    @field_validator("database_url")
    @classmethod
    def _check_database(cls, url: str) -> str:
        if not url.startswith((SQLITE, *_POSTGRES)) or url == SQLITE:
            raise ValueError("must be sqlite:///PATH or postgresql://USER:PASSWORD@HOST/DATABASE")
        if re.search(r"[\x00-\x1f]", url):
            raise ValueError("has a line break or a backslash escape: write paths with /")
        if url.startswith(_POSTGRES):
            try:
                address_of(url)
            except DatabaseError as error:
                raise ValueError(str(error).removeprefix("DATABASE_URL ")) from None
        return url

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_shard_ids(cls, text: str) -> tuple[int, ...]:
        ids: set[int] = set()
        for part in re.split(r"[,\s]+", re.sub(r"\s*[-–]\s*", "-", text).strip("[](), ")):
            span = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
            if not span or int(span[2] or span[1]) < int(span[1]):
                raise ValueError("must be a list such as 0,1 or a range such as 0-3")
            ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        return tuple(sorted(ids))

    @field_validator("table_host", "health_host")
    @classmethod
    def _check_host(cls, host: str) -> str:
        bare = host.removeprefix("[").removesuffix("]")
        if not re.fullmatch(r"(?a)[\w-]{1,63}(\.[\w-]{1,63})*\.?|\w*:\w*:[\w:.%]*", bare):
            raise ValueError("must be an address such as 127.0.0.1, with no http:// and no port")
        return bare

    @field_validator("log_level")
    @classmethod
    def _check_log_level(cls, level: str) -> str:
        if level.upper() not in LOG_LEVELS:
            raise ValueError(f"must be one of {', '.join(LOG_LEVELS)}")
        return level.upper()

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if not self.shard_ids:
            return self
        if self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes")
        if max(self.shard_ids) >= self.shard_count:
            raise ValueError(f"SHARD_IDS must be below SHARD_COUNT, which is {self.shard_count}")
        if len(self.shard_ids) < self.shard_count and self.database_url.startswith(SQLITE):
            raise ValueError(
                "SHARD_IDS leaves shards to other processes, "
                "so DATABASE_URL must be a PostgreSQL database that they share"
            )
        return self

    @model_validator(mode="after")
    def _check_table(self) -> Self:
        if self.table_url is None:
            return self
        if self.table_port == self.health_port:
            raise ValueError(
                f"TABLE_PORT and HEALTH_PORT are both {self.table_port}: give each its own"
            )
        secret = self.discord_client_secret
        # A token has dots, the application's id only digits, and its public key 64 hex digits.
        shape = r"(?a)(?![0-9]+$|[0-9a-f]{64}$)[\w-]+"
        if secret and not re.fullmatch(shape, secret.get_secret_value()):
            raise ValueError(
                "DISCORD_CLIENT_SECRET does not look like a client secret. Copy it from the OAuth2 "
                "page of the Developer Portal: it is not the token, the id or the public key"
            )
        return self


def load_settings() -> Settings:
    """The environment wins over the file, which is `$SOLITAIRE_ENV_FILE` or `.env`."""
    values = read_settings(Settings.model_fields)
    settings = settings_of(values)
    if values.get("database_url"):
        check_new_store(settings.database_url, named_file())
    return settings


def settings_of(values: Mapping[str, str]) -> Settings:
    """Of these values alone. An empty one counts as not set."""
    given = {name: tidy for name, value in values.items() if (tidy := unquote(value))}
    try:
        return Settings.model_validate(given)
    except ValidationError as error:
        raise SettingsError(_first_problem(error)) from None


def _first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    name = "".join(map(str, problem["loc"][:1])).upper()
    if problem["type"].startswith("int_"):
        return f"{name} must be a whole number"
    if problem["type"] == "bool_parsing":
        return f"{name} must be on or off"
    if problem["type"] == "string_too_long":
        return f"{name} must have at most {problem['ctx']['max_length']} characters"
    reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "must")
    return f"{name} {reason}".strip()
