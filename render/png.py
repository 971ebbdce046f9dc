"""A palette PNG, put together from bands of rows that are compressed one by one.

Pillow's encoder has only zlib, which is slower, and would compress again what a move left alone.
"""

import struct
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from isal import isal_zlib

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ZLIB_HEADER = b"\x78\x5e"
_LAST_BLOCK = b"\x03\x00"  # an empty one, which ends the stream
_ADLER_BASE = 65521
_FRAME_BYTES = 77  # of a PNG, besides its palette and its bands


class Band(NamedTuple):
    deflated: bytes
    adler: int
    length: int
    thorough: bool


def pack_band(rows: memoryview, *, thorough: bool = False) -> Band:
    """Each row starts with the byte that names its PNG filter. ISA-L is quick, and zlib smaller."""
    raw = -zlib.MAX_WBITS
    packer = zlib.compressobj(6, wbits=raw) if thorough else isal_zlib.compressobj(1, wbits=raw)
    deflated = packer.compress(rows) + packer.flush(zlib.Z_SYNC_FLUSH)
    return Band(deflated, isal_zlib.adler32(rows), len(rows), thorough)


def png_size(bands: Iterable[Band], palette: bytes) -> int:
    return _FRAME_BYTES + len(palette) + sum(len(band.deflated) for band in bands)


def join_bands(bands: Sequence[Band], width: int, height: int, palette: bytes) -> bytes:
    stream = (_ZLIB_HEADER, *(band.deflated for band in bands), _LAST_BLOCK, _checksum(bands))
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)),
            _chunk(b"PLTE", palette),
            _chunk(b"IDAT", b"".join(stream)),
            _chunk(b"IEND", b""),
        )
    )


def _checksum(bands: Sequence[Band]) -> bytes:
    """The Adler-32 of all rows, from those of the bands."""
    low, high = 1, 0
    for band in bands:
        high += (band.adler >> 16) + band.length * (low - 1)
        low += (band.adler & 0xFFFF) - 1
    return struct.pack(">HH", high % _ADLER_BASE, low % _ADLER_BASE)


def _chunk(kind: bytes, body: bytes) -> bytes:
    crc = isal_zlib.crc32(body, isal_zlib.crc32(kind))
    return b"".join((struct.pack(">I", len(body)), kind, body, struct.pack(">I", crc)))
