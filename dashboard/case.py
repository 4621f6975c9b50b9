"""One mismatch, with its evidence, and the way to dismiss it."""

import re

import pandas as pd
import streamlit as st

from dashboard import show, training, widgets
from dashboard.widgets import plain
from engine.exhibits.gaps import MEANINGS, Case
from engine.figures.style import MODEL_NAMES
from engine.session import Session

KIND_COLOURS = {"reversal": "violet", "credit": "orange", "procedural": "gray"}
_QUOTED = 4


def case_view(session: Session, row: pd.Series) -> None:
    case = Case(session, row)
    vote, posts = case.rollcall, case.posts
    st.subheader(plain(case.finding()), anchor=False)
    badges = [f":{KIND_COLOURS[row['kind']]}-badge[{row['kind'].title()}]", f":gray-badge[Score {row['score']:.2f}]"]
    badges += [f":blue-badge[{plain(row['signed'].capitalize())}]"] if pd.notna(row["signed"]) else []
    st.markdown(" ".join(badges) + " " + MEANINGS[row["kind"]])
    if row["dismissed"]:
        st.info(plain(f"You dismissed this case, or its link. {row['dismissal_note']}"), icon=":material/block:")
    if row["notes"]:
        st.warning(row["notes"], icon=":material/history_edu:")

    with st.container(gap="xsmall"):
        widgets.bill_link(row["bill"], row["title"], chamber=row["chamber"])
        cited = f"[{plain(vote['label'])}]({row['url']})" if pd.notna(row["url"]) else plain(vote["label"])
        facts = [plain(vote[name]) for name in ("question", "result") if pd.notna(vote[name])]
        st.caption(" · ".join([cited, widgets.day(vote["date"]), *facts, row["tally"]]))

    odds = posts[posts["at_odds"]].sort_values("days", key=abs, kind="stable").head(_QUOTED).sort_values("time")
    with st.container(key="evidence"):
        _quote(odds)
    show.figure(case.timeline(), caption=False)
    if len(others := posts.drop(odds.index)):
        with st.expander(f"{widgets.counted(len(others), 'more post')} of theirs on this bill"):
            _quote(others.sort_values("days", key=abs, kind="stable").head(30).sort_values("time"))

    st.markdown("**What the models expected**")
    if training.ready(session.run, "drivers"):
        chances, drivers = case.chances(), case.drivers()
        left, right = st.columns([1, 2])
        for model in ("vote", "joint"):
            left.metric(f"Chance of a yea: {MODEL_NAMES[model].lower()}", f"{chances[f'p_{model}']:.0%}")
        left.caption("Neither saw any vote on this bill.")
        with right:
            if len(drivers.data):
                show.figure(drivers)
            else:
                st.caption(
                    "The member used none of the joint model's hashtags, so the models differ for other reasons."
                )

    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.member_link(row, "profile")
        if training.is_writable():
            _dismissing(session, row, posts)


def _quote(posts: pd.DataFrame) -> None:
    for post in posts.itertuples():
        days = widgets.counted(abs(post.days), "day") + (" before" if post.days < 0 else " after")
        with st.container(gap=None):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption(f"{widgets.day(post.time)}, {days if post.days else 'the day of'} the vote", width="content")
                if isinstance(post.url, str) and re.match(r"https?://", post.url):
                    st.link_button("Open the post", post.url, type="tertiary")
            st.markdown(f"> {plain(post.text)}")


def _dismissing(session: Session, row: pd.Series, posts: pd.DataFrame) -> None:
    gaps, bill = session.gaps, row["bill"]
    links = gaps.links(bill).merge(posts.loc[posts["at_odds"], ["key"]].drop_duplicates())
    if row["dismissed"]:
        if st.button("Restore this case and its links", icon=":material/undo:"):
            gaps.restore(bill, member=row["member_id"])
            for term in links["term"][links["dismissed"]]:
                gaps.restore(bill, link=term)
            st.rerun()
        return
    with st.popover("Dismiss", icon=":material/block:"), st.form(f"dismiss {row['member_id']} {bill}", border=False):
        names = {"": "This case"} | {
            term: plain(f"Every post that “{term}” ties to this bill") for term in links["term"]
        }
        link = st.radio("What is wrong", names, format_func=names.__getitem__)
        note = st.text_input("Why (shown in exports)", max_chars=300)
        if st.form_submit_button("Dismiss it", type="primary"):
            gaps.dismiss(bill, member=None if link else row["member_id"], link=link or None, note=note)
            st.rerun()
