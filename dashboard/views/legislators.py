"""Legislators: who stands near whom, and one member's profile."""

import pandas as pd
import streamlit as st

from dashboard import scope, show, training, widgets
from dashboard.widgets import NETWORK_NAMES, plain
from engine.analysis.projection import agreement_with_nominate
from engine.exhibits import members as exhibits

SHOWN = 6

session = scope.session()
run, directory = session.run, session.directory
if not training.ready(run, "map"):
    st.stop()

if clicked := widgets.last_click():
    widgets.set_params({"member": clicked[0], "seat": clicked[1]})
with st.container(horizontal=True, vertical_alignment="bottom"):
    names = widgets.member_names(directory.members)
    if "member" in st.query_params:
        directory.member(st.query_params["member"])
    member_id = widgets.choice("Member", "member", names, index=None, placeholder="Search by name", resets=["seat"])
    model = widgets.switch("Model", "model", NETWORK_NAMES)
    layout = widgets.switch("Layout", "layout", {"pca": "PCA", "umap": "UMAP"})
    colour = widgets.choice("Colour by", "colour", exhibits.colourings(session), default="party", width=160)
if layout == "umap" and not training.ready(run, "layout"):
    layout = "pca"

member = directory.member(member_id, st.query_params.get("seat")) if member_id else None
shown = exhibits.session_map(session, model, layout, colour=colour, member=member)
if member is None:
    st.title("Who stands near whom", anchor=False)
    overall, within = agreement_with_nominate(shown.data)
    agreement = f" Left to right agrees with DW-NOMINATE at r = {overall:.2f}, and within parties at {within:.2f}."
    st.markdown(
        f"#### {len(names):,} members, placed by {NETWORK_NAMES[model].lower()}."
        + (agreement if pd.notna(within) else ""),
        anchors=False,
    )
    st.caption("Click a member, or search by name, to open their profile.")
    picture = st.container()
else:
    nearest = session.neighbours(member_id, model, chamber=member["chamber"])
    st.title(plain(member["label"]), anchor=False)
    if len(nearest):
        sentence = (
            f"By {NETWORK_NAMES[model].lower()}, the nearest {member['chamber']} colleague is {nearest['label'][0]}."
        )
        st.markdown(f"#### {plain(sentence)}", anchors=False)
    spoke = session.statements.get(member_id, 0)
    facts = [member["chamber"], member["party"], f"{spoke:,} statements" if spoke else "No statements in this session"]
    facts += [f"DW-NOMINATE {member['nominate_dim1']:+.2f}"] if pd.notna(member["nominate_dim1"]) else []
    st.caption(plain(" · ".join(facts)))
    picture, side = st.columns([2, 1], gap="medium")

with picture:
    show.figure(shown, caption=False, tools=True)

if member is not None:
    with side.container(gap="xsmall"):
        st.subheader("Nearest neighbours", anchor=False)
        for other in nearest.head(SHOWN).itertuples():
            widgets.member_link(other, f"distance {other.distance:.2f}")
        st.space()
        st.subheader("Closest cosponsors", anchor=False)
        cosponsors = session.cosponsors(member_id)
        if cosponsors.empty:
            st.markdown("The dataset has no bill that this member signed with another.")
        for other in cosponsors.head(SHOWN).itertuples():
            widgets.member_link(other, f"{other.bills} bills, {other.overlap:.0%} overlap")

        st.space()
        widgets.page_link(widgets.CLUSTERS, "Trace them through the sessions", ":material/route:", member=member_id)
        widgets.page_link(
            widgets.COLD_START, "Hide their record", ":material/visibility_off:", mask="named", masked=member_id
        )

    left, right = st.columns([2, 1], gap="medium")
    with left.container(gap="xsmall"):
        st.subheader("Surprising votes", anchor=False)
        if training.ready(run, "folds"):
            surprises = session.surprises(member_id, model)
            if surprises.empty:
                st.markdown("None. The model got all of this member's deciding votes right.")
            for vote in surprises.head(SHOWN + 2).itertuples():
                note = f"{vote.vote} on {widgets.day(vote.date)}, given {widgets.chance(vote.chance)}"
                widgets.bill_link(vote.measure, vote.label, note, vote.chamber)
        if run.has("gaps") and spoke:
            st.subheader("Words that did not match", anchor=False)
            widgets.case_links((cases := session.gaps.cases(member=member_id)).head(SHOWN), about="bill")
            if cases.empty:
                widgets.page_link(widgets.GAPS, "None was found. See the session's cases", ":material/compare_arrows:")
    with right:
        topics = exhibits.topics(session, member, SHOWN + 2)
        st.subheader("Top hashtags" if topics.data["topic"].str.startswith("#").all() else "Top phrases", anchor=False)
        if topics.data.empty:
            st.markdown("None that other members also used." if spoke else "The dataset has no statements of theirs.")
        else:
            show.table(topics, caption=False)

widgets.csv_button("Download the embeddings", lambda: exhibits.embeddings(session, model).data, "embeddings", model)
with st.expander("How this map was made"):
    st.markdown(
        """
The map describes the session in hindsight. One model is fitted to all of its roll calls, amendments included, and
gives each member a vector. **Votes and words** (`joint`) also learns from hashtags, words and who follows whom.
**Votes only** (`vote`) does not. Neither is shown DW-NOMINATE.

**PCA** keeps the two directions in which members differ most. **UMAP** keeps near neighbours together, but can
draw clusters that are not there, and its long distances mean little. Each is turned so that left is left.

Neighbours are measured between the full vectors, within a chamber, so they may not be the nearest dots. Two
members' overlap is the share of the bills that either signed which both did. Surprising votes come from the models
behind the Roll call page, which saw no vote on the bill. They say nothing of a member's reasons.
"""
    )
