"""Mismatches: where what members said and how they voted do not match."""

from typing import Any

import pandas as pd
import streamlit as st

from dashboard import scope, show, training, widgets
from dashboard.case import KIND_COLOURS, case_view
from dashboard.widgets import plain
from engine.analysis.gaps import KINDS
from engine.analysis.rollcall import choose_rollcalls
from engine.exhibits import gaps as exhibits

LISTED = 40

session = scope.session()
run, directory, gaps = session.run, session.directory, session.gaps


def ranked_cases() -> None:
    st.title("Where did words and votes not match?", anchor=False)
    st.markdown(f"#### {exhibits.finding(session)}", anchors=False)
    every = gaps.cases(dismissed=True)
    if every.empty and not {"bill", "member"} & set(st.query_params):
        return
    cases = gaps.cases(**filters(every))
    if cases.empty:
        st.info("No case fits these choices. That is no proof that words and votes matched: most posts take no stance.")
        return
    keys = list(map(widgets.case_key, cases.itertuples()))
    chosen = keys.index(asked) if (asked := st.query_params.get("case")) in keys else 0
    left, right = st.columns([1, 2], gap="large")
    with left.container(height=760 if len(cases) > 10 else "content", gap="xsmall", border=False, key="cases"):
        for position, case in enumerate(cases.head(LISTED).itertuples()):
            mark = f":{KIND_COLOURS[case.kind]}-badge[{'dismissed' if case.dismissed else case.kind}]"
            label = f"**{plain(case.label)}** {mark} :gray[{case.score:.2f}]  \n{plain(case.title)}"
            look: dict[str, Any] = {"type": "secondary" if position == chosen else "tertiary", "width": "stretch"}
            st.button(
                label, f"case {keys[position]}", on_click=widgets.set_params, args=[{"case": keys[position]}], **look
            )
        if len(cases) > LISTED:
            st.caption(f"These are the first {LISTED}. Narrow the choices to open another.")
    with right:
        case_view(session, cases.iloc[chosen])
    show.table(exhibits.case_list(cases), "Every case")


