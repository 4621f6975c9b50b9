"""The entry point: navigation, and the choice of dataset and session."""

# ruff: noqa: E402
import sys
from pathlib import Path

# Plotly uses pandas if it is there at all, even while another visitor's thread is halfway through importing it.
import pandas  # noqa: F401
import streamlit as st

# A Material icon here, or on a page in the menu, would be fetched from Google for the browser's tab.
st.set_page_config(page_icon=Path(__file__).with_name("icon.svg"), layout="wide")
st.html(Path(__file__).with_name("style.css"))

# A hidden chart has a new browser load Plotly while the server is still loading its libraries and its tables.
preload = st.container(key="preload").empty()
if "scope" not in st.session_state:
    preload.plotly_chart({"data": [{}]})

# Streamlit puts only this folder on the path, and a checkout need not be installed.
if (project := str(Path(__file__).resolve().parent.parent)) not in sys.path:
    sys.path.insert(0, project)

from dashboard import scope, training, widgets
from engine import UserError
from engine.home import home

page = st.navigation(
    [
        st.Page(widgets.HOME, title="Word & Deed", default=True),
        st.Page(widgets.GAPS, title="Mismatches"),
        st.Page(widgets.ROLL_CALL, title="Roll call"),
        st.Page(widgets.LEGISLATORS, title="Legislators"),
        st.Page(widgets.CLUSTERS, title="Clusters"),
        st.Page(widgets.COLD_START, title="Cold start"),
        st.Page(widgets.HASHTAGS, title="Hashtags"),
        st.Page(widgets.DISCIPLINE, title="Party discipline"),
        st.Page(widgets.BENCHMARKS, title="Benchmarks"),
        data := st.Page(widgets.DATA, title="Data"),
    ],
    position="top",
)
for step in (scope.choose, page.run):
    try:
        step()
        preload.empty()
    except (UserError, OSError) as error:
        # Where its files are is the server's own business.
        is_private = not training.is_writable() and (isinstance(error, OSError) or str(home()) in str(error))
        st.warning(
            widgets.plain("The server could not read this." if is_private else str(error)), icon=":material/info:"
        )
        # A dataset that cannot be shown can still be added to, or deleted.
        if page.title != data.title:
            break
