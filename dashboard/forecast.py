"""A forecast on the Roll call page."""

import pandas as pd
import streamlit as st

from dashboard import show, what_if, widgets
from dashboard.widgets import plain
from engine.analysis.odds import percent
from engine.analysis.what_if import WhatIf
from engine.exhibits.forecast import Outlooks
from engine.session import Session
from engine.studies.forecasts import Forecast

_SLOW = "Loading the model"


def of_bill(session: Session, measure: str, chamber: str, vote: pd.Series | None) -> Forecast:
    """Draw the finding, the what-if and the odds."""
    with st.spinner(_SLOW):
        base = session.forecasts.one(measure, chamber, vote, WhatIf())
    top = st.container()
    with st.expander("What if…", expanded=any(param in st.query_params for param in what_if.PARAMS if param != "who")):
        changes, required = what_if.controls(session, chamber, base)
    with top:
        forecast = base
        if changes != WhatIf() or required:
            with st.spinner(_SLOW):
                forecast = session.forecasts.one(measure, chamber, vote, changes, required)
        _finding(forecast, None if forecast is base else base)
    _odds(forecast)
    return forecast


def of_draft(session: Session, chamber: str) -> Forecast | None:
    top = st.container()
    with st.container(border=True):
        changes, required = what_if.controls(session, chamber, None)
    if not changes.text:
        top.info("Type a title, and the forecast appears. A sponsor tells the model more than any words do.")
        # While they type.
        session.forecasts.live()
        return None
    with top:
        with st.spinner(_SLOW):
            forecast = session.forecasts.one(None, chamber, None, changes, required)
        _finding(forecast, None)
    _odds(forecast)
    return forecast


def members(forecast: Forecast) -> None:
    """Who decides it, why each member is forecast as they are, and what the model read."""
    _deciders(forecast)
    show.table(Outlooks(forecast).members(), "Every member", caption=False)
    if newcomers := int(forecast.members["newcomer"].sum()):
        st.caption(
            f"{widgets.counted(newcomers, 'newcomer')} had cast no vote in this session or the last, "
            "so their forecasts rest on their party, and on what they have signed and posted."
        )
    widgets.csv_button(
        "Download CSV", forecast.table, forecast.measure or "draft", forecast.question["chamber"], "forecast"
    )
    with st.expander("The text that the model read"):
        st.markdown(plain(forecast.text) or "There is none.")
        st.caption("To replace it, type another title or summary under “What if…”." * (forecast.measure is not None))
    with st.expander("How this forecast was made"):
        st.markdown(
            _METHOD.format(
                day=widgets.day(pd.Timestamp(forecast.question["fitted"])), learned=forecast.question["learned"]
            )
        )


@st.fragment
def _deciders(forecast: Forecast) -> None:
    exhibits, deciders = Outlooks(forecast), forecast.deciders()
    left, right = st.columns([2, 3], gap="large")
    with left, st.container(gap="xsmall"):
        st.subheader("Most likely to decide it", anchor=False)
        for member in deciders.itertuples():
            widgets.member_link(member, f"{percent(member.p_yea)} yea{', newcomer' * member.newcomer}")
        st.caption(f"Lined up from the firmest yea, these stand nearest to vote number {forecast.odds.needed}.")
    with right:
        st.subheader("Why, for one member", anchor=False)
        first = (deciders if len(deciders) else forecast.members)["member_id"].iloc[len(deciders) // 2]
        names = widgets.member_names(forecast.seats)
        who = widgets.choice("Member", "who", names, default=first, label_visibility="collapsed")
        show.figure(exhibits.reasons(who), caption=False)
    if len((similar := exhibits.similar(who)).data):
        show.table(similar, f"{names[who]} on the most similar past bills", caption=False)


def _finding(forecast: Forecast, base: Forecast | None) -> None:
    majority, asked = forecast.odds.majority, forecast.question
    moved = f" Without your changes, {percent(base.chance)}." if base else ""
    st.markdown(f"#### {'What if' if base else 'Forecast'}: {plain(forecast.finding())}.{moved}", anchors=False)
    facts = [
        f"From what was public before {widgets.day(asked['date'])}",
        f"It needs {majority}{' (**assumed**)' * majority.assumed}",
    ]
    if pd.notna(asked["offerer"]) and asked["offerer"] in set(forecast.seats["member_id"]):
        facts.append(f"Offered by {plain(forecast.session.directory.member(asked['offerer'])['label'])}")
    if forecast.vote is None:
        facts.append(f"If the {plain(asked['chamber'])} votes on {asked['kind'].replace('_', ' ')}")
    st.caption(" · ".join(facts))
    if pd.isna(asked["roll"]):
        st.caption(
            "The model learned from bills that leaders chose to bring up, so it flatters one that they would not."
        )
    if forecast.shell:
        advice = "Its text may have been replaced. To forecast the real one, type it under “What if…”."
        st.warning(f"This looks like a shell bill. {plain(forecast.shell)} {advice}", icon=":material/warning:")
    if forecast.cautions:
        st.info(plain(" ".join(forecast.cautions)))


def _odds(forecast: Forecast) -> None:
    exhibits, (left, right) = Outlooks(forecast), st.columns(2, gap="large")
    with left:
        show.figure(exhibits.whip_count(), "Whip count", caption=False)
    with right:
        show.figure(exhibits.tally(), "How many yeas", caption=False)


_METHOD = """
The forecast uses only what was public by the end of the day before, with the question put and who offers it. It was
last fitted on {day}, to {learned:,} earlier roll calls, and its inputs move daily: the bill's text and sponsors, who
holds the chamber, earlier votes on the bill and on its rule, each member's record, and members' posts about the bill.

It first forecasts what share of each party votes yea, and then which members break from it. The tally is drawn from
those shares and from absences, so it is far less sure than a sum of members' chances would be. A **pin** fixes one
member's vote, and leaves the others' chances as they were. An **assumed** majority is the usual one, where the data
does not say which was agreed.

**Reasons** say which inputs moved the model, and nothing of a member's motives.
"""
