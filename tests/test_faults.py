"""Commands in processes of their own, under faults."""

import random
import resource
import shlex
import subprocess
import sys
import time

import pytest

import engine
from engine.store import jobs
from tests import parliament

WORDDEED = [sys.executable, "-m", "engine"]
PREDICT = [*WORDDEED, *shlex.split("predict test --session 9 --bill B1 --model joint --csv")]


def with_little_room(arguments):
    """A limit on the size of files fails a write as a full disk does."""

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (9_000, 9_000))

    return subprocess.run(arguments, capture_output=True, text=True, preexec_fn=limit)


def test_a_full_disk_gets_a_sentence_and_loses_nothing(load, tables, tmp_path):
    before = load(tables).manifest.dump()
    posts = [{"member_id": "000", "time": "2019-02-01", "text": f"{random.Random(n).random()}"} for n in range(3000)]
    more = parliament.write(parliament.with_rows(tables, "statements", *posts), tmp_path / "more")
    for arguments in ([*WORDDEED, "import", "test", str(more)], PREDICT):
        ended = with_little_room(arguments)
        assert (
            ended.returncode == 1 and "too large" in ended.stderr.splitlines()[-1] and "Traceback" not in ended.stderr
        )
    assert engine.open_dataset("test").manifest.dump() == before
    session = engine.open_session("test", "9")
    assert "too large" in jobs.status(session.run).message and len(session.predict("B1", model="joint")) == 15


@pytest.mark.parametrize("seed", range(2))
def test_an_import_that_is_killed_at_any_moment_leaves_the_old_dataset_or_the_new(seed, load, tables, tmp_path):
    def votes():
        return engine.open_dataset("test").table("votes")

    load(tables)
    old, changed = votes(), parliament.write(parliament.reversed_votes(tables, "roll > 0"), tmp_path / "more")
    with subprocess.Popen(
        [*WORDDEED, "import", "test", changed], stderr=subprocess.PIPE, stdout=subprocess.DEVNULL
    ) as process:
        next(line for line in process.stderr if b"Storing votes" in line)
        time.sleep(random.Random(seed).uniform(0, 0.2))
        process.kill()
    assert set(votes()["vote"] == old["vote"]) in ({True}, {False})


def test_training_that_is_killed_at_random_moments_ends_as_if_it_never_was(load, tables):
    load(tables)
    load(tables, "calm")
    rng = random.Random(0)
    for stage in (b"Encoding bills", b"Fitting fold 2", b"Fitting fold 5"):
        with subprocess.Popen(PREDICT, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
            if any(stage in line for line in process.stderr):
                time.sleep(rng.uniform(0, 0.3))
            process.kill()
    killed, calm = (engine.open_session(name, "9").predict("B1", model="joint") for name in ("test", "calm"))
    assert killed["p_yea"].tolist() == pytest.approx(calm["p_yea"].tolist(), abs=1e-4)
    assert not list(engine.open_session("test", "9").run.root.glob("draft-*"))


def test_the_same_run_started_twice_is_built_once(load, tables):
    load(tables)
    both = [subprocess.Popen(PREDICT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) for _ in range(2)]
    (first, told_first), (second, told_second) = (process.communicate() for process in both)
    assert first == second and first.count("\n") == 16
    assert ("Fitting fold" in told_first) != ("Fitting fold" in told_second)
