"""Other fits' members on a session's own map: from other sessions, or from a fit in which they were masked."""

from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd

from engine.analysis import projection
from engine.dataset.masks import Mask
from engine.errors import UserError
from engine.evaluation.splits import masked_members
from engine.models import NETWORKS
from engine.store.runs import Run

if TYPE_CHECKING:
    from engine.session import Session

_MIN_ANCHORS = 5


def other_runs(run: Run) -> list[Run]:
    """The same run of each session that has votes, its own among them, by date."""
    voted = [label for label in run.dataset.sessions if run.dataset.rows("votes", label)]
    return [replace(run, session=label, window=None) for label in voted]


def paths(session: Session, model: str) -> pd.DataFrame:
    """Each member's place in every session whose map is built: session, member_id, chamber, x, y.

    A session is aligned to the next one toward this, on the members who sat in both, so a chain reaches sessions
    that share nobody with this one.
    """
    own = session.embeddings(model)
    runs = [run for run in other_runs(session.run) if run.session == session.run.session or run.has("map")]
    here = [run.session for run in runs].index(session.run.session)
    placed = {session.run.session: own}
    for outward in (runs[:here][::-1], runs[here + 1 :]):
        nearer = own
        for run in outward:
            vectors = run.read("map", model)
            if len(anchors := vectors.index.intersection(nearer.index)) < _MIN_ANCHORS:
                break
            nearer = placed[run.session] = projection.aligned(vectors, nearer, anchors)
    in_order = {run.session: placed[run.session] for run in runs if run.session in placed}
    return _on_map(session, model, pd.concat(in_order, names=["session"])).reset_index()


def landing(session: Session, mask: Mask) -> pd.DataFrame:
    """For each model and masked member, where they belong (`x`, `y`) and where they land (`x_masked`, `y_masked`).

    The masked fit is aligned to the whole one on the members who were not masked.
    """
    run = replace(session.run, mask=mask)
    masked = masked_members(mask, session.directory.members["member_id"], seed=run.seed)
    if not masked:
        raise UserError("Mask at least one member to see where they land.")
    session.build([(session.run, "map"), (run, "map")])
    tables = []
    for model in NETWORKS:
        vectors, members = run.read("map", model), session.map(model)
        anchors = vectors.index[~vectors.index.isin(masked, level="member_id")]
        landed = _on_map(session, model, projection.aligned(vectors, session.embeddings(model), anchors))
        members = members[members["member_id"].isin(masked)].assign(model=model)
        tables.append(members.join(landed.add_suffix("_masked"), on=["member_id", "chamber"]))
    table = pd.concat(tables, ignore_index=True)
    return table.assign(statements=table["member_id"].map(session.statements).fillna(0).astype(int))


def _on_map(session: Session, model: str, vectors: pd.DataFrame) -> pd.DataFrame:
    layout = session.map(model).set_index(["member_id", "chamber"])[["x", "y"]]
    return projection.on_plane(vectors, session.embeddings(model).loc[layout.index], layout)
