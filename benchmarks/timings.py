"""Time the command, the Python API and the pages on one session, from an empty home.

    python -m benchmarks.timings                                        # the demo
    python -m benchmarks.timings --data PATH --session S --bill B       # real data
    python -m benchmarks.timings --generated posts                      # ten times the usual posts

It needs the development requirements and Chromium. A model from the hub must be downloaded already.
"""

import argparse
import os
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import engine
from benchmarks import legislature, pages, visitors
from benchmarks.stopwatch import command, report, timed
from engine.exhibits.members import session_map
from engine.export import Print
from engine.export.images import render
from engine.home import home
from engine.session import Session
from engine.store import jobs

PARTS = ("train", "commands", "python", "clicks", "crowd")


def train(session: Session) -> None:
    """With the time at which each stage was ready, and so its pages usable."""
    began, run = time.time(), session.run
    command("`train`, from nothing", "train", run.dataset.name, "--session", run.session)
    ready = {
        stage: (run.folder(stage) / "stage.json").stat().st_mtime - began
        for each, stage in run.for_pages()
        if each == run
    }
    print(f"| Ready after | {', '.join(f'{stage} {seconds:.0f} s' for stage, seconds in ready.items())} |", flush=True)


def commands(name: str, label: str, bill: str) -> None:
    session = ("--session", label)
    command("`predict`, cached", "predict", name, *session, "--bill", bill)
    command("`predict`, a draft", "predict", name, *session, "--title", "A bill to mend bridges")
    command("`gaps`, cached", "gaps", name, *session)
    command("`cold-start`, one new mask", "cold-start", name, *session, "--ratios=0.5", "--seeds=1")
    with tempfile.TemporaryDirectory() as out:
        command("`export`", "export", name, *session, "--out", out)


def python(session: Session, bill: str) -> None:
    report("Python: `predict`", [timed(lambda: session.predict(bill)) for _ in range(5)])
    report("Python: `gaps.cases`", [timed(session.gaps.cases) for _ in range(5)])
    session.forecast(title="A first draft")
    report("Python: a draft", [timed(partial(session.forecast, title=f"A bill on {n} roads")) for n in range(5)])
    figure = session_map(session, "joint").figure
    report("Python: a figure as PDF", [timed(partial(render, figure, Print())) for _ in range(3)])


def gpu(name: str, label: str) -> None:
    import torch

    if not torch.cuda.is_available():
        print("| One fit of `joint` on a GPU | skipped: there is no CUDA device |", flush=True)
        return
    report("One fit of `joint` on a GPU", [engine.benchmark(name, "mou-random", "joint", sessions=[label]).fit_seconds])


def clicks(session: Session, bill: str) -> None:
    has_cases = bool(len(session.gaps.cases()))
    with pages.dashboard(session.run) as (page, address):
        pages.clicks(page, f"{address}&bill={bill}", has_cases=has_cases, has_posts=not session.is_thin)


def crowd(session: Session) -> None:
    bills = list(session.featured["measure"].head(10))
    with pages.dashboard(session.run) as (page, address):
        unused = int(time.time())
        jobs.start([(replace(session.run, seed=unused + step), "folds") for step in range(30)])
        try:
            visitors.crowd(address, bills)
            pages.crowd(page, address, bills)
        finally:
            jobs.cancel(session.run)


def main(scratch: str) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, help="a file or folder to import; by default the demo is timed")
    parser.add_argument("--session", default="2023-24")
    parser.add_argument("--bill", default="SB151")
    parser.add_argument("--generated", choices=["usual", *legislature.USUAL], help="what to have ten times as much of")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--home", default=scratch, help="a home to keep, so that it can be timed again or profiled")
    chosen = parser.parse_args()
    os.environ["WORDDEED_HOME"] = chosen.home
    if chosen.generated:
        sizes = {kind: size * (10 if kind == chosen.generated else 1) for kind, size in legislature.USUAL.items()}
        chosen.data, chosen.session, chosen.bill = (
            legislature.write(home() / "files", **sizes),
            legislature.SESSION,
            legislature.BILL,
        )
    name = "timed" if chosen.data else "demo"

    print("| What | Median |\n|---|---|")
    command("`worddeed --help`", "--help")
    if chosen.data and "train" in chosen.only:
        command("`import`", "import", name, str(chosen.data))
    if chosen.generated:
        # Its words mean nothing to a language model.
        engine.configure(name, {"encoder": "hashing"})
    session = engine.open_session(name, chosen.session)
    if "train" in chosen.only:
        train(session)
    if "commands" in chosen.only:
        commands(name, chosen.session, chosen.bill)
    if "python" in chosen.only:
        python(session, chosen.bill)
        gpu(name, chosen.session)
    if "clicks" in chosen.only:
        clicks(session, chosen.bill)
    if "crowd" in chosen.only:
        crowd(session)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
