import numpy as np
import pytest
import torch
from scipy import sparse

from engine.models.losses import FollowProximity, Labels
from engine.models.network import PairHead

CPU = torch.device("cpu")


def test_the_head_is_a_linear_layer_on_product_and_difference():
    torch.manual_seed(0)
    head, members, bills = PairHead(4), torch.randn(3, 4), torch.randn(2, 4)
    pairs = torch.cat([members[:, None] * bills, members[:, None] - bills], dim=-1)
    torch.testing.assert_close(head(members, bills), head.linear(pairs)[..., 0])


def test_batches_cover_every_label_once():
    rng = np.random.default_rng(0)
    known = np.arange(20).reshape(4, 5) % 5 != 0
    labels, logits = Labels.of(rng.random((4, 5)) < 0.5, known, CPU), torch.tensor(rng.normal(size=(4, 5))).float()
    losses = [batch.loss(logits[batch.rows][:, batch.columns]) for batch in labels.shuffled(4)]
    assert len(losses) == 4
    assert np.mean(losses) == pytest.approx(labels.loss(logits).item())


@pytest.fixture
def proximity():
    """Follows 0 > 1 > 2 and 3 > 4. Member 5 has none."""
    torch.manual_seed(0)
    follows = sparse.csr_array((np.ones(3), ([0, 1, 3], [1, 2, 4])), shape=(6, 6))
    return FollowProximity(follows, walk_length=2, negatives=3, device=CPU)


def test_walks_go_along_follows(proximity):
    walks = {(start, *walk) for _ in range(50) for start, walk in enumerate(proximity.walks().tolist())}
    assert walks == {(0, 1, 0), (0, 1, 2), (1, 0, 1), (1, 2, 1), (2, 1, 0), (2, 1, 2), (3, 4, 3), (4, 3, 4)}


def test_proximity_is_lowest_when_followers_lie_together(proximity):
    def loss(*positions):
        return np.mean([proximity(torch.tensor(positions)[:, None]) for _ in range(50)])

    assert loss(0.0, 0, 0, 0, 0, 0) == pytest.approx(4 * np.log(2))
    assert loss(1.0, 1, 1, -1, -1, 0) < loss(1.0, -1, 1, -1, 1, 0) < loss(3.0, -3, 3, -3, 3, 0)
