"""The dataset and session that every page is about."""

from typing import Any

import streamlit as st

from dashboard import what_if, widgets
from engine import UserError, open_dataset
from engine.catalogue import dataset_names
from engine.dataset.tables import Dataset
from engine.features.revision import known_revision
from engine.session import Session
from engine.store.runs import Run

_WITHIN_A_SESSION: tuple[str, ...] = (
    "bill",
    "chamber",
    "member",
    "seat",
    "tag",
    "party",
    "picked",
    "masked",
    "k",
    "from",
    "to",
)
_WITHIN_A_SESSION += ("case", "policy_area", "roll", "find", *what_if.PARAMS)


def choose() -> None:
    """Draw the two choices. The URL has them, except after a click on the menu, when the last ones hold."""
    names, last = dataset_names(), st.session_state.get("scope", {})
    if "dataset" not in st.query_params and "session" not in st.query_params:
        widgets.set_params(last)
    asked = st.query_params.to_dict()
    with st.container(horizontal=True, vertical_alignment="center"):
        compact: dict[str, Any] = {"label_visibility": "collapsed", "width": 170}
        name = widgets.choice(
            "Dataset", "dataset", names, default=names[0], resets=("session", *_WITHIN_A_SESSION), **compact
        )
        st.session_state.update(chosen=name, dataset=None, opened=None)
        with st.spinner("Opening the dataset"):
            dataset = st.session_state["dataset"] = open_dataset(name)
        if not dataset.sessions:
            raise UserError(f"{name} has no sessions yet. Import its members, rollcalls and votes on the Data page.")
        labels = {label: f"Session {label}" for label in reversed(dataset.sessions)}
        default = None if asked.get("session") in labels else _first_look(dataset)
        label = widgets.choice("Session", "session", labels, default=default, resets=_WITHIN_A_SESSION, **compact)
        if dataset.settings.fictional:
            st.badge(
                "Fictional: every name, bill and vote is invented", icon=":material/theater_comedy:", color="orange"
            )

    st.session_state["scope"] = {"dataset": name, "session": label}
    widgets.set_params(st.session_state["scope"])
    if missing := [
        f"{key} {asked[key]}" for key, value in st.session_state["scope"].items() if asked.get(key, value) != value
    ]:
        widgets.set_params(dict.fromkeys(_WITHIN_A_SESSION))
        st.warning(widgets.plain(f"There is no {missing[0]} here, so this is session {label} of {name}."))
    run = Run.of(dataset, label)
    version = (str(dataset.manifest.folder), dataset.manifest.dump(), known_revision(run.settings.encoder))
    st.session_state["opened"] = _session(run, label, version)


def session() -> Session:
    return st.session_state["opened"]


def dataset() -> Dataset | None:
    """None if it is damaged."""
    return st.session_state["dataset"]


def _first_look(dataset: Dataset) -> str:
    """The latest session that is trained, or else the latest with votes."""
    latest_first = dataset.sessions[::-1]
    return max(latest_first, key=lambda label: (Run.of(dataset, label).has("folds"), dataset.rows("votes", label) > 0))


@st.cache_resource(max_entries=6, show_spinner=False)
def _session(_run: Run, label: str, version: tuple[object, ...]) -> Session:
    """One for all visitors, until the dataset changes. It holds the tables that it has read."""
    return Session(_run, trains=False)
