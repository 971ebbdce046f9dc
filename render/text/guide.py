"""The help, and each game's rules, which are put together from its settings."""

from render.text.captions import game_name
from render.text.language import _, ngettext
from render.text.markup import bold
from solitaire.rules.variants import Variant


def help_text(*, has_table: bool) -> str:
    playing = _("""\
## Double Solitaire
**Start**
`/challenge` a friend, anyone, or me, to two-player Double Solitaire.
`/daily` is one deal for everyone, and it can always be won.
`/play` deals solo Double Solitaire or a relative. `/rules` explains each.
**Move**
Tap a move under the picture: `7♥ → 3` puts that card on column 3. The menu has all the others.
**Next playable** draws until a card fits. **All home** plays every card that can go home.
To type, use **Type** or `/move`: `5 1` is column 5 to column 1, `w 3` is waste to column 3, \
`7h home`, `d` to draw, or a row: `51 w3 d`.
`/draw`, `/undo`, `/hint` and `/resign` do what the buttons do.""")
    table = _("To drag the cards instead, tap **Table** or use `/table`. It is the same game.")
    more = _("""\
**More**
`/board` brings your game back. `/export` downloads it.
`/stats` and `/leaderboard` show results.
`/settings` has pile buttons, a four-colour deck, high contrast and a text-only board.
`/privacy` shows, exports or deletes your data.
For admins: `/setup` posts the daily and sets defaults, and `/remove-results` clears a player's.""")
    return "\n".join([playing, *[table] * has_table, more])


def rules_title(variant: Variant) -> list[str]:
    if variant.is_match:
        which = _(
            "The game of `/challenge`. `/play` and `/daily` deal a solo game of the same name."
        )
    elif variant.key == "double":
        which = _("The solo game of `/play` and `/daily`. `/challenge` starts the two-player one.")
    else:
        which = _("A solo game: `/play` deals it.")
    return [f"## {game_name(variant)}", which]


def rules_alt(variant: Variant) -> str:
    text = _("An example layout of {game}, with its piles named and a move marked.")
    return text.format(game=game_name(variant))


def rules(variant: Variant) -> list[str]:
    lines = _match_rules() if variant.is_match else _solo_rules(variant)
    return [*lines, bold(_("Tips")), *(f"- {tip}" for tip in _tips(variant))]


def _building() -> str:
    return _(
        "Home is the foundations: each builds up in one suit, from Ace to King. "
        "Columns build down in alternating colours."
    )


def _match_rules() -> list[str]:
    return [
        _(
            "Each player has a deck, seven columns, a stock and a waste. "
            "The eight foundations belong to both."
        ),
        _building() + " " + _("A run moves together, and only a King fills an empty column."),
        _(
            "The lower card on column 1 starts. On your turn make as many moves as you like; "
            "none is compulsory. **Draw** turns a stock card, which you may play next time, "
            "and ends your turn."
        ),
        _(
            "The first with all 52 cards home wins. If neither can get any further, the game is "
            "blocked. If both only draw through their whole stock, it is a stall. Either way, "
            "the one with more cards home wins."
        ),
        _("A card that is home stays there. There is no undo once a card has turned or gone home."),
    ]


def _solo_rules(variant: Variant) -> list[str]:
    aim = _("Bring all {cards} cards home, from {columns} columns and the stock.")
    moving = (
        _("Any face-up card moves with all that lies on it, in order or not.")
        if variant.moves_groups
        else _("A run in order, or its lower part, moves together.")
    )
    gap = (
        _("Only a King fills an empty column.")
        if variant.kings_only
        else _("Any card fills an empty column.")
    )
    reserve = _(
        "Once the stock is empty, you may lift one card or run to the reserve, to play later."
    )
    return [
        aim.format(cards=variant.cards, columns=len(variant.columns)),
        f"{_building()} {moving} {gap}",
        _stock_rule(variant),
        *[reserve] * variant.has_reserve,
        _("You may take a card back from home.")
        if variant.take_back
        else _("A card that is home stays."),
        _(
            "Cards that nothing can need go home by themselves (see `/settings`). "
            "Undo has no limit. Undos and hints are counted."
        ),
    ]


def _stock_rule(variant: Variant) -> str:
    if variant.deals_rows:
        return _("**Deal** puts a card on every column. There is no redeal.")
    if variant.passes is None:
        passes = _("You may go through the stock as often as you like.")
    else:
        passes = ngettext(
            "You may go through the stock once.",
            "You may go through the stock {count} times in all.",
            variant.passes,
        )
    return _("**Draw** turns a card onto the waste.") + " " + passes.format(count=variant.passes)


def _tips(variant: Variant) -> list[str]:
    if max(variant.columns) > 1:
        tips = [_("Turn hidden cards early."), _("Of two moves, prefer the one that turns a card.")]
    else:
        tips = [_("Build long runs before each deal.")]
    if variant.kings_only:
        tips.append(_("Keep a King for a gap: an empty column is of no use without one."))
    else:
        tips.append(_("An empty column is room to sort in. Keep a King for it once you are done."))
    if variant.deals_rows:
        tips.append(_("Make every useful move before you deal: a row buries them all."))
    if variant.passes:
        tips.append(_("Passes run out, so take what you can from the waste each time through."))
    if variant.has_reserve:
        tips.append(_("Lift only what you will be able to put down again."))
    if variant.is_match:
        tips.append(
            _(
                "A card that you send home may let your opponent play the next. "
                "You can hold it back."
            )
        )
    return tips
