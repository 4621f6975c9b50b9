"""One trial of Mou et al.'s cold start (section 5.1): hide some members' records, fit again, and score."""

import numpy as np
import pandas as pd

from engine.evaluation import metrics
from engine.evaluation.protocols import Period, split
from engine.features.docket import Record
from engine.features.encoder import Encoder
from engine.features.topics import Topics
from engine.models.joint import fit_joint, fit_vote
from engine.settings import Settings

_METRICS = {"accuracy": metrics.accuracy, "macro_f1": metrics.macro_f1, "log_loss": metrics.log_loss}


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
        | {
            prefix + name: metric(test.yea[among], p_yea[among]) if among.any() else np.nan
            for prefix, among in subsets.items()
            for name, metric in _METRICS.items()
        }
        for model, p_yea in predictions.items()
    ]
    return pd.DataFrame(rows).assign(
        masked_members=voters[subsets["masked_"]].nunique(), votes=len(voters), masked_votes=subsets["masked_"].sum()
    )
