"""A member's own words, in passages about as long as a tweet."""

import re
from collections.abc import Iterator

import pandas as pd

_LONGEST = 360
_QUOTATION = re.compile(r'(?:“|(?<![\w.,!?])")([^“”"\n]*)(?:[”"]|$)', re.MULTILINE)
_SAYS = r"\b(?:said|says|stated?|added|adds|continued|concluded|wrote|writes|told|tells|noted|remarked|explained)\b"
#: Words that are put in another's mouth without quotation marks.
_SCRIPTED = r"(?m)(^\.?|[.!?] )(?:Also )?(?:@\w+|(?:\w+ )?(?:Democrats|Dems|Republicans|GOP)|President \w+):.*"
#: A full stop that ends no sentence.
ABBREVIATION = r"\b([A-Za-z]|Reps?|Sens?|Res|RES|Con|Gov|Govt|govt|Pres|Sec|Dept|Dr|Mrs?|Ms|St|Jr|vs|HR|HJ|SJ|SB|HB)\."
_SENTENCE_END = re.compile(rf"{ABBREVIATION}|(?P<end>[.!?]+[”\"]?\s+|\n\s*)")


def surname(name: str) -> str:
    words = [
        word for word in re.findall(r"[^\W\d][\w'-]*", name.split(",")[0]) if word not in ("Jr", "Sr", "II", "III")
    ]
    return words[-1] if words else name


def passages(posts: pd.DataFrame) -> pd.DataFrame:
    """Each `post` (an index of `posts`) and the `text` of a passage. Posts have `text` and their author's `surname`."""
    texts = posts["text"].str.replace(_SCRIPTED, r"\1", regex=True)
    quoting = texts.str.contains('["“]')
    texts[quoting] = list(map(without_quotations, texts[quoting], posts["surname"][quoting], strict=True))
    is_long = texts.str.len() > _LONGEST
    pieces = texts[is_long].astype(object).map(lambda text: list(_split(text))).explode().dropna().astype("str")
    return pd.concat([texts[~is_long], pieces]).sort_index(kind="stable").rename_axis("post").reset_index(name="text")


def without_quotations(text: str, author: str) -> str:
    """A quotation stays if it is a title, a few words, or given to the author, as in a press release."""
    quotations = [found for found in _QUOTATION.finditer(text) if _is_speech(found[1])]
    edges = [0, *(edge for found in quotations for edge in found.span()), len(text)]
    between = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    kept, is_own = [between[0]], False
    for found, before, after in zip(quotations, between, between[1:], strict=False):
        credit = _attribution(before, found[1], after)
        if credit and not re.search(rf"(?i)\b(he|she) {_SAYS}", credit):
            is_own = _names(credit, author)
        kept += [found[1] if is_own else "[…].", after]
    return "".join(kept)


def _names(credit: str, author: str) -> bool:
    """Whether the author is the speaker, and not someone whom the speaker met or thanked."""
    name = rf"(?<!\w)(?:{re.escape(author)}|I)(?![\w'\u2019])"
    after, before = rf"{_SAYS}[^,;]*{name}", rf"{name}(?!.*{_SAYS} [A-Z])"
    return bool(re.search(f"{after}|{before}", credit.split(", who")[0]))


def _is_speech(quoted: str) -> bool:
    return len(quoted.split()) > 3 and bool(
        re.search(r"(?<!\S)(?!(?:of|the|and|for|to|in|on|an?|from)\b)[a-z]", quoted)
    )


def _attribution(before: str, quoted: str, after: str) -> str:
    """The words that say who spoke. There are none where the last speaker goes on."""
    following, leading = next(_sentences(after), ""), ["", *_sentences(before.rstrip())][-1]
    runs_on = quoted.rstrip().endswith(",") or not following.rstrip().endswith((",", ":"))
    if re.match(r"\s*[-\u2013\u2014]", following) or (runs_on and re.search(_SAYS, following)):
        return following
    return "" if leading.endswith((".", "!", "?")) and "statement" not in leading else leading


def _sentences(text: str) -> Iterator[str]:
    start = 0
    for found in _SENTENCE_END.finditer(text):
        if found["end"]:
            yield text[start : found.end()]
            start = found.end()
    if start < len(text):
        yield text[start:]


def _split(text: str) -> Iterator[str]:
    passage = ""
    for sentence in _sentences(text):
        if passage.strip() and (len(passage + sentence) > _LONGEST or passage.endswith("\n")):
            yield passage.strip()
            passage = ""
        passage += sentence
    yield passage.strip()
