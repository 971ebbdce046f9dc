"""Series of plays from a talon of which any card can be had at any time."""

from collections.abc import Iterable

from solitaire.rules.moves import FOUNDATION, WASTE
from solitaire.solver.search.packed import fits_home, fitting


def homeward(home: bytes, talon: bytes) -> set[int]:
    """The faces that fit a foundation, at once or after plays from the talon."""
    faces = set()
    for face in fitting(home):
        faces.add(face)
        while face in talon:
            face += 4
            faces.add(face)
    return faces


def way_home(face: int, home: bytes, talon: bytes) -> list[int]:
    """The plays from the talon after which a homeward face fits a foundation."""
    missing = []
    while not fits_home(home, face):
        face -= 4
        missing.append(face)
    return plays(talon, reversed(missing), FOUNDATION)


def plays(talon: bytes, faces: Iterable[int], target: int) -> list[int]:
    """The action that plays these faces to one pile, each from its first place in the talon."""
    action: list[int] = []
    for face in faces:
        action += (WASTE, target, talon.index(face))
        talon = talon.replace(bytes((face,)), b"", 1)
    return action
