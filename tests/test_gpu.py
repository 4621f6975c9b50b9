"""What only a CUDA device can show. The encoder's and the models' own tests use the device too, where there is one."""

import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import torch

import engine
from engine.models import FOLDED, MODELS

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")


@pytest.mark.parametrize("model", [name for name in MODELS if name not in FOLDED[:2]])
def test_a_seed_repeats_exactly(model, load, tables):
    load(tables)
    first, second = (
        engine.benchmark("test", "mou-time", model, keep_predictions=True, jobs=1, fresh=True).predictions["p_yea"]
        for _ in range(2)
    )
    assert first.nunique() > 1 and np.array_equal(first, second)


def test_a_run_trained_on_the_gpu_opens_without_one(load, tables, tmp_path):
    load(tables)
    session = engine.open_session("test", "10")
    session.train()
    script = f"""
import engine, torch
assert not torch.cuda.is_available()
session = engine.open_session("test", "10")
session.predict("B1", model="joint").to_parquet({str(tmp_path / "bill")!r})
session.forecast(title="wages unions housing").members.to_parquet({str(tmp_path / "draft")!r})
"""
    subprocess.run([sys.executable, "-c", script], check=True, env=os.environ | {"CUDA_VISIBLE_DEVICES": ""})
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "bill"), session.predict("B1", model="joint"))
    draft = session.forecast(title="wages unions housing").members
    np.testing.assert_allclose(pd.read_parquet(tmp_path / "draft")["p_yea"], draft["p_yea"], atol=1e-3)
