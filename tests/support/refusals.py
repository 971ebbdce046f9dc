"""Refusals as a player reads them."""

from contextlib import contextmanager

import pytest

from render.text.reasons import say
from solitaire.rules.violations import ReasonError


@contextmanager
def refused(words):
    """The block must be refused, with a sentence that holds these words."""
    with pytest.raises(ReasonError) as caught:
        yield
    assert words in say(caught.value.reason)
