"""A session as its run sees it: in hindsight, up to its last day."""

from dataclasses import dataclass

import pandas as pd

from engine.dataset.deciding import deciding_votes, measures, standing
from engine.dataset.masks import without_record
from engine.dataset.tables import DAY, Tables
from engine.dataset.time import as_of, nearest_follows
from engine.evaluation.splits import masked_members, need_bills
from engine.features.topics import Topics
from engine.pipeline.text import read_topics
from engine.store.runs import Run


@dataclass(frozen=True)
class Hindsight:
    visible: Tables
    #: Each with its measure and standing. Elections are left out: their yeas and nays are candidates' names.
    rollcalls: pd.DataFrame
    deciding: pd.DataFrame
    topics: Topics
    follows: pd.DataFrame


def look_back(run: Run) -> Hindsight:
    tables, span = run.tables(), run.dataset.span(run.session)
    assert span is not None
    rollcalls = tables.rollcalls[tables.rollcalls["kind"] != "election"].reset_index(drop=True)
    need_bills(measures(rollcalls), str(run.window or f"Session {run.session}"))
    masked = masked_members(run.mask, tables.members["member_id"], seed=run.seed)
    return Hindsight(
        visible=without_record(as_of(tables, span.last + DAY), masked),
        rollcalls=rollcalls.assign(measure=measures(rollcalls), standing=standing(rollcalls)),
        deciding=deciding_votes(rollcalls),
        topics=read_topics(run),
        follows=nearest_follows(tables.follows, span.last),
    )
