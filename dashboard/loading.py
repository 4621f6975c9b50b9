"""The button that downloads Congress, and the download's progress."""

from datetime import date

import streamlit as st

from dashboard import training, widgets
from dashboard.widgets import plain
from engine import UserError, congress
from engine.fetching import Downloads
from engine.sources.download.plan import congresses, described, plan
from engine.store import jobs

NAME = "us"
_MINIMUM_WAGE = 113


def offer(*, primary: bool) -> None:
    if not training.is_writable():
        return
    downloads = Downloads(NAME)
    job, outcome = jobs.status(downloads), downloads.outcome()
    if job.active:
        st.session_state["loading"] = True
        with st.container(border=True):
            training.watch(downloads, "Loading the US Congress", lambda: False, "loading")
        return
    if outcome and st.session_state.pop("loading", False):
        st.session_state["problems"] = outcome["problems"]
        st.switch_page(widgets.HOME, query_params={"dataset": NAME, "session": outcome["sessions"][-1]})
    if job.state == "failed":
        st.error(plain(job.message))
    if st.button("Load the US Congress", type="primary" if primary else "secondary", icon=":material/cloud_download:"):
        _choose(downloads)


def problems() -> None:
    """Of the download that has just ended."""
    if found := st.session_state.get("problems"):
        with st.container(horizontal=True, vertical_alignment="center"):
            said = " ".join(found[:4]) + " The rest is usable. To try again, load it once more on the Data page."
            st.warning(plain(said), icon=":material/cloud_off:")
            st.button("Close", type="tertiary", on_click=st.session_state.pop, args=["problems"])


@st.dialog("Load the US Congress", width="medium")
def _choose(downloads: Downloads) -> None:
    today = date.today()
    now = congress.sitting(today)
    options = {
        str(_MINIMUM_WAGE): "The minimum-wage case: the Congress of 2013 and 2014",
        f"{now - 1}-{now}": "Today's Congress, with the one before it to learn from",
        "": "Others",
    }
    sessions = st.radio("Which", options, format_func=options.__getitem__, label_visibility="collapsed")
    sessions = sessions or st.text_input("Congresses", placeholder="113-115", max_chars=60)
    statements = st.toggle("Also what members said, in tweets or press releases", value=True)
    if not sessions:
        return
    try:
        parcels = plan(congresses(sessions, today), statements=statements, today=today)
    except UserError as error:
        st.warning(plain(str(error)))
        return
    st.markdown("This will download:")
    for row in described(parcels).itertuples():
        files = widgets.counted(row.files, "file")
        st.markdown(f"**{plain(row.source)}**: {plain(row.gives)}, in {files}. :gray[{plain(row.terms)}]")
    st.caption(f"It goes into the dataset `{NAME}`. Training follows, and takes some minutes. Both go on if you leave.")
    if st.button("Download and train", type="primary"):
        downloads.start(sessions, statements=statements)
        st.session_state["loading"] = True
        st.rerun()
