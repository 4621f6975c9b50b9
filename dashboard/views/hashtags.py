"""Hashtags: which side each belongs to, who uses it, and how much there is to go on."""

import pandas as pd
import streamlit as st

from dashboard import scope, show, training, widgets
from dashboard.widgets import plain
from engine.analysis.rollcall import choose_rollcalls
from engine.exhibits import corpus
from engine.exhibits import hashtags as exhibits

#: The most widely used hashtags are offered, and any other can be typed.
OFFERED = 1000

session = scope.session()
run, directory, hashtags = session.run, session.directory, session.hashtags
if clicked := widgets.last_click():
    widgets.open_member(*clicked)


def valence() -> None:
    st.title("Do members tag as they vote?", anchor=False)
    st.markdown(f"#### {plain(exhibits.finding(session))}", anchors=False)
    if len(hashtags.members):
        show.figure(exhibits.valence(session), caption=False, tools=True)
    left, right = st.columns(2, gap="large")
    with left:
        show.table(exhibits.correlations(session), "Across a chamber, and within parties")
        st.caption("Valence is built from party, so party alone makes a chamber's r high. Within a party is the test.")
    with right:
        show.table(exhibits.tags(session), "Hashtags, from -1 (left) to 1 (right)")


def one_tag() -> None:
    typed = st.query_params.get("tag") or hashtags.featured or ""
    widgets.set_params({"tag": typed})
    with controls:
        offered = list(dict.fromkeys([*hashtags.tags.index[:OFFERED], typed]))
        tag = hashtags.tag(widgets.choice("Hashtag", "tag", offered, accept_new_options=True, width=320))
    about = hashtags.tags.loc[tag]
    st.title(plain(tag), anchor=False)
    lean = f" Its valence is {about['valence']:+.2f}, from -1 (left) to 1 (right)." * bool(pd.notna(about["valence"]))
    members, posts = widgets.counted(about["members"], "member"), widgets.counted(about["uses"], "post")
    st.markdown(f"#### {members} used it in {posts}.{lean}", anchors=False)
    left, right = st.columns(2, gap="large")
    with left:
        show.figure(exhibits.over_time(session, tag), "Use over time")
        show.table(exhibits.users(session, tag), "Who uses it")
    with right:
        show.figure(exhibits.tones(session, tag), "Tone")
        st.subheader("Who is predicted to take it up", anchor=False)
        if training.ready(run, "map"):
            uptake = exhibits.uptake(session, tag)
            if len(uptake.data):
                show.table(uptake)
            else:
                st.markdown("Nobody. The model predicts only widely used hashtags, for members who have not used them.")
    st.subheader("From each party's most frequent user", anchor=False)
    show.posts(hashtags.examples(tag))


def one_bill() -> None:
    if "bill" not in st.query_params:
        first = session.featured["measure"].iloc[0] if run.has("folds") else next(iter(session.voted_bills))
        widgets.set_params({"bill": first})
    measure = directory.measure(st.query_params["bill"])
    label = directory.bills.loc[measure, "label"]
    widgets.set_params({"bill": measure})
    with controls:
        widgets.choice("Bill", "bill", session.voted_bills | {measure: label}, resets=["chamber"])
    st.title(plain(label), anchor=False)
    deciding = choose_rollcalls(directory, measure).set_index("chamber", drop=False)
    with controls:
        chamber = widgets.switch("Chamber", "chamber", {name: name for name in deciding.index[::-1]})
        related = widgets.switch("Posts", "posts", {"bill": "On the bill", "all": "All"}) == "bill"
    exhibit = exhibits.on_bill(session, deciding.loc[chamber], related=related)
    st.markdown(f"#### {plain(exhibits.sides_finding(exhibit.data))}", anchors=False)
    if len(exhibit.data):
        show.figure(exhibit)
    st.caption("A hashtag that both sides use may be meant in opposite ways.")
    widgets.bill_link(measure, "See the roll call", chamber=chamber)


def whole_corpus() -> None:
    st.title("How much is there to go on?", anchor=False)
    figures = {}
    if not has_posts:
        st.markdown("#### This session has no statements.", anchors=False)
    elif not training.ready(run, "corpus"):
        return
    elif len(session.corpus.posts):
        st.markdown(f"#### {plain(corpus.finding(session))}", anchors=False)
        figures = corpus.coverage(session)
    figures |= dict([*corpus.of_statements(session), *corpus.of_legislation(session)])
    places = [place for _ in range(0, len(figures), 2) for place in st.columns(2, gap="large")]
    for place, (title, exhibit) in zip(places, figures.items(), strict=False):
        with place:
            show.figure(exhibit, title)


has_posts = run.dataset.rows("statements", run.session) > 0
views = {"valence": "Valence", "tag": "One hashtag", "bill": "One bill"} if has_posts else {}
controls = st.container(horizontal=True, vertical_alignment="bottom")
with controls:
    views = {"corpus": "The corpus"} | views if session.is_thin else views | {"corpus": "The corpus"}
    view = widgets.switch("View", "view", views) if has_posts else "corpus"
if has_posts and session.is_thin:
    st.warning(f"{widgets.few_statements(session)}, too few to say anything of its members' hashtags.")
if view == "corpus":
    whole_corpus()
elif training.ready(run, "corpus", *["map"] * (not hashtags.has_nominate)):
    if hashtags.tags.empty:
        st.info("No statement in this session has a hashtag. The Clusters page describes members by their words.")
    else:
        {"valence": valence, "tag": one_tag, "bill": one_bill}[view]()

with st.expander("How these are measured"):
    st.markdown(
        """
A hashtag's **valence** is 2r/(r+l) - 1, where r and l are its share of all hashtag uses by the right and by the left.
A member's is the mean over their uses. Parties in the centre count for neither side. Without DW-NOMINATE, members
are placed by the model that reads votes only.

**Tone** is the mean of a post's words in TextBlob's English word list. It is not stance: "end this terrible law" and
"a terrible day for this law" read alike. **Predicted** users come from the joint model, which learns who uses which
hashtag. They resemble its users, and the chance is not a forecast.

A post is **on a bill** if it has the bill's number or two of the rarer words in its name, or a hashtag that often
goes with those. Words after `RT @`, `MT @` or `QT @` are someone else's, and count nowhere.
"""
    )
