"""The corpus stage: the members' own statements, with the tone, hashtags and words that the pages describe."""

from pathlib import Path

import pandas as pd

from engine.features.hashtags import hashtags, own_posts
from engine.features.names import are_names
from engine.features.sentiment import polarity
from engine.features.words import count_words
from engine.store.jobs import Progress
from engine.store.runs import Run

_WORDS = 20_000


def build(run: Run, folder: Path, progress: Progress) -> None:
    progress(0.0, "Counting hashtags and words")
    tables = run.tables(statements=True)
    members = tables.members.drop_duplicates("member_id").set_index("member_id")
    posts = own_posts(tables.statements[tables.statements["member_id"].isin(members.index)])
    posts = posts.assign(time=posts["time"].dt.tz_convert(tables.timezone).dt.tz_localize(None))
    posts = posts.sort_values(["member_id", "time"], ignore_index=True)[["member_id", "time", "text", "url"]]
    posts.to_parquet(folder / "posts.parquet")

    uses = hashtags(posts["text"]).rename(columns={"topic": "tag"}).join(posts[["member_id", "time"]], on="post")
    tone = polarity(posts["text"][uses["post"].unique()])
    uses.assign(tone=tone[uses["post"]].to_numpy()).to_parquet(folder / "tags.parquet")

    author, ids = pd.factorize(posts["member_id"])
    counts, words = count_words(posts["text"], author, _WORDS)
    is_name = are_names(words, counts, members.loc[ids], posts["text"])
    pd.DataFrame({"word": words, "is_name": is_name}).to_parquet(folder / "words.parquet")
    cells = counts.tocoo()
    said = {"member_id": pd.Categorical.from_codes(cells.row, ids), "word": cells.col, "count": cells.data}
    pd.DataFrame(said).to_parquet(folder / "counts.parquet")
