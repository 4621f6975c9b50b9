"""The semantic GCN of Yang et al. (2020), section 5: a bill's shares of yeas, of those not voting, and of nays."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy import sparse
from sklearn.preprocessing import MultiLabelBinarizer, normalize
from torch import Tensor, nn
from torch.nn.functional import mse_loss

from engine.features.docket import Docket
from engine.features.keywords import keywords
from engine.features.word_vectors import words_of
from engine.models.parts.fitting import Pairing, on_device
from engine.models.parts.gcn import GCN, Neighbours
from engine.models.training import Schedule, best_device, dropout, seeded, train

_HIDDEN, _NEIGHBOURS, _EPOCHS, _DROPOUT = 32, 10, 150, 0.3
_SCHEDULE = Schedule(learning_rate=0.01, weight_decay=0.1)


@dataclass(frozen=True)
class Variant:
    #: Whether a bill starts as its LSTM's vector, or as the mean of its words'.
    lstm: bool = True
    #: Whether bills are joined by the cosine of their keywords' vectors, or by the keywords that they share.
    cosine: bool = True
    #: Whether the last layers see the bill's own vector beside the GCN's.
    concatenate: bool = True


#: The rows of the paper's Table 2.
VARIANTS = {
    "cos-words": Variant(lstm=False, concatenate=False),
    "cos-lstm": Variant(concatenate=False),
    "coo-cat-lstm": Variant(cosine=False),
    "cos-cat-lstm": Variant(),
}


class SemanticGCN(nn.Module):
    def __init__(self, channels: int, usual: Tensor, *, concatenate: bool) -> None:
        super().__init__()
        self.gcn, self.concatenate = GCN(channels, _HIDDEN), concatenate
        width = _HIDDEN + channels * concatenate
        last = nn.Linear(_HIDDEN, 3)
        # From even shares, the first steps can saturate the softmax or kill the hidden units.
        last.bias.data = usual.clamp(min=1e-3).log()
        self.out = nn.Sequential(nn.Linear(width, _HIDDEN), nn.ReLU(), last)

    def forward(self, x: Tensor, neighbours: Neighbours) -> Tensor:
        x = dropout(x, _DROPOUT, self.training)
        heard = self.gcn(x, neighbours.adjacency, 1 / (1 + neighbours.degree))
        return self.out(torch.cat([heard, x], dim=1) if self.concatenate else heard).softmax(1)


class RatioModel:
    """Fitted on the training bills' network. Any other bill hears its nearest ones there, and is heard by none."""

    def __init__(self, variant: Variant, pairing: Pairing, training: Docket, ratios: Tensor, seed: int) -> None:
        self.variant, self.pairing, self.training = variant, pairing, training
        alike = self._likeness(training)
        np.fill_diagonal(alike, 0)
        self.x, self.edges = self._features(training), _nearest(alike)
        neighbours = Neighbours.of(self.edges, best_device())
        with seeded(seed):
            network = SemanticGCN(self.x.shape[1], ratios.mean(0), concatenate=variant.concatenate)
            self.network = network.to(best_device())
            train(self.network, lambda: [mse_loss(self.network(self.x, neighbours), ratios)], None, _SCHEDULE, _EPOCHS)

    @torch.no_grad()
    def __call__(self, docket: Docket) -> np.ndarray:
        neighbours = Neighbours.of(sparse.vstack([self.edges, _nearest(self._likeness(docket))]), best_device())
        return self.network(torch.cat([self.x, self._features(docket)]), neighbours)[len(self.x) :].cpu().numpy()

    def _features(self, docket: Docket) -> Tensor:
        if self.variant.lstm:
            return self.pairing.bill_vectors(docket)[:, : self.pairing.bills.width]
        return on_device(self.pairing.bills.space.means(map(words_of, docket.items["text"])))[0]

    def _likeness(self, docket: Docket) -> np.ndarray:
        """Of each of the docket's bills to each training bill."""
        asked, known = ([keywords(text) for text in each.items["text"]] for each in (docket, self.training))
        if self.variant.cosine:
            rows = normalize(self.pairing.bills.space.means([*asked, *known]))
            return rows[: len(asked)] @ rows[len(asked) :].T
        rows = MultiLabelBinarizer(sparse_output=True).fit_transform([*asked, *known])
        return (rows[: len(asked)] @ rows[len(asked) :].T).toarray()


def _nearest(alike: np.ndarray) -> sparse.csr_array:
    # Rounded, so that the size of a batch cannot break a tie between bills of the same keywords.
    nearest = np.argsort(-alike.round(4), axis=1, kind="stable")[:, :_NEIGHBOURS]
    weights = np.take_along_axis(alike, nearest, axis=1).clip(0)
    rows = np.repeat(np.arange(len(alike)), nearest.shape[1])
    return sparse.csr_array((weights.ravel(), (rows, nearest.ravel())), alike.shape, np.float32)
