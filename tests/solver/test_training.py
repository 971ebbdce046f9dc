import pickle

import pytest

from solitaire.rules.deals import numbered_deal
from solitaire.rules.variants import MATCH
from solitaire.solver.players.expert import network
from solitaire.solver.players.expert.features import features_of
from solitaire.solver.players.seen import seen_of
from training import __main__ as training
from training.network import stack


@pytest.mark.slow
def test_a_saved_run_goes_on_alike_and_its_weights_mean_the_same_in_plain_python(
    monkeypatch, tmp_path, request
):
    for size in ("_ROUND", "_STUDIED", "_BATCHES"):
        monkeypatch.setattr(training, size, 2)
    run = training.Run(seed=1, matches=4)
    run.advance()
    resumed, before = pickle.loads(pickle.dumps(run)), run.network.as_json()
    run.advance()
    resumed.advance()
    assert before != run.network.as_json() == resumed.network.as_json()

    (tmp_path / "weights.json").write_text(run.network.as_json())
    monkeypatch.setattr(network, "files", lambda _package: tmp_path)
    for cached in (network._weights, network._suit_layer):  # noqa: SLF001
        cached.cache_clear()
        request.addfinalizer(cached.cache_clear)
    features = features_of(*seen_of(numbered_deal(MATCH, 1).start()), carried=5)
    expected = run.network.outputs(stack([features]))[0].tolist()
    assert network.outputs(features) == pytest.approx(expected, abs=2e-3)
