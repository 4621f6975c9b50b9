"""The numbers and titles by which posts name bills, and the shorter forms of those titles."""

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from engine.reading.tokens import Tokens, key_of, words_of

_YEAR = r"(?i),? (?:of |for )?(?:(?:the )?fiscal years? |FY ?)?(?:19|20)\d\d\.?$|^the | \([^)]*\)"
_LONGEST_TITLE = 14
_SPELT_OUT = {"HB": "housebill", "HR": "housebill", "SB": "senatebill", "S": "senatebill", "AB": "assemblybill"}
_MAY_PRECEDE = {"the", "house", "senate", "gop", "bipartisan", "pass", "support", "stop", "on", "for", "my", "our"}
_MAY_PRECEDE |= {"democrats", "dems", "republicans", "democratic", "republican", "oppose", "against", "passed"}


def titles(bills: pd.DataFrame, rollcalls: pd.DataFrame) -> pd.DataFrame:
    """Each `bill`, `key` and `by`: number, name, or short (a name without its last word)."""
    written = pd.concat(
        [table.set_index("bill")[column] for table, column in ((bills, "short_title"), (bills, "title"))]
        + [rollcalls.set_index("bill")["description"]]
    )
    voted = pd.Index(rollcalls["bill"].unique())
    numbers = number_keys(bills["bill"].set_axis(bills["bill"])).to_frame("key").assign(by="number")
    keys = pd.concat([numbers, name_keys(written[written.index.notna()], voted)])
    return keys.rename_axis("bill").reset_index().astype("str").drop_duplicates(["bill", "key"])


def number_keys(bills: pd.Series) -> pd.Series:
    """The keys of each bill's number, under the bill's own index."""
    parts = bills.str.extract(r"^(\D+)0*(\d+)$").dropna()
    numbers = pd.concat([bills, parts[0] + parts[1], parts[0].map(_SPELT_OUT).astype("str") + parts[1]])
    numbers = numbers.dropna().str.lower().str.replace(r"\W", "", regex=True)
    # A bare number is not a citation.
    return numbers[numbers.str.match(r"\D")]


def name_keys(written: pd.Series, voted: pd.Index) -> pd.DataFrame:
    """Each `key` and `by` of those titles that are names, under their index. The `voted` also get shorter forms."""
    # A long title is a sentence, though it may end in the name of the act that it amends.
    written = written.dropna()
    written = written[~written.str.match(r"(?i:to|an?) |\w+ing [a-z]")]
    rows = []
    for bill, words in zip(written.index, words_of(written.str.replace(_YEAR, "", regex=True)), strict=True):
        content = [word for word in words if word.lower() not in ENGLISH_STOP_WORDS]
        if not 2 <= len(words) <= _LONGEST_TITLE:
            continue
        if words[-1].lower() not in ("act", "bill"):
            rows += [(bill, key_of(words), "short")] * (len(content) >= 2 and bill in voted)
            continue
        rows += [(bill, key_of(words), "name")]
        if bill in voted and len(content) >= 3:
            rows += [(bill, key_of([*words[:-1], last]), "name") for last in ("act", "bill", "law")]
            rows += [(bill, key_of(words[:-1]), "short")]
    return pd.DataFrame(rows, columns=["bill", "key", "by"]).set_index("bill").astype("str")


def find_titles(tokens: Tokens, known: pd.DataFrame) -> pd.DataFrame:
    """The spans that have one of the `known` keys, and are no part of a longer title or of something else."""
    spans = tokens.find(known["key"]).merge(known.drop_duplicates("key")[["key", "by"]])
    before, first, last = (tokens.codes[at] for at in (spans["start"] - 1, spans["start"], spans["end"] - 1))
    capital, length = np.asarray(tokens.words.str.match(r"\p{Lu}")), spans["end"] - spans["start"]
    # As in "1 hr 30", "the Fed's 2 rules" and "Q and S 5".
    stray = np.asarray(tokens.words.str.fullmatch(r"\d+|[B-HJ-Z]"))[before] | ((length > 1) & ~capital[first])
    opens = np.asarray(tokens.lower.isin([".", "?"]))[tokens.codes[spans["start"] - 2]]
    may_precede = tokens.lower.isin(_MAY_PRECEDE) | tokens.words.str.contains(r"\d") | tokens.words.str.isupper()
    is_tail = (capital & ~may_precede)[before] & ~opens
    is_short = (length == 1) | (capital[first] & capital[last] & ~(is_tail & (length < 3)))
    cases = [spans["by"] == "number", spans["by"] == "short", length == 2, length == 3]
    is_sound = np.select(cases, [~stray, is_short, capital[first] & ~is_tail, ~is_tail], True)
    return outermost(spans[is_sound.astype(bool)])


def outermost(spans: pd.DataFrame) -> pd.DataFrame:
    """Without the spans that lie within another."""
    distinct = spans[["start", "end"]].drop_duplicates().sort_values(["start", "end"], ascending=[True, False])
    return spans.merge(distinct[distinct["end"] > distinct["end"].cummax().shift(fill_value=-1)])
