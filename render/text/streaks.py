"""The reminder that a streak is about to end."""

from render.text.language import _, ngettext
from render.text.markup import Moment
from solitaire.service.dailies.calendar import starts_at
from solitaire.service.dailies.reminders import NOTICE, Reminder
from solitaire.service.instants import DAY, HOUR


def reminder(due: Reminder) -> str:
    text = ngettext(
        "🔥 Your solitaire streak of {count} day ends {when:R}. Win a daily to keep it.",
        "🔥 Your solitaire streak of {count} days ends {when:R}. Win a daily to keep it.",
        due.streak,
    )
    return text.format(count=due.streak, when=Moment(starts_at(due.day) + DAY))


def reminder_is_on() -> str:
    text = _(
        "On a day when your streak is about to end, I'll send you one direct message, "
        "{hours} hours before the deal changes. It arrives only if you allow direct messages "
        "from a server that we share."
    )
    return text.format(hours=NOTICE // HOUR)


def reminder_is_off() -> str:
    return _("I won't remind you of your streak. `/settings` turns that on again.")
