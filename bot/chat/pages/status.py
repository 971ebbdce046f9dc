"""The lines above a running game's picture."""

from bot.chat.pages import words
from bot.chat.pages.options import Look
from render.text.captions import SEAT_SYMBOLS
from solitaire.rules.legality import card_moves
from solitaire.rules.moves import DRAW, FOUNDATION, parse_line, pile_name
from solitaire.rules.view import Played
from solitaire.service.dailies.calendar import closes_at
from solitaire.service.games import clocks
from solitaire.service.games.model import Game, Hint
from solitaire.service.players.model import COMPUTER

_INTRODUCED_FOR = 6  # card moves
_TOLD = 300  # characters
_LEG_ENDS = {"agreement": "counted"}
_WENT_BACK = {"undo": "Undone", "restart": "Back at the start", "rewind": "Back where you can win"}


def seat_name(game: Game, seat: int) -> str:
    return f"{SEAT_SYMBOLS[seat]} {words.plain(game.players[seat].name)}"


def heading(game: Game) -> str:
    details = game.details
    if game.kind == "match":
        counts = [
            f"{seat_name(game, i)} **{one.home}**" for i, one in enumerate(game.position.layouts)
        ]
        return " · ".join([*counts, *_standing(game)])
    notes = [f"**{words.title(game)}**"]
    if not details.private:
        notes.append(words.plain(game.players[0].name))
    if details.day:
        notes += [details.grade, *(() if details.ranked else ("unranked",))]
    else:
        notes.append(f"deal {details.number}{', winnable' * details.proven}")
    return " · ".join([*notes, f"{game.totals[0]} of {game.deal.variant.cards} home"])


def _standing(game: Game) -> list[str]:
    terms, notes = game.details.terms, []
    if game.details.first_leg:
        notes.append("leg 2, in all {}–{}".format(*game.totals))
    elif terms.two_legs:
        notes.append("leg 1 of 2")
    if terms.rematch:
        notes.append("matches {}–{}".format(*game.series))
    return notes


def news(game: Game) -> tuple[Played, ...]:
    """In a match, all since the seat on turn last did something itself in an earlier turn."""
    recent, seat = game.recent, game.position.turn
    if game.kind != "match":
        return recent
    this_turn = max((i + 1 for i, one in enumerate(recent) if one.move == DRAW), default=0)
    own = (
        i + 1 for i, one in enumerate(recent[:this_turn]) if one.seat == seat and not one.automatic
    )
    return recent[max(own, default=0) :]


def solo_lines(game: Game, look: Look, now: int, *, stuck: bool) -> list[str]:
    details = game.details
    told = words.ending(words.tell(game.recent, game.deal.variant), _TOLD)
    lines = [
        heading(game),
        f"-# {words.sentence(told) or _WENT_BACK.get(details.line.last, 'Dealt')}",
    ]
    if details.ranked and details.day and now > closes_at(details.day) - 3 * 3600:
        closed = now > closes_at(details.day)
        lines.append(
            "This daily has closed. You can finish it, unranked."
            if closed
            else f"Finish by <t:{closes_at(details.day)}:t> for it to count."
        )
    if look.thinking:
        lines.append("💡 Thinking…")
    elif details.hint:
        lines.append(_hint(game, details.hint))
    elif stuck:
        lines.append("**No progress is possible from here.** Undo, or start again.")
    return lines + _guidance(game, look)


def _hint(game: Game, hint: Hint) -> str:
    if hint.verdict == "lost":
        way_out = "You can go back to where it could." if hint.back_to is not None else ""
        return f"💡 **This game can no longer be won from here.** {way_out}".strip()
    moves = parse_line(hint.moves)
    if not moves:
        return f"💡 I have no hint: {hint.reason}. It may still be won."
    if moves[0] != DRAW:
        what = words.move_labels(game.position, list(card_moves(game.position)))[moves[0]]
    elif game.deal.variant.deals_rows:
        what = "Deal a row"
    else:
        what = "Draw" if len(moves) == 1 else f"Draw {len(moves)} times"
    guess = " This is a guess: I found no sure win." * (hint.verdict == "unknown")
    return f"💡 **{what}**: {hint.reason}.{guess}"


def match_lines(game: Game, look: Look) -> list[str]:
    details, seat = game.details, game.position.turn
    turn = f"**{seat_name(game, seat)} to play**"
    if game.on_turn.id == COMPUTER:
        turn += " · thinking…"
    elif timer := details.timer:
        style = "t" if details.terms.pace == "live" else "f"
        turn += f" until <t:{timer.deadline}:{style}> (<t:{timer.deadline}:R>)"
        turn += ", or forfeit" * clocks.miss_forfeits(game)
    lines = [heading(game), turn, *happenings(game)]
    if details.timer and details.timer.unwarnable:
        lines.append("I may not post a warning here, so nobody forfeits. I need Send Messages.")
    if (first := details.first_leg) and len(game.recent) < _INTRODUCED_FOR:
        how, (one, other) = _LEG_ENDS.get(first.end, first.end), first.counts
        lines.append(f"Leg 1 was {how} at {one}–{other}. The layouts are swapped.")
    if details.timer and any(details.timer.missed):
        missed = [f"{seat_name(game, i)} {n}" for i, n in enumerate(details.timer.missed) if n]
        lines.append(f"-# Turns missed, and drawn for them: {', '.join(missed)}")
    if details.count_offer is not None:
        lines.append(f"{seat_name(game, details.count_offer)} offers to stop and count now.")
    return lines + _guidance(game, look)


def happenings(game: Game) -> list[str]:
    lines, told = [], news(game)
    for seat in (1 - game.position.turn, game.position.turn):
        if played := [one for one in told if one.seat == seat]:
            story = words.ending(words.tell(played, game.deal.variant), _TOLD)
            lines.append(f"{seat_name(game, seat)}: {story}")
    return lines


def _guidance(game: Game, look: Look) -> list[str]:
    if look.choices:
        return ["More than one move fits. Which do you mean?"]
    if look.picked == FOUNDATION:
        return ["Tap the column to take a card back to."]
    if look.picked is not None:
        card, pile = game.position.layout.face_up(look.picked)[-1], pile_name(look.picked)
        return [f"From {pile} ({card}): tap where it should go, or the pile again for home."]
    details = game.details
    if not details.newcomer or details.line.card_moves >= _INTRODUCED_FOR or details.first_leg:
        return []
    build = "Build columns down, red on black; send cards home by suit, Ace to King."
    if game.kind == "match":
        return [build, "Play what you like, then **Draw** to end your turn. Most cards home wins."]
    draw = "Deal" if game.deal.variant.deals_rows else "Draw"
    tap = "a move" if game.on_turn.preferences.moving == "moves" else "a pile, then where it goes"
    return [build, f"Tap {tap}, or **{draw}** for new cards. Get them all home to win."]
