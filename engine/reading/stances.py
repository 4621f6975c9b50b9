"""Each linked passage's stance on each bill that it mentions."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pandas as pd

from engine.reading.cues import STATED, Stance, is_mixed, may_mean_another_text, stance, tells_of_a_vote_cast
from engine.reading.talk import Talk

_TYPES = {"passage": int, "bill": "str", "by": "str", "key": "str", "strength": float, "called": "str"}
_TYPES |= {"stance": float, "welcomes": bool, "partial": bool, "mixed": bool, "has_voted": bool}


def read_stances(talk: Talk, mentions: pd.DataFrame) -> pd.DataFrame:
    """A row for each passage and voted bill, with its surest link, and what the passage `called` the bill."""
    voted, surnames = set(talk.floor["bill"]), talk.passages["surname"].str.lower().to_numpy(object)
    # Where a passage names its bill, a hashtag adds nothing, and may be about something else.
    is_tag = mentions["by"] == "tag"
    mentions = mentions[
        ~(is_tag & mentions["passage"].isin(mentions["passage"][~is_tag & (mentions["by"] != "meaning")]))
    ]
    by_passage = defaultdict(list)
    for mention in mentions.sort_values("strength", kind="stable").itertuples():
        by_passage[mention.passage].append(mention)
    rows = [row for passage, found in by_passage.items() for row in _readings(talk, found, voted, surnames[passage])]
    table = pd.DataFrame(rows, columns=list(_TYPES)).astype(_TYPES)
    table = table.assign(weight=table["stance"].abs() * table["strength"]).sort_values(
        ["passage", "weight", "strength"]
    )
    table = table.drop_duplicates(["passage", "bill"], keep="last").drop(columns="weight")
    return table.join(talk.passages[["member_id", "time", "day", "text", "url"]], on="passage")


def _readings(talk: Talk, mentions: list[Any], voted: set[str], author: str) -> Iterator[tuple[object, ...]]:
    """One for each bill, and for each of a passage's hashtags apart. `mentions` end with the surest."""
    tokens, passage = talk.tokens, mentions[0].passage
    first = tokens.starts[passage]
    # A press release tells of its author in the third person.
    words = [
        "i" if word == author else word for word in map(str.lower, tokens.spelt(first, tokens.starts[passage + 1]))
    ]
    for best in {(each.bill, each.by == "tag" and each.key): each for each in mentions if each.bill in voted}.values():
        marked = list(words)
        for each in mentions:
            if each.by != "tag" or (each.key, each.bill) == (best.key, best.bill):
                mark = "§" if each.bill == best.bill else "¤"
                marked[each.start - first : each.end - first] = [mark] + [""] * (each.end - each.start - 1)
        text = " ".join(filter(None, marked))
        reading = stance(text, is_topic=best.by == "tag", is_programme=best.by == "programme")
        # A fault in a programme need not be one in its bill, and "this awful law" may be the one that it repeals.
        if reading.value < 0 and (best.by == "programme" or (best.by == "meaning" and reading.value > -STATED)):
            reading = Stance()
        link = passage, best.bill, best.by, best.key, best.strength, tokens.phrase(best.start, best.end)
        partial = may_mean_another_text(text, is_nickname=best.by == "nickname")
        yield *link, reading.value, reading.welcomes, partial, is_mixed(text, reading), tells_of_a_vote_cast(reading)
