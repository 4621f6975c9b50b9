"""The plain rules that an analyst would try first."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.features.docket import Docket, Evidence
from engine.features.encoder import Encoder
from engine.settings import Settings


class AlwaysYea:
    """Mou et al.'s `majority`."""

    def predict(self, docket: Docket) -> np.ndarray:
        return np.ones(len(docket.ballots))


@dataclass(frozen=True)
class SponsorParty:
    """The training votes' share of yeas, by chamber and by whether the member's party is on the bill."""

    rates: pd.Series
    overall: float

    def predict(self, docket: Docket) -> np.ndarray:
        return _standing(docket).map(self.rates).fillna(self.overall).to_numpy(float)


def fit_majority(evidence: Evidence, settings: Settings, encoder: Encoder, seed: int) -> AlwaysYea:
    return AlwaysYea()


def fit_sponsor_party(evidence: Evidence, settings: Settings, encoder: Encoder, seed: int) -> SponsorParty:
    yea = pd.Series(evidence.training.yea)
    return SponsorParty(yea.groupby(_standing(evidence.training.docket)).mean(), float(yea.mean()))


def _standing(docket: Docket) -> pd.Series:
    """For each ballot, its chamber and the best role that the member's party has on the bill."""
    signers = docket.sponsors.merge(docket.roster[["member_id", "party"]])
    roles = signers.sort_values("role").drop_duplicates(["item", "party"], keep="last")[["item", "party", "role"]]
    role = docket.ballots[["item", "party"]].merge(roles, how="left")["role"].fillna("none")
    return docket.ballots["chamber"] + " " + role.where(docket.ballots["item"].isin(signers["item"]), "unknown")
