"""What is said of a race: its card, its standings, and the lines on a racer's board."""

from collections.abc import Iterable

from render.text import formats, names
from render.text.captions import game_name
from render.text.emblems import SEAT_SYMBOLS
from render.text.language import N_, _, ngettext
from render.text.markup import Moment, bold, dotted, mention, plain, small
from render.text.ratings import figure, why_unrated
from solitaire.rules.variants import Variant
from solitaire.service.games.views import GameView
from solitaire.service.players.model import Player
from solitaire.service.races.placing import Placing
from solitaire.service.races.views import RaceView
from solitaire.solver.players.racer import PACES, Speed

_LONGEST_NAME = 20  # so that 25 lines fit in a message
_BAR = 8
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
# Translators: Where a racer played, or that it is a computer.
WHERE = {"chat": N_("in chat"), "table": N_("at the table"), "computer": N_("computer")}
_ENDS = {
    "timeout": N_("Time ran out."),
    "blocked": N_("The game is blocked: nobody could get any further."),
    "agreement": N_("All agreed to count."),
    "limit": N_("The move limit was reached."),
}
_ADD: dict[Speed, str] = {
    # Translators: A menu option: about 25 characters.
    "slow": N_("Add a slow computer"),
    "steady": N_("Add a steady computer"),
    "quick": N_("Add a quick computer"),
}
_NAMES_TOLD = 6
_AROUND = 3


def title(variant: Variant) -> str:
    name = game_name(variant)
    return name if variant.is_simultaneous else _("{game} race").format(game=name)


def how_it_goes(variant: Variant) -> str:
    if variant.is_simultaneous:
        return _(
            "Everyone has their own cards and plays at once, onto shared foundations. "
            "The quicker card gets the place, and the most cards home wins."
        )
    return _(
        "Everyone plays the same winnable deal on a private board. "
        "The first to get every card home wins."
    )


