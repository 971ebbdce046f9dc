"""Reads a typed line such as `/play game:klondike`. The preview runs only picked commands."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

Json = Mapping[str, Any]

_YES_OR_NO = {"true": True, "false": False, "yes": True, "no": False}


class UnreadableError(Exception):
    """Its text says what to type instead."""


def read_command(line: str, commands: Sequence[Json], users: Mapping[str, int]) -> Json:
    """The fields of a `run_command` action. `commands` is the preview's catalogue."""
    name, rest = [*line.strip().removeprefix("/").split(maxsplit=1), "", ""][:2]
    command = next((one for one in commands if one["invocation"] == name.lower()), None)
    if command is None:
        raise UnreadableError("I have no such command. Type `/` to see them all, or send `/help`.")
    texts = _split(rest, command)
    values = {}
    for option in command["options"]:
        if text := texts.get(option["name"]):
            values[option["name"]] = _value(option, text, users)
        elif option["required"]:
            example = f"/{command['invocation']} {option['name']}:…"
            raise UnreadableError(f"Send it as `{example}`\n{option['description']}")
    return {
        "kind": "run_command",
        "command_id": command["commandId"],
        "path": command["path"],
        "schema_fingerprint": command["schemaFingerprint"],
        "options": values,
    }


def _split(rest: str, command: Json) -> dict[str, str]:
    """Text before any `name:` belongs to the first option, as in `/play klondike`."""
    names = [option["name"] for option in command["options"]]
    bare, *named = re.split(r"(?:^|\s)([A-Za-z_]+):", rest)
    pairs = zip(named[::2], named[1::2], strict=True)
    texts = {name.lower(): text.strip() for name, text in pairs}
    if rest and not names:
        raise UnreadableError(f"Send `/{command['invocation']}` with nothing after it.")
    if texts.keys() - names or (bare and names[0] in texts):
        listed = ", ".join(f"`{name}:`" for name in names)
        raise UnreadableError(f"The options of `/{command['invocation']}` are {listed}")
    return texts | {names[0]: bare.strip()} if bare else texts


def _value(option: Json, text: str, users: Mapping[str, int]) -> str | bool:
    if option["choices"]:
        for choice in option["choices"]:
            if text.lower() in (choice["name"].lower(), str(choice["value"]).lower()):
                return str(choice["value"])
        raise _not_one_of(option, [choice["name"] for choice in option["choices"]])
    if option["type"] == "boolean":
        if text.lower() not in _YES_OR_NO:
            raise _not_one_of(option, ["True", "False"])
        return _YES_OR_NO[text.lower()]
    if option["type"] == "user":
        for name, user_id in users.items():
            if text.removeprefix("@").lower() == name.lower():
                return str(user_id)
        raise _not_one_of(option, list(users))
    if option["type"] == "integer":
        return _whole_number(option, text)
    if option["type"] != "string":
        raise UnreadableError(f"To set `{option['name']}:`, type `/` and pick from the list.")
    if len(text) > (option["maxLength"] or len(text)):
        raise UnreadableError(f"`{option['name']}:` takes up to {option['maxLength']} characters.")
    return text


def _whole_number(option: Json, text: str) -> str:
    if not re.fullmatch(r"-?[0-9]{1,15}", text):
        raise UnreadableError(f"`{option['name']}:` takes a whole number.")
    number, least, most = int(text), option["minValue"], option["maxValue"]
    if least is not None and number < least:
        raise UnreadableError(f"`{option['name']}:` is at least {least}.")
    if most is not None and number > most:
        raise UnreadableError(f"`{option['name']}:` is at most {most}.")
    return str(number)


def _not_one_of(option: Json, allowed: Sequence[str]) -> UnreadableError:
    return UnreadableError(f"`{option['name']}:` takes one of these: {', '.join(allowed)}.")
