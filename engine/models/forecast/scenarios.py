"""A bench's share of yeas, in bands that narrow toward a unanimous vote."""

import torch
from torch import Tensor

_LOWER = [0, 0.004, 0.025, 0.08, 0.2, 0.35]
EDGES = torch.tensor([*_LOWER, 0.5, *(1 - edge for edge in reversed(_LOWER))])
CENTRES, WIDTHS = (EDGES[1:] + EDGES[:-1]) / 2, EDGES.diff()
BANDS = len(CENTRES)
#: The rest of the chamber is against, divided or for. Each takes a third of the bands.
MOODS = 3


def band_of(shares: Tensor) -> Tensor:
    return torch.bucketize(shares.contiguous(), EDGES[1:-1])


def mood_of(bands: Tensor) -> Tensor:
    return bands // (BANDS // MOODS)


def others(sizes: Tensor) -> Tensor:
    """Questions by benches by benches: the weight of each in the rest of the chamber. A sole bench is its own rest."""
    alone = torch.eye(sizes.shape[1])
    weights = sizes[:, None] * (1 - alone) + 1e-6 * alone
    return weights / weights.sum(dim=2, keepdim=True)
