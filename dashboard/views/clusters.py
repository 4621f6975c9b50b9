"""Clusters: whether words show factions that votes alone do not."""

import pandas as pd
import streamlit as st

from dashboard import attributes, scope, show, training, widgets
from dashboard.widgets import plain
from engine.analysis.clusters import MAX_CLUSTERS
from engine.exhibits import clusters as exhibits
from engine.exhibits import members as maps
from engine.studies.paths import other_runs

ALL = "*"

whole = session = scope.session()
st.title("Do words show factions that votes do not?", anchor=False)
if not training.trained([*((run, "map") for run in whole.run.reseeded()), (whole.run, "corpus")]):
    st.stop()

controls = st.container(horizontal=True, vertical_alignment="bottom")
days = whole.directory.rollcalls["date"]
with controls:
    choices = st.container(horizontal=True, vertical_alignment="bottom", width="content")
    window = widgets.dates("Dates", days.min(), days.max())
if window:
    session = whole.between(*window)
    tasks = [*((run, "map") for run in session.run.reseeded()), (session.run, "corpus")]
    note = f"Map the votes and posts of {window[0]} to {window[1]} alone. A Congress takes under a minute."
    if not training.on_demand(tasks, "Map these dates", note):
        st.stop()

with choices:
    parties = {party: party for party in exhibits.parties(session)} | {ALL: "All parties"}
    party = widgets.choice("Party", "party", parties, default=next(iter(parties)), resets=["picked", "k"], width=170)
    chamber = widgets.any_chamber(session.directory, resets=["picked", "k"])
    party = None if party == ALL else party
    usual = session.clusters(party, chamber=chamber)
    counts = {"suggested": f"Suggested: {usual.k if any(usual.suggested.values()) else 'none'}"}
    counts |= {str(k): str(k) for k in range(2, MAX_CLUSTERS + 1)}
    k = widgets.choice("Clusters", "k", counts, default="suggested", width=170)
    colour = widgets.choice(
        "Colour by", "colour", {"cluster": "Cluster"} | maps.colourings(whole), default="cluster", width=170
    )

found = session.clusters(party, chamber=chamber, k=int(k) if k.isdecimal() else None)
run, members, has_posts = session.run, found.members, bool(found.members["statements"].any())
st.markdown(f"#### {plain(exhibits.finding(found))}", anchors=False)
if cut := [name.lower() for model, name in widgets.NETWORK_NAMES.items() if not found.clear[model]]:
    st.caption(f"The {found.k} groups by {' and by '.join(cut)} are cuts through a spread, and may be no factions.")
if whole.is_thin:
    st.info(f"{widgets.few_statements(whole)}, so the two models differ by little but who follows whom.")
elif not has_posts:
    st.info("These members have no statements here, so the two models differ only by who follows whom, if at all.")

picked = members[members["member_id"].isin(st.query_params.get_all("picked"))]
show.lasso_figure(
    exhibits.maps(found, colour=colour, picked=list(picked["member_id"])),
    run,
    lambda ids: widgets.set_list("picked", ids),
)


def describe(title: str, ids: pd.Series, words: pd.DataFrame) -> None:
    st.markdown(f"**{title}** · {widgets.counted(ids.nunique(), 'member')}")
    if words.empty:
        st.markdown("No hashtag or word sets them apart." if has_posts else "They have no statements.")
    for kind, rows in words.groupby("kind"):
        st.markdown(f":gray[{kind.title()}s] " + ", ".join(map(plain, rows["word"])))
    show.posts(session.corpus.examples(ids, words.sort_values("kind", kind="stable")["word"].head(2)))


st.header("What sets them apart", anchor=False)
with st.container(horizontal=True, vertical_alignment="center"):
    model = widgets.switch("Model", "model", widgets.NETWORK_NAMES, label_visibility="collapsed")
    names = not widgets.flag("Leave out names of places and people", "no_names")
    if len(picked):
        st.button("Clear the selection", on_click=widgets.set_list, args=["picked", []])
    else:
        st.caption("Draw a lasso on either map to describe any group.", width="content")
groups = exhibits.by_cluster(found, model)
groups = {"Selection": picked["member_id"]} | groups if len(picked) else groups
words = exhibits.words(found, groups, names=names)
cards = [card for start in range(0, len(groups), 3) for card in st.columns(min(3, len(groups)), border=True)]
for card, (title, ids) in zip(cards, groups.items(), strict=False):
    with card:
        describe(title, ids, words.data[words.data["group"] == title])
        if title == "Selection":
            with st.expander("Who they are", expanded=len(picked) <= 3):
                show.table(exhibits.selection(found, picked), run=run, caption=False)
if len(words.data):
    with st.expander("These hashtags and words as a table"):
        show.table(words, run=run)

st.header("Is the split real?", anchor=False)
left, right = st.columns(2, gap="large")
with left:
    show.table(exhibits.agreement(found), "Agreement: 1 is the same clusters, 0 is chance", run=run)
with right:
    show.table(exhibits.explained(found), "What else would give this split", run=run)

st.header(f"Who moves: {len(found.movers)} of {len(members)}", anchor=False)
left, right = st.columns([2, 3], gap="large")
with left:
    show.figure(exhibits.flow(found), run=run)
with right:
    show.table(exhibits.movers(found), run=run)
widgets.csv_button("Download every member's clusters", found.table, "clusters")

st.header("One member through the sessions", anchor=False)
everyone = widgets.member_names(whole.directory.members)
traced = widgets.choice("Member", "member", everyone, index=None, placeholder="Search by name", width=360)
if traced:
    show.figure(maps.path(whole, traced, model))
    sat = set(whole.run.dataset.table("members").query("member_id == @traced")["session"])
    runs = other_runs(whole.run)
    here = runs.index(whole.run)
    missing = [other for other in runs if other.session in sat and not other.has("map")]
    if missing:
        nearest = min(missing, key=lambda other: abs(runs.index(other) - here))
        note = f"They also sat in {plain(', '.join(other.session for other in missing))}, which have no map yet."
        training.on_demand([(nearest, "map")], f"Map session {plain(nearest.session)}", note)

attributes.offer(whole)
with st.expander("How these clusters were found"):
    st.markdown(
        """
Each model gives each member a vector, from one fit on all the roll calls. **k-means** cuts the full vectors, and the
maps show their two widest directions. k-means will cut any spread, and stably, so a split is called **clear** only if
a valley lies between every two clusters. Factions that overlap are not clear. The **suggested** number is the clear
split with the best silhouette, or a simpler one that is nearly as good.

A member is **stable** to the degree that they stay in their cluster over three seeds and thirty resamples.
**Agreement** is the adjusted Rand index. If the two models agree about as well as two seeds of one model, words have
changed nothing. If posting volume, chamber or state explains a split, it may be no faction at all.

A group is described by what its members say more than the rest, each member counting once. Names are words that are
nearly always capitalised, handles, and words that one state's members have mostly to themselves.
"""
    )