def filters(every: pd.DataFrame) -> dict[str, Any]:
    """Each offers what has a case, and whatever a link to this page asked for."""
    bills = dict(zip(every["bill"], every["title"], strict=True))
    members = widgets.member_names(every)
    if "bill" in st.query_params:
        widgets.set_params({"bill": (measure := directory.measure(st.query_params["bill"]))})
        bills[measure] = directory.bills.loc[measure, "label"]
    if "member" in st.query_params:
        members[st.query_params["member"]] = directory.member(st.query_params["member"])["label"]
    offered: dict[str, tuple[str, Any]] = {
        "kind": ("Kind", {kind: kind.title() for kind in KINDS}),
        "party": ("Party", sorted(directory.members["party"].unique())),
        "chamber": ("Chamber", directory.chambers),
        "policy_area": ("Policy area", sorted(every["policy_area"].dropna().unique())),
        "bill": ("Bill", bills),
        "member": ("Member", members),
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = {
            param: widgets.choice(label, param, options, index=None, placeholder="Any", resets=["case"])
            for param, (label, options) in offered.items()
        }
        with st.popover("More"):
            return chosen | {
                "changed": not same_text_only(),
                "dismissed": widgets.flag("Show dismissed cases", "dismissed"),
            }


def same_text_only() -> bool:
    return widgets.flag("Leave out bills whose text may have changed", "unchanged")


def one_bill() -> None:
    said = gaps.said()
    talked_of = said["changed"].eq(False).groupby([said["bill"], said["title"]]).agg(["sum", "size"])
    talked_of = talked_of.sort_values(["sum", "size"], ascending=False)
    if said.empty and "bill" not in st.query_params:
        st.info(exhibits.finding(session))
        return
    measure = directory.measure(st.query_params.get("bill") or talked_of.index[0][0])
    label = directory.bills.loc[measure, "label"]
    widgets.set_params({"bill": measure})
    with controls:
        widgets.choice("Bill", "bill", dict(talked_of.index.tolist()) | {measure: label}, resets=["chamber", "case"])
    st.title(plain(label), anchor=False)
    chambers = choose_rollcalls(directory, measure)["chamber"]
    with controls:
        chamber = widgets.switch("Chamber", "chamber", {"*": "All"} | {name: name for name in chambers})
    exhibit = exhibits.said_against_voted(session, measure, None if chamber == "*" else chamber)
    if exhibit.data.empty:
        st.markdown("#### No member who voted on it took a readable stance.", anchors=False)
    else:
        st.markdown(f"#### {exhibits.bill_finding(exhibit.data)}", anchors=False)
        show.figure(exhibit)
    with st.container(gap="xsmall"):
        widgets.case_links(gaps.cases(bill=measure).head(10), about="member")
        widgets.bill_link(measure, "See the roll call")
    if len((links := exhibits.links(session, measure)).data):
        show.table(links, "What ties posts to this bill")
        if training.is_writable():
            dismissing(measure, links.data)


def dismissing(bill: str, links: pd.DataFrame) -> None:
    with st.popover("Dismiss or restore a link", icon=":material/block:"), st.form(f"links {bill}", border=False):
        term, note = st.selectbox("Link", links["term"]), st.text_input("Why (shown in exports)", max_chars=300)
        with st.container(horizontal=True):
            if st.form_submit_button("Dismiss it", type="primary"):
                gaps.dismiss(bill, link=term, note=note)
                st.rerun()
            if st.form_submit_button("Restore it"):
                gaps.restore(bill, link=term)
                st.rerun()


def how_often() -> None:
    st.title("How often do words and votes not match?", anchor=False)
    st.markdown(f"#### {exhibits.finding(session)}", anchors=False)
    if gaps.said().empty:
        return
    with controls:
        changed = not same_text_only()
    left, right = st.columns(2, gap="large")
    for by, column in (("party", left), ("session", left), ("policy_area", right)):
        with column:
            show.figure(exhibits.rates(session, by, changed=changed), f"By {exhibits.GROUP_NAMES[by].lower()}")
    left.caption("Another session appears here once it has been trained.")


if not run.dataset.rows("statements", run.session):
    st.title("Where did words and votes not match?", anchor=False)
    st.info("This session has no statements to set beside its votes. Add them with `worddeed import`.")
    st.stop()
if not training.ready(run, "gaps"):
    st.stop()
if clicked := widgets.last_click():
    if gaps.cases(bill=st.query_params.get("bill"), member=clicked[0]).empty:
        widgets.open_member(*clicked)
    widgets.set_params({"view": None, "member": clicked[0], "chamber": clicked[1]})

controls = st.container(horizontal=True, vertical_alignment="bottom")
with controls:
    views = {"cases": "Cases", "bill": "One bill", "rates": "How often"}
    view = widgets.switch(
        "View", "view", views, resets=["bill", "chamber", "member", "case"], label_visibility="collapsed"
    )
if session.is_thin:
    st.warning(f"{widgets.few_statements(session)}, so most of what its members said is missing here.")
{"cases": ranked_cases, "bill": one_bill, "rates": how_often}[view]()

with st.expander("How cases are found"):
    st.markdown(
        """
A program read these posts, and it makes mistakes. **Read the evidence before you quote a case.** A mismatch says
nothing of a member's reasons.

A post is **linked** to a bill by the bill's number or name, by a nickname, hashtag or programme that the session's own
posts tie to it, or by its meaning. Its **stance** comes from its own wording, without other people's quoted words. A
hashtag alone is no stance. Posts from 180 days before a bill's **deciding vote** to 120 days after are set against it.

The **score**, from 0 to 1, ranks cases and is no probability. It is higher for a sure link and plain words, and lower
for an old post or a text that may have changed. Plain words are few, so the **rates** count only the votes on which a
member took a readable stance, and many true mismatches are missed.
"""
    )
