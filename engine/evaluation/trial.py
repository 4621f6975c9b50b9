"""One fit and its score. This is what a sweep hands to each worker, which needs no dataset of its own."""

import platform
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from engine.errors import UserError
from engine.evaluation.experiments import CHANCES, HASHTAGS, ROLLING
from engine.evaluation.metrics import says_yea
from engine.evaluation.protocols import Split
from engine.evaluation.tallies import CONTESTED, tally, tenth
from engine.features.docket import ABSENT, NAY, YEA, Record
from engine.features.encoder import Encoder
from engine.models import Fit, Model, fitter
from engine.settings import Settings

# Torch has one random state for all of a process's threads.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Trial:
    protocol: str
    session: str
    seed: int
    masked: float
    polarity: float
    model: str | Fit
    settings: Settings
    #: Whether the validation bills are scored in place of the test.
    validation: bool = False


@dataclass(frozen=True)
class Outcome:
    #: By `reading`, `subset` and `bill`, with the `fit_seconds` and the `hardware`.
    tallies: pd.DataFrame
    #: By `reading`, if they were asked for.
    predictions: pd.DataFrame | None = None


def run_trial(trial: Trial, split: Split, *, keep_predictions: bool = False) -> Outcome:
    """On one thread, so that the number of cores and of workers cannot change the rounding."""
    from engine.models.training import one_thread

    if trial.protocol == HASHTAGS:
        from engine.evaluation.usage import fit_usage

        fit: Any = partial(fit_usage, trial.model)
    else:
        fit = fitter(trial.model) if isinstance(trial.model, str) else trial.model
    test = split.evidence.validation if trial.validation else split.test
    assert test is not None
    with _ONE_AT_A_TIME, one_thread():
        began = time.perf_counter()
        model = fit(split.evidence, trial.settings, Encoder(trial.settings), trial.seed)
        seconds = time.perf_counter() - began
        scored = {reading: score(each, test, split, trial) for reading, each in _readings(model, trial, test)}
    tallies, predictions = (
        pd.concat({reading: both[part] for reading, both in scored.items()}, names=["reading"]).reset_index(level=0)
        for part in range(2)
    )
    return Outcome(tallies.assign(fit_seconds=seconds, hardware=hardware()), predictions if keep_predictions else None)


def hardware() -> str:
    import torch

    processor = torch.cpu.get_capabilities().get("cpu_name", platform.machine())
    return f"{torch.cuda.get_device_name() if torch.cuda.is_available() else processor}, torch {torch.__version__}"


def _readings(model: Any, trial: Trial, test: Record) -> Iterator[tuple[str, Model]]:
    yield "", model
    if trial.model == "triplet":
        from engine.models.ratio import VARIANTS

        yield "true", model.given(test.ratios())
        if trial.settings.context:
            return
        mean = np.tile(model.training.ratios().mean(axis=0), (len(test.docket.items), 1))
        yield "mean", replace(model, ratios=lambda docket: mean)
        yield from ((name, model.with_variant(name)) for name in VARIANTS)


def score(
    model: Any, test: Record, split: Split, trial: Trial, per_item: pd.DataFrame | None = None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Tallies and predictions. `per_item` has sums that belong to whole roll calls, and so to no group of members."""
    (docket, actual), groups = test.three_way(), {} if trial.validation else split.groups
    ballots, p_yea = docket.ballots, np.asarray(model.predict(docket), float)
    if p_yea.shape != actual.shape or not ((p_yea >= 0) & (p_yea <= 1)).all():
        raise UserError(f"predict must give a chance from 0 to 1 for each of the docket's {len(actual):,} ballots.")
    said = np.where(says_yea(p_yea), YEA, NAY)
    if test.absent is not None and hasattr(model, "absences"):
        said[np.asarray(model.absences(docket), bool)] = ABSENT

    item, shares = ballots["item"].to_numpy(), test.ratios()
    subsets = {"all": np.ones(len(ballots), bool)}
    subsets |= {name: ballots["member_id"].isin(members).to_numpy() for name, members in groups.items()}
    if trial.protocol != HASHTAGS:
        contested = (shares[:, [YEA, NAY]].min(axis=1) >= CONTESTED * shares[:, [YEA, NAY]].sum(axis=1))[item]
        subsets |= {"contested": contested, "lopsided": ~contested}
    subsets |= {name: chosen[item] for name, chosen in split.kinds.items()}
    whole = [name for name in subsets if name not in groups]
    if trial.protocol == ROLLING:
        subsets |= {f"{CHANCES}{10 * n}%": tenth(p_yea) == n for n in range(10)}
    tables = {name: tally(docket.items["measure"], item, actual, said, p_yea, among) for name, among in subsets.items()}
    if trial.model == "triplet":
        per_item = pd.DataFrame({"squared_error": ((model.ratios(docket) - shares) ** 2).mean(axis=1), "ratios": 1})
    if per_item is not None:
        tables |= {name: tables[name].assign(**per_item.reindex(tables[name].index)) for name in whole}
    predictions = ballots.drop(columns=["item", "party"]).assign(p_yea=p_yea)
    if test.absent is not None:
        predictions["predicted"] = np.array(["yea", "absent", "nay"])[said]
    return pd.concat(tables, names=["subset"]).reset_index(level=0), predictions
