"""The sentence for each code with which the rules, the solver and the service explain."""

from collections.abc import Callable
from typing import Any

from render.text.captions import game_name
from render.text.formats import listed
from render.text.language import N_, _, ngettext, plural
from render.text.markup import Moment, channel, plain
from render.text.names import racer_name, rank_name
from solitaire.rules.cards import CARDS
from solitaire.rules.variants import variant_for
from solitaire.rules.violations import Reason, Violation
from solitaire.service.errors import Refusal
from solitaire.service.players.model import Player
from solitaire.solver.advice.match_reasons import Lesson
from solitaire.solver.advice.reasons import Purpose

# How a value is written, by its name. Others stay as they are.
_VALUES: dict[str, Callable[[Any], object]] = {
    "card": CARDS.get,
    "onto": CARDS.get,
    "other": CARDS.get,
    "cards": lambda codes: listed([str(CARDS[code]) for code in codes.split()]),
    "rank": rank_name,
    "game": lambda key: game_name(variant_for(key, seats=2)),
    "channel": channel,
    "when": Moment,
    # A person's name, or a computer's id.
    "rival": lambda who: plain(racer_name(Player(who) if isinstance(who, int) else Player(0, who))),
}

# A pair is for one and for many, by the value `count`.
TEXTS: dict[str, str | tuple[str, str]] = {
    Violation.GAME_OVER: N_("This game is over."),
    Violation.HAS_RESIGNED: N_("A player who has resigned has no more moves."),
    Violation.NO_SUCH_COLUMN: N_("There is no column {column}: this game has {count}."),
    Violation.NO_WASTE: N_("{game} has no waste."),
    Violation.NO_RESERVE: N_("{game} has no reserve."),
    Violation.NO_REDEAL: N_("The stock is empty, and there is no redeal."),
    Violation.NOTHING_TO_DRAW: N_("The stock and the waste are both empty."),
    Violation.LAST_PASS: N_("You have made your last pass through the stock."),
    Violation.HOME_STAYS_HOME: N_("In this game a card that is home stays home."),
    Violation.HOME_TO_HOME: N_("A card never moves from one foundation to another."),
    Violation.NOTHING_HOME_FITS: N_("No card on the foundations fits there."),
    Violation.NOT_ON_A_FOUNDATION: N_("{card} is not on top of a foundation."),
    Violation.ONE_BACK_AT_A_TIME: N_("Cards are taken back one at a time."),
    Violation.COLUMN_EMPTY: N_("Column {column} is empty."),
    Violation.WASTE_EMPTY: N_("The waste is empty."),
    Violation.RESERVE_EMPTY: N_("The reserve is empty."),
    Violation.ONLY_TOP_OF_WASTE: N_("Only the top card of the waste can be played."),
    Violation.COLUMN_TOO_SHORT: plural(
        "Column {column} has only {count} face-up card.",
        "Column {column} has only {count} face-up cards.",
    ),
    Violation.RESERVE_TOO_SHORT: plural(
        "The reserve has only {count} face-up card.", "The reserve has only {count} face-up cards."
    ),
    Violation.NOT_A_RUN: N_("{card} is covered by cards that are not in order."),
    Violation.ALREADY_THERE: N_("{card} is already there."),
    Violation.ONE_HOME_AT_A_TIME: N_("{card} is covered: cards go home one at a time."),
    Violation.ONLY_DRAWS_TO_WASTE: N_("Only a draw puts a card on the waste."),
    Violation.RESERVE_CLOSED: N_("The reserve opens once the stock is empty."),
    Violation.RESERVE_TAKEN: N_("Nothing can be added to the reserve."),
    Violation.KINGS_ONLY: N_("Only a King can fill an empty column."),
    Violation.NEEDS_GAP: N_("{card} needs an empty column."),
    Violation.NEEDS_BLACK: N_("{card} needs a black {rank}."),
    Violation.NEEDS_RED: N_("{card} needs a red {rank}."),
    Violation.NEEDS_EMPTY_FOUNDATION: N_("{card} needs an empty foundation."),
    Violation.NEEDS_LOWER_HOME: N_("{card} can go home only onto {onto}."),
    Violation.NOT_CANONICAL: N_("That is not a move in canonical notation."),
    Violation.NOT_A_DEAL_NUMBER: N_(
        "A deal number is a whole number of up to {most} digits, such as 42."
    ),
    Violation.TYPED_TOO_LONG: N_("That is too long: type at most {most} characters at a time."),
    Violation.TYPED_NOTHING: N_("Type a move, such as 5 1, w 3, 7h home or d."),
    Violation.UNREADABLE: N_(
        "I can't read “{text}”. Type the pile and where it goes, "
        "such as 5 1, w 3, 7h home, or d to draw."
    ),
    Violation.NO_TARGET: N_("Where should the card from “{text}” go? Type that too: {text} 3."),
    Violation.CARD_NOT_THERE: N_("{card} does not lie face up in that pile."),
    Violation.NO_COLUMN_ENDS_IN: N_("No column of yours ends in {card}."),
    Violation.CARD_NOT_SHOWING: N_("You have no face-up {card} to move."),
    Violation.WRONG_COUNT: plural(
        "{card} does not move with exactly {count} card.",
        "{card} does not move with exactly {count} cards.",
    ),
    # Each of these follows the move that it explains.
    Purpose.READY_FOR_ROW: N_("the columns are ready for the next row."),
    Purpose.NEW_CARDS: N_("brings new cards."),
    Purpose.LOOKS_FOR_A_CARD: N_("looks for a card to play."),
    Purpose.NEXT_PASS: N_("a card you need comes in the next pass through the stock."),
    Purpose.FURTHER_ON: N_("a card you need is further on in the stock."),
    Purpose.TURNS_A_CARD: N_("turns over a card in column {column}."),
    Purpose.CAN_BE_SPARED: N_("the columns can spare it."),
    Purpose.GETS_HOME: N_("the next card of its suit can then follow."),
    Purpose.EMPTIES_RESERVE: N_("empties the reserve."),
    Purpose.INTO_PLAY: N_("a draw would put it out of reach."),
    Purpose.TAKES_BACK: N_("the columns need it to build on."),
    Purpose.SHIFTS_GAP: N_("shifts the empty column."),
    Purpose.EMPTIES_COLUMN: N_("empties column {column}."),
    Purpose.FREES_FOR_HOME: N_("frees {card} to go home."),
    Purpose.ARRANGES: N_("arranges the columns for the rows to come."),
    Purpose.UNCOVERS: N_("uncovers {card}."),
    Purpose.MAKES_A_PLACE: N_("makes a place for {card}."),
    Purpose.IS_WON: N_("the game is won."),
    Purpose.IS_LOST: N_("no way of playing on wins from here."),
    Purpose.NO_WAY_SEEN: N_("no move that I can see gets any further."),
    Purpose.ROOM_FOR_RED: N_("gives a red {rank} somewhere to go."),
    Purpose.ROOM_FOR_BLACK: N_("gives a black {rank} somewhere to go."),
    Purpose.DIGS_IN_WASTE: N_("the card under it in the waste can be played next."),
    Purpose.WAY_FOR_TWIN: N_("makes way for its twin."),
    Purpose.ENDS_AHEAD: N_("the game then ends with you ahead."),
    Purpose.BEFORE_THEIR_TWIN: N_("there is one place for it, and your rival has its twin."),
    Purpose.PUTS_OFF_STALL: N_("a stall is near, and this puts it off."),
    Purpose.GIVES_NOTHING: N_("it counts for you, and opens nothing for your rival."),
    Purpose.HOLDS_BACK: N_("hold {card} back, or it lets their {cards} go home."),
    Purpose.KEEPS_CLOSED: N_("hold {card} back, or it opens a place for their {other}."),
    Purpose.KEEPS_TO_BUILD: N_("keep {card} to put your {other} on."),
    Purpose.CAN_WAIT: N_("your other moves gain too little for now."),
    Purpose.NOTHING_GAINS: N_("no move gains anything yet."),
    # Each of these follows the moves that it finds fault with.
    Lesson.MISSED_WIN: N_("you could have ended the game ahead."),
    Lesson.ENDED_BEHIND: N_("that ended the game while you were not ahead."),
    Lesson.LET_HOME: N_("your {card} let their {cards} go home."),
    Lesson.LET_HOME_AND_TURN: N_("your {card} let their {cards} go home, and turn a card over."),
    Lesson.OPENED_A_PLACE: N_("your {card} opened a place for their {other}."),
    Lesson.LEFT_FACE_DOWN: N_("you could have turned over a card in column {column}."),
    Lesson.SMALLER_PILE: N_("column {column} had more cards face down, so it came first."),
    Lesson.BURIED_IN_WASTE: N_("the draw buried your {card} in the waste."),
    Lesson.LEFT_TO_TWIN: N_("you left the one place for {card} open to their twin."),
    Lesson.KEPT_BACK: N_("holding {card} back cost you more than it cost them."),
    Lesson.WAS_NEEDED: N_("you still needed {card} to put your {other} on."),
    Lesson.COVERED: N_("your {card} covered {onto}, which was better left free."),
    Lesson.NO_GAP: N_("you could have emptied column {column} for a King."),
    Lesson.COST_CARDS: plural(
        "your cards lay worse after it, by about {count} card at the count.",
        "your cards lay worse after it, by about {count} cards at the count.",
    ),
    Refusal.NO_SUCH_GAME: N_("That game is no longer stored. `/play` starts a new one."),
    Refusal.NOT_YOUR_GAME: N_("This is someone else's game. Start your own with `/play`."),
    Refusal.NOT_YOUR_MATCH: N_("This is someone else's match. Start your own with `/challenge`."),
    Refusal.NOT_YOUR_TURN: N_("It's not your turn."),
    Refusal.CHANGING_TOO_FAST: N_("That game is changing too fast. Try again."),
    Refusal.TURN_TOO_LONG: N_("That is enough for one turn: draw to end it."),
    Refusal.NO_SUCH_SHORTCUT: N_("This game has no such shortcut."),
    Refusal.NOTHING_GOES_HOME: N_("No card can go home now."),
    Refusal.NOT_ON_OFFER: N_("That card is not on offer now."),
    Refusal.DRAW_ENDED_TURN: N_("A draw ends your turn."),
    Refusal.TURN_ENDED_FOR_YOU: N_("You had no useful move left, so your turn was ended for you."),
    Refusal.NEW_CARD_TURNED: N_(
        "A new card has turned over. In today's daily and in races, typed moves stop there."
    ),
    Refusal.REST_FAILED: N_("I could not do the rest just now."),
    Refusal.NOTHING_TO_COUNT: N_("Only a match can be counted."),
    Refusal.COMPUTER_PLAYS_ON: N_("The computer is behind, and plays on."),
    Refusal.COUNT_OFFERED: N_("You have offered that. It is for your opponent to agree."),
    Refusal.NOT_IN_THE_LESSON: N_("In the guided match, play the move that is marked."),
    Refusal.HOLD_IT_BACK: N_("Then their 4♥ would take the only place. Draw first."),
    Refusal.NOTHING_TO_UNDO: N_("There is nothing to undo."),
    Refusal.NO_UNDO_IN_MATCH: N_(
        "In a match there is no undo once a card was turned, went home, or the turn ended."
    ),
    Refusal.NOTHING_TO_REDO: N_("There is nothing to redo."),
    Refusal.NO_RESTART_IN_MATCH: N_("A match can't be restarted."),
    Refusal.AT_THE_START: N_("This game is at its start."),
    Refusal.NO_DEAL_OF_THE_GRADE: N_("I found no deal of that difficulty in time. Try again."),
    Refusal.NUMBER_AND_GRADE: N_(
        "A deal number already decides the cards. Give a number or a difficulty, not both."
    ),
    Refusal.NO_WINNABLE_KNOWN: N_(
        "No earlier position is known to be winnable. Ask for a hint first."
    ),
    Refusal.NO_HINTS_IN_MATCH: N_("There are no hints in a match between people."),
    Refusal.NO_HINT_TO_PLAY: N_("There is no hint to play. Ask for one first."),
    Refusal.CHALLENGED_YOURSELF: N_(
        "You can't challenge yourself. Challenge me instead, or `/play` a solo game."
    ),
    Refusal.MATCH_NEEDS_SERVER: N_(
        "Only you and I are here. Challenge a person in a server, or in a chat that they are in."
    ),
    Refusal.TOO_MANY_CHALLENGES: N_(
        "You have {most} challenges open. Withdraw one, or wait for an answer."
    ),
    Refusal.OPEN_CHALLENGE_EXISTS: N_("You already have an open challenge in this channel."),
    Refusal.ALREADY_CHALLENGED: N_(
        "You have already challenged them, in {channel}. `/board` there brings the challenge back."
    ),
    Refusal.CHALLENGE_LATER: N_("Give them a moment: you can ask again {when:R}."),
    Refusal.THEY_ARE_BUSY: N_("They have several challenges to answer already. Try again later."),
    Refusal.OWN_CHALLENGE: N_("This is your own challenge. Withdraw takes it back."),
    Refusal.CHALLENGE_FOR_ANOTHER: N_(
        "This challenge is for someone else. Make your own with `/challenge`."
    ),
    Refusal.ACCEPTED_FIRST: N_("Someone else accepted first. Make your own with `/challenge`."),
    Refusal.CHALLENGE_CLOSED: N_("This challenge is no longer open."),
    Refusal.ONLY_CHALLENGER_WITHDRAWS: N_("Only the challenger can withdraw a challenge."),
    Refusal.OPPONENT_LEFT: N_("Your opponent has left. Find another with `/challenge`."),
    Refusal.NOT_A_MATCH: N_("Only a match has a rematch."),
    Refusal.REMATCH_BEGUN: N_("That rematch has begun. `/board` brings it here."),
    Refusal.NO_SUCH_RACE: N_("That race is no longer stored. `/race` calls a new one."),
    Refusal.RACE_MINUTES: N_("A race lasts from {least} to {most} minutes."),
    Refusal.RACE_IS_HERE: N_("This channel has a race already, and it takes one at a time."),
    Refusal.DIFFERENT_RACE_IS_HERE: N_(
        "The channel now has a different race, so I did not enter you. See its card in chat."
    ),
    Refusal.ALREADY_RACING: N_("You are in this race already."),
    Refusal.NOT_IN_THE_RACE: N_("You are not in this race."),
    Refusal.TOO_LATE_TO_JOIN: N_(
        "This race has begun without you. When it is over, **Again** calls the next."
    ),
    Refusal.TOO_LATE_TO_LEAVE: N_("This race has begun. To stop, resign on your board."),
    Refusal.RACE_HAS_BEGUN: N_("This race has begun already."),
    Refusal.RACE_CLOSED: N_("This race is no longer open. `/race` calls a new one."),
    Refusal.ONLY_THE_CALLER: N_("Only {rival}, who called this race, can do that."),
    Refusal.NOBODY_TO_RACE: N_(
        "Nobody else has joined yet. Wait for someone, or add a computer rival."
    ),
    Refusal.NOT_YOUR_RACE: N_("In a race, only its own player sees a board."),
    Refusal.RACE_NOT_BEGUN: N_("Not yet: the cards are dealt {when:R}."),
    Refusal.YOU_HAVE_RESIGNED: N_("You have resigned from this race."),
    Refusal.BEATEN: N_("{rival} got there first with {card}."),
    Refusal.OTHERS_MUST_COUNT: N_("You have offered that. It is for the others to agree."),
    Refusal.NO_HINTS_IN_RACE: N_("There are no hints in a race: they would use the hidden cards."),
    Refusal.NO_UNDO_IN_RACE: N_("In Simultaneous Solitaire no move can be taken back."),
    Refusal.NO_SUCH_TOURNAMENT: N_("I don't know that tournament."),
    Refusal.TOO_MANY_TOURNAMENTS: N_(
        "This server has {most} tournaments going, and that is the limit. Wait for one, or "
        "end one under **Organise** on its card."
    ),
    Refusal.TOURNAMENT_OVER: N_("That tournament is over."),
    Refusal.TOURNAMENT_FULL: N_("It is full: {most} players is the limit."),
    Refusal.ENTRIES_CLOSED: N_("It is too late to join this tournament."),
    Refusal.ALREADY_ENTERED: N_("You are in this tournament already."),
    Refusal.NOT_ENTERED: N_("You are not in this tournament."),
    Refusal.REMOVED_FROM_TOURNAMENT: N_("An organiser has removed you from this tournament."),
    Refusal.ONLY_THE_ORGANISER: N_(
        "Only {rival}, who called it, or someone with Manage Server can do that."
    ),
    Refusal.TOO_FEW_ENTRANTS: N_("It takes at least {least} players."),
    Refusal.ROUND_UNDER_WAY: N_("That round is under way."),
    Refusal.NO_ROOM_FOR_COMPUTERS: N_(
        "Computers play only in cups, and in Simultaneous Solitaire only up to six players."
    ),
    Refusal.TIME_UNCLEAR: N_(
        "I can't read that as a time. Try `20:00`, `8pm`, `friday 20:00` or `in 2 hours`."
    ),
    Refusal.TIME_NEEDS_AN_HOUR: N_(
        "At what time of day? Write it as in `friday 20:00` or `friday 8pm`."
    ),
    Refusal.DATE_HAS_TWO_MEANINGS: N_(
        "I can't tell the day from the month there. Name the month, as in `3 April 20:00`."
    ),
    Refusal.TIME_IS_PAST: N_("I read that as {when:f}, which has passed."),
    Refusal.TIME_TOO_FAR: N_(
        "I read that as {when:f}. A tournament can be called at most {most} days ahead."
    ),
    Refusal.DAY_NOT_COME: N_("That day has not come yet. A new deal comes at 00:00 UTC."),
    Refusal.DAY_STILL_OPEN: N_(
        "Others are still finishing that deal. You can play it, unranked, from {when:t}."
    ),
    Refusal.ATTEMPT_SPENT: N_(
        "You played this daily before you deleted your data. Come back tomorrow."
    ),
    Refusal.ALREADY_SHARED: N_("You have shared this result here already."),
    Refusal.NOTHING_TO_SHARE: N_("Only a finished daily has a result to share."),
    Refusal.NOT_A_DATE: N_("Write the date as year-month-day, such as {day}."),
    Refusal.BEFORE_FIRST_DAY: N_("The dailies go back to {day}."),
    Refusal.NO_SUCH_ZONE: N_(
        "I don't know that time zone. Type a large city near you and pick from the list, "
        "such as `Europe/Berlin` or `America/New_York`."
    ),
    Refusal.DAILY_IS_SECRET: N_("Others are still playing this daily. It opens at {when:f}."),
    Refusal.LEGS_ARE_SECRET: N_(
        "A record shows the hidden cards, so it has to wait until both legs are over."
    ),
    Refusal.GAME_IS_SECRET: N_(
        "A record shows the hidden cards, so it has to wait until the game is over."
    ),
    Refusal.RACE_IS_SECRET: N_(
        "A record shows the hidden cards, so it has to wait until the race is over."
    ),
    Refusal.TOO_MANY_COMPUTERS: N_("That is a lot of computers. Try again in {seconds} s."),
    Refusal.NO_REVIEW: N_("Only a finished solo game or match has a review."),
    Refusal.NO_TIME_TO_REVIEW: N_(
        "I am too busy to review a game just now. Try again in a minute."
    ),
    Refusal.DAILY_NOT_PLAYED: N_(
        "You did not play that daily. `/daily` with the date {day} deals it, unranked."
    ),
    Refusal.OVER_BY_THEN: N_("The game was over by then. Pick an earlier move."),
    Refusal.NOTHING_TO_TAKE_UP: N_("No win is known from there. Review the game first."),
    Refusal.TOO_MANY_REVIEWS: N_("That is a lot of reviews and plots. Try again in {seconds} s."),
    Refusal.TOO_MANY_GAMES: N_(
        "You have {most} games going. Finish one, or end one with `/resign`."
    ),
    Refusal.TOO_MANY_SEARCHES: N_("That is a lot of hints. Try again in {seconds} s."),
    Refusal.TOO_MANY_READINGS: N_("That is a lot of reading. Try again in {seconds} s."),
    Refusal.TOO_MANY_REPLAYS: N_(
        "That is a lot of replays and downloads. Try again in {seconds} s."
    ),
    Refusal.NOT_IN_SERVER: N_(
        "That game belongs to a server that you are not in, or that I have left."
    ),
    Refusal.CHANNEL_IS_HIDDEN: N_("That is in a channel that you can't see."),
    Refusal.NO_CHANNEL_TO_POST_IN: N_(
        "To meet people here, type /table in a server's channel that you can write in."
    ),
    Refusal.NOT_AT_THE_TABLE: N_("They are no longer at the table."),
    Refusal.MEMBER_UNKNOWN: N_(
        "Discord is not telling me who is in that server just now. Try again in a minute."
    ),
    Refusal.NO_GUESTS: N_("This bot's host has turned links for friends off."),
    Refusal.NOT_FOR_GUESTS: N_("As a guest you can only play the friend who invited you."),
    Refusal.ONLY_FOR_GUESTS: N_("To delete your data, use `/privacy` in Discord."),
    Refusal.INVITATION_UNKNOWN: N_("This link has expired, or is incomplete. Ask for a new one."),
    Refusal.INVITATION_USED: N_(
        "This link has been used. If that was you, open it in the same browser as before. "
        "Otherwise ask for a new one."
    ),
    Refusal.INVITATION_WITHDRAWN: N_("This link has been withdrawn."),
    Refusal.INVITATION_EXPIRED: N_("This link has expired. Ask for a new one."),
    Refusal.FRIEND_CAME_FIRST: N_("Your friend has come already, and the match has begun."),
    # Translators: {most} is 5.
    Refusal.TOO_MANY_OPEN_INVITATIONS: N_("You have {most} open links. Withdraw one first."),
    # Translators: {most} is 30.
    Refusal.TOO_MANY_INVITATIONS: N_("You have made {most} links in a week, which is the limit."),
    Refusal.TOO_MANY_GUESTS: N_("There is no room for more guests just now. Try again later."),
    Refusal.TOO_MANY_LINKS: N_("That is a lot of links. Try again in {seconds} s."),
    Refusal.TOO_MANY_REACTIONS: N_("You can react again in {seconds} s."),
    Refusal.TOO_MANY_MESSAGES: N_("That is a lot of moves. Try again in {seconds} s."),
    Refusal.TOO_MANY_NEW_GAMES: N_("That is a lot of new games. Try again in {seconds} s."),
}


def say(reason: Reason) -> str:
    text = TEXTS[reason.code]
    text = _(text) if isinstance(text, str) else ngettext(*text, int(reason.values["count"]))
    values = reason.values.items()
    return text.format(**{key: _VALUES[key](one) if key in _VALUES else one for key, one in values})
