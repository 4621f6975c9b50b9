"""The papers' learned baselines. Each is one bill encoder with one member encoder and a head."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd
import torch

from engine.features.docket import Docket, Evidence
from engine.features.encoder import Encoder
from engine.features.seats import seat_numbers, seats_of
from engine.models.parts.bills import Convolution, Free, MeanOfWords, Recurrent, Terms, WithSponsors
from engine.models.parts.fitting import Pairing, Parts, most_epochs
from engine.models.parts.heads import Perceptron, Product
from engine.models.parts.members import Attributes, Cosponsors, IdealPoints, Walks
from engine.settings import Settings

_VECTORS = partial(IdealPoints, dimensions=10)
BASELINES = {
    "ideal-point-wf": Parts(Terms, IdealPoints, Product, 0.05),
    "ideal-point-tfidf": Parts(partial(Terms, idf=True), IdealPoints, Product, 0.05),
    "gerrish": Parts(partial(Terms, idf=True, pairs=True), IdealPoints, Product, 0.05),
    "ideal-vector": Parts(MeanOfWords, _VECTORS, Product),
    "cnn": Parts(Convolution, _VECTORS, Product, 0.003),
    "cnn-meta": Parts(WithSponsors, _VECTORS, Product, 0.003),
    "lstm-gcn": Parts(Recurrent, Cosponsors, Perceptron),
    "lstm-deepwalk": Parts(Recurrent, Walks, Perceptron),
    "lstm-node2vec": Parts(Recurrent, partial(Walks, p=1, q=0.5), Perceptron),
    "lstm-party": Parts(Recurrent, partial(Attributes, widths={"party": 8}), Perceptron),
}


@dataclass(frozen=True)
class Composed:
    pairing: Pairing

    def predict(self, docket: Docket) -> np.ndarray:
        return self._on_ballots(docket)[0]

    def absences(self, docket: Docket) -> np.ndarray:
        """Where not voting is the likeliest of the three."""
        yea, absent = self._on_ballots(docket)
        return absent > (1 - absent) * np.maximum(yea, 1 - yea)

    def _on_ballots(self, docket: Docket) -> np.ndarray:
        return self._chances(docket)[:, seat_numbers(seats_of(docket), docket.ballots), docket.ballots["item"]]

    @torch.no_grad()
    def _chances(self, docket: Docket, bills: Docket | None = None) -> np.ndarray:
        logits = self.pairing.head(self.pairing.member_vectors(docket), self.pairing.bill_vectors(bills or docket))
        return logits.sigmoid().cpu().numpy()


@dataclass(frozen=True)
class Clinton(Composed):
    """Ideal points with no text (Clinton et al. 2004). A new bill is taken to be any one of the training bills."""

    training: Docket

    def _chances(self, docket: Docket, bills: Docket | None = None) -> np.ndarray:
        known = super()._chances(docket, self.training)
        alike = self.training.items["chamber"].to_numpy()[:, None] == docket.items["chamber"].to_numpy()
        weights = pd.DataFrame(alike | ~alike.any(axis=0)).pipe(lambda same: same / same.sum())
        return known @ weights.to_numpy(np.float32)


def fit_composed(name: str, evidence: Evidence, settings: Settings, encoder: Encoder, seed: int) -> Composed:
    pairing = BASELINES[name].fit(evidence, encoder, seed, most_epochs(settings))
    if settings.refit and evidence.validation:
        pairing = BASELINES[name].fit(evidence.pooled(), encoder, seed, pairing.epochs)
    return Composed(pairing)


def fit_clinton(evidence: Evidence, settings: Settings, encoder: Encoder, seed: int) -> Clinton:
    """Held-out bills have no points of their own, and so cannot say when to stop."""
    evidence = evidence.pooled() if settings.refit else replace(evidence, validation=None)
    pairing = Parts(Free, IdealPoints, Product, 0.1).fit(evidence, encoder, seed, most_epochs(settings) // 3 + 1)
    return Clinton(pairing, evidence.training.docket)
