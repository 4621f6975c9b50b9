import pytest
import torch

from engine.models.training import Schedule, train


@pytest.mark.parametrize(
    ("losses", "kept", "unread"),
    [
        pytest.param([1.0, 0.9, 0.95, 0.96, 0.5], 2, 1, id="overfitting"),
        pytest.param([1.0, 0.9, 0.95, 0.905, 0.905, 0.5], 6, 0, id="a plateau"),
        pytest.param([0.9, 0.901, 0.901, 0.901, 0.901, 0.5], 1, 1, id="out of patience"),
    ],
)
def test_a_fit_waits_on_a_plateau_and_stops_when_it_overfits(losses, kept, unread):
    network, left = torch.nn.Linear(1, 1), iter(losses)
    schedule = Schedule(0.1, 0.0, patience=4, overfitted=1.01)
    assert train(network, lambda: [network.weight.sum()], lambda _: next(left), schedule, len(losses)) == kept
    assert len(list(left)) == unread
