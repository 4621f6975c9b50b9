"""The drivers stage: for each vote that a post is at odds with, what each hashtag did to the joint model's chance."""

from pathlib import Path

import pandas as pd

from engine.analysis.gaps.words import is_at_odds
from engine.dataset.deciding import yea_opposes
from engine.features.docket import ballots_of, build_docket
from engine.models import files
from engine.models.occlusion import topic_effects
from engine.pipeline.hindsight import look_back
from engine.store.jobs import Progress
from engine.store.runs import Run

_KEY = ["chamber", "roll", "member_id"]


def build(run: Run, folder: Path, progress: Progress) -> None:
    progress(0.0, "Weighing hashtags")
    posts, session = run.read("gaps", "posts"), look_back(run)
    asked = (
        posts.loc[is_at_odds(posts), _KEY].drop_duplicates().merge(run.read("folds", "predictions", [*_KEY, "fold"]))
    )
    found = [asked[_KEY].head(0).assign(topic=pd.Series(dtype="str"), effect=0.0)]
    for fold, votes in asked.groupby("fold"):
        rollcalls = session.rollcalls.merge(votes[["chamber", "roll"]].drop_duplicates())
        docket = build_docket(session.visible, rollcalls, ballots_of(session.visible, rollcalls).merge(votes[_KEY]))
        effects = topic_effects(files.load(run.folder("folds") / f"joint-{fold}.safetensors"), docket)
        effects = effects.join(docket.ballots, on="ballot")
        # The model gives the chance of backing the bill, which on a motion to table is that of a nay.
        effects["effect"] *= 1 - 2 * yea_opposes(rollcalls).to_numpy()[effects["item"]]
        found.append(
            effects[[*_KEY, "effect"]].assign(topic=session.topics.nodes["topic"].array.take(effects["topic"]))
        )
    pd.concat(found, ignore_index=True).to_parquet(folder / "effects.parquet")
