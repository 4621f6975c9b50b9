"""The terms that may stand for a bill in a session's posts: nicknames, hashtags, and the programmes that bills fund."""

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from engine.reading.talk import Talk
from engine.reading.tokens import Tokens

MIN_MEMBERS = 3
#: With its sign or without: a hashtag, words run together, or initials.
_TAG = r"#\w{3,}|\b[A-Z]?[a-z]+[A-Z]\w*|\b[A-Z]{3,}[a-z]*\b"
BILL_WORDS = "bill|act|law|package|deal|legislation|agreement|resolution"
_SHOUTED = [*ENGLISH_STOP_WORDS, "yes"]
_OWN_NICKNAMES = ("omnibus", "minibus")
_PROGRAMME_WORDS = "fund|program|programme|grants?|credit|benefit|initiative"
_GENERIC = """bipartisan partisan gop republican republicans democrat democrats democratic dem dems house senate new
good great bad important final critical historic landmark common sense commonsense major big massive year trillion
billion page pass passed passes passing support supported supporting sign signed introduced federal current become
funding spending appropriations approps jobs reform relief aid annual comprehensive legislative sweeping extreme radical
transformational"""


def find_terms(talk: Talk, titled: pd.DataFrame) -> pd.DataFrame:
    """Each use of a term outside the `titled` spans, with its `role` (nickname, programme or tag) and `is_initials`."""
    tokens, roles = talk.tokens, _roles(talk)
    uses = tokens.find([*roles.index, *_OWN_NICKNAMES]).join(roles, on="key")
    # Short words run together spell initials by chance, and a hashtag's words in lower case are only words.
    is_capital = np.asarray(tokens.words.str.match(r"\p{Lu}"))[tokens.codes[uses["end"] - 1]]
    may_be_apart = (uses["key"].str.len() > 5) & (is_capital | (uses["role"] != "tag"))
    uses = uses[(uses["end"] - uses["start"] == 1) | may_be_apart]
    uses = uses[~_overlaps(uses, titled, len(tokens.codes)) & ((uses["role"] == "tag") | ~_is_tail(tokens, uses))]

    is_initials = np.asarray(tokens.words.str.fullmatch(r"[A-Z]{3,}"))[tokens.codes[uses["start"]]]
    uses["is_initials"] = ((uses["end"] - uses["start"] == 1) & is_initials).groupby(uses["key"]).transform(
        "mean"
    ) >= 0.5
    # Initials that are passed or voted against, as a bill is, are its nickname.
    is_handled = _is_handled(tokens, uses).groupby(uses["key"]).transform("mean") >= 0.06
    uses["role"] = uses["role"].mask((uses["is_initials"] & is_handled) | uses["key"].isin(_OWN_NICKNAMES), "nickname")
    return uses.join(talk.passages[["member_id", "day"]], on="passage")


def _roles(talk: Talk) -> pd.Series:
    """By key, for the terms that several members wrote."""
    tokens, passages = talk.tokens, talk.passages
    tags = passages["text"].str.findall(_TAG).explode().dropna().astype("str").str.lower().str.lstrip("#")
    shapes = {
        "nickname": _phrases(talk, BILL_WORDS, capitals=False),
        "programme": _phrases(talk, _PROGRAMME_WORDS, capitals=True),
        "tag": tags.rename_axis("passage").reset_index(name="key"),
    }
    written = pd.concat(shapes, names=["role"]).reset_index(level=0).join(passages["member_id"], on="passage")
    terms = written.groupby("key").agg(role=("role", "first"), members=("member_id", "nunique"), uses=("role", "size"))
    # A tag that is far more often an everyday word says nothing.
    everyday = pd.Series(np.bincount(tokens.codes), tokens.keys).groupby(level=0).sum().reindex(terms.index)
    return terms.loc[(terms["members"] >= MIN_MEMBERS) & ~(everyday > 3 * terms["uses"]), "role"].drop(
        _SHOUTED, errors="ignore"
    )


def _phrases(talk: Talk, last_words: str, *, capitals: bool) -> pd.DataFrame:
    """Up to four words, one of which says something, and then one of `last_words`."""
    tokens = talk.tokens
    is_capital = np.asarray(tokens.words.str.match(r"\p{Lu}") & (tokens.lower != "the"))
    is_content = np.asarray(tokens.words.str.match(r"\pL{2}") & ~tokens.lower.isin(ENGLISH_STOP_WORDS))
    is_content &= ~tokens.lower.str.fullmatch(r"pass\w*|support\w*|sign\w*|introduc\w+|vot\w+|oppos\w+|stop")
    is_telling = is_content & ~tokens.lower.isin(_GENERIC.split())
    ends = np.flatnonzero(tokens.matching(last_words))
    key, telling, found = tokens.keys[tokens.codes[ends]], np.zeros(len(ends), bool), []
    for back in range(1, 5):
        goes_on = (is_capital if capitals else is_capital | is_content)[tokens.codes[ends - back]]
        ends, word = ends[goes_on], tokens.codes[ends[goes_on] - back]
        key, telling = tokens.keys[word] + key[goes_on], telling[goes_on] | is_telling[word]
        is_whole = telling & is_content[word] & (back > capitals)
        found.append(pd.DataFrame({"passage": tokens.passage[ends], "key": key})[is_whole])
    return pd.concat(found)


def _overlaps(spans: pd.DataFrame, others: pd.DataFrame, words: int) -> np.ndarray:
    depth = np.bincount(others["start"], minlength=words + 1) - np.bincount(others["end"], minlength=words + 1)
    is_within = depth.cumsum() > 0
    return is_within[spans["start"]] | is_within[spans["end"] - 1]


def _is_tail(tokens: Tokens, spans: pd.DataFrame) -> np.ndarray:
    """Whether each span is the end of a longer name in capitals, which many names may share."""
    is_name = np.asarray(tokens.words.str.match(r"\p{Lu}") & ~tokens.lower.isin([*_GENERIC.split(), "the", "i"]))
    follows_name = is_name[tokens.codes[spans["start"] - 1]] & ~tokens.matching(r"[.?]")[spans["start"] - 2]
    return follows_name & is_name[tokens.codes[spans["end"] - 1]]


def _is_handled(tokens: Tokens, spans: pd.DataFrame) -> pd.Series:
    is_verb, before = tokens.matching(r"pass(ed|es|ing)?|passage|against|reauthorize"), spans["start"] - 1
    is_object = is_verb[before] | (is_verb[before - 1] & tokens.matching("the|of")[before])
    ends_there = np.asarray(tokens.lower.isin([*ENGLISH_STOP_WORDS, ".", "today"]))[tokens.codes[spans["end"]]]
    return pd.Series(is_object & ends_there, spans.index)
