"""`/help` and `/rules`. The rules are put together from a game's settings."""

from bot.chat.pages.page import Page
from render.art.theme import Theme
from render.pictures.rules import draw_guide
from solitaire.rules.variants import Variant

HELP = """\
## Double Solitaire
**Start**
`/challenge` a friend, anyone, or me, to the two-player game.
`/daily` is one deal for everyone, and it can always be won.
`/play` deals a solo game. `/rules` explains each.
**Move**
Tap a move under the picture: `7♥ → 3` puts that card on column 3. The menu has all the others.
**Next playable** draws until a card fits. **All home** plays every card that can go home.
To type, use **Type** or `/move`: `5 1` is column 5 to column 1, `w 3` is waste to column 3, \
`7h home`, `d` to draw, or a row: `51 w3 d`.
`/draw`, `/undo`, `/hint` and `/resign` do what the buttons do.
**More**
`/board` brings your game back. `/export` downloads it.
`/stats` and `/leaderboard` show results.
`/settings` has pile buttons, a four-colour deck, high contrast and a text-only board.
`/privacy` shows, exports or deletes your data. `/setup` posts the daily in a channel."""

_BUILDING = (
    "Home is the foundations: each builds up in one suit, from Ace to King. "
    "Columns build down in alternating colours."
)
_MATCH = """\
Each player has a deck, seven columns, a stock and a waste. The eight foundations belong to both.
{building} A run moves together, and only a King fills an empty column.
The lower card on column 1 starts. On your turn make as many moves as you like; none is \
compulsory. **Draw** turns a stock card, which you may play next time, and ends your turn.
The first with all 52 cards home wins. If neither can get any further, or both only draw through \
their whole stock, the game is blocked and the one with more cards home wins.
A card that is home stays there. There is no undo once a card has turned or gone home."""
_TIPS = (
    "Turn hidden cards early.",
    "Of two moves, prefer the one that turns a card.",
)


def help_page() -> Page:
    return Page().text(HELP)


def rules_page(variant: Variant, theme: Theme | None) -> Page:
    page = Page().text(f"## {variant.name}")
    if theme is not None:
        alt = f"An example layout of {variant.name}, with its piles named and a move marked."
        page.picture("rules.png", draw_guide(variant, theme), alt)
    rules = _MATCH.format(building=_BUILDING) if variant.is_match else _solo_rules(variant)
    return page.text(rules, "**Tips**", *(f"- {tip}" for tip in _tips(variant)))


def _solo_rules(variant: Variant) -> str:
    if variant.deals_rows:
        stock = "**Deal** puts a card on every column. There is no redeal."
    else:
        in_words = {None: "as often as you like", 1: "once"}
        passes = in_words.get(variant.passes, f"{variant.passes} times in all")
        stock = f"**Draw** turns a card onto the waste. You may go through the stock {passes}."
    moving = (
        "Any face-up card moves with all that lies on it, in order or not."
        if variant.moves_groups
        else "A run in order, or its lower part, moves together."
    )
    gap = "Only a King fills" if variant.kings_only else "Any card fills"
    lines = [
        f"Bring all {variant.cards} cards home, from {len(variant.columns)} columns and the stock.",
        f"{_BUILDING} {moving} {gap} an empty column.",
        stock,
        "Once the stock is empty, you may lift one card or run to the reserve, to play later."
        * variant.has_reserve,
        "You may take a card back from home."
        if variant.take_back
        else "A card that is home stays.",
        "Cards that nothing can need go home by themselves (see `/settings`). "
        "Undo has no limit. Undos and hints are counted.",
    ]
    return "\n".join(filter(None, lines))


def _tips(variant: Variant) -> list[str]:
    tips = list(_TIPS) if max(variant.columns) > 1 else ["Build long runs before each deal."]
    if variant.kings_only:
        tips.append("Keep a King for a gap: an empty column is of no use without one.")
    else:
        tips.append("An empty column is room to sort in. Keep a King for it once you are done.")
    if variant.deals_rows:
        tips.append("Make every useful move before you deal: a row buries them all.")
    if variant.passes:
        tips.append("Passes run out, so take what you can from the waste each time through.")
    if variant.has_reserve:
        tips.append("Lift only what you will be able to put down again.")
    if variant.is_match:
        tips.append(
            "A card that you send home may let your opponent play the next. You can hold it back."
        )
    return tips
