from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from distributed import LocalCluster

import engine
from engine.evaluation import sweep
from engine.models import fitter
from tests import parliament

MODELS = ["joint", "lstm-gcn", "triplet"]


def numbers(**how):
    return engine.benchmark("test", "mou-time", MODELS, seeds=2, **how).scores.drop(columns="fit_seconds")


def test_one_process_several_and_a_dask_cluster_give_the_same_numbers(load, tables):
    load(tables)
    alone = numbers(jobs=1)
    assert alone.equals(numbers(jobs=2, fresh=True))
    with LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as cluster:
        assert alone.equals(numbers(scheduler=cluster.scheduler_address, fresh=True))
        assert cluster.scheduler.n_tasks >= 2 * len(MODELS)


def test_a_stopped_sweep_resumes_and_changed_data_or_settings_are_fitted_again(load, tables, monkeypatch):
    load(tables)
    fitted, run_trial = [], sweep.run_trial
    monkeypatch.setattr(
        sweep, "run_trial", lambda trial, *rest, **how: fitted.append(trial) or run_trial(trial, *rest, **how)
    )

    def stop_at_half(done, message):
        if done >= 0.5:
            raise KeyboardInterrupt

    def fits(**how):
        fitted.clear()
        engine.benchmark("test", "mou-random", "sponsor-party", seeds=2, **how)
        return len(fitted)

    with pytest.raises(KeyboardInterrupt):
        fits(progress=stop_at_half)
    assert [fits(), fits(), fits(fresh=True), fits(settings={"refit": False})] == [2, 0, 4, 4]
    load(parliament.reversed_votes(tables, "roll == 2"))
    assert fits() == 4


def test_a_trial_keeps_to_one_thread_whatever_the_program_has_set(load, tables):
    load(tables)
    seen, before = [], torch.get_num_threads()

    def fit(*arguments):
        seen.append(torch.get_num_threads())
        return fitter("vote")(*arguments)

    torch.set_num_threads(2)
    try:
        with ThreadPoolExecutor() as pool:
            pool.submit(engine.benchmark, "test", "mou-time", fit, jobs=1).result()
        assert (seen, torch.get_num_threads()) == ([1], 2)
    finally:
        torch.set_num_threads(before)
