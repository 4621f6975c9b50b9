"""Data: what a dataset holds and where it came from, and the ways to add to it."""

import streamlit as st

from dashboard import loading, scope, show, training, uploads, widgets
from dashboard.widgets import plain
from engine import UserError, delete_dataset, import_files
from engine.analysis import holdings
from engine.catalogue import cache_sizes, clear_runs, contents
from engine.dataset.tables import Dataset
from engine.exhibits.holdings import coverage
from engine.export.bundle import zipped
from engine.sources.demo import DEMO
from engine.sources.files import FORMATS, PACKED
from engine.sources.publishers import PUBLISHERS
from engine.sources.templates import TEMPLATES

MEGABYTES = 1000
COUNT = st.column_config.NumberColumn(format="localized")


def add(default: str) -> None:
    left, right = st.columns([2, 3], border=True)
    with left:
        st.subheader("Download Congress", anchor=False)
        st.markdown("Votes from Voteview, bills from GovInfo, and members' tweets or press releases.")
        loading.offer(primary=False)
        st.subheader("A US state", anchor=False)
        st.markdown("Download a session's zip from [LegiScan](https://legiscan.com/datasets), and upload it as it is.")
        st.subheader("Any other legislature", anchor=False)
        st.markdown("Fill in the templates. Only members, rollcalls and votes are needed.")
        st.download_button(
            "Templates", zipped(TEMPLATES.items()), "templates.zip", icon=":material/download:", on_click="ignore"
        )
    with right, st.form("upload", border=False):
        st.subheader("Upload files", anchor=False)
        kinds = [*FORMATS, *PACKED, ".zip"]
        files = st.file_uploader("Files or zips", kinds, accept_multiple_files=True, max_upload_size=MEGABYTES)
        name = st.text_input("Into the dataset", default, max_chars=64, placeholder="A new name, or one that you have")
        if st.form_submit_button("Import", type="primary"):
            store(name.strip(), files)


def store(name: str, files: list) -> None:
    try:
        if not (files and name):
            raise UserError("Choose some files, and name the dataset.")
        with st.spinner("Importing"), uploads.saved(files) as paths:
            report = import_files(name, paths)
    except (UserError, OSError) as error:
        st.error(plain(f"{error} Nothing was changed."))
        return
    st.session_state["done"] = " ".join(
        [f"Imported into {name}." if report.changed else f"{name} had all of this already.", *report.notes]
    )
    st.switch_page(widgets.DATA, query_params={"dataset": name})


def describe(dataset: Dataset) -> None:
    st.header(plain(f"What {dataset.settings.title or dataset.name} holds"), anchor=False)
    counts = (
        contents(dataset)
        .drop(columns="dataset")
        .rename(columns={"rollcalls": "roll calls"})
        .rename(columns=str.capitalize)
    )
    if len(counts):
        st.dataframe(counts, hide_index=True, column_config=dict.fromkeys(counts.columns[1:], COUNT), height="content")
    if months := dict(coverage(dataset)):
        st.subheader("By month", anchor=False)
        show.figure(
            months[widgets.switch("Count", "count", {name: name for name in months}, label_visibility="collapsed")],
            caption=False,
        )

    if len(log := holdings.dropped(dataset)):
        st.subheader("What was read, and what was dropped", anchor=False)
        st.dataframe(
            log.rename(columns=str.capitalize),
            hide_index=True,
            column_config=dict.fromkeys(["Read", "Kept", "Dropped"], COUNT),
        )
        for note in dataset.manifest.imports[-1]["notes"]:
            st.caption(plain(note))
    st.subheader("How to cite it", anchor=False)
    used = [publisher for key, publisher in PUBLISHERS.items() if key in holdings.publishers(dataset)]
    for publisher in used:
        st.code(publisher.citation, language=None, wrap_lines=True)
        st.caption(plain(publisher.terms))
    if not used:
        st.markdown(
            "It is invented, and needs no credit."
            if dataset.settings.fictional
            else "It came from tables of your own. Cite whoever published them."
        )


@st.dialog("Delete this dataset?")
def confirm(name: str) -> None:
    st.markdown(f"This deletes **{plain(name)}**, with its attributes, dismissals and training. It cannot be undone.")
    if st.button("Delete it", type="primary"):
        delete_dataset(name)
        st.session_state["done"] = f"Deleted {name}."
        st.session_state.pop("scope", None)
        st.switch_page(widgets.DATA, query_params={})


def tidy(name: str) -> None:
    size, downloads, texts = cache_sizes(name)["megabytes"]
    st.subheader("Disk space", anchor=False)
    st.markdown(f"Training has cached **{size:,.0f} MB** for this dataset. It can be built again.")
    st.caption(f"All datasets share {downloads:,.0f} MB of downloads and {texts:,.0f} MB of encoded texts.")
    with st.container(horizontal=True):
        st.button("Clear the cache", icon=":material/mop:", on_click=clear_runs, args=[name], disabled=not size)
        if name != DEMO and st.button("Delete this dataset", icon=":material/delete:"):
            confirm(name)


dataset = scope.dataset()
st.title("Data", anchor=False)
if done := st.session_state.pop("done", None):
    st.success(plain(done))
if training.is_writable():
    add("" if dataset is None or dataset.name == DEMO else dataset.name)
if dataset is not None:
    describe(dataset)
if training.is_writable():
    tidy(st.session_state["chosen"])
