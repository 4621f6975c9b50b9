"""Ways in which an earlier roll call can be a precedent for a question. Each is a weight on every past roll call."""

from functools import cached_property

import numpy as np
import pandas as pd

from engine.features.forecast import SIMILAR
from engine.features.forecast.agenda import STAGES
from engine.features.forecast.block import Block

_LEAST_LIKENESS = 0.04


class Precedents:
    def __init__(self, block: Block) -> None:
        self.block = block

    @cached_property
    def of_the_kind(self) -> dict[str, np.ndarray]:
        block = self.block
        subject = block.same("subject") | block.questions["subject"].isna().to_numpy()[:, None]
        kind, side = block.same("kind") & subject, block.same_bench("author")
        # The session before had other members, and may have had another majority.
        lately = block.fading(400) * np.where(block.this_session, 1, 0.3)
        stage = block.same("stage") & subject & side
        cube = block.likeness**3
        return {
            "kind": kind * block.fading(30),
            "side": (kind & side) * lately,
            "side_now": (kind & side & block.this_session) * block.fading(20),
            "wording": (block.same("wording") & block.same("form") & side & block.same_bench("sponsor")) * lately,
            "author": (block.same("author") & kind) * lately,
            "author_any": block.same("author") * lately,
            "text": (kind & side) * block.likeness**1.5 * lately,
            "text_close": stage * cube * lately,
            "text_same": block.same("stage") * cube**2 * block.fading(400),
            "text_final": block.past["stage"].isin(["final", "gate"]).to_numpy() * cube * block.fading(400),
        }

    @cached_property
    def on_the_bill(self) -> dict[str, np.ndarray]:
        block = self.block
        bill, newest = block.same("bill") & block.this_session, 0.5 ** np.minimum(block.ago, 900)
        weights = {stage: _latest(bill & (block.past["stage"] == stage).to_numpy(), newest) for stage in STAGES}
        weights["amending"] = (bill & (block.past["stage"] == "amending").to_numpy()) * 1.0
        weights["again"] = _latest(bill & block.same("text") & (block.past["stage"] != "hostile").to_numpy(), newest)
        weights["alike"] = (bill & block.same("kind") & block.same_bench("author")) * block.fading(5)
        weights["rule"] = _latest(cited_by(block.questions["bill"], block.past) & block.this_session, newest)
        return weights


def most_alike(block: Block) -> np.ndarray:
    """For each question, the ledger's rows of the last votes on the most similar other bills, and then -1."""
    found = np.full((len(block.questions), SIMILAR), -1)
    whole = block.past["stage"].isin(["final", "gate"]).to_numpy()
    likeness = block.likeness * whole * ~(block.same("bill") & block.this_session)
    measure, _ = pd.factorize(block.past["session"] + " " + block.past["bill"].fillna(""))
    for row, alike in zip(found, likeness, strict=True):
        near = np.flatnonzero(alike > _LEAST_LIKENESS)[::-1]
        last = near[np.unique(measure[near], return_index=True)[1]]
        best = last[np.lexsort((-last, -alike[last].round(6)))[:SIMILAR]]
        row[: len(best)] = block.rows[best]
    return found


def cited_by(bills: pd.Series, rolls: pd.DataFrame) -> np.ndarray:
    """Whether each roll call is on another measure that cites the bill, as a rule for its debate does."""
    cites = rolls["cites"].reset_index(drop=True).explode().dropna().astype("str").reset_index(name="bill")
    cites = cites[cites["bill"].to_numpy() != rolls["bill"].to_numpy()[cites["index"]]]
    pairs = bills.astype("str").reset_index(drop=True).rename_axis("item").reset_index(name="bill").merge(cites)
    found = np.zeros((len(bills), len(rolls)), bool)
    found[pairs["item"], pairs["index"]] = True
    return found


def _latest(among: np.ndarray, newness: np.ndarray) -> np.ndarray:
    """The latest has a weight of one, and the others fall away by half for each roll call that they are older."""
    weights = among * newness
    return weights / np.maximum(weights.max(axis=1, keepdims=True, initial=0), 1e-300)
