import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sklearn

from engine.evaluation.summary import summarise
from engine.evaluation.tallies import SUMS, scores, tally


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2), st.integers(0, 2)), min_size=1))
def test_three_way_scores_agree_with_scikit_learn(votes):
    item, actual, said = map(np.array, zip(*votes, (0, 1, 1), strict=True))
    table = tally(pd.Series(list("abcd")), item, actual, said, np.full(len(item), 0.5), np.ones(len(item), bool))
    found = scores(table[SUMS].sum().to_numpy(float)[None])
    f1 = sklearn.f1_score(actual, said, labels=[0, 1, 2], average="macro", zero_division=0)
    assert found["accuracy"] == pytest.approx(100 * np.mean(actual == said))
    assert found["macro_f1"] == pytest.approx(100 * f1)


def tallies(model, right, seed=0, session="1"):
    """A bill for each number, with that many of its 100 yeas predicted."""
    table = pd.DataFrame(0, index=range(len(right)), columns=SUMS).assign(n00=right, n02=100 - np.array(right))
    return table.assign(bill=table.index, protocol="p", model=model, subset="all", seed=seed, session=session)


def test_the_interval_treats_a_bill_as_one_draw():
    row = summarise(tallies("m", [0, 100] * 50), {}).iloc[0]
    # A hundred bills give 1.96 * 5 points. Ten thousand independent votes would give a tenth of that.
    assert (row["accuracy"], row["accuracy_high"] - 50) == (50, pytest.approx(9.8, abs=1.3))


def test_a_difference_is_paired_by_bill_and_by_seed():
    hard_and_easy = np.array([10, 90] * 20)
    parts = [tallies("a", hard_and_easy + 1), tallies("a", hard_and_easy - 4, seed=1)]
    parts += [tallies("b", hard_and_easy), tallies("b", hard_and_easy - 7, seed=1)]
    gain = summarise(pd.concat(parts), {"a": "b"}).set_index("model").loc["a - b"]
    assert gain[["accuracy", "accuracy_sd", "accuracy_low", "accuracy_high"]].tolist() == pytest.approx(
        [2, 2**0.5, 2, 2]
    )


def test_each_session_counts_alike_however_many_bills_it_has():
    both = pd.concat([tallies("m", [100] * 9), tallies("m", [50], session="2")])
    assert summarise(both, {})["accuracy"].item() == 75
