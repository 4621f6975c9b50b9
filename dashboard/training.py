"""Starting work from a page, and watching it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from dashboard.widgets import plain
from engine import serving
from engine.models import FORECAST
from engine.store import jobs
from engine.store.runs import Run, Task, is_built


@dataclass(frozen=True)
class Work:
    place: jobs.Place
    #: What its progress bar is called.
    label: str
    is_done: Callable[[], bool]
    start: Callable[[], None]


def ready(run: Run, *stages: str) -> bool:
    """Whether these stages are built. If they are not, show their progress, or the way to train the session."""
    return trained([(run, stage) for stage in stages])


def trained(tasks: list[Task]) -> bool:
    """As `ready`, for any of the tasks that training does. They go first, and the rest follow."""
    if is_built(tasks):
        return True
    run = tasks[0][0]
    order = tasks + run.for_pages()
    if run.dataset.settings.fictional and is_writable() and jobs.status(run).state == "idle":
        jobs.start(order)
    note = (
        f"**Session {plain(run.session)} is {'partly' if run.has('text') else 'not yet'} trained on this data.** "
        "A Congress takes a few minutes, and goes on training if you leave the page."
    )
    if any(each.is_damaged(stage) for each, stage in tasks):
        note = "**A cached file of this session is damaged.** Training builds it again. Your data is not affected."
    return on_demand(tasks, "Train this session", note, order=order)


def on_demand(tasks: list[Task], action: str, note: str, *, order: list[Task] | None = None) -> bool:
    """Whether tasks are built. If they are not, show their progress, or a button that starts `order`, or them."""
    run, is_done = tasks[0][0], partial(is_built, tasks)
    if not run.can_look_back and any(stage != FORECAST for _, stage in tasks):
        st.container(border=True).markdown(
            "This session has too few votes to learn from yet. The Roll call page can forecast its bills."
        )
        return False
    work = Work(run, f"Training session {run.session}", is_done, partial(jobs.start, order or tasks))
    return is_done() or offer(work, action, note, key=str([each.folder(stage).name for each, stage in tasks]))


def offer(work: Work, action: str, note: str, *, key: str = "") -> bool:
    """Whether work is done. If it is not, show its progress, or a button that starts it."""
    if work.is_done():
        return True
    job = jobs.status(work.place)
    with st.container(border=True):
        if job.active:
            watch(work.place, work.label, work.is_done, f"{action} {key}")
        elif is_writable():
            if job.state == "failed":
                st.error(f"The last run failed. {plain(job.message)}")
            st.markdown(note)
            st.button(action, f"{action} {key}", type="primary", icon=":material/play_arrow:", on_click=work.start)
        else:
            st.markdown("This has not been computed. Whoever runs this server can do it with the `worddeed` command.")
    return False


def is_writable() -> bool:
    """Whether visitors may start or stop work, or change any data."""
    return serving.is_writable(st.get_option("server.address"))


@st.fragment(run_every=1)
def watch(place: jobs.Place, label: str, is_done: Callable[[], bool], key: str) -> None:
    """A job's progress, until what is wanted of it is done or it ends."""
    job = jobs.status(place)
    if is_done() or not job.active:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(min(job.done, 1.0), plain(f"{label}: {job.message}"))
        if is_writable():
            st.button("Cancel", f"cancel {key}", on_click=jobs.cancel, args=[place])
