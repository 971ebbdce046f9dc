"""A server's champion role, and the role that open challenges and races ping."""

from render.text.language import N_, _
from render.text.markup import bold, plain, role
from solitaire.service import limits
from solitaire.service.players.model import Player

_OBSTACLES = {
    "gone": N_("That role was deleted. `/setup` picks another."),
    "no permission": N_(
        "To hand out {role}, I need **Manage Roles**. "
        "Grant it to my role in Server Settings → Roles."
    ),
    "too high": N_("To hand out {role}, my own role must be above it in Server Settings → Roles."),
    "powerful": N_("I don't hand out {role}, because it has a moderator's permissions."),
    "built in": N_("{role} is no role that I could hand out. Make one for this purpose."),
    "above them": N_(
        "{role} grants permissions, so only someone who may give it themselves can choose it."
    ),
    "silent": N_("My pings notify nobody until the settings of {role} allow anyone to mention it."),
    "refused": N_(
        "Discord refused to change {role}. If this server requires two-factor authentication, "
        "my host's account needs it too."
    ),
}


def obstacle(name: str, role_id: int) -> str:
    return "⚠️ " + _(_OBSTACLES[name]).format(role=role(role_id))


def for_an_admin() -> str:
    return _("I can't change your roles until an admin has seen to this:")


def champion_role(role_id: int) -> str:
    return _("The newest champion of a month or a tournament gets {role}.").format(
        role=role(role_id)
    )


def ping_role(role_id: int) -> str:
    text = _("Open challenges and races ping {role}, at most once in {minutes} minutes.")
    return text.format(role=role(role_id), minutes=limits.ROLE_PING_PAUSE // 60)


def no_champion_role() -> str:
    return _("Champions get no role here.")


def no_ping_role() -> str:
    return _("Challenges and races ping no role here.")


def taken(role_id: int) -> str:
    text = _("You have {role}, so you hear of open challenges and races here.")
    return text.format(role=role(role_id))


def dropped(role_id: int) -> str:
    return _("You no longer have {role}, or get its pings.").format(role=role(role_id))


def challenge_news(player: Player) -> str:
    return _("{name} is looking for a match.").format(name=bold(plain(player.name)))


def race_news(player: Player) -> str:
    return _("{name} has called a race.").format(name=bold(plain(player.name)))
