"""Adding the user's own columns to the members, from a page."""

import streamlit as st

from dashboard import training, uploads, widgets
from engine import UserError, add_attributes
from engine.analysis.names import attribute_column, with_own_names
from engine.exhibits import WHO
from engine.session import Session


def offer(session: Session) -> None:
    if not training.is_writable():
        return
    outcome = st.session_state.pop("attributes-stored", None)
    with st.expander("Add an attribute, such as caucus"):
        st.markdown(
            "Download the members, add a column for each attribute, and upload the file. You can then colour the maps "
            "by it, and see how much of a split it explains. It is kept for this session, and nothing is trained again."
        )
        members = with_own_names(session.directory.members[[*WHO, *session.directory.attributes]])
        widgets.csv_button("Download the members", lambda: members, "members")
        types = ["csv", "tsv", "txt", "xlsx", "xls", "ods", "parquet"]
        st.file_uploader(
            "Members with attributes", types, key="upload", max_upload_size=10, on_change=_store, args=[session]
        )
        if outcome:
            (st.error if isinstance(outcome, UserError) else st.success)(widgets.plain(str(outcome)))


def _store(session: Session) -> None:
    if (upload := st.session_state["upload"]) is None:
        return
    with uploads.saved([upload]) as (path,):
        try:
            stored = add_attributes(session.run.dataset.name, path, session=session.run.session)
        except UserError as error:
            st.session_state["attributes-stored"] = error
            return
    counts = (f"{row.attribute} for {row.members} members" for row in stored.itertuples())
    st.session_state["attributes-stored"] = f"Stored {', '.join(counts)}."
    widgets.set_params({"colour": attribute_column(stored["attribute"].iloc[0])})
