"""Mou et al.'s two protocols: what each trains on, and what it is tested on."""

from dataclasses import dataclass

import pandas as pd

from engine.dataset.deciding import measures
from engine.dataset.tables import DAY, Dataset, Tables
from engine.dataset.time import as_of
from engine.errors import UserError
from engine.evaluation.published import MOU_SESSIONS
from engine.evaluation.splits import MIN_BILLS, draw
from engine.features.docket import Evidence, Record, build_record, signatures_without
from engine.features.topics import Topics

PROTOCOLS = ("mou-random", "mou-time")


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
    return on_bills.sort_values(["chamber", "roll"]).drop_duplicates("bill", keep="last", ignore_index=True)


def test_sessions(dataset: Dataset, protocol: str) -> list[str]:
    """The paper's test sessions if the dataset has them, else all that the protocol can test."""
    if protocol not in PROTOCOLS:
        raise UserError(f"There is no protocol {protocol!r}. The protocols are {', '.join(PROTOCOLS)}.")
    voted = [session for session in dataset.sessions if dataset.rows("votes", session)]
    sessions = [session for session in voted if session in MOU_SESSIONS] if set(MOU_SESSIONS) <= set(voted) else voted
    if not (tested := sessions[1:] if protocol == "mou-time" else sessions):
        raise UserError(f"{dataset.name} has too few sessions with votes for {protocol}.")
    return tested


def periods(dataset: Dataset, protocol: str, session: str) -> tuple[Period, Period]:
    """The period to train on and the period to test on."""
    tested = _period(dataset, session)
    if protocol == "mou-random":
        return tested, tested
    position = dataset.sessions.index(session)
    if position == 0:
        raise UserError(f"There is no session before {session} in {dataset.name} to train on.")
    span = dataset.span(session)
    return _period(dataset, dataset.sessions[position - 1], before=span.first if span else None), tested


def split(trained: Period, tested: Period, topics: Topics | None, seed: int) -> tuple[Evidence, Record]:
    evidence, test = hold_out(trained, tested, topics, seed)
    return evidence, build_record(tested.visible, test)


def hold_out(trained: Period, tested: Period, topics: Topics | None, seed: int) -> tuple[Evidence, pd.DataFrame]:
    """The evidence, and the roll calls to test on.

    Within one session, bills go 60/20/20. Across two, the first goes 80/20 and the whole second is the test.
    """
    rollcalls = trained.rollcalls
    place = draw(measures(rollcalls), seed=seed, session=trained.session)
    validation_from, test_from = (0.6, 0.8) if trained is tested else (0.8, 1.0)
    held_out = place >= validation_from
    evidence = Evidence(
        training=build_record(trained.visible, rollcalls[~held_out]),
        validation=build_record(trained.visible, rollcalls[held_out & (place < test_from)]),
        signatures=signatures_without(trained.visible, rollcalls["bill"][held_out]),
        topics=topics,
        follows=trained.follows,
    )
    return evidence, rollcalls[place >= test_from] if trained is tested else tested.rollcalls


def _period(dataset: Dataset, session: str, before: pd.Timestamp | None = None) -> Period:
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
