"""The sentences of the live table's page. It fills in the placeholders itself."""

from render.text.account import LOOKS, SETTINGS
from render.text.language import N_, _, ngettext, plural
from render.text.names import card_name, suit_name
from solitaire.rules.cards import DECK, SUIT_CODES

_SENTENCES = {
    "title": N_("Solitaire"),
    "greeting": N_("What will you play, {name}?"),
    "enter": N_("Sit down at the table"),
    "link_ready": N_("This link is yours alone, and signs you in once."),
    "signed_out": N_("You are not signed in. Type /table in Discord to get a new link."),
    "activity_failed": N_("Discord did not sign you in. Type /table to get a link instead."),
    "unreachable": N_("I can't reach the bot just now."),
    "stay": N_("Go on as I was signed in"),
    "try_again": N_("Try again"),
    "displaced": N_("You have too many tables open, so this one is resting."),
    "play_here": N_("Play here"),
    "connecting": N_("Connecting…"),
    "reconnecting": N_("Reconnecting… Your moves are kept."),
    "dealing": N_("Shuffling…"),
    "lobby": N_("All games"),
    "computer": N_("Play the computer"),
    "demo": N_("Demo"),
    "more": N_("More"),
    "settings": N_("Settings"),
    "looks": N_("Look"),
    "help": N_("How to play here"),
    "story": N_("Last moves"),
    "close": N_("Close"),
    "cancel": N_("Cancel"),
    "result": N_("Result"),
    "next_leg": N_("On to the next leg"),
    "leg_over": N_("The first leg is over"),
    "watching": N_("You are watching."),
    "your_turn": N_("Your turn"),
    "turn_of": N_("{name} is to play."),
    "ends_turn": N_("Ends turn"),
    "clock": N_("Time left for this turn"),
    "clock_forfeits": N_("Time left before the match is forfeited"),
    "table": N_("Card table. Arrow keys move, Enter picks up and puts down."),
    "controls": N_("Controls"),
    "column": N_("Column {number}"),
    "waste": N_("Waste"),
    "reserve": N_("Reserve"),
    "foundation": N_("Foundation of {suit}"),
    "owned": N_("{name}: {pile}"),
    "empty": N_("{pile}, empty"),
    "draw": N_("Draw"),
    "draw_and_end": N_("Draw and end your turn"),
    "turn_over": N_("Turn the waste over"),
    "fits": N_("{card}, your card fits here"),
    "picked": N_("Picked up {card}. It can go to: {places}."),
    "picked_only": N_("Picked up {card}."),
    "let_go": N_("Put back."),
    "moved_on": N_("The game had moved on, so that was not played."),
    "not_your_turn": N_("It is not your turn."),
    "help_drag": N_("Drag a card or a run, or tap it and then its place."),
    "help_home": N_("Double tap a card to send it home. Tap the stock to draw."),
    "help_long": N_("Tap a crowded column to spread it around that card."),
    "key_arrows": N_("Move between cards and piles"),
    "key_enter": N_("Pick up, and put down"),
    "key_digits": N_("Go to that column"),
    "key_home": N_("Send the card home"),
    "key_draw": N_("Draw"),
    "key_hint": N_("Hint"),
    "key_escape": N_("Let go"),
    "key_undo": N_("Undo, and redo"),
}
_COUNTED = {
    "stock": plural("Stock, {count} card", "Stock, {count} cards"),
    "covering": plural("{pile}, {count} card face down", "{pile}, {count} cards face down"),
    "under": plural("{card}, under {count} card", "{card}, under {count} cards"),
    "score": plural("{name}: {count} card home", "{name}: {count} cards home"),
    "total": plural("{count} in all", "{count} in all"),
}
# A number of each plural category, as the browser's Intl.PluralRules names them.
_CATEGORIES = {"one": 1, "other": 2}


def page_words() -> dict[str, object]:
    return {
        "language": "en",
        "sentences": {key: _(text) for key, text in _SENTENCES.items()},
        "counted": {
            key: {category: ngettext(*forms, number) for category, number in _CATEGORIES.items()}
            for key, forms in _COUNTED.items()
        },
        "cards": {card.code: card_name(card) for card in DECK},
        "suits": {code: suit_name(suit) for suit, code in enumerate(SUIT_CODES)},
        "looks": {key: _(LOOKS[key]) for key in ("four_colour", "high_contrast", "light")},
        "choices": {key: _choice(key) for key in ("autoplay", "end_turn")},
    }


def _choice(key: str) -> dict[str, object]:
    heading, labels = SETTINGS[key]
    return {"heading": _(heading), "labels": {value: _(text) for value, text in labels.items()}}
