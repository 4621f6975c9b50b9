"""A passage's stance on a bill, from wording that is attached to the bill's mention."""

import re
from typing import NamedTuple

from engine.reading import wording
from engine.reading.wording import BAD, BILL, GLAD, HARMS, HEDGE, MONEY, NOT, PARTIAL

#: How plainly a stance is put: in so many words, or by a judgement of the bill or of what it pays for.
STATED, JUDGED = 1.0, 0.8
_HEDGED = 0.6


class Stance(NamedTuple):
    #: From -1, against, to 1, for. It is 0 where the passage does not say, or says both.
    value: float = 0.0
    #: The words that gave it.
    cue: str = ""
    #: Whether it only welcomes money, which praises a bill once the bill has passed.
    welcomes: bool = False


_STATED, _BARE, _SLOGANS, _JUDGED = (
    [(re.compile(pattern), sign * plainness) for pattern, sign in rules]
    for rules, plainness in (
        (wording.STATED, STATED),
        (wording.BARE, STATED),
        (wording.SLOGANS, JUDGED),
        (wording.JUDGED, JUDGED),
    )
)
_THIS_BILL = re.compile(rf"\b(?:this|the|that)(?: [^\s.?§]+){{0,2}}? {BILL}(?= [^§])")
_WHOLE = re.compile(wording.WHOLE)
_REPEATED = re.compile(r"§(?: (?:the|or|aka|§))* §")
_INDEFINITE = re.compile(r"\b(?:an?|any|another|real|better) (?:(?!on |of |for )\S+ ){0,3}[§¶]$")
_GLAD, _MONEY, _HEDGE, _PARTIAL, _NOT = (
    re.compile(rf"(?<!\S){words}(?!\S)") for words in (GLAD, MONEY, HEDGE, PARTIAL, NOT)
)
_BLAME = re.compile(rf"\b(?:{BAD}|{HARMS}|{NOT}|{HEDGE}|oppos\w+|against|fail\w*|only|cuts?)\b")
_OWNED = re.compile(r"(?:'s|\b(?:gop|republicans?|democrats?|democratic|house|senate|my|our|their|his|her)) (?:\S+ )?§")


def stance(text: str, *, is_topic: bool = False, is_programme: bool = False) -> Stance:
    """`text` is as `wording` describes. What is said of a topic is seldom said of the bill, so it takes plain words."""
    text = _REPEATED.sub("§", text)
    is_alone, is_topic = "¤" not in text, is_topic and not re.search(rf"§ {BILL}\b", text)
    marked = _THIS_BILL.sub("¶", text) if is_alone else text
    rules = _STATED + _BARE * is_alone + (_SLOGANS if is_topic else _JUDGED)
    is_whole = not is_topic or _WHOLE.search(text)
    found = [
        _read(match, value)
        for pattern, value in rules
        for match in pattern.finditer(marked)
        if is_whole or value == JUDGED or match.groupdict().get("target") != "§"
    ]
    if is_alone and not is_topic and (is_programme or _MONEY.search(text)) and not _BLAME.search(text):
        found += [Stance(JUDGED, glad[0], welcomes=True) for glad in _GLAD.finditer(text)]
    best = max(found, key=lambda reading: abs(reading.value), default=Stance())
    if not best.value or any(reading.value == -best.value for reading in found):
        return Stance()
    return best._replace(cue=best.cue.strip(" .?").replace("¶", "the bill"))


def may_mean_another_text(text: str, *, is_nickname: bool) -> bool:
    """Whether it tells of an amendment or a rival version. Each side may have a bill that goes by one nickname."""
    return bool(_PARTIAL.search(text) or (is_nickname and _OWNED.search(text)))


def _read(match: re.Match[str], value: float) -> Stance:
    text, groups = match.string, match.groupdict()
    # With another bill in the passage, "it" could be either.
    if "¤" in text and not groups.get("target"):
        return Stance()
    if _NOT.search(groups.get("lead") or ""):
        value = -value
    start = max(text.rfind(stop, 0, match.start() + 1) for stop in ".?") + 1
    sentence = re.split(r"(?<=[.?])", text[start:])[0]
    is_vote = re.search(r"\bvot(?:ed|ing)\b", match[0])
    # "I support a farm bill" is about no bill in particular, and a question states nothing.
    if (_INDEFINITE.search(match[0]) and not is_vote) or (sentence.endswith("?") and abs(value) < STATED):
        return Stance()
    # Praise is often a concession before a "but". Blame seldom is.
    is_hedged = _HEDGE.search(text if value > 0 else sentence) and not is_vote
    return Stance(value * (_HEDGED if is_hedged else 1), match[0])
