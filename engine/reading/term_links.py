"""Which terms stand for which bills."""

import re

import numpy as np
import pandas as pd

from engine.reading.meaning import Meaning
from engine.reading.talk import Talk
from engine.reading.terms import MIN_MEMBERS

_VOTE_TALK = r"vot(e|ed|es|ing)|pass(ed|es|age)?|bill|legislation|cloture|filibuster\w*"
_LINK = ["key", "role", "bill", "score", "reach"]


def link_terms(talk: Talk, uses: pd.DataFrame, named: pd.DataFrame, meaning: Meaning) -> pd.DataFrame:
    """Each `key`, `role`, `bill`, `score` and `reach`. `named` has the passages that are known to name each bill.

    A term must mean what the bill means, or spell its initials. It must also come with the bill's name, or surge in
    talk of the bill's vote. Its `reach` is the days from a vote within which it stands for the bill: few for a nickname
    that earlier bills had too, and no limit for one that came in with this bill and its name.
    """
    uses = uses.drop_duplicates(["key", "passage"])
    uses = uses.assign(on_votes=talk.tokens.having(_VOTE_TALK)[uses["passage"]])
    surges = _surges(talk, uses)
    pairs = surges.groupby(["key", "bill"])["member_id"].nunique().reset_index(name="surging")
    pairs = _with_names(talk, uses, named).merge(pairs, how="outer").join(uses.groupby("key")["role"].first(), on="key")
    pairs = pairs[pairs["bill"].isin(meaning.bills.index)].reset_index(drop=True).rename_axis("group").reset_index()
    if pairs.empty:
        return pairs.assign(score=0.0, reach=0.0)[_LINK]
    is_named = pairs["share"].notna()

    sample = pd.concat([surges.merge(pairs[~is_named]), uses.merge(pairs[is_named])]).sample(frac=1, random_state=0)
    # A passage with the bill's name would fit it whatever the term meant.
    sample = sample.assign(nameless=~sample["passage"].isin(named["passage"]))
    sample = sample.sort_values(["nameless", "on_votes"], ascending=False, kind="stable").groupby("group").head(60)
    fit = meaning.fit(pairs, sample, least=0.12)

    bills = talk.bills.set_index("bill").loc[pairs["bill"]].set_axis(pairs.index)
    spells = _spell_initials(pairs["key"].str.removesuffix("act"), bills["short_title"])
    spells &= pairs["key"].isin(uses["key"][uses["is_initials"]])
    pairs["role"] = pairs["role"].mask(spells, "nickname")
    support = np.maximum(0.35 * is_named, 0.15 * np.log10(pairs["surging"].fillna(1)))
    pairs["rank"] = ((fit + support) * (fit >= 0.25)).mask(spells, 1 + fit)
    is_new, is_nickname = _early_use(talk, uses, pairs) <= 0.25, pairs["role"] == "nickname"
    reaches = {
        np.inf: spells | (is_named & is_new & (pairs["role"] != "tag")),
        3: is_nickname & ~is_new,
        14: is_nickname,
    }
    pairs["reach"] = np.select(list(reaches.values()), list(reaches), 28)

    must_be_new = (pairs["role"] == "programme") | pairs["key"].str.endswith(("law", "deal", "agreement"))
    is_other = (_is_another_law(pairs, bills) & ~spells) | (must_be_new & ~is_new)
    pairs = pairs[(pairs["rank"] >= 0.5) & ~is_other & (is_named | (pairs["role"] != "programme"))]
    pairs = _without_weaker_rivals(pairs, talk).assign(score=lambda rows: rows["rank"].clip(upper=0.95))[_LINK]
    # A bill that passes keeps its nickname, as a law.
    laws = pairs[pairs["key"].str.endswith("bill") & (pairs["reach"] > 3)]
    laws = laws.assign(key=laws["key"].str.removesuffix("bill") + "law", reach=np.inf)
    laws = laws[laws["key"].isin(uses["key"])]
    return pd.concat([laws[_early_use(talk, uses, laws) <= 0.25], pairs]).drop_duplicates(["key", "bill"])


def _spell_initials(keys: pd.Series, names: pd.Series) -> pd.Series:
    """Whether each key is the first letters of its name. A long one that ends as an act does may skip a word."""

    def spells(key: str, name: str) -> bool:
        initials = "".join(re.findall(r"\b[A-Z]", name.split(" Act")[0])).lower()
        skipping = (initials[:skip] + initials[skip + 1 :] + "a" for skip in range(1, len(initials)))
        return key in (initials, initials + "a") or (len(key) > 3 and key in skipping)

    return pd.Series(map(spells, keys, names.fillna(""), strict=True), keys.index, bool)


