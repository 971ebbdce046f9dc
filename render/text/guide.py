"""Each game's rules, which are put together from its settings."""

from render.text.captions import game_name
from render.text.language import _, ngettext
from render.text.markup import bold
from solitaire.rules.variants import Variant
from solitaire.solver.advice.dealer import DAILY_VARIANTS


def rules_title(variant: Variant) -> list[str]:
    if variant.is_simultaneous:
        which = _("The game of `/race style:simultaneous`, for 2 to 6 players.")
    elif variant.is_match:
        which = _("The game of `/challenge`: against a friend, anyone here, or the computer.")
    elif variant.key == "double":
        which = _("The solo game of `/play` and `/daily`. `/challenge` starts the two-player one.")
    elif variant.key in DAILY_VARIANTS:
        which = _("A solo game: `/play` and `/daily` deal it.")
    else:
        which = _("A solo game: `/play` deals it.")
    return [f"## {game_name(variant)}", which]


def rules_alt(variant: Variant) -> str:
    text = _("An example layout of {game}, with its piles named and a move marked.")
    return text.format(game=game_name(variant))


def rules(variant: Variant) -> list[str]:
    if variant.is_simultaneous:
        lines = _simultaneous_rules()
    else:
        lines = _match_rules() if variant.is_match else _solo_rules(variant)
    return [*lines, bold(_("Tips")), *(f"- {tip}" for tip in _tips(variant))]


def _building() -> str:
    return _(
        "Home is the foundations: each builds up in one suit, from Ace to King. "
        "Columns build down in alternating colours."
    )


def goal_of_a_match() -> str:
    return _("Take turns building on shared Aces. Get more cards home than your rival.")


def _match_rules() -> list[str]:
    return [
        bold(goal_of_a_match()),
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


def _simultaneous_rules() -> list[str]:
    return [
        _(
            "Each player has a deck, seven columns, a stock and a waste. "
            "There are four foundations for each player, and all of them belong to everybody."
        ),
        _building() + " " + _("A run moves together, and only a King fills an empty column."),
        _(
            "There are no turns: move and **Draw** as fast as you like. Of two cards for one "
            "place, the first to arrive has it. There is no undo."
        ),
        _(
            "The first with all 52 cards home wins. If nobody can get any further, time runs out "
            "or all agree to count, places go by cards home. Whoever resigns is placed last."
        ),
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
    if variant.is_simultaneous:
        tips.append(_("Watch the foundations: a rival's card may open a place, but not for long."))
    elif variant.is_match:
        tips.append(
            _(
                "A card that you send home may let your opponent play the next. "
                "You can hold it back."
            )
        )
    return tips
