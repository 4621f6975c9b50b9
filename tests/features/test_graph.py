"""The relations, on three members, three bills and two hashtags."""

import numpy as np
import pandas as pd
import pytest

from engine.features.docket import Docket, Evidence, Record
from engine.features.encoder import Encoder
from engine.features.graph import freeze, place
from engine.features.topics import find_topics
from engine.settings import Settings

SETTINGS = Settings(encoder="hashing", min_topic_uses=2)
ROSTER = pd.DataFrame({"member_id": list("abc"), "chamber": "Diet", "party": ["Red", "Red", "Blue"], "state": "N"})
FLOOR = {"session": "1", "chamber": "Diet"}


def docket(texts, signers):
    sponsors = [
        (item, who, "cosponsor" if i else "sponsor")
        for item, names in enumerate(signers)
        for i, who in enumerate(names)
    ]
    return Docket(
        items=pd.DataFrame({"measure": [f"B{i}" for i in range(len(texts))], "text": texts} | FLOOR),
        sponsors=pd.DataFrame(sponsors, columns=["item", "member_id", "role"]),
        roster=ROSTER.assign(**FLOOR),
        ballots=ROSTER.assign(**FLOOR, item=0, roll=1),
    )


def frozen_with(settings):
    training = docket(["apples pears plums", "the apples and pears", "plums"], ["ab", "bc", "c"])
    signed = {"B0": "ab", "B1": "bc", "B2": "c", "never voted": "ab"}
    posts = [("a", "apples pears #one #two"), ("a", "#one"), ("a", "#one again"), ("b", "#one"), ("c", "plums #two")]
    evidence = Evidence(
        training=Record(training, np.ones(3, dtype=bool)),
        validation=None,
        signatures=pd.DataFrame(
            [(bill, who) for bill in signed for who in signed[bill]], columns=["bill", "member_id"]
        ),
        topics=find_topics(pd.DataFrame(posts, columns=["member_id", "text"]), settings, Encoder(settings)),
        follows=pd.DataFrame(columns=["follower_id", "followed_id"]),
    )
    return freeze(evidence, settings, Encoder(settings))[0]


@pytest.mark.parametrize(
    ("edge", "weights"),
    [
        (("member", "cosponsors", "member"), [[0, 2, 0], [2, 0, 0], [0, 0, 0]]),
        (("bill", "similar", "bill"), [[0, 2, 0], [2, 0, 0], [0, 0, 0]]),
        (("topic", "cooccurs", "topic"), [[0, 1], [1, 0]]),
        (("member", "signs", "bill"), [[1, 1, 0], [0, 1, 1], [0, 0, 1]]),
        (("member", "leads", "bill"), [[1, 0, 0], [0, 1, 0], [0, 0, 1]]),
        (("member", "uses", "topic"), [[3, 0, 0], [0, 0, 0]]),
        (("topic", "matches", "bill"), [[2, 3], [2, 2], [0, 0]]),
    ],
)
def test_weights_that_reach_their_relations_mean(edge, weights):
    edges = frozen_with(SETTINGS).graph.edges
    assert edges[edge].toarray().tolist() == weights
    assert edges[edge[::-1]].toarray().T.tolist() == weights


def test_bills_that_never_got_a_vote_can_be_left_out():
    edges = frozen_with(SETTINGS.changed({"unvoted_bills": False})).graph.edges
    assert edges["member", "cosponsors", "member"].toarray().tolist() == [[0, 1, 0], [1, 0, 1], [0, 1, 0]]


def test_a_new_bill_receives_at_the_frozen_threshold_and_sends_nothing():
    frozen = frozen_with(SETTINGS)
    edges = place(frozen, docket(["pears plums quinces"], ["c"]), SETTINGS, Encoder(SETTINGS)).graph.edges
    assert edges["bill", "similar", "bill"].toarray()[3].tolist() == [2, 0, 0, 0]
    assert edges["member", "leads", "bill"].toarray()[3].tolist() == [0, 0, 0, 0, 0, 1]
    assert all(weights[:, 3:].nnz == 0 for edge, weights in edges.items() if edge[0] == "bill")
