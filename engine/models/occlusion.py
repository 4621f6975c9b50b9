"""What each of a member's hashtags does to a prediction: the change when the model no longer hears that one."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from engine.features.docket import Docket
from engine.features.graph import Graph, place
from engine.models.joint import Joint

_USES = ("topic", "uses", "member")
#: Of each member's topics, the most used are tried.
_TRIED = 30


def topic_effects(model: Joint, docket: Docket) -> pd.DataFrame:
    """Each `ballot` and `topic`, and the `effect`: the chance of a yea with that topic, less the chance without."""
    placement = place(model.frozen, docket, model.settings, model.encoder)
    graph, seats = placement.graph, placement.seats
    if _USES not in graph.edges:
        return pd.DataFrame({"ballot": [], "topic": [], "effect": []}).astype({"ballot": int, "topic": int})
    first_seat, asked = len(graph.x["member"]) - len(seats), np.unique(placement.ballot_seats)
    heard = graph.edges[_USES][first_seat + asked].tocoo()
    used = pd.DataFrame({"seat": asked[heard.row], "topic": heard.col, "count": heard.data})
    used = used.sort_values("count", ascending=False, kind="stable").groupby("seat").head(_TRIED)
    trials = pd.concat([used[["seat", "topic"]], pd.DataFrame({"seat": asked, "topic": -1})], ignore_index=True)

    # Each trial is one more copy of its seat, which receives messages and sends none. So one pass tries them all.
    nodes, edges = first_seat + trials["seat"].to_numpy(), {}
    for edge, weights in graph.edges.items():
        if edge[2] == "member":
            rows = weights[nodes].tocoo()
            if edge == _USES:
                rows.data[rows.col == trials["topic"].to_numpy()[rows.row]] = 0
            weights = sparse.vstack([weights, rows], format="csr")
        silent = sparse.csr_array((weights.shape[0], len(trials) * (edge[0] == "member")), dtype=np.float32)
        edges[edge] = sparse.hstack([weights, silent], format="csr")
    copied = replace(
        placement,
        graph=Graph(graph.x | {"member": np.concatenate([graph.x["member"], graph.x["member"][nodes]])}, edges),
        seats=pd.concat([seats, seats.iloc[trials["seat"]].assign(on_roster=False)], ignore_index=True),
        ties=np.concatenate([placement.ties, placement.ties[:, trials["seat"]]], axis=1),
    )
    chances = model.chances(copied)[len(seats) :]

    ballots = pd.DataFrame({"seat": placement.ballot_seats, "item": docket.ballots["item"]}).reset_index(names="ballot")
    tried = ballots.merge(trials.reset_index(names="trial"))
    tried["chance"] = chances[tried["trial"], tried["item"]]
    whole = tried[tried["topic"] < 0].set_index("ballot")["chance"]
    tried = tried[tried["topic"] >= 0]
    return tried[["ballot", "topic"]].assign(effect=tried["ballot"].map(whole) - tried["chance"])
