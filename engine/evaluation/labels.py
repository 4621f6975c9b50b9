"""Which hashtags a model learns to predict, and which it is tested on (Mou et al. 2021, sections 4.2 and 4.3)."""

from dataclasses import replace

import pandas as pd

from engine.errors import UserError
from engine.evaluation.protocols import Split
from engine.features.docket import Docket, Record
from engine.features.hashtags import hashtags, own_posts
from engine.features.sentiment import polarity
from engine.features.topics import Topics

#: The paper predicts the hashtags that 100 of its 735 accounts used.
_POPULAR = 100 / 735


def polarities(statements: pd.DataFrame) -> pd.Series:
    """For each hashtag, the commoner tone's share of its posts that have a tone."""
    texts = own_posts(statements)["text"]
    uses = hashtags(texts)
    tone = uses["post"].map(polarity(texts[uses["post"].unique()]))
    positive = (tone > 0)[tone != 0].groupby(uses["topic"]).mean()
    return positive.where(positive > 0.5, 1 - positive)


def with_labels(topics: Topics, labelled: pd.Series) -> Topics:
    return replace(topics, nodes=topics.nodes.assign(labelled=labelled))


def usage_split(split: Split, later: Topics) -> Split:
    """The test becomes whether each member who posted in the later session used each of its popular hashtags.

    Those that are new join the graph with their text and no users, as in the paper. A yea stands for a use.
    """
    earlier, roster = split.evidence.topics, split.test.docket.roster
    assert earlier is not None
    speakers = roster[roster["member_id"].isin(later.authors["member_id"])].drop_duplicates("member_id")
    tested, labelled = later.nodes[_popular(later, roster)], _popular(earlier, split.evidence.training.docket.roster)
    if tested.empty or not labelled.any():
        raise UserError("Predicting hashtags needs statements in two sessions in a row, with hashtags that many use.")
    new = tested[~tested["topic"].isin(earlier.nodes["topic"])].assign(labelled=False)
    topics = replace(earlier, nodes=pd.concat([earlier.nodes.assign(labelled=labelled), new], ignore_index=True))

    items = pd.DataFrame({"item": range(len(tested)), "topic": tested.index})
    ballots = items.merge(speakers[["session", "chamber", "member_id", "party"]], how="cross")
    used = ballots.merge(later.uses, how="left")["count"].notna().to_numpy()
    names = split.test.docket.items.head(0).reindex(range(len(tested))).assign(measure=tested["topic"].array)
    docket = Docket(names, split.test.docket.sponsors.head(0), roster, ballots.drop(columns="topic"))
    return Split(replace(split.evidence, topics=topics), Record(docket, used), {})


def _popular(topics: Topics, roster: pd.DataFrame) -> pd.Series:
    sitting = roster["member_id"].unique()
    users = topics.uses["topic"][topics.uses["member_id"].isin(sitting)].value_counts()
    least = max(2, _POPULAR * topics.authors["member_id"].isin(sitting).sum())
    return users.reindex(topics.nodes.index, fill_value=0) >= least
