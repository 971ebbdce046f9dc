"""A benchmark that writes SQL of its own has to keep up with the tables."""

import subprocess
import sys

from tests.loopback.process import ROOT


def test_the_large_store_can_be_filled_and_asked():
    command = [sys.executable, "-m", "benchmarks.stored", "--sizes", "200", "400", "--rounds", "2"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stderr
    assert run.stdout.count("large / small") == 4
