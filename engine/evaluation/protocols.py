"""Mou et al.'s two protocols: what each trains on, and what it is tested on."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from engine.dataset.deciding import measures
from engine.dataset.masks import without_record
from engine.dataset.tables import DAY, Dataset, Tables
from engine.dataset.time import as_of
from engine.errors import UserError
from engine.evaluation.experiments import KIND, ROLLING
from engine.evaluation.published import MOU_SESSIONS
from engine.evaluation.splits import MIN_BILLS, draw
from engine.features.docket import Evidence, Record, build_record, signatures_without
from engine.features.topics import Topics

#: The two Congresses that no choice about the forecast was made on.
_ROLLING_SESSIONS = ("116", "117")


@dataclass(frozen=True)
class Split:
    evidence: Evidence
    test: Record
    #: Sets of members whose votes are also scored apart.
    groups: dict[str, set[str]]
    #: Likewise of the test's items: whether each is in the set.
    kinds: dict[str, np.ndarray] = field(default_factory=dict)


@dataclass(frozen=True)
class Period:
    """A session as a model may see it, and the roll calls that the papers predict in it."""

    session: str
    #: Nothing dated this day or later is visible.
    cutoff: pd.Timestamp
    visible: Tables
    rollcalls: pd.DataFrame
    #: The protocols use every follow list, whatever its date, as the paper did.
    follows: pd.DataFrame


def last_rollcalls(rollcalls: pd.DataFrame) -> pd.DataFrame:
    """Each bill's last roll call, in order of chamber and then roll, as in Mou et al.'s released code."""
    on_bills = rollcalls[(rollcalls["subject"] == "bill") & (rollcalls["kind"] != "election")]
    return on_bills.sort_values(["chamber", "date", "roll"]).drop_duplicates("bill", keep="last", ignore_index=True)


def test_sessions(dataset: Dataset, protocol: str) -> list[str]:
    """The paper's test sessions if the dataset has them, else all that the protocol can test."""
    voted = [session for session in dataset.sessions if dataset.rows("votes", session)]
    if protocol == ROLLING and voted:
        return list(_ROLLING_SESSIONS) if set(_ROLLING_SESSIONS) <= set(voted) else voted[1:] or voted
    sessions = [session for session in voted if session in MOU_SESSIONS] if set(MOU_SESSIONS) <= set(voted) else voted
    if not (tested := sessions if protocol == "mou-random" else sessions[1:]):
        raise UserError(f"{dataset.name} has too few sessions with votes for {protocol}.")
    return tested


def periods(dataset: Dataset, protocol: str, session: str) -> tuple[Period, Period]:
    """The period to train on and the period to test on."""
    tested = period(dataset, session)
    if protocol == "mou-random":
        return tested, tested
    span = dataset.span(session)
    trained = period(dataset, session_before(dataset, session), before=span.first if span else None)
    return (replace(trained, follows=trained.visible.follows) if protocol == ROLLING else trained), tested


def every_rollcall(split: Split, tested: Period) -> Split:
    """With all the session's roll calls as the test, each kind of question being scored apart too."""
    rollcalls = tested.visible.rollcalls.query("kind != 'election'")
    kinds = {f"{KIND}{kind}": (rollcalls["kind"] == kind).to_numpy() for kind in rollcalls["kind"].value_counts().index}
    return Split(split.evidence, build_record(tested.visible, rollcalls), {}, kinds)


def session_before(dataset: Dataset, session: str) -> str:
    if not (position := dataset.sessions.index(session)):
        raise UserError(f"There is no session before {session} in {dataset.name} to train on.")
    return dataset.sessions[position - 1]


def split(trained: Period, tested: Period, topics: Topics | None, seed: int, masked: Collection[str] = ()) -> Split:
    """Within one session, bills go 60/20/20. Across two, the first goes 80/20 and the whole second is the test.

    The `masked` leave the sponsor lists of held-out bills too, or those would be longer than any seen in training.
    """
    rollcalls, visible = trained.rollcalls, without_record(trained.visible, masked)
    place = draw(measures(rollcalls), seed=seed, session=trained.session)
    validation_from, test_from = (0.6, 0.8) if trained is tested else (0.8, 1.0)
    held_out = place >= validation_from
    evidence = Evidence(
        training=build_record(visible, rollcalls[~held_out]),
        validation=build_record(visible, rollcalls[held_out & (place < test_from)]),
        signatures=signatures_without(visible.sponsors, rollcalls["bill"][held_out]),
        topics=topics,
        follows=trained.follows,
    )
    unsigned = replace(without_record(tested.visible, masked), votes=tested.visible.votes)
    test = build_record(unsigned, rollcalls[place >= test_from] if trained is tested else tested.rollcalls)
    if not (len(evidence.training.yea) and len(test.yea)):
        raise UserError(
            f"{'With these members masked, no' if masked else 'No'} votes are left to learn from or to predict."
        )
    seen = {} if trained is tested else {"seen": set(evidence.training.docket.ballots["member_id"].unique())}
    return Split(evidence, test, seen | ({"masked": set(masked)} if masked else {}))


def period(dataset: Dataset, session: str, before: pd.Timestamp | None = None) -> Period:
    tables, span = dataset.tables(session), dataset.span(session)
    if span is None or tables.votes.empty:
        raise UserError(f"Session {session} of {dataset.name} has no votes.")
    cutoff = min(span.last + DAY, before or pd.Timestamp.max)
    held = tables.rollcalls[tables.rollcalls["date"] < cutoff]
    # Where no roll call names a bill, each stands for itself.
    rollcalls = last_rollcalls(held) if held["bill"].notna().any() else held[held["kind"] != "election"]
    if len(rollcalls) < MIN_BILLS:
        raise UserError(f"Session {session} has roll calls on {len(rollcalls)} bills. A benchmark needs {MIN_BILLS}.")
    return Period(session, cutoff, as_of(tables, cutoff), rollcalls, tables.follows)
