"""What a host means by a setting's value: without quotes and comments, and with variables."""

import re
from collections.abc import Mapping

from bot.host.errors import SettingsError

_QUOTES = "\"'“”„‘’‚«»`"
_INVISIBLE = str.maketrans("", "", "\0\ufeff\u200b\u200e\u200f\u2060")
# Up to the end of a PostgreSQL password, in which any character may stand for itself.
_LOGIN = re.compile(r"(?P<before>\W?postgres[\w+]*://(?:\$\{[^}]*\}|[^:/])*:)(?P<password>[^@]*)@")
_COMMENT = re.compile(r"(?:^|\s)\s*#(?!\S*[/\\]).*")  # but "bot #2/games.db" is a path
_VARIABLE = re.compile(r"\$\{(?P<name>\w+)(?::?-(?P<default>[^}]*))?\}")
_VARIABLE_IN_PATH = re.compile(
    rf"{_VARIABLE.pattern}|\$(?P<bare>[A-Za-z_]\w*)|%(?P<windows>[A-Za-z_]\w\w+)%"
)
_DEEPEST = 8


def visible(text: str) -> str:
    return text.translate(_INVISIBLE)


def unquote(value: str) -> str:
    """Without the curly quotes of a word processor, or the plain ones that Docker passes on."""
    value = visible(value).strip()
    if len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES:
        return value[1:-1].strip()
    return value


def without_comment(value: str) -> str:
    """Docker's --env-file and systemd's EnvironmentFile pass on the rest of a line."""
    value = value.strip()
    if quoted := re.fullmatch(r"""("[^"]*"|'[^']*')\s*(?:#.*)?""", value):
        return quoted[1]
    start = login.end() if (login := _LOGIN.match(value)) else 0
    return value[:start] + _COMMENT.sub("", value[start:])


def expanded(setting: str, value: str, variables: Mapping[str, str], depth: int = 0) -> str:
    """With each `${NAME}` replaced. One that is not set is an error, never an empty string."""

    def replace(match: re.Match[str]) -> str:
        parts = match.groupdict()
        name = parts["name"] or parts["bare"] or parts["windows"]
        # Windows has every name in capitals.
        found = variables.get(name) or variables.get(name.upper())
        if not found and parts["default"] is None:
            raise SettingsError(f"{setting} uses the variable {name}, which is not set")
        if depth == _DEEPEST:
            raise SettingsError(f"{setting} uses the variable {name}, which refers to itself")
        return expanded(setting, found or parts["default"], variables, depth + 1)

    if value.startswith("sqlite"):
        return _VARIABLE_IN_PATH.sub(replace, value)
    login = _LOGIN.match(value)
    if login and not _VARIABLE.fullmatch(login["password"]):
        before, after = login["before"], value[login.end() :]
        return (
            f"{_VARIABLE.sub(replace, before)}{login['password']}@{_VARIABLE.sub(replace, after)}"
        )
    return _VARIABLE.sub(replace, value)
