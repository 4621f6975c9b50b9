"""A case as a reader needs it: who, which vote, and on what evidence."""

import pandas as pd

from engine.analysis.gaps import BALLOT
from engine.analysis.gaps.doubts import DOUBTS, has_changed
from engine.analysis.names import Directory
from engine.features.hashtags import hashtags

_COLUMNS = """member_id icpsr name party state label bill title policy_area chamber roll date question vote tally kind
score posts hashtags evidence signed notes changed url dismissed dismissal_note"""


def with_evidence(cases: pd.DataFrame, posts: pd.DataFrame, sponsors: pd.DataFrame, names: Directory) -> pd.DataFrame:
    """`posts` are those that the cases rest on."""
    dated = posts["time"].dt.strftime("%Y-%m-%d").astype("str") + ": " + posts["text"] + (" " + posts["url"]).fillna("")
    evidence = dated.groupby([posts[name] for name in BALLOT]).agg(" | ".join).rename("evidence")
    tags = hashtags(posts["text"]).join(posts[BALLOT], on="post").drop_duplicates([*BALLOT, "topic"])
    cases = cases.join(evidence, on=BALLOT).join(tags.groupby(BALLOT)["topic"].agg(" ".join), on=BALLOT)

    sponsors = sponsors.merge(cases[["member_id", "bill"]]).drop_duplicates(["member_id", "bill"])
    signed = sponsors["role"].mask(sponsors["withdrawn"].notna(), "withdrew as " + sponsors["role"])
    cases = cases.merge(sponsors[["member_id", "bill"]].assign(signed=signed), how="left")
    cases = with_names(cases, names).merge(names.rollcalls[["chamber", "roll", "question", "official_url"]])
    notes = [" ".join(DOUBTS[name].note for name in doubts.split()) for doubts in cases["doubts"]]
    cases = cases.assign(
        score=cases["score"].round(3),
        hashtags=cases["topic"].astype("str").fillna(""),
        evidence=cases["evidence"].astype("str"),
        notes=pd.array(notes, "str"),
        changed=has_changed(cases["doubts"]),
        url=cases["official_url"],
    )
    return cases.sort_values("score", ascending=False, kind="stable", ignore_index=True)[_COLUMNS.split()]


def with_names(votes: pd.DataFrame, names: Directory) -> pd.DataFrame:
    votes = votes.merge(names.members[["member_id", "chamber", "icpsr", "name", "state", "label"]])
    return votes.join(names.bills[["label", "policy_area"]].rename(columns={"label": "title"}), on="bill")
