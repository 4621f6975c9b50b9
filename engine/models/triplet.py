"""Yang et al. (2020), "Joint Representation Learning of Legislator and Legislation for Roll Call Prediction".

Members and bills share one space. A chamber is ranked by distance from the bill, and cut into yeas, those not voting
and nays by the bill's predicted ratio.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import torch
from scipy.spatial.distance import cdist
from scipy.special import expit

from engine.evaluation.metrics import log_loss
from engine.features.docket import ABSENT, YEA, Docket, Evidence, Record
from engine.features.encoder import Encoder
from engine.features.seats import SEAT, seat_numbers, seats_of
from engine.models.parts.bills import Anchored, Recurrent
from engine.models.parts.fitting import Pairing, Parts, most_epochs, on_device
from engine.models.parts.heads import Distance
from engine.models.parts.members import Cosponsors
from engine.models.ratio import VARIANTS, RatioModel
from engine.settings import Settings


@dataclass(frozen=True)
class Triplet:
    pairing: Pairing
    training: Record
    seed: int
    #: Gives each item's shares of yeas, of those not voting, and of nays.
    ratios: Callable[[Docket], np.ndarray]
    #: How fast the chance of a yea falls with a member's place in the ranking. It changes no predicted vote.
    slope: float = 8.0
    #: Whether to rank just those who have a ballot, and not the chamber's roster.
    among_ballots: bool = False

    def predict(self, docket: Docket) -> np.ndarray:
        return expit(self.slope * self.margins(docket))

    def absences(self, docket: Docket) -> np.ndarray:
        return np.abs(self.margins(docket)) < self.ratios(docket)[docket.ballots["item"], ABSENT] / 2

    def margins(self, docket: Docket) -> np.ndarray:
        """How far each ballot's member is ranked ahead of the middle of those not voting, as a share of the chamber."""
        shares = self.ratios(docket)[docket.ballots["item"]]
        return shares[:, YEA] + shares[:, ABSENT] / 2 - self._places(docket)

    @torch.no_grad()
    def embed(self, docket: Docket) -> tuple[pd.DataFrame, np.ndarray]:
        """A vector for each of the docket's seats, and for each of its items."""
        seats = pd.MultiIndex.from_frame(seats_of(docket)[SEAT])
        members, head = self.pairing.member_vectors(docket), self.pairing.head
        assert isinstance(head, Distance)
        bills = head.placed(members, self.pairing.bill_vectors(docket))
        return pd.DataFrame(members.cpu().numpy(), index=seats), bills.cpu().numpy()

    def with_variant(self, name: str) -> Triplet:
        """With one of the paper's four ways to predict the ratio."""
        truth = on_device(self.training.ratios())[0]
        return replace(self, ratios=RatioModel(VARIANTS[name], self.pairing, self.training.docket, truth, self.seed))

    def given(self, ratios: np.ndarray) -> Triplet:
        """Told the ratios of the docket that it will be asked about."""
        return replace(self, ratios=lambda docket: ratios, among_ballots=True)

    def _places(self, docket: Docket) -> np.ndarray:
        """From 0 for the member nearest to the bill, to 1. Members who tie share a place."""
        (members, bills), seats = self.embed(docket), seats_of(docket)
        distances = cdist(members.to_numpy(), bills)
        ranked = docket.ballots if self.among_ballots else docket.sitting()
        among = np.zeros(distances.shape, bool)
        among[seat_numbers(seats, ranked), ranked["item"]] = True
        places = np.zeros(distances.shape)
        for item, column in enumerate(distances.T):
            order = np.sort(column[among[:, item]])
            ahead = np.searchsorted(order, column, "left") + np.searchsorted(order, column, "right")
            places[:, item] = ahead / max(1, 2 * len(order))
        return places[seat_numbers(seats, docket.ballots), docket.ballots["item"]]


def fit_triplet(evidence: Evidence, settings: Settings, encoder: Encoder, seed: int) -> Triplet:
    """Without the setting `context` it reads a bill's text alone, as in the paper."""
    parts = Parts(Anchored if settings.context else Recurrent, Cosponsors, Distance)

    def fit(evidence: Evidence, epochs: int) -> Triplet:
        pairing = parts.fit(evidence, encoder, seed, epochs)
        return Triplet(pairing, evidence.training, seed, lambda docket: np.empty(0)).with_variant("cos-cat-lstm")

    model = fit(evidence, most_epochs(settings))
    if not evidence.validation:
        return model
    margins, yea = model.margins(evidence.validation.docket), evidence.validation.yea
    slope = min(np.geomspace(1, 64, 19), key=lambda slope: log_loss(yea, expit(slope * margins)))
    return replace(fit(evidence.pooled(), model.pairing.epochs) if settings.refit else model, slope=slope)
