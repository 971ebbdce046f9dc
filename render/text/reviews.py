"""What a review says. It calls a game lost only where that is proven, and blames a move only
where the player could have known.
"""

from render.text import formats, names
from render.text.language import N_, _, ngettext
from render.text.markup import bold, dotted, small
from render.text.reasons import say
from render.text.words import words_of
from solitaire.rules.moves import DRAW, Move
from solitaire.service.games.views import GameView
from solitaire.service.reviews.model import Fork, SoloReview
from solitaire.solver.advice.review import SHUFFLES

_BAR = 10
_SIGHTS = {
    "open": N_("👀 No hidden card was needed: every card could be known by then."),
    "luck": N_(
        "🙈 That rests on hidden cards: had they lain differently, "
        "the move that was played could have won too."
    ),
    "plain": N_(
        "👀 It was hardly bad luck: the move that was played also loses in {count} other "
        "orders of the hidden cards, which is all that I tried."
    ),
    "unsure": N_("🙈 I found that with the hidden cards in view, which no player has."),
}


def searching() -> str:
    return _("Going through the game. This takes 15 seconds at most.")


def progress(share: float) -> list[str]:
    done = int(share * _BAR)
    return [searching(), f"{'▰' * done}{'▱' * (_BAR - done)} {formats.percent(share)}"]


def title(view: GameView) -> str:
    words = words_of(view)
    return small(dotted(_("Review of {game}").format(game=words.title()), *words.deal_notes()))


def which_game(latest: GameView) -> list[str]:
    """Whoever has just finished a daily means that one, and learns why it is not offered."""
    secret = latest.why_secret
    note = _("{game} has to wait. {reason}") if secret else ""
    note = note.format(game=words_of(latest).title(), reason=secret and say(secret))
    return [note, _("Which game shall I review?")]


def nothing_to_review() -> str:
    return _("You have no finished game to review. `/play` or `/challenge` starts one.")


def is_won(review: SoloReview) -> bool:
    return review.view.position.result is not None


def headline(review: SoloReview) -> str:
    """For the picture, and as the first line."""
    fork, moves = review.fork, review.winnable_to or 0
    if is_won(review):
        text = _("Winnable all the way")
    elif review.was_never_winnable:
        text = _("This deal could not be won")
    elif fork and fork.played is None:
        text = _("It could still be won")
    elif fork and review.is_to_blame and fork.played == DRAW:
        is_row = review.view.variant.deals_rows
        # Translators: A draw from the stock, not a tie.
        text = _("Dealing a row threw the win away") if is_row else _("A draw threw the win away")
    elif review.is_to_blame:
        text, moves = _("Move {number} threw the win away"), moves + 1
    elif fork and review.is_exact and fork.sight == "luck":
        text = _("The hidden cards decided it")
    elif fork:
        text = _("Winnable up to move {number}") if moves else _("Winnable at the start")
    else:
        text = _("I found no way to win")
    return text.format(number=moves)


def verdict(review: SoloReview) -> list[str]:
    lines, fork = [bold(headline(review))], review.fork
    if is_won(review):
        return lines + _after_a_win(review)
    if review.was_never_winnable:
        return [*lines, _("It was lost from the start, whatever anyone played.")]
    if fork and fork.played and review.is_exact:
        lines.append("❌ " * review.is_to_blame + _losing_move(review, fork, fork.played))
    elif review.lost_from is not None:
        text = _("By move {number} it was lost. The moves before that I could not decide.")
        if review.lost_from >= len(review.curve):
            text = _("By its end it was lost. Where that happened I could not decide.")
        elif fork:
            text = _("By move {number} it was lost. The moves in between I could not decide.")
        lines.append(text.format(number=review.lost_from))
    elif fork is None:
        lines.append(_("But I could not prove that there is none."))
    elif fork.played:
        lines.append(_("After that I found no win, but could not prove that there is none."))
    return lines + ([_better_move(fork, review.is_to_blame), _sight(fork)] if fork else [])


def _after_a_win(review: SoloReview) -> list[str]:
    line, lines = review.view.line, [_("No move that stands ever put the win out of reach.")]
    if review.par:
        text = ngettext(
            "It took {count} move, and my solver took {par}.",
            "It took {count} moves, and my solver took {par}.",
            line.card_moves,
        )
        lines.append(text.format(count=formats.number(line.card_moves), par=review.par))
    return lines + [small(_("What was undone is left out."))] * bool(line.undos)


def _losing_move(review: SoloReview, fork: Fork, played: Move) -> str:
    if played != DRAW:
        return _("After **{move}** the game was lost.").format(
            move=names.move_label(fork.position, played)
        )
    moves = review.winnable_to or 0
    if review.view.variant.deals_rows:
        text = ngettext(
            "With the row that was dealt after {count} move, the game was lost.",
            "With the row that was dealt after {count} moves, the game was lost.",
            moves,
        )
    else:
        text = ngettext(
            "With a draw after {count} move, the game was lost.",
            "With a draw after {count} moves, the game was lost.",
            moves,
        )
    return text.format(count=formats.number(moves))


def _better_move(fork: Fork, is_to_blame: bool) -> str:
    if fork.better is None:
        way = _("Deal a row")
    else:
        way = names.move_label(fork.drawn, fork.better)
        if fork.draws:
            text = ngettext("Draw, then {move}", "Draw {count} times, then {move}", fork.draws)
            way = text.format(count=fork.draws, move=way)
    if is_to_blame:
        return _("✅ **{move}** would have kept the win.").format(move=way)
    return _("✅ A win from there begins with: **{move}**.").format(move=way)


def _sight(fork: Fork) -> str:
    if fork.better and fork.is_undrawn:
        text = _("🙈 That needed a hidden card: {card} had not been drawn yet.")
        return text.format(card=fork.drawn.lead_card(fork.better))
    return _(_SIGHTS[fork.sight]).format(count=SHUFFLES)


def fork_note() -> str:
    return small(_("The board at that point. **Play from here** takes it up again, as practice."))


def flag(review: SoloReview) -> str:
    moves = review.winnable_to or 0
    if review.is_to_blame and review.fork and review.fork.played != DRAW:
        return _("Move {number}").format(number=moves + 1)
    return _("After move {number}").format(number=moves) if moves else _("At the start")


def solo_alt(review: SoloReview) -> str:
    text = ngettext(
        "A plot of the game's progress over {count} move. {headline}.",
        "A plot of the game's progress over {count} moves. {headline}.",
        moves := len(review.curve) - 1,
    )
    return text.format(count=formats.number(moves), headline=headline(review))