def name_of(player: Player) -> str:
    name = names.racer_name(player)
    return plain(name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…")


def listed(players: Iterable[Player]) -> str:
    return ", ".join(map(name_of, players))


def before_the_start(race: RaceView) -> list[str]:
    """Under the title."""
    terms, when = race.terms, Moment(race.deadline)
    if race.status == "expired":
        return [_("Nobody started it in time. `/race` calls another.")]
    if race.status == "called off" or race.caller is None:
        return [_("It was called off. `/race` calls another.")]
    racers = _("**Racers ({count} of {most}):** {list}").format(
        count=len(race.placings), most=terms.most, list=listed(one.player for one in race.placings)
    )
    limit = ngettext("{count} minute at most", "{count} minutes at most", terms.minutes)
    notes = dotted(limit.format(count=terms.minutes), _("unrated") if race.has_computers else "")
    if race.status == "countdown":
        last = _("**It starts {when:R}.** Open your board now.").format(when=when)
    else:
        waits = _("{name} starts it. Otherwise it expires {when:R}.")
        last = small(waits.format(name=name_of(race.caller), when=when))
    return [how_it_goes(terms.variant), small(notes), racers, last]


def call_to_the_start(player_ids: Iterable[int]) -> str:
    text = _("🏁 {racers}: the race is on. Open your board!")
    return text.format(racers=" ".join(map(mention, player_ids)))


def around(race: RaceView, player_id: int) -> str:
    """The leader, the player and whoever is nearest to them, for a same-deal board."""
    placed = [one for one in race.placings if one.place]
    own = next((n for n, one in enumerate(placed) if one.player.id == player_id), 0)
    nearest = sorted(range(len(placed)), key=lambda n: n and abs(n - own + 0.1))[:_AROUND]

    def entry(n: int) -> str:
        text = f"{placed[n].place}.\u00a0{name_of(placed[n].player)}\u00a0({placed[n].home})"
        return bold(text) if n == own else text

    return "🏁 " + dotted(*map(entry, sorted(nearest))) if len(placed) > 1 else ""


def standings(race: RaceView) -> list[str]:
    cards = race.terms.variant.cards
    lines = []
    for one in race.placings:
        filled = -(-one.home * (_BAR - 1) // cards) + (one.home == cards)
        bar = f"`{'█' * filled}{'░' * (_BAR - filled)} {one.home:>{len(str(cards))}}`"
        lines.append(dotted(f"{bar} {_racer(one)}", state_of(one)))
    return [*lines, ends(race.deadline)]


def starts(deadline: int) -> str:
    return _("It starts {when:R}.").format(when=Moment(deadline))


def ends(deadline: int) -> str:
    return _("⏱️ The race ends {when:R}").format(when=Moment(deadline))


def _racer(one: Placing) -> str:
    symbol = "" if one.seat is None else f"{SEAT_SYMBOLS[one.seat]} "
    return symbol + name_of(one.player)


def state_of(one: Placing) -> str:
    if one.place is None:
        return _("not here yet")
    if one.end == "cleared":
        return _("cleared in {time}").format(time=formats.minutes(one.seconds))
    if one.end and one.player.kind == "computer":
        # Translators: Beside the name of a computer that has found no way on. It may still win.
        return _("out of moves")
    # Translators: Said of a player, beside their name.
    return _("resigned") if one.end else ""


def verdict(race: RaceView) -> str:
    placed = [one for one in race.placings if one.place]
    first = [one for one in placed if one.place == 1]
    if len(placed) < 2:
        return _("**No result**: it takes two to race.")
    if race.terms.is_simultaneous and first[0].end == "resigned":
        return _("**No winner**: everyone who came has resigned.")
    if len(first) == len(placed):
        text = _("**A dead heat.**")
    elif len(first) > 1:
        # Translators: {name} is a list of names.
        text = _("**{name} share first place.**")
    elif first[0].end == "cleared":
        text = _("**{name} wins**, with every card home in {time}.")
    elif race.end == "resignation" and all(one.end for one in placed[1:]):
        text = _("**{name} wins**, as the last one left.")
    elif first[0].home == placed[1].home and not race.terms.is_simultaneous:
        text = ngettext(
            "**{name} wins**, as the first to get {home} card home.",
            "**{name} wins**, as the first to get {home} cards home.",
            first[0].home,
        )
    else:
        text = ngettext(
            "**{name} wins**, with {home} card home.",
            "**{name} wins**, with {home} cards home.",
            first[0].home,
        )
    name = listed(one.player for one in first[:_NAMES_TOLD]) + ", …" * (len(first) > _NAMES_TOLD)
    text = text.format(name=name, time=formats.minutes(first[0].seconds), home=first[0].home)
    why = _ENDS.get(race.end or "") if first[0].end != "cleared" else None
    return f"{text} {_(why)}" if why else text


def result(race: RaceView) -> list[str]:
    placed = [one for one in race.placings if one.place]
    lines = []
    for one in placed:
        medal = MEDALS.get(one.place or 0) if _deserves_a_medal(race, one, placed) else None
        home = "" if one.end == "cleared" else _("{home} home").format(home=one.home)
        who = f"{medal or bold(str(one.place))} {_racer(one)}"
        lines.append(dotted(who, home, particulars(one)))
    return lines + result_notes(race)


def _deserves_a_medal(race: RaceView, one: Placing, placed: list[Placing]) -> bool:
    is_out = one.end == "resigned" and race.terms.is_simultaneous
    no_better = [other for other in placed if (other.place or 0) >= (one.place or 0)]
    shares_last = len(no_better) > 1 and no_better[-1].place == one.place
    counts = len(placed) > 1 and race.unrated != "voided"
    return counts and one.home > 0 and not is_out and not shares_last


def particulars(one: Placing) -> str:
    where = " + ".join(_(WHERE[place]) for place in one.where if place != "computer")
    before, after, provisional = one.rating or (0, 0, False)
    text = _("rating {after} ({change:+})")
    rating = text.format(after=figure(after, provisional), change=after - before)
    return dotted(state_of(one), where, rating if one.rating else "")


def result_notes(race: RaceView) -> list[str]:
    lines = []
    if absent := [one.player for one in race.placings if one.place is None]:
        left_out = _("Left out, as they never opened their board: {list}")
        lines.append(small(left_out.format(list=listed(absent))))
    if race.unrated:
        lines.append(why_unrated(race.unrated))
    elif race.has_computers and race.terms.is_simultaneous:
        lines.append(small(_("Unrated: computers raced.")))
    elif race.has_computers:
        lines.append(small(_("Unrated: computers raced. Their games were played to the end.")))
    return lines


def goes_on() -> str:
    return _("The others are still racing. The result comes here.")


def picture_note(one: Placing) -> str:
    return formats.minutes(one.seconds) if one.end == "cleared" else state_of(one)


def picture_alt(race: RaceView) -> str:
    text = _("The places in {title}, and a plot of each racer's cards home over time.")
    return text.format(title=title(race.terms.variant))


def add_computer(speed: Speed) -> tuple[str, str]:
    """A label, and what it means."""
    seconds = round(PACES[speed])
    pace = ngettext(
        "A move about every {seconds} second. The race is then unrated",
        "A move about every {seconds} seconds. The race is then unrated",
        seconds,
    )
    return _(_ADD[speed]), pace.format(seconds=seconds)


def joined_the_next(link: str) -> str:
    return _("You are in the next race: {link}").format(link=link)


def own_result(view: GameView, race: RaceView) -> str:
    """For a racer whose part is over."""
    if view.seat is None:
        return _("**The game is over.**")
    one = race.placing_of(view.players[view.seat].id)
    if one is None or one.place is None:
        return _("**The race went on without you.**")
    count = sum(other.place is not None for other in race.placings)
    is_last = one.end == "resigned" and race.terms.is_simultaneous
    if race.status != "over" or count < 2 or (is_last and one.place == 1):
        if one.end == "cleared":
            return _("**Every card home in {time}!**").format(time=formats.minutes(one.seconds))
        return _("**You have resigned.**") if one.end else _("**The game is over.**")
    if one.place == 1 and [other.place for other in race.placings].count(1) == 1:
        return _("**You win!**")
    return _("**Your place: {place} of {count}**").format(place=one.place, count=count)


def countdown(variant: Variant, starts_at: float) -> list[str]:
    dealt = _("**Get ready.** Your cards appear here {when:R}.")
    return [how_it_goes(variant), dealt.format(when=Moment(round(starts_at)))]
