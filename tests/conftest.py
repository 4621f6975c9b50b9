"""Homes, datasets and a browser for the tests. Each home is a scratch folder."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

import engine
from tests import parliament
from tests.publishers import Publishers

REAL_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    """Each of xdist's workers keeps to its share of the cores, or their threads would wait on one another."""
    if workers := os.environ.get("PYTEST_XDIST_WORKER_COUNT"):
        share = max(1, (os.cpu_count() or 1) // int(workers))
        os.environ["OMP_NUM_THREADS"] = str(share)
        # NumPy is loaded by now, and has read the environment already.
        threadpool_limits(share)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The tests that share a trained home go to one worker, so that it is built once."""
    for item in items:
        for home in {"us_import", "demo_home"} & set(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group(home))


def need(present, reason):
    """Skip, except where the run has promised to have everything."""
    if not present:
        (pytest.fail if os.environ.get("WORDDEED_TEST_ALL") else pytest.skip)(reason)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDDEED_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def mirror(monkeypatch):
    """No test may ask a real publisher for anything. No client can use this scheme."""
    monkeypatch.setenv("WORDDEED_MIRROR", "none://mirror")


@pytest.fixture
def publishers(monkeypatch):
    with Publishers() as server:
        monkeypatch.setenv("WORDDEED_MIRROR", server.address)
        yield server


@pytest.fixture
def tables():
    return parliament.tables()


@pytest.fixture
def load(tmp_path):
    """Import tables under a name, with settings that train in a moment."""

    def load(tables, name="test"):
        engine.import_files(name, [parliament.write(tables, tmp_path / "files" / name)])
        engine.configure(name, parliament.QUICK)
        return engine.open_dataset(name)

    return load


@pytest.fixture(scope="session")
def demo_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDDEED_HOME", str(folder))
        engine.open_session("demo", "2023-24").train()
    return folder


@pytest.fixture
def demo(demo_home, monkeypatch):
    """The demo's last session, trained."""
    monkeypatch.setenv("WORDDEED_HOME", str(demo_home))
    return engine.open_session("demo", "2023-24")


@pytest.fixture(scope="session")
def real_data():
    need((REAL_DATA / "us").is_dir(), "the real data is not in ../shared/data")
    return REAL_DATA


@pytest.fixture(scope="session")
def us_import(real_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("us")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDDEED_HOME", str(folder))
        return folder, engine.import_files("us", [real_data / "us"])


@pytest.fixture
def us(us_import, monkeypatch):
    monkeypatch.setenv("WORDDEED_HOME", str(us_import[0]))
    return engine.open_dataset("us")


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    need(path, "chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])
        yield browser
        browser.close()
