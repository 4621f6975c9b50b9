"""Time the command, the Python API and the pages on one session, from an empty home.

    python benchmarks/timings.py                                           # the demo
    python benchmarks/timings.py --data FOLDER --session S --bill B        # real data

It needs the development requirements and Chromium. A model from the hub must be downloaded already.
"""

import argparse
import os
import shutil
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import Page, sync_playwright

import engine
from engine.exhibits.members import session_map
from engine.export import FORMATS, Print
from engine.export.images import render

REPEATS = 10


def report(what: str, seconds: list[float], extra: str = "") -> None:
    worst = f", worst {max(seconds):.2f} s" if len(seconds) > 1 else ""
    print(f"| {what} | {statistics.median(seconds):.2f} s{worst}{extra} |", flush=True)


def timed(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def command(what: str, *arguments: str) -> None:
    began = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "engine", *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"worddeed {' '.join(arguments)} failed")
    report(what, [time.perf_counter() - began], f", {usage.ru_maxrss / 1024**2:.1f} GB")


@contextmanager
def dashboard() -> Iterator[tuple[Page, str]]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    arguments = [sys.executable, "-m", "engine", "dashboard", "--no-browser", f"--port={port}"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            next(line for line in server.stdout or () if b"URL" in line)
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(
                    executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
                )
                yield browser.new_page(viewport={"width": 1300, "height": 1000}), f"http://127.0.0.1:{port}"
        finally:
            server.send_signal(signal.SIGKILL)


def until_drawn(page: Page, action: Callable[[], object], selector: str = "body") -> float:
    """From an action until the script has run, the selector shows, and the browser has painted."""
    page.evaluate("""() => {
        window.finished = false;
        const app = document.querySelector("[data-test-script-state]");
        const watch = new MutationObserver(() => window.finished = app.dataset.testScriptState == "notRunning");
        watch.observe(app, {attributeFilter: ["data-test-script-state"]});
    }""")
    began = time.perf_counter()
    action()
    page.wait_for_function("selector => window.finished && document.querySelector(selector)", arg=selector)
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    return time.perf_counter() - began


def clicks(page: Page, address: str) -> None:
    def press(role: str, name: str, nth: int = 0) -> Callable[[], None]:
        return lambda: page.get_by_role(role, name=name).nth(nth).dispatch_event("click")  # type: ignore[arg-type]

    def opens() -> None:
        page.goto(address)
        page.wait_for_selector(".scatterlayer .point")

    report("Roll call page, first paint from a server just started", [timed(opens)])
    page.wait_for_selector("[data-test-script-state=notRunning]")
    models = ("Votes only", "Votes and words") * (REPEATS // 2)
    report("Roll call: switch model", [until_drawn(page, press("radio", name)) for name in models])
    report("Roll call: the triplet model", [until_drawn(page, press("radio", "Triplet"))])
    report("Open Legislators", [until_drawn(page, press("link", "Legislators"), ".scatterlayer .point")])
    layouts = ("UMAP", "PCA") * (REPEATS // 2)
    report("Legislators: switch layout", [until_drawn(page, press("radio", name)) for name in layouts])
    until_drawn(page, press("link", "Word & Deed"))
    box = page.get_by_label("Search members and bills")

    def search(words: str) -> float:
        # The box searches by itself after a pause, which may come before Enter.
        return until_drawn(page, lambda: [step() for step in (partial(box.fill, words), partial(box.press, "Enter"))])

    report("Home: search", [search(words) for words in ("tax", "act", "minimum wage", "health", "a")])
    until_drawn(page, press("link", "of deciding votes"))
    report("Legislators: open a profile", [until_drawn(page, press("link", "distance", i % 5)) for i in range(REPEATS)])

    def visit(what: str, link: str, selector: str = ".js-plotly-plot") -> None:
        report(what, [until_drawn(page, press("link", link), selector)])

    def switch(what: str, *names: str) -> None:
        report(what, [until_drawn(page, press("radio", name, -1)) for name in names])

    visit("Open Mismatches", "Mismatches")
    report("Mismatches: open a case", [until_drawn(page, press("button", "reversal", i % 5)) for i in range(1, 6)])
    switch("Mismatches: switch view", *("One bill", "How often", "Cases") * 2)
    visit("Open Clusters", "Clusters")
    chambers = page.get_by_role("radiogroup", name="Chamber").get_by_role("radio").all_inner_texts()
    switch("Clusters: a chamber not seen before", *chambers[1:])
    switch("Clusters: switch model", *models)
    visit("Open Hashtags", "Hashtags")
    switch("Hashtags: a view not seen before", "One hashtag", "One bill", "The corpus")
    switch("Hashtags: switch view", *("Valence", "One hashtag", "One bill", "The corpus") * 2)
    visit("Open Party discipline, with nothing cached", "Party discipline")
    switch("Party discipline: switch roll calls", *("Parties opposed", "All") * (REPEATS // 2))
    switch("Party discipline: the network, with nothing cached", "Cosponsorship")
    visit("Open Benchmarks", "Benchmarks")
    switch("Benchmarks: switch results", *("On this dataset", "On the US Congress") * 2)
    report("Export: first preview", [until_drawn(page, press("button", "Export"), "[role=dialog] img")])
    switch("Export: switch width", *("One column", "Two columns") * 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", help="a folder to import; by default the demo is timed")
    parser.add_argument("--session", default="2023-24")
    parser.add_argument("--bill", default="SB151")
    chosen = parser.parse_args()
    name, session = "timed" if chosen.data else "demo", ("--session", chosen.session)

    print("| What | Median |\n|---|---|")
    command("`worddeed --help`", "--help")
    if chosen.data:
        command("`import`", "import", name, chosen.data)
        command("`predict`, with nothing cached", "predict", name, *session, "--bill", chosen.bill)
    else:
        with dashboard() as (page, address):

            def first_open() -> None:
                page.goto(address)
                page.get_by_text("On bills that it had not seen").wait_for(timeout=600_000)

            report("First open, until predictions show", [timed(first_open)])
            run = engine.open_session(name, chosen.session).run
            report(
                "From then until every stage is built", [timed(lambda: engine.open_session(name, run.session).train())]
            )
    command("`gaps`, if it is not cached yet", "gaps", name, *session)
    command("`train`, whatever is left", "train", name, *session)
    command("`predict`, cached", "predict", name, *session, "--bill", chosen.bill)
    command("`gaps`, cached", "gaps", name, *session)
    opened = engine.open_session(name, chosen.session)
    report("Python: `gaps.cases`", [timed(opened.gaps.cases) for _ in range(REPEATS)])
    report("Python: `predict`", [timed(lambda: opened.predict(chosen.bill)) for _ in range(REPEATS)])
    report("Python: `map`", [timed(opened.map) for _ in range(REPEATS)])
    figure = session_map(opened, "joint").figure
    for style in map(Print, FORMATS):
        report(f"Python: the map as {style.format}", [timed(partial(render, figure, style)) for _ in range(3)])
    with tempfile.TemporaryDirectory() as out:
        command("`export`", "export", name, *session, "--out", out)
    # The pages are timed as a first visitor finds them.
    for table in opened.run.root.parent.glob("*/*.parquet"):
        table.unlink()
    command("`cold-start`, one trial", "cold-start", name, *session, "--ratios=0.5", "--seeds=1")
    with dashboard() as (page, address):
        clicks(page, f"{address}/roll_call?dataset={name}&session={chosen.session}&bill={chosen.bill}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WORDDEED_HOME"] = home
        main()
