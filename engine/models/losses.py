"""The losses of Mou et al. (2021), section 3.3. Each is a mean, so that the paper's weights keep them in scale."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, logsigmoid

Index = Tensor | slice


@dataclass(frozen=True)
class Labels:
    """Zeros and ones on some cells of a grid of members by bills, or by topics."""

    rows: Index
    columns: Index
    target: Tensor
    #: Sums to one over the cells that have a label, and is zero elsewhere.
    weight: Tensor

    @classmethod
    def of(cls, target: np.ndarray, known: np.ndarray, device: torch.device) -> Labels:
        weight = torch.tensor(known / max(1, known.sum()), dtype=torch.float32, device=device)
        return cls(slice(None), slice(None), torch.tensor(target, dtype=torch.float32, device=device), weight)

    def loss(self, logits: Tensor) -> Tensor:
        """Cross entropy (equations 4 and 5). A softmax over two classes is a sigmoid of their difference."""
        return binary_cross_entropy_with_logits(logits, self.target, self.weight, reduction="sum")

    def shuffled(self, size: int) -> Iterator[Labels]:
        """One pass over the labels in batches. A batch is the diagonal of a small grid of its own."""
        cells = self.weight.nonzero()
        for batch in cells[torch.randperm(len(cells), device=cells.device)].split(size):
            rows, columns = batch.unbind(1)
            weight = torch.eye(len(batch), device=batch.device) / len(batch)
            yield Labels(rows, columns, self.target[rows, columns].diag(), weight)


class FollowProximity:
    """Equation 6: a member lies near whoever a short walk along follows reaches, and far from others at random."""

    def __init__(self, follows: sparse.csr_array, *, walk_length: int, negatives: int, device: torch.device) -> None:
        # A walk may take a follow either way, so it never meets a dead end.
        both_ways = sparse.csr_array(follows + follows.T)
        self.walk_length, self.negatives = walk_length, negatives
        self.neighbours = torch.tensor(both_ways.indices, dtype=torch.long, device=device)
        self.offsets = torch.tensor(both_ways.indptr, dtype=torch.long, device=device)
        self.degree = self.offsets.diff()
        self.starts = self.degree.nonzero()[:, 0]
        # Hamilton et al. (2017) draw negatives by degree, smoothed.
        self.noise = self.degree**0.75

    def walks(self) -> Tensor:
        """For each member with a follow, the members met on one random walk."""
        steps = [self.starts]
        for _ in range(self.walk_length):
            choice = (torch.rand(len(self.starts), device=self.starts.device) * self.degree[steps[-1]]).long()
            steps.append(self.neighbours[self.offsets[steps[-1]] + choice])
        return torch.stack(steps[1:], dim=1)

    def __call__(self, members: Tensor) -> Tensor:
        far = torch.multinomial(self.noise, len(self.starts) * self.negatives, replacement=True)
        others = torch.cat([self.walks(), far.view(len(self.starts), -1)], dim=1)
        anchors = members.index_select(0, self.starts)
        scores = (members.index_select(0, others.flatten()).view(*others.shape, -1) * anchors[:, None]).sum(-1)
        near_scores, far_scores = scores.split([self.walk_length, self.negatives], dim=1)
        return -(logsigmoid(near_scores).mean() + self.negatives * logsigmoid(-far_scores).mean())
