"""Reduce a legislature's wording to kinds and outcomes, so that no later step parses it."""

import re

import pandas as pd

# The first pattern that matches decides.
_KINDS = (
    ("election", r"elect(ion|ing) of (the |a )?speaker"),
    ("reconsider", r"reconsider"),
    ("procedure", r"appeal|ruling|decision of the chair|point of order|journal|adjourn|quorum|attendance"),
    ("previous_question", r"previous question"),
    ("suspension", r"\bsus?pen(d|sion)"),
    ("override", r"overrid|objections? of the president"),
    ("cloture", r"cloture"),
    ("procedure", r"\btable\b.*\b(motion to|recommit|instruct|refer|discharge|postpone)"),
    ("table_amendment", r"\btable\b.*amendment"),
    ("table", r"\btable\b|postpone indefinitely|(enacting|resolving) clause"),
    ("recommit", r"\b(re)?commit\b|\brefer\b"),
    ("instruct", r"inst?ruct"),
    ("proceed", r"motion to proceed$|consideration|\bconsider\b|discharge"),
    ("conference", r"conference report"),
    ("procedure", r"conference|conferees|\brise\b|disagree|insist|germane"),
    ("concur", r"concur(ring|rence)?\b|recede|\bsenate (amendment|amdt|adt)"),
    ("amendment", r"amendment|substitute|\bamend\b"),
    ("nomination", r"nomination|confirm"),
    ("treaty", r"ratification"),
    ("conviction", r"guilty"),
    ("passage", r"\bpass|resolution|third reading|3rd reading|final|adopt|\barticle [ivx]+\b"),
    ("motion", r"^on the motion$"),
    (
        "procedure",
        r"\b(sit|exhibit|recess(es)?|secret|convening|meeting|debate|words|postpone|objection|in order)\b"
        r"|retaining|portion|\b(sec\.|title) ",
    ),
)
_FAILED = r"(?i)\b(fail|reject|defeat|lost\b|not |negative)|veto sustained"
_PASSED = r"(?i)\b(pass|agreed|confirm|adopt|carried|approved|overridden|sustained|guilty|well taken|germane)"


def kind_of(question: str) -> str:
    wording = " ".join(question.lower().split())
    return next((kind for kind, pattern in _KINDS if re.search(pattern, wording)), "other")


def outcome_of(result: str) -> bool | None:
    """Whether the question carried, where the wording says."""
    if re.search(_FAILED, result):
        return False
    return True if re.search(_PASSED, result) else None


def complete(rollcalls: pd.DataFrame) -> pd.DataFrame:
    """Fill in the `kind`, `passed` and `subject` that checked roll calls leave blank."""
    kinds = {question: kind_of(question) for question in rollcalls["question"].dropna().unique()}
    outcomes = {result: outcome_of(result) for result in rollcalls["result"].dropna().unique()}
    kind = rollcalls["kind"].fillna(rollcalls["question"].map(kinds).astype("str").fillna("other"))
    subject = kind.where(kind.isin(["nomination", "treaty"]), "bill").where(rollcalls["bill"].notna())
    return rollcalls.assign(
        kind=kind,
        passed=rollcalls["passed"].fillna(rollcalls["result"].map(outcomes).astype("boolean")),
        subject=rollcalls["subject"].fillna(subject),
    )
