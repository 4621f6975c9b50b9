"""Who may change things through the dashboard, and what a public one has ready."""

import os
from dataclasses import replace

READ_ONLY = "WORDDEED_READ_ONLY"


def is_writable(address: str | None) -> bool:
    """Only on loopback, unless `$WORDDEED_READ_ONLY` says otherwise. A value that is not `0` locks it."""
    if chosen := os.environ.get(READ_ONLY):
        return chosen == "0"
    return address in ("127.0.0.1", "localhost", "::1")


def prepare_demo() -> None:
    """Visitors cannot train it. The session that they open on is built now, and the rest while they browse."""
    from engine.catalogue import open_dataset, open_session
    from engine.dataset.masks import Mask
    from engine.sources.demo import DEMO
    from engine.store import jobs
    from engine.store.runs import Run, is_built
    from engine.studies.cold_start import SHOWN_SHARE
    from engine.terminal import progress_bar

    *earlier, last = open_dataset(DEMO).sessions
    with progress_bar() as progress:
        session = open_session(DEMO, last, progress=progress).train()
    masks = [(replace(session.run, mask=Mask(SHOWN_SHARE)), "map"), *session.cold_start().tasks]
    for tasks in [masks, *(Run.of(session.run.dataset, label).for_pages() for label in earlier)]:
        if not is_built(tasks):
            jobs.start(tasks)
