"""The exhibits of the Clusters page."""

from collections.abc import Collection

import pandas as pd

from engine.exhibits import MEMBER, WHO, Exhibit
from engine.figures import charts
from engine.figures.members import cluster_maps
from engine.figures.style import MODEL_NAMES
from engine.models import NETWORKS
from engine.session import Session
from engine.store.runs import MAP_SEEDS
from engine.studies.clusters import MIN_MEMBERS, Clusters


def finding(clusters: Clusters) -> str:
    vote, joint = (clusters.suggested[model] for model in NETWORKS)
    if not (vote or joint):
        return "No clear clusters. With words or without, no gap parts these members."
    if not joint:
        return f"Votes alone show {vote} clear clusters. With words, there are none."
    if not vote:
        return f"With words, {joint} clear clusters appear. Votes alone show none."
    if vote != joint:
        return f"Votes alone show {vote} clear clusters, and with words there are {joint}."
    movers = len(clusters.bench.session.clusters(clusters.bench.party, chamber=clusters.bench.chamber).movers)
    moves = f"{movers} of {len(clusters.members)} members change cluster" if movers else "they are the same"
    return f"Both models show {vote} clear clusters, {'but' if movers else 'and'} {moves}."


def maps(clusters: Clusters, *, colour: str = "cluster", picked: Collection[str] = ()) -> Exhibit:
    session, members = clusters.bench.session, clusters.members
    panels = {
        MODEL_NAMES[model]: members.assign(**{c: members[f"{c}_{model}"] for c in ("x", "y", "cluster", "stability")})
        for model in NETWORKS
    }
    figure = cluster_maps(panels, session.run.dataset.settings, colour=colour, picked=picked, lean=session.has_sides)
    caption = f"{_whose(clusters)}, cut into {clusters.k} clusters by k-means in the full space and projected by PCA."
    table = clusters.table()
    if picked:
        table = table.assign(selected=table["member_id"].isin(picked))
        caption += f" The same {len(set(picked))} are picked out on both maps."
    return Exhibit("cluster-maps", f"{caption} {finding(clusters)}", table, figure)


def flow(clusters: Clusters) -> Exhibit:
    ends = MODEL_NAMES["vote"], MODEL_NAMES["joint"]
    figure = charts.flow(clusters.flows, clusters.bench.session.run.dataset.settings, ends=ends)
    return Exhibit("cluster-flow", f"{_whose(clusters)}, by their cluster under each model.", clusters.flows, figure)


def movers(clusters: Clusters) -> Exhibit:
    columns = MEMBER | {"cluster_vote": ("From", ""), "cluster_joint": ("To", ""), "statements": ("Posts", ",")}
    columns |= {"stability_vote": ("Stable before", ".0%"), "stability_joint": ("Stable after", ".0%")}
    caption = f"{_whose(clusters)}: those who change cluster when words are added to votes."
    return Exhibit("cluster-movers", caption, clusters.movers[[*WHO, *columns]], columns=columns)


def selection(clusters: Clusters, picked: pd.DataFrame) -> Exhibit:
    columns = MEMBER | {f"cluster_{model}": (MODEL_NAMES[model], "") for model in NETWORKS}
    table = picked[[*WHO, *columns, "stability_vote", "stability_joint"]]
    return Exhibit(
        "selection", f"{_whose(clusters)}: the {len(picked)} selected, and their clusters.", table, columns=columns
    )


def agreement(clusters: Clusters) -> Exhibit:
    names = {"models": "The two models"} | {model: f"Seeds of {MODEL_NAMES[model].lower()}" for model in NETWORKS}
    columns = {"between": ("Between", ""), "mean": ("Mean", "z.2f"), "min": ("Least", "z.2f"), "max": ("Most", "z.2f")}
    caption = (
        f"{_whose(clusters)}: the adjusted Rand index between fits' {clusters.k} clusters, over {MAP_SEEDS} seeds."
    )
    return Exhibit("cluster-agreement", caption, clusters.agreement.rename(names).reset_index(), columns=columns)


def explained(clusters: Clusters) -> Exhibit:
    columns = {"by": ("Explained by", "")} | {model: (MODEL_NAMES[model], ".0%") for model in NETWORKS}
    caption = f"{_whose(clusters)}: the share of each split that one attribute explains, as adjusted R²."
    table = clusters.explained.reset_index()
    return Exhibit("cluster-explained", caption, table, columns=columns)


def words(clusters: Clusters, groups: dict[str, pd.Series], *, names: bool = True) -> Exhibit:
    """The eight hashtags and eight words that most set each named group of members apart."""
    described = {group: clusters.describe(ids, names=names).groupby("kind").head(8) for group, ids in groups.items()}
    table = pd.concat(described, names=["group"]).reset_index(level=0).reset_index(drop=True)
    columns = {"group": ("Group", ""), "word": ("Hashtag or word", ""), "share": ("Its members", ".0%")}
    columns |= {"share_of_others": ("The others", ".0%"), "score": ("t", ".1f")}
    caption = f"{_whose(clusters)}: what each group says more than the rest, and the share of members who said it."
    return Exhibit("cluster-words", caption, table, columns=columns)


def by_cluster(clusters: Clusters, model: str) -> dict[str, pd.Series]:
    return {f"Cluster {name}": ids for name, ids in clusters.members.groupby(f"cluster_{model}")["member_id"]}


def parties(session: Session) -> list[str]:
    """Those with enough members who voted to be clustered, from the largest."""
    members = session.directory.members.join(session.read("map", "votes"), on=["member_id", "chamber"])
    sizes = members.loc[members["votes"] > 0, "party"].value_counts()
    return list(sizes.index[sizes >= MIN_MEMBERS])


def _whose(clusters: Clusters) -> str:
    bench = clusters.bench
    chamber = f" in the {bench.chamber}" if bench.chamber else ""
    return f"The {len(clusters.members)} {bench.party + ' ' if bench.party else ''}members{chamber}"
