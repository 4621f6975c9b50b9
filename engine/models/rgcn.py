"""The relational graph convolution, with edge weights."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn.functional import embedding_bag

from engine.features.graph import EdgeType

# As it loads it uses TorchScript, which torch warns of, for layers that are not used here.
with warnings.catch_warnings(action="ignore", category=FutureWarning):
    from torch_geometric.nn import MessagePassing


class Adjacency(NamedTuple):
    """One relation as sparse matrices, in which each receiver's weights sum to one."""

    #: Receivers by senders.
    adj_t: Tensor
    #: Its transpose, for the backward pass. Torch would sort the edges again at every step to get it.
    adj: Tensor

    @classmethod
    def of(cls, weights: sparse.csr_array, device: torch.device) -> Adjacency:
        total = weights.sum(axis=1)
        shares = sparse.diags_array(1 / np.where(total > 0, total, 1)) @ weights
        return cls(_to_torch(shares, device), _to_torch(shares.T, device))

    def mean(self, x: Tensor) -> Tensor:
        """What each receiver hears."""
        return _SparseProduct.apply(self.adj_t, self.adj, x.float())


class WeightedRGCNConv(MessagePassing):
    r"""The layer of "Align Voting Behavior with Public Statements for Legislator Representation Learning"
    (Mou et al. 2021, equation 3): `RGCNConv`, normalised by the weights of the edges and not by their number.

    .. math::
        \mathbf{x}^{\prime}_i = \mathbf{W}_0 \mathbf{x}_i + \sum_{r \in \mathcal{R}} \sum_{j \in \mathcal{N}_r(i)}
        \frac{w_{ij}}{\sum_{k \in \mathcal{N}_r(i)} w_{ik}} \mathbf{W}_r \mathbf{x}_j

    Args:
        in_channels: Size of the input for each node type.
        out_channels: Size of every output.
        edge_types: The relations, as (sender, name, receiver).
    """

    def __init__(self, in_channels: Mapping[str, int], out_channels: int, edge_types: Sequence[EdgeType]) -> None:
        super().__init__(aggr="sum")
        self.root = torch.nn.ModuleDict({kind: torch.nn.Linear(n, out_channels) for kind, n in in_channels.items()})
        self.relation = torch.nn.ModuleDict(
            {"_".join(edge): torch.nn.Linear(in_channels[edge[0]], out_channels, bias=False) for edge in edge_types}
        )

    def forward(
        self,
        x: Mapping[str, Tensor],
        edges: Mapping[EdgeType, Adjacency],
        gains: Mapping[EdgeType, Tensor | float] | None = None,
    ) -> dict[str, Tensor]:
        """`gains` scales what each receiver hears through each relation: one number, or a column of them."""
        out = {kind: self.root[kind](features) for kind, features in x.items()}
        for edge, (adj_t, adj) in edges.items():
            sender, _, receiver = edge
            linear = self.relation["_".join(edge)]
            # The sum and the linear map commute, so sum on whichever side is narrower.
            if x[sender].shape[1] <= out[receiver].shape[1]:
                heard = linear(self.propagate(adj_t, x=x[sender], adj=adj))
            else:
                heard = self.propagate(adj_t, x=linear(x[sender]), adj=adj)
            out[receiver] = out[receiver] + (heard * gains[edge] if gains else heard)
        return out

    def message_and_aggregate(self, adj_t: Tensor, x: Tensor, adj: Tensor) -> Tensor:
        return Adjacency(adj_t, adj).mean(x)


class _SparseProduct(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, adj_t: Tensor, adj: Tensor, x: Tensor) -> Tensor:
        ctx.adj = adj
        return _product(adj_t, x)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[None, None, Tensor]:
        return None, None, _product(ctx.adj, gradients[0])


def _product(matrix: Tensor, x: Tensor) -> Tensor:
    # CUDA's own sparse product adds in an order that differs from run to run.
    offsets, columns, weights = matrix.crow_indices(), matrix.col_indices(), matrix.values()
    return embedding_bag(columns, x, offsets, mode="sum", per_sample_weights=weights, include_last_offset=True)


def _to_torch(matrix: sparse.sparray, device: torch.device) -> Tensor:
    rows = matrix.tocsr().sorted_indices()
    offsets, columns = (torch.tensor(index, dtype=torch.int32) for index in (rows.indptr, rows.indices))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sparse")
        return torch.sparse_csr_tensor(offsets, columns, torch.tensor(rows.data).float(), rows.shape).to(device)
