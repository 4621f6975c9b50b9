"""One trial of Mou et al.'s cold start (section 5.1): hide some members' records, fit again, and score."""

from dataclasses import replace

import numpy as np
import pandas as pd

from engine.dataset.masks import without_record
from engine.errors import UserError
from engine.evaluation import metrics
from engine.evaluation.protocols import Period, hold_out
from engine.features.docket import Record, build_record
from engine.features.encoder import Encoder
from engine.features.topics import Topics
from engine.models.joint import fit_joint, fit_vote
from engine.settings import Settings

_METRICS = {"accuracy": metrics.accuracy, "macro_f1": metrics.macro_f1, "log_loss": metrics.log_loss}


def masked_predictions(
    trained: Period, tested: Period, topics: Topics, masked: set[str], settings: Settings, seed: int
) -> tuple[Record, dict[str, np.ndarray]]:
    """The held-out votes, and each model's chances on them.

    The masked leave the sponsor lists of held-out bills too, or those would be longer than any seen in training.
    """
    hidden = replace(trained, visible=without_record(trained.visible, masked))
    evidence, held_out = hold_out(hidden, hidden if trained is tested else tested, topics, seed)
    unsigned = replace(without_record(tested.visible, masked), votes=tested.visible.votes)
    test, encoder = build_record(unsigned, held_out), Encoder(settings)
    if not (len(evidence.training.yea) and len(test.yea)):
        raise UserError("With these members masked, no votes are left to learn from or to predict.")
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
