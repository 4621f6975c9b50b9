r"""A second vote head, solved in closed form: a bill divides a chamber as bills like it did.

The network has a few hundred bills to learn from, and can use only the leading axes of their text without memorising
them. Kernel ridge regression can use all of it. Each training bill's votes are first summed up as a linear
probability over where members stand, :math:`p(\text{yea}) = \beta_l^\top s_m`, and the kernel then predicts a new
bill's :math:`\beta`.
"""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from engine.features.docket import Record
from engine.features.graph import Placement

# Axes of the members' vectors that a bill may divide a bench along.
_AXES = 8
_BANDWIDTH = 20.0
_RIDGE = 0.4
# How alike two bills are when their sponsors match and their texts have nothing in common.
_WITHOUT_TEXT = 0.5


@dataclass(frozen=True)
class Precedents:
    member_axes: np.ndarray
    #: The training bills' text vectors and context.
    text: np.ndarray
    context: np.ndarray
    #: The mean of the training bills' coefficients, and each bill's weights in the regression.
    usual: np.ndarray
    dual: np.ndarray

    def predict(self, placement: Placement, members: np.ndarray) -> np.ndarray:
        """The chance of a yea, seats by items."""
        kernel = _kernel(placement.text, placement.context, self.text, self.context)
        coefficients = self.usual + kernel @ self.dual
        return np.clip(_stands(placement, members, self.member_axes) @ coefficients.T, 0.01, 0.99)


def fit_precedents(record: Record, placement: Placement, members: np.ndarray) -> Precedents:
    _, spread, axes = np.linalg.svd(members - members.mean(axis=0), full_matrices=False)
    member_axes = axes[:_AXES].T * np.sqrt(len(members)) / max(spread[0], 1e-6)
    stands = _stands(placement, members, member_axes)

    cast, yea = np.zeros((2, len(placement.text), len(members)))
    cells = record.docket.ballots["item"], placement.ballot_seats
    cast[cells], yea[cells] = 1, record.yea
    # Everything but a bill's overall support is shrunk a little toward zero.
    penalty = np.diag([1e-3] + [1.0] * (stands.shape[1] - 1))
    normal = np.tensordot(cast, stands[:, :, None] * stands[:, None], axes=1) + penalty
    coefficients = np.linalg.solve(normal, (yea @ stands)[..., None])[..., 0]

    voters = np.maximum(cast.sum(axis=1), 1e-3)
    usual = np.average(coefficients, axis=0, weights=voters)
    kernel = _kernel(placement.text, placement.context, placement.text, placement.context)
    dual = np.linalg.solve(kernel + np.diag(_RIDGE * voters.max() / voters), coefficients - usual)
    return Precedents(member_axes, placement.text, placement.context, usual, dual)


def _stands(placement: Placement, members: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """Each seat's bench, majority or minority, and its place within it.

    Benches and not parties, so that precedents still hold after a chamber has changed hands.
    """
    places, majority = members.astype(float) @ axes, placement.seats["in_majority"].to_numpy()
    for bench in (majority, ~majority):
        # The roster alone, so that it does not matter which roll calls are in the docket.
        if (listed := bench & placement.seats["on_roster"].to_numpy()).any():
            places[bench] -= places[listed].mean(axis=0)
    return np.column_stack([np.ones(len(places)), np.where(majority, 1, -1), places])


def _kernel(text: np.ndarray, context: np.ndarray, known_text: np.ndarray, known_context: np.ndarray) -> np.ndarray:
    """Bills are alike if their sponsors are, and the more so if their texts are too."""
    centre = known_text.mean(axis=0, dtype=float)
    length = max(np.linalg.norm(known_text - centre, axis=1).mean(), 1e-3)
    by_text = (text - centre) @ (known_text - centre).T / length**2
    spread = known_context.std(axis=0) + 0.1
    by_sponsors = np.exp(-cdist(context / spread, known_context / spread, "sqeuclidean") / _BANDWIDTH)
    return by_sponsors * (_WITHOUT_TEXT + by_text)
