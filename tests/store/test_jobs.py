import os
import signal
import time

import pytest

import engine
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
    jobs.start(run)
    job = wait_for(run, "running")
    jobs.start(run)
    assert jobs.status(run).pid == job.pid != os.getpid()
    jobs.cancel(run)
    assert jobs.status(run).state == "cancelled"


def test_a_killed_job_is_not_taken_for_a_running_one(run):
    jobs.start(run)
    os.kill(wait_for(run, "running").pid, signal.SIGKILL)
    assert "stopped before it finished" in wait_for(run, "failed").message
    assert len(engine.open_session("test", "9").predict("B1")) == 15


def test_a_job_that_fails_says_why(run):
    engine.configure("test", {"encoder": "no/such/folder"})
    jobs.start(run)
    assert "no/such/folder" in wait_for(run, "failed").message
