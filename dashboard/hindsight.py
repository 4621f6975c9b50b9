"""A prediction in hindsight on the Roll call page."""

import pandas as pd
import streamlit as st

from dashboard import outcome, show, widgets
from engine.analysis import rollcall
from engine.exhibits.rollcall import RollCall
from engine.session import Session


def draw(session: Session, vote: pd.Series, model: str) -> None:
    chamber, roll = vote["chamber"], vote["roll"]
    exhibits = RollCall(session, vote, session.ballots(chamber, roll, model), model)
    if rollcall.counted(exhibits.ballots).empty:
        st.info("The dataset has no yeas or nays for this roll call.")
        return
    st.markdown(outcome.finding(exhibits), anchors=False)
    st.caption("Predicted in hindsight, by a model that saw no vote on this bill")
    if caveat := rollcall.caveat(vote["kind"], vote["standing"]):
        st.info(caveat, icon=":material/info:")
    outcome.seats(exhibits)
    if model == "triplet":
        show.figure(exhibits.space(), "The bill among the members")
    outcome.surprises(exhibits)

    left, right = st.columns(2, gap="large")
    with left:
        show.figure(exhibits.chances(), "Each member's chance of a yea", caption=False)
    with right:
        show.figure(exhibits.models(), "What words change", caption=False)
    if session.is_thin:
        st.caption(f"{widgets.few_statements(session)}, so the two models differ by little but who follows whom.")
    show.table(exhibits.members(), "Every member", caption=False)
    name = vote["measure"], chamber, model
    widgets.csv_button("Download CSV", lambda: session.predict(chamber=chamber, roll=roll, model=model), *name)
    with st.expander("How this prediction was made"):
        st.markdown(_METHOD)


_METHOD = """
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
