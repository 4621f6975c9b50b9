"""Starting a run from a page, and watching it."""

import streamlit as st

from dashboard.widgets import plain
from engine.store import jobs
from engine.store.runs import Run


def ready(run: Run, stage: str) -> bool:
    """Whether a stage is built. If it is not, show its progress, or the way to start it."""
    if run.has(stage):
        return True
    job = jobs.status(run)
    if run.dataset.settings.fictional and job.state == "idle":
        jobs.start(run)
    with st.container(border=True):
        if jobs.status(run).active:
            _watch(run, stage)
        else:
            _offer(run, job)
    return False


def _is_local() -> bool:
    """On a server that other machines can reach, visitors may not start or stop work on real data."""
    return st.get_option("server.address") in ("127.0.0.1", "localhost", "::1")


def _offer(run: Run, job: jobs.Job) -> None:
    if not run.dataset.rows("votes", run.session):
        st.markdown("This session has no votes to learn from. Add them with `worddeed import`.")
    elif _is_local() or run.dataset.settings.fictional:
        if job.state == "failed":
            st.error(plain(job.message))
        st.markdown(
            f"**Session {plain(run.session)} is {'partly' if run.has('folds') else 'not yet'} trained on this data.** "
            "A Congress takes a few minutes, and goes on training if you leave the page."
        )
        st.button("Train this session", type="primary", icon=":material/play_arrow:", on_click=jobs.start, args=[run])
    else:
        st.markdown("This session is not trained. Whoever runs this server can train it with `worddeed train`.")


@st.fragment(run_every=1)
def _watch(run: Run, stage: str) -> None:
    job = jobs.status(run)
    if run.has(stage) or not job.active:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(min(job.done, 1.0), f"Training session {plain(run.session)}: {plain(job.message)}")
        if _is_local():
            st.button("Cancel", on_click=jobs.cancel, args=[run], disabled=job.state != "running")
