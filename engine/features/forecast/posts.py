"""What members have posted about a bill in the weeks before a question on it."""

import numpy as np
import pandas as pd

from engine.dataset.tables import Tables
from engine.features.forecast.block import Block
from engine.features.hashtags import own_posts
from engine.reading.cues import stance
from engine.reading.passages import passages
from engine.reading.titles import name_keys, number_keys
from engine.reading.tokens import Tokens

DAYS = 45
#: A post without one of these names no bill, and most have none.
_MAY_NAME = r"(?i)act\b|bill\b|\b[a-z]{1,7}\.? ?\d{1,5}\b"


def mentions(visible: Tables, keys: pd.Series) -> pd.DataFrame:
    """Each `member_id`, `day`, `key` and `stance`, for these numbers and names of bills.

    A mention depends on its own post alone. The links that find mismatches learn from later posts, and cannot serve.
    """
    statements = visible.statements
    posts = own_posts(statements[statements["text"].str.contains(_MAY_NAME)])
    pieces = passages(posts.assign(surname="I"))
    tokens = Tokens.of(pieces["text"])
    spans = tokens.find(keys)
    # As in "it's 5 o'clock".
    spans = spans[tokens.words[tokens.codes[spans["start"]]] != "'s"]
    words, starts = tokens.lower.to_numpy(object)[tokens.codes], tokens.starts
    marked = [
        " ".join([*words[starts[passage] : start], "§", *words[end : starts[passage + 1]]])
        for passage, start, end in zip(spans["passage"], spans["start"], spans["end"], strict=True)
    ]
    said = posts.take(pieces["post"].to_numpy(int)[spans["passage"]]).reset_index(drop=True)
    day = said["time"].dt.tz_convert(visible.timezone).dt.tz_localize(None).dt.normalize()
    stances = np.array([stance(text).value for text in marked], float)
    return said[["member_id"]].assign(day=day, key=spans["key"].array, stance=stances)


def keys_of(questions: pd.DataFrame) -> pd.DataFrame:
    """Each `item` and `key`, from the question's own number, title and description."""
    on_bills = questions[questions["bill"].notna()]
    names = name_keys(pd.concat([on_bills["title"], on_bills["description"]]), on_bills.index)
    keys = pd.concat([number_keys(on_bills["bill"]), names.loc[names["by"] == "name", "key"]])
    return keys.rename_axis("item").reset_index(name="key").drop_duplicates()


def by_seat(block: Block, said: pd.DataFrame) -> np.ndarray:
    """Counts of mentions, of those for the bill and of those against, each as questions by seats."""
    counts = np.zeros((3, len(block.questions), len(block.seats)))
    if said.empty:
        return counts
    found = keys_of(block.questions).join(block.questions["date"], on="item").merge(said)
    found = found.assign(seat=pd.Index(block.seats["member_id"]).get_indexer(found["member_id"]))
    found = found[(found["date"] - found["day"]).dt.days.between(1, DAYS) & (found["seat"] >= 0)]
    for count, values in zip(counts, (1, found["stance"].clip(lower=0), -found["stance"].clip(upper=0)), strict=True):
        np.add.at(count, (found["item"].to_numpy(int), found["seat"].to_numpy(int)), values)
    return counts
