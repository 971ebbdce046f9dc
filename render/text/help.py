"""The hello, the help, and the questions behind their buttons."""

from render.text.language import _
from render.text.markup import small


def title() -> str:
    return "## " + _("Double Solitaire")


def hello() -> list[str]:
    return [
        _("Hello! I deal solitaire, to play alone or against each other."),
        _("**Challenge** starts a match for two, on shared foundations."),
        _("**Daily** is today's solo deal: the same for everyone, and it can be won."),
        _("**Race** has everybody here play at once."),
        small(_("Admins: **Set up** posts the daily every day. `/help` has the rest.")),
    ]


def overview(*, in_server: bool, has_table: bool) -> list[str]:
    """It has to fit a phone's screen, in longer languages too."""
    others = ["move", "draw", "undo", "hint", "resign", "review", "export", "stats"]
    others += [
        "settings",
        "privacy",
        *["leaderboard", "champions", "setup", "remove-results", "void-result"] * in_server,
    ]
    return [
        _("`/challenge` starts the game for two."),
        _("`/daily` is today's solo deal."),
        _("`/race` calls a race for all."),
        _("`/tournament` runs a game night.") if in_server else "",
        _("`/play` deals a solo game."),
        _("`/rules` explains each game."),
        _("`/board` brings yours back."),
        _("`/table` lets you drag cards.") if has_table else "",
        small(_("Also: {commands}").format(commands=" ".join(f"`/{name}`" for name in others))),
    ]


def moving(*, has_table: bool) -> list[str]:
    table = _("To drag the cards instead, tap **Table** or use `/table`. It is the same game.")
    return [
        "## " + _("How to move"),
        _(
            "Tap a move under the picture: `7♥ → 3` puts that card on column 3. "
            "The menu has all the others."
        ),
        _("**Next playable** draws until a card fits."),
        _("**All home** plays every card that can go home."),
        _(
            "To type, use **Type** or `/move`: `5 1` is column 5 to column 1, `w 3` is waste to "
            "column 3, `7h home`, `d` to draw, or a row: `51 w3 d`."
        ),
        table if has_table else "",
        _("`/settings` has pile buttons, a four-colour deck, high contrast and a text-only board."),
    ]


def whom_to_challenge() -> str:
    return _("Who do you want to play against?")


def about_the_lesson() -> str:
    return _("New to the game for two? Learn it in a minute.")


def set_up_question() -> list[str]:
    return [
        _("Shall I post the daily deals in this channel, every day at 00:00 UTC?"),
        small(_("`/setup` chooses another channel, hour or game, and this server's defaults.")),
    ]
