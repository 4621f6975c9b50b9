"""Score models under a protocol."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from engine.catalogue import open_dataset
from engine.dataset.schema import ROLLCALL_KEY
from engine.errors import UserError
from engine.evaluation import metrics, protocols
from engine.evaluation.published import MOU_SESSIONS, MOU_TABLE_1
from engine.features.docket import Evidence, Record
from engine.features.encoder import Encoder
from engine.models import NETWORKS, fitter, model_name
from engine.pipeline.text import topics_until
from engine.settings import Settings
from engine.store.jobs import Progress
from engine.store.runs import Run, model_settings

_SCORES = ["accuracy", "macro_f1"]


@dataclass(frozen=True)
class Benchmark:
    #: One row for each model, session, seed and subset.
    scores: pd.DataFrame
    #: Every test prediction, if they were asked for.
    predictions: pd.DataFrame | None
    settings: Settings
    #: Whether these are the test votes of the paper's own Congresses.
    comparable: bool

    def summary(self) -> pd.DataFrame:
        """The mean of sessions, as a mean and standard deviation over seeds, with `joint` minus `vote` by seed."""
        by_seed = self.scores.groupby(["protocol", "model", "subset", "seed"], sort=False)[_SCORES].mean()
        if {"joint", "vote"} <= set(self.scores["model"]):
            gain = by_seed.xs("joint", level="model") - by_seed.xs("vote", level="model")
            gain = pd.concat({"joint - vote": gain}, names=["model"]).reorder_levels(by_seed.index.names)
            by_seed = pd.concat([by_seed, gain])
        seeds = by_seed.groupby(["protocol", "model", "subset"], sort=False)
        table = seeds.mean().join(seeds.std().add_suffix("_sd")).assign(seeds=seeds.size())
        if self.comparable:
            published = [MOU_TABLE_1.get(key, (np.nan, np.nan)) for key in table.index]
            table[["paper_accuracy", "paper_macro_f1"]] = published
        return table.reset_index()


def benchmark(
    dataset: str,
    protocol: str,
    models: str | Iterable[str],
    *,
    sessions: Iterable[str | int] | None = None,
    seeds: int = 1,
    settings: Mapping[str, object] | None = None,
    validation: bool = False,
    keep_predictions: bool = False,
    progress: Progress = lambda done, message: None,
) -> Benchmark:
    """`sessions` are the test sessions. With `validation`, the validation bills are scored and the test is not."""
    opened, protocol = open_dataset(dataset), protocol.strip().lower()
    names = list(dict.fromkeys(map(model_name, [models] if isinstance(models, str) else models)))
    usual = protocols.test_sessions(opened, protocol)
    labels = list(dict.fromkeys(map(opened.session, sessions))) if sessions else usual
    if seeds < 1:
        raise UserError(f"A benchmark needs at least one seed, not {seeds}.")
    chosen = model_settings(opened, settings)
    # A refit learns from the validation bills, and could not then be scored on them.
    chosen = replace(chosen, refit=False) if validation else chosen
    encoder = Encoder(chosen)

    rows, predictions, fits = [], [], 0
    total = len(labels) * seeds * len(names)
    for label in labels:
        trained, tested = protocols.periods(opened, protocol, label)
        topics = None
        if "joint" in names:
            run = Run(opened, trained.session, chosen)
            topics = topics_until(run, trained.cutoff, partial(_held_at, fits / total, progress))
        for seed in range(seeds):
            evidence, test = protocols.split(trained, tested, topics, seed)
            assert evidence.validation is not None
            test = evidence.validation if validation else test
            if set(names) & set(NETWORKS):
                # Ahead of the clock, so that fit_seconds leaves the encoding out.
                progress(fits / total, f"Encoding the bills of {label}")
                encoder([*evidence.training.docket.items["text"], *evidence.validation.docket.items["text"]])
            for name in names:
                progress(fits / total, f"Fitting {name} for {label}, seed {seed}")
                fit, began = fitter(name), time.perf_counter()
                model = fit(evidence, chosen, encoder, seed)
                seconds, p_yea = time.perf_counter() - began, model.predict(test.docket)
                about = {"protocol": protocol, "model": name, "session": label, "seed": seed}
                subsets = _subsets(evidence, test, across=trained is not tested and not validation)
                for subset, among in subsets.items():
                    rows.append(about | {"subset": subset} | _scores(test, p_yea, among, seconds))
                if keep_predictions:
                    ballots = test.docket.ballots[[*ROLLCALL_KEY, "member_id"]]
                    predictions.append(ballots.assign(p_yea=p_yea, model=name, seed=seed))
                fits += 1

    order = ["seed", *ROLLCALL_KEY, "member_id", "p_yea", "model"]
    kept = pd.concat(predictions, ignore_index=True)[order] if predictions else None
    as_published = opened.is_congress(labels[0]) and labels == usual and set(usual) <= set(MOU_SESSIONS)
    whole = set(MOU_SESSIONS) <= set(opened.sessions)
    return Benchmark(pd.DataFrame(rows), kept, chosen, comparable=as_published and whole and not validation)


def _held_at(done: float, progress: Progress, _: float, message: str) -> None:
    progress(done, message)


def _subsets(evidence: Evidence, test: Record, *, across: bool) -> dict[str, np.ndarray]:
    subsets = {"all": np.ones(len(test.yea), dtype=bool)}
    seen = test.docket.ballots["member_id"].isin(evidence.training.docket.ballots["member_id"]).to_numpy()
    return subsets | {"seen": seen} if across and seen.any() else subsets


def _scores(test: Record, p_yea: np.ndarray, among: np.ndarray, seconds: float) -> dict[str, object]:
    yea, p_yea = test.yea[among], p_yea[among]
    return {
        "accuracy": metrics.accuracy(yea, p_yea),
        "macro_f1": metrics.macro_f1(yea, p_yea),
        "fit_seconds": seconds,
        "log_loss": metrics.log_loss(yea, p_yea),
        "bills": test.docket.ballots["item"][among].nunique(),
        "votes": len(yea),
    }
