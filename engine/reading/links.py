"""Which bill each passage is about: by its number, its name, a term that stands for it, or the passage's meaning."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from engine.reading.meaning import Encode, Meaning
from engine.reading.talk import Talk
from engine.reading.term_links import link_terms
from engine.reading.terms import BILL_WORDS, find_terms
from engine.reading.titles import find_titles, outermost, titles

#: How far each way of linking is trusted, before a term's or a passage's own score.
_TRUST = {"number": 1, "name": 1, "short": 0.85, "nickname": 0.95, "programme": 0.9, "tag": 0.8, "meaning": 0.6}
_SPAN = ["passage", "start", "end"]
_MENTION = [*_SPAN, "key", "bill", "by", "strength"]


def link(talk: Talk, encode: Encode, progress: Callable[[float], None]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The mentions (passage, start, end, key, bill, by, strength), and each bill that each key may stand for."""
    known = titles(talk.bills, talk.floor)
    known["strength"] = known["by"].map(_TRUST).astype(float)
    known["reach"] = np.where(known["by"] == "short", 120, np.inf)
    spans = find_titles(talk.tokens, known)[[*_SPAN, "key"]]
    mentions, terms = _resolved(spans.merge(known), talk), known[known["key"].isin(spans["key"])]
    texts = _bill_texts(talk)
    if texts.empty or talk.passages.empty:
        return mentions, terms
    meaning = Meaning(talk.tokens, talk.passages["text"], texts, mentions[mentions["bill"].isin(texts.index)], encode)

    uses = find_terms(talk, spans)
    # Nicknames come first, since what a bill funds is mostly told under its nickname.
    for done, roles in ((0.2, ["nickname"]), (0.5, ["programme", "tag"])):
        progress(done)
        own = uses[(uses["role"].isin(roles) | uses["is_initials"]) & ~uses["key"].isin(terms["key"])]
        linked = link_terms(talk, own, mentions[mentions["strength"] >= 0.75], meaning)
        linked = linked[linked["role"].isin(roles)].rename(columns={"role": "by"})
        linked["strength"] = linked.pop("score") * linked["by"].map(_TRUST).astype(float)
        found = outermost(own.loc[own["key"].isin(linked["key"]), [*_SPAN, "key"]]).merge(linked)
        mentions, terms = pd.concat([mentions, _resolved(found, talk)]), pd.concat([terms, linked])
    progress(0.9)
    mentions = pd.concat([mentions, _carried_on(talk, mentions)])
    unnamed = _by_meaning(talk, meaning, mentions["passage"][mentions["by"] != "tag"])
    return pd.concat([mentions, unnamed], ignore_index=True)[_MENTION], terms


def _bill_texts(talk: Talk) -> pd.Series:
    bills = talk.bills[talk.bills["bill"].isin(talk.floor["bill"])].set_index("bill")
    described = talk.floor.groupby("bill")["description"].last().reindex(bills.index)
    parts = [bills["short_title"], bills["title"].fillna(described), bills["summary"].str.slice(0, 400)]
    texts = (parts[0].fillna("") + ". " + parts[1].fillna("") + " " + parts[2].fillna("")).str.strip(". ")
    return texts[texts != ""]


def _resolved(candidates: pd.DataFrame, talk: Talk) -> pd.DataFrame:
    """For each span, the bill whose number is beside it or whose vote is nearest, in the author's chamber by choice."""
    candidates = candidates.merge(talk.bills[["bill", "introduced"]])
    candidates = candidates.join(talk.passages[["day", "chamber"]], on="passage")
    is_cited = (candidates["by"] == "number").groupby([candidates["passage"], candidates["bill"]]).transform("any")
    # Numbers start again each session, and a name is often an earlier bill's.
    lead = (candidates["introduced"] - candidates["day"]).dt.days
    candidates = candidates.assign(is_cited=is_cited)[~(lead > np.where(candidates["by"] == "number", 14, 45))]
    dated = candidates.merge(talk.floor[["bill", "chamber", "date"]], how="left", on="bill", suffixes=("", "_voting"))
    days = (dated["day"] - dated["date"]).dt.days.abs().fillna(10_000)
    dated["distance"] = days.where(dated["chamber"] == dated["chamber_voting"], 2 * days + 7)
    dated = dated[days <= dated["reach"]].sort_values(["is_cited", "distance"], ascending=[False, True], kind="stable")
    return dated.drop_duplicates(["start", "end"])[_MENTION]


def _carried_on(talk: Talk, mentions: pd.DataFrame) -> pd.DataFrame:
    """In a long statement that names one bill alone, each later "this bill" or "the legislation"."""
    tokens, post = talk.tokens, talk.passages["post"]
    named = mentions[mentions["by"] != "tag"].join(post, on="passage").sort_values("strength", ascending=False)
    named = named[named.groupby("post")["bill"].transform("nunique") == 1]
    start = np.flatnonzero(tokens.matching("bill|legislation") & np.roll(tokens.matching("this|the"), 1))
    spans = pd.DataFrame({"passage": tokens.passage[start], "start": start, "end": start + 1}).join(post, on="passage")
    spans = spans[spans["passage"] > spans["post"].map(named.groupby("post")["passage"].min())]
    spans = spans[~spans["passage"].isin(named["passage"])].merge(named.drop_duplicates("post").drop(columns=_SPAN))
    return spans.assign(strength=0.85 * spans["strength"])


def _by_meaning(talk: Talk, meaning: Meaning, linked: pd.Series) -> pd.DataFrame:
    """Passages that name no bill, and fit one far better than any other.

    They tell of a vote on "the bill to…" in the fortnight before it, or welcome money in the months after.
    """
    tokens, found = talk.tokens, []
    is_free = ~tokens.having(r"(re)?introduc\w+|amendments?|amdt") & ~talk.passages.index.isin(linked)
    floor = talk.floor.loc[talk.floor["bill"].isin(meaning.bills.index), ["bill", "chamber", "date"]]
    for target, context, days, least in (
        (BILL_WORDS, r"vot(e|ed|ing)|support(ed|ing)?|oppos\w+|pass|back(ed|ing)?", range(-14, 3), 0.3),
        (r"fund(s|ing)|grants?|money", r"proud|pleased|glad|happy|thrilled|excited|delighted|news", range(121), 0.35),
    ):
        start = np.flatnonzero(tokens.matching(target) & (tokens.having(context) & is_free)[tokens.passage])
        spans = pd.DataFrame({"passage": tokens.passage[start], "start": start, "end": start + 1})
        spans = spans.drop_duplicates("passage").join(talk.passages[["chamber", "day"]], on="passage")
        near = pd.concat(floor.assign(day=floor["date"] + pd.Timedelta(days=step)) for step in days)
        pairs = spans.merge(near.drop(columns="date").drop_duplicates()).assign(group=lambda rows: rows["passage"])
        pairs["fit"] = meaning.fit(pairs, pairs[["group", "passage"]].drop_duplicates(), least=least)
        ranked = pairs.sort_values("fit", ascending=False, kind="stable")
        ranked["lead"] = ranked["fit"] - ranked.groupby("passage")["fit"].shift(-1, fill_value=0)
        found.append(ranked.drop_duplicates("passage").query("fit >= @least + 0.2 and lead >= 0.2"))
    best = pd.concat(found).drop_duplicates("passage")
    return best.assign(key="", by="meaning", strength=_TRUST["meaning"] * best["fit"].clip(upper=0.9))