def _is_another_law(pairs: pd.DataFrame, bills: pd.DataFrame) -> pd.Series:
    """Whether each term is some other act, or what the bill changes or undoes, and not the bill itself."""
    name, title = (
        bills[column].fillna("").str.lower().str.replace(r"[^\pL\pN]", "", regex=True)
        for column in ("short_title", "title")
    )

    def within(texts: pd.Series, keys: pd.Series) -> pd.Series:
        return pd.Series(map(str.__contains__, texts, keys, strict=True), pairs.index, bool)

    key, role = pairs["key"], pairs["role"]
    is_undone = title.str.contains("^(?:abill)?torepeal|disapprov") & ~key.str.contains("repeal")
    # As "Harbour Bill" is in "Harbour Bill Parity Act".
    is_undone |= key.str.endswith("bill") & within(name, key) & ~name.str.endswith("bill")
    is_other_act = key.str.endswith("act") & ~within(name, key.str.removesuffix("act"))
    return ((role == "nickname") & (is_undone | is_other_act)) | ((role == "programme") & within(title, key))


def _early_use(talk: Talk, uses: pd.DataFrame, pairs: pd.DataFrame) -> pd.Series:
    """Each term's rate until three weeks before its bill came to the floor, beside its rate over the session."""
    opens = (talk.floor.groupby("bill")["date"].min() - pd.Timedelta(days=21)).reindex(pairs["bill"]).to_numpy()
    days = {key: np.sort(dates) for key, dates in uses[uses["key"].isin(pairs["key"])].groupby("key")["day"]}
    before = [days[key].searchsorted(day) / len(days[key]) for key, day in zip(pairs["key"], opens, strict=True)]
    elapsed = np.sort(talk.passages["day"].to_numpy()).searchsorted(opens) / len(talk.passages)
    # Of a bill that opens the session, nothing can be shown to be new.
    return pd.Series(np.where(elapsed > 0, before / elapsed.clip(min=1e-9), 1), pairs.index)


def _with_names(talk: Talk, uses: pd.DataFrame, named: pd.DataFrame) -> pd.DataFrame:
    """Terms that often come with one bill's name, and that bill's `share` of their uses with any."""
    both = uses.merge(named[["passage", "bill"]].drop_duplicates())
    pairs = both.groupby(["key", "bill"]).agg(members=("member_id", "nunique"), posts=("passage", "size")).reset_index()
    pairs["share"] = pairs["posts"] / pairs["key"].map(both.groupby("key")["passage"].nunique()).astype(float)
    pairs = pairs[(pairs["members"] >= MIN_MEMBERS) & (pairs["share"] >= 0.5)]
    if pairs.empty:
        return pairs[["key", "bill", "share"]]

    # While one bill is all the talk, every term comes with its name now and then.
    months = talk.passages["day"].dt.to_period("M")
    naming = named[["passage", "bill"]].drop_duplicates().join(months, on="passage").value_counts(["bill", "day"])
    usual = naming.div(months.value_counts(), level="day").clip(upper=0.1).rename("expected")
    dated = uses[["key", "passage"]].merge(pairs[["key", "bill"]]).join(months, on="passage")
    expected = (
        dated.join(usual, on=["bill", "day"]).fillna({"expected": 0.003}).groupby(["key", "bill"])["expected"].sum()
    )
    pairs = pairs.join(expected, on=["key", "bill"])
    return pairs.loc[pairs["posts"] >= 3 * pairs["expected"], ["key", "bill", "share"]]


def _surges(talk: Talk, uses: pd.DataFrame) -> pd.DataFrame:
    """The uses within a day of a bill's votes, of terms that ran at thrice their rate then, in talk of voting."""
    around = pd.concat(talk.floor.assign(day=talk.floor["date"] + pd.Timedelta(days=step)) for step in (-1, 0, 1))
    around = around[["bill", "day"]].drop_duplicates().astype({"day": uses["day"].dtype})
    usual = around["day"].map(talk.passages["day"].value_counts(normalize=True)).groupby(around["bill"]).sum()
    daily = uses.groupby(["key", "day"])["on_votes"].agg(uses="size", on_votes="sum").reset_index()
    pairs = daily.merge(around).groupby(["key", "bill"])[["uses", "on_votes"]].sum().reset_index()
    expected = pairs["key"].map(uses["key"].value_counts()).astype(float) * pairs["bill"].map(usual).astype(float)
    pairs = pairs[(pairs["uses"] >= 3 * expected) & (pairs["on_votes"] >= (0.15 * pairs["uses"]).clip(lower=2))]
    near = uses.merge(pairs[["key", "bill"]].merge(around))
    return near[near.groupby(["key", "bill"])["member_id"].transform("nunique") > MIN_MEMBERS]


def _without_weaker_rivals(pairs: pd.DataFrame, talk: Talk) -> pd.DataFrame:
    """Of bills that were on the floor in one week, a term goes to the one that it fits best."""
    dated = pairs.merge(talk.floor[["bill", "date"]].drop_duplicates())[["key", "group", "rank", "date"]]
    rivals = dated.merge(dated, on="key", suffixes=("", "_rival"))
    is_close = (rivals["date"] - rivals["date_rival"]).abs() <= pd.Timedelta(days=3)
    is_better = rivals["rank_rival"] > rivals["rank"]
    beaten = (is_close & is_better).groupby([rivals["group"], rivals["date"]]).any().groupby("group").all()
    return pairs[~pairs["group"].isin(beaten.index[beaten])]
