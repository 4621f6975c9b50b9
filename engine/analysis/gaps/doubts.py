"""The reasons why words that are at odds with a vote may not be about the text that was voted on."""

import re
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from engine.analysis.gaps import BALLOT, SURE
from engine.dataset.tables import Tables


class Doubt(NamedTuple):
    #: A doubt of the reading may keep a case off the list. Any other only moves it down.
    about: Literal["reading", "text", "words"]
    #: What it leaves of a score.
    leaves: float
    note: str


_CHANGED = "The text may have changed between the words and the vote"
DOUBTS = {
    "shell": Doubt("text", 0.45, f"{_CHANGED}: the bill looks like a shell, whose content was replaced."),
    "other_chamber": Doubt("text", 0.7, f"{_CHANGED}, since the other chamber acted on it."),
    "substitute": Doubt("text", 0.6, f"{_CHANGED}: the question was on an amendment or a substitute."),
    "amended": Doubt("text", 0.9, f"{_CHANGED}, since amendments were adopted."),
    "draft": Doubt("text", 1.0, "The words came over a month before the vote, so they may be about an earlier draft."),
    "wavered": Doubt("text", 0.7, "In another roll call on this bill, the member voted the way that they spoke."),
    "companion": Doubt("text", 0.7, "The post may mean another bill of the same name, which the member signed."),
    "namesake": Doubt("reading", 0.36, "The member voted the way that they spoke on another bill of the same name."),
    "partial": Doubt("reading", 0.36, "The post may be about an amendment, a rival version or the existing law."),
    "mixed": Doubt("reading", 0.3, "The post also has words that point the other way."),
    "debate": Doubt("words", 1.0, "The vote was on taking the bill up or on ending debate, and not on passage."),
    "both_ways": Doubt("words", 0.65, "The member also posted words that match the vote."),
}
_RETURNED = ("concur", "conference", "motion")
_EMPTY_STEMS = {"othe", "purp", "fisc", "year", "bill", "amen", "with", "that", "prov", "cert", "stat", "unit"}


def find_doubts(posts: pd.DataFrame, deeds: pd.DataFrame, terms: pd.DataFrame, tables: Tables) -> pd.DataFrame:
    """A column for each of `DOUBTS`. `terms` has each key that stands for each bill."""
    matches = (posts["stance"] * posts["backs"] > 0) & (posts["weight"] >= SURE)
    # Those who take credit have often attacked the bill too, and that makes the praise no less plain.
    both_ways = matches.groupby([posts[name] for name in BALLOT]).transform("any") & (posts["days"] <= 0)
    found = {"both_ways": both_ways & ~posts["welcomes"], "namesake": _fits_namesake(posts, deeds, terms)}
    found["debate"] = posts["kind"].isin(["cloture", "proceed"])
    found["companion"] = _signed_namesake(posts, terms, tables.sponsors)
    doubts = _changes(posts, tables).assign(**found).join(posts[["wavered", "partial", "mixed"]])
    # The nickname of a bill that renews a law is that law's too.
    renewals = tables.bills["bill"][tables.bills["title"].str.contains("(?i)reauthori[sz]")]
    doubts["partial"] |= posts["bill"].isin(renewals) & (posts["by"] == "nickname") & (posts["stance"].abs() < 0.9)
    return doubts[list(DOUBTS)].astype(bool)


def has_changed(doubts: pd.Series) -> pd.Series:
    """Whether each list of names has a strong sign that the text changed."""
    return doubts.str.contains("shell|other_chamber|substitute|wavered|companion")


def _fits_namesake(posts: pd.DataFrame, deeds: pd.DataFrame, terms: pd.DataFrame) -> np.ndarray:
    named = posts.loc[
        (posts["by"] != "number") & (posts["stance"] != 0), ["member_id", "key", "bill", "stance", "date"]
    ]
    others = named.reset_index(names="post").merge(terms[["key", "bill"]], on="key", suffixes=("_judged", ""))
    others = others[others["bill"] != others["bill_judged"]]
    others = others.merge(deeds, on=["member_id", "bill"], suffixes=("_judged", ""))
    is_near = (others["date"] - others["date_judged"]).dt.days.abs() <= 270
    return posts.index.isin(others.loc[is_near & (others["stance"] * others["backs"] > 0), "post"])


def _signed_namesake(posts: pd.DataFrame, terms: pd.DataFrame, sponsors: pd.DataFrame) -> np.ndarray:
    named = posts.loc[posts["by"].isin(["name", "short"]) & (posts["stance"] > 0), ["member_id", "key", "bill"]]
    signed = named.reset_index(names="post").merge(terms[["key", "bill"]], on="key", suffixes=("_judged", ""))
    signed = signed.merge(sponsors[["bill", "member_id"]])
    is_own = signed["bill"] == signed["bill_judged"]
    return posts.index.isin(signed["post"][~is_own]) & ~posts.index.isin(signed["post"][is_own])


def _changes(posts: pd.DataFrame, tables: Tables) -> pd.DataFrame:
    spans = posts.loc[(posts["days"] != 0) & (posts["stance"] != 0), ["bill", "chamber", "date", "days"]]
    acts = spans.reset_index(names="post").merge(tables.rollcalls, on="bill", suffixes=("_judged", ""))
    days = (acts["date"] - acts["date_judged"]).dt.days
    between = days.between(acts["days"].clip(upper=0), acts["days"].clip(lower=0))
    acts, days = acts[between], days[between]
    # What the other chamber did on the earlier of the two days came before both the words and the vote.
    is_elsewhere = (acts["chamber"] != acts["chamber_judged"]) & (days > acts["days"].clip(upper=0))
    is_early = posts["days"] < -2
    elsewhere = posts.index.isin(acts.loc[is_elsewhere, "post"]) | (posts["kind"].isin(_RETURNED) & is_early)
    amended = posts.index.isin(acts.loc[(acts["kind"] == "amendment") & acts["passed"].fillna(False), "post"])

    put = posts[["chamber", "roll"]].drop_duplicates().merge(tables.rollcalls).merge(tables.bills, how="left")
    stems = {name: list(map(_stems, put[name].fillna(""))) for name in ("title", "short_title", "description")}
    put["renamed"] = [bool(title and name) and not title & name for title, name, _ in zip(*stems.values(), strict=True)]
    put["replaced"] = [
        bool(title and now) and not now & (title | name) for title, name, now in zip(*stems.values(), strict=True)
    ]
    put["substitute"] = put["description"].str.contains(r"(?i)substitute|perfecting|^(?:the )?\S+ amendment")
    put = posts[["chamber", "roll"]].merge(put, how="left").set_axis(posts.index)
    substitute = put["substitute"] & posts["kind"].isin(["cloture", "table"]) & is_early
    shell = ((put["renamed"] & elsewhere & (posts["by"] == "number")) | (put["replaced"] & is_early)) & ~substitute
    return pd.DataFrame(
        {
            "shell": shell,
            "substitute": substitute,
            "other_chamber": elsewhere & ~shell,
            "draft": (posts["days"] < -30) & ~(elsewhere | shell | substitute | amended),
            "amended": amended & ~(elsewhere | shell | substitute),
        }
    )


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[^\W\d_]{4,}", text.lower())} - _EMPTY_STEMS
