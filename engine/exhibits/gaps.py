"""The exhibits of the Mismatches page."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from engine.analysis.gaps import AFTER
from engine.analysis.names import shortened
from engine.dataset.deciding import HOSTILE
from engine.exhibits import MEMBER, WHO, Exhibit
from engine.figures import charts, gaps
from engine.figures.style import party_looks
from engine.session import Session

MEANINGS = {
    "reversal": "The member spoke one way before the vote, and voted the other.",
    "credit": f"The member voted against the bill, and within {AFTER} days praised it or what it funds.",
    "procedural": (
        "This is likely procedure, and no change of mind. Only a member on the winning side may move to reconsider a "
        "vote, so a floor leader whose side is losing often switches, to keep the right to bring the bill back."
    ),
}
GROUP_NAMES = {"party": "Party", "policy_area": "Policy area", "session": "Session"}
_LINKED_BY = {"short": "name", "tag": "hashtag"}
_AREAS = 12
#: A group with fewer stances has an interval that would squash the others.
_FEW = 20


def finding(session: Session) -> str:
    said = session.gaps.said()
    if said.empty:
        return "No post takes a readable stance on a bill that its author voted on."
    cases, switches = said[said["kind"].isin(["reversal", "credit"])], (said["kind"] == "procedural").sum()
    changed = cases["changed"].eq(True).sum()
    return (
        f"Of {len(said):,} votes on which the member took a stance, {len(cases):,} did not match it"
        + f", {changed:,} of them on a text that may have changed" * bool(changed)
        + f". Another {switches} {'was' if switches == 1 else 'were'} likely procedure" * bool(switches)
        + "."
    )


def case_list(cases: pd.DataFrame) -> Exhibit:
    columns = MEMBER | {"title": ("Bill", ""), "date": ("Date", "%Y-%m-%d"), "vote": ("Vote", ""), "kind": ("Kind", "")}
    columns |= {"score": ("Score", ".2f")} | ({"dismissed": ("Dismissed", "")} if cases["dismissed"].any() else {})
    caption = "Deciding votes that did not match the member's words, as a program read them, from the surest."
    return Exhibit("gaps", caption, cases, columns=columns)


@dataclass(frozen=True)
class Case:
    session: Session
    #: A row of `Gaps.cases`.
    row: pd.Series

    @property
    def posts(self) -> pd.DataFrame:
        posts = self.session.gaps.posts(self.row["member_id"], self.row["bill"], self.row["chamber"])
        return posts if self.row["dismissed"] else posts[~posts["dismissed"]]

    @property
    def rollcall(self) -> pd.Series:
        rollcalls = self.session.directory.rollcalls
        return rollcalls[(rollcalls["chamber"] == self.row["chamber"]) & (rollcalls["roll"] == self.row["roll"])].iloc[
            0
        ]

    @property
    def backs(self) -> int:
        return 1 if (self.row["vote"] == "yea") != (self.rollcall["kind"] in HOSTILE) else -1

    def finding(self) -> str:
        bill, vote = self.session.directory.bills.loc[self.row["bill"], "number"], self.row["vote"]
        vote += " on a motion against it" * (self.rollcall["kind"] in HOSTILE)
        if self.row["kind"] == "credit":
            return f"{self.row['label']} voted {vote}, and then praised {bill} or what it funds."
        return f"{self.row['label']} spoke {'against' if self.backs > 0 else 'for'} {bill}, and voted {vote}."

    def timeline(self) -> Exhibit:
        posts = self.posts
        figure = gaps.timeline(posts, self.row["vote"], self.backs, self.session.run.dataset.settings)
        caption = f"{self.row['label']}: posts on {self.row['title']}, around the vote of {self.row['date']:%Y-%m-%d}."
        return Exhibit(
            "gap-timeline", caption + " The user dismissed this case." * bool(self.row["dismissed"]), posts, figure
        )

    def chances(self) -> pd.Series:
        """The member's ballot, with each model's chance of a yea."""
        return (
            self.session.ballots(self.row["chamber"], self.row["roll"])
            .set_index("member_id")
            .loc[self.row["member_id"]]
        )

    def drivers(self) -> Exhibit:
        table = self.session.gaps.drivers(self.row)
        shown = table.head(6).assign(points=100 * table["effect"])
        xaxis = {"title": "Points added to the chance of a yea"}
        figure = charts.bars(shown, "topic", "points", self.session.run.dataset.settings, xaxis=xaxis)
        caption = (
            f"What each hashtag of {self.row['label']} adds to the joint model's chance of a yea, found by hiding one "
            "at a time. The models also differ by words, follows and training."
        )
        return Exhibit("gap-hashtags", caption, table, figure)


def said_against_voted(session: Session, bill: str, chamber: str | None = None) -> Exhibit:
    votes = session.gaps.said(bill)
    votes = votes if chamber is None else votes[votes["chamber"] == chamber]
    figure = gaps.said_against_voted(votes, session.run.dataset.settings)
    caption = (
        f"The {len(votes)} members who took a readable stance on {session.directory.bills.loc[bill, 'label']}: the "
        "mean of their posts, against their deciding vote."
    )
    return Exhibit(
        "said-against-voted", caption, votes[[*WHO, "label", "roll", "vote", "said", "posts", "kind"]], figure
    )


def bill_finding(votes: pd.DataFrame) -> str:
    """From the data of `said_against_voted`."""
    spoke_for, against, cases = (votes["said"] > 0).sum(), (votes["said"] < 0).sum(), votes["kind"].notna().sum()
    return f"{spoke_for} spoke for it and {against} against. For {cases or 'none'} of them, the vote did not match."


def rates(session: Session, by: str, *, changed: bool = True) -> Exhibit:
    table, settings = session.gaps.rates(by, changed=changed), session.run.dataset.settings
    shown = table[table["stances"] >= min(_FEW, table["stances"].max())]
    shown = shown.head(_AREAS).sort_values("rate", ascending=False) if by == "policy_area" else shown
    counts = " (" + shown["cases"].astype("str") + " of " + shown["stances"].map("{:,}".format).astype("str") + ")"
    colours: dict[str, Any] = {"group": by, "groups": party_looks(shown[by], settings)} if by == "party" else {}
    xaxis = {
        "title": "Stances that the vote did not match",
        "tickformat": ".0%" if shown["high"].max() > 0.06 else ".1%",
    }
    figure = charts.bars(
        shown.assign(row=shortened(shown[by], 22) + counts), "row", "rate", settings, xaxis=xaxis, **colours
    )
    which = f"the {len(shown)} policy areas with the most stances" if by == "policy_area" else by
    which += f" (groups of under {_FEW} left out)" * bool(by != "policy_area" and len(shown) < len(table))
    caption = (
        f"Reversals and credits among the deciding votes on which the member took a readable stance, by {which}, with "
        f"95% intervals. Dismissed cases do not count{'' if changed else ', nor do those whose text may have changed'}."
    )
    return Exhibit(f"gap-rates-{by.replace('_', '-')}", caption, table, figure.update_traces(showlegend=False))


def links(session: Session, bill: str | None = None) -> Exhibit:
    table = session.gaps.links(bill).drop(columns="key").replace({"by": _LINKED_BY})
    columns = {"term": ("Link", ""), "by": ("By", ""), "score": ("Score", ".2f"), "posts": ("Posts", ",")}
    columns |= {"members": ("Members", ",")} | ({"dismissed": ("Dismissed", "")} if table["dismissed"].any() else {})
    caption = f"What ties posts to {session.directory.bills.loc[bill, 'label'] if bill else 'each bill'}."
    return Exhibit("link-terms", caption, table, columns=columns if bill else {})


def hashtag_links(session: Session) -> Exhibit:
    table = session.gaps.hashtags()
    caption = "The hashtags that are linked to each bill, with a score from 0 to 1."
    return Exhibit("links", caption, table.assign(score=np.round(table["score"], 3)))
