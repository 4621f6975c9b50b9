import networkx as nx
import numpy as np
import pytest
import torch
from scipy import sparse
from torch_geometric.nn import DenseGCNConv

from engine.features.keywords import keywords, text_rank
from engine.features.walks import walk_vectors, walks
from engine.models.parts.gcn import GCN, Neighbours
from engine.models.parts.heads import NONE, Distance, Perceptron


def test_the_gcn_is_kipf_and_wellings_on_a_ring():
    ring, x = nx.to_numpy_array(nx.cycle_graph(4), dtype=np.float32), torch.randn(4, 3)
    gcn, neighbours = GCN(3, 5), Neighbours.of(sparse.csr_array(ring), torch.device("cpu"))
    first, second = DenseGCNConv(3, 5), DenseGCNConv(5, 5)
    for theirs, ours in ((first, gcn.first), (second, gcn.second)):
        theirs.lin.weight, theirs.bias = ours.weight, ours.bias
    expected = second(first(x, torch.tensor(ring)).relu(), torch.tensor(ring))[0]
    assert torch.allclose(gcn(x, neighbours.adjacency, 1 / (1 + neighbours.degree)), expected, atol=1e-6)


def test_the_perceptron_is_two_layers_on_each_pair_side_by_side():
    head, members, bills = Perceptron(3, 2), torch.randn(4, 3), torch.randn(5, 2)
    first = torch.cat([head.members.weight, head.bills.weight], dim=1)
    pair = head.out((first @ torch.cat([members[2], bills[4]]) + head.bills.bias).relu())
    assert torch.allclose(head(members, bills)[:, 2, 4], pair, atol=1e-6)


@pytest.mark.parametrize(
    ("places", "loss"),
    [([0.0, 2, 4, 9], 0), ([0.0, 2, 4, 0], 0), ([3.0, 3, 3, 0], 1)],
    ids=["ordered", "no ballot", "tied"],
)
def test_the_triplet_loss_wants_yeas_nearest_and_nays_furthest(places, loss, monkeypatch):
    monkeypatch.setattr(Distance, "_RATIO_WEIGHT", 0)
    head, votes = Distance(1, 1).eval(), torch.tensor([[0], [1], [2], [NONE]])
    torch.nn.init.zeros_(head.place.bias)
    assert head.loss(torch.tensor(places)[:, None], torch.zeros(1, 1), votes).item() == loss
    assert head.loss(4 - torch.tensor([[0.0], [2], [4], [0]]), torch.zeros(1, 1), votes).item() >= 3


def test_text_rank_is_pagerank_over_neighbouring_words():
    words = ["farm", "credit", "farm", "loan", "credit", "water", "rights"]
    assert text_rank(words) == pytest.approx(nx.pagerank(nx.Graph(nx.utils.pairwise(words)), tol=1e-10))
    assert keywords("Loans for a farm, credit for a farm, and farm water")[0] == "farm" and keywords("") == []


def test_walks_follow_weights_and_node2vecs_bias():
    star = sparse.csr_array(np.array([[0, 9, 1], [9, 0, 0], [1, 0, 0]], dtype=np.float32))
    steps = np.concatenate([walks(star, np.random.default_rng(seed)).ravel() for seed in range(5)])
    assert (steps == 1).sum() / (steps > 0).sum() == pytest.approx(0.9, abs=0.03)
    ring = nx.to_scipy_sparse_array(nx.cycle_graph(20), format="csr")
    paths = walks(ring, np.random.default_rng(0), p=1, q=0.25)
    assert (paths[:, 2:] == paths[:, :-2]).mean() == pytest.approx(0.2, abs=0.02)


def test_walk_vectors_set_two_cliques_apart_and_leave_a_loner_at_zero():
    graph = nx.barbell_graph(6, 0)
    graph.add_node(12)
    vectors = walk_vectors(nx.to_scipy_sparse_array(graph, format="csr"), 2, seed=0)
    alike = vectors @ vectors.T
    assert alike[:5, :5].min() > 3 * alike[:5, 7:12].max() and np.allclose(vectors[12], 0, atol=1e-6)
