"""The plain rules that an analyst would try first."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.features.context import in_majority
from engine.features.docket import Docket, Evidence
from engine.features.encoder import Encoder
from engine.settings import Settings


class AlwaysYea:
    """Mou et al.'s `majority`."""

    def predict(self, docket: Docket) -> np.ndarray:
        return np.ones(len(docket.ballots))


@dataclass(frozen=True)
class SponsorParty:
    """The training votes' share of yeas, by chamber, majority or minority, and the party's role on the bill."""

    rates: pd.Series
    overall: float

    def predict(self, docket: Docket) -> np.ndarray:
        return _standing(docket).map(self.rates).fillna(self.overall).to_numpy(float)


def fit_majority(evidence: Evidence, settings: Settings, encoder: Encoder, seed: int) -> AlwaysYea:
    return AlwaysYea()


def fit_sponsor_party(evidence: Evidence, settings: Settings, encoder: Encoder, seed: int) -> SponsorParty:
    record = (evidence.pooled() if settings.refit else evidence).training
    yea = pd.Series(record.yea)
    return SponsorParty(yea.groupby(_standing(record.docket)).mean(), float(yea.mean()))


def _standing(docket: Docket) -> pd.Series:
    """For each ballot: its chamber, majority or minority, and the best role that its party has on the bill."""
    signers = docket.sponsors.join(docket.items["session"], on="item").merge(docket.roster)
    roles = signers.sort_values("role").drop_duplicates(["item", "party"], keep="last")[["item", "party", "role"]]
    role = docket.ballots[["item", "party"]].merge(roles, how="left")["role"].fillna("none")
    bench = np.where(in_majority(docket.ballots, docket.roster), " majority ", " minority ")
    return docket.ballots["chamber"] + bench + role.where(docket.ballots["item"].isin(signers["item"]), "unknown")
