"""The graph convolution of Kipf and Welling (2017), over a frozen network."""

from dataclasses import dataclass

import torch
from scipy import sparse
from torch import Tensor, nn

from engine.models.rgcn import Adjacency


@dataclass(frozen=True)
class Neighbours:
    """The fitted nodes and then any that are asked about, which hear fitted nodes and are heard by none."""

    adjacency: Adjacency
    #: A column of each node's total weight of edges.
    degree: Tensor

    @classmethod
    def of(cls, weights: sparse.sparray, device: torch.device) -> Neighbours:
        """`weights` has a row for every node, and a column for each fitted one."""
        square = sparse.csr_array(weights, copy=True)
        square.resize((weights.shape[0],) * 2)
        return cls(Adjacency.of(square, device), torch.tensor(square.sum(axis=1), device=device).float()[:, None])


class GCN(nn.Module):
    r"""Two layers, :math:`\hat{A} \, \mathrm{ReLU}(\hat{A} X W_0) W_1`, where each row of :math:`\hat{A}` sums to one.

    Args:
        in_channels: Size of each input.
        out_channels: Size of the hidden layer and of the output.
    """

    def __init__(self, in_channels: int, out_channels: int) -> None:
        super().__init__()
        self.first, self.second = nn.Linear(in_channels, out_channels), nn.Linear(out_channels, out_channels)

    def forward(self, x: Tensor, adjacency: Adjacency, own: Tensor) -> Tensor:
        """`own` is a column of the share that each node's loop to itself has in its row."""

        def mixed(x: Tensor) -> Tensor:
            return torch.lerp(adjacency.mean(x), x, own)

        return mixed(self.second(mixed(self.first(x)).relu()))
