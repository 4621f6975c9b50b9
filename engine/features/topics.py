"""The third kind of node: hashtags or, where statements have few, key phrases."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from engine.features.encoder import Encoder
from engine.features.hashtags import hashtags, own_posts
from engine.features.phrases import key_phrases
from engine.features.words import count_words
from engine.settings import Settings

#: Below this share of statements with a hashtag, key phrases join the hashtags.
_FEW_HASHTAGS = 0.1
_MIN_MEMBERS = 2
_PASSAGE = 280
_WORDS = 10_000


@dataclass(frozen=True)
class Topics:
    """Hashtags, spelt with their `#`, and key phrases. Other tables name a topic by its position in `nodes`."""

    #: topic, text (its sampled passages), vector (their mean), and optionally whether it is `labelled` for the loss
    nodes: pd.DataFrame
    #: member_id, topic, count
    uses: pd.DataFrame
    #: topic, other, count: statements that have both
    pairs: pd.DataFrame
    #: member_id, statements, and their counts of the `words`, and of the `signs` (hashtags and handles), that many use
    authors: pd.DataFrame


def find_topics(
    statements: pd.DataFrame,
    settings: Settings,
    encoder: Encoder,
    progress: Callable[[float], None] = lambda done: None,
) -> Topics:
    posts = own_posts(statements)
    mentions = hashtags(posts["text"])
    if mentions["post"].nunique() < _FEW_HASHTAGS * len(posts):
        mentions = pd.concat([mentions, key_phrases(posts["text"], 2 * settings.max_topics)], ignore_index=True)
    mentions["member_id"] = posts["member_id"].array.take(mentions["post"])

    reach = mentions.groupby("topic")["member_id"].agg(members="nunique", uses="size")
    reach = reach[(reach["uses"] >= settings.min_topic_uses) & (reach["members"] >= _MIN_MEMBERS)]
    names = reach.sort_values(["members", "uses"], ascending=False, kind="stable").index[: settings.max_topics]
    mentions = mentions.assign(topic=names.get_indexer(mentions["topic"])).query("topic >= 0")

    # Drawn by a hash of the text, so that every seed, and every smaller K, reuses the same encoded passages.
    draws = pd.util.hash_pandas_object(posts["text"][mentions["post"].unique()], index=False)
    drawn = mentions.assign(draw=draws[mentions["post"]].to_numpy()).sort_values(["topic", "draw"])
    drawn = drawn.drop_duplicates(["topic", "draw"]).groupby("topic").head(settings.k)
    drawn["text"] = list(map(_passage, posts["text"][drawn["post"]], names[drawn["topic"]], strict=True))
    nodes = pd.DataFrame({"topic": names, "text": drawn.groupby("topic")["text"].agg(" ".join).to_numpy()})
    vectors = encoder(list(drawn["text"]), progress) if len(drawn) else np.empty((0, 0), np.float32)
    nodes["vector"] = list(pd.DataFrame(vectors).groupby(drawn["topic"].to_numpy()).mean().to_numpy(np.float32))

    held = sparse.csr_array((np.ones(len(mentions)), (mentions["post"], mentions["topic"])), (len(posts), len(names)))
    together = (held.T @ held).tocoo()
    author, members = pd.factorize(posts["member_id"], sort=True)
    counts, words = count_words(posts["text"], author, 2 * _WORDS)
    said = {"words": counts[:, :_WORDS], "signs": counts[:, np.flatnonzero(words.str.match("[#@]"))]}
    authors = pd.DataFrame({"member_id": members, "statements": np.bincount(author)})
    return Topics(
        nodes=nodes,
        uses=mentions.groupby(["member_id", "topic"]).size().reset_index(name="count"),
        pairs=pd.DataFrame({"topic": together.row, "other": together.col, "count": together.data}),
        authors=authors.assign(**{name: list(rows.toarray()) for name, rows in said.items()}),
    )


def _passage(text: str, topic: str) -> str:
    """A tweet whole; of a longer statement, as much around the topic."""
    found = re.search(r"\s+".join(map(re.escape, topic.split())), text, re.IGNORECASE)
    start = max(0, found.start() - _PASSAGE // 2) if found and len(text) > _PASSAGE else 0
    return text[start : start + _PASSAGE]
