"""The controls of a draft bill and of a what-if. Their choices live in the URL."""

from collections.abc import Iterable

import streamlit as st

from dashboard import widgets
from engine.analysis.what_if import QUESTIONS, WhatIf
from engine.session import Session
from engine.studies.forecasts import Forecast

_PINS = ("yea", "nay", "absent")
#: They belong to one question, and leave the URL with it.
PARAMS = ("title", "summary", "question", "sponsor", "offerer", "add", "drop", "as_new", "required", "who", *_PINS)
_MAJORITIES = {
    "1/2": "A simple majority",
    "1/2 of members": "A majority of all members",
    "3/5": "Three fifths",
    "2/3": "Two thirds",
    "3/4": "Three quarters",
}


def controls(session: Session, chamber: str, base: Forecast | None) -> tuple[WhatIf, str | None]:
    """What the user supposes, and the majority that they require. `base` is None for a draft."""
    members = session.directory.members
    everyone, here = widgets.member_names(members), widgets.member_names(members[members["chamber"] == chamber])
    unchanged = "As it is" if base else "None"
    title = widgets.text("Title", "title", st.text_input, max_chars=600, placeholder=_hint(base))
    summary = widgets.text("Summary", "summary", st.text_area, max_chars=3000, height=80)
    as_new = base is not None and widgets.flag("Set aside the bill's sponsors and earlier votes", "as_new")

    columns = st.columns(4)
    with columns[0]:
        kinds = {kind: kind.replace("_", " ").capitalize() for kind in QUESTIONS}
        question = widgets.choice(
            "Question", "question", kinds, index=None, placeholder=kinds[base.question["kind"] if base else "passage"]
        )
    with columns[1]:
        unnamed = unchanged if base and not as_new else "A typical member"
        sponsor = widgets.choice("Sponsor", "sponsor", everyone, index=None, placeholder=unnamed)
    with columns[2]:
        amends = "amendment" in (question or (base.question["kind"] if base else ""))
        offerer = widgets.choice(
            "Amendment offered by", "offerer", here, index=None, placeholder=unchanged, disabled=not amends
        )
    with columns[3]:
        usual = str(base.odds.majority).capitalize() if base else "The usual"
        required = widgets.choice("Majority needed", "required", _MAJORITIES, index=None, placeholder=usual)

    signed = [] if base is None or as_new else [each for each in base.question["cosponsors"] if each in everyone]
    adding, dropping = st.columns(2) if signed else (st.container(), st.container())
    with adding:
        added = widgets.choices("Add cosponsors" if signed else "Cosponsors", "add", _without(everyone, signed))
    with dropping:
        dropped = (
            widgets.choices("Remove cosponsors", "drop", {each: everyone[each] for each in signed}) if signed else []
        )
    pins: dict[str, str] = {}
    for column, vote in zip(st.columns(3), _PINS, strict=True):
        with column:
            pins |= dict.fromkeys(widgets.choices(f"Pin as {vote}", vote, _without(here, pins)), vote)
    if any(param in st.query_params for param in PARAMS if param != "who"):
        st.button("Clear these", icon=":material/undo:", on_click=widgets.set_params, args=[dict.fromkeys(PARAMS)])
    changes = WhatIf.typed(
        session.directory,
        title=title,
        summary=summary,
        question=question,
        sponsor=sponsor,
        cosponsors={*signed, *added} - {*dropped} if added or dropped else None,
        offerer=offerer if amends else None,
        as_new=as_new,
        pins=pins,
    )
    return changes, required


def _without(names: dict[str, str], taken: Iterable[str]) -> dict[str, str]:
    gone = set(taken)
    return {member: name for member, name in names.items() if member not in gone}


def _hint(base: Forecast | None) -> str:
    return "Type here to replace the text that the model read" if base else "A bill to raise the minimum wage"
