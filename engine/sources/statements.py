"""Statements: the plain table, archives and exports of tweets, and press releases."""

from typing import Any

import pandas as pd

from engine import congress
from engine.dataset.checks import convert
from engine.dataset.merge import TWEET, Batch
from engine.dataset.schema import TABLES, Column
from engine.errors import UserError
from engine.sources import aliases
from engine.sources.files import shaped_as
from engine.sources.intake import Intake

_ESCAPES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}
#: A column that only one archive has.
_ARCHIVES = {"retweeted_status_id": "congress_twitter", "link": "congresstweets", "tweet_url": "mou"}


def read(raw: pd.DataFrame, source: str, intake: Intake) -> Batch:
    """The rows also have a `user_id`, by which their authors may be found."""
    grid, report = aliases.renamed("statements", raw), intake.report
    if not {"member_id", "handle", "user_id"} & set(grid):
        raise UserError(f"{source} needs a column member_id or handle, to say who made each statement.")
    report.read["statements"] += len(grid)
    if "member_id" not in grid and "text" in grid:
        report.publishers.update(name for column, name in _ARCHIVES.items() if column in raw)
        grid = _tweets(grid, source, intake)
    is_utc = "time" not in raw and "member_id" not in grid and any(name in raw for name in aliases.UTC_TIMES)
    read_here = ["user_id", "tweet_id", "retweeted"] if "member_id" in grid else list(grid)
    own = grid.drop(columns=[name for name in read_here if name in grid and name not in TABLES["statements"].names])
    _, rows = intake.checked("statements", own, source, "UTC" if is_utc else None)
    return "statements", rows.assign(user_id=_label(grid, "user_id", source))


def _tweets(grid: pd.DataFrame, source: str, intake: Intake) -> pd.DataFrame:
    """A tweet that quotes another is kept whole. Whatever reads it stops where the other's words start."""
    text, marked = grid["text"].astype("str"), _label(grid, "retweeted", source).str.lower()
    for escape, character in _ESCAPES.items():
        text = text.str.replace(escape, character, regex=False)
    handle, link = _label(grid, "handle", source), _label(grid, "url", source)
    is_number = handle.str.fullmatch(r"\d+")
    number = link.str.extract(r"/status(?:es)?/(\d+)")[0].fillna(_label(grid, "tweet_id", source))
    grid = grid.assign(
        text=text,
        handle=handle.mask(is_number),
        user_id=_label(grid, "user_id", source).fillna(handle.where(is_number)),
        # A short number is a row's, and not a tweet's.
        url=(TWEET + number.astype("str")).where(number.astype("str").str.fullmatch(r"\d{9,}"), link),
    )
    is_retweet = text.str.match(r"\s*RT:? @") | (marked.notna() & ~marked.isin(["false", "0", "no"]))
    return intake.report.keep("statements", grid, ~is_retweet, "that are retweets")


def _label(grid: pd.DataFrame, name: str, source: str) -> pd.Series:
    return (
        convert(grid[name], Column(name, "label"), source=source)
        if name in grid
        else pd.Series(index=grid.index, dtype="str")
    )


def is_press(records: list[dict[str, Any]]) -> bool:
    return bool(records) and {"member", "url", "title"} <= set(records[0])


def read_press(records: list[dict[str, Any]], source: str, intake: Intake) -> Batch:
    """A release has a day and no time, and is put at noon."""
    intake.is_of_congress("press", source)
    with shaped_as("press releases", source):
        rows = [
            {
                "member_id": (record["member"] or {}).get("bioguide_id"),
                "time": record["date"] and f"{record['date'][:10]} 12:00",
                "text": record["text"] and "\n\n".join(filter(None, [record["title"], record["text"]])),
                "url": record["url"],
            }
            for record in records
        ]
    grid = pd.DataFrame(rows, index=range(1, len(rows) + 1), dtype="str")
    intake.report.read["statements"] += len(grid)
    for column, reason in (("member_id", "with no member"), ("time", "with no date")):
        grid = intake.report.keep("statements", grid, grid[column].notna(), reason)
    return intake.checked("statements", grid, source, congress.TIMEZONE)
