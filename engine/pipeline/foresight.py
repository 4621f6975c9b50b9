"""A session as its forecasts see it, with the session before. Only `Block` says which days a question may read."""

from dataclasses import replace

import pandas as pd

from engine.dataset.tables import DAY, Dataset, Tables
from engine.dataset.time import as_of
from engine.features.forecast import posts
from engine.features.forecast.ledger import Ledger
from engine.features.forecast.sheets import Sheets

#: A session's first and last days are not needed to read it: later rows are masked question by question.
_EVER = pd.Timestamp("2262-01-01")


def earlier_sessions(dataset: Dataset, session: str) -> list[str]:
    """Those that have votes, in order."""
    return [label for label in dataset.sessions[: dataset.sessions.index(session)] if dataset.rows("votes", label)]


def public(dataset: Dataset, session: str, *, statements: bool = False) -> Tables:
    """Less the columns that no model may read."""
    return as_of(dataset.tables(session, statements=statements, committees=True), _EVER)


def ledger_of(dataset: Dataset, session: str, visible: Tables) -> Ledger:
    before = [public(dataset, label) for label in earlier_sessions(dataset, session)[-1:]]
    return Ledger.of([*before, visible], session, federal=dataset.is_congress(session))


def sheets_of(dataset: Dataset, session: str, visible: Tables | None = None) -> Sheets:
    visible = visible or public(dataset, session, statements=True)
    ledger = ledger_of(dataset, session, visible)
    return Sheets(ledger, posts.mentions(visible, posts.keys_of(ledger.rolls.loc[ledger.own()])["key"]))


def with_unvoted(sheets: Sheets, visible: Tables, day: pd.Timestamp) -> Sheets:
    """Also with the latest posts about any other bill, for a question on it that is put on `day`."""
    recent = visible.statements["time"] >= (day - (posts.DAYS + 2) * DAY).tz_localize("UTC")
    keys = posts.keys_of(visible.bills.assign(description=visible.bills["title"]))["key"]
    more = posts.mentions(replace(visible, statements=visible.statements[recent]), keys[~keys.isin(sheets.said["key"])])
    return replace(sheets, said=pd.concat([sheets.said, more], ignore_index=True))


def unheld(visible: Tables, chamber: str, day: pd.Timestamp) -> pd.DataFrame:
    """A vote on passage, as a row of roll calls with no number."""
    known = {"session": visible.members["session"].iloc[0], "chamber": chamber, "kind": "passage", "subject": "bill"}
    return visible.rollcalls.head(0).reindex([0]).assign(date=day, **known).astype(visible.rollcalls.dtypes)


def next_day(dataset: Dataset, session: str, visible: Tables) -> pd.Timestamp:
    """The day after the last that the session has any record of, on which a vote that was never held is forecast."""
    posted = visible.statements["time"].dt.tz_convert(visible.timezone).dt.tz_localize(None).dt.normalize()
    dates = [visible.rollcalls["date"], visible.bills["introduced"], visible.sponsors["date"], posted]
    spans = [dataset.span(label) for label in earlier_sessions(dataset, session)[-1:]]
    last = pd.concat([*dates, pd.Series([span.last for span in spans if span], dtype="datetime64[ms]")]).max()
    return (pd.Timestamp("2000-01-01") if pd.isna(last) else last) + DAY
