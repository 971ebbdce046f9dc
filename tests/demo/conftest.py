import pytest

from tests.support.demo import running_demo


@pytest.fixture(scope="module")
def demo():
    with running_demo() as demo:
        yield demo
        assert not demo.log.splitlines()[1:]
