"""One trial of Mou et al.'s cold start (section 5.1): hide some members' records, fit again, and score."""

import numpy as np
import pandas as pd

from engine.evaluation.metrics import says_yea
from engine.evaluation.protocols import Period, split
from engine.evaluation.tallies import SUMS, scores, tally
from engine.features.docket import NAY, YEA, Record
from engine.features.encoder import Encoder
from engine.features.topics import Topics
from engine.models.joint import fit_joint, fit_vote
from engine.settings import Settings

_SCORES = ("accuracy", "macro_f1", "log_loss")


def masked_predictions(
    trained: Period, tested: Period, topics: Topics, masked: set[str], settings: Settings, seed: int
) -> tuple[Record, dict[str, np.ndarray]]:
    """The held-out votes, and each model's chances on them."""
    hidden, encoder = split(trained, tested, topics, seed, masked), Encoder(settings)
    evidence, test = hidden.evidence, hidden.test
    vote, joint = (fit(evidence, settings, encoder, seed) for fit in (fit_vote, fit_joint))
    predict = {"party": vote.predict_by_party, "vote": vote.predict, "joint": joint.predict}
    return test, {name: chances(test.docket) for name, chances in predict.items()}


def trial_scores(test: Record, predictions: dict[str, np.ndarray], masked: set[str]) -> pd.DataFrame:
    """A row for each model, with its scores on all the votes and on the masked members' alone."""
    voters = test.docket.ballots["member_id"]
    subsets = {"": np.ones(len(voters), dtype=bool), "masked_": voters.isin(masked).to_numpy()}
    rows = [
        {"model": model}
        | {prefix + name: value for prefix, among in subsets.items() for name, value in _scores(test, p_yea, among)}
        for model, p_yea in predictions.items()
    ]
    return pd.DataFrame(rows).assign(
        masked_members=voters[subsets["masked_"]].nunique(), votes=len(voters), masked_votes=subsets["masked_"].sum()
    )


def _scores(test: Record, p_yea: np.ndarray, among: np.ndarray) -> list[tuple[str, float]]:
    (docket, actual), said = test.three_way(), np.where(says_yea(p_yea), YEA, NAY)
    bills = tally(docket.items["measure"], docket.ballots["item"].to_numpy(), actual, said, p_yea, among)
    found = scores(bills[SUMS].sum().to_numpy(float)[None])
    return [(name, found[name].item() if among.any() else np.nan) for name in _SCORES]
