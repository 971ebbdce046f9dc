"""The sentences of the live table's page. It fills in the placeholders itself."""

from typing import get_args

from render.text.account import LOOKS, SETTINGS
from render.text.captions import grade_choices
from render.text.language import ENGLISH, N_, _, current, ngettext, plural
from render.text.names import card_name
from solitaire.rules.cards import DECK, SUIT_CODES
from solitaire.service.players.model import Back, Felt

_SENTENCES = {
    "title": N_("Solitaire"),
    "greeting": N_("What will you play, {name}?"),
    "enter": N_("Sit down at the table"),
    "link_ready": N_("This link is yours alone, and signs you in once."),
    "signed_out": N_("You are not signed in. Type /table in Discord to get a new link."),
    "paste_link": N_("Then hold the link's button, copy the link, and paste it here."),
    "no_link": N_("That is not a link to the table."),
    "invite": N_("Invite a friend"),
    "copy_link": N_("Copy the link"),
    "withdraw": N_("Withdraw"),
    "your_name": N_("Your name"),
    "guest_gone": N_(
        "Your visit as a guest has ended. To play again, ask your friend for a new link."
    ),
    "sign_out": N_("Sign out"),
    "privacy": N_("Privacy"),
    "terms": N_("Terms"),
    "activity_refused": N_("Discord did not sign you in ({reason}). Type /table for a link."),
    "activity_silent": N_("Discord does not answer. Try again, or type /table for a link."),
    "activity_unreachable": N_("I can't reach the bot. Try again, or type /table for a link."),
    # Translators: Under the player's name in Discord, while they are on the start page.
    "choosing": N_("Choosing a game"),
    "invite_here": N_("Invite to this Activity"),
    "come_play": N_("Play Double Solitaire with me!"),
    "share_in_discord": N_("Share in Discord"),
    "no_dialog": N_("Discord did not open its dialog."),
    "unreachable": N_("I can't reach the bot just now."),
    "stay": N_("Go on as I was signed in"),
    "try_again": N_("Try again"),
    "displaced": N_("You have too many tables open, so this one is resting."),
    "play_here": N_("Play here"),
    "connecting": N_("Connecting…"),
    "reconnecting": N_("Reconnecting… Your moves are kept."),
    "dealing": N_("Shuffling…"),
    "lobby": N_("All games"),
    # Translators: A small button: go to that challenge, match or race.
    "go_there": N_("Go there"),
    "record": N_("Your record"),
    "not_now": N_("Not now"),
    "computer": N_("Play the computer"),
    "demo": N_("Demo"),
    # Translators: A small button: about 6 letters.
    "more": N_("More"),
    "settings": N_("Settings"),
    # Translators: A heading: how the cards look.
    "looks": N_("Look"),
    # Translators: A heading in the settings: how cards are moved.
    "playing": N_("Playing at the table"),
    "one_tap": N_("One tap plays the obvious move"),
    "left_handed": N_("Left-handed: stock on the left"),
    "figures": N_("Show time and moves"),
    # Translators: A heading in the settings.
    "signals": N_("Sound and alerts"),
    "sound": N_("Sound"),
    "react": N_("Say something"),
    "reactions": N_("Show other players' reactions"),
    "mute_reactions": N_("Mute reactions"),
    "standings": N_("Standings"),
    "sound_on": N_("Sound is on."),
    "sound_off": N_("Sound is off."),
    "vibration": N_("Vibration"),
    "notify": N_("Notify me of my turn while this page is hidden"),
    "notify_refused": N_("Your browser does not allow that. Allow notifications for this site."),
    # Translators: Two short lines, beside Yes and No.
    "offer_one_tap": N_("Play obvious moves with one tap?"),
    "yes": N_("Yes"),
    "no": N_("No"),
    "in_settings": N_("You can change that in Settings, under More."),
    "challenged": N_("You are challenged"),
    "help": N_("How to play here"),
    # Translators: A menu entry: cards of the stock that can be played.
    "from_stock": N_("Play from the stock"),
    "new_by_grade": N_("New deal by difficulty"),
    "time": N_("Time taken"),
    "story": N_("Last moves"),
    "rules": N_("Rules"),
    # Translators: While the turns of a match pass quickly.
    "riffle": N_("Nobody plays a card, so the draws go by quickly."),
    "close": N_("Close"),
    "cancel": N_("Cancel"),
    "result": N_("Result"),
    # Translators: A button and a title: going through a finished game. About 8 letters.
    "review": N_("Review"),
    "replay": N_("Replay"),
    "the_deal": N_("The cards as they were dealt"),
    # Translators: A small button: one move back in a replay. About 8 letters.
    "step_back": N_("Previous"),
    # Translators: A small button: one move on in a replay. About 8 letters.
    "step_on": N_("Next"),
    "share": N_("Share"),
    "working": N_("Working on it"),
    "copy": N_("Copy the text"),
    "copied": N_("Copied"),
    "copy_yourself": N_("The text is selected: copy it from there"),
    "next_leg": N_("On to the next leg"),
    "leg_over": N_("The first leg is over"),
    "watching": N_("You are watching."),
    "your_turn": N_("Your turn"),
    "turn_of": N_("{name} is to play."),
    # Translators: On the stock in a match. About 10 letters.
    "ends_turn": N_("Ends turn"),
    "clock": N_("Time left for this turn"),
    "clock_forfeits": N_("Time left before the match is forfeited"),
    "clock_race": N_("Time left in the race"),
    "get_ready": N_("Get ready"),
    # Translators: A race starts.
    "go": N_("Go!"),
    "plot": N_("Each racer's cards home over time"),
    "table": N_("Card table. Arrow keys move, Enter picks up and puts down."),
    "controls": N_("Controls"),
    "column": N_("Column {number}"),
    "waste": N_("Waste"),
    "reserve": N_("Reserve"),
    "owned": N_("{name}: {pile}"),
    # Translators: For a screen reader, of any pile: "no cards" avoids a gender.
    "empty": N_("{pile}, empty"),
    "draw": N_("Draw"),
    "draw_and_end": N_("Draw and end your turn"),
    "turn_over": N_("Turn the waste over"),
    "fits": N_("{card}, your card fits here"),
    "picked": N_("Picked up {card}. It can go to: {places}."),
    "picked_only": N_("Picked up {card}."),
    # Translators: The card was put back where it was.
    "let_go": N_("Put back."),
    "moved_on": N_("The game had moved on, so that was not played."),
    "moves_dropped": N_("The game had moved on, so your last moves were not played."),
    "no_move": N_("That move is not possible."),
    "offline": N_("There is no connection, so that was not done."),
    "too_slow": N_("The bot was slow to answer, so your further taps were dropped."),
    "not_your_turn": N_("It is not your turn."),
    "help_drag": N_("Drag a card or a run, or tap it and then its place."),
    "help_one_tap": N_("Tap a card to play it. If it has a choice, tap its place too."),
    "help_home": N_("Double tap a card to send it home. Tap the stock to draw."),
    "help_long": N_("Tap a crowded column to spread it around that card."),
    # Translators: Keys, as a keyboard names them.
    "keys_enter": N_("Enter, Space"),
    "keys_escape": N_("Esc"),
    "keys_undo": N_("Ctrl+Z, Ctrl+Y"),
    "key_arrows": N_("Move between cards and piles"),
    "key_enter": N_("Pick up, and put down"),
    "key_digits": N_("Go to that column"),
    "key_home": N_("Send the card home"),
    "key_draw": N_("Draw"),
    "key_hint": N_("Hint"),
    # Translators: What the Escape key does to a card that was picked up.
    "key_escape": N_("Let go"),
    "key_sound": N_("Sound on or off"),
    "key_undo": N_("Undo, and redo"),
}
_COUNTED = {
    "stock": plural("Stock, {count} card", "Stock, {count} cards"),
    "covering": plural("{pile}, {count} card face down", "{pile}, {count} cards face down"),
    "under": plural("{card}, under {count} card", "{card}, under {count} cards"),
    "score": plural("{name}: {count} card home", "{name}: {count} cards home"),
    "moves": plural("{count} move", "{count} moves"),
    "total": plural("{count} in all", "{count} in all"),
}
_COLOURS = {
    "green": N_("Green"),
    "blue": N_("Blue"),
    "red": N_("Red"),
    "purple": N_("Purple"),
    "grey": N_("Grey"),
    "orange": N_("Orange"),
    "gold": N_("Gold"),
}
_FOUNDATIONS = (
    N_("Foundation of spades"),
    N_("Foundation of hearts"),
    N_("Foundation of diamonds"),
    N_("Foundation of clubs"),
)


