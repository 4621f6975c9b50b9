"""The vote models, behind one interface: a function fits one to evidence, and the fit predicts a docket."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Protocol

from engine.errors import UserError

if TYPE_CHECKING:
    import numpy as np

    from engine.features.docket import Docket, Evidence
    from engine.features.encoder import Encoder
    from engine.settings import Settings

# Named and not imported, so that listing the models does not load torch.
_FITS = {
    "majority": ("baselines.rules", "fit_majority"),
    "sponsor-party": ("baselines.rules", "fit_sponsor_party"),
    "vote": ("joint", "fit_vote"),
    "joint": ("joint", "fit_joint"),
}
MODELS = tuple(_FITS)
#: The models that read text and learn embeddings.
NETWORKS = ("vote", "joint")


class Model(Protocol):
    def predict(self, docket: Docket) -> np.ndarray:
        """The chance of a yea on each of the docket's ballots."""


class Fit(Protocol):
    def __call__(self, evidence: Evidence, settings: Settings, encoder: Encoder, seed: int) -> Model: ...


def model_name(typed: str) -> str:
    if (name := typed.strip().lower()) not in _FITS:
        raise UserError(f"There is no model {typed!r}. The models are {', '.join(MODELS)}.")
    return name


def fitter(name: str) -> Fit:
    module, function = _FITS[model_name(name)]
    return getattr(importlib.import_module(f"{__name__}.{module}"), function)
