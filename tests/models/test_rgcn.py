import numpy as np
import pytest
import torch
from scipy import sparse
from torch_geometric.nn import RGCNConv

from engine.models.rgcn import Adjacency, WeightedRGCNConv

CPU = torch.device("cpu")
EDGE_INDEX = torch.tensor([[0, 1, 1, 2, 2, 3], [1, 0, 2, 1, 0, 1]])
EDGE_TYPE = torch.tensor([0, 0, 1, 1, 1, 0])
RELATIONS = [("node", "a", "node"), ("node", "b", "node")]


@pytest.mark.parametrize(("in_channels", "out_channels"), [(3, 5), (5, 3)])
def test_equals_rgcn_conv_at_uniform_weights(in_channels, out_channels):
    torch.manual_seed(0)
    theirs = RGCNConv(in_channels, out_channels, num_relations=2)
    ours = WeightedRGCNConv({"node": in_channels}, out_channels, RELATIONS)
    edges = {}
    with torch.no_grad():
        theirs.bias.copy_(ours.root["node"].bias)
        theirs.root.copy_(ours.root["node"].weight.T)
        for number, edge in enumerate(RELATIONS):
            theirs.weight[number] = ours.relation["_".join(edge)].weight.T
            senders, receivers = EDGE_INDEX[:, number == EDGE_TYPE].numpy()
            edges[edge] = Adjacency.of(sparse.csr_array((np.full(3, 7.0), (receivers, senders)), shape=(4, 4)), CPU)

    x = torch.randn(4, in_channels, requires_grad=True)
    expected, out = theirs(x, EDGE_INDEX, EDGE_TYPE), ours({"node": x}, edges)["node"]
    torch.testing.assert_close(out, expected)
    torch.testing.assert_close(*(torch.autograd.grad(y.square().sum(), x) for y in (out, expected)))


def test_neighbours_count_by_their_weights():
    edge = ("member", "signs", "bill")
    conv = WeightedRGCNConv({"member": 1, "bill": 1}, 1, [edge])
    with torch.no_grad():
        for name, parameter in conv.named_parameters():
            parameter.fill_(name.startswith("relation"))
    x = {"member": torch.tensor([[10.0], [20.0], [99.0]]), "bill": torch.zeros(2, 1)}
    weights = sparse.csr_array([[3.0, 1.0, 0.0], [0.0, 0.0, 0.0]])
    assert conv(x, {edge: Adjacency.of(weights, CPU)})["bill"].flatten().tolist() == [12.5, 0.0]
