r"""Where a member would stand going by party colleagues who are like them, solved in closed form.

Kernel ridge regression predicts each member's vector from those of colleagues who use like words or, for a member
who has no words, who come from the same state. A member with :math:`n` votes then stands at
:math:`(n v + w \hat v) / (n + w)`, where :math:`v` is the network's vector, :math:`\hat v` the prediction made without
it, and :math:`w` the number of votes that it is worth. So the prediction decides for a member who has no votes, and
barely moves one who has hundreds.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.features.docket import Docket

# The variance of a vector that the words, or the state, leave unexplained, beside the one that they explain.
_BESIDE_WORDS, _BESIDE_STATE = 0.06, 5.0
# Large, so that each chamber's mean is free.
_CHAMBER = 100.0
_MIN_COLLEAGUES = 3
# The weight of hashtags and handles apart, which among all the words are drowned.
_SIGNS = 0.15


@dataclass(frozen=True)
class Colleagues:
    #: The training votes that each member cast.
    votes: dict[str, int]
    #: Everyone who has words, whether or not they sat in the training session, and how alike each pair's are.
    authors: list[str]
    likeness: np.ndarray

    def place(self, seats: pd.DataFrame, vectors: np.ndarray, worth: float) -> np.ndarray:
        votes = seats["member_id"].map(self.votes).fillna(0).to_numpy(float)
        author = pd.Index(self.authors, dtype="str").get_indexer(seats["member_id"])
        party, chamber, state = (pd.factorize(seats[name])[0] for name in ("party", "chamber", "state"))
        # The roster alone teaches, so that it does not matter which roll calls are in the docket.
        teaches = (votes > 0) & seats["on_roster"].to_numpy()
        placed = vectors.copy()

        def draw_together(bench: np.ndarray, kernel: np.ndarray, noise: float) -> None:
            known, together = teaches[bench], chamber[bench, None] == chamber[bench]
            # A vector that rests on a few votes teaches less.
            noises = noise * (1 + worth / votes[bench[known]])
            expected = _predicted(kernel + _CHAMBER * together, known, vectors[bench[known]].astype(float), noises)
            has_colleagues = together[:, known].sum(axis=1) > known
            trust = (worth / (votes[bench] + worth))[:, None]
            placed[bench[has_colleagues]] = (trust * expected + (1 - trust) * vectors[bench])[has_colleagues]

        for bench in (np.flatnonzero(party == code) for code in np.unique(party)):
            if teaches[bench].sum() >= _MIN_COLLEAGUES:
                draw_together(bench, (state[bench, None] == state[bench]) & (state[bench] >= 0), _BESIDE_STATE)
            speakers = bench[author[bench] >= 0]
            if teaches[speakers].sum() >= _MIN_COLLEAGUES:
                likeness = self.likeness[np.ix_(author[speakers], author[speakers])].astype(float)
                draw_together(speakers, _centred(likeness, teaches[speakers]), _BESIDE_WORDS)
        return placed


def fit_colleagues(docket: Docket, authors: pd.DataFrame | None) -> Colleagues:
    votes = docket.ballots["member_id"].value_counts().to_dict()
    if authors is not None:
        authors = authors.loc[[counts.any() for counts in authors["words"]]]
    if authors is None or not authors["member_id"].isin(docket.roster["member_id"]).any():
        return Colleagues(votes, [], np.empty((0, 0), np.float32))
    party = authors["member_id"].map(docket.roster.drop_duplicates("member_id").set_index("member_id")["party"])
    likeness = _cosines(authors["words"], party) + _SIGNS * _cosines(authors["signs"], party)
    return Colleagues(votes, list(authors["member_id"]), likeness)


def _cosines(counts: pd.Series, party: pd.Series) -> np.ndarray:
    """Counts are damped, and a word counts for more the better it tells the parties apart. No vote says which do."""
    words = _unit(np.log1p(np.stack(counts), dtype=np.float32))
    seated = words[party.notna()] - words[party.notna()].mean(axis=0)
    parties = pd.get_dummies(party.dropna()).to_numpy(np.float32)
    between = ((parties.T @ seated) ** 2 / parties.sum(axis=0)[:, None]).sum(axis=0)
    words = _unit(words * (between / ((seated**2).sum(axis=0) + 1e-12) + 0.01) ** 0.25)
    return words @ words.T


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-12)


def _centred(kernel: np.ndarray, known: np.ndarray) -> np.ndarray:
    """About the known members' mean, and scaled so that their mean squared distance from it is one."""
    to_mean = kernel[:, known].mean(axis=1)
    kernel = kernel - to_mean - to_mean[:, None] + to_mean[known].mean()
    return kernel / max(kernel.diagonal()[known].mean(), 1e-3)


def _predicted(kernel: np.ndarray, known: np.ndarray, targets: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """Every row's prediction, a known one's from all the others."""
    centre, inverse = targets.mean(axis=0), np.linalg.inv(kernel[np.ix_(known, known)] + np.diag(noise))
    dual = inverse @ (targets - centre)
    predicted = centre + kernel[:, known] @ dual
    predicted[known] = targets - dual / inverse.diagonal()[:, None]
    return predicted
