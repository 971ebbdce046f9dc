"""Test data from outside the project, which tests use where it lies beside the checkout."""

import gzip
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "cases"


def read_case_file(name):
    path = FOLDER / name
    if not path.exists():
        pytest.skip(f"{name} is not in ../shared/cases")
    return gzip.decompress(path.read_bytes()).decode()
