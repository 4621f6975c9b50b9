"""The network of who signs bills with whom, its communities, and its bridges between parties."""

import numpy as np
import pandas as pd
from scipy import sparse

#: Each member's ties that the network keeps.
STRONGEST = 6


def affinity(sponsors: pd.DataFrame, members: pd.Index) -> np.ndarray:
    """Members by members. A bill with n signers adds 1/(n-1) to each pair (Newman 2001), so a mass signing is weak."""
    signed = sponsors.loc[sponsors["withdrawn"].isna() & sponsors["member_id"].isin(members), ["bill", "member_id"]]
    signed = signed.drop_duplicates()
    bill, bills = pd.factorize(signed["bill"])
    weights = np.sqrt(1 / np.maximum(np.bincount(bill)[bill] - 1, 1))
    matrix = sparse.csr_array((weights, (members.get_indexer(signed["member_id"]), bill)), (len(members), len(bills)))
    together = (matrix @ matrix.T).toarray()
    np.fill_diagonal(together, 0)
    return together


def strongest_ties(together: np.ndarray, members: pd.Index) -> pd.DataFrame:
    """member_id, other_id, weight: each pair once. A tie is scaled by both totals, or the busiest would win."""
    total = np.sqrt(together.sum(axis=1).clip(min=1e-12))
    scaled = together / total / total[:, None]
    kept = np.zeros(scaled.shape, dtype=bool)
    np.put_along_axis(kept, np.argsort(-scaled, axis=1, kind="stable")[:, :STRONGEST], True, axis=1)
    first, second = np.nonzero(np.triu(kept | kept.T) & (scaled > 0))
    return pd.DataFrame({"member_id": members[first], "other_id": members[second], "weight": scaled[first, second]})


def positions(together: np.ndarray, parties: pd.Series) -> pd.DataFrame:
    """For each member with a tie: a place, a community counted from the largest, and how far they bridge parties.

    `across` is the share of all their ties' weight that goes to other parties, and is blank for one who signed little.
    `betweenness` is their share of the shortest paths from one party to another along the strongest ties. `parties`
    is by member, in the order of `together`.
    """
    import networkx as nx

    ties = strongest_ties(together, parties.index)
    graph = nx.from_pandas_edgelist(ties, "member_id", "other_id", "weight")
    nodes = pd.DataFrame.from_dict(nx.spring_layout(graph, weight=None, seed=0), orient="index", columns=["x", "y"])
    communities = sorted(map(sorted, nx.community.louvain_communities(graph, resolution=0.6, seed=0)), key=len)[::-1]
    nodes["community"] = pd.Series({member: n + 1 for n, members in enumerate(communities) for member in members})

    benches = [list(bench.index) for _, bench in parties[nodes.index].groupby(parties)]
    nodes["betweenness"], pairs = 0.0, 0
    for position, bench in enumerate(benches[:-1]):
        others = [member for later in benches[position + 1 :] for member in later]
        # networkx halves a subset's counts in an undirected graph.
        nodes["betweenness"] += 2 * pd.Series(nx.betweenness_centrality_subset(graph, bench, others))
        pairs += len(bench) * len(others)
    nodes["betweenness"] /= max(1, pairs)
    elsewhere = parties.to_numpy()[:, None] != parties.to_numpy()
    total = pd.Series(together.sum(axis=1), parties.index)
    across = (together * elsewhere).sum(axis=1) / total.where(total >= total[total > 0].median() / 4)
    return nodes.assign(across=across).rename_axis("member_id").reset_index()
