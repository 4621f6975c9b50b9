"""A passage's stance on a bill, from wording that is attached to the bill's mention."""

import re
from typing import NamedTuple

from engine.reading import wording
from engine.reading.wording import BAD, BILL, GLAD, GOOD, HARMS, HEDGE, NOT, PARTIAL

#: How plainly a stance is put: in so many words, or by a judgement of the bill or of what it pays for.
STATED, JUDGED = 1.0, 0.8
_HEDGED = 0.6


class Stance(NamedTuple):
    #: From -1, against, to 1, for. It is 0 where the passage does not say, or says both.
    value: float = 0.0
    #: The words that gave it.
    cue: str = ""
    #: Whether it welcomes what the bill brings, which praises a bill once the bill has passed.
    welcomes: bool = False


def _compiled(rules: tuple[tuple[str, int], ...], plainness: float) -> list[tuple[re.Pattern[str], float]]:
    return [(re.compile(pattern), sign * plainness) for pattern, sign in rules]


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


_STATED, _BARE = _compiled(wording.STATED, STATED), _compiled(wording.BARE, STATED)
_SLOGANS, _JUDGED = _compiled(wording.SLOGANS, JUDGED), _compiled(wording.JUDGED, JUDGED)
_WHOLE, _REPORTED = re.compile(wording.WHOLE), re.compile(wording.REPORTED)
_GLAD, _HEDGE, _PARTIAL, _NOT = map(_words, (GLAD, HEDGE, PARTIAL, NOT))
_SOURCE, _WELCOME, _THANKS = map(_words, (wording.SOURCE, wording.WELCOME, wording.THANKS))
_BLAME = _words(rf"{BAD}|{HARMS}|oppos\w+|against|fail\w*|problems?|but|however|vot\w+ no|when it")
_PRAISE = _words(rf"{GLAD}|{GOOD}|(?<!not )(?<!n't )support\w*|vot\w+ (?:yes|for)")
_THIS_BILL = re.compile(rf"\b(?:this|the|that)(?: [^\s.?§]+){{0,2}}? (?!law){BILL}(?= [^§])")
_REPEATED = re.compile(r"§(?: (?:the|or|aka|§))* §")
_INDEFINITE = re.compile(r"\b(?:an?|any|every|another|real|better) (?:(?!on |of |for )\S+ ){0,3}[§¶]$")
_OWNED = re.compile(r"(?:'s|\b(?:gop|republicans?|democrats?|democratic|house|senate|my|our|their)) (?:\S+ )?§")


def stance(text: str, *, is_topic: bool = False, is_programme: bool = False) -> Stance:
    """`text` is as `wording` describes. What is said of a topic is seldom said of the bill, so it takes plain words."""
    text = _REPEATED.sub("§", text)
    is_alone, is_topic = "¤" not in text, is_topic and not re.search(rf"§ {BILL}\b", text)
    marked = _THIS_BILL.sub("¶", text) if is_alone else text
    is_whole = not is_topic or _WHOLE.search(text)
    found = [
        _read(match, value)
        for pattern, value in _STATED + _BARE * is_alone + (_SLOGANS if is_topic else _JUDGED)
        for match in pattern.finditer(marked)
        if is_whole or value == JUDGED or match.groupdict().get("target") != "§"
    ]
    if is_alone and not is_topic and not _NOT.search(text) and not _BLAME.search(text):
        found = [*_welcomes(text, is_programme), *found]
    best = max(found, key=lambda reading: abs(reading.value), default=Stance())
    if not best.value or any(reading.value == -best.value for reading in found):
        return Stance()
    return best._replace(cue=best.cue.strip(" .?").replace("¶", "the bill"))


def is_mixed(text: str, reading: Stance) -> bool:
    """Whether the rest of the passage has words of the other tone, as sarcasm and a change of mind both do."""
    if "¤" in text and abs(reading.value) == STATED:
        return False
    return bool(
        (_BLAME if reading.value > 0 else _PRAISE).search(text.replace(reading.cue, ".") if reading.cue else "")
    )


def tells_of_a_vote_cast(reading: Stance) -> bool:
    return bool(re.search(r"\b(?:voted|was \w+ to vote)\b", reading.cue))


def may_mean_another_text(text: str, *, is_nickname: bool) -> bool:
    """Whether it tells of an amendment or a rival version. Each side may have a bill that goes by one nickname."""
    return bool(_PARTIAL.search(text) or (is_nickname and _OWNED.search(text)))


def _welcomes(text: str, is_programme: bool) -> list[Stance]:
    found = list(_THANKS.finditer(text))
    if is_programme or _SOURCE.search(text):
        # Gladness carries over a full stop, and so does anything said of a programme.
        own = text if is_programme else " ".join(re.findall(r"[^.?]*§[^.?]*", text))
        found += [*_WELCOME.finditer(own), *(each for each in _WELCOME.finditer(text) if _GLAD.fullmatch(each[0]))]
    return [Stance(JUDGED, each[0], welcomes=True) for each in found]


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
    is_vague = (_INDEFINITE.search(match[0]) and not is_vote) or (sentence.endswith("?") and abs(value) < STATED)
    if is_vague or _REPORTED.search(text, start, max(start, match.start())):
        return Stance()
    # Praise is often a concession before a "but". Blame seldom is.
    is_hedged = _HEDGE.search(text if value > 0 else sentence) and not is_vote
    return Stance(value * (_HEDGED if is_hedged else 1), match[0])
