import os
import shlex
import shutil
import socket
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

import engine
from benchmarks import visitors
from engine import serving
from engine.catalogue import clear_runs
from engine.home import PROJECT


@pytest.mark.parametrize(
    ("address", "chosen", "writable"),
    [("127.0.0.1", "", True), ("0.0.0.0", "", False), (None, "", False), ("::1", "yes", False), ("0.0.0.0", "0", True)],
)
def test_who_may_change_things(address, chosen, writable, monkeypatch):
    monkeypatch.setenv(serving.READ_ONLY, chosen)
    assert serving.is_writable(address) == writable


def test_the_procfile_builds_what_is_missing_and_serves_it_to_read(demo_home, home, page, tmp_path):
    shutil.copytree(demo_home, home)
    run = engine.open_session("demo", "2023-24").run
    shutil.rmtree(run.folder("corpus"))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = (PROJECT / "Procfile").read_text().removeprefix("web: python")
    with (tmp_path / "log").open("wb") as log:
        environment = os.environ | {"PORT": str(port)}
        server = subprocess.Popen(
            f"exec {shlex.quote(sys.executable)}{command}", shell=True, env=environment, stdout=log, stderr=log
        )
    try:
        while b"URL" not in (tmp_path / "log").read_bytes():
            assert server.poll() is None, (tmp_path / "log").read_text()
            time.sleep(0.2)
        assert run.has("corpus") and f"  URL: http://localhost:{port}" in (tmp_path / "log").read_text()
        page.goto(f"http://127.0.0.1:{port}/roll_call?bill=SB151&required=1/2")
        expect(page.get_by_role("heading", name="What if:")).to_be_visible(timeout=90_000)
        page.get_by_role("link", name="Data").click()
        expect(page.get_by_role("heading", name="How to cite it")).to_be_visible()
        assert (
            page.locator("input[type=file]").count() == page.get_by_role("button", name="Clear the cache").count() == 0
        )
    finally:
        server.kill()
        server.wait()
        clear_runs("demo")


def test_a_server_just_started_draws_every_page_for_visitors_who_all_come_at_once(demo, serve):
    address = serve()

    def visit(page):
        with visitors.visiting(address) as server:
            return set(visitors.ask(server, *page.partition("?")[::2]))

    pages = ["roll_call?view=draft&title=Dues", "roll_call", "gaps", "legislators", "clusters", "hashtags", "data"]
    with ThreadPoolExecutor(2 * len(pages)) as pool:
        assert all("heading" in kinds and "exception" not in kinds for kinds in pool.map(visit, 2 * pages))


def test_the_wheel_has_the_pages_their_theme_and_the_shipped_results(tmp_path):
    ignored = shutil.ignore_patterns(
        ".venv", ".git", ".*_cache", "__pycache__", "*.egg-info", "datasets", "runs", "downloads", "encoders"
    )
    source = shutil.copytree(PROJECT, tmp_path / "source", ignore=ignored)
    build = f"from setuptools.build_meta import build_wheel; build_wheel({str(tmp_path)!r})"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = set(wheel.namelist())
    wanted = {
        str(path.relative_to(source))
        for folder in ("engine", "dashboard")
        for path in (source / folder).rglob("*.*")
        if path.is_file()
    }
    assert wanted <= packed and "dashboard/.streamlit/config.toml" in wanted
