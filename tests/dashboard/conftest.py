import os
import socket
import subprocess
import sys
import time

import pytest

from engine.home import PROJECT


@pytest.fixture
def serve(tmp_path):
    """Start the dashboard on the current home, as the README does, and return its address. Any before it is killed."""
    servers = []

    def serve(*options):
        for server in servers:
            server.kill()
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command = [sys.executable, "-m", "streamlit", "run", "dashboard/Home.py", f"--server.port={port}", *options]
        with (tmp_path / "server.log").open("wb") as log:
            servers.append(
                subprocess.Popen(
                    [*command, "--server.headless=true"], cwd=PROJECT, env=os.environ, stdout=log, stderr=log
                )
            )
        for _ in range(300):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return f"http://127.0.0.1:{port}"
            time.sleep(0.1)
        raise AssertionError((tmp_path / "server.log").read_text())

    yield serve
    for server in servers:
        server.kill()
        server.wait()
        assert "Traceback" not in (tmp_path / "server.log").read_text()


@pytest.fixture
def page(chromium):
    """A tab that fails its test if it asks any other machine for anything."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    tab, elsewhere = chromium.new_page(viewport={"width": 1300, "height": 1600}), []
    tab.route(lambda url: "//127.0.0.1:" not in url, lambda route: (elsewhere.append(route.request.url), route.abort()))
    yield tab
    tab.close()
    assert not elsewhere
