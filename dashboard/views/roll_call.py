"""Roll call: how each member was expected to vote on a bill, and how they did."""

import pandas as pd
import streamlit as st

from dashboard import scope, show, training, widgets
from dashboard.widgets import plain
from engine.analysis import rollcall
from engine.exhibits.rollcall import RollCall
from engine.figures.style import MODEL_NAMES
from engine.store.runs import folds_of

SURPRISES = 8

session = scope.session()
run, directory = session.run, session.directory
if not training.ready(run, "folds"):
    st.stop()

if clicked := widgets.last_click():
    widgets.open_member(*clicked)
if "bill" not in st.query_params:
    first = session.featured.iloc[0]
    widgets.set_params({"bill": first["measure"], "chamber": first["chamber"]})
measure = directory.measure(st.query_params["bill"])
bill = directory.bills.loc[measure]
widgets.set_params({"bill": measure})

controls = st.container(horizontal=True, vertical_alignment="bottom")
with controls:
    widgets.choice("Bill", "bill", session.voted_bills | {measure: bill["label"]}, resets=["chamber"])
st.title(plain(bill["label"]), anchor=False)
if pd.notna(bill["title"]) and bill["title"] not in bill["label"]:
    st.caption(plain(bill["title"]))

deciding = rollcall.choose_rollcalls(directory, measure).set_index("chamber", drop=False)
with controls:
    chamber = widgets.switch("Chamber", "chamber", {name: name for name in deciding.index[::-1]})
    model = widgets.switch("Model", "model", widgets.NETWORK_NAMES | {"triplet": MODEL_NAMES["triplet"]})
if not training.ready(run, folds_of(model)):
    st.stop()
vote = deciding.loc[chamber]
ballots = session.ballots(chamber, vote["roll"], model)
if rollcall.counted(ballots).empty:
    st.info("The dataset has no yeas or nays for this roll call.")
    st.stop()
predicted, actual = rollcall.predicted_tally(ballots, model), rollcall.actual_tally(ballots)
missed, exhibits = rollcall.surprises(ballots, model), RollCall(session, vote, ballots, model)
cast, close = len(rollcall.cast(ballots)), rollcall.close_calls(ballots, model)
doubt = f" with {close} close call{'s' * (close > 1)}" if close else ""

st.markdown(
    f"#### The model predicted **{predicted}**{doubt}, and the {plain(chamber)} voted **{actual}**. "
    f"It got {cast - len(missed)} of {cast} members right.",
    anchors=False,
)
cited = f"[{plain(vote['label'])}]({vote['url']})" if pd.notna(vote["url"]) else plain(vote["label"])
facts = [
    cited,
    widgets.day(vote["date"]),
    *(plain(vote[name]) for name in ("question", "result") if pd.notna(vote[name])),
]
st.caption(" · ".join(facts) + " · Predicted in hindsight, by a model that saw no vote on this bill")
if caveat := rollcall.caveat(vote["kind"], vote["standing"]):
    st.info(caveat, icon=":material/info:")

for column, name, tally in zip(st.columns(2), ("Predicted", "Actual"), (predicted, actual), strict=True):
    with column:
        st.subheader(f"{name}: {tally}", anchor=False, text_alignment="center")
        show.figure(exhibits.seats(actual=name == "Actual"), caption=False)

if model == "triplet":
    show.figure(exhibits.space(), "The bill among the members")

left, right = st.columns(2, gap="large")
with left:
    st.subheader("Biggest surprises", anchor=False)
    if missed.empty:
        st.markdown("None. Every member voted as predicted.")
    with st.container(gap="xsmall"):
        for member in missed.head(SURPRISES).itertuples():
            widgets.member_link(member, f"voted {member.vote}, given {widgets.chance(member.chance)}")
    if len(missed) > SURPRISES:
        st.caption(f"The table below has the other {len(missed) - SURPRISES}.")
    if len(missed):
        st.caption("A surprise is the model's miss. A member may have had reasons of procedure that it cannot see.")
    if run.has("gaps") and len(session.gaps.said(measure)):
        st.subheader("Words and votes", anchor=False)
        with st.container(gap="xsmall"):
            widgets.case_links(session.gaps.cases(bill=measure, chamber=chamber).head(SURPRISES), about="member")
            widgets.page_link(
                widgets.GAPS,
                "What members said, against how they voted",
                ":material/compare_arrows:",
                view="bill",
                bill=measure,
            )
    if len(sponsors := session.sponsors(measure)):
        st.subheader("Sponsored by", anchor=False)
        cosponsors = int((sponsors["role"] == "cosponsor").sum())
        for member in sponsors[sponsors["role"] == "sponsor"].head(5).itertuples():
            widgets.member_link(member, f"with {cosponsors} cosponsor{'s' * (cosponsors != 1)}")
with right:
    show.table(exhibits.accuracy(), "Accuracy beside plain baselines")
    if not session.is_thin:
        sides = {"view": "bill", "bill": measure, "chamber": chamber}
        widgets.page_link(widgets.HASHTAGS, "The hashtags of its supporters and opponents", ":material/tag:", **sides)

left, right = st.columns(2, gap="large")
with left:
    show.figure(exhibits.chances(), "Each member's chance of a yea", caption=False)
with right:
    show.figure(exhibits.models(), "What words change", caption=False)
if session.is_thin:
    st.caption(f"{widgets.few_statements(session)}, so the two models differ by little but who follows whom.")

show.table(exhibits.members(), "Every member", caption=False)
widgets.csv_button(
    "Download CSV", lambda: session.predict(measure, chamber=chamber, model=model), measure, chamber, model
)

with st.expander("How this prediction was made"):
    st.markdown(
        """
The session's bills are dealt into five folds. This bill's fold is predicted by a model fitted to the other four, so
no vote on this bill, in either chamber, was used to train it, to stop it, or to set the baselines.

The model read the bill's title, the roll call's description, any summary dated before the vote, and who had signed
the bill by then. It was not told the question put. **Votes and words** (`joint`) also learns from members' hashtags
and words, and from who follows whom. **Votes only** (`vote`) is the same network without them. Each is the network of
Mou et al. (2021), blended with how the chamber divided on training bills that have similar sponsors and text.

**Triplet** is the model of Yang et al. (2020). It places the bill among the members by its text and, beyond the paper,
its sponsors. It ranks members by their distance from the bill, and gives yeas to as many as it expects the bill to get.

This is hindsight and not a forecast: the model knows the session's other bills and statements, later ones included.
The predicted tally gives each member who voted their likelier vote, and a **close call** is a chance between a third
and two thirds. Members move together, so when the tally misses it can miss by a whole party.

**Sponsor's party** predicts from whether the member's party sponsored or cosponsored the bill. A **deciding vote**
is the last one in a chamber that passed or blocked the bill.
"""
    )
