import re
from functools import cache
from itertools import accumulate, islice
from random import Random

import pytest

from render.text.reasons import say
from solitaire.rules.autoplay import autoplay
from solitaire.rules.deals import numbered_deal
from solitaire.rules.legality import legal_moves
from solitaire.rules.moves import DRAW, format_line, parse_line
from solitaire.rules.play import play, play_all
from solitaire.rules.variants import MATCH, SOLO_VARIANTS
from solitaire.solver.advice.gains import guess
from solitaire.solver.advice.hints import advise, last_winnable, plan_for
from solitaire.solver.advice.reasons import reason_for
from solitaire.solver.search.plans import Plan
from solitaire.solver.search.solving import solve
from tests.support.tables import after, table

MAIN_GAMES = ("double", "milligan-harp")
NODES = 3000

# The one jack at home is the only place for the queen in column 2, so its twin must wait.
TWINS = table("double", "1: QH | 2: (KS KS KC KC KH KH JH) QH | home: JH TH QS QS QC QC KD KD")


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    """So that the cap on positions decides, and not a busy machine."""
    monkeypatch.setattr("solitaire.solver.advice.hints._HINT_SECONDS", 60)
    monkeypatch.setattr("solitaire.solver.advice.hints._LOOK_BACK_SECONDS", 60)


@cache
def winnable(game, deals=15):
    """The first deals that a short search wins, each with its plan."""
    starts = (numbered_deal(SOLO_VARIANTS[game], number).start() for number in range(1, 500))
    lines = ((start, solve(start, nodes=NODES).moves) for start in starts)
    won = list(islice(((one, plan_for(one, moves)) for one, moves in lines if moves), deals))
    assert len(won) == deals
    return won


def settle(position, safe_cards_go):
    return autoplay(position)[0] if safe_cards_go else position


def follow(position, plan, *, safe_cards_go, hints=1000):
    """Play what is hinted, until the game is over or so many hints were taken."""
    position, seen = settle(position, safe_cards_go), set()
    while not position.result and len(seen) < hints:
        assert position.layout[:5] not in seen
        seen.add(position.layout[:5])
        advice = advise(position, autoplay=safe_cards_go, plan=plan)
        assert advice.verdict == "won"
        assert len(advice.moves) == 1 or set(advice.moves) == {DRAW}
        assert cards_named(advice.reason) <= cards_showing(position)
        if advice.moves[0] != DRAW:
            assert str(position.lead_card(advice.moves[0])) not in cards_named(advice.reason)
        position, plan = settle(play_all(position, advice.moves), safe_cards_go), advice.plan
    return position, plan


def cards_named(reason):
    return set(re.findall(r"\w+[♠♥♦♣]", say(reason)))


def cards_showing(position):
    layout = position.layout
    cards = [card for _, up in layout.columns for card in up]
    return set(map(str, (*cards, *layout.waste[-1:], *layout.reserve, *position.foundation_tops())))


@pytest.mark.parametrize("game", MAIN_GAMES)
@pytest.mark.parametrize(("safe_cards_go", "deals"), [(True, 15), (False, 6)])
def test_following_hints_wins_without_a_loop(game, safe_cards_go, deals):
    for start, plan in winnable(game)[:deals]:
        assert follow(start, plan, safe_cards_go=safe_cards_go)[0].result.end == "cleared"


@pytest.mark.parametrize("game", SOLO_VARIANTS)
def test_following_hints_wins_with_no_plan_to_begin_with(game):
    [(start, _)] = winnable(game, 1)
    assert follow(start, "", safe_cards_go=True)[0].result.end == "cleared"


