import os
import signal
import time
from dataclasses import replace

import pytest

import engine
from engine.dataset.time import Window
from engine.store import jobs
from engine.store.runs import Run


def wait_for(run, state):
    deadline = time.time() + 90
    while (job := jobs.status(run)).state != state:
        assert time.time() < deadline, job
        time.sleep(0.05)
    return job


@pytest.fixture
def run(load, tables):
    return Run.of(load(tables), "9")


def test_a_job_is_started_once_and_can_be_cancelled(run):
    jobs.start(run.for_pages())
    job = wait_for(run, "running")
    jobs.start(run.for_pages())
    assert jobs.status(run).pid == job.pid != os.getpid()
    jobs.cancel(run)
    assert jobs.status(run).state == "cancelled"


def test_a_killed_job_is_not_taken_for_a_running_one(run):
    jobs.start(run.for_pages())
    os.kill(wait_for(run, "running").pid, signal.SIGKILL)
    assert "stopped before it finished" in wait_for(run, "failed").message
    assert len(engine.open_session("test", "9").predict("B1", model="joint")) == 15


def test_a_job_that_fails_says_why(run):
    jobs.start(Run.of(run.dataset, "9", {"encoder": "no/such/folder"}).for_pages())
    assert "no/such/folder" in wait_for(run, "failed").message


def test_a_job_builds_the_very_runs_that_were_ordered(run):
    varied = replace(run, seed=4, window=Window("2019-01-01", "2019-06-01"), mask=engine.Mask(0.2, ("003",)))
    varied = replace(varied, settings=run.settings.changed({"relations": "signs,uses"}))
    jobs.start([(varied, "map")])
    wait_for(run, "idle")
    assert varied.has("map") and not run.has("map")
