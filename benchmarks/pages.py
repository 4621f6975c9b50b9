"""The pages, as Chromium sees them."""

import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import stopwatch
from benchmarks.stopwatch import timed
from engine.store.runs import Run

REPEATS = 6
_LISTEN = """window.WebSocket = class extends WebSocket {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", () => window.heard = performance.now());
    }
}"""
#: A very short run is never marked as running, and is known by the server's having gone quiet.
_WATCH = """selector => {
    const began = performance.now(), app = document.querySelector("[data-test-script-state]");
    let ran = false;
    new MutationObserver(() => ran = true).observe(app, {attributeFilter: ["data-test-script-state"]});
    window.took = new Promise(done => {
        const look = () => {
            const answered = ran || (window.heard > began && performance.now() > window.heard + 100);
            if (answered && app.dataset.testScriptState == "notRunning" && document.querySelector(selector))
                requestAnimationFrame(() => setTimeout(() => done((performance.now() - began) / 1000)));
            else if (performance.now() > began + 120000) done(null);
            else setTimeout(look, 10);
        };
        look();
    });
}"""


@contextmanager
def dashboard(run: Run) -> Iterator[tuple[Page, str]]:
    """A tab, and the address of the run's Roll call page on a server that has just started."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    arguments = [sys.executable, "-m", "engine", "dashboard", "--no-browser", f"--port={port}"]
    with (
        subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server,
        ThreadPoolExecutor(1) as reader,
    ):
        try:
            assert server.stdout is not None
            next(line for line in server.stdout if b"URL" in line)
            # Whatever else it prints is a fault.
            reader.submit(sys.stderr.buffer.writelines, server.stdout)
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(
                    executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
                )
                address = f"http://127.0.0.1:{port}/roll_call?dataset={run.dataset.name}&session={run.session}"
                yield _tab(browser), address
        finally:
            server.send_signal(signal.SIGKILL)


def until_drawn(page: Page, action: Callable[[], object], selector: str = "body") -> float:
    """From an action until the script has run, the selector shows, and the browser has painted."""
    page.evaluate(_WATCH, selector)
    action()
    return _took(page)


def _took(page: Page) -> float:
    return page.evaluate("window.took") or sys.exit(f"Nothing was drawn in two minutes at {page.url}")


def _tab(browser: Browser) -> Page:
    tab = browser.new_page(viewport={"width": 1300, "height": 1000})
    tab.add_init_script(_LISTEN)
    tab.set_default_timeout(120_000)
    return tab


def _press(page: Page, role: Any, name: str, nth: int = 0) -> Callable[[], None]:
    """The element is found now, so that the search for it is not timed."""
    return partial(page.get_by_role(role, name=name).nth(nth).element_handle().dispatch_event, "click")


def clicks(page: Page, address: str, *, has_cases: bool, has_posts: bool) -> None:
    every: list[float] = []

    def report(what: str, seconds: list[float]) -> None:
        every.extend(seconds)
        stopwatch.report(what, seconds)

    press = partial(_press, page)

    def opens() -> None:
        page.goto(address)
        page.wait_for_selector(".scatterlayer .point")

    stopwatch.report("Roll call page, first paint from a server just started", [timed(opens)])
    page.wait_for_selector("[data-test-script-state=notRunning]")
    models = ("Votes only", "Votes and words") * (REPEATS // 2)
    switches = ("Votes only", "Forecast") * (REPEATS // 2)
    report("Roll call: switch model", [until_drawn(page, press("radio", name)) for name in switches])

    def choose(box: str, nth: int) -> float:
        field = page.get_by_role("combobox", name=box, exact=True)
        # Scrolling closes the list, so it must be over first.
        field.scroll_into_view_if_needed()
        page.wait_for_timeout(300)
        field.click()
        return until_drawn(page, press("option", "", nth))

    report("Roll call: a bill not seen before", [choose("Bill", nth + 1) for nth in range(REPEATS)])
    report("Roll call: one member's reasons", [choose("Member", nth) for nth in range(3)])
    stopwatch.report("Open the draft form, and load the model", [until_drawn(page, press("radio", "Your own draft"))])
    title = page.get_by_role("textbox", name="Title")

    def draft(words: str) -> float:
        title.fill(words)
        return until_drawn(page, partial(title.press, "Enter"), ".barlayer")

    stopwatch.report("The first draft, which loads the encoder", [draft("A bill to mend roads")])
    stopwatch.report("A draft bill", [draft(f"A bill to {verb} taxes") for verb in ("raise", "lower", "simplify")])
    until_drawn(page, press("radio", "Voted on"))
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

    if has_cases:
        visit("Open Mismatches", "Mismatches")
        switch("Mismatches: switch view", *("One bill", "How often", "Cases") * 2)
    visit("Open Clusters", "Clusters")
    if chambers := page.get_by_role("radiogroup", name="Chamber").get_by_role("radio").all_inner_texts():
        switch("Clusters: a chamber not seen before", *chambers[1:])
    switch("Clusters: switch model", *models)
    if has_posts:
        visit("Open Hashtags", "Hashtags")
        switch("Hashtags: switch view", *("One hashtag", "One bill", "The corpus", "Valence") * 2)
    visit("Open Party discipline", "Party discipline")
    switch("Party discipline: switch roll calls", *("Parties opposed", "All") * (REPEATS // 2))
    switch("Party discipline: the network", "Cosponsorship")
    visit("Open Data", "Data")
    visit("Open Benchmarks", "Benchmarks")
    switch("Benchmarks: switch results", *("On this dataset", "On the US Congress") * 2)
    stopwatch.report("Export: first preview", [until_drawn(page, press("button", "Export"), "[role=dialog] img")])
    widths = ("One column", "Two columns") * 2
    stopwatch.report("Export: switch width", [until_drawn(page, press("radio", name)) for name in widths])
    stopwatch.report(f"Every click above, 95th percentile of {len(every)}", [float(np.quantile(every, 0.95))])


def crowd(page: Page, address: str, bills: list[str]) -> None:
    """A browser for each bill, all clicking at one moment. Each must go on showing its own bill."""
    assert page.context.browser is not None
    tabs, seconds = [_tab(page.context.browser) for _ in bills], list[float]()
    for tab, bill in zip(tabs, bills, strict=True):
        tab.goto(f"{address}&bill={bill}")
        tab.wait_for_selector(".scatterlayer .point")
    titles = [tab.locator("h1").inner_text() for tab in tabs]
    for model in ("Votes only", "Forecast"):
        for tab, click in [(tab, _press(tab, "radio", model)) for tab in tabs]:
            tab.evaluate(_WATCH, "body")
            click()
        seconds += map(_took, tabs)
    wrong = sum(
        tab.locator("h1").inner_text() != title or tab.get_by_test_id("stException").count() > 0
        for tab, title in zip(tabs, titles, strict=True)
    )
    stopwatch.report(
        f"{len(tabs)} browsers at once while a run trains", seconds, f"; {wrong} with an error or another's view"
    )