@pytest.mark.parametrize("game", MAIN_GAMES)
@pytest.mark.parametrize("safe_cards_go", [True, False])
def test_hints_lead_on_to_the_win_after_the_player_has_left_the_line(game, safe_cards_go):
    chance, strayed = Random(1), 0
    for start, plan in winnable(game)[:6]:
        position, plan = follow(start, plan, safe_cards_go=safe_cards_go, hints=25)
        for _ in range(2):
            position = settle(play(position, chance.choice(legal_moves(position))), safe_cards_go)
        if not Plan(plan).line_from(position) and solve(position, nodes=NODES).moves:
            assert follow(position, plan, safe_cards_go=safe_cards_go)[0].result
            strayed += 1
    assert strayed >= 3


def test_safe_cards_can_be_switched_on_in_the_middle_of_a_line():
    for start, plan in winnable("double")[:3]:
        position, plan = follow(start, plan, safe_cards_go=False, hints=60)
        assert follow(position, plan, safe_cards_go=True)[0].result


def test_a_line_that_keeps_a_safe_card_out_is_changed_for_a_player_whose_cards_go_home():
    position = table("klondike", "1: (KS) QH | 2: KC | 3: KH | stock: QS | home: JH JS QC KD")
    plan = plan_for(position, parse_line("1-2 d w-3 3-f 1-f 2-f 2-f 3-f"))
    assert follow(position, plan, safe_cards_go=True)[0].result


def test_a_lost_position_is_called_lost():
    advice = advise(after(TWINS, "1-f"), autoplay=True)
    assert (advice.verdict, advice.moves) == ("lost", ())


@pytest.mark.parametrize("has_plan", [True, False])
def test_the_way_back_leads_to_the_last_position_that_could_be_won(has_plan):
    plan = advise(TWINS, autoplay=False).plan if has_plan else ""
    positions = list(accumulate(parse_line("fKD-3 3-4 1-f fKD-5"), play, initial=TWINS))
    at, plan = last_winnable(positions, plan)
    assert at == 2
    assert play_all(positions[at], Plan(plan).line_from(positions[at])).result
    assert last_winnable(positions[3:], "") is None


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("1: (2C) 8H | 2: (2D 3D 4D) 8D | 3: 9S", "2-3"),
        ("1: 9S | stock: 2D 8H 4C", "d d"),
        ("1: 9S 8H | 2: 9C | rest: 2S", ""),
    ],
)
def test_a_guess_turns_a_card_or_draws_to_one_that_fits_and_never_shuffles(board, expected):
    assert format_line(guess(table("double", board))) == expected


@pytest.mark.parametrize(
    ("board", "line", "expected"),
    [
        ("1: 5H | 2: (9C) 3D | waste: 4S", "w-1", "makes a place for 3♦."),
        ("1: 5H | waste: 4S", "w-1", "gives a red 3 somewhere to go."),
        ("1: 3H | waste: 2S", "w-1", "a draw would put it out of reach."),
        ("1: 5H | waste: AD 4S", "w-1 w-f", "the card under it in the waste can be played next."),
        ("waste: 4S | home: 3S", "w-f", "the next card of its suit can then follow."),
        ("1: 5H 4S | home: 3S", "1-f", "uncovers 5♥."),
        ("1: 5H | home: 4S", "f4S-1", "the columns need it to build on."),
        ("1: 4S 4S | 2: 5H", "1-2", "makes way for its twin."),
    ],
)
def test_a_reason_says_more_than_the_move_does(board, line, expected):
    assert say(reason_for(table("double", board), parse_line(line), certain=False)) == expected


@pytest.mark.parametrize("plan", ["nonsense", "1:", "1:!!", "1:AAAA", "2:AAAA"])
def test_a_damaged_plan_is_replaced(plan):
    advice = advise(TWINS, autoplay=True, plan=plan)
    assert Plan(advice.plan).line_from(TWINS)[:1] == advice.moves != ()


def test_a_match_has_no_hints_and_a_plan_must_win():
    with pytest.raises(ValueError, match="match"):
        advise(numbered_deal(MATCH, 1).start(), autoplay=False)
    with pytest.raises(ValueError, match="wins"):
        plan_for(TWINS, parse_line("2-f"))
