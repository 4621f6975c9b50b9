from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from engine.dataset.majorities import Majority, majority_for


def rule(chamber="Senate", kind="cloture", subject="bill", date="2015-01-30", text="", required=None, federal=True):
    asked = {"chamber": chamber, "kind": kind, "subject": subject, "text": text, "required": required}
    return majority_for(SimpleNamespace(date=pd.Timestamp(date), **asked), federal=federal)


@pytest.mark.parametrize(
    ("majority", "needed", "assumed"),
    [
        (rule(), 60, False),
        (rule(subject="nomination"), 46, False),
        (rule(subject="nomination", date="2013-11-20"), 60, False),
        (rule(subject="nomination", text="to be an Associate Justice of the Supreme Court"), 60, False),
        (rule(subject="nomination", text="to be Chief Justice of the United States", date="2017-04-07"), 46, False),
        (rule(kind="treaty"), 60, False),
        (rule("House", "passage", text="Proposing a balanced budget amendment to the Constitution"), 60, False),
        (rule("House", "amendment"), 46, False),
        (rule(kind="amendment"), 46, True),
        (rule(kind="amendment", required="3/5"), 60, False),
        (rule(kind="amendment", required="by custom"), 46, True),
        (rule(federal=False), 46, True),
        (rule(federal=False, required="3/5"), 54, False),
    ],
)
def test_the_yeas_needed_when_90_of_100_vote(majority, needed, assumed):
    assert (majority.needed(np.array(90), 100), majority.assumed) == (needed, assumed)


@pytest.mark.parametrize(
    ("typed", "needed"),
    [
        ("Two-thirds", 60),
        ("2 / 3", 60),
        ("60%", 54),
        ("simple", 46),
        ("absolute", 51),
        ("2/3 of members", 67),
        ("58", 58),
    ],
)
def test_a_majority_as_it_is_typed(typed, needed):
    assert Majority().changed(typed).needed(np.array(90), 100) == needed


def test_only_the_presidents_side_wins_a_tie_and_only_in_the_senate():
    tie, backs = (np.array([50, 50]), np.array([50, 50]), 100), np.array([True, False])
    assert rule(kind="nomination").carries(*tie, backs).tolist() == [True, False]
    assert not rule("House", "passage").carries(*tie, backs).any()
