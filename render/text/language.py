"""The gettext calls that every word for a player goes through. There is only English so far.

Call them when the text is needed, never at import. `N_` and `plural` mark one for later.
"""

from gettext import NullTranslations

_catalogue = NullTranslations()


def _(text: str) -> str:
    return _catalogue.gettext(text)


def ngettext(one: str, many: str, number: int) -> str:
    return _catalogue.ngettext(one, many, number)


def N_(text: str) -> str:
    return text


def plural(one: str, many: str) -> tuple[str, str]:
    return one, many
