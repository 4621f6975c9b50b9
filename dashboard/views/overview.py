"""Home: what is loaded, one search box, and the way into each page."""

import streamlit as st

from dashboard import loading, scope, training, widgets
from engine.catalogue import contents, dataset_names
from engine.exhibits.gaps import finding

SHOWN = 12
SOURCES = {
    "rollcalls": "Roll calls",
    "bills": "Bills",
    "sponsors": "Sponsorships",
    "statements": "Statements",
    "follows": "Follows",
}
STUDIES = [
    (widgets.CLUSTERS, "Clusters", "bubble_chart", "Do words show factions that votes do not?"),
    (widgets.COLD_START, "Cold start", "visibility_off", "What can words tell of a member with no record?"),
    (widgets.HASHTAGS, "Hashtags", "tag", "Do members tag as they vote, and how did each side tag a bill?"),
    (widgets.DISCIPLINE, "Party discipline", "groups", "How well do parties hold together, and who bridges them?"),
]

session = scope.session()
dataset, label = session.run.dataset, session.run.session

st.title("Word & Deed", anchor=False)
st.markdown("Where legislators stand, learned from how they vote and what they say.")
if (only_demo := len(dataset_names()) == 1) or st.session_state.get("loading"):
    loading.offer(primary=True)
if only_demo and training.is_writable():
    st.caption("Until then, these pages show an invented parliament. For a state or any other legislature, see Data.")
loading.problems()
example = "such as minimum wage" if dataset.settings.fictional or dataset.is_congress(label) else "of its title"
query = widgets.search_box("Search members and bills", "q", f"A name, a bill's number, or words {example}")

if query:
    bills, members = session.search.bills(query), session.search.members(query)
    if bills.empty and members.empty:
        st.info(widgets.plain(f"Nothing in session {label} matches “{query}”. Try fewer words, or another session."))
    with st.container(gap="xsmall"):
        if len(members):
            st.subheader(f"Members ({len(members):,})", anchor=False)
        for member in members.head(SHOWN).itertuples():
            widgets.member_link(member, member.chamber)
        if len(bills):
            st.subheader(f"Bills ({len(bills):,})", anchor=False)
        for bill in bills.head(SHOWN).itertuples():
            widgets.bill_link(bill.Index, bill.label, "" if bill.rollcalls else "no roll call")
    if max(len(bills), len(members)) > SHOWN:
        st.caption(f"These are the first {SHOWN}. Add a word to narrow the search.")

trained = training.ready(session.run, "folds")

with st.container(border=True):
    widgets.page_link(widgets.GAPS, "**Mismatches**", ":material/compare_arrows:")
    st.markdown("Where did what a member said not match how they voted?")
    if not dataset.rows("statements", label):
        st.caption("It needs members' statements, and this session has none.")
    elif session.run.has("gaps") or (trained and training.ready(session.run, "gaps")):
        st.caption(finding(session))
        with st.container(gap="xsmall"):
            widgets.case_links(session.gaps.featured())

left, right = st.columns(2, border=True)
with left:
    widgets.page_link(widgets.ROLL_CALL, "**Roll call**", ":material/how_to_vote:")
    st.markdown("Will a vote pass, how sure is that, and who decides it? Or draft a bill of your own.")
    if trained:
        scores = session.scorecard()["accuracy"]
        st.caption(
            f"On bills that it had not seen, the model gets {scores['joint']:.1f}% of this session's deciding votes "
            f"right. Going by the sponsor's party gets {scores['sponsor-party']:.1f}%."
        )
        with st.container(gap="xsmall"):
            for vote in session.featured.head(3).itertuples():
                widgets.bill_link(vote.measure, session.directory.bills.loc[vote.measure, "label"], "", vote.chamber)
with right:
    widgets.page_link(widgets.LEGISLATORS, "**Legislators**", ":material/scatter_plot:")
    st.markdown("Who stands near whom, by their votes alone or by their words as well?")
    if trained:
        st.caption("These members' deciding votes most often went against the majority of their party.")
        with st.container(gap="xsmall"):
            for member in session.dissenters.head(3).itertuples():
                widgets.member_link(member, f"{member.deviation:.0%} of deciding votes")

for column, (page, name, icon, question) in zip(st.columns(len(STUDIES), border=True), STUDIES, strict=True):
    with column:
        widgets.page_link(page, f"**{name}**", f":material/{icon}:")
        st.markdown(question)

st.header(widgets.plain(f"{dataset.settings.title or dataset.name}, session {label}"), anchor=False)
with st.container(horizontal=True):
    st.metric("Members", f"{session.directory.members['member_id'].nunique():,}")
    for table, name in {"votes": "Votes", **SOURCES}.items():
        if table != "follows":
            st.metric(name, f"{dataset.rows(table, label):,}")
last_days = {name: day for table, name in SOURCES.items() if (day := dataset.last_date(table))}
st.caption(
    "The last date of each source that has dates, over the whole dataset: "
    + " · ".join(f"{name.lower()} **{widgets.day(day)}**" for name, day in last_days.items())
)
if session.is_thin:
    st.caption(f"{widgets.few_statements(session)}, so the models rest on votes, bills, sponsors and any follows.")

with st.expander("Every session in this dataset"):
    counts = dict.fromkeys(
        ["members", "bills", "rollcalls", "votes", "statements"], st.column_config.NumberColumn(format="localized")
    )
    st.dataframe(contents(dataset).drop(columns="dataset"), hide_index=True, column_config=counts)
