"""The folds stage: every roll call predicted by models that never saw a vote on its bill."""

from pathlib import Path

import numpy as np
import pandas as pd

from engine.dataset.deciding import yea_opposes
from engine.evaluation.splits import FOLDS, MIN_BILLS, draw
from engine.features.docket import Docket, Evidence, Record, ballots_of, build_docket, build_record, signatures_without
from engine.features.encoder import Encoder
from engine.models import FOLDED, files, fitter
from engine.models.joint import Joint
from engine.models.triplet import Triplet
from engine.pipeline.hindsight import Hindsight, look_back
from engine.store.jobs import Progress
from engine.store.runs import Run

#: Of each fit's bills, the share that is set aside for early stopping.
_VALIDATION = 0.15


def build(run: Run, folder: Path, progress: Progress, *models: str) -> None:
    models = models or FOLDED
    progress(0.0, "Encoding bills")
    session, encoder = look_back(run), Encoder(run.settings)
    rollcalls = session.rollcalls
    # A vote on a side issue says little about its bill, so it is predicted but not learned from.
    learnable = session.deciding[session.deciding["standing"] > 0]
    learnable = learnable if learnable["measure"].nunique() >= MIN_BILLS else session.deciding
    everything = build_docket(session.visible, rollcalls, ballots_of(session.visible, rollcalls.head(0)))
    encoder(list(everything.items["text"]), lambda done: progress(0.1 * done, "Encoding bills"))

    # The two kinds are dealt out apart, so that every fold has its share of bills to learn from.
    is_learnable = rollcalls["measure"].isin(learnable["measure"])
    places = rollcalls.groupby(is_learnable)["measure"].transform(draw, seed=run.seed, session=run.session)
    folds = (places.astype(float) * FOLDS + 1e-9).astype(int)

    predictions, spaces = [], []
    for fold in range(FOLDS):
        tested = rollcalls[folds == fold]
        evidence = _evidence(session, learnable, tested["measure"], seed=run.seed, label=f"{run.session}/{fold}")
        ballots = ballots_of(session.visible, tested)
        docket, predicted = build_docket(session.visible, tested, ballots), {"fold": np.full(len(ballots), fold)}
        for position, name in enumerate(models):
            progress(0.1 + 0.9 * (fold + position / len(models)) / FOLDS, f"Fitting fold {fold + 1} of {FOLDS}")
            model = fitter(name)(evidence, run.settings, encoder, run.seed)
            p_yea = model.predict(docket)
            if name != "majority":
                p_yea = np.where(yea_opposes(tested).to_numpy()[ballots["item"]], 1 - p_yea, p_yea)
            predicted[f"p_{name}"] = p_yea.astype(np.float32)
            if isinstance(model, Joint):
                files.save(model, folder / f"{name}-{fold}.safetensors")
            if isinstance(model, Triplet):
                spaces.append(_space(model, docket, tested, fold))
        predictions.append(ballots[["chamber", "roll", "member_id", "party", "vote", "announced"]].assign(**predicted))

    deciding = learnable[["chamber", "roll"]].assign(deciding=True)
    table = pd.concat(predictions).merge(deciding, how="left").sort_values(["chamber", "roll", "member_id"])
    table["deciding"] = table["deciding"].notna()
    table.to_parquet(folder / "predictions.parquet", index=False, row_group_size=50_000)
    if spaces:
        pd.concat(spaces).to_parquet(folder / "vectors.parquet", index=False)


def _space(model: Triplet, docket: Docket, rollcalls: pd.DataFrame, fold: int) -> pd.DataFrame:
    """The `vector` of each seat, and of each roll call's bill."""
    members, bills = model.embed(docket)
    seats = members.index.to_frame(index=False).assign(vector=list(members.to_numpy()))
    return pd.concat([seats, rollcalls[["chamber", "roll"]].assign(vector=list(bills))]).assign(fold=fold)


def _evidence(session: Hindsight, learnable: pd.DataFrame, tested: pd.Series, *, seed: int, label: str) -> Evidence:
    rest = learnable[~learnable["measure"].isin(tested)]
    validates = draw(rest["measure"], seed=seed, session=label) < _VALIDATION
    return Evidence(
        training=_support(session, rest[~validates]),
        validation=_support(session, rest[validates]),
        signatures=signatures_without(session.visible.sponsors, pd.concat([tested, rest["measure"][validates]])),
        topics=session.topics,
        follows=session.follows,
    )


def _support(session: Hindsight, rollcalls: pd.DataFrame) -> Record:
    """Votes as support for the bill, which on a motion to table it is a nay."""
    record = build_record(session.visible, rollcalls)
    return Record(record.docket, record.yea ^ yea_opposes(rollcalls).to_numpy()[record.docket.ballots["item"]])
