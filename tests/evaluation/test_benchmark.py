import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sklearn

import engine
from engine.evaluation import metrics, protocols
from engine.evaluation.benchmark import Benchmark
from engine.settings import Settings


@given(st.lists(st.tuples(st.booleans(), st.floats(0.01, 0.99)), min_size=1))
def test_metrics_agree_with_scikit_learn(votes):
    yea, p_yea = map(np.array, zip(*votes, strict=True))
    both = {"labels": [False, True]}
    f1 = sklearn.f1_score(yea, p_yea >= 0.5, average="macro", zero_division=0, **both)
    assert metrics.accuracy(yea, p_yea) == pytest.approx(100 * sklearn.accuracy_score(yea, p_yea >= 0.5))
    assert metrics.macro_f1(yea, p_yea) == pytest.approx(100 * f1)
    assert metrics.log_loss(yea, p_yea) == pytest.approx(sklearn.log_loss(yea, p_yea, **both))


def test_bills_are_split_60_20_20_and_held_out_ones_leave_the_graph(load, tables):
    periods = protocols.periods(load(tables), "mou-random", "9")
    evidence, test = protocols.split(*periods, None, seed=0)
    parts = [set(record.docket.items["measure"]) for record in (evidence.training, evidence.validation, test)]
    assert [len(part) for part in parts] == [15, 5, 5] and len(set().union(*parts)) == 25
    assert set(evidence.signatures["bill"]) == parts[0] | {"B26", "B27", "B28", "B29", "B30"}
    assert set(protocols.split(*periods, None, seed=1)[1].docket.items["measure"]) != parts[2]


def test_seen_leaves_out_the_newcomers(load, tables):
    load(tables)
    scores = engine.benchmark("test", "mou-time", "majority").scores
    assert scores[["session", "subset", "votes"]].values.tolist() == [["10", "all", 25 * 15], ["10", "seen", 25 * 13]]


def test_validation_bills_are_not_learned_from_when_they_are_scored(load, tables):
    load(tables)
    scores = [
        engine.benchmark("test", "mou-random", "vote", validation=True, settings={"refit": refit}).scores["log_loss"]
        for refit in (True, False)
    ]
    assert scores[0].equals(scores[1])


def test_the_gain_is_paired_by_seed():
    rows = [("joint", 0, 92), ("joint", 1, 80), ("vote", 0, 91), ("vote", 1, 77)]
    scores = pd.DataFrame(rows, columns=["model", "seed", "accuracy"]).assign(protocol="p", subset="all", macro_f1=0)
    gain = Benchmark(scores, None, Settings(), comparable=False).summary().set_index("model").loc["joint - vote"]
    assert (gain["accuracy"], gain["accuracy_sd"]) == (2, pytest.approx(np.sqrt(2)))
