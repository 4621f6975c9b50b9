"""Cold start: how well a member with no record is predicted and placed."""

from dataclasses import replace

import streamlit as st

from dashboard import scope, show, training, widgets
from dashboard.widgets import plain
from engine import Mask
from engine.exhibits import cold_start as exhibits
from engine.store.runs import is_built
from engine.studies.cold_start import RATIOS, SEEDS, SHOWN_SHARE

session = scope.session()
run = session.run
if clicked := widgets.last_click():
    widgets.open_member(*clicked)
st.title("What can words tell of a member with no record?", anchor=False)

is_first = run.session == run.dataset.sessions[0]
with st.container(horizontal=True, vertical_alignment="bottom"):
    kinds = {"share": "A share", "named": "Named members"} | ({} if is_first else {"new": "Newcomers"})
    kind, named, share = widgets.switch("Mask", "mask", kinds), [], 0.0
    if kind == "share":
        shares = {str(percent): f"{percent}%" for percent in (5, 10, 25, 50, 75, 90)}
        share = (
            int(widgets.choice("Share on the map", "share", shares, default=f"{100 * SHOWN_SHARE:.0f}", width=140))
            / 100
        )
    elif kind == "named":
        named = widgets.choices("Members", "masked", widgets.member_names(session.directory.members))
    tests = {"within": "Held-out bills"} | ({} if is_first else {"across": "From the session before"})
    across = widgets.switch("Predict", "test", tests) == "across"
    seeds = int(widgets.choice("Seeds", "seeds", ["1", "2", "3", "5", "10"], default=str(SEEDS), width=100))
if kind == "named" and not named:
    st.info("Choose the members whose votes and sponsorships to hide.")
    st.stop()
if session.is_thin:
    st.info(f"{widgets.few_statements(session)}, so words have little or nothing to add.")

ratios = {*RATIOS, share} if share else None
sweep = session.cold_start(ratios, members=named, newcomers=kind == "new", seeds=seeds, across=across)
mask = Mask(share) if share else sweep.masks[0]
landing = [(run, "map"), (replace(run, mask=mask), "map")]
tasks = landing + sweep.tasks
left_to_do = sum(not each.has(stage) for each, stage in tasks)
note = (
    "Hide these members' votes and sponsorships, and train again. They keep their party, state and posts. "
    f"That is {widgets.counted(left_to_do, 'more fit')} of both models, at about ten seconds each on a Congress."
)
# The map is ready first, and is shown while the rest goes on.
is_mapped = is_built(landing)
if training.on_demand(tasks if is_mapped else landing, "Mask and train again", note, order=tasks):
    scores = sweep.scores()
    st.markdown(f"#### {plain(exhibits.finding(scores))}", anchors=False)
    if share:
        titles = ("Log loss: lower is better", "Accuracy", "The gain over party alone, on the same votes")
        for metric, title in zip(exhibits.METRICS, titles, strict=True):
            show.figure(exhibits.curve(sweep, scores, metric), title)
    show.table(exhibits.means(sweep, scores), "Scores")
if is_mapped:
    maps, misses = exhibits.landing(session, mask)
    show.figure(maps, "Where they land, and where they belong", tools=True)
    show.table(misses)

with st.expander("How masking works"):
    st.markdown(
        """
A masked member's votes and sponsorships are taken out of the labels, the graph and every count made from them, and
the models are fitted again. Their votes on held-out bills are then predicted.

**Votes and words** (`joint`) places a member with no votes among the party colleagues who use like words. **Votes
only** (`vote`) has their party, chamber and state. **Party only** gives everyone their party's mean chance under
`vote`. **Log loss** rewards honest odds, and shows small gains that accuracy misses.

**Held-out bills** are a fifth of this session's, each by its last roll call. **From the session before** fits to that
session and its posts, and predicts all of this one's bills, as Mou et al. (2021) did. Each seed draws its own members
and bills, so the bands are wide, but within a trial the three models face the same votes.

The map is always of this session. It comes from a masked fit on every roll call, aligned to the unmasked one.
Words also help to set where a member belongs on the joint map, which flatters its landing.
"""
    )
