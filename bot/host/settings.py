"""The host's settings, from the environment and a `.env` file."""

import base64
import os
import re
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.host.envfile import EnvFileError, read_env_file, unquote

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
MAX_SHARDS = 65_536

_SQLITE = ("sqlite:///", "sqlite+aiosqlite:///")
_POSTGRES = ("postgresql://", "postgres://", "postgresql+asyncpg://")


class SettingsError(Exception):
    """One line that names the setting. It never quotes a value, which might be a secret."""


def _default_database() -> str:
    folder = user_data_path("solitaire-bot", appauthor=False)
    return f"sqlite:///{(folder / 'solitaire.sqlite3').as_posix()}"


class Settings(BaseSettings):
    """`.env.example` describes each field."""

    model_config = SettingsConfigDict(frozen=True, hide_input_in_errors=True)

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database, repr=False)
    shard_count: int | None = Field(default=None, ge=1, le=MAX_SHARDS)
    shard_ids: Annotated[tuple[int, ...] | None, NoDecode] = None
    solver_workers: int = Field(default=1, ge=1, le=61)  # the most that Windows allows a pool
    health_port: int | None = Field(default=None, ge=1, le=65_535)
    health_host: str = "127.0.0.1"
    log_level: str = "INFO"

    @property
    def application_id(self) -> int | None:
        """A token starts with the bot's id in base 64, so an invite link needs no network."""
        if self.discord_token is None:
            return None
        first = self.discord_token.get_secret_value().partition(".")[0]
        try:
            digits = base64.urlsafe_b64decode(first + "==")
        except ValueError:
            return None
        return int(digits) if re.fullmatch(rb"[0-9]{1,20}", digits) else None

    @model_validator(mode="before")
    @classmethod
    def _drop_empty(cls, values: dict[str, Any]) -> dict[str, Any]:
        tidy = {k: unquote(v) if isinstance(v, str) else v for k, v in values.items()}
        return {name: value for name, value in tidy.items() if value != ""}

    @field_validator("discord_token")
    @classmethod
    def _check_token(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret is None:
            return None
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
        if not url.startswith(_SQLITE + _POSTGRES) or url in _SQLITE:
            raise ValueError("must be sqlite:///PATH or postgresql://USER:PASSWORD@HOST/DATABASE")
        if re.search(r"[\x00-\x1f]", url):
            raise ValueError("has a line break or a backslash escape: write paths with /")
        if url.startswith(_POSTGRES):
            try:
                # Not `urlsplit` alone: the driver takes a password with any character but @.
                _ = urlsplit("//" + url.partition("://")[2].rpartition("@")[2]).port
            except ValueError:
                raise ValueError("has a host or port that can't be read") from None
        return url

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_shard_ids(cls, text: object) -> object:
        if not isinstance(text, str):
            return text
        ids: set[int] = set()
        for part in re.split(r"[,\s]+", re.sub(r"\s*[-–]\s*", "-", text).strip("[](), ")):
            span = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
            if not span or int(span[2] or span[1]) < int(span[1]):
                raise ValueError("must be a list such as 0,1 or a range such as 0-3")
            ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        return tuple(sorted(ids))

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
        if len(self.shard_ids) < self.shard_count and self.database_url.startswith(_SQLITE):
            raise ValueError(
                "SHARD_IDS leaves shards to other processes, "
                "so DATABASE_URL must be a PostgreSQL database that they share"
            )
        return self


def load_settings(env_file: Path | None = None) -> Settings:
    """The environment wins over the file, which by default is `$SOLITAIRE_ENV_FILE` or `.env`."""
    path = env_file or Path(os.environ.get("SOLITAIRE_ENV_FILE") or ".env")
    names = set(Settings.model_fields)
    try:
        values: dict[str, Any] = read_env_file(path, names)
    except EnvFileError as error:
        raise SettingsError(str(error)) from None
    for name, value in os.environ.items():
        if name.lower() in names and unquote(value):
            values[name.lower()] = value
    try:
        return Settings(**values)
    except ValidationError as error:
        raise SettingsError(_first_problem(error)) from None


def _first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    name = "".join(map(str, problem["loc"][:1])).upper()
    if problem["type"].startswith("int_"):
        return f"{name} must be a whole number"
    reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "must")
    return f"{name} {reason}".strip()
