"""A roll call that was held, beside any model's prediction of it."""

import pandas as pd
import streamlit as st

from dashboard import show, widgets
from engine.analysis import rollcall
from engine.exhibits.rollcall import RollCall
from engine.models import FORECAST
from engine.session import Session

SURPRISES = 8


def finding(exhibits: RollCall) -> str:
    ballots, model = exhibits.ballots, exhibits.model
    cast, close = len(rollcall.cast(ballots)), rollcall.close_calls(ballots, model)
    doubt = f" with {widgets.counted(close, 'close call')}" if close else ""
    voted = f"{widgets.plain(exhibits.vote['chamber'])} voted **{rollcall.actual_tally(ballots)}**"
    right = f"{cast - len(rollcall.surprises(ballots, model))} of {cast} members right"
    if model == FORECAST:
        return f"#### The {voted}. Going by each one's likelier vote, the forecast got {right}."
    predicted = rollcall.predicted_tally(ballots, model)
    return f"#### The model predicted **{predicted}**{doubt}, and the {voted}. It got {right}."


def facts(vote: pd.Series) -> str:
    cited = (
        f"[{widgets.plain(vote['label'])}]({vote['url']})" if pd.notna(vote["url"]) else widgets.plain(vote["label"])
    )
    said = [widgets.plain(vote[name]) for name in ("question", "result") if pd.notna(vote[name])]
    return " · ".join([cited, widgets.day(vote["date"]), *said])


def in_committee(session: Session, measure: str) -> None:
    if len(held := session.committee_votes(measure)):
        with st.expander(f"{widgets.counted(len(held), 'vote')} in committee"):
            dates = {"Date": st.column_config.DateColumn(format="D MMM YYYY")}
            shown = held[["date", "committee", "question", "yea", "nay"]].rename(columns=str.capitalize)
            st.dataframe(shown, hide_index=True, column_config=dates)
            st.caption("These are not predicted, and count in no analysis. The forecast reads those of earlier days.")


def seats(exhibits: RollCall) -> None:
    tallies = rollcall.predicted_tally(exhibits.ballots, exhibits.model), rollcall.actual_tally(exhibits.ballots)
    for column, name, tally in zip(st.columns(2), ("Predicted", "Actual"), tallies, strict=True):
        with column:
            st.subheader(f"{name}: {tally}", anchor=False, text_alignment="center")
            show.figure(exhibits.seats(actual=name == "Actual"), caption=False)


def surprises(exhibits: RollCall, *, scored: bool = True) -> None:
    """With what members said, the sponsors and, if `scored`, the accuracy."""
    session, measure, chamber = exhibits.session, exhibits.vote["measure"], exhibits.vote["chamber"]
    missed = rollcall.surprises(exhibits.ballots, exhibits.model)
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
        if session.run.has("gaps") and len(session.gaps.said(measure)):
            st.subheader("Words and votes", anchor=False)
            with st.container(gap="xsmall"):
                widgets.case_links(session.gaps.cases(bill=measure, chamber=chamber).head(SURPRISES), about="member")
                label = "What members said, against how they voted"
                widgets.page_link(widgets.GAPS, label, ":material/compare_arrows:", view="bill", bill=measure)
    with right:
        if scored:
            show.table(exhibits.accuracy(), "Accuracy beside plain baselines")
        if len(sponsors := session.sponsors(measure)):
            st.subheader("Sponsored by", anchor=False)
            cosponsors = int((sponsors["role"] == "cosponsor").sum())
            for member in sponsors[sponsors["role"] == "sponsor"].head(5).itertuples():
                widgets.member_link(member, f"with {widgets.counted(cosponsors, 'cosponsor')}")
        if not session.is_thin:
            sides = {"view": "bill", "bill": measure, "chamber": chamber}
            widgets.page_link(
                widgets.HASHTAGS, "The hashtags of its supporters and opponents", ":material/tag:", **sides
            )