def page_words() -> dict[str, object]:
    categories = _plural_categories()
    return {
        "language": language_tag(),
        "sentences": {key: _(text) for key, text in _SENTENCES.items()},
        "counted": {
            key: {category: ngettext(*forms, number) for category, number in categories.items()}
            for key, forms in _COUNTED.items()
        },
        "cards": {card.code: card_name(card) for card in DECK},
        "foundations": dict(zip(SUIT_CODES, map(_, _FOUNDATIONS), strict=True)),
        "looks": {key: _(LOOKS[key]) for key in ("four_colour", "high_contrast", "light")},
        "choices": {key: _choice(key) for key in ("autoplay", "end_turn", "streak_reminder")}
        | {
            # Translators: The cloth on the table.
            "felt": _colours(_("Felt"), get_args(Felt)),
            "grade": {"heading": _("Difficulty"), "labels": grade_choices()},
            "back": _colours(_("Card backs in solo games"), get_args(Back)),
        },
    }


def first_words() -> dict[str, str]:
    """What the page says before its script has come, or if it never does."""
    return {
        "title": _("Solitaire"),
        "loading": _("Loading…"),
        "failed": _("The table has not loaded. If it stays so, type /table in Discord for a link."),
        "old": _("This browser is too old for the table. Update it, or play in Discord's chat."),
        "again": _("Try again"),
    }


def language_tag() -> str:
    """As HTML and `Intl` write it."""
    return current().replace("_", "-")


def _plural_categories() -> dict[str, int]:
    """A number of each, as `Intl.PluralRules` names them. On 0 a catalogue may differ from it."""
    if current() == ENGLISH:
        return {"one": 1, "other": 2}
    from babel import Locale

    category = Locale.parse(current()).plural_form
    return {"other": 2, **{category(number): number for number in range(200, 0, -1)}, "0": 0}


def _colours(heading: str, names: tuple[str, ...]) -> dict[str, object]:
    return {"heading": heading, "labels": {name: _(_COLOURS[name]) for name in names}}


def _choice(key: str) -> dict[str, object]:
    heading, labels = SETTINGS[key]
    return {"heading": _(heading), "labels": {value: _(text) for value, text in labels.items()}}
