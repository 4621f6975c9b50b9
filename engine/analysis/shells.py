"""Bills that look like shells: a chamber may strike all of a bill's text, and the bill keeps its title and sponsors."""

import re

import pandas as pd

_CEREMONIAL = re.compile(
    r"(?i)\bto (re)?(designate|name)\b.*\b(building|courthouse|facility|post office|clinic|center)\b"
)
_CONTESTED = ("cloture", "motion", "concur", "conference", "table", "amendment", "table_amendment")
_FORMAL = {"act", "bill", "resolution", "purposes", "amend", "provide", "united", "states", "america", "american"}
_FORMAL |= {"the", "and", "for", "from", "with", "other", "our", "all", "every", "further"}


def shell_warning(bill: pd.Series, rollcalls: pd.DataFrame, question: pd.Series) -> str | None:
    """Why the text that a model read of a question may not be what was voted on.

    `bill` and its `rollcalls` are the directory's. This is for the reader, so it may use names that were given later.
    """
    if pd.isna(bill["title"]) or question["kind"] not in (*_CONTESTED, "passage"):
        return None
    so_far = rollcalls[rollcalls["date"] <= question["date"]]
    is_fought = question["kind"] in _CONTESTED or so_far["kind"].isin(_CONTESTED).any()
    is_fought &= bool(so_far["kind"].isin(["cloture", "motion", "concur"]).any())
    if is_fought and _CEREMONIAL.search(bill["title"]):
        return "Its title only names a building, and such bills are not fought over like this."
    known_as = _stems(bill["short_title"]) if pd.notna(bill["short_title"]) else set()
    shared = known_as & _stems(bill["title"])
    if is_fought and len(known_as) >= 2 and not shared and rollcalls["kind"].isin(["concur", "conference"]).any():
        return f"It came to be called “{bill['short_title']}”, which has nothing in common with its title."
    return None


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[^\W\d_]{3,}", text.lower()) if word not in _FORMAL}
