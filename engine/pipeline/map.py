"""The map stage: a vector for each member, from one fit on every roll call, and their chance of using each topic."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from engine.features.docket import Evidence, ballots_of, build_record, signatures_without
from engine.features.encoder import Encoder
from engine.models.joint import fit_joint, fit_vote
from engine.pipeline.hindsight import look_back
from engine.store.jobs import Progress
from engine.store.runs import Run


def build(run: Run, folder: Path, progress: Progress) -> None:
    session, encoder = look_back(run), Encoder(run.settings)
    items = session.deciding[["measure", "chamber"]].reset_index(names="item")
    ballots = ballots_of(session.visible, session.rollcalls.merge(items))
    evidence = Evidence(
        training=build_record(session.visible, session.deciding, ballots),
        validation=None,
        signatures=signatures_without(session.visible.sponsors, pd.Series([], dtype="str")),
        topics=session.topics,
        follows=session.follows,
    )
    # Sponsor counts would explain votes that the members' own vectors ought to.
    settings = replace(run.settings, context=False, precedent_weight=0.0)
    roster = pd.MultiIndex.from_frame(session.visible.members[["member_id", "chamber", "party"]])
    for done, (name, fit) in enumerate({"vote": fit_vote, "joint": fit_joint}.items()):
        progress(done / 2, f"Placing members by the {name} model")
        model = fit(evidence, settings, encoder, run.seed)
        vectors = model.embed(evidence.training.docket).loc[roster].droplevel("party")
        vectors.add_prefix("dim_").to_parquet(folder / f"{name}.parquet")
    chances = model.uptake(vectors.to_numpy())
    pd.DataFrame(chances, vectors.index, session.topics.nodes["topic"][: chances.shape[1]]).to_parquet(
        folder / "uptake.parquet"
    )
    votes = evidence.training.docket.ballots.groupby(["member_id", "chamber"]).size()
    votes.reindex(vectors.index, fill_value=0).to_frame("votes").to_parquet(folder / "votes.parquet")
