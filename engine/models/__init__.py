"""The vote models, behind one interface: a function fits one to evidence, and the fit predicts a docket."""

import importlib
from functools import partial
from typing import TYPE_CHECKING, Protocol

from engine.errors import UserError

if TYPE_CHECKING:
    import numpy as np

    from engine.features.docket import Docket, Evidence
    from engine.features.encoder import Encoder
    from engine.settings import Settings

_COMPOSED = (
    *("ideal-point-wf", "ideal-point-tfidf", "ideal-vector", "cnn", "cnn-meta"),
    *("gerrish", "lstm-gcn", "lstm-deepwalk", "lstm-node2vec", "lstm-party"),
)
# Named and not imported, so that listing the models does not load torch: a module, its function, and any arguments.
_FITS: dict[str, tuple[str, ...]] = {
    "majority": ("baselines.rules", "fit_majority"),
    "sponsor-party": ("baselines.rules", "fit_sponsor_party"),
    "vote": ("joint", "fit_vote"),
    "joint": ("joint", "fit_joint"),
    "triplet": ("triplet", "fit_triplet"),
    "clinton": ("baselines.composed", "fit_clinton"),
    **{name: ("baselines.composed", "fit_composed", name) for name in _COMPOSED},
}
MODELS = tuple(_FITS)
#: It is told the question, and reads a session day by day, so it has an interface of its own in `forecast/`.
FORECAST = "forecast"
#: The plain rules, which fit in a moment.
RULES = ("majority", "sponsor-party")
#: Mou et al.'s two models, which make the maps.
NETWORKS = ("vote", "joint")
#: The models that every session's folds hold. Each other has a stage of its own.
FOLDED = (*RULES, *NETWORKS)
#: The models that start from the encoder's vector for each word.
READ_WORDS = ("triplet", "ideal-vector", "cnn", "cnn-meta", *(name for name in MODELS if name.startswith("lstm")))


class Model(Protocol):
    """It may also have `absences(docket)`: whether it expects each ballot not to be cast."""

    def predict(self, docket: Docket) -> np.ndarray:
        """The chance of a yea on each of the docket's ballots."""


class Fit(Protocol):
    def __call__(self, evidence: Evidence, settings: Settings, encoder: Encoder, seed: int) -> Model: ...


def model_name(typed: str, among: tuple[str, ...] = MODELS) -> str:
    if (name := typed.strip().lower()) not in among:
        raise UserError(f"There is no model {typed!r}. The models are {', '.join(among)}.")
    return name


def fitter(name: str) -> Fit:
    module, function, *arguments = _FITS[model_name(name)]
    return partial(getattr(importlib.import_module(f"{__name__}.{module}"), function), *arguments)
