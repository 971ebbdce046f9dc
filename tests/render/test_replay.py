import io
from dataclasses import replace

import pytest
from PIL import Image, ImageSequence

from render.board import draw_board
from render.pictures import replay
from render.pictures.replay import draw_replay
from render.table.marks import Marks
from solitaire.rules.deals import numbered_deal
from solitaire.rules.legality import legal_moves
from solitaire.rules.moves import DRAW, Move, is_column
from solitaire.rules.play import play
from solitaire.rules.position import Result
from solitaire.rules.records import Ending, Record, RecordError
from solitaire.rules.variants import VARIANTS
from tests.render.pictures import opened
from tests.support.boards import boards_of, casual_game


def frames_of(gif):
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(gif)))
    return [(frame.convert("RGB"), frame.info["duration"]) for frame in frames]


def test_each_frame_is_the_board_after_a_move_and_the_last_one_pauses():
    record = casual_game(VARIANTS["milligan-harp"], 2, 12)
    frames = frames_of(draw_replay(record))
    for (frame, _), board in zip(frames, boards_of(record), strict=True):
        picture = opened(draw_board(*board))
        assert frame.crop((0, 0, *picture.size)).tobytes() == picture.tobytes()
    assert frames[-1][1] >= 3000 > frames[-2][1]


def test_a_game_without_moves_is_one_frame():
    assert len(frames_of(draw_replay(Record(numbered_deal(VARIANTS["double"], 1))))) == 1


def test_a_run_of_draws_is_one_frame():
    record = Record(numbered_deal(VARIANTS["klondike"], 1), (DRAW,) * 500)
    assert len(frames_of(draw_replay(record))) == 2


def test_a_resigned_match_ends_on_its_winner():
    record = casual_game(VARIANTS["match"], 2, 4)
    gifs = {draw_replay(replace(record, ended=Ending("resignation", seat))) for seat in (0, 1)}
    assert len(gifs | {draw_replay(record)}) == 3


@pytest.mark.parametrize(
    ("ending", "void"),
    [
        (Ending("timeout", 0), False),
        (Ending("agreement", 1), False),
        (Ending("agreement", None), False),
        (Ending("limit", None), False),
        (Ending("timeout", None), True),
    ],
)
def test_the_last_frame_tells_a_win_a_draw_and_no_result_apart(ending, void):
    record = replace(casual_game(VARIANTS["match"], 2, 0), ended=ending)
    view = boards_of(record)[-1][0]._replace(result=Result("blocked", ending.winner))
    board = opened(draw_board(view, Marks(void=void)))
    assert (
        frames_of(draw_replay(record))[-1][0].crop((0, 0, *board.size)).tobytes() == board.tobytes()
    )


def caption_strips(caption):
    """What a caption adds to each frame. It must leave the rest as it is."""
    record = casual_game(VARIANTS["match"], 2, 4)
    bare, captioned = (frames_of(draw_replay(record, caption=text)) for text in ("", caption))
    strips = []
    for (plain, _), (frame, _) in zip(bare, captioned, strict=True):
        assert frame.crop((0, 0, *plain.size)) == plain
        strips.append(frame.crop((0, plain.height, *frame.size)))
    return strips


def test_a_caption_is_on_every_frame():
    first, *later = caption_strips("Leg 1 of 2 · Bob won the match 40–3")
    assert later and all(strip.tobytes() == first.tobytes() for strip in later)
    assert first != caption_strips("Leg 2 of 2 · Bob won the match 40–3")[0]


def test_a_caption_leaves_out_what_the_font_lacks():
    assert caption_strips("Bob 🎉 won\n李") == caption_strips("Bob won")
    assert caption_strips("🎉")[0].height == 0


def test_a_long_caption_wraps_and_stays_inside_the_picture():
    strip = caption_strips(f"Leg 1 of 2 · {'W' * 32} won the match 40–3")[0]
    assert strip.height > 2 * caption_strips("Leg 1 of 2")[0].height
    for left in (0, strip.width - 10):
        assert len(strip.crop((left, 0, left + 10, strip.height)).getcolors()) == 1


def test_an_illegal_move_is_named():
    with pytest.raises(RecordError, match="move 1"):
        draw_replay(Record(numbered_deal(VARIANTS["klondike"], 1), (Move(0, 0),)))


def endless_game(length):
    """A card goes back and forth between two twins."""
    record = casual_game(VARIANTS["milligan-yukon"], 2, 60)
    for played, position in enumerate(record.positions()):
        for move in legal_moves(position):
            back = Move(move.target, move.source, move.length)
            if is_column(move.source) and back in legal_moves(after := play(position, move)):
                assert play(after, back).layouts == position.layouts
                return Record(record.deal, record.moves[:played] + (move, back) * (length // 2))
    raise AssertionError("this game has no move that can be taken back")


def test_a_game_of_20000_moves_is_sampled(monkeypatch):
    monkeypatch.setattr(replay, "MAX_FRAMES", 20)
    assert len(frames_of(draw_replay(endless_game(20_000)))) == 20


def test_frames_are_dropped_until_the_file_is_small_enough(monkeypatch):
    record = casual_game(VARIANTS["klondike"], 2, 30)
    whole = draw_replay(record)
    monkeypatch.setattr(replay, "MAX_REPLAY_BYTES", len(whole) // 2)
    thinned = draw_replay(record)
    assert len(thinned) < len(whole) // 2
    assert 2 < len(frames_of(thinned)) < len(frames_of(whole))


def test_a_replay_that_would_be_too_large_is_thinned_before_it_is_encoded(monkeypatch):
    record, encode, encoded = endless_game(300), replay._encode, []  # noqa: SLF001

    def counting(frames, *rest):
        encoded.append(len(frames))
        return encode(frames, *rest)

    monkeypatch.setattr(replay, "_encode", counting)
    monkeypatch.setattr(replay, "MAX_REPLAY_BYTES", 400_000)
    assert len(draw_replay(record)) < 400_000
    assert max(encoded) < replay.MAX_FRAMES // 2
