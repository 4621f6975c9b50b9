"""Member encoders. Each is built on the evidence, and gives a vector to every seat of any docket."""

from typing import Any

import numpy as np
import pandas as pd
import torch
from scipy import sparse
from torch import Tensor, nn

from engine.features.docket import Evidence
from engine.features.graph import strong_edges
from engine.features.seats import cosponsorship, seats_of
from engine.features.walks import walk_vectors
from engine.models.parts.gcn import GCN, Neighbours
from engine.models.training import best_device

#: The share of ids that each step hides, so that the blank id learns to stand for a stranger.
_ID_DROPOUT = 0.05
#: Yang et al. (2020), section 6.1.
_YANG = {"member_id": 16, "party": 8, "state": 8}


class Attributes(nn.Module):
    """A learned vector for each of these attributes, side by side. An unseen value has the blank one."""

    def __init__(self, evidence: Evidence, seed: int, *, widths: dict[str, int] = _YANG) -> None:
        super().__init__()
        self.known, self.width = _known(evidence), sum(widths.values())
        self.values = {name: pd.Index(self.known[name].dropna().unique(), dtype="str") for name in widths}
        self.vectors = nn.ModuleList(nn.Embedding(len(self.values[name]) + 1, widths[name]) for name in widths)
        for name, weight in zip(widths, self.vectors.parameters(), strict=True):
            nn.init.normal_(weight, std=0.1 if name == "member_id" else 0.5)

    def inputs(self, seats: pd.DataFrame) -> list[Any]:
        codes = [values.get_indexer(seats[name]) + 1 for name, values in self.values.items()]
        return [torch.tensor(np.stack(codes, axis=1), device=best_device())]

    def forward(self, codes: Tensor, strangers: Tensor | None = None) -> Tensor:
        if "member_id" in self.values:
            strangers = self.strangers(codes) if strangers is None else strangers
            codes = torch.cat([codes[:, :1] * ~strangers, codes[:, 1:]], dim=1)
        return torch.cat([embed(codes[:, column]) for column, embed in enumerate(self.vectors)], dim=1)

    def strangers(self, codes: Tensor) -> Tensor:
        return torch.rand(len(codes), 1, device=codes.device) < _ID_DROPOUT * self.training


class IdealPoints(Attributes):
    """A free point for each member. As is usual, the largest party starts on one side and the rest on the other."""

    def __init__(self, evidence: Evidence, seed: int, *, dimensions: int = 1) -> None:
        super().__init__(evidence, seed, widths={"member_id": dimensions})
        largest = self.known["party"] == self.known["party"].mode()[0]
        with torch.no_grad():
            next(self.vectors.parameters())[1:, 0] = torch.tensor(np.where(largest, 1.0, -1.0))


class Cosponsors(Attributes):
    """Yang et al. (2020), section 4.1: id, party and state, through a GCN over the cosponsorship network."""

    def __init__(self, evidence: Evidence, seed: int) -> None:
        super().__init__(evidence, seed)
        self.network, self.gcn = _network(self.known, evidence), GCN(self.width, self.width)

    def inputs(self, seats: pd.DataFrame) -> list[Any]:
        # A known member hears what their fitted node hears. An unseen one has the empty last row.
        rows = np.r_[np.arange(len(self.known)), self.values["member_id"].get_indexer(seats["member_id"])]
        heard = sparse.vstack([self.network, sparse.csr_array((1, len(self.known)))], format="csr")[rows]
        return [*super().inputs(pd.concat([self.known, seats])), Neighbours.of(heard, best_device())]

    def forward(self, codes: Tensor, neighbours: Any = None) -> Tensor:
        strangers = self.strangers(codes)
        # Among hundreds of neighbours, a loop of weight one would leave nothing of the member.
        own = torch.where(strangers | (neighbours.degree == 0), 1.0, 0.5)
        return self.gcn(super().forward(codes, strangers), neighbours.adjacency, own)[len(self.known) :]


class Walks(nn.Module):
    """Fixed vectors from walks on the cosponsorship network. Anyone who is not in it gets zeros."""

    width = 32

    def __init__(self, evidence: Evidence, seed: int, *, p: float = 1, q: float = 1) -> None:
        super().__init__()
        known = _known(evidence)
        vectors = walk_vectors(_network(known, evidence), self.width, seed, p=p, q=q)
        self.vectors = pd.DataFrame(vectors, index=known["member_id"])

    def inputs(self, seats: pd.DataFrame) -> list[Any]:
        vectors = self.vectors.reindex(seats["member_id"], fill_value=0).to_numpy(np.float32)
        return [torch.tensor(vectors, device=best_device())]

    def forward(self, vectors: Tensor) -> Tensor:
        return vectors * (torch.rand_like(vectors[:, :1]) >= _ID_DROPOUT * self.training)


def _known(evidence: Evidence) -> pd.DataFrame:
    """One seat for each member who has a record. An id that nothing trains would be noise."""
    seats, voters = seats_of(evidence.training.docket), evidence.training.docket.ballots["member_id"]
    return seats[seats["member_id"].isin(voters.unique())].drop_duplicates("member_id", ignore_index=True)


def _network(known: pd.DataFrame, evidence: Evidence) -> sparse.csr_array:
    return strong_edges(cosponsorship(known, evidence.signatures), loops=False)[0]
