"""The clusters of `vote` against those of `joint` (Mou et al. 2021, section 5.2)."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from string import ascii_uppercase
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from engine.analysis import clusters, projection
from engine.analysis.clusters import MAX_CLUSTERS
from engine.analysis.names import with_own_names
from engine.errors import UserError
from engine.models import NETWORKS

if TYPE_CHECKING:
    from engine.session import Session

MIN_MEMBERS = 10
_ABOUT = ["member_id", "icpsr", "name", "party", "chamber", "state", "statements"]


@dataclass(frozen=True)
class Bench:
    """Some members and their vectors, before a number of clusters is chosen."""

    session: Session
    party: str | None
    chamber: str | None

    @cached_property
    def members(self) -> pd.DataFrame:
        """Those who voted, with their place on each model's map of the bench alone. The two maps face the same way."""
        members = self.session.map("vote").join(self.session.read("map", "votes"), on=["member_id", "chamber"])
        for column, wanted in {"party": self.party, "chamber": self.chamber}.items():
            members = members if wanted is None else members[members[column] == wanted]
        members = members[members["votes"] > 0].reset_index(drop=True)
        if len(members) < MIN_MEMBERS:
            raise UserError(f"Clusters need {MIN_MEMBERS} members who voted, and this choice has {len(members)}.")
        # The whole map's x says which way each party lies, and less surely which way is left within one.
        scores = members["nominate_dim1"].fillna(members["nominate_dim1"].mean())
        lean = (scores if scores.nunique() > 1 else members["x"]).to_numpy()
        for model in NETWORKS:
            vectors = self.session.embeddings(model).loc[pd.MultiIndex.from_frame(members[["member_id", "chamber"]])]
            points = projection.left_to_right(projection.pca_layout(vectors), lean).to_numpy()
            members[[f"x_{model}", f"y_{model}"]] = points / max(points.std(), 1e-9)
        members["y_joint"] *= 1 if members["y_joint"] @ members["y_vote"] >= 0 else -1
        spoke = members["member_id"].map(self.session.statements).fillna(0).astype(int)
        return members.drop(columns=["x", "y"]).assign(statements=spoke)

    @cached_property
    def vectors(self) -> dict[str, list[np.ndarray]]:
        """Each model's, from each seed."""
        runs, seats = self.session.run.reseeded(), pd.MultiIndex.from_frame(self.members[["member_id", "chamber"]])
        self.session.build([(run, "map") for run in runs])
        return {model: [run.read("map", model).loc[seats].to_numpy(float) for run in runs] for model in NETWORKS}

    @cached_property
    def suggested(self) -> dict[str, int | None]:
        """Each model's number of clusters, or None where it has no clear ones."""
        return {model: clusters.suggest(fits[0]) for model, fits in self.vectors.items()}


class Clusters:
    """A bench cut into `k` clusters by each model. They are lettered from left to right, and alike in both."""

    def __init__(self, bench: Bench, k: int | None = None) -> None:
        self.bench, self.suggested = bench, bench.suggested
        self.k = (self.suggested["joint"] or self.suggested["vote"] or 2) if k is None else k
        if not 2 <= self.k <= MAX_CLUSTERS:
            raise UserError(f"The number of clusters is from 2 to {MAX_CLUSTERS}, not {k}.")
        self._labels = {model: [clusters.split(fit, self.k) for fit in fits] for model, fits in bench.vectors.items()}
        vote, joint = (self._labels[model] for model in NETWORKS)
        vote[0] = bench.members["x_vote"].groupby(vote[0]).mean().rank(method="first").to_numpy(int)[vote[0]] - 1
        joint[0] = clusters.matched(joint[0], vote[0])

        #: With each model's x, y, cluster and stability, in columns such as `cluster_joint`.
        self.members = bench.members.copy()
        #: Whether valleys part each model's `k` clusters.
        self.clear: dict[str, bool] = {}
        for model, labels in self._labels.items():
            self.members[f"cluster_{model}"] = [ascii_uppercase[label] for label in labels[0]]
            self.members[f"stability_{model}"] = clusters.stability([*zip(bench.vectors[model], labels, strict=True)])
            self.clear[model] = clusters.is_clear(bench.vectors[model][0], labels[0])

    @cached_property
    def movers(self) -> pd.DataFrame:
        """Those whom the models put in different clusters, from the surest."""
        movers = self.members[self.members["cluster_vote"] != self.members["cluster_joint"]]
        sure = movers[["stability_vote", "stability_joint"]].min(axis=1)
        return movers.loc[sure.sort_values(ascending=False, kind="stable").index]

    @cached_property
    def flows(self) -> pd.DataFrame:
        return self.members.groupby(["cluster_vote", "cluster_joint"]).size().reset_index(name="members")

    @cached_property
    def agreement(self) -> pd.DataFrame:
        """The adjusted Rand index, 0 by chance and 1 for the same clusters, over pairs of fits."""
        pairs = {"models": list(zip(*self._labels.values(), strict=True))}
        pairs |= {model: list(combinations(labels, 2)) for model, labels in self._labels.items()}
        scores = pd.DataFrame({name: pd.Series([adjusted_rand_score(*pair) for pair in pairs[name]]) for name in pairs})
        return scores.agg(["mean", "min", "max"]).T.rename_axis("between")

    @cached_property
    def explained(self) -> pd.DataFrame:
        """The share of each model's split that posting volume, chamber, state or an attribute accounts for."""
        columns = {"chamber": "Chamber", "state": "State", "party": "Party"} | self.bench.session.directory.attributes
        factors = {"Posting volume": clusters.volume_bands(self.members["statements"])}
        factors |= {name: self.members[column] for column, name in columns.items()}
        shares = {
            name: [clusters.explained(labels[0], groups) for labels in self._labels.values()]
            for name, groups in factors.items()
            if groups.nunique(dropna=False) > 1
        }
        return pd.DataFrame.from_dict(shares, orient="index", columns=list(NETWORKS)).rename_axis("by")

    def describe(self, members: pd.Series | list[str], *, names: bool = True) -> pd.DataFrame:
        """The hashtags and words that set these members apart from the rest of the bench."""
        return self.bench.session.corpus.distinctive(members, self.members["member_id"], names=names)

    def table(self) -> pd.DataFrame:
        """A row for each member and model."""
        about = self.members[[*_ABOUT, *self.bench.session.directory.attributes]]
        rows = [
            about.assign(
                model=model,
                **{column: self.members[f"{column}_{model}"] for column in ("cluster", "stability", "x", "y")},
                clear=self.clear[model],
            )
            for model in NETWORKS
        ]
        return with_own_names(pd.concat(rows, ignore_index=True))
