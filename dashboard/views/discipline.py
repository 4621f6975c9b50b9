"""Party discipline: how parties hold together, who strays, and who works across the aisle."""

import streamlit as st

from dashboard import scope, show, widgets
from dashboard.widgets import plain
from engine.exhibits import discipline as exhibits
from engine.exhibits.members import colourings

session = scope.session()
directory = session.directory
if clicked := widgets.last_click():
    widgets.open_member(*clicked)


def loyalty() -> None:
    with controls:
        chamber = widgets.any_chamber(directory)
        contested = widgets.switch("Roll calls", "rolls", {"all": "All", "contested": "Parties opposed"}) != "all"
    shown = exhibits.Loyalty(session, chamber, contested)
    st.title("How well do parties hold together?", anchor=False)
    if shown.deviations.empty:
        st.info("No party had a line here. That takes a roll call on which at least three of its members voted.")
        return
    with st.spinner("Counting every session's votes"):
        st.markdown(f"#### {plain(shown.finding())}", anchors=False)
    show.figure(shown.cohesion())
    left, right = st.columns(2, gap="large")
    with left:
        show.figure(shown.spread(), "The spread of deviation")
    with right:
        show.table(shown.members(), "Who deviates most")
    areas = shown.areas()
    if len(areas.data):
        show.figure(areas, "The policy areas that split parties")
    else:
        st.caption("No policy area has three voted bills. A column policy_area in the bills table would give them.")


def cosponsorship() -> None:
    with controls:
        chamber = widgets.switch("Chamber", "chamber", {name: name for name in directory.chambers})
        colours = {"party": "Party", "community": "Community"} | colourings(session)
        colours.pop("chamber")
        colour = widgets.choice("Colour by", "colour", colours, default="party", width=170)
    st.title("Who works across the aisle?", anchor=False)
    if session.discipline.network(chamber)[1].empty:
        st.info("No two members of this chamber signed the same bill. Import a sponsors table to see the network.")
        return
    bridges = exhibits.bridges(session, chamber)
    st.markdown(f"#### {plain(exhibits.bridges_finding(bridges.data))}", anchors=False)
    show.figure(exhibits.network(session, chamber, colour=colour), tools=True)
    left, right = st.columns(2, gap="large")
    with left:
        show.table(bridges, "Bridges")
    with right:
        show.table(exhibits.communities(session, chamber), "Communities")
        widgets.csv_button("Download the ties", lambda: exhibits.ties(session, chamber).data, "ties", chamber)


controls = st.container(horizontal=True, vertical_alignment="bottom")
with controls:
    view = widgets.switch("View", "view", {"votes": "Votes", "network": "Cosponsorship"})
{"votes": loyalty, "network": cosponsorship}[view]()

with st.expander("How these are measured"):
    st.markdown(
        """
A party's **line** on a roll call is the vote of most of its members, if at least three voted yea or nay and they did
not tie. **Cohesion** is the share on that line, and a member's **deviation** is the share of their votes against it
(Yang et al. 2020). Absences count for neither. A member who changed party is judged by their party of the day. A
deviation says nothing of its reason, and a floor leader's may be procedural.

Two members are **tied** by each bill that both signed, and less by a bill that many signed. **Communities** are
Louvain's, on each member's strongest ties. A **bridge** has much of their ties' weight in other parties. Compare
bridges within a party: a small party has more others to sign with.
"""
    )
