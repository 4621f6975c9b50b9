"""Roll call: how a chamber is expected to vote on a question, and how it did."""

import pandas as pd
import streamlit as st

from dashboard import forecast, hindsight, outcome, scope, training, what_if, widgets
from dashboard.widgets import plain
from engine.analysis import rollcall
from engine.analysis.what_if import WhatIf
from engine.exhibits.rollcall import RollCall
from engine.figures.style import MODEL_NAMES
from engine.models import FORECAST
from engine.store.runs import folds_of

LISTED = 200
OF_A_BILL = ("chamber", "roll", *what_if.PARAMS)

session = scope.session()
run, directory = session.run, session.directory
if clicked := widgets.last_click():
    widgets.open_member(*clicked)

views = {"voted": "Voted on"} if session.voted_bills else {}
views |= {"unvoted": "Not yet voted on"} if len(session.forecasts.unvoted) else {}
if measure := st.query_params.get("bill"):
    measure = directory.measure(measure)
    widgets.set_params({"view": None if directory.bills.loc[measure, "rollcalls"] else "unvoted"})
controls = st.container(horizontal=True, vertical_alignment="bottom")
with controls:
    view = widgets.switch("Bills", "view", views | {"draft": "Your own draft"}, resets=("bill", "find", *OF_A_BILL))
    model = FORECAST
    if view == "voted":
        names = {name: MODEL_NAMES[name] for name in (FORECAST, "joint", "vote", "triplet")}
        model = widgets.switch("Model", "model", names)
    elif view == "draft":
        largest = directory.members["chamber"].value_counts().index
        chamber = widgets.switch("Chamber", "chamber", {name: name for name in largest})
if not training.ready(run, *[FORECAST] if model == FORECAST else ["folds", folds_of(model)]):
    st.stop()

if view == "draft":
    st.title("How would your bill do?", anchor=False)
    if drafted := forecast.of_draft(session, chamber):
        forecast.members(drafted)
    st.stop()

with st.container(horizontal=True, vertical_alignment="bottom"):
    bills = session.voted_bills
    if view == "unvoted":
        query = widgets.search_box("Find a bill", "find", "A number, or words of its title")
        found = session.search.bills(query).query("rollcalls == 0") if query else session.forecasts.unvoted
        bills = found["label"].head(LISTED).to_dict()
        measure = measure if measure in bills or not (query and bills) else None
    if not (measure or bills):
        st.info("No bill that has yet to be voted on has those words.")
        st.stop()
    if not measure and view == "voted" and len(session.featured):
        measure = session.featured["measure"].iloc[0]
        widgets.set_params({"chamber": session.featured["chamber"].iloc[0]})
    measure = measure or next(iter(bills))
    bill = directory.bills.loc[measure]
    widgets.set_params({"bill": measure})
    widgets.choice("Bill", "bill", bills | {measure: bill["label"]}, resets=OF_A_BILL)

    first = st.query_params.get("chamber") or (
        None if bill["rollcalls"] else session.forecasts.first_chamber(measure, WhatIf())
    )
    questions = rollcall.questions_on(directory, measure, first, unheld=model == FORECAST)
    labels = questions["option"].to_dict()
    chosen = questions.loc[
        widgets.choice("Roll call", "roll", labels, default=questions["is_first"].idxmax(), resets=what_if.PARAMS)
    ]
chamber, vote = chosen["chamber"], chosen if pd.notna(chosen["roll"]) else None

st.title(plain(bill["label"]), anchor=False)
if pd.notna(bill["title"]) and bill["title"] not in bill["label"]:
    st.caption(plain(bill["title"]))
if vote is not None:
    st.caption(outcome.facts(vote))
outcome.in_committee(session, measure)
if model != FORECAST:
    hindsight.draw(session, chosen, model)
    st.stop()

shown = forecast.of_bill(session, measure, chamber, vote)
if len(rollcall.counted(shown.members)):
    exhibits = RollCall(session, chosen, shown.members.assign(p_forecast=shown.members["p_yea"]), FORECAST)
    st.markdown(outcome.finding(exhibits), anchors=False)
    outcome.seats(exhibits)
    outcome.surprises(exhibits, scored=run.has("folds") and shown.changes == WhatIf())
forecast.members(shown)
