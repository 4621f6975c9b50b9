"""The data itself: Figure 2 of each paper, and how much of each month the statements cover."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from engine.dataset.schema import VOTES
from engine.exhibits import Exhibit
from engine.figures import charts
from engine.figures.style import framed, looks
from engine.session import Session

#: Below this share of a chamber's members, a month's statements are thin.
THIN = 0.5


def finding(session: Session) -> str:
    months = session.hashtags.coverage
    thin = (months["share"] < THIN).groupby(months["chamber"]).sum()
    where = " and ".join(f"{count} in the {chamber}" for chamber, count in thin[thin > 0].items())
    coverage = f"Of {months.dropna()['month'].nunique()} months, those when under half of them posted are {where}."
    ending = coverage if where else "Most of them posted in every month."
    return f"{len(session.corpus.posts):,} posts by this session's members. {ending}"


def coverage(session: Session) -> dict[str, Exhibit]:
    table, settings = session.hashtags.coverage, session.run.dataset.settings
    chambers = looks(table["chamber"].unique())
    yaxis = {"title": "Members who posted", "tickformat": ".0%", "range": [0, 1.03]}
    shares = framed(charts.lines(table, "month", "share", "chamber", chambers), settings, height=320, yaxis=yaxis)
    posts = charts.columns(
        table, "month", "posts", settings, xaxis={}, yaxis={"title": "Posts"}, group="chamber", groups=chambers
    )
    return {
        "Coverage by month": Exhibit("coverage", "The share of each chamber that posted in each month.", table, shares),
        "Posts by month": Exhibit("posts-by-month", "Members' posts in each month of the session.", table, posts),
    }


def of_statements(session: Session) -> Iterator[tuple[str, Exhibit]]:
    """Mou et al.'s Figure 2, each panel with a title."""
    years = session.run.dataset.yearly("statements")
    if len(years):
        yield "Posts by year", _by_year(session, years, "Posts", "Statements in each year, over the whole dataset.")
    if not session.run.dataset.rows("statements", session.run.session) or session.hashtags.tags.empty:
        return
    tags, least = session.hashtags.tags, session.run.settings.min_topic_uses
    tone = tags.loc[tags["uses"] >= least, "one_tone"], np.linspace(0.5, 1, 11), "Share in the commoner tone", ".0%"
    caption = f"Hashtags with {least} posts or more, by the commoner tone's share of their positive and negative posts."
    if tone[0].notna().any():
        yield "Tone of hashtags", _spread(session, "hashtag-tones", "Hashtags", *tone, caption)
    life = tags["days"] / 30.44, np.arange(25), "Months from first use to last", "d"
    caption = f"All {len(tags):,} hashtags by their life within the session. The last bar has all the longer ones."
    yield "Life of hashtags", _spread(session, "hashtag-lives", "Hashtags", *life, caption)
    length = pd.Series(tags.index.str.len() - 1), np.arange(2.5, 31), "Characters", "d"
    caption = f"All {len(tags):,} hashtags by their length. The last bar has all the longer ones."
    yield "Length of hashtags", _spread(session, "hashtag-lengths", "Hashtags", *length, caption)


def of_legislation(session: Session) -> Iterator[tuple[str, Exhibit]]:
    """Yang et al.'s Figure 2, each panel with a title."""
    dataset, label = session.run.dataset, session.run.session
    if len(years := dataset.yearly("bills")):
        yield "Bills by year", _by_year(session, years, "Bills", "Bills introduced each year, over the whole dataset.")
    if len(areas := session.directory.bills["policy_area"].dropna()):
        caption = f"The commonest policy areas of the {len(areas):,} bills that have one."
        yield "Policy areas", _shares(session, "policy-areas", areas.value_counts(), "Share of bills", caption)
    if len(sponsors := dataset.table("sponsors", label)):
        counts = ((sponsors["role"] == "cosponsor") & sponsors["withdrawn"].isna()).groupby(sponsors["bill"]).sum()
        step = int(counts.quantile(0.95) // 25) + 1
        caption = f"The {len(counts):,} bills with a sponsor list, by their cosponsors. The last bar has all with more."
        edges = np.arange(26) * step - 0.5
        yield "Cosponsors", _spread(session, "cosponsors", "Bills", counts, edges, "Cosponsors", "d", caption)
    if len(votes := dataset.manifest.read("votes", [label], columns=["vote"])["vote"]):
        counts = votes.value_counts().reindex(VOTES).dropna().astype(int).rename(str.title)
        caption = f"The session's {len(votes):,} recorded votes."
        yield "Votes cast", _shares(session, "votes-cast", counts, "Share of votes", caption)


def _by_year(session: Session, years: pd.Series, noun: str, caption: str) -> Exhibit:
    table = years.rename_axis("year").reset_index(name=noun.lower())
    xaxis = {"tickformat": "d", "tickvals": np.arange(years.index.min(), years.index.max() + 1, len(years) // 7 + 1)}
    settings = session.run.dataset.settings
    figure = charts.columns(table, "year", noun.lower(), settings, xaxis=xaxis, yaxis={"title": noun})
    return Exhibit(f"{noun.lower()}-by-year", caption, table, figure)


def _spread(
    session: Session, name: str, noun: str, values: pd.Series, edges: np.ndarray, title: str, spec: str, caption: str
) -> Exhibit:
    table, xaxis = charts.histogram(values, edges), {"title": title, "tickformat": spec}
    figure = charts.columns(table, "middle", "count", session.run.dataset.settings, xaxis=xaxis, yaxis={"title": noun})
    return Exhibit(name, caption, table.drop(columns="middle"), figure)


def _shares(session: Session, name: str, counts: pd.Series, title: str, caption: str) -> Exhibit:
    table, xaxis = counts.reset_index(name="count"), {"title": title, "tickformat": ".0%"}
    table["share"] = table["count"] / table["count"].sum()
    figure = charts.bars(table.head(10), table.columns[0], "share", session.run.dataset.settings, xaxis=xaxis)
    return Exhibit(name, caption, table, figure)
