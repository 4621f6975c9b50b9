"""The forecast stage: every roll call as it was forecast the day before, and the fits that made the forecasts."""

import json
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from engine.dataset.tables import Tables
from engine.errors import UserError
from engine.evaluation.protocols import period
from engine.features.docket import Evidence, build_record, signatures_without
from engine.features.encoder import Encoder
from engine.features.forecast.agenda import agenda_of
from engine.features.forecast.sheets import Sheet, Sheets
from engine.models import files
from engine.models.forecast import Outlook
from engine.models.forecast.forecaster import fits
from engine.models.forecast.outlook import outlook
from engine.models.joint import Joint, fit_joint
from engine.pipeline import foresight
from engine.pipeline.text import topics_until
from engine.store.jobs import Progress
from engine.store.runs import FORECAST_TABLES, STAGES, Run, digest


def build(run: Run, folder: Path, progress: Progress) -> None:
    began, dataset = time.perf_counter(), run.dataset
    earlier = foresight.earlier_sessions(dataset, run.session)
    benches, sheets = [], []
    for done, label in enumerate(earlier):
        progress(0.3 * done / len(earlier), f"Reading session {label}")
        if label == earlier[-1]:
            sheets = list(foresight.sheets_of(dataset, label).held())
        else:
            benches.append(_benches(replace(run, session=label)))

    progress(0.3, f"Reading session {run.session}")
    visible = foresight.public(dataset, run.session, statements=True)
    last = foresight.next_day(dataset, run.session, visible)
    first = min([last, *visible.rollcalls["date"]])
    own = foresight.with_unvoted(foresight.sheets_of(dataset, run.session, visible), visible, last)
    if (
        earlier
        and run.settings.forecast_joint
        and (joint := _joint(replace(run, session=earlier[-1]), first, progress))
    ):
        files.save(joint, folder / "joint.safetensors")
        own = replace(own, joint=joint.predict)
    progress(0.6, "Reading each question's precedents")
    held = list(own.held())
    sheets = [*sheets, *held] or [_blank(own, visible, last)]

    models, everything = [], pd.concat([*benches, *(sheet.benches for sheet in sheets)], ignore_index=True)
    progress(0.7, "Fitting the forecast")
    for model in fits(everything, sheets, run.session, (first, last), run.seed):
        model.save(folder / f"forecast-{model.day}.safetensors")
        models.append(model)

    progress(0.9, "Forecasting each roll call")
    days, parts = pd.to_datetime([model.day for model in models]), []
    for sheet in held:
        in_force = days.searchsorted(sheet.questions["date"], side="right") - 1
        parts += [outlook(models[n], own.ledger, sheet.take(in_force == n)) for n in np.unique(in_force)]
    if parts:
        Outlook.joined(parts).save(folder)
    own.said.to_parquet(folder / "said.parquet")
    about = {"day": f"{last:%Y-%m-%d}", "fits": [model.day for model in models], "seconds": time.perf_counter() - began}
    (folder / "about.json").write_text(json.dumps(about))


def _benches(run: Run) -> pd.DataFrame:
    """An older session's, which every later one shares."""
    before = foresight.earlier_sessions(run.dataset, run.session)[-1:]
    key = digest([STAGES["forecast"].version, [run.dataset.fingerprint(label, FORECAST_TABLES) for label in before]])
    return run.remember(key, FORECAST_TABLES, lambda: foresight.sheets_of(run.dataset, run.session).held_benches())


def _joint(run: Run, before: pd.Timestamp, progress: Progress) -> Joint | None:
    """The joint model, from what the run's session had made public before a day. A very short session has none."""
    try:
        trained = period(run.dataset, run.session, before)
    except UserError:
        return None
    visible = trained.visible
    topics = topics_until(run, trained.cutoff, lambda done, message: progress(0.4, f"{message} of {run.session}"))
    signatures = signatures_without(visible.sponsors, visible.sponsors["bill"].head(0))
    evidence = Evidence(build_record(visible, trained.rollcalls), None, signatures, topics, visible.follows)
    progress(0.5, f"Fitting the joint model to session {run.session}")
    return fit_joint(evidence, run.settings, Encoder(run.settings), run.seed)


def _blank(sheets: Sheets, visible: Tables, day: pd.Timestamp) -> Sheet:
    """Where no vote has ever been held, a question with no answer still gives the networks their shape."""
    return next(sheets.of(agenda_of(visible, foresight.unheld(visible, visible.members["chamber"].iloc[0], day))))
