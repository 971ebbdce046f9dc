import pytest
from playwright.async_api import expect

from tests.support.demo import running_demo

expect.set_options(timeout=30_000)  # as for every other wait; a loaded machine needs over 5 s


@pytest.fixture(scope="module")
def demo():
    with running_demo() as demo:
        yield demo
        assert not demo.log.splitlines()[1:]
